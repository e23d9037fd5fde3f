//! The sums of a leaf's rows in each bin of each feature. Filling these takes most of a large fit's time.

use std::array;
use std::cell::Cell;

use fearless_simd::dispatch;

use super::sums::Sums;
use crate::binning::Binning;
use crate::blocks::{Block, Row};
use crate::simd::level;

const BYTE_VALUES: usize = 256;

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
    pub n_bins: usize,
    /// How many features a row has, used or not.
    row_length: usize,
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
        Self {
            spans,
            n_bins: start,
            row_length: binning.features.len(),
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
        self.bins.clear();
        self.bins.resize(layout.n_bins + BYTE_VALUES, Sums::ZERO);
    }

    #[inline]
    pub fn of(&self, span: Span) -> &[Sums<LANES>] {
        &self.bins[span.start..][..span.n_bins]
    }

    /// Adds some rows of a block. `sums` has an entry for every row of the block.
    pub fn add_rows(&mut self, layout: &Layout, block: &Block, sums: &[Sums<LANES>], rows: &[Row]) {
        // Both these rows and a few features' bins stay in the processor's cache.
        const ROWS_AT_A_TIME: usize = 2048;
        let bins = Cell::from_mut(&mut self.bins[..]).as_slice_of_cells();
        let (groups, others) = layout.spans.as_chunks::<4>();
        for rows in rows.chunks(ROWS_AT_A_TIME) {
            let source = Source {
                cells: &block.bins_by_row,
                row_length: layout.row_length,
                sums,
                rows,
            };
            for group in groups {
                source.add_to(bins, group);
            }
            match *others {
                [a, b, c] => source.add_to(bins, &[a, b, c]),
                [a, b] => source.add_to(bins, &[a, b]),
                [a] => source.add_to(bins, &[a]),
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

/// The rows to add.
struct Source<'a, const LANES: usize> {
    cells: &'a [u8],
    row_length: usize,
    sums: &'a [Sums<LANES>],
    rows: &'a [Row],
}

impl<const LANES: usize> Source<'_, LANES> {
    /// Serves several features in one pass, so that each row is looked up once for them all.
    fn add_to<const COUNT: usize>(&self, bins: &[Cell<Sums<LANES>>], spans: &[Span; COUNT]) {
        dispatch!(level(), _ => self.add_each_row(bins, spans));
    }

    #[inline(always)]
    fn add_each_row<const COUNT: usize>(&self, bins: &[Cell<Sums<LANES>>], spans: &[Span; COUNT]) {
        let Self {
            cells,
            row_length,
            sums,
            rows,
        } = *self;
        let features: [usize; COUNT] = array::from_fn(|at| spans[at].feature);
        let bins: [&[Cell<Sums<LANES>>; BYTE_VALUES]; COUNT] = array::from_fn(|at| {
            bins[spans[at].start..]
                .first_chunk()
                .expect("there are spare bins")
        });
        assert!(features.iter().all(|&feature| feature < row_length));
        for &row in rows {
            let row_sums = sums[usize::from(row)];
            let cells = &cells[usize::from(row) * row_length..][..row_length];
            for at in 0..COUNT {
                let bin = &bins[at][usize::from(cells[features[at]])];
                bin.set(bin.get() + row_sums);
            }
        }
    }
}
