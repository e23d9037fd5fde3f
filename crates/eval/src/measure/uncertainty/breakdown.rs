//! The scores within each level of a column, and the levels on which the model does clearly worse.

use aula_base::wording::{counted, number, quoted};
use aula_base::{
    Finding, FindingCode, Labels, Predictions, Result, Target, TargetView, Truth, check,
};
use ndarray::Array1;
use serde::Serialize;

use super::{Estimate, Intervals, Scorecard};
use crate::measure::counts::CountMetric;
use crate::measure::inputs::{check_rows, total_weight};
use crate::measure::metrics::RankMetric;
use crate::measure::standard::{QuantityMetric, Standard};
use crate::{Direction, Metric};

const MOST_LEVELS: usize = 200;
/// Below this many rows, a level's intervals are too rough to accuse it.
const FEWEST_ROWS: f64 = 10.0;
/// A score is clearly worse only if it lies this much farther from a perfect one, however many the rows.
const LEAST_SHORTFALL: f64 = 0.1;

/// The scores within each level of a column. [`Intervals::breakdown`] makes one.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The column's name.
    pub column: String,
    /// The levels that have any row, in sorted order.
    pub levels: Vec<LevelScores>,
    /// One for each level that is clearly worse than the others.
    pub findings: Vec<Finding>,
}

/// One level of a [`Breakdown`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelScores {
    /// The level's name.
    pub level: String,
    /// Its number of rows.
    pub rows: usize,
    /// The metrics on those rows.
    pub metrics: Scorecard,
    /// Whether the model does clearly worse here than on the other rows.
    pub is_worse: bool,
}

impl<T: Target> Metric<T> {
    /// Whether one estimate of this metric is clearly worse than another, from other rows.
    ///
    /// The gap must pass the two intervals' reaches, added in squares, and the score must lie at least a tenth farther
    /// from a perfect one. Without both intervals, nothing is clear.
    pub fn is_clearly_worse(&self, estimate: Estimate, other: Estimate) -> bool {
        let (Some(value), Some(others)) = (estimate.value, other.value) else {
            return false;
        };
        let (lowest, highest) = self.range();
        let (best_case, others_worst_case, perfect) = match self.direction() {
            Direction::HigherIsBetter => (estimate.high, other.low, highest),
            Direction::LowerIsBetter => (estimate.low, other.high, lowest),
        };
        let (Some(best_case), Some(others_worst_case)) = (best_case, others_worst_case) else {
            return false;
        };
        let gap = self.direction().sign() * (others - value);
        let doubt = (best_case - value).hypot(others_worst_case - others);
        let is_large = perfect.is_infinite() || gap >= LEAST_SHORTFALL * (perfect - others).abs();
        gap > doubt && is_large
    }
}

impl Intervals {
    /// The [`scorecard`](Self::scorecard) of each of a column's `levels`, of which there may be 200.
    ///
    /// Each level of ten rows or more is compared with all the other rows, allowing for the number of comparisons. The
    /// judge is `metric` or, without one, MAE for a quantity, ROC AUC and balanced accuracy for two classes, and accuracy
    /// for more.
    pub fn breakdown<'a, T: Target>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
        positive: Option<&str>,
        column: &str,
        levels: &Labels,
        metric: Option<&Metric<T>>,
    ) -> Result<Breakdown> {
        let truth = truth.into();
        check_rows(truth, "predictions", predictions.n_rows())?;
        check_rows(truth, "levels", levels.len())?;
        let mut members = vec![Vec::new(); levels.n_classes()];
        let counted_rows: Vec<usize> = self.sampling(truth)?.rows().map(|(row, _)| row).collect();
        for &row in &counted_rows {
            members[levels.codes()[row] as usize].push(row);
        }
        let n_levels = members.iter().filter(|rows| !rows.is_empty()).count();
        let what = format!("the levels of column {}", quoted(column));
        check::limit(&what, n_levels, MOST_LEVELS, "choose a column with fewer")?;

        let judges = match metric {
            Some(metric) => vec![metric.clone()],
            None => usual_judges(predictions, positive),
        };
        let chance = (1.0 - self.confidence()?.level()) / (n_levels * judges.len()) as f64;
        let strict = self.clone().level((1.0 - chance).min(0.9999));
        let mut breakdown = Breakdown {
            column: column.into(),
            levels: Vec::new(),
            findings: Vec::new(),
        };
        for (level, rows) in levels.classes().iter().zip(&members) {
            if rows.is_empty() {
                continue;
            }
            let own = Part::new(truth, predictions, rows.clone())?;
            let mut others = counted_rows.clone();
            others.retain(|&row| levels.codes()[row] != levels.codes()[rows[0]]);
            let evidence = if others.is_empty() {
                None
            } else {
                own.evidence_against(&Part::new(truth, predictions, others)?, &judges, &strict)?
            };
            breakdown.levels.push(LevelScores {
                level: level.clone(),
                rows: rows.len(),
                metrics: own.scorecard(self, positive, metric)?,
                is_worse: evidence.is_some(),
            });
            let finding = evidence.map(|evidence| weak_group(column, level, &evidence));
            breakdown.findings.extend(finding);
        }
        Ok(breakdown)
    }
}

fn usual_judges<T: Target>(predictions: &Predictions<T>, positive: Option<&str>) -> Vec<Metric<T>> {
    let judge = |metric| Metric::built_in(metric, None);
    let TargetView::Classes(predicted) = T::view(predictions.values()) else {
        return vec![judge(Standard::Quantity(QuantityMetric::Mae))];
    };
    if predicted.n_classes() > 2 {
        return vec![judge(Standard::Count(CountMetric::Accuracy))];
    }
    // Plain accuracy would accuse a level only for having more even classes.
    let mut judges = vec![judge(Standard::Count(CountMetric::BalancedAccuracy))];
    if predictions.class_columns().is_some() {
        let roc_auc = Metric::built_in(Standard::Rank(RankMetric::RocAuc), positive);
        judges.insert(0, roc_auc);
    }
    judges
}

fn weak_group(column: &str, level: &str, evidence: &str) -> Finding {
    let message = format!(
        "The model does clearly worse where {} is {}: {evidence}. Trust it less there, or add rows or columns that \
         describe that group",
        quoted(column),
        quoted(level)
    );
    Finding::new(FindingCode::WeakGroup, message).with_columns([column])
}

/// Some of the rows, with their predictions.
struct Part<T: Target> {
    rows: Vec<usize>,
    actual: T::Values,
    weights: Option<Array1<f64>>,
    times: Option<Array1<f64>>,
    predictions: Predictions<T>,
}

impl<T: Target> Part<T> {
    fn new(truth: Truth<T>, predictions: &Predictions<T>, rows: Vec<usize>) -> Result<Self> {
        Ok(Self {
            actual: T::select(truth.values(), &rows),
            weights: truth.weights().map(|weights| f64::select(weights, &rows)),
            times: truth.times().map(|times| f64::select(times, &rows)),
            predictions: predictions.select_rows(&rows)?,
            rows,
        })
    }

    fn truth(&self) -> Truth<'_, T> {
        Truth::new(&self.actual, self.weights.as_ref()).with_times(self.times.as_ref())
    }

    fn estimate(&self, intervals: &Intervals, metric: &Metric<T>) -> Result<Estimate> {
        let intervals = intervals.of_rows(&self.rows);
        intervals.estimate(self.truth(), &self.predictions, metric)
    }

    fn scorecard(
        &self,
        intervals: &Intervals,
        positive: Option<&str>,
        extra: Option<&Metric<T>>,
    ) -> Result<Scorecard> {
        let of_rows = intervals.of_rows(&self.rows);
        let mut card = of_rows.scorecard(self.truth(), &self.predictions, positive)?;
        if let Some(extra) = extra {
            card.push(extra, self.estimate(intervals, extra)?);
        }
        Ok(card)
    }

    /// An estimate that can be compared. Equal errors have no interval, but enough of them leave no doubt.
    fn comparable(&self, intervals: &Intervals, metric: &Metric<T>) -> Result<Estimate> {
        let estimate = self.estimate(intervals, metric)?;
        let is_of_quantities = matches!(metric.standard(), Some(Standard::Quantity(_)));
        if estimate.interval().is_some() || !is_of_quantities || intervals.has_groups() {
            return Ok(estimate);
        }
        let value = estimate.value.unwrap_or(f64::NAN);
        Ok(Estimate::new(value, value, value))
    }

    /// The scores, as part of a sentence, of the first judge that finds these rows clearly worse than the others.
    fn evidence_against(
        &self,
        others: &Self,
        judges: &[Metric<T>],
        intervals: &Intervals,
    ) -> Result<Option<String>> {
        if total_weight(self.truth()).min(total_weight(others.truth())) < FEWEST_ROWS {
            return Ok(None);
        }
        for judge in judges {
            let own = self.comparable(intervals, judge)?;
            let other = others.comparable(intervals, judge)?;
            if let Some((value, others)) = own.value.zip(other.value)
                && judge.is_clearly_worse(own, other)
            {
                return Ok(Some(format!(
                    "its {judge} is {} on those {}, and {} on the others",
                    number(value),
                    counted(self.rows.len(), "row"),
                    number(others)
                )));
            }
        }
        Ok(None)
    }
}
