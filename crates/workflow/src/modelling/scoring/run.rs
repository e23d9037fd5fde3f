//! From a table's columns to their metrics. `classes.rs` adds what only classes have.

use aula_base::wording::quoted;
use aula_base::{Class, Error, Predictions, Result, Target, Truth};
use aula_data::{ColumnKind, Table, Task};
use aula_eval::{Intervals, Metric, Scorecard, ThresholdRule};
use ndarray::Array1;

use super::rows::Rows;
use super::{Scoring, ScoringResult, levels_of};
use crate::modelling::large_weights;

impl Scoring {
    /// Scores the rows of `table`.
    pub fn run(&self, table: &Table) -> Result<ScoringResult> {
        self.check()?;
        let optional = [
            &self.prediction,
            &self.against,
            &self.weights,
            &self.group,
            &self.time,
        ];
        let mut columns = vec![&self.truth];
        columns.extend(optional.into_iter().flatten());
        columns.extend(&self.scores);
        let complete = table.complete_rows(&columns)?;
        let rows = Rows {
            table,
            positions: &complete.data,
        };
        let mut result = if self.holds_classes(rows)? {
            self.with_rival_apart(rows)?.of_classes(rows)?
        } else {
            self.of_quantities(rows)?
        };
        result.findings = [
            complete.findings,
            result
                .by
                .as_ref()
                .map_or(Vec::new(), |by| by.findings.clone()),
            result.findings,
            Vec::from_iter(large_weights(self.weights_of(rows)?.as_ref())),
            result.metrics.findings.clone(),
        ]
        .concat();
        Ok(result)
    }

    fn check(&self) -> Result<()> {
        match (&self.prediction, self.threshold) {
            (None, _) if self.scores.is_empty() => Err(Error::Unsupported(
                "there is nothing to score; name a column of predictions or of scores".into(),
            )),
            (Some(_), _) if self.top.is_some() && self.scores.is_empty() => {
                Err(Error::Unsupported(
                    "`Scoring::top` needs scores to rank the rows by; give `Scoring::scores`"
                        .into(),
                ))
            }
            (Some(_), Some(_)) => Err(Error::Unsupported(
                "the predictions leave a threshold nothing to decide; give one of them".into(),
            )),
            (_, threshold) => {
                threshold.map_or(Ok(()), |threshold| ThresholdRule::fixed(threshold).check())
            }
        }
    }

    fn holds_classes(&self, rows: Rows<'_>) -> Result<bool> {
        if let Some(as_classes) = self.as_classes {
            return Ok(as_classes);
        }
        let kind = rows.table.column(&self.truth)?.kind();
        if matches!(kind, ColumnKind::Category | ColumnKind::Text) || self.scores.len() > 1 {
            return Ok(true);
        }
        let values = match rows.numbers(&self.truth) {
            Ok(values) => values,
            // Two classes such as `0` and `10%` are not numbers in one unit.
            Err(_)
                if rows
                    .classes(&self.truth)
                    .is_ok_and(|labels| labels.n_classes() == 2) =>
            {
                return Ok(true);
            }
            Err(error) => return Err(error),
        };
        let first = values[0];
        Ok(match values.iter().find(|&&value| value != first) {
            Some(&second) => values
                .iter()
                .all(|&value| value == first || value == second),
            None => !self.scores.is_empty() || self.positive.is_some(),
        })
    }

    fn of_quantities(&self, rows: Rows<'_>) -> Result<ScoringResult> {
        if self.top.is_some() || self.costs.is_some() {
            return Err(Error::InvalidData(format!(
                "column {} holds a quantity, but the top rows and the costs of errors are for two classes; leave them \
                 out",
                quoted(&self.truth)
            )));
        }
        let is_for_classes = !self.scores.is_empty() || self.positive.is_some();
        let Some(prediction) = self.prediction.as_ref().filter(|_| !is_for_classes) else {
            return Err(Error::InvalidData(format!(
                "column {} holds a quantity, but scores and a positive class are for classes; give \
                 `Scoring::prediction` alone, or take the truth as classes with `Scoring::as_classes(true)`",
                quoted(&self.truth)
            )));
        };
        let values = rows.numbers(&self.truth)?;
        let first = Predictions::new(rows.numbers(prediction)?);
        let second = self.against.as_ref().map(|column| rows.numbers(column));
        let second = second.transpose()?.map(Predictions::new);
        let design = self.design(rows)?;
        let truth = design.truth(&values);
        let scored = Scored {
            truth,
            predictions: &first,
            rival: second.as_ref(),
            positive: None,
            metric_named: &Metric::regression,
        };
        self.measure(rows, &design.intervals, scored)
    }

    /// The rows' weights, times and groups.
    pub(super) fn design(&self, rows: Rows<'_>) -> Result<Design> {
        let groups = self.group.as_ref().map(|column| rows.groups(column));
        let times = self.time.as_ref().map(|column| rows.numbers(column));
        Ok(Design {
            intervals: Intervals::new()
                .seed(self.seed)
                .groups(groups.transpose()?.as_ref()),
            weights: self.weights_of(rows)?,
            times: times.transpose()?,
        })
    }

    /// The result for a quantity, which classes add to.
    pub(super) fn measure<T: Target>(
        &self,
        rows: Rows<'_>,
        intervals: &Intervals,
        scored: Scored<T>,
    ) -> Result<ScoringResult> {
        let Scored {
            truth,
            predictions,
            positive,
            metric_named,
            ..
        } = scored;
        let extra = self.metric.as_deref().map(metric_named).transpose()?;
        let scorecard = |predictions: &Predictions<T>| -> Result<Scorecard> {
            let mut card = intervals.scorecard(truth, predictions, positive)?;
            if let Some(extra) = &extra {
                card.push(extra, intervals.estimate(truth, predictions, extra)?);
            }
            Ok(card)
        };
        let metrics = scorecard(predictions)?;
        let compare = |rival| self.compare(intervals, scored, rival, &metrics, scorecard(rival)?);
        let break_down = |column: &String| {
            let levels = Class::select(&levels_of(rows.table, column)?, rows.positions);
            let name = rows.table.column(column)?.name();
            intervals.breakdown(truth, predictions, positive, name, &levels, extra.as_ref())
        };
        Ok(ScoringResult {
            task: Task::Regression,
            target: rows.table.column(&self.truth)?.name().into(),
            rows: rows.positions.len(),
            comparison: scored.rival.map(compare).transpose()?,
            by: self.by.as_ref().map(break_down).transpose()?,
            metrics,
            positive: positive.map(Into::into),
            threshold: None,
            confusion: None,
            top: None,
            costs: None,
            findings: Vec::new(),
        })
    }

    pub(super) fn weights_of(&self, rows: Rows<'_>) -> Result<Option<Array1<f64>>> {
        self.weights
            .as_ref()
            .map(|column| rows.weights(column))
            .transpose()
    }
}

/// How the rows were sampled.
pub(super) struct Design {
    pub intervals: Intervals,
    pub weights: Option<Array1<f64>>,
    pub times: Option<Array1<f64>>,
}

impl Design {
    pub fn truth<'a, T: Target>(&'a self, values: &'a T::Values) -> Truth<'a, T> {
        Truth::new(values, self.weights.as_ref()).with_times(self.times.as_ref())
    }
}

/// The truth and the predictions, of either kind of target.
#[derive(Clone, Copy)]
pub(super) struct Scored<'a, T: Target> {
    pub truth: Truth<'a, T>,
    pub predictions: &'a Predictions<T>,
    /// A second model's predictions.
    pub rival: Option<&'a Predictions<T>>,
    pub positive: Option<&'a str>,
    pub metric_named: &'a dyn Fn(&str) -> Result<Metric<T>>,
}
