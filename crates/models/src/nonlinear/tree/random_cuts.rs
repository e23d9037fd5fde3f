//! The search of extremely randomised trees, which draws one cut between a column's extremes in the node.

use std::ops::Range;

use aula_boosting::draws::Draws;
use ndarray::ArrayView1;

use super::criterion::{Criterion, Sample};
use super::quick::{KeyedRows, round_threshold};
use super::splitter::{Node, Splitter, Trial};

/// A column's cells as whole numbers that sort as they do, since those are quicker to compare.
pub(super) fn keys_of(column: ArrayView1<'_, f64>) -> Vec<i64> {
    column.iter().map(|&value| key_of(value)).collect()
}

#[inline]
fn key_of(value: f64) -> i64 {
    // Adding 0 turns −0 into 0.
    reverse_negatives((value + 0.0).to_bits() as i64)
}

#[inline]
fn value_of(key: i64) -> f64 {
    f64::from_bits(reverse_negatives(key) as u64)
}

#[inline]
fn reverse_negatives(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

pub(super) struct RandomSplitter<'a> {
    columns: &'a [Vec<i64>],
    values_by_row: &'a [f64],
    rows: KeyedRows<i64>,
    draws: Draws,
    /// That of the latest better cut.
    threshold: f64,
}

impl<'a> RandomSplitter<'a> {
    pub fn new(
        columns: &'a [Vec<i64>],
        values_by_row: &'a [f64],
        rows: KeyedRows<i64>,
        draws: Draws,
    ) -> Self {
        Self {
            columns,
            values_by_row,
            rows,
            draws,
            threshold: 0.0,
        }
    }
}

impl Splitter for RandomSplitter<'_> {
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
        let values = self.values_by_row;
        let width = self.columns.len();
        let in_row = |row: usize| key_of(values[row * width + column]);
        let column = &self.columns[column];
        let (lowest, highest) = self.rows.gather(column, in_row, node.rows.clone());
        if lowest == highest {
            return Trial::Constant;
        }
        let range = value_of(lowest)..value_of(highest);
        let origin = value_of(column[column.len() / 2]);
        let threshold = round_threshold(range, self.draws.uniform().into(), 32.0, origin);
        let cut = key_of(threshold);
        let goes_left = self.rows.keys.iter().map(|&key| key <= cut);
        let (left_weight, gain) =
            criterion.cut_once(goes_left, &self.rows.samples[node.rows.clone()]);
        if gain > to_beat && node.allows(left_weight) {
            self.threshold = threshold;
            self.rows.keep_as_best();
            return Trial::Better(gain);
        }
        Trial::NoBetter
    }

    fn split(&mut self, _: usize, rows: Range<usize>) -> (usize, f64) {
        (
            self.rows.partition(key_of(self.threshold), rows),
            self.threshold,
        )
    }
}
