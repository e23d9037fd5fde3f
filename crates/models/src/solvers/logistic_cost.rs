//! The cost of logistic regression for two classes.
//!
//! A row x of class y, which is 0 or 1, has the score z = θ·x and the probability p = 1/(1 + e⁻ᶻ). Then
//!
//! - the cost is the mean of −y·ln p − (1 − y)·ln(1 − p), plus the penalty;
//! - its gradient is the mean of (p − y)·x;
//! - its Hessian is the mean of p(1 − p)·x·xᵀ.
//!
//! `logistic_terms` computes a row's loss, its slope p − y and its curvature p(1 − p), eight rows at a time.

use std::ops::Range;

use aula_numeric::simd::{Buffer, LogisticTerms, Tile, add_scaled, logistic_terms};

use super::conjugate_gradient::ImplicitHessian;
use super::labelled::LabelledRows;
use super::objective::{
    CHEAP_HESSIAN, Likelihood, Objective, Preconditioner, add_penalty, add_to_diagonal,
    dividing_by, solving_with,
};
use crate::design::TILE_ROWS;
use crate::hypotheses::logistic;

pub(super) struct LogisticCost<'a> {
    pub rows: &'a LabelledRows<'a>,
    /// The penalty is ½ Σ penalty · θ², over the coefficients.
    pub penalties: Vec<f64>,
    /// The loss is ln(1 + exp(offset − margin)). With 0 that is the cross-entropy; with more, a smoothed hinge.
    pub offset: f64,
}

impl Objective for LogisticCost<'_> {
    fn evaluate(&self, theta: &[f64]) -> (f64, Vec<f64>) {
        // One pass adds up each row's loss, and its slope p − y times the row.
        let (total_loss, mut gradient) =
            self.rows
                .design
                .loss_and_gradient(theta, |rows, scores, slopes| {
                    let curvatures = &mut [0.0; TILE_ROWS][..rows.len()];
                    self.loss_of(rows, scores, LogisticTerms { slopes, curvatures })
                });

        let n = self.rows.weights.total();
        let mut cost = total_loss / n;
        for slope in &mut gradient {
            *slope /= n;
        }
        add_penalty(&self.penalties, theta, &mut cost, &mut gradient);
        (cost, gradient)
    }

    fn exact_preconditioner(&self, theta: &[f64]) -> Option<Preconditioner> {
        let curvatures = Curvatures::at(theta, self);
        let mut hessian = self
            .rows
            .design
            .gram(|tile, rows, of_tile| curvatures.write(tile, rows, of_tile));
        add_to_diagonal(&mut hessian, &self.penalties);
        solving_with(hessian)
    }

    fn diagonal_preconditioner(&self, theta: &[f64]) -> Preconditioner {
        let curvatures = Curvatures::at(theta, self);
        let mut diagonal = self
            .rows
            .design
            .squares(|tile, rows, of_tile| curvatures.write(tile, rows, of_tile));
        add_scaled(&mut diagonal, 1.0, &self.penalties);
        dividing_by(diagonal)
    }

    fn hessian_passes(&self) -> usize {
        self.rows.design.gram_passes()
    }

    fn implicit_hessian(&self, theta: &[f64]) -> Option<ImplicitHessian<'_>> {
        let design = &self.rows.design;
        if !design.is_wide() {
            return None;
        }
        let mut curvatures = design.times(theta);
        for (row, cell) in curvatures.iter_mut().enumerate() {
            let margin = self.rows.sign(row) * *cell;
            let rarer = logistic(-(self.offset - margin).abs()).max(1e-100);
            *cell = self.rows.weights.share_of(row) * rarer * (1.0 - rarer);
        }
        Some(ImplicitHessian::of_rows(
            design,
            curvatures,
            &self.penalties,
        ))
    }

    /// The rows that the model is sure of add only to the diagonal.
    fn renewed_preconditioner(&self, theta: &[f64]) -> Option<Preconditioner> {
        let Some(unsure) = self.unsure_rows(theta) else {
            return self.exact_preconditioner(theta);
        };
        let design = &self.rows.design;
        let curvatures = Curvatures::at(theta, self);
        let limit = unsure.least_curvature / self.rows.weights.total();
        let write_only =
            |of_sure: bool, tile: Tile<'_>, rows: Range<usize>, of_tile: &mut [f64]| {
                curvatures.write(tile, rows.clone(), of_tile);
                for (curvature, weight) in of_tile.iter_mut().zip(self.rows.weights.of_tile(rows)) {
                    let is_sure = *curvature < limit * weight;
                    *curvature *= f64::from(is_sure == of_sure);
                }
            };
        let mut hessian = design.gram(|tile, rows, of_tile| write_only(false, tile, rows, of_tile));
        let diagonal = design.squares(|tile, rows, of_tile| write_only(true, tile, rows, of_tile));
        add_to_diagonal(&mut hessian, &diagonal);
        add_to_diagonal(&mut hessian, &self.penalties);
        solving_with(hessian)
    }

    fn renewal_passes(&self, theta: &[f64]) -> usize {
        match self.unsure_rows(theta) {
            Some(unsure) => 2 + (unsure.share * self.hessian_passes() as f64) as usize,
            None => self.hessian_passes(),
        }
    }
}

impl Likelihood for LogisticCost<'_> {
    fn constant_fit(&self) -> Vec<f64> {
        let mut theta = vec![0.0; self.rows.design.width()];
        if self.rows.design.scaling().has_intercept() {
            let shares = self.rows.class_shares();
            theta[0] = shares[1].ln() - shares[0].ln();
        }
        theta
    }

    fn margin_range(&self, theta: &[f64]) -> (f64, f64) {
        self.rows.range_of(self.rows.margins(theta))
    }
}

/// The rows whose probability is far enough from 0 and 1 to matter to the Hessian.
struct UnsureRows {
    least_curvature: f64,
    /// Their share of the total weight.
    share: f64,
}

impl LogisticCost<'_> {
    /// The total loss of a tile's rows. Their slopes and curvatures go to `terms`. All are weighted.
    fn loss_of(&self, rows: Range<usize>, scores: &[f64], terms: LogisticTerms<'_>) -> f64 {
        let signed_weights = &mut [0.0; TILE_ROWS][..rows.len()];
        self.rows.signed_weights(rows, signed_weights);
        logistic_terms(scores, signed_weights, self.offset, terms)
    }

    /// Estimated from a sample; `None` where the whole Hessian is cheap enough.
    ///
    /// A model with many columns is sure of most of its rows, and those add almost no curvature.
    fn unsure_rows(&self, theta: &[f64]) -> Option<UnsureRows> {
        const SAMPLE: usize = 128;
        if self.offset > 0.0
            || self.rows.design.sparse().is_some()
            || self.hessian_passes() <= CHEAP_HESSIAN
            || self.rows.n_rows() < 16 * SAMPLE
        {
            return None;
        }
        let sample = self.rows.sample(SAMPLE);
        let margins = sample.margins(theta);
        let curvatures = margins
            .iter()
            .map(|&margin| logistic(margin) * logistic(-margin));
        let least_curvature = sample.weights.mean_of(curvatures.clone()) / 2.0;
        let are_unsure = curvatures.map(|curvature| f64::from(curvature >= least_curvature));
        Some(UnsureRows {
            least_curvature,
            share: sample.weights.mean_of(are_unsure),
        })
    }
}

/// Each row's factor in the Hessian at one point: p(1 − p), times the row's share of the weight.
struct Curvatures<'a> {
    cost: &'a LogisticCost<'a>,
    theta: Buffer,
}

impl<'a> Curvatures<'a> {
    fn at(theta: &[f64], cost: &'a LogisticCost<'a>) -> Self {
        let theta = cost.rows.design.padded(theta);
        Self { cost, theta }
    }

    fn write(&self, tile: Tile<'_>, rows: Range<usize>, curvatures: &mut [f64]) {
        let scores = &mut [0.0; TILE_ROWS][..rows.len()];
        let slopes = &mut [0.0; TILE_ROWS][..rows.len()];
        tile.scores(&self.theta, scores);
        self.cost
            .loss_of(rows.clone(), scores, LogisticTerms { slopes, curvatures });

        // Near a sharp hinge few rows have any curvature to speak of, and the Hessian skips those that have 0.
        let negligible = if self.cost.offset > 0.0 { 1e-4 } else { 1e-100 };
        let weights = &self.cost.rows.weights;
        let share = 1.0 / weights.total();
        for (curvature, weight) in curvatures.iter_mut().zip(weights.of_tile(rows)) {
            *curvature = if *curvature < negligible * weight {
                0.0
            } else {
                *curvature * share
            };
        }
    }
}
