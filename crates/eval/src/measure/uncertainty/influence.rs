//! How far each row moves a built-in metric: the terms of its first-order expansion, up to a constant.

use aula_base::{Result, Truth};
use ndarray::Array1;

use super::of_counts::SmoothedMatrix;
use super::of_ranks::rank_influences;
use crate::measure::MeanSquare;
use crate::measure::counts::ConfusionMatrix;
use crate::measure::inputs::{Paired, total_weight};
use crate::measure::metrics::{self, deviations, probability_losses};
use crate::measure::standard::{QuantityMetric, Standard, position};

/// Each row's influence on the metric, for one unit of its weight. `None` if the rows are too few to tell.
pub(super) fn influences(
    metric: Standard,
    paired: &Paired,
    positive: Option<&str>,
) -> Result<Option<Vec<f64>>> {
    match (metric, paired) {
        (Standard::Quantity(metric), &Paired::Quantities(truth, predicted)) => {
            let terms = quantity_terms(metric, truth, predicted)?;
            Ok(Some((terms / total_weight(truth)).to_vec()))
        }
        (Standard::Count(metric), Paired::Classes(paired)) => {
            let matrix = ConfusionMatrix::new(paired.truth(), paired.predicted())?;
            let positive = position(paired, positive)?.unwrap_or_default();
            Ok(SmoothedMatrix::new(&matrix).influences(metric, positive, paired))
        }
        (Standard::Rank(metric), Paired::Classes(paired)) => {
            rank_influences(metric, paired, position(paired, positive)?)
        }
        (Standard::Probability(loss), Paired::Classes(paired)) => {
            let losses = Array1::from(probability_losses(paired, loss)?);
            Ok(Some((losses / total_weight(paired.truth())).to_vec()))
        }
        _ => unreachable!("a metric is made for one kind of target"),
    }
}

/// One term a row, whose mean moves as the metric does.
fn quantity_terms(
    metric: QuantityMetric,
    truth: Truth<f64>,
    predicted: &Array1<f64>,
) -> Result<Array1<f64>> {
    let actual = truth.values();
    let errors = actual - predicted;
    let rmse = metrics::rmse(truth, predicted)?.max(f64::MIN_POSITIVE);
    Ok(match metric {
        QuantityMetric::Mae => errors.abs(),
        QuantityMetric::Mse => errors.pow2(),
        // The slope of a square root is 1 / (2 × the root).
        QuantityMetric::Rmse => errors.mapv(|error| error * (error / rmse) / 2.0),
        // R² = 1 − MSE / variance, and a row moves both.
        QuantityMetric::R2 => {
            let deviations: Array1<f64> = deviations(truth).collect();
            let spread = MeanSquare::weighted(truth, deviations.iter().copied()).root();
            let unexplained = (rmse / spread).powi(2);
            (deviations / spread).pow2() * unexplained - (errors / spread).pow2()
        }
        QuantityMetric::Mape => (errors / actual).abs(),
        QuantityMetric::Deviance(deviance) => Array1::from_shape_fn(actual.len(), |row| {
            deviance.of_row(actual[row], predicted[row])
        }),
    })
}
