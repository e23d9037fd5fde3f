//! The bias-corrected and accelerated (BCa) bootstrap, for any metric.
//!
//! It takes percentiles of the metric over resamples, shifted for the metric's bias and for the way its standard error
//! changes with its value (Efron, 1987), and widened for few rows as Student's t widens a normal interval.

use aula_base::{Predictions, Random, Result, Target, Truth};
use ndarray::Array1;
use statrs::distribution::{ContinuousCDF, Normal};

use super::Estimate;
use super::sampling::{PoissonCount, Sampling, quantile};
use crate::Metric;
use crate::measure::MeanSquare;

/// The jackknife deletes one row or group at a time or, past this many, one random pool of them.
const MOST_DELETIONS: usize = 200;

pub(super) fn bca_estimate<T: Target>(
    metric: &Metric<T>,
    truth: Truth<T>,
    predictions: &Predictions<T>,
    sampling: &Sampling,
) -> Result<Estimate> {
    let Some(value) = metric.score(truth, predictions)? else {
        return Ok(Estimate::default());
    };
    let sample = Sample {
        metric,
        truth,
        predictions,
        sampling,
    };
    let members = sample.members_of_groups();
    let n_units = members
        .as_ref()
        .map_or(sampling.rows().map(|(_, weight)| weight).sum(), |all| {
            all.len() as f64
        });

    let resampled = sampling.resample(10 * sampling.n_rows, |random| {
        sample.score(sample.redraw(&members, random))
    });
    let mut values: Vec<f64> = resampled
        .into_iter()
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    values.sort_by(f64::total_cmp);
    // Resamples that are mostly undefined, or all alike, say nothing about the spread.
    if n_units < 2.0 || 2 * values.len() < sampling.resamples || values.first() == values.last() {
        return Ok(Estimate::point(value));
    }

    let normal = Normal::standard();
    let below = values.partition_point(|&other| other < value)
        + values.partition_point(|&other| other <= value);
    let bias = normal.inverse_cdf((below + 1) as f64 / (2 * values.len() + 2) as f64);
    let acceleration = sample.acceleration(value)?;
    let end = |critical_value: f64| {
        let shifted = (bias + critical_value)
            / (1.0 - acceleration * (bias + critical_value)).max(f64::MIN_POSITIVE);
        quantile(&values, normal.cdf((bias + shifted).clamp(-10.0, 10.0)))
    };
    let critical_value =
        sampling.confidence.critical_value(n_units - 1.0) * (n_units / (n_units - 1.0)).sqrt();
    Ok(Estimate::around(
        value,
        Some((end(-critical_value), end(critical_value))),
    ))
}

struct Sample<'a, T: Target> {
    metric: &'a Metric<T>,
    truth: Truth<'a, T>,
    predictions: &'a Predictions<T>,
    sampling: &'a Sampling<'a>,
}

impl<T: Target> Sample<'_, T> {
    /// The metric on these rows with these weights. Rows without weights are copied rather than weighted, so that a
    /// metric which ignores weights still sees the resample.
    fn score(&self, rows: Vec<(usize, f64)>) -> Result<Option<f64>> {
        let (rows, weights): (Vec<usize>, Vec<f64>) =
            rows.into_iter().filter(|(_, weight)| *weight > 0.0).unzip();
        if rows.is_empty() {
            return Ok(None);
        }
        let values = T::select(self.truth.values(), &rows);
        let weights = Array1::from(weights);
        let truth = Truth::new(&values, self.truth.weights().and(Some(&weights)));
        self.metric
            .score(truth, &self.predictions.select_rows(&rows)?)
    }

    fn members_of_groups(&self) -> Option<Vec<Vec<(usize, f64)>>> {
        let groups = self.sampling.groups?;
        let mut members = vec![Vec::new(); groups.n_classes()];
        for (row, weight) in self.sampling.rows() {
            members[groups.codes()[row] as usize].push((row, weight));
        }
        members.retain(|rows| !rows.is_empty());
        Some(members)
    }

    fn redraw(
        &self,
        groups: &Option<Vec<Vec<(usize, f64)>>>,
        random: &mut Random,
    ) -> Vec<(usize, f64)> {
        let n_rows = self.sampling.n_rows;
        match (groups, self.sampling.weights) {
            (Some(groups), _) => groups
                .iter()
                .flat_map(|_| &groups[random.below(groups.len())])
                .copied()
                .collect(),
            (None, Some(_)) => self
                .sampling
                .rows()
                .map(|(row, weight)| (row, PoissonCount::new(weight).draw(random)))
                .collect(),
            (None, None) => (0..n_rows).map(|_| (random.below(n_rows), 1.0)).collect(),
        }
    }

    /// A sixth of the skewness of the jackknife's values, or 0 if they have none.
    fn acceleration(&self, value: f64) -> Result<f64> {
        let influences = self.jackknife(value)?;
        // Skewness has no unit, and the cubes of very small or very large influences would be lost.
        let unit = MeanSquare::new(&influences.iter().map(|each| each.size).collect()).root();
        let moment = |centre: f64, power: i32| -> f64 {
            let term = |each: &Influence| each.frequency * (each.size / unit - centre).powi(power);
            influences.iter().map(term).sum()
        };
        let mean = moment(0.0, 1) / moment(0.0, 0);
        let acceleration = moment(mean, 3) / (6.0 * moment(mean, 2).powf(1.5));
        Ok(if acceleration.is_finite() {
            acceleration
        } else {
            0.0
        })
    }

    /// How far the metric moves from `value` as each row, group or pool of them is deleted in turn.
    fn jackknife(&self, value: f64) -> Result<Vec<Influence>> {
        let (pool_of, n_pools) = self.sampling.pools(MOST_DELETIONS);
        let is_row_by_row =
            self.sampling.groups.is_none() && self.sampling.rows().count() == n_pools;
        let mut influences = Vec::with_capacity(n_pools);
        for pool in 0..n_pools {
            let mut rows: Vec<(usize, f64)> = self.sampling.rows().collect();
            let mut frequency = 1.0;
            let mut deleted_share = 1.0;
            for (_, weight) in rows.iter_mut().filter(|(row, _)| pool_of[*row] == pool) {
                // A row of weight 5 stands for five rows: one of them is deleted, and its influence counts five times.
                if is_row_by_row {
                    frequency = *weight;
                    deleted_share = weight.recip().min(1.0);
                }
                *weight *= 1.0 - deleted_share;
            }
            if let Some(without) = self.score(rows)? {
                let size = (value - without) / (frequency * deleted_share);
                influences.push(Influence { size, frequency });
            }
        }
        Ok(influences)
    }
}

/// How far one deletion moves the metric, and how many alike deletions it stands for.
struct Influence {
    size: f64,
    frequency: f64,
}
