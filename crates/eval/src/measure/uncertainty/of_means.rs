//! Intervals for mean losses, and for R²: the studentised bootstrap.
//!
//! Losses are skewed, so a sample that lacks the large ones has both a low mean and a low standard error. Resampling
//! the t statistic allows for that. Nearly equal losses are first gathered into bins and drawn together, so a resample
//! costs the same at a million rows as at a thousand.

use std::collections::BTreeMap;

use aula_base::{Random, Result, Truth};
use ndarray::Array1;

use super::Estimate;
use super::sampling::{PoissonCount, Sampling, quantile};
use crate::measure::MeanSquare;
use crate::measure::metrics::{self, deviations};
use crate::measure::standard::QuantityMetric;

/// Bins this narrow lose about 0.1% of the variance.
const BINS_PER_DEVIATION: f64 = 8.0;
/// Fewer rows or groups than this say too little about the spread.
const FEWEST_UNITS: f64 = 5.0;
/// When one loss dwarfs the rest, resamples without it have almost no spread, and their t has no bound. The interval
/// reaches at most this many times as far as the normal one.
const MOST_STRETCH: f64 = 5.0;

pub(super) fn quantity_estimate(
    metric: QuantityMetric,
    truth: Truth<f64>,
    predicted: &Array1<f64>,
    sampling: &Sampling,
) -> Result<Estimate> {
    let errors = truth.values() - predicted;
    match metric {
        QuantityMetric::Mae => {
            let mae = metrics::mae(truth, predicted)?;
            Ok(mean_estimate(
                mae,
                |row| errors[row].abs(),
                f64::MAX,
                sampling,
            ))
        }
        QuantityMetric::Mse => {
            let Some(mse) = metrics::mse_if_in_range(truth, predicted.view())? else {
                return Ok(Estimate::default());
            };
            let factors = mse_factors(&errors, mse.sqrt(), sampling);
            let interval = factors.map(|(low, high)| (mse * low, mse * high));
            Ok(Estimate::around(mse, interval))
        }
        QuantityMetric::Rmse => {
            let rmse = metrics::rmse(truth, predicted)?;
            let factors = mse_factors(&errors, rmse, sampling);
            let interval = factors.map(|(low, high)| (rmse * low.sqrt(), rmse * high.sqrt()));
            Ok(Estimate::around(rmse, interval))
        }
        QuantityMetric::R2 => r2_estimate(truth, predicted, &errors, sampling),
        QuantityMetric::Mape => {
            let Some(mape) = metrics::mape(truth, predicted)? else {
                return Ok(Estimate::default());
            };
            let loss = |row: usize| (errors[row] / truth.values()[row]).abs();
            Ok(mean_estimate(mape, loss, f64::MAX, sampling))
        }
        QuantityMetric::Deviance(deviance) => {
            let Some(mean) = deviance.mean(truth, predicted.view())? else {
                return Ok(Estimate::default());
            };
            let loss = |row: usize| deviance.of_row(truth.values()[row], predicted[row]);
            Ok(mean_estimate(mean, loss, f64::MAX, sampling))
        }
    }
}

/// The least and the most that the true MSE may be, as multiples of the sample's.
fn mse_factors(errors: &Array1<f64>, rmse: f64, sampling: &Sampling) -> Option<(f64, f64)> {
    factors(|row| (errors[row] / rmse).powi(2) - 1.0, sampling)
}

/// 1 − R² is the MSE over the target's variance, and its interval is made on the same scale as the MSE's. So the two
/// agree, but for the doubt about that variance.
fn r2_estimate(
    truth: Truth<f64>,
    predicted: &Array1<f64>,
    errors: &Array1<f64>,
    sampling: &Sampling,
) -> Result<Estimate> {
    let Some(r2) = metrics::r2(truth, predicted)? else {
        return Ok(Estimate::default());
    };
    let rmse = metrics::rmse(truth, predicted)?;
    let deviations: Vec<f64> = deviations(truth).collect();
    let standard_deviation = MeanSquare::weighted(truth, deviations.iter().copied()).root();
    // To first order, a ratio's relative change is its numerator's less its denominator's.
    let influence =
        |row: usize| (errors[row] / rmse).powi(2) - (deviations[row] / standard_deviation).powi(2);
    // No constant prediction beats the mean, so its R² cannot be above 0. The approximation alone would allow that.
    let is_constant = predicted.iter().all(|&value| value == predicted[0]);
    let highest = if is_constant { 0.0 } else { 1.0 };
    let unexplained = (rmse / standard_deviation).powi(2);
    let end = |factor: f64| f64::min(highest, 1.0 - unexplained * factor);
    let interval = factors(influence, sampling).map(|(low, high)| (end(high), end(low)));
    Ok(Estimate::around(r2, interval))
}

/// The interval for a positive statistic, as multiples of its value, given each row's relative influence on it.
fn factors(influence: impl Fn(usize) -> f64, sampling: &Sampling) -> Option<(f64, f64)> {
    offsets(influence, sampling).map(|(down, up)| ((1.0 + down).max(0.0), 1.0 + up))
}

/// The interval for the `mean` of a loss that lies from 0 to `highest`.
pub(super) fn mean_estimate(
    mean: f64,
    loss: impl Fn(usize) -> f64,
    highest: f64,
    sampling: &Sampling,
) -> Estimate {
    let offsets = offsets(|row| loss(row) - mean, sampling);
    Estimate::around(
        mean,
        offsets.map(|(down, up)| ((mean + down).max(0.0), (mean + up).min(highest))),
    )
}

/// How far below and above the sample's mean the true mean may be, given each row's deviation from the former.
fn offsets(deviation: impl Fn(usize) -> f64, sampling: &Sampling) -> Option<(f64, f64)> {
    let Some(sums) = sampling.group_sums(&deviation) else {
        return studentised(
            sampling
                .rows()
                .map(|(row, weight)| (deviation(row), weight))
                .collect(),
            sampling,
        );
    };
    let mean_size = sampling.rows().map(|(_, weight)| weight).sum::<f64>() / sums.len() as f64;
    studentised(
        sums.iter().map(|sum| (sum / mean_size, 1.0)).collect(),
        sampling,
    )
}

/// Rows with nearly equal deviations, which are resampled together. The unit is one standard deviation.
struct Bin {
    repeats: PoissonCount,
    mean: f64,
    mean_square: f64,
}

/// `units` are deviations with their frequencies.
fn studentised(units: Vec<(f64, f64)>, sampling: &Sampling) -> Option<(f64, f64)> {
    let total: f64 = units.iter().map(|(_, frequency)| frequency).sum();
    // Measuring in the largest deviation keeps the squares from overflowing.
    let largest = units.iter().fold(0.0, |largest: f64, (deviation, _)| {
        largest.max(deviation.abs())
    });
    let squares: f64 = units
        .iter()
        .map(|(deviation, frequency)| frequency * (deviation / largest).powi(2))
        .sum();
    let standard_deviation = largest * (squares / total).sqrt();
    if total < FEWEST_UNITS || !standard_deviation.is_normal() {
        return None;
    }
    let bins = into_bins(
        units
            .iter()
            .map(|&(deviation, frequency)| (deviation / standard_deviation, frequency)),
    );
    let resampled = sampling.resample(bins.len(), |random| resampled_t(&bins, random));
    let farthest = MOST_STRETCH * sampling.confidence.z();
    let mut statistics: Vec<f64> = resampled
        .into_iter()
        .filter(|t| !t.is_nan())
        .map(|t| t.clamp(-farthest, farthest))
        .collect();
    statistics.sort_by(f64::total_cmp);
    let offset = |share| -quantile(&statistics, share) * standard_deviation / total.sqrt();
    let tail = sampling.confidence.tail();
    (bins.len() > 1 && !statistics.is_empty()).then(|| (offset(1.0 - tail), offset(tail)))
}

/// The t statistic of one resample: its mean deviation over that mean's standard error.
fn resampled_t(bins: &[Bin], random: &mut Random) -> f64 {
    let mut count = 0.0;
    let mut sum = 0.0;
    let mut squares = 0.0;
    for bin in bins {
        let repeats = bin.repeats.draw(random);
        count += repeats;
        sum += repeats * bin.mean;
        squares += repeats * bin.mean_square;
    }
    sum / (squares - sum * (sum / count)).max(0.0).sqrt()
}

fn into_bins(units: impl Iterator<Item = (f64, f64)>) -> Vec<Bin> {
    let mut sums: BTreeMap<i64, [f64; 3]> = BTreeMap::new();
    for (deviation, frequency) in units {
        let [count, sum, squares] = sums
            .entry((deviation * BINS_PER_DEVIATION).round() as i64)
            .or_default();
        *count += frequency;
        *sum += frequency * deviation;
        *squares += frequency * deviation * deviation;
    }
    let bin = |[count, sum, squares]: [f64; 3]| Bin {
        repeats: PoissonCount::new(count),
        mean: sum / count,
        mean_square: squares / count,
    };
    sums.into_values().map(bin).collect()
}
