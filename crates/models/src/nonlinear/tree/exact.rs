//! The search of a decision tree, which tries every cut of a column.

use std::ops::Range;

use aula_base::Random;
use ndarray::ArrayView2;

use super::criterion::{Criterion, Sample};
use super::order::{NodeRows, SortedColumn};
use super::splitter::{Node, Splitter, Trial, midpoint};
use crate::nonlinear::rows::DistinctRows;

pub(super) struct ExactSplitter<'a> {
    values: ArrayView2<'a, f64>,
    columns: &'a [SortedColumn],
    samples: Vec<Sample>,
    rows: NodeRows<'a>,
    random: Random,
    /// How many rows the latest better cut sends left.
    n_left: usize,
    /// The rows on either side of that cut.
    between: [u32; 2],
}

impl<'a> ExactSplitter<'a> {
    pub fn new(
        rows: &'a DistinctRows,
        columns: &'a [SortedColumn],
        columns_per_split: usize,
        random: Random,
    ) -> Self {
        let samples = rows
            .targets
            .iter()
            .zip(&rows.weights)
            .map(|(&target, &weight)| Sample { target, weight });
        Self {
            values: rows.values.view(),
            columns,
            samples: samples.collect(),
            rows: NodeRows::new(columns, columns_per_split),
            random,
            n_left: 0,
            between: [0; 2],
        }
    }
}

impl Splitter for ExactSplitter<'_> {
    const SKIPS_CONSTANT_COLUMNS: bool = false;

    fn n_rows(&self) -> usize {
        self.samples.len()
    }

    fn samples(&self, rows: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.rows
            .of(rows)
            .iter()
            .map(|&row| self.samples[row as usize])
    }

    fn draw_below(&mut self, bound: usize) -> usize {
        self.random.below(bound)
    }

    fn try_column(
        &mut self,
        column: usize,
        node: &Node,
        criterion: &mut impl Criterion,
        to_beat: f64,
    ) -> Trial {
        let rows = self.rows.sorted_by(column, node.rows.clone());
        let ranks = &self.columns[column].ranks[..];
        if ranks[rows[0] as usize] == ranks[rows[rows.len() - 1] as usize] {
            return Trial::Constant;
        }
        let samples = &self.samples[..];
        let mut running = criterion.start();
        let mut left = 0.0;
        let mut best_gain = to_beat;
        let mut best_count = 0;
        for (at, pair) in rows.windows(2).enumerate() {
            let sample = samples[pair[0] as usize];
            running = criterion.move_left(running, sample);
            left += sample.weight;
            let gain = criterion.gain(running, left, node.weight - left);
            if gain > best_gain
                && ranks[pair[0] as usize] != ranks[pair[1] as usize]
                && node.allows(left)
            {
                best_gain = gain;
                best_count = at + 1;
            }
        }
        if best_count == 0 {
            return Trial::NoBetter;
        }
        self.n_left = best_count;
        self.between = [rows[best_count - 1], rows[best_count]];
        Trial::Better(best_gain)
    }

    fn split(&mut self, column: usize, rows: Range<usize>) -> (usize, f64) {
        let rank = self.columns[column].ranks[self.between[0] as usize];
        self.rows.partition(rows, column, rank);
        let [below, above] = self.between.map(|row| self.values[[row as usize, column]]);
        (self.n_left, midpoint(below, above))
    }
}
