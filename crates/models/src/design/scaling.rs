//! The change of units between the user's columns and a design's.

use aula_numeric::simd::{Standardiser, dot};
use ndarray::ArrayView2;

use super::RowWeights;
use crate::Equation;

/// A design's column is (the user's column − centre) × factor.
#[derive(Debug, Clone)]
pub(crate) struct Scaling {
    centres: Vec<f64>,
    factors: Vec<f64>,
    has_intercept: bool,
    standardiser: Standardiser,
}

impl Scaling {
    /// Without an intercept to absorb them, the centres must be 0.
    pub fn new(centres: Vec<f64>, factors: Vec<f64>, has_intercept: bool) -> Self {
        let standardiser = Standardiser::new(&centres, &factors, has_intercept);
        Self {
            centres,
            factors,
            has_intercept,
            standardiser,
        }
    }

    /// The columns as they are.
    pub fn identity(n_columns: usize, has_intercept: bool) -> Self {
        Self::new(vec![0.0; n_columns], vec![1.0; n_columns], has_intercept)
    }

    /// A rough centre and spread, from a few rows. That costs no pass, and any scaling gives the same solution.
    ///
    /// The centre is a value of the column, so a constant column becomes exactly 0. The factor is a power of 2, so it
    /// rounds nothing.
    pub fn from_sample(
        matrix: ArrayView2<'_, f64>,
        weights: &RowWeights<'_>,
        has_intercept: bool,
    ) -> Self {
        const SAMPLE_ROWS: usize = 48;
        let rows = weights.spread_sample(matrix.nrows(), SAMPLE_ROWS);
        let mut sample = Vec::with_capacity(rows.len());
        let centre_and_factor = |column: usize| {
            sample.clear();
            sample.extend(rows.iter().map(|&row| matrix[[row, column]]));
            let centre = if has_intercept {
                *sample
                    .select_nth_unstable_by(rows.len() / 2, f64::total_cmp)
                    .1
            } else {
                0.0
            };
            let spread = sample
                .iter()
                .map(|value| (value - centre).abs() / rows.len() as f64)
                .sum::<f64>();
            let size = [spread, centre.abs()]
                .into_iter()
                .find(|size| size.is_normal())
                .unwrap_or(1.0);
            (centre, (-size.log2().ceil().clamp(-1000.0, 1000.0)).exp2())
        };
        let (centres, factors) = (0..matrix.ncols()).map(centre_and_factor).unzip();
        Self::new(centres, factors, has_intercept)
    }

    pub fn standardiser(&self) -> &Standardiser {
        &self.standardiser
    }

    pub fn centres(&self) -> &[f64] {
        &self.centres
    }

    pub fn factors(&self) -> &[f64] {
        &self.factors
    }

    pub fn has_intercept(&self) -> bool {
        self.has_intercept
    }

    /// The position of the first feature among the coefficients.
    pub fn first_feature(&self) -> usize {
        usize::from(self.has_intercept)
    }

    pub fn width(&self) -> usize {
        self.first_feature() + self.factors.len()
    }

    /// The p for which Σ pⱼθⱼ² over the design's coefficients is `strength` · ‖w‖² in the user's units.
    pub fn penalties(&self, strength: f64) -> Vec<f64> {
        // A penalty this large holds its weight at 0 already, and a larger one could overflow.
        const LARGEST: f64 = 1e200;
        let of_features = self
            .factors
            .iter()
            .map(|factor| (strength * factor * factor).min(LARGEST));
        std::iter::repeat_n(0.0, self.first_feature())
            .chain(of_features)
            .collect()
    }

    /// The design's coefficients in the user's units.
    pub fn equation(&self, coefficients: &[f64]) -> Equation {
        let (intercept, slopes) = coefficients.split_at(self.first_feature());
        let weights: Vec<f64> = slopes
            .iter()
            .zip(&self.factors)
            .map(|(slope, factor)| slope * factor)
            .collect();
        Equation::new(
            intercept
                .first()
                .map_or(0.0, |at_centre| at_centre - dot(&weights, &self.centres)),
            weights,
        )
    }

    /// The reverse of [`equation`](Self::equation).
    pub fn coefficients(&self, equation: &Equation) -> Vec<f64> {
        let at_centre = self
            .has_intercept
            .then(|| equation.intercept() + dot(equation.weights(), &self.centres));
        let slopes = equation
            .weights()
            .iter()
            .zip(&self.factors)
            .map(|(weight, factor)| weight / factor);
        at_centre.into_iter().chain(slopes).collect()
    }
}
