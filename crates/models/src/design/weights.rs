//! The weights of a design's rows.

use std::borrow::Cow;
use std::ops::Range;

use ndarray::Array1;

/// The most rows in a tile.
pub(crate) const TILE_ROWS: usize = 64;

/// A weight for each row. Equal weights of 1 take no memory.
#[derive(Debug, Clone)]
pub(crate) struct RowWeights<'a> {
    weights: Option<Cow<'a, [f64]>>,
    total: f64,
}

impl<'a> RowWeights<'a> {
    pub fn new(weights: Option<&'a Array1<f64>>, n_rows: usize) -> Self {
        let as_slice = |weights: &'a Array1<f64>| {
            weights
                .as_slice()
                .map_or_else(|| weights.to_vec().into(), Cow::from)
        };
        Self {
            weights: weights.map(as_slice),
            total: weights.map_or(n_rows as f64, Array1::sum),
        }
    }

    pub fn from_vec(weights: Vec<f64>) -> Self {
        Self {
            total: weights.iter().sum(),
            weights: Some(weights.into()),
        }
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    #[inline]
    pub fn of_row(&self, row: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// A row's share of the total weight.
    #[inline]
    pub fn share_of(&self, row: usize) -> f64 {
        self.of_row(row) / self.total
    }

    pub fn of_tile(&self, rows: Range<usize>) -> &[f64] {
        match &self.weights {
            Some(weights) => &weights[rows],
            None => &[1.0; TILE_ROWS][..rows.len()],
        }
    }

    /// Each row's value times its weight.
    pub fn times(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values
            .enumerate()
            .map(|(row, value)| self.of_row(row) * value)
            .collect()
    }

    /// Σ weight · value, given a value for each row.
    pub fn sum_of(&self, values: impl Iterator<Item = f64>) -> f64 {
        values
            .enumerate()
            .map(|(row, value)| self.of_row(row) * value)
            .sum()
    }

    /// The weighted mean, given a value for each row.
    pub fn mean_of(&self, values: impl Iterator<Item = f64>) -> f64 {
        self.sum_of(values) / self.total
    }

    /// Up to `count` rows that have some weight, spread over the first `n_rows`.
    pub fn spread_sample(&self, n_rows: usize, count: usize) -> Vec<usize> {
        let step = n_rows.div_ceil(count).max(1);
        let first_with_weight =
            |first: usize| (first..n_rows.min(first + step)).find(|&row| self.of_row(row) > 0.0);
        (0..n_rows)
            .step_by(step)
            .filter_map(first_with_weight)
            .collect()
    }
}
