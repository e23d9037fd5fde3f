//! Intervals for ROC AUC and average precision, on the logit scale.
//!
//! The variance is DeLong's for the AUC (Obuchowski's with groups) and the jackknife's for average precision. Both sum
//! the squares of how far each row moves the metric, and one pass down the ranking gives that for every row.

use aula_base::Result;

use super::Estimate;
use super::sampling::{Sampling, Spread};
use crate::measure::confidence::{on_logit_scale, wilson};
use crate::measure::inputs::PairedClasses;
use crate::measure::metrics::{RankMetric, class_rankings};
use crate::measure::ranking::{Ranking, ScoredRows, Step};

/// How far a positive and a negative row at each step of a ranking move a metric.
pub(super) struct Influences {
    by_step: Vec<[f64; 2]>,
    /// The metric's variance, if the rows are independent.
    variance: f64,
}

impl Influences {
    /// `None` when a class has too few rows to show any spread.
    pub fn new(metric: RankMetric, ranking: &Ranking, value: f64) -> Option<Self> {
        let positives = ranking.positives();
        let negatives = ranking.negatives();
        if positives <= 1.0 || negatives <= 1.0 {
            return None;
        }
        let steps: Vec<Step> = ranking.steps().collect();
        let by_step = match metric {
            RankMetric::RocAuc => placements(&steps, positives, negatives, value),
            RankMetric::AveragePrecision => deletions(&steps, positives, value),
        };
        let squares = |(step, [positive, negative]): (&Step, &[f64; 2])| {
            step.positives * positive * positive + step.negatives * negative * negative
        };
        let variance = steps.iter().zip(&by_step).map(squares).sum();
        Some(Self { by_step, variance })
    }

    /// The influence of a row at one of the [`ScoredRows::places`].
    pub fn at(&self, place: usize) -> f64 {
        self.by_step.as_flattened()[place]
    }
}

/// DeLong's placements: the share of the other class that a row is rightly ordered against, less the AUC.
fn placements(steps: &[Step], positives: f64, negatives: f64, auc: f64) -> Vec<[f64; 2]> {
    let [positive_scale, negative_scale] =
        [positives, negatives].map(|count| count.sqrt() * (count - 1.0).sqrt());
    let of_step = |step: &Step| {
        let beaten_negatives = 1.0 - step.negatives_above() / negatives;
        let better_positives = step.positives_above() / positives;
        [
            (beaten_negatives - auc) / positive_scale,
            (better_positives - auc) / negative_scale,
        ]
    };
    steps.iter().map(of_step).collect()
}

/// How much average precision falls when one row is deleted. That changes the precision at its step and all later ones.
fn deletions(steps: &[Step], positives: f64, average_precision: f64) -> Vec<[f64; 2]> {
    let mut lost_without_positive = 0.0;
    let mut gained_without_negative = 0.0;
    let of_step = |step: &Step| {
        let rows = step.true_positives + step.false_positives;
        // With weights below 1 there may be less than a whole row to delete.
        let fewer_rows = (rows - 1.0).max(rows / 2.0);
        let without_positive = 1.0 - step.false_positives / fewer_rows;
        lost_without_positive += step.positives * (step.precision() - without_positive);
        gained_without_negative +=
            step.positives * (step.true_positives / fewer_rows - step.precision());
        [
            (lost_without_positive + without_positive - average_precision) / (positives - 1.0),
            -gained_without_negative / positives,
        ]
    };
    let mut by_step: Vec<[f64; 2]> = steps.iter().rev().map(of_step).collect();
    by_step.reverse();
    by_step
}

/// Each metric's estimate for one positive class.
pub(super) fn binary_estimates(
    metrics: [RankMetric; 2],
    rows: ScoredRows,
    sampling: &Sampling,
) -> Result<[Estimate; 2]> {
    let ranking = Ranking::of_class(rows.truth, rows.scores, rows.positive)?;
    let places = sampling.groups.map(|_| rows.places());
    let estimate = |metric: RankMetric| {
        let value = metric.of(&ranking)?;
        let spread =
            Influences::new(metric, &ranking, value).and_then(|influences| match &places {
                None => Some(Spread::of_rows(influences.variance)),
                Some(places) => sampling.spread(|row| influences.at(places[row])),
            });
        let trials = perfect_trials(metric, &ranking);
        Some(Estimate::around(
            value,
            spread.map(|spread| interval(value, spread, trials, sampling)),
        ))
    };
    Ok(metrics.map(|metric| estimate(metric).unwrap_or_default()))
}

/// One metric's totals over the classes so far.
struct ClassSums {
    metric: RankMetric,
    n_classes: f64,
    /// `None` once a class has no value.
    value: Option<f64>,
    /// Each row's influence. `None` once a class has too few rows.
    influences: Option<Vec<f64>>,
    inverse_trials: f64,
}

impl ClassSums {
    fn new(metric: RankMetric, n_rows: usize) -> Self {
        Self {
            metric,
            n_classes: 0.0,
            value: Some(0.0),
            influences: Some(vec![0.0; n_rows]),
            inverse_trials: 0.0,
        }
    }

    fn add(&mut self, ranking: &Ranking, places: &[usize]) {
        let value = self.metric.of(ranking);
        self.n_classes += 1.0;
        self.value = self.value.zip(value).map(|(sum, value)| sum + value);
        self.inverse_trials += 1.0 / perfect_trials(self.metric, ranking);
        let influences = value.and_then(|value| Influences::new(self.metric, ranking, value));
        let (Some(totals), Some(influences)) = (&mut self.influences, influences) else {
            self.influences = None;
            return;
        };
        for (total, &place) in totals.iter_mut().zip(places) {
            *total += influences.at(place);
        }
    }

    /// The estimate of the mean over the classes.
    fn estimate(self, sampling: &Sampling) -> Estimate {
        let Some(sum) = self.value else {
            return Estimate::default();
        };
        let value = sum / self.n_classes;
        let spread = self
            .influences
            .and_then(|totals| sampling.spread(|row| totals[row] / self.n_classes));
        let trials = self.n_classes / self.inverse_trials;
        Estimate::around(
            value,
            spread.map(|spread| interval(value, spread, trials, sampling)),
        )
    }
}

/// The estimates of the mean over the classes, for each metric. They share each class's ranking.
pub(super) fn macro_estimates(
    metrics: [RankMetric; 2],
    paired: &PairedClasses,
    sampling: &Sampling,
) -> Result<[Estimate; 2]> {
    let mut all_sums = metrics.map(|metric| ClassSums::new(metric, sampling.n_rows));
    class_rankings(paired, |ranking, rows| {
        let places = rows.places();
        for sums in &mut all_sums {
            sums.add(ranking, &places);
        }
    })?;
    Ok(all_sums.map(|sums| sums.estimate(sampling)))
}

/// How far each row moves the metric of one class or, without one, its mean over the classes.
pub(super) fn rank_influences(
    metric: RankMetric,
    paired: &PairedClasses,
    positive: Option<usize>,
) -> Result<Option<Vec<f64>>> {
    let truth = paired.truth();
    let mut sums = ClassSums::new(metric, truth.n_rows());
    let mut add = |ranking: &Ranking, rows: ScoredRows| sums.add(ranking, &rows.places());
    if let Some(positive) = positive {
        let scores = paired.scores()?;
        let rows = ScoredRows {
            truth,
            scores: scores.column(positive),
            positive,
        };
        add(&Ranking::of_class(truth, rows.scores, positive)?, rows);
    } else {
        class_rankings(paired, add)?;
    }
    let n_classes = sums.n_classes;
    let mean = |totals: Vec<f64>| totals.iter().map(|total| total / n_classes).collect();
    Ok(sums.influences.map(mean))
}

/// A perfect ranking shows no spread, so it is treated as this many successes in a row. For the AUC that is the limit
/// of θ(1 − θ) / variance, by Hanley and McNeil's formula, as θ nears 1.
fn perfect_trials(metric: RankMetric, ranking: &Ranking) -> f64 {
    match metric {
        RankMetric::RocAuc => 4.0 / (1.0 / ranking.positives() + 1.0 / ranking.negatives()),
        RankMetric::AveragePrecision => ranking.positives(),
    }
}

fn interval(value: f64, spread: Spread, perfect_trials: f64, sampling: &Sampling) -> (f64, f64) {
    let critical_value = sampling.confidence.critical_value(spread.degrees);
    // With weights, a perfect ranking may fall short of 1 by rounding.
    if value.min(1.0 - value) < 1e-14 {
        return wilson(
            value.round(),
            perfect_trials.min(spread.degrees + 1.0),
            critical_value,
        );
    }
    on_logit_scale(value, spread.standard_error, critical_value)
}
