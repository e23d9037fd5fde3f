//! Metrics for predictions that came from anywhere, as `aula score` gives them.

mod classes;
mod column_name;
mod levels;
mod rival;
mod rows;
mod scores;

use aula_base::wording::quoted;
use aula_base::{Class, Error, Finding, Predictions, Result, Target, Truth};
use aula_data::{ColumnKind, Table, Task};
use aula_eval::{
    Breakdown, ConfusionMatrix, Costs, Intervals, Metric, Scorecard, ThresholdRule, Top, TopRows,
};
use ndarray::Array1;

use super::large_weights;
pub use levels::levels_of;
pub use rival::ModelComparison;
use rows::Rows;

/// Scores the predictions in some columns of a table against the truth in another, with 95% intervals.
///
/// The truth is a class when it is text or has two values, and otherwise a quantity. Rows that lack a cell are left out
/// and reported.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_data as data; pub use aula_workflow as workflow; }
/// use aula::data::Reader;
/// use aula::workflow::Scoring;
///
/// let table = Reader::new().read_bytes("ill,risk\nyes,0.9\nno,0.6\nyes,0.7\nno,0.1\n")?;
/// let result = Scoring::new("ill").scores(["risk"]).run(&table)?;
/// assert_eq!(result.metrics.get("accuracy").and_then(|accuracy| accuracy.value), Some(0.75));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Scoring {
    truth: String,
    prediction: Option<String>,
    scores: Vec<String>,
    score_class: Option<String>,
    percent: Option<bool>,
    weights: Option<String>,
    group: Option<String>,
    time: Option<String>,
    metric: Option<String>,
    positive: Option<String>,
    threshold: Option<f64>,
    as_classes: Option<bool>,
    against: Option<String>,
    by: Option<String>,
    top: Option<Top>,
    /// The cost of a false positive, and of a false negative.
    costs: Option<(f64, f64)>,
    seed: u32,
}

/// What [`Scoring`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ScoringResult {
    /// What kind of thing was predicted.
    pub task: Task,
    /// The truth's column.
    pub target: String,
    /// The rows that were scored.
    pub rows: usize,
    /// With two classes, the positive one.
    pub positive: Option<String>,
    /// The lowest score that counted as positive, if the classes were predicted from scores.
    pub threshold: Option<f64>,
    /// Every metric that suits these predictions.
    pub metrics: Scorecard,
    /// For classes, the confusion matrix.
    pub confusion: Option<ConfusionMatrix>,
    /// The rows with the highest scores, if they were asked for.
    pub top: Option<TopRows>,
    /// What the errors cost, if their costs were given.
    pub costs: Option<Costs>,
    /// The metrics for each level of a column, if one was named.
    pub by: Option<Breakdown>,
    /// The comparison with a second model, if there is one. Everything else is about the first.
    pub comparison: Option<ModelComparison>,
    /// What the user should know.
    pub findings: Vec<Finding>,
}

impl Scoring {
    /// Scores against this column. Give a [`prediction`](Self::prediction), [`scores`](Self::scores) or both.
    pub fn new(truth: impl Into<String>) -> Self {
        Self {
            truth: truth.into(),
            prediction: None,
            scores: Vec::new(),
            score_class: None,
            percent: None,
            weights: None,
            group: None,
            time: None,
            metric: None,
            positive: None,
            threshold: None,
            as_classes: None,
            against: None,
            by: None,
            top: None,
            costs: None,
            seed: 42,
        }
    }

    /// The column of predicted classes or quantities.
    pub fn prediction(self, column: impl Into<String>) -> Self {
        Self {
            prediction: Some(column.into()),
            ..self
        }
    }

    /// One column of scores for two classes, or one column for each class, named for it.
    ///
    /// A single column is the positive class's, unless it is named for the other, as `probability_no` is. Scores count as
    /// probabilities when they lie between 0 and 1 and, if there are several, sum to 1.
    ///
    /// With two classes, two columns that are not named one for each are two models': see [`against`](Self::against).
    pub fn scores(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            scores: columns.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// The class that the only column of scores is for, whatever its name says.
    pub fn score_class(self, class: impl Into<String>) -> Self {
        Self {
            score_class: Some(class.into()),
            ..self
        }
    }

    /// Whether scores from 0 to 100 are per cents. By default their range and their column's name decide.
    pub fn percent(self, percent: bool) -> Self {
        Self {
            percent: Some(percent),
            ..self
        }
    }

    /// A metric to give besides the usual ones, by its name.
    pub fn metric(self, name: impl Into<String>) -> Self {
        Self {
            metric: Some(name.into()),
            ..self
        }
    }

    /// The column of dates or times. The intervals allow for rows close in time being alike.
    pub fn time(self, column: impl Into<String>) -> Self {
        Self {
            time: Some(column.into()),
            ..self
        }
    }

    /// The column that says how many times each row counts.
    pub fn weights(self, column: impl Into<String>) -> Self {
        Self {
            weights: Some(column.into()),
            ..self
        }
    }

    /// The column that marks rows as related, such as one patient's. The intervals allow for it.
    pub fn group(self, column: impl Into<String>) -> Self {
        Self {
            group: Some(column.into()),
            ..self
        }
    }

    /// The positive one of two classes. By default it is chosen by [`positive_class`](aula_data::positive_class).
    pub fn positive(self, class: impl Into<String>) -> Self {
        Self {
            positive: Some(class.into()),
            ..self
        }
    }

    /// The lowest score that counts as positive, when there is no prediction: 0.5 for probabilities, 50 for per
    /// cents with no sign, and otherwise 0. It applies to the positive class's score.
    pub fn threshold(self, threshold: f64) -> Self {
        Self {
            threshold: Some(threshold),
            ..self
        }
    }

    /// Takes the truth as classes, or as a quantity, whatever its values.
    pub fn as_classes(self, as_classes: bool) -> Self {
        Self {
            as_classes: Some(as_classes),
            ..self
        }
    }

    /// A second model's column, to compare with the first's on the same rows. It holds scores if one column of scores
    /// is given, and otherwise predictions.
    pub fn against(self, column: impl Into<String>) -> Self {
        Self {
            against: Some(column.into()),
            ..self
        }
    }

    /// A column whose [levels](levels_of) are each scored apart.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self {
            by: Some(column.into()),
            ..self
        }
    }

    /// Measures the rows with the highest scores for the positive one of two classes.
    pub fn top(self, top: Top) -> Self {
        Self {
            top: Some(top),
            ..self
        }
    }

    /// The cost of one error of each kind, with two classes. They do not move the threshold, since one chosen on these
    /// rows would flatter the result.
    pub fn costs(self, false_positive: f64, false_negative: f64) -> Self {
        Self {
            costs: Some((false_positive, false_negative)),
            ..self
        }
    }

    /// The seed of the resampled intervals: 42 by default.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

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
    fn design(&self, rows: Rows<'_>) -> Result<Design> {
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
    fn measure<T: Target>(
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

    fn weights_of(&self, rows: Rows<'_>) -> Result<Option<Array1<f64>>> {
        self.weights
            .as_ref()
            .map(|column| rows.weights(column))
            .transpose()
    }
}

/// How the rows were sampled.
struct Design {
    intervals: Intervals,
    weights: Option<Array1<f64>>,
    times: Option<Array1<f64>>,
}

impl Design {
    fn truth<'a, T: Target>(&'a self, values: &'a T::Values) -> Truth<'a, T> {
        Truth::new(values, self.weights.as_ref()).with_times(self.times.as_ref())
    }
}

/// The truth and the predictions, of either kind of target.
#[derive(Clone, Copy)]
struct Scored<'a, T: Target> {
    truth: Truth<'a, T>,
    predictions: &'a Predictions<T>,
    /// A second model's predictions.
    rival: Option<&'a Predictions<T>>,
    positive: Option<&'a str>,
    metric_named: &'a dyn Fn(&str) -> Result<Metric<T>>,
}
