//! Metrics of predicted quantities.

use aula_base::{Error, Result, Truth, check};
use ndarray::{ArrayView1, AsArray};

use crate::measure::MeanSquare;
use crate::measure::inputs::{check_rows, weighted_mean};

/// The mean absolute error, mean |y − ŷ|, in the target's units, from 0 up. Lower is better.
pub fn mae<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    let truth = truth.into();
    let errors = errors(truth, predicted.into())?;
    in_range(weighted_mean(truth, errors.map(f64::abs)))
}

/// The mean absolute percentage error, mean |y − ŷ| / |y|, from 0 up: 0.1 is 10%. Lower is better.
///
/// Undefined when a target is 0. Targets near 0 dominate it, and it favours predictions that are too low.
pub fn mape<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<Option<f64>> {
    let truth = truth.into();
    let pairs = errors(truth, predicted.into())?.zip(truth.values());
    let mean = weighted_mean(truth, pairs.map(|(error, actual)| (error / actual).abs()));
    Ok(mean.is_finite().then_some(mean))
}

/// The mean squared error, mean (y − ŷ)², from 0 up. Lower is better. Large errors count for much more than small ones.
///
/// Errors near 1e-170 or 1e170 have squares that round to 0 or are refused. [`rmse`] and [`r2`] have no such limit.
pub fn mse<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    in_range(squared_error(truth.into(), predicted.into())?.value())
}

/// The root mean squared error, √[`mse`], in the target's units, from 0 up. Lower is better.
pub fn rmse<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<f64> {
    in_range(squared_error(truth.into(), predicted.into())?.root())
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
    let squared_error = squared_error(truth, predicted.into())?;
    let variance = MeanSquare::weighted(truth, deviations(truth));
    if in_range(variance.root())? == 0.0 {
        return Ok(None);
    }
    in_range(1.0 - squared_error.over(variance)).map(Some)
}

/// [`mse`], or `None` where it is too large or too small for an `f64`.
pub(crate) fn mse_if_in_range(
    truth: Truth<f64>,
    predicted: ArrayView1<f64>,
) -> Result<Option<f64>> {
    let squared_error = squared_error(truth, predicted)?;
    let is_in_range = squared_error.value().is_normal() || squared_error.root() == 0.0;
    Ok(is_in_range.then_some(squared_error.value()))
}

/// Each row's y − ȳ. Measuring from one of the rows makes these exactly 0 for a constant target.
pub(crate) fn deviations(truth: Truth<'_, f64>) -> impl Iterator<Item = f64> + Clone {
    let origin = (0..truth.n_rows())
        .find(|&row| truth.weight(row) > 0.0)
        .map_or(0.0, |row| truth.values()[row]);
    let shifted = truth.values().iter().map(move |value| value - origin);
    let mean = weighted_mean(truth, shifted.clone());
    shifted.map(move |value| value - mean)
}

fn squared_error(truth: Truth<f64>, predicted: ArrayView1<f64>) -> Result<MeanSquare> {
    let errors = errors(truth, predicted)?;
    Ok(match truth.weights() {
        Some(_) => MeanSquare::weighted(truth, errors),
        None => MeanSquare::new(&(truth.values() - &predicted)),
    })
}

/// Each row's y − ŷ, once both are checked.
fn errors(
    truth: Truth<f64>,
    predicted: ArrayView1<f64>,
) -> Result<impl Iterator<Item = f64> + Clone> {
    check_rows(truth, "predictions", predicted.len())?;
    check::finite_array("the prediction", predicted)?;
    let pairs = truth.values().iter().zip(predicted);
    Ok(pairs.map(|(actual, predicted)| actual - predicted))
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
