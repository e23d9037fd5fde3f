//! Every standard metric with its interval.

use std::cell::OnceCell;
use std::fmt;

use aula_base::{Error, Finding, FindingCode, Predictions, Result, Target, Truth};
use serde::Serialize;

use super::Estimate;
use super::of_counts::SmoothedMatrix;
use super::of_means::{mean_estimate, quantity_estimate};
use super::of_ranks::{binary_estimates, macro_estimates};
use super::sampling::Sampling;
use crate::measure::counts::{ConfusionMatrix, CountMetric, write_table};
use crate::measure::inputs::{Paired, PairedClasses, weighted_mean};
use crate::measure::metrics::{ProbabilityLoss, RankMetric, probability_losses};
use crate::measure::ranking::ScoredRows;
use crate::measure::standard::{QuantityMetric, STANDARD, Standard, position, values};
use crate::{Direction, Metric, Needs};

/// One line of a [`Scorecard`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The metric's name for programs, such as `roc_auc`.
    pub name: String,
    /// Its name for people, such as `ROC AUC`.
    pub label: String,
    /// Which way it improves.
    pub direction: Direction,
    /// Its value and interval.
    pub estimate: Estimate,
}

/// Every standard metric that suits some predictions, each with its interval. It prints as a table.
///
/// [`Intervals::scorecard`](crate::Intervals::scorecard) makes one.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// The metrics, those that are undefined on these rows included.
    pub scores: Vec<Score>,
    /// Why any of them is undefined, and why any interval is probably too narrow.
    pub findings: Vec<Finding>,
}

impl Scorecard {
    /// The estimate of the metric with this name, if the card has it.
    pub fn get(&self, name: &str) -> Option<Estimate> {
        self.scores
            .iter()
            .find(|score| score.name == name)
            .map(|score| score.estimate)
    }

    /// The values alone, for rows on which an interval would mislead, such as those that the model was fitted to.
    pub fn without_intervals<'a, T: Target>(
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
        positive: Option<&str>,
    ) -> Result<Self> {
        let paired = Paired::new(truth.into(), predictions)?;
        let metrics = suitable(&paired, positive);
        let values = values(&metrics, &paired, positive)?;
        let estimates: Vec<Estimate> = values.into_iter().map(Estimate::point).collect();
        Ok(Self::new(&metrics, &estimates))
    }

    /// Adds a line for a metric that the card lacks, such as one of your own. A line of the same name is replaced.
    pub fn push<T: Target>(&mut self, metric: &Metric<T>, estimate: Estimate) {
        let score = Score {
            name: metric.name().into(),
            label: metric.label().into(),
            direction: metric.direction(),
            estimate,
        };
        match self.scores.iter_mut().find(|old| old.name == score.name) {
            Some(old) => *old = score,
            None => {
                self.scores.push(score);
                let undefined = metric.standard().filter(|_| estimate.value.is_none());
                self.findings
                    .extend(undefined_findings(undefined.into_iter()));
            }
        }
    }

    pub(super) fn new(metrics: &[Standard], estimates: &[Estimate]) -> Self {
        let score = |(metric, &estimate): (&Standard, &Estimate)| {
            let (name, label) = metric.name_and_label();
            Score {
                name: name.into(),
                label: label.into(),
                direction: metric.direction(),
                estimate,
            }
        };
        let undefined = metrics
            .iter()
            .zip(estimates)
            .filter(|(_, estimate)| estimate.value.is_none());
        let findings = undefined_findings(undefined.map(|(metric, _)| *metric));
        Self {
            scores: metrics.iter().zip(estimates).map(score).collect(),
            findings,
        }
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = formatter.precision().unwrap_or(3);
        let text = |part: Option<f64>, absent: &str| {
            part.map_or(absent.into(), |part| format!("{part:.digits$}"))
        };
        let mut lines = vec![
            ["metric", "value", "low", "high"]
                .map(String::from)
                .to_vec(),
        ];
        for Score {
            label, estimate, ..
        } in &self.scores
        {
            let Estimate { value, low, high } = *estimate;
            lines.push(vec![
                label.clone(),
                text(value, "undefined"),
                text(low, "-"),
                text(high, "-"),
            ]);
        }
        write_table(formatter, &lines)
    }
}

/// The built-in metrics that these predictions allow.
pub(super) fn suitable(paired: &Paired, positive: Option<&str>) -> Vec<Standard> {
    STANDARD
        .iter()
        .map(|(metric, ..)| *metric)
        .filter(|&metric| suits(metric, paired, positive))
        .collect()
}

fn suits(metric: Standard, paired: &Paired, positive: Option<&str>) -> bool {
    let paired = match paired {
        Paired::Quantities(truth, _) => return suits_quantities(metric, *truth),
        Paired::Classes(paired) => paired,
    };
    match (metric, metric.needs()) {
        (Standard::Quantity(_), _) => false,
        (Standard::Count(CountMetric::OfPositive(_)), _) => positive.is_some(),
        (Standard::Count(CountMetric::Averaged(..)), _) => {
            positive.is_none() || paired.predicted().n_classes() > 2
        }
        (_, Needs::Scores) => paired.predictions().scores().is_ok(),
        (_, Needs::Probabilities) => paired.predictions().has_probabilities(),
        _ => true,
    }
}

fn suits_quantities(metric: Standard, truth: Truth<f64>) -> bool {
    match metric {
        // A deviance suits only some targets, so it has to be asked for.
        Standard::Quantity(QuantityMetric::Deviance(_)) => false,
        // An error in per cent says little of a target that can be 0 or less.
        Standard::Quantity(QuantityMetric::Mape) => {
            (0..truth.n_rows()).all(|row| truth.values()[row] > 0.0 || truth.weight(row) == 0.0)
        }
        Standard::Quantity(
            QuantityMetric::Mae | QuantityMetric::Mse | QuantityMetric::Rmse | QuantityMetric::R2,
        ) => true,
        Standard::Count(_) | Standard::Rank(_) | Standard::Probability(_) => false,
    }
}

/// One finding for each reason.
fn undefined_findings(metrics: impl Iterator<Item = Standard>) -> Vec<Finding> {
    let mut reasons: Vec<(&str, Vec<&str>)> = Vec::new();
    for metric in metrics {
        let reason = metric.undefined_when();
        let label = metric.name_and_label().1;
        match reasons.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, labels)) => labels.push(label),
            None => reasons.push((reason, vec![label])),
        }
    }
    let finding = |(reason, labels): (&str, Vec<&str>)| {
        let message = format!(
            "There is no value for {}, because {reason}. Use the other metrics.",
            labels.join(", ")
        );
        Finding::new(FindingCode::UndefinedMetric, message)
    };
    reasons.into_iter().map(finding).collect()
}

/// Each metric's estimate, by the method that suits it best. The metrics share their counting and their sorting.
pub(super) fn estimates(
    metrics: &[Standard],
    paired: &Paired,
    positive: Option<&str>,
    sampling: &Sampling,
) -> Result<Vec<Estimate>> {
    let counted = OnceCell::new();
    let ranked = OnceCell::new();
    let estimate = |&metric: &Standard| match (metric, paired) {
        (Standard::Quantity(metric), &Paired::Quantities(truth, predicted)) => {
            quantity_estimate(metric, truth, predicted, sampling)
        }
        (Standard::Count(metric), Paired::Classes(paired)) => {
            let count = || {
                ConfusionMatrix::new(paired.truth(), paired.predicted())
                    .map(|matrix| SmoothedMatrix::new(&matrix))
            };
            let counted = counted.get_or_init(count).as_ref().map_err(Error::clone)?;
            Ok(counted.estimate(
                metric,
                position(paired, positive)?.unwrap_or_default(),
                sampling,
                Some(paired),
            ))
        }
        (Standard::Rank(metric), Paired::Classes(paired)) => {
            let [auc, average_precision] = ranked
                .get_or_init(|| rank_estimates(paired, positive, sampling))
                .clone()?;
            Ok(if metric == RankMetric::RocAuc {
                auc
            } else {
                average_precision
            })
        }
        (Standard::Probability(loss), Paired::Classes(paired)) => {
            let losses = probability_losses(paired, loss)?;
            let halved = loss == ProbabilityLoss::Brier && paired.predicted().n_classes() == 2;
            let highest = if halved { 1.0 } else { metric.range().1 };
            Ok(mean_estimate(
                weighted_mean(paired.truth(), losses.iter().copied()),
                |row| losses[row],
                highest,
                sampling,
            ))
        }
        _ => unreachable!("a metric is made for one kind of target"),
    };
    metrics.iter().map(estimate).collect()
}

/// The estimates of ROC AUC and of average precision.
fn rank_estimates(
    paired: &PairedClasses,
    positive: Option<&str>,
    sampling: &Sampling,
) -> Result<[Estimate; 2]> {
    let metrics = [RankMetric::RocAuc, RankMetric::AveragePrecision];
    let Some(class) = position(paired, positive)? else {
        return macro_estimates(metrics, paired, sampling);
    };
    let scores = paired.scores()?;
    binary_estimates(
        metrics,
        ScoredRows {
            truth: paired.truth(),
            scores: scores.column(class),
            positive: class,
        },
        sampling,
    )
}
