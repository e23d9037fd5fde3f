//! Metrics for predictions that came from anywhere, as `aula score` gives them.

mod classes;
mod column_name;
mod rows;
mod scores;

use aula_base::wording::quoted;
use aula_base::{Error, Finding, Predictions, Result, Target, Truth};
use aula_data::{ColumnKind, Table, Task};
use aula_eval::{ConfusionMatrix, Intervals, Metric, Scorecard, ThresholdRule};
use ndarray::Array1;

use super::large_weights;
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

    /// The seed of the resampled intervals: 42 by default.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Scores the rows of `table`.
    pub fn run(&self, table: &Table) -> Result<ScoringResult> {
        self.check()?;
        let optional = [&self.prediction, &self.weights, &self.group, &self.time];
        let mut columns = vec![&self.truth];
        columns.extend(optional.into_iter().flatten());
        columns.extend(&self.scores);
        let complete = table.complete_rows(&columns)?;
        let rows = Rows {
            table,
            positions: &complete.data,
        };
        let mut result = if self.holds_classes(rows)? {
            self.of_classes(rows)?
        } else {
            self.of_quantities(rows)?
        };
        result.findings = [
            complete.findings,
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
        let is_for_classes = !self.scores.is_empty() || self.positive.is_some();
        let Some(prediction) = self.prediction.as_ref().filter(|_| !is_for_classes) else {
            return Err(Error::InvalidData(format!(
                "column {} holds a quantity, but scores and a positive class are for classes; give \
                 `Scoring::prediction` alone, or take the truth as classes with `Scoring::as_classes(true)`",
                quoted(&self.truth)
            )));
        };
        let values = rows.numbers(&self.truth)?;
        let weights = self.weights_of(rows)?;
        let truth = Truth::new(&values, weights.as_ref());
        let predictions = Predictions::new(rows.numbers(prediction)?);
        let extra = self.metric.as_deref().map(Metric::regression).transpose()?;
        self.measure(rows, truth, &predictions, None, extra)
    }

    /// The result for a quantity, which classes add to.
    fn measure<T: Target>(
        &self,
        rows: Rows<'_>,
        truth: Truth<T>,
        predictions: &Predictions<T>,
        positive: Option<String>,
        extra: Option<Metric<T>>,
    ) -> Result<ScoringResult> {
        let groups = self
            .group
            .as_ref()
            .map(|column| rows.groups(column))
            .transpose()?;
        let times = self
            .time
            .as_ref()
            .map(|column| rows.numbers(column))
            .transpose()?;
        let truth = truth.with_times(times.as_ref());
        let intervals = Intervals::new().seed(self.seed).groups(groups.as_ref());
        let mut metrics = intervals.scorecard(truth, predictions, positive.as_deref())?;
        if let Some(extra) = extra {
            metrics.push(&extra, intervals.estimate(truth, predictions, &extra)?);
        }
        Ok(ScoringResult {
            task: Task::Regression,
            target: rows.table.column(&self.truth)?.name().into(),
            rows: rows.positions.len(),
            metrics,
            positive,
            threshold: None,
            confusion: None,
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
