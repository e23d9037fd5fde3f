//! Inference for logistic and softmax regression. The coefficients' covariance is the inverse of the total loss's Hessian.

use aula_base::{Class, Dataset, Features, Result};
use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::dot;

use super::sandwich::{Errors, Sandwich};
use super::table::{EquationInference, Inference};
use super::wald::{
    MOST_SENSITIVITY, Reference, check_is_minimum, check_size, design_for_inference, other_data,
};
use crate::design::RowWeights;
use crate::equation::Equation;
use crate::hypotheses::logistic;
use crate::limits::check_scores;
use crate::linear::class_equations::ClassEquations;
use crate::solvers::{Factor, LabelledRows, Objective, SoftmaxCost, softmax_in_place};

/// `features` are those of `data`, in the equations' order.
pub(crate) fn of_likelihood(
    model: &ClassEquations,
    has_intercept: bool,
    features: &Features,
    data: &Dataset<Class>,
    kind: Errors,
) -> Result<Inference> {
    let codes = model.codes_of(data)?;
    let weights = RowWeights::new(data.weights(), data.n_rows());
    let rows = LabelledRows {
        design: design_for_inference(features, &weights, has_intercept, kind)?,
        classes: codes.into(),
        n_classes: model.trained_classes.len(),
        weights,
    };
    let (equations, rank) = match &model.equations[..] {
        [equation] => of_two_classes(equation, &rows, kind),
        equations => of_many_classes(equations, &rows, kind),
    }?;
    Ok(Inference {
        equations,
        degrees_of_freedom: rows.weights.total() - (rank * (rows.n_classes - 1)) as f64,
        residual_deviation: None,
        dispersion: None,
    })
}

/// The inference, and the number of independent columns.
fn of_two_classes(
    equation: &Equation,
    rows: &LabelledRows<'_>,
    kind: Errors,
) -> Result<(Vec<EquationInference>, usize)> {
    let scaling = rows.design.scaling();
    let margins = rows.margins(&scaling.coefficients(equation));
    let curvatures = margins
        .iter()
        .map(|&margin| logistic(margin) * logistic(-margin));
    let curvatures = RowWeights::from_vec(rows.weights.times(curvatures));
    let hessian = Factor::of(&rows.design, &curvatures, MOST_SENSITIVITY).ok_or_else(other_data)?;

    // A row's error is the probability that it gets for the other class.
    let errors: Vec<f64> = margins.iter().map(|&margin| logistic(-margin)).collect();
    let gradient = rows.signed_sum(errors.iter().copied());
    let gain_left = dot(&gradient, &hessian.solve(&gradient));
    check_is_minimum(gain_left, 1e-6 * rows.weights.total())?;

    let sandwich = (kind == Errors::Robust)
        .then(|| Sandwich::new(&rows.design, &rows.weights, &hessian, &errors));
    let standard_error = |contrast: &[f64]| match &sandwich {
        Some(sandwich) => sandwich.standard_error(contrast),
        None => hessian.variance_of(contrast).map(f64::sqrt),
    };
    let inference = Reference::normal().equation(equation, scaling, standard_error);
    Ok((vec![inference], hessian.kept().len()))
}

/// The same for softmax, where a class's coefficients are measured from the mean of all the classes'.
fn of_many_classes(
    equations: &[Equation],
    rows: &LabelledRows<'_>,
    kind: Errors,
) -> Result<(Vec<EquationInference>, usize)> {
    let scaling = rows.design.scaling();
    check_size(scaling.width() * rows.n_classes, kind)?;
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

    let slopes = (kind == Errors::Robust).then(|| softmax_slopes(&point, rows));
    let mut inferences = Vec::with_capacity(equations.len());
    for (class, equation) in equations.iter().enumerate() {
        let standard_error = |contrast: &[f64]| {
            let over_classes = against_mean(contrast, class, rows.n_classes);
            let of_one_row = match &slopes {
                Some(slopes) => sandwich_form(&mean_hessian, over_classes, slopes, rows),
                None => inverse_form(&mean_hessian, over_classes),
            };
            let variance = of_one_row / rows.weights.total();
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

/// For each row, its loss's slope in each class's score: the probability, less 1 for the row's own class.
fn softmax_slopes(point: &[f64], rows: &LabelledRows<'_>) -> Vec<Vec<f64>> {
    let equations: Vec<&[f64]> = point.chunks(rows.design.width()).collect();
    let scores = rows.design.times_each(&equations);
    let of_row = |row: usize| {
        let mut slopes: Vec<f64> = scores.iter().map(|of_class| of_class[row]).collect();
        softmax_in_place(&mut slopes);
        slopes[rows.classes[row] as usize] -= 1.0;
        slopes
    };
    (0..rows.n_rows()).map(of_row).collect()
}

/// The mean over the rows of (gᵀH⁻¹v)², where g is a row's gradient.
fn sandwich_form(
    hessian: &Cholesky,
    mut vector: Vec<f64>,
    slopes: &[Vec<f64>],
    rows: &LabelledRows<'_>,
) -> f64 {
    hessian.solve(&mut vector);
    let equations: Vec<&[f64]> = vector.chunks(rows.design.width()).collect();
    let scores = rows.design.times_each(&equations);
    let influence = |row: usize| {
        let of_classes = slopes[row].iter().zip(&scores);
        of_classes
            .map(|(slope, of_class)| slope * of_class[row])
            .sum::<f64>()
    };
    let squares = (0..rows.n_rows()).map(|row| influence(row).powi(2));
    rows.weights.mean_of(squares)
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
