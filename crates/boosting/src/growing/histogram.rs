//! The sums of a leaf's rows in each bin of each feature. Filling these takes most of a large fit's time.

use std::array;
use std::cell::Cell;

use fearless_simd::dispatch;

use super::sums::Sums;
use crate::binning::Binning;

use crate::simd::level;

const BYTE_VALUES: usize = 256;
/// This many of a row's cells are copied together.
pub(crate) const CELLS_PER_WORD: usize = 32;

/// One row's bins in some neighbouring features.
pub(super) type Word = [u8; CELLS_PER_WORD];

/// Where one feature's bins lie in a histogram.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    pub feature: usize,
    pub start: usize,
    pub n_bins: usize,
}

/// The features that one tree may use, laid end to end.
pub(super) struct Layout {
    pub spans: Vec<Span>,
    /// The same spans, in groups whose features lie in one word of a row.
    pub by_word: Vec<Vec<Span>>,
    pub n_bins: usize,
}

impl Layout {
    pub fn new(binning: &Binning, features: &[usize]) -> Self {
        let mut spans = Vec::with_capacity(features.len());
        let mut start = 0;
        for &feature in features {
            let n_bins = binning.features[feature].n_bins();
            spans.push(Span {
                feature,
                start,
                n_bins,
            });
            start += n_bins;
        }
        let share_a_word =
            |a: &Span, b: &Span| a.feature / CELLS_PER_WORD == b.feature / CELLS_PER_WORD;
        Self {
            by_word: spans.chunk_by(share_a_word).map(Vec::from).collect(),
            spans,
            n_bins: start,
        }
    }
}

#[derive(Debug, Default, Clone)]
pub(super) struct Histogram<const LANES: usize> {
    /// There are spare bins at the end, so that any byte can index any feature's bins with no check.
    bins: Vec<Sums<LANES>>,
}

impl<const LANES: usize> Histogram<LANES> {
    pub fn clear(&mut self, layout: &Layout) {
        self.bins.resize(layout.n_bins + BYTE_VALUES, Sums::ZERO);
        self.bins.fill(Sums::ZERO);
    }

    #[inline]
    pub fn of(&self, span: Span) -> &[Sums<LANES>] {
        &self.bins[span.start..][..span.n_bins]
    }

    /// Adds rows to the bins of some features, which lie in one word of each row.
    pub fn add_rows(&mut self, spans: &[Span], words: &[Word], sums: &[Sums<LANES>]) {
        let bins = Cell::from_mut(&mut self.bins[..]).as_slice_of_cells();
        // The bins of four features stay in the processor's fastest cache.
        for spans in spans.chunks(4) {
            match *spans {
                [a, b, c, d] => add_to_features(bins, [a, b, c, d], words, sums),
                [a, b, c] => add_to_features(bins, [a, b, c], words, sums),
                [a, b] => add_to_features(bins, [a, b], words, sums),
                [a] => add_to_features(bins, [a], words, sums),
                _ => {}
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (bin, &other) in self.bins.iter_mut().zip(&other.bins) {
            *bin += other;
        }
    }

    /// Turns a leaf's histogram into one child's, given the other's.
    pub fn subtract(&mut self, other: &Self) {
        dispatch!(level(), _ => {
            for (bin, &other) in self.bins.iter_mut().zip(&other.bins) {
                *bin = *bin - other;
            }
        });
    }
}

/// Serves several features in one pass, so that each row's sums are read once for them all.
#[inline(never)]
fn add_to_features<const LANES: usize, const COUNT: usize>(
    bins: &[Cell<Sums<LANES>>],
    spans: [Span; COUNT],
    words: &[Word],
    sums: &[Sums<LANES>],
) {
    dispatch!(level(), _ => {
        let bins: [&[Cell<Sums<LANES>>; BYTE_VALUES]; COUNT] = array::from_fn(|at| {
            bins[spans[at].start..].first_chunk().expect("there are spare bins")
        });
        let places: [usize; COUNT] = array::from_fn(|at| spans[at].feature % CELLS_PER_WORD);
        for (word, &row_sums) in words.iter().zip(sums) {
            for (bins, place) in bins.iter().zip(places) {
                let bin = &bins[usize::from(word[place])];
                bin.set(bin.get() + row_sums);
            }
        }
    });
}
