//! The search of a random forest, which tries the cuts between bins of a node's own range of ranks.
//!
//! The bins get finer as the nodes get smaller, so no detail is lost as it would be with bins that were fixed at the root.

use std::hint::select_unpredictable;
use std::ops::Range;

use aula_boosting::draws::Draws;

use super::criterion::{Criterion, Sample};
use super::order::RankedColumn;
use super::quick::{KeyedRows, round_threshold};
use super::splitter::{Node, Splitter, Trial};

/// The columns' ranks, one row after another.
pub(super) fn ranks_by_row(columns: &[RankedColumn]) -> Vec<u32> {
    let n_rows = columns[0].ranks.len();
    let mut ranks = Vec::with_capacity(n_rows * columns.len());
    for row in 0..n_rows {
        ranks.extend(columns.iter().map(|column| column.ranks[row]));
    }
    ranks
}

pub(super) struct BinnedSplitter<'a> {
    columns: &'a [RankedColumn],
    ranks_by_row: &'a [u32],
    rows: KeyedRows<u32>,
    draws: Draws,
    /// The highest rank that the latest better cut sends left.
    cut: u32,
}

impl<'a> BinnedSplitter<'a> {
    pub fn new(
        columns: &'a [RankedColumn],
        ranks_by_row: &'a [u32],
        rows: KeyedRows<u32>,
        draws: Draws,
    ) -> Self {
        Self {
            columns,
            ranks_by_row,
            rows,
            draws,
            cut: 0,
        }
    }
}

impl Splitter for BinnedSplitter<'_> {
    const SKIPS_CONSTANT_COLUMNS: bool = true;

    fn n_rows(&self) -> usize {
        self.rows.samples.len()
    }

    fn samples(&self, rows: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.rows.samples[rows].iter().copied()
    }

    #[inline]
    fn draw_below(&mut self, bound: usize) -> usize {
        self.draws.below(bound)
    }

    #[inline]
    fn try_column(
        &mut self,
        column: usize,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Trial {
        let ranks = self.ranks_by_row;
        let width = self.columns.len();
        let in_row = |row: usize| ranks[row * width + column];
        let (lowest, highest) =
            self.rows
                .gather(&self.columns[column].ranks, in_row, node.rows.clone());
        if lowest == highest {
            return Trial::Constant;
        }
        let samples = &self.rows.samples[node.rows.clone()];
        // With about a bin for each row, searching the bins costs no more than filling them.
        let affordable = samples
            .len()
            .min(4 * samples.len() / criterion.sums_per_bin());
        let bits_of_bins = affordable.clamp(8, 256).next_power_of_two().ilog2();
        let shift = ((highest - lowest).ilog2() + 1).saturating_sub(bits_of_bins);
        let bin_of = |rank: u32| ((rank - lowest) >> shift) as usize;

        let mut best_gain = to_beat;
        let mut n_bins_left = 0;
        let bins = self.rows.keys.iter().map(|&rank| bin_of(rank));
        criterion.cut_after_each_bin(
            bins,
            samples,
            bin_of(highest) + 1,
            |bin, left_weight, gain| {
                if gain > best_gain && node.allows(left_weight) {
                    best_gain = gain;
                    n_bins_left = bin as u32 + 1;
                }
            },
        );
        if n_bins_left == 0 {
            return Trial::NoBetter;
        }
        self.cut = lowest + (n_bins_left << shift) - 1;
        self.rows.keep_as_best();
        Trial::Better(best_gain)
    }

    fn split(&mut self, column: usize, rows: Range<usize>) -> (usize, f64) {
        let mut below = 0;
        let mut above = u32::MAX;
        for &rank in &self.rows.best_keys[..rows.len()] {
            below = below.max(select_unpredictable(rank <= self.cut, rank, 0));
            above = above.min(select_unpredictable(rank <= self.cut, u32::MAX, rank));
        }
        let values = &self.columns[column].values;
        let gap = values[below as usize]..values[above as usize];
        let threshold = round_threshold(gap, 0.5, 4.0, values[values.len() / 2]);
        (self.rows.partition(self.cut, rows), threshold)
    }
}
