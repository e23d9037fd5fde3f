//! The cost of logistic regression for two classes: the mean of ln(1 + exp(offset − margin)), plus ½ Σ pθ².
//!
//! The offset is 0 for logistic regression itself. A larger one makes this a smooth likeness of the hinge loss.

use std::ops::Range;

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::{Buffer, LogisticTerms, Tile, logistic_terms};
use ndarray::Array2;

use super::LabelledRows;
use super::likelihood::Likelihood;
use super::newton::{
    CHEAP_HESSIAN, Objective, Preconditioner, add_penalty, diagonal_preconditioner,
};
use crate::design::{TILE_ROWS, add_up};
use crate::hypotheses::logistic;

pub(super) struct BinaryCost<'a> {
    pub rows: &'a LabelledRows<'a>,
    pub penalties: Vec<f64>,
    pub offset: f64,
}

impl BinaryCost<'_> {
    /// A tile's total loss.
    fn terms(
        &self,
        tile: Tile<'_>,
        rows: Range<usize>,
        coefficients: &[f64],
        terms: LogisticTerms<'_>,
    ) -> f64 {
        let (scores, signed_weights) = (
            &mut [0.0; TILE_ROWS][..rows.len()],
            &mut [0.0; TILE_ROWS][..rows.len()],
        );
        tile.scores(coefficients, scores);
        self.rows.signed_weights(rows, signed_weights);
        logistic_terms(scores, signed_weights, self.offset, terms)
    }

    /// Writes each row's weight in the Hessian of the mean loss.
    fn curvatures(
        &self,
        tile: Tile<'_>,
        rows: Range<usize>,
        coefficients: &[f64],
        curvatures: &mut [f64],
    ) {
        let slopes = &mut [0.0; TILE_ROWS][..rows.len()];
        self.terms(
            tile,
            rows.clone(),
            coefficients,
            LogisticTerms { slopes, curvatures },
        );
        // Near a sharp hinge few rows bend the cost at all, and the Hessian skips the others.
        let negligible = if self.offset > 0.0 { 1e-4 } else { 1e-100 };
        let share = 1.0 / self.rows.weights.total();
        for (curvature, weight) in curvatures.iter_mut().zip(self.rows.weights.of_tile(rows)) {
            *curvature = if *curvature < negligible * weight {
                0.0
            } else {
                *curvature * share
            };
        }
    }

    /// Where the Hessian is costly: the curvature below which a row is faint, and the share of rows that are not.
    ///
    /// A model with many columns is sure of most of its rows, and those hardly bend the cost.
    fn faint_limit(&self, point: &[f64]) -> Option<(f64, f64)> {
        const SAMPLE: usize = 128;
        if self.offset > 0.0
            || self.hessian_price() <= CHEAP_HESSIAN
            || self.rows.n_rows() < 16 * SAMPLE
        {
            return None;
        }
        let sample = self.rows.sample(SAMPLE);
        let bends: Vec<f64> = sample
            .margins(point)
            .iter()
            .map(|&margin| logistic(margin) * logistic(-margin))
            .collect();
        let mean = |value: &dyn Fn(f64) -> f64| {
            let weighted = bends
                .iter()
                .enumerate()
                .map(|(row, &bend)| sample.weights.of_row(row) * value(bend));
            weighted.sum::<f64>() / sample.weights.total()
        };
        let limit = mean(&|bend| bend) / 2.0;
        Some((limit, mean(&|bend| f64::from(bend >= limit))))
    }

    fn factorised(&self, mut hessian: Array2<f64>) -> Option<Preconditioner> {
        hessian
            .diag_mut()
            .iter_mut()
            .zip(&self.penalties)
            .for_each(|(cell, penalty)| *cell += penalty);
        let cholesky = Cholesky::stabilised(hessian)?;
        Some(Box::new(move |values| cholesky.solve(values)))
    }
}

impl Objective for BinaryCost<'_> {
    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>) {
        let (design, total) = (&self.rows.design, self.rows.weights.total());
        let coefficients = design.padded(point);
        let parts = design.sweep(
            || (0.0, Buffer::zeros(design.stride())),
            |(loss, gradient), tile, rows| {
                let (slopes, curvatures) = (
                    &mut [0.0; TILE_ROWS][..rows.len()],
                    &mut [0.0; TILE_ROWS][..rows.len()],
                );
                *loss += self.terms(
                    tile,
                    rows,
                    &coefficients,
                    LogisticTerms { slopes, curvatures },
                );
                tile.accumulate(slopes, gradient);
            },
        );
        let mut cost = parts.iter().map(|(loss, _)| loss).sum::<f64>() / total;
        let mut gradient = add_up(parts.iter().map(|(_, gradient)| gradient), design.width());
        gradient.iter_mut().for_each(|slope| *slope /= total);
        add_penalty(&self.penalties, point, &mut cost, &mut gradient);
        (cost, gradient)
    }

    fn exact_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        let coefficients = self.rows.design.padded(point);
        self.factorised(
            self.rows
                .design
                .gram(|tile, rows, weights| self.curvatures(tile, rows, &coefficients, weights)),
        )
    }

    /// Faint rows add only to the diagonal.
    fn renewed_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        let Some((limit, _)) = self.faint_limit(point) else {
            return self.exact_preconditioner(point);
        };
        let (design, limit) = (&self.rows.design, limit / self.rows.weights.total());
        let coefficients = design.padded(point);
        let weigh = |faint: bool, tile: Tile<'_>, rows: Range<usize>, curvatures: &mut [f64]| {
            self.curvatures(tile, rows.clone(), &coefficients, curvatures);
            for (curvature, weight) in curvatures.iter_mut().zip(self.rows.weights.of_tile(rows)) {
                *curvature *= f64::from((*curvature < limit * weight) == faint);
            }
        };
        let mut hessian =
            design.gram(|tile, rows, curvatures| weigh(false, tile, rows, curvatures));
        let of_faint = design.squares(|tile, rows, curvatures| weigh(true, tile, rows, curvatures));
        hessian
            .diag_mut()
            .iter_mut()
            .zip(of_faint)
            .for_each(|(cell, square)| *cell += square);
        self.factorised(hessian)
    }

    fn renewal_price(&self, point: &[f64]) -> usize {
        let whole = self.hessian_price();
        self.faint_limit(point)
            .map_or(whole, |(_, share)| 2 + (share * whole as f64) as usize)
    }

    fn rough_preconditioner(&self, point: &[f64]) -> Preconditioner {
        let coefficients = self.rows.design.padded(point);
        let squares = self
            .rows
            .design
            .squares(|tile, rows, weights| self.curvatures(tile, rows, &coefficients, weights));
        diagonal_preconditioner(
            squares
                .iter()
                .zip(&self.penalties)
                .map(|(square, penalty)| square + penalty)
                .collect(),
        )
    }

    fn hessian_price(&self) -> usize {
        1 + self.rows.design.width() / 30
    }
}

impl Likelihood for BinaryCost<'_> {
    fn constant_fit(&self) -> Vec<f64> {
        let mut coefficients = vec![0.0; self.rows.design.width()];
        if self.rows.design.scaling().has_intercept() {
            let shares = self.rows.class_shares();
            coefficients[0] = shares[1].ln() - shares[0].ln();
        }
        coefficients
    }

    fn margin_range(&self, point: &[f64]) -> (f64, f64) {
        self.rows.range_of(self.rows.margins(point))
    }
}
