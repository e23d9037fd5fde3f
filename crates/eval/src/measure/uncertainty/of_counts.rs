//! Intervals for the metrics of a confusion matrix: Wilson's, on an effective number of trials.
//!
//! A plain rate is a share of known trials, F1 is a rising function of one, and balanced accuracy a mean of several.
//! Any other metric is treated as a share of as many trials as would give it its variance, which the delta method
//! finds. Unlike a bootstrap, this gives an interval even when no row is wrong.

use super::Estimate;
use super::sampling::Sampling;
use crate::measure::confidence::wilson;
use crate::measure::counts::{Average, ClassCounts, ConfusionMatrix, CountMetric, Rate};
use crate::measure::inputs::PairedClasses;
use crate::measure::standard::Standard;

/// Each class gets this much of a right row and of a wrong one, so that a class with no mistake does not look certain.
const PSEUDO_COUNT: f64 = 0.5;
/// The gradient is a finite difference over a step of this share of a count.
const RELATIVE_STEP: f64 = 1e-5;

/// How many times the variance grows because a group's rows are alike, and that estimate's degrees of freedom.
struct DesignEffect {
    factor: f64,
    degrees: f64,
}

/// A confusion matrix, ready to give an interval for any of its metrics.
pub(super) struct SmoothedMatrix {
    cells: Vec<(usize, usize, f64)>,
    counts: ClassCounts,
    /// The classes that have a true row.
    present: Vec<usize>,
    /// The classes that are true or predicted in any row.
    used: Vec<usize>,
    /// The counts with the pseudo-counts added.
    smoothed: ClassCounts,
}

impl SmoothedMatrix {
    pub fn new(matrix: &ConfusionMatrix) -> Self {
        let cells: Vec<_> = matrix.cells().collect();
        let counts = ClassCounts::new(matrix.classes().len(), cells.iter().copied());
        let present: Vec<usize> = counts
            .classes()
            .filter(|&class| counts.actual(class) > 0.0)
            .collect();
        let used: Vec<usize> = counts
            .classes()
            .filter(|&class| counts.actual(class) + counts.predicted(class) > 0.0)
            .collect();
        let smoothed = ClassCounts::new(
            matrix.classes().len(),
            cells.iter().copied().chain(pseudo_counts(&present, &used)),
        );
        Self {
            cells,
            counts,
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
        let Some(value) = self.counts.value(metric, positive) else {
            return Estimate::default();
        };
        let gradient = std::cell::LazyCell::new(|| Gradient::new(&self.smoothed, metric, positive));
        let trials = self
            .known_trials(metric, positive)
            .or_else(|| self.effective_trials(metric, positive, &gradient));
        let design_effect = match rows.filter(|_| sampling.groups.is_some()) {
            Some(rows) => self.design_effect(&gradient, sampling, rows),
            None => Some(DesignEffect {
                factor: 1.0,
                degrees: f64::INFINITY,
            }),
        };
        let (Some(trials), Some(design_effect)) = (trials, design_effect) else {
            return Estimate::point(value);
        };
        let critical_value = sampling.confidence.critical_value(design_effect.degrees);
        let of_share =
            |share: f64, trials: f64| wilson(share, trials / design_effect.factor, critical_value);
        let (low, high) = match metric {
            CountMetric::BalancedAccuracy | CountMetric::Averaged(Rate::Recall, Average::Macro) => {
                self.mean_recall(value, of_share)
            }
            // One class that is never found makes it 0, however well the others do. The smoothed value shows how well.
            CountMetric::GeometricMean if value == 0.0 => {
                let smoothed = self.smoothed.value(metric, positive).unwrap_or(value);
                let (_, high) = of_share(smoothed, trials);
                (0.0, high)
            }
            _ => of_share(to_share(metric, value), trials),
        };
        Estimate::around(
            value,
            Some((from_share(metric, low), from_share(metric, high))),
        )
    }

    /// How far one more row in each row's cell would move the metric. `None` if the metric is undefined.
    pub fn influences(
        &self,
        metric: CountMetric,
        positive: usize,
        rows: &PairedClasses,
    ) -> Option<Vec<f64>> {
        let share = to_share(metric, self.counts.value(metric, positive)?);
        // The gradient is that of the metric as a share, and this slope carries it back.
        let rise = from_share(metric, share + RELATIVE_STEP) - from_share(metric, share);
        let slope = rise / RELATIVE_STEP;
        let gradient = Gradient::new(&self.smoothed, metric, positive);
        let actual = rows.truth().values().codes();
        let cells = actual.iter().zip(rows.predicted().codes());
        let of_cell = |(&actual, &predicted): (&u32, &u32)| {
            slope * gradient.of(actual as usize, predicted as usize)
        };
        Some(cells.map(of_cell).collect())
    }

    /// Newcombe's interval for a mean of independent shares: the distances to their own intervals' ends add in squares.
    fn mean_recall(&self, mean: f64, of_share: impl Fn(f64, f64) -> (f64, f64)) -> (f64, f64) {
        let mut down = 0.0;
        let mut up = 0.0;
        for &class in &self.present {
            let recall = self.counts.true_positives[class] / self.counts.actual(class);
            let (low, high) = of_share(recall, self.counts.actual(class));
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
        let rates = || self.counts.rates(positive);
        match metric {
            CountMetric::Accuracy
            | CountMetric::Averaged(_, Average::Micro)
            | CountMetric::Averaged(Rate::Recall, Average::Weighted) => Some(self.counts.total()),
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
        gradient: &Gradient,
    ) -> Option<f64> {
        let share = to_share(metric, self.smoothed.value(metric, positive)?);
        let variance = gradient.variance(
            self.cells
                .iter()
                .copied()
                .chain(pseudo_counts(&self.present, &self.used)),
        );
        let real_part = self.counts.total() / self.smoothed.total();
        Some(real_part * share * (1.0 - share) / variance)
            .filter(|trials| trials.is_finite() && *trials > 0.0)
    }

    /// The variance is never taken to shrink.
    fn design_effect(
        &self,
        gradient: &Gradient,
        sampling: &Sampling,
        rows: &PairedClasses,
    ) -> Option<DesignEffect> {
        let actual = rows.truth().values().codes();
        let predicted = rows.predicted().codes();
        let grouped =
            sampling.spread(|row| gradient.of(actual[row] as usize, predicted[row] as usize))?;
        let independent = gradient.variance(self.cells.iter().copied());
        Some(DesignEffect {
            factor: (grouped.standard_error.powi(2) / independent).max(1.0),
            degrees: grouped.degrees,
        })
    }
}

/// The cells that smooth the matrix. Each class's wrong row is spread over the other classes.
fn pseudo_counts<'a>(
    present: &'a [usize],
    used: &'a [usize],
) -> impl Iterator<Item = (usize, usize, f64)> + 'a {
    let wrong = PSEUDO_COUNT / (used.len() - 1).max(1) as f64;
    present.iter().flat_map(move |&actual| {
        used.iter().map(move |&predicted| {
            (
                actual,
                predicted,
                if actual == predicted {
                    PSEUDO_COUNT
                } else {
                    wrong
                },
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

/// How much a metric, as a share, moves with each class's three counts.
struct Gradient(ClassCounts);

impl Gradient {
    fn new(counts: &ClassCounts, metric: CountMetric, positive: usize) -> Self {
        let share = |counts: &ClassCounts| {
            counts
                .value(metric, positive)
                .map(|value| to_share(metric, value))
        };
        let base = share(counts);
        let mut moved = counts.clone();
        let mut derivatives = |kind: fn(&mut ClassCounts) -> &mut Vec<f64>| {
            let mut by_class = Vec::new();
            for class in counts.classes() {
                let before = kind(&mut moved)[class];
                let step = RELATIVE_STEP * before.max(PSEUDO_COUNT);
                kind(&mut moved)[class] = before + step;
                let change = share(&moved).zip(base).map(|(after, base)| after - base);
                kind(&mut moved)[class] = before;
                by_class.push(change.unwrap_or(0.0) / step);
            }
            by_class
        };
        Self(ClassCounts {
            true_positives: derivatives(|counts| &mut counts.true_positives),
            false_negatives: derivatives(|counts| &mut counts.false_negatives),
            false_positives: derivatives(|counts| &mut counts.false_positives),
        })
    }

    /// How much one more row in this cell moves the metric.
    fn of(&self, actual: usize, predicted: usize) -> f64 {
        if actual == predicted {
            self.0.true_positives[actual]
        } else {
            self.0.false_negatives[actual] + self.0.false_positives[predicted]
        }
    }

    fn variance(&self, cells: impl Iterator<Item = (usize, usize, f64)>) -> f64 {
        cells
            .map(|(actual, predicted, count)| count * self.of(actual, predicted).powi(2))
            .sum()
    }
}
