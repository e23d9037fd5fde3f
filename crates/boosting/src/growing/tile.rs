//! Copies a leaf's scattered rows side by side, so that a histogram can be filled from the processor's cache.

use std::array;

use super::histogram::{CELLS_PER_WORD, Histogram, Layout, Span};
use super::sums::Sums;
use crate::blocks::{Block, Row};

const MOST_ROWS: usize = 2048;
/// The cells of this many rows stay in the fastest cache while each word is copied from them.
const ROWS_AT_A_TIME: usize = 128;

#[derive(Debug, Default, Clone)]
pub(super) struct Tile<const LANES: usize> {
    sums: Vec<Sums<LANES>>,
    /// For each eight of the tree's features, each row's bins in them.
    words: Vec<Vec<[u8; CELLS_PER_WORD]>>,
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
        self.words
            .resize_with(layout.spans.len().div_ceil(CELLS_PER_WORD), Vec::new);
        for rows in rows.chunks(ROWS_AT_A_TIME) {
            if self.sums.len() + rows.len() > MOST_ROWS {
                self.empty_into(layout, histogram);
            }
            self.sums
                .extend(rows.iter().map(|&row| sums[usize::from(row)]));
            for (words, spans) in self
                .words
                .iter_mut()
                .zip(layout.spans.chunks(CELLS_PER_WORD))
            {
                copy_cells(block, rows, spans, words);
            }
        }
    }

    pub fn empty_into(&mut self, layout: &Layout, histogram: &mut Histogram<LANES>) {
        for (words, spans) in self
            .words
            .iter_mut()
            .zip(layout.spans.chunks(CELLS_PER_WORD))
        {
            histogram.add_rows(spans, words, &self.sums);
            words.clear();
        }
        self.sums.clear();
    }
}

/// Appends each row's bins in up to eight features.
fn copy_cells(block: &Block, rows: &[Row], spans: &[Span], words: &mut Vec<[u8; CELLS_PER_WORD]>) {
    let row_length = block.bins.n_features();
    let features: [usize; CELLS_PER_WORD] =
        array::from_fn(|at| spans[at.min(spans.len() - 1)].feature);
    let are_neighbours = features[CELLS_PER_WORD - 1] - features[0] + 1 == spans.len();
    if are_neighbours {
        let cells = &block.bins_by_row[features[0]..];
        words.extend(rows.iter().map(|&row| {
            *cells[usize::from(row) * row_length..]
                .first_chunk::<CELLS_PER_WORD>()
                .expect("there are spare cells")
        }));
    } else {
        assert!(features.iter().all(|&feature| feature < row_length));
        words.extend(rows.iter().map(|&row| {
            let cells = &block.bins_by_row[usize::from(row) * row_length..][..row_length];
            array::from_fn(|at| cells[features[at]])
        }));
    }
}
