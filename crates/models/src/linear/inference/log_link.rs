//! Inference for Poisson and gamma regression. The coefficients' covariance is φ(XᵀWX)⁻¹.
//!
//! For Poisson, W holds the means and φ is 1. For gamma, W holds ones and φ is the dispersion.

use aula_base::{Dataset, Result};
use aula_numeric::simd::dot;

use super::sandwich::{Errors, Sandwich};
use super::table::Inference;
use super::wald::{
    MOST_SENSITIVITY, Reference, check_is_minimum, design_for_inference, other_data,
};
use crate::design::RowWeights;
use crate::equation::Equation;
use crate::solvers::{Factor, LogLinkRows, Noise, RowTerms};

pub(crate) struct LogLinkFit<'a> {
    pub noise: Noise,
    pub equation: &'a Equation,
    pub has_intercept: bool,
}

/// The features of `data` are in the equation's order. `offsets` are the logs of the exposures.
pub(crate) fn of_log_link(
    fit: &LogLinkFit<'_>,
    data: &Dataset<f64>,
    offsets: &[f64],
    errors: Errors,
) -> Result<Inference> {
    let weights = RowWeights::new(data.weights(), data.n_rows());
    let targets = data.target().to_vec();
    let rows = LogLinkRows {
        noise: fit.noise,
        design: design_for_inference(data.features(), &weights, fit.has_intercept, errors)?,
        targets: &targets,
        offsets,
        weights: &weights,
    };
    let design = &rows.design;
    let terms = rows.terms_at(&design.scaling().coefficients(fit.equation));
    let slopes: Vec<f64> = terms.iter().map(|row| row.slope).collect();

    // Gamma's curvature y/μ has the mean 1. Classical errors use that mean, and the sandwich what was observed.
    let expected_curvature = |row: &RowTerms| match fit.noise {
        Noise::Poisson => row.curvature,
        Noise::Gamma => 1.0,
    };
    let curvatures = terms.iter().map(|row| match errors {
        Errors::Classical => expected_curvature(row),
        Errors::Robust => row.curvature,
    });
    let curvatures = RowWeights::from_vec(weights.times(curvatures));
    let hessian = Factor::of(design, &curvatures, MOST_SENSITIVITY).ok_or_else(other_data)?;
    let gradient = design.sum_of_rows(&weights.times(slopes.iter().copied()));
    let gain_left = dot(&gradient, &hessian.solve(&gradient));
    check_is_minimum(gain_left, 1e-9 * curvatures.total())?;

    // Pearson's χ² adds up each squared error over the variance that the noise expects.
    let pearson = weights.sum_of(terms.iter().map(|row| match row.slope {
        0.0 => 0.0,
        slope => slope * (slope / expected_curvature(row)),
    }));
    let degrees_of_freedom = weights.total() - hessian.kept().len() as f64;
    let dispersion = (degrees_of_freedom > 0.0).then_some(pearson / degrees_of_freedom);
    let scale = match fit.noise {
        Noise::Poisson => Some(1.0),
        Noise::Gamma => dispersion,
    };
    let sandwich =
        (errors == Errors::Robust).then(|| Sandwich::new(design, &weights, &hessian, &slopes));
    let standard_error = |contrast: &[f64]| match &sandwich {
        // With no degrees of freedom the errors are all 0, and say nothing of the noise.
        Some(sandwich) => dispersion.and(sandwich.standard_error(contrast)),
        None => Some((scale? * hessian.variance_of(contrast)?).sqrt()),
    };
    let equation = Reference::normal().equation(fit.equation, design.scaling(), standard_error);
    Ok(Inference {
        equations: vec![equation],
        degrees_of_freedom,
        residual_deviation: None,
        dispersion,
    })
}
