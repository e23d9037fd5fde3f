//! Copies a leaf's scattered rows side by side, so that a histogram can be filled from the processor's cache.

use super::histogram::{CELLS_PER_WORD, Histogram, Layout, Span, Word};
use super::sums::Sums;
use crate::blocks::{Block, Row};

const MOST_ROWS: usize = 1024;
/// The cells of this many rows stay in the fastest cache while each word is copied from them.
const ROWS_AT_A_TIME: usize = 128;

#[derive(Debug, Default, Clone)]
pub(super) struct Tile<const LANES: usize> {
    sums: Vec<Sums<LANES>>,
    /// For each word that holds any of the tree's features, that word of each row.
    words: Vec<Vec<Word>>,
}

impl<const LANES: usize> Tile<LANES> {
    /// Takes in some rows of a block, and empties itself into `histogram` whenever it is full. `sums` has an entry for
    /// every row of the block.
    pub fn push(
        &mut self,
        block: &Block,
        sums: &[Sums<LANES>],
        rows: &[Row],
        layout: &Layout,
        histogram: &mut Histogram<LANES>,
    ) {
        self.words.resize_with(layout.by_word.len(), Vec::new);
        for rows in rows.chunks(ROWS_AT_A_TIME) {
            if self.sums.len() + rows.len() > MOST_ROWS {
                self.empty_into(layout, histogram);
            }
            self.sums
                .extend(rows.iter().map(|&row| sums[usize::from(row)]));
            for (words, spans) in self.words.iter_mut().zip(&layout.by_word) {
                copy_words(block, rows, spans[0], words);
            }
        }
    }

    pub fn empty_into(&mut self, layout: &Layout, histogram: &mut Histogram<LANES>) {
        for (words, spans) in self.words.iter_mut().zip(&layout.by_word) {
            histogram.add_rows(spans, words, &self.sums);
            words.clear();
        }
        self.sums.clear();
    }
}

/// Appends the word of each row that holds this span's feature.
fn copy_words(block: &Block, rows: &[Row], span: Span, words: &mut Vec<Word>) {
    let row_length = block.bins.n_features();
    let cells = &block.bins_by_row[span.feature / CELLS_PER_WORD * CELLS_PER_WORD..];
    words.extend(rows.iter().map(|&row| {
        *cells[usize::from(row) * row_length..]
            .first_chunk::<CELLS_PER_WORD>()
            .expect("there are spare cells")
    }));
}
