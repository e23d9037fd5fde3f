//! Inference for least squares. The coefficients' covariance is σ²(XᵀWX)⁻¹, where σ² is the errors' variance.

use aula_base::{Dataset, Features, Result};
use aula_numeric::simd::dot;

use super::sandwich::{Errors, Sandwich};
use super::table::Inference;
use super::wald::{MOST_SENSITIVITY, Reference, check_is_minimum, design_for_inference};
use crate::design::RowWeights;
use crate::equation::Equation;
use crate::solvers::{Factor, not_finite};
use crate::units::unit_of;

/// `features` are those of `data`, in the equation's order.
pub(crate) fn of_least_squares(
    equation: &Equation,
    has_intercept: bool,
    features: &Features,
    data: &Dataset<f64>,
    kind: Errors,
) -> Result<Inference> {
    let weights = RowWeights::new(data.weights(), data.n_rows());
    let design = design_for_inference(features, &weights, has_intercept, kind)?;
    let factor =
        Factor::of(&design, &weights, MOST_SENSITIVITY).ok_or_else(|| not_finite(features))?;

    // In this unit the errors can be squared, however large or small the target is.
    let unit = unit_of(data.target().iter().copied());
    let fitted = design.times(&design.scaling().coefficients(equation));
    let pairs = data.target().iter().zip(&fitted);
    let errors: Vec<f64> = pairs
        .map(|(truth, fitted)| (truth - fitted) / unit)
        .collect();
    let weighted_errors = weights.times(errors.iter().copied());
    let squares = dot(&errors, &weighted_errors);

    let gradient = design.sum_of_rows(&weighted_errors);
    let fitted_squares = weights.sum_of(fitted.iter().map(|value| (value / unit).powi(2)));
    let gain_left = dot(&gradient, &factor.solve(&gradient));
    check_is_minimum(gain_left, 1e-4 * squares + 1e-10 * fitted_squares)?;

    let degrees_of_freedom = weights.total() - factor.kept().len() as f64;
    let residual_deviation =
        (degrees_of_freedom > 0.0).then(|| unit * (squares / degrees_of_freedom).sqrt());
    let sandwich =
        (kind == Errors::Robust).then(|| Sandwich::new(&design, &weights, &factor, &errors));
    // A fit's own errors are smaller than new rows' would be. Allowing for that makes the sandwich HC1.
    let allowance = (degrees_of_freedom > 0.0).then(|| weights.total() / degrees_of_freedom);
    let standard_error = |contrast: &[f64]| match &sandwich {
        Some(sandwich) => Some(unit * sandwich.standard_error(contrast)? * allowance?.sqrt()),
        None => Some(factor.variance_of(contrast)?.sqrt() * residual_deviation?),
    };
    let reference = Reference::student(degrees_of_freedom);
    Ok(Inference {
        equations: vec![reference.equation(equation, design.scaling(), standard_error)],
        degrees_of_freedom,
        residual_deviation,
        dispersion: None,
    })
}
