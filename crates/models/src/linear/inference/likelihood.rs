//! Inference for logistic and softmax regression. The coefficients' covariance is the inverse of the total loss's Hessian.

use aula_base::{Class, Dataset, Features, Result};
use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::dot;

use super::table::{EquationInference, Inference};
use super::wald::{
    MOST_SENSITIVITY, Reference, check_is_minimum, check_size, design_for_inference, other_data,
};
use crate::design::RowWeights;
use crate::equation::Equation;
use crate::hypotheses::logistic;
use crate::limits::check_scores;
use crate::linear::class_equations::ClassEquations;
use crate::solvers::{Factor, LabelledRows, Objective, SoftmaxCost};

/// `features` are those of `data`, in the equations' order.
pub(crate) fn of_likelihood(
    model: &ClassEquations,
    has_intercept: bool,
    features: &Features,
    data: &Dataset<Class>,
) -> Result<Inference> {
    let codes = model.codes_of(data)?;
    let weights = RowWeights::new(data.weights(), data.n_rows());
    let rows = LabelledRows {
        design: design_for_inference(features, &weights, has_intercept)?,
        classes: codes.into(),
        n_classes: model.trained_classes.len(),
        weights,
    };
    let (equations, rank) = match &model.equations[..] {
        [equation] => of_two_classes(equation, &rows),
        equations => of_many_classes(equations, &rows),
    }?;
    Ok(Inference {
        equations,
        degrees_of_freedom: rows.weights.total() - (rank * (rows.n_classes - 1)) as f64,
        residual_deviation: None,
    })
}

/// The inference, and the number of independent columns.
fn of_two_classes(
    equation: &Equation,
    rows: &LabelledRows<'_>,
) -> Result<(Vec<EquationInference>, usize)> {
    let scaling = rows.design.scaling();
    let margins = rows.margins(&scaling.coefficients(equation));
    let curvatures = margins
        .iter()
        .map(|&margin| logistic(margin) * logistic(-margin));
    let curvatures = RowWeights::from_vec(rows.weights.times(curvatures));
    let hessian = Factor::of(&rows.design, &curvatures, MOST_SENSITIVITY).ok_or_else(other_data)?;

    // A row's error is the probability that it gets for the other class.
    let errors = margins.iter().map(|&margin| logistic(-margin));
    let gradient = rows.signed_sum(errors);
    let gain_left = dot(&gradient, &hessian.solve(&gradient));
    check_is_minimum(gain_left, 1e-6 * rows.weights.total())?;

    let standard_error = |contrast: &[f64]| hessian.variance_of(contrast).map(f64::sqrt);
    let inference = Reference::normal().equation(equation, scaling, standard_error);
    Ok((vec![inference], hessian.kept().len()))
}

/// The same for softmax, where a class's coefficients are measured from the mean of all the classes'.
fn of_many_classes(
    equations: &[Equation],
    rows: &LabelledRows<'_>,
) -> Result<(Vec<EquationInference>, usize)> {
    let scaling = rows.design.scaling();
    check_size(scaling.width() * rows.n_classes)?;
    check_scores(rows.n_rows(), rows.n_classes)?;
    let columns =
        Factor::of(&rows.design, &rows.weights, MOST_SENSITIVITY).ok_or_else(other_data)?;
    let point: Vec<f64> = equations
        .iter()
        .flat_map(|equation| scaling.coefficients(equation))
        .collect();

    let mut cost = SoftmaxCost {
        rows,
        penalties: vec![0.0; scaling.width()],
    };
    let (_, gradient) = cost.evaluate(&point);
    // Curvature along a dependent column leaves the variance of everything that is determined as it was.
    cost.penalties = columns.holding_penalties(1.0);
    let mean_hessian = Cholesky::stabilised(cost.hessian(&point)).ok_or_else(other_data)?;
    check_is_minimum(inverse_form(&mean_hessian, gradient), 1e-6)?;

    let mut inferences = Vec::with_capacity(equations.len());
    for (class, equation) in equations.iter().enumerate() {
        let standard_error = |contrast: &[f64]| {
            let over_classes = against_mean(contrast, class, rows.n_classes);
            let variance = inverse_form(&mean_hessian, over_classes) / rows.weights.total();
            columns.determines(contrast).then(|| variance.sqrt())
        };
        inferences.push(Reference::normal().equation(equation, scaling, standard_error));
    }
    Ok((inferences, columns.kept().len()))
}

/// vᵀH⁻¹v.
fn inverse_form(hessian: &Cholesky, mut vector: Vec<f64>) -> f64 {
    hessian.solve_lower(&mut vector);
    dot(&vector, &vector)
}

/// A contrast for one class less its mean over all the classes, as a contrast over every class's coefficients.
fn against_mean(contrast: &[f64], class: usize, n_classes: usize) -> Vec<f64> {
    let mut over_classes = Vec::with_capacity(n_classes * contrast.len());
    for other in 0..n_classes {
        let share = f64::from(other == class) - 1.0 / n_classes as f64;
        over_classes.extend(contrast.iter().map(|value| value * share));
    }
    over_classes
}
