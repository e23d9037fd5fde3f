//! The errors of a model of a quantity.

use aula_base::Truth;

use super::common::span;
use crate::series::collect;
use crate::{Chart, Numbers, phrases};

/// Each row's prediction against its true value, with the diagonal of a perfect model.
pub fn predicted_against_actual<'a>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl Numbers,
) -> Chart {
    let actual = truth.into().values();
    let predicted = collect(predicted);
    let chart = Chart::titled(phrases::PREDICTED_AGAINST_ACTUAL)
        .square()
        .axes_named(phrases::ACTUAL, phrases::PREDICTED)
        .points("", actual, &predicted);
    match span(actual.iter().chain(&predicted).copied()) {
        Some((low, high)) => chart.diagonal(phrases::PERFECT_PREDICTION, low, high),
        None => chart,
    }
}

/// Each row's residual, the true value less the prediction, against the prediction.
pub fn residuals<'a>(truth: impl Into<Truth<'a, f64>>, predicted: impl Numbers) -> Chart {
    let actual = truth.into().values();
    let predicted = collect(predicted);
    let residuals = actual
        .iter()
        .zip(&predicted)
        .map(|(actual, predicted)| actual - predicted);
    Chart::titled(phrases::RESIDUALS)
        .axes_named(phrases::PREDICTED, phrases::RESIDUAL)
        .with_check(aula_base::check::length(
            "the number of predictions",
            actual.len(),
            predicted.len(),
        ))
        .points("", &predicted, residuals)
        .horizontal_line("", 0.0)
        .labelled(phrases::NO_ERROR)
}
