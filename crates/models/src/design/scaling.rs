//! The change of units between the user's columns and a design's.

use aula_base::{Features, SparseMatrix};
use aula_numeric::simd::{Standardiser, dot};

use super::weights::RowWeights;
use crate::equation::Equation;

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
    pub fn from_sample(features: &Features, weights: &RowWeights<'_>, has_intercept: bool) -> Self {
        const SAMPLE_ROWS: usize = 48;
        let rows = weights.spread_sample(features.n_rows(), SAMPLE_ROWS);
        if let Some(matrix) = features.sparse() {
            return Self::of_sparse(matrix, &rows, has_intercept);
        }
        let matrix = features.values();
        let mut centres = Vec::with_capacity(features.n_columns());
        let mut factors = Vec::with_capacity(features.n_columns());
        for column in matrix.columns() {
            let mut sample: Vec<f64> = rows.iter().map(|&row| column[row]).collect();
            let centre = if has_intercept {
                median(&mut sample)
            } else {
                0.0
            };
            let distances = sample
                .iter()
                .map(|value| (value - centre).abs() / rows.len() as f64);
            centres.push(centre);
            factors.push(factor_for(distances.sum(), centre));
        }
        Self::new(centres, factors, has_intercept)
    }

    /// A sample would miss most sparse columns, so the spread is that of all their stored cells.
    fn of_sparse(matrix: &SparseMatrix, sample: &[usize], has_intercept: bool) -> Self {
        let mut counts = vec![0_usize; matrix.n_columns()];
        for &column in matrix.columns() {
            counts[column as usize] += 1;
        }
        let mut centres = vec![0.0; matrix.n_columns()];
        for (column, centre) in centres.iter_mut().enumerate() {
            if has_intercept && 2 * counts[column] > matrix.n_rows() {
                let cell_of = |&row: &usize| {
                    let (columns, values) = matrix.row(row);
                    let position = columns.binary_search(&(column as u32));
                    position.map_or(0.0, |position| values[position])
                };
                *centre = median(&mut Vec::from_iter(sample.iter().map(cell_of)));
            }
        }
        let mut distances = vec![0.0; matrix.n_columns()];
        for (&column, value) in matrix.columns().iter().zip(matrix.values()) {
            distances[column as usize] += (value - centres[column as usize]).abs();
        }
        let factor_of =
            |column: usize| factor_for(distances[column] / counts[column] as f64, centres[column]);
        let factors = (0..matrix.n_columns()).map(factor_of).collect();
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

    /// Each feature's centre, in the design's units.
    pub fn offsets(&self) -> impl Iterator<Item = f64> {
        self.centres
            .iter()
            .zip(&self.factors)
            .map(|(centre, factor)| centre * factor)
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
        let intercept = match intercept.first() {
            Some(at_centre) => at_centre - dot(&weights, &self.centres),
            None => 0.0,
        };
        Equation::new(intercept, weights)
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

/// The middle value, or the higher of the middle two.
fn median(values: &mut [f64]) -> f64 {
    let (_, middle, _) = values.select_nth_unstable_by(values.len() / 2, f64::total_cmp);
    *middle
}

/// The power of 2 that brings a column's spread near 1, or its level if it has no spread.
pub(super) fn factor_for(spread: f64, level: f64) -> f64 {
    let size = [spread, level.abs()]
        .into_iter()
        .find(|size| size.is_normal());
    let exponent = size.unwrap_or(1.0).log2().ceil();
    (-exponent.clamp(-1000.0, 1000.0)).exp2()
}
