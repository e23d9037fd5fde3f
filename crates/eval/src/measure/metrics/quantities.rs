//! Metrics of predicted quantities.

use aula_base::{Error, Result, Truth, check};
use ndarray::{ArrayView1, AsArray};

use crate::measure::inputs::{check_rows, weighted_mean};

/// The mean absolute error, mean |y − ŷ|, in the target's units, from 0 up. Lower is better.
pub fn mae<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    mean_loss(truth.into(), predicted.into(), f64::abs)
}

/// The mean squared error, mean (y − ŷ)², from 0 up. Lower is better. Large errors count for much more than small ones.
pub fn mse<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    mean_loss(truth.into(), predicted.into(), |error| error * error)
}

/// The root mean squared error, √[`mse`], in the target's units, from 0 up. Lower is better.
pub fn rmse<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    Ok(mse(truth, predicted)?.sqrt())
}

/// R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)²: the share of the target's variance that is explained. Higher is better.
///
/// It is 1 at most, 0 for predicting these rows' mean, and negative for anything worse. Undefined when the target is
/// constant.
pub fn r2<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<Option<f64>> {
    let truth = truth.into();
    let mse = mse(truth, predicted)?;
    let variance = in_range(weighted_mean(truth, squared_deviations(truth)))?;
    (variance > 0.0)
        .then(|| in_range(1.0 - mse / variance))
        .transpose()
}

/// Each row's (y − ȳ)². Measuring from one of the rows makes these exactly 0 for a constant target.
pub(crate) fn squared_deviations(truth: Truth<'_, f64>) -> impl Iterator<Item = f64> {
    let origin = (0..truth.n_rows())
        .find(|&row| truth.weight(row) > 0.0)
        .map_or(0.0, |row| truth.values()[row]);
    let mean = weighted_mean(truth, truth.values().iter().map(|value| value - origin));
    truth
        .values()
        .iter()
        .map(move |value| (value - origin - mean).powi(2))
}

fn mean_loss(
    truth: Truth<f64>,
    predicted: ArrayView1<f64>,
    loss: impl Fn(f64) -> f64,
) -> Result<f64> {
    check_rows(truth, "predictions", predicted.len())?;
    check::finite("the prediction", predicted)?;
    let losses = truth
        .values()
        .iter()
        .zip(predicted)
        .map(|(actual, predicted)| loss(actual - predicted));
    in_range(weighted_mean(truth, losses))
}

fn in_range(value: f64) -> Result<f64> {
    if value.is_finite() {
        return Ok(value);
    }
    Err(Error::InvalidData(
        "the errors are too large to add up; give the target and predictions in larger units"
            .into(),
    ))
}
