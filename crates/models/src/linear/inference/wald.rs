//! Wald's tests and intervals, which compare a coefficient with its standard error, and the checks that they need.

use aula_base::{Error, Features, Result, check, student};

use super::sandwich::Errors;
use super::table::{Coefficient, EquationInference};
use crate::design::{Design, RowWeights, Scaling};
use crate::equation::Equation;

/// Past this, the Gram matrix would leave fewer than 11 digits in a standard error.
pub(crate) const MOST_SENSITIVITY: f64 = 1e4;

pub(crate) fn design_for_inference(
    features: &Features,
    weights: &RowWeights<'_>,
    has_intercept: bool,
    kind: Errors,
) -> Result<Design> {
    check_size(features.n_columns(), kind)?;
    let scaling = Scaling::from_sample(features, weights, has_intercept);
    Ok(Design::new(features, scaling))
}

pub(crate) fn check_size(n_coefficients: usize, kind: Errors) -> Result<()> {
    let (what, limit) = match kind {
        Errors::Classical => ("the coefficients to find standard errors for", 5_000),
        Errors::Robust => ("the coefficients to find robust standard errors for", 1_000),
    };
    check::limit(what, n_coefficients, limit, "use fewer columns")
}

/// The formulas hold only at the best fit, so other data would give wrong numbers.
pub(crate) fn check_is_minimum(gain_left: f64, allowed: f64) -> Result<()> {
    if gain_left <= allowed {
        Ok(())
    } else {
        Err(other_data())
    }
}

pub(crate) fn other_data() -> Error {
    Error::InvalidData(
        "the model is not the best fit to these rows; give the rows that it was fitted to".into(),
    )
}

/// The distribution of a coefficient over its standard error: Student's, or else the normal.
pub(crate) struct Reference {
    degrees_of_freedom: f64,
    critical_value: f64,
}

impl Reference {
    pub fn student(degrees_of_freedom: f64) -> Self {
        // With no degrees of freedom there is no standard error for it to multiply.
        let critical_value = if degrees_of_freedom > 0.0 {
            student::quantile(0.975, degrees_of_freedom)
        } else {
            f64::INFINITY
        };
        Self {
            degrees_of_freedom,
            critical_value,
        }
    }

    pub fn normal() -> Self {
        Self::student(f64::INFINITY)
    }

    /// `standard_error` takes a contrast c, and gives the standard error of c·θ over the design's coefficients.
    pub fn equation(
        &self,
        equation: &Equation,
        scaling: &Scaling,
        standard_error: impl Fn(&[f64]) -> Option<f64>,
    ) -> EquationInference {
        let intercept = scaling.has_intercept().then(|| {
            // The user's intercept is the score where every feature is 0.
            let mut contrast = vec![1.0];
            contrast.extend(scaling.offsets().map(|offset| -offset));
            self.coefficient(equation.intercept(), standard_error(&contrast))
        });
        let mut weights = Vec::with_capacity(equation.weights().len());
        for (column, (&value, factor)) in
            equation.weights().iter().zip(scaling.factors()).enumerate()
        {
            let mut contrast = vec![0.0; scaling.width()];
            contrast[scaling.first_feature() + column] = 1.0;
            let in_user_units = standard_error(&contrast).map(|error| error * factor);
            weights.push(self.coefficient(value, in_user_units));
        }
        EquationInference { intercept, weights }
    }

    fn coefficient(&self, value: f64, standard_error: Option<f64>) -> Coefficient {
        let standard_error = standard_error.filter(|error| error.is_finite());
        let statistic = standard_error
            .map(|error| value / error)
            .filter(|statistic| statistic.is_finite());
        let end =
            |side: f64| standard_error.map(|error| value + side * self.critical_value * error);
        Coefficient {
            value,
            standard_error,
            statistic,
            p_value: statistic
                .map(|statistic| student::two_sided_p(statistic, self.degrees_of_freedom)),
            low: end(-1.0),
            high: end(1.0),
        }
    }
}
