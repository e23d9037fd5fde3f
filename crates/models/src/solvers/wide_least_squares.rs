//! Least squares and ridge on a wide sparse design: conjugate gradients on the normal equations.

use aula_base::{Features, FitReport, Result};
use aula_numeric::simd::add_scaled;

use super::conjugate_gradient::{ImplicitHessian, collinearity};
use super::solution::{Solution, not_converged, not_finite, strongest_first};
use super::target::CentredTarget;
use crate::design::{Design, RowWeights};

/// The length of the normal equations' residual that counts as converged, as a share of their right side's.
const TOLERANCE: f64 = 1e-10;
const MOST_STEPS: usize = 10_000;

/// One solution for each α. Each starts from the one before.
pub(super) fn wide_least_squares(
    features: &Features,
    design: &Design,
    target: &[f64],
    weights: &RowWeights<'_>,
    alphas: &[f64],
) -> Result<Vec<Solution>> {
    let scaling = design.scaling();
    let target = CentredTarget::new(target, weights, scaling.has_intercept());
    let right_side = target.mean_product(design, weights);
    let mut point = vec![0.0; design.width()];
    strongest_first(alphas, |alpha| {
        let penalties = scaling.penalties(alpha / weights.total());
        let hessian = ImplicitHessian::of_squares(design, weights, &penalties);
        let whole_size = hessian.size_of(&right_side).max(f64::MIN_POSITIVE);
        let mut residual = right_side.clone();
        add_scaled(&mut residual, -1.0, &hessian.times(&point));
        let share_left = |size: f64| (size / whole_size).abs().sqrt();
        let progress = hessian.solve(residual, |progress| {
            share_left(progress.residual_size) <= TOLERANCE || progress.n_steps == MOST_STEPS
        });
        let share_left = share_left(progress.residual_size);
        if share_left.is_nan() {
            return Err(not_finite(features));
        }
        add_scaled(&mut point, 1.0, &progress.solution);

        let mut findings = Vec::new();
        if share_left > TOLERANCE {
            let remedy = "strengthen the penalty, or use fewer columns";
            findings.push(not_converged("least squares", progress.n_steps, remedy));
        }
        if alpha == 0.0 {
            findings.extend(collinearity(features, design, weights));
        }
        Ok(Solution {
            equations: vec![target.restore(&scaling.equation(&point))],
            report: FitReport::new()
                .with_stopping_measure(share_left)
                .with_findings(findings),
        })
    })
}
