//! Intervals for the metrics of a confusion matrix: Wilson's, on an effective number of trials.
//!
//! A plain rate is a share of known trials, F1 is a rising function of one, and balanced accuracy a mean of several.
//! Any other metric is treated as a share of as many trials as would give it its variance, which the delta method
//! finds. Unlike a bootstrap, this gives an interval even when no row is wrong.

use super::sampling::Sampling;
use super::{Estimate, wilson};
use crate::measure::counts::{Average, ConfusionMatrix, CountMetric, Rate, Tally};
use crate::measure::inputs::PairedClasses;
use crate::measure::standard::Standard;

/// Each class is lent this much of a right row and of a wrong one, so that a clean record does not look certain.
const LENT: f64 = 0.5;
const RELATIVE_NUDGE: f64 = 1e-5;

/// How many times the variance grows because a group's rows are alike, and that estimate's degrees of freedom.
struct DesignEffect {
    factor: f64,
    degrees: f64,
}

/// A confusion matrix, ready to give an interval for any of its metrics.
pub(super) struct Counted {
    cells: Vec<(usize, usize, f64)>,
    tally: Tally,
    /// The classes that have a true row, and those that any row has or is given.
    present: Vec<usize>,
    used: Vec<usize>,
    smoothed: Tally,
}

impl Counted {
    pub fn new(matrix: &ConfusionMatrix) -> Self {
        let cells: Vec<_> = matrix.cells().collect();
        let tally = Tally::new(matrix.classes().len(), cells.iter().copied());
        let present: Vec<usize> = tally
            .classes()
            .filter(|&class| tally.actual(class) > 0.0)
            .collect();
        let used: Vec<usize> = tally
            .classes()
            .filter(|&class| tally.actual(class) + tally.predicted(class) > 0.0)
            .collect();
        let smoothed = Tally::new(
            matrix.classes().len(),
            cells.iter().copied().chain(lent_cells(&present, &used)),
        );
        Self {
            cells,
            tally,
            present,
            used,
            smoothed,
        }
    }

    /// `rows` are those that were counted; only their groups need them.
    pub fn estimate(
        &self,
        metric: CountMetric,
        positive: usize,
        sampling: &Sampling,
        rows: Option<&PairedClasses>,
    ) -> Estimate {
        let Some(value) = self.tally.value(metric, positive) else {
            return Estimate::default();
        };
        let slopes = std::cell::LazyCell::new(|| Slopes::new(&self.smoothed, metric, positive));
        let trials = self
            .known_trials(metric, positive)
            .or_else(|| self.effective_trials(metric, positive, &slopes));
        let inflation = match rows.filter(|_| sampling.groups.is_some()) {
            Some(rows) => self.design_effect(&slopes, sampling, rows),
            None => Some(DesignEffect {
                factor: 1.0,
                degrees: f64::INFINITY,
            }),
        };
        let interval = trials.zip(inflation).map(|(trials, inflation)| {
            let reach = sampling.confidence.reach(inflation.degrees);
            let of_share =
                |share: f64, trials: f64| wilson(share, trials / inflation.factor, reach);
            let (low, high) = match metric {
                CountMetric::BalancedAccuracy
                | CountMetric::Averaged(Rate::Recall, Average::Macro) => {
                    self.mean_recall(value, of_share)
                }
                // One class that is never found makes it 0, however well the others do.
                CountMetric::GeometricMean if value == 0.0 => (
                    0.0,
                    of_share(
                        self.smoothed.value(metric, positive).unwrap_or(value),
                        trials,
                    )
                    .1,
                ),
                _ => of_share(to_share(metric, value), trials),
            };
            (from_share(metric, low), from_share(metric, high))
        });
        Estimate::around(value, interval)
    }

    /// Newcombe's interval for a mean of independent shares: their own intervals' reaches add as variances do.
    fn mean_recall(&self, mean: f64, of_share: impl Fn(f64, f64) -> (f64, f64)) -> (f64, f64) {
        let (mut down, mut up) = (0.0, 0.0);
        for &class in &self.present {
            let recall = self.tally.hits[class] / self.tally.actual(class);
            let (low, high) = of_share(recall, self.tally.actual(class));
            down = (recall - low).hypot(down);
            up = (high - recall).hypot(up);
        }
        let n_classes = self.present.len() as f64;
        (
            (mean - down / n_classes).max(0.0),
            (mean + up / n_classes).min(1.0),
        )
    }

    fn known_trials(&self, metric: CountMetric, positive: usize) -> Option<f64> {
        let rates = || self.tally.rates(positive);
        match metric {
            CountMetric::Accuracy
            | CountMetric::Averaged(_, Average::Micro)
            | CountMetric::Averaged(Rate::Recall, Average::Weighted) => Some(self.tally.total()),
            CountMetric::OfPositive(Rate::Precision) => Some(rates().predicted_positives()),
            CountMetric::OfPositive(Rate::Recall) => Some(rates().positives()),
            CountMetric::OfPositive(Rate::Specificity) => Some(rates().negatives()),
            CountMetric::OfPositive(Rate::Npv) => Some(rates().predicted_negatives()),
            CountMetric::OfPositive(Rate::F1) => {
                Some(rates().positives() + rates().false_positives)
            }
            _ => None,
        }
    }

    fn effective_trials(
        &self,
        metric: CountMetric,
        positive: usize,
        slopes: &Slopes,
    ) -> Option<f64> {
        let share = to_share(metric, self.smoothed.value(metric, positive)?);
        let variance = slopes.variance(
            self.cells
                .iter()
                .copied()
                .chain(lent_cells(&self.present, &self.used)),
        );
        let real_part = self.tally.total() / self.smoothed.total();
        Some(real_part * share * (1.0 - share) / variance)
            .filter(|trials| trials.is_finite() && *trials > 0.0)
    }

    /// The variance is never taken to shrink.
    fn design_effect(
        &self,
        slopes: &Slopes,
        sampling: &Sampling,
        rows: &PairedClasses,
    ) -> Option<DesignEffect> {
        let (actual, predicted) = (rows.truth().values().codes(), rows.predicted().codes());
        let grouped =
            sampling.spread(|row| slopes.of(actual[row] as usize, predicted[row] as usize))?;
        let independent = slopes.variance(self.cells.iter().copied());
        Some(DesignEffect {
            factor: (grouped.standard_error.powi(2) / independent).max(1.0),
            degrees: grouped.degrees,
        })
    }
}

/// The rows lent to each class. Its wrong one is spread over the other classes.
fn lent_cells<'a>(
    present: &'a [usize],
    used: &'a [usize],
) -> impl Iterator<Item = (usize, usize, f64)> + 'a {
    let wrong = LENT / (used.len() - 1).max(1) as f64;
    present.iter().flat_map(move |&actual| {
        used.iter().map(move |&predicted| {
            (
                actual,
                predicted,
                if actual == predicted { LENT } else { wrong },
            )
        })
    })
}

/// Puts a metric on the scale of a share. For F1 that is TP / (TP + FP + FN).
fn to_share(metric: CountMetric, value: f64) -> f64 {
    let (lowest, highest) = Standard::Count(metric).range();
    match metric {
        CountMetric::OfPositive(Rate::F1) => value / (2.0 - value),
        _ => ((value - lowest) / (highest - lowest)).clamp(0.0, 1.0),
    }
}

fn from_share(metric: CountMetric, share: f64) -> f64 {
    let (lowest, highest) = Standard::Count(metric).range();
    match metric {
        CountMetric::OfPositive(Rate::F1) => 2.0 * share / (1.0 + share),
        _ => lowest + share * (highest - lowest),
    }
}

/// How much a metric, as a share, moves with each of a tally's totals.
struct Slopes(Tally);

impl Slopes {
    fn new(tally: &Tally, metric: CountMetric, positive: usize) -> Self {
        let share = |tally: &Tally| {
            tally
                .value(metric, positive)
                .map(|value| to_share(metric, value))
        };
        let (base, mut nudged) = (share(tally), tally.clone());
        let mut slopes = |totals: fn(&mut Tally) -> &mut Vec<f64>| {
            let slope = |class: usize| {
                let before = totals(&mut nudged)[class];
                let nudge = RELATIVE_NUDGE * before.max(LENT);
                totals(&mut nudged)[class] += nudge;
                let moved = share(&nudged);
                totals(&mut nudged)[class] = before;
                moved
                    .zip(base)
                    .map_or(0.0, |(moved, base)| (moved - base) / nudge)
            };
            tally.classes().map(slope).collect()
        };
        Self(Tally {
            hits: slopes(|tally| &mut tally.hits),
            misses: slopes(|tally| &mut tally.misses),
            false_alarms: slopes(|tally| &mut tally.false_alarms),
        })
    }

    /// How much one more row in this cell moves the metric.
    fn of(&self, actual: usize, predicted: usize) -> f64 {
        if actual == predicted {
            self.0.hits[actual]
        } else {
            self.0.misses[actual] + self.0.false_alarms[predicted]
        }
    }

    fn variance(&self, cells: impl Iterator<Item = (usize, usize, f64)>) -> f64 {
        cells
            .map(|(actual, predicted, count)| count * self.of(actual, predicted).powi(2))
            .sum()
    }
}
