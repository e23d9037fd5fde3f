//! The errors of a model of a quantity.

use aula_base::Truth;

use super::span;
use crate::series::collect;
use crate::{Chart, Numbers};

/// Each row's prediction against its true value, with the diagonal of a perfect model.
pub fn predicted_against_actual<'a>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl Numbers,
) -> Chart {
    let (actual, predicted) = (truth.into().values(), collect(predicted));
    let chart = Chart::new("Predicted against actual")
        .square()
        .axes("Actual", "Predicted")
        .points("", actual, &predicted);
    match span(actual.iter().chain(&predicted).copied()) {
        Some((low, high)) => chart.diagonal("Perfect prediction", low, high),
        None => chart,
    }
}

/// Each row's residual, the true value less the prediction, against the prediction.
pub fn residuals<'a>(truth: impl Into<Truth<'a, f64>>, predicted: impl Numbers) -> Chart {
    let (actual, predicted) = (truth.into().values(), collect(predicted));
    Chart::new("Residuals")
        .axes("Predicted", "Actual − predicted")
        .checking(aula_base::check::length(
            "the number of predictions",
            actual.len(),
            predicted.len(),
        ))
        .points(
            "",
            &predicted,
            actual
                .iter()
                .zip(&predicted)
                .map(|(actual, predicted)| actual - predicted),
        )
        .horizontal_line("No error", 0.0)
}
