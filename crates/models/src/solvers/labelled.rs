//! A design whose rows have classes.

use std::borrow::Cow;
use std::ops::Range;

use aula_base::Features;

use crate::design::{Design, RowWeights, Scaling};

pub(crate) struct LabelledRows<'a> {
    pub design: Design,
    /// Each row's class, counted from 0. Every class has some weight.
    pub classes: Cow<'a, [u32]>,
    pub n_classes: usize,
    pub weights: RowWeights<'a>,
}

impl<'a> LabelledRows<'a> {
    pub fn new(
        features: &'a Features,
        classes: &'a [u32],
        n_classes: usize,
        weights: RowWeights<'a>,
        has_intercept: bool,
    ) -> Self {
        let scaling = Scaling::from_sample(features, &weights, has_intercept);
        let design = Design::new(features, scaling).packed_if_small();
        Self {
            design,
            classes: classes.into(),
            n_classes,
            weights,
        }
    }

    pub fn n_rows(&self) -> usize {
        self.design.n_rows()
    }

    /// +1 for a row of the second of two classes, and −1 for one of the first.
    #[inline]
    pub fn sign(&self, row: usize) -> f64 {
        sign_of(self.classes[row])
    }

    /// Writes the weights of a tile's rows, each times its [`sign`](Self::sign).
    pub fn signed_weights(&self, rows: Range<usize>, signed: &mut [f64]) {
        let weights = self.weights.of_tile(rows.clone());
        for ((signed, weight), &class) in signed.iter_mut().zip(weights).zip(&self.classes[rows]) {
            *signed = weight * sign_of(class);
        }
    }

    /// Each row's score times its sign: above 0 if the row is on its own side.
    pub fn margins(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut margins = self.design.times(coefficients);
        for (margin, &class) in margins.iter_mut().zip(self.classes.iter()) {
            *margin *= sign_of(class);
        }
        margins
    }

    /// The sum of the rows, each times its weight, its sign and its amount.
    pub fn signed_sum(&self, amounts: impl Iterator<Item = f64>) -> Vec<f64> {
        let factors: Vec<f64> = amounts
            .enumerate()
            .map(|(row, amount)| self.weights.of_row(row) * self.sign(row) * amount)
            .collect();
        self.design.sum_of_rows(&factors)
    }

    /// The penalties that are to the total loss as λ‖w‖² is to the mean.
    pub fn total_penalties(&self, lambda: f64) -> Vec<f64> {
        self.design
            .scaling()
            .penalties(2.0 * lambda * self.weights.total())
    }

    /// Each class's share of the total weight.
    pub fn class_shares(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.n_classes];
        for (row, &class) in self.classes.iter().enumerate() {
            totals[class as usize] += self.weights.of_row(row);
        }
        totals
            .into_iter()
            .map(|total| total / self.weights.total())
            .collect()
    }

    /// The rows that have any weight.
    pub fn with_weight(&self) -> Vec<usize> {
        (0..self.n_rows())
            .filter(|&row| self.weights.of_row(row) > 0.0)
            .collect()
    }

    /// The smallest and largest of these values, over the rows that have weight.
    pub fn range_of(&self, values: impl IntoIterator<Item = f64>) -> (f64, f64) {
        let mut smallest = f64::INFINITY;
        let mut largest = f64::NEG_INFINITY;
        for (row, value) in values.into_iter().enumerate() {
            if self.weights.of_row(row) > 0.0 {
                smallest = smallest.min(value);
                largest = largest.max(value);
            }
        }
        (smallest, largest)
    }

    /// A copy of some rows.
    pub fn subset(&self, rows: &[usize]) -> LabelledRows<'static> {
        let weights = rows.iter().map(|&row| self.weights.of_row(row)).collect();
        self.reweighted_subset(rows, weights)
    }

    fn reweighted_subset(&self, rows: &[usize], weights: Vec<f64>) -> LabelledRows<'static> {
        LabelledRows {
            design: self.design.subset(rows),
            classes: rows.iter().map(|&row| self.classes[row]).collect(),
            n_classes: self.n_classes,
            weights: RowWeights::from_vec(weights),
        }
    }

    /// The size of a sample that is much quicker to fit and still close, if there is one.
    pub fn useful_sample_size(&self) -> Option<usize> {
        let n_coefficients = self.design.width() * (self.n_classes - 1);
        let size = (self.n_rows() / 32).max(100 * n_coefficients).max(2_000);
        (4 * size <= self.n_rows() && !self.design.is_wide()).then_some(size)
    }

    /// About `size` rows that stand for all of them: as many of each class, weighted by the rows that they replace.
    pub fn sample(&self, size: usize) -> LabelledRows<'static> {
        let has_weight = |row: &usize| self.weights.of_row(*row) > 0.0;
        let mut counts = vec![0usize; self.n_classes];
        for row in (0..self.n_rows()).filter(has_weight) {
            counts[self.classes[row] as usize] += 1;
        }
        let steps: Vec<usize> = counts
            .iter()
            .map(|count| (count * self.n_classes).div_ceil(size))
            .collect();

        let mut rows = Vec::new();
        let mut weights = Vec::new();
        let mut rows_until_next = vec![0; self.n_classes];
        for row in (0..self.n_rows()).filter(has_weight) {
            let class = self.classes[row] as usize;
            if rows_until_next[class] == 0 {
                rows_until_next[class] = steps[class];
                rows.push(row);
                weights.push(self.weights.of_row(row) * steps[class] as f64);
            }
            rows_until_next[class] -= 1;
        }
        self.reweighted_subset(&rows, weights)
    }

    /// Penalties with about one row's curvature added, so that a sample has a minimum even if it misses a rare value.
    pub fn steadied(&self, penalties: &[f64]) -> Vec<f64> {
        let extra = 0.02 / self.n_rows() as f64;
        penalties.iter().map(|penalty| penalty + extra).collect()
    }
}

#[inline]
fn sign_of(class: u32) -> f64 {
    f64::from(class as i32 * 2 - 1)
}
