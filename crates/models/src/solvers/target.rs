//! A quantity as the iterative solvers see it: about 1 in size, so that it can be squared.

use crate::design::{Design, RowWeights};
use crate::equation::Equation;
use crate::units::unit_of;

/// Each value is (the user's value − centre) / unit.
pub(super) struct CentredTarget {
    pub values: Vec<f64>,
    pub unit: f64,
    centre: f64,
}

impl CentredTarget {
    /// Only an intercept can absorb a centre.
    pub fn new(target: &[f64], weights: &RowWeights<'_>, has_intercept: bool) -> Self {
        let origin = target_origin(target, weights, has_intercept);
        let counts = |row: usize| weights.of_row(row) > 0.0;
        let mut values: Vec<f64> = (0..target.len())
            .map(|row| {
                if counts(row) {
                    target[row] - origin
                } else {
                    0.0
                }
            })
            .collect();
        let unit = unit_of(values.iter().copied());
        let mean = if has_intercept {
            weights.mean_of(values.iter().map(|value| value / unit))
        } else {
            0.0
        };
        for value in &mut values {
            *value = *value / unit - mean;
        }
        Self {
            values,
            unit,
            centre: origin + mean * unit,
        }
    }

    /// The weighted mean of y·x over the rows.
    pub fn mean_product(&self, design: &Design, weights: &RowWeights<'_>) -> Vec<f64> {
        let rows = self.values.iter().enumerate();
        let factors: Vec<f64> = rows.map(|(row, y)| weights.share_of(row) * y).collect();
        design.sum_of_rows(&factors)
    }

    /// An equation for these values, as one for the user's.
    pub fn restore(&self, equation: &Equation) -> Equation {
        let weights = equation.weights().iter().map(|weight| weight * self.unit);
        Equation::new(
            self.centre + equation.intercept() * self.unit,
            weights.collect(),
        )
    }
}

/// One of the target's values, to measure the others from. A constant target then becomes exactly 0.
pub(super) fn target_origin(target: &[f64], weights: &RowWeights<'_>, has_intercept: bool) -> f64 {
    if has_intercept {
        target[weights.spread_sample(target.len(), 1)[0]]
    } else {
        0.0
    }
}
