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
        let scaling = Scaling::from_sample(features.values(), &weights, has_intercept);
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
        f64::from(self.classes[row]) * 2.0 - 1.0
    }

    /// Writes the weights of a tile's rows, each times its [`sign`](Self::sign).
    pub fn signed_weights(&self, rows: Range<usize>, signed: &mut [f64]) {
        for ((signed, weight), &class) in signed
            .iter_mut()
            .zip(self.weights.of_tile(rows.clone()))
            .zip(&self.classes[rows])
        {
            *signed = weight * f64::from(class as i32 * 2 - 1);
        }
    }

    /// Each row's score times its sign: above 0 if the row is on its own side.
    pub fn margins(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut margins = self.design.times(coefficients);
        margins
            .iter_mut()
            .zip(self.classes.iter())
            .for_each(|(margin, &class)| *margin *= f64::from(class as i32 * 2 - 1));
        margins
    }

    /// Each class's share of the total weight.
    pub fn class_shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.n_classes];
        self.classes
            .iter()
            .enumerate()
            .for_each(|(row, &class)| shares[class as usize] += self.weights.of_row(row));
        shares
            .into_iter()
            .map(|total| total / self.weights.total())
            .collect()
    }

    /// A copy of some rows, with new weights.
    pub fn subset(&self, rows: &[usize], weights: Vec<f64>) -> LabelledRows<'static> {
        LabelledRows {
            design: self.design.subset(rows),
            classes: rows.iter().map(|&row| self.classes[row]).collect(),
            n_classes: self.n_classes,
            weights: RowWeights::from_vec(weights),
        }
    }

    /// About `size` rows that stand for all of them: as many of each class, weighted by the rows that they replace.
    pub fn sample(&self, size: usize) -> LabelledRows<'static> {
        let has_weight = |row: &usize| self.weights.of_row(*row) > 0.0;
        let mut counts = vec![0usize; self.n_classes];
        (0..self.n_rows())
            .filter(has_weight)
            .for_each(|row| counts[self.classes[row] as usize] += 1);
        let steps: Vec<usize> = counts
            .iter()
            .map(|count| (count * self.n_classes).div_ceil(size))
            .collect();
        let (mut rows, mut weights, mut waits) = (Vec::new(), Vec::new(), vec![0; self.n_classes]);
        for row in (0..self.n_rows()).filter(has_weight) {
            let class = self.classes[row] as usize;
            if waits[class] == 0 {
                waits[class] = steps[class];
                rows.push(row);
                weights.push(self.weights.of_row(row) * steps[class] as f64);
            }
            waits[class] -= 1;
        }
        self.subset(&rows, weights)
    }

    /// The smallest and largest of these values, over the rows that have weight.
    pub fn range_of(&self, values: impl IntoIterator<Item = f64>) -> (f64, f64) {
        let counted = values
            .into_iter()
            .enumerate()
            .filter(|(row, _)| self.weights.of_row(*row) > 0.0);
        counted.fold(
            (f64::INFINITY, f64::NEG_INFINITY),
            |(low, high), (_, value)| (low.min(value), high.max(value)),
        )
    }
}
