//! Metrics for predictions that came from anywhere, as `aula score` gives them.

mod classes;

use aula_base::{Error, Finding, Labels, Predictions, Result, Target, Truth};
use aula_data::{ColumnKind, Table, Task};
use aula_eval::{ConfusionMatrix, Intervals, Scorecard, ThresholdRule};
use ndarray::Array1;

/// Scores the predictions in some columns of a table against the truth in another, with 95% intervals.
///
/// The truth is a class when it is text or has two values, and otherwise a quantity. Rows that lack a cell are left out
/// and reported.
///
/// ```
/// use aula_data::Reader;
/// use aula_workflow::Scoring;
///
/// let table = Reader::new().read_bytes("ill,risk\nyes,0.9\nno,0.6\nyes,0.7\nno,0.1\n")?;
/// let result = Scoring::new("ill").scores(["risk"]).run(&table)?;
/// assert_eq!(result.metrics.get("accuracy").and_then(|accuracy| accuracy.value), Some(0.75));
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Scoring {
    truth: String,
    prediction: Option<String>,
    scores: Vec<String>,
    weights: Option<String>,
    group: Option<String>,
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
            weights: None,
            group: None,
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

    /// The positive class's column of scores, or one column for each class, whose name ends in the class's.
    ///
    /// Scores count as probabilities when they lie between 0 and 1 and, if there are several, sum to 1.
    pub fn scores(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            scores: columns.into_iter().map(Into::into).collect(),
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

    /// The lowest score that counts as positive, when there is no prediction: 0.5 for probabilities, and otherwise 0.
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
        let columns = [
            Some(&self.truth),
            self.prediction.as_ref(),
            self.weights.as_ref(),
            self.group.as_ref(),
        ];
        let complete = table.complete_rows(
            &columns
                .into_iter()
                .flatten()
                .chain(&self.scores)
                .collect::<Vec<_>>(),
        )?;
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
        if matches!(
            rows.table.column(&self.truth)?.kind(),
            ColumnKind::Category | ColumnKind::Text
        ) {
            return Ok(true);
        }
        let values = rows.numbers(&self.truth)?;
        Ok(match values.iter().find(|&&value| value != values[0]) {
            Some(second) => values
                .iter()
                .all(|value| *value == values[0] || value == second),
            None => !self.scores.is_empty() || self.positive.is_some(),
        })
    }

    fn of_quantities(&self, rows: Rows<'_>) -> Result<ScoringResult> {
        let Some(prediction) = self
            .prediction
            .as_ref()
            .filter(|_| self.scores.is_empty() && self.positive.is_none())
        else {
            return Err(Error::InvalidData(format!(
                "column `{}` holds a quantity, and --score and --positive are for classes; give --prediction alone, or \
                 name the truth in --categorical",
                self.truth
            )));
        };
        self.measure::<f64>(
            rows,
            &rows.numbers(&self.truth)?,
            &Predictions::new(rows.numbers(prediction)?),
            None,
        )
    }

    /// The result for a quantity, which classes add to.
    fn measure<T: Target>(
        &self,
        rows: Rows<'_>,
        truth: &T::Values,
        predictions: &Predictions<T>,
        positive: Option<String>,
    ) -> Result<ScoringResult> {
        let weights = self.weights_of(rows)?;
        let groups = self
            .group
            .as_ref()
            .map(|column| rows.groups(column))
            .transpose()?;
        let intervals = Intervals::new().seed(self.seed).groups(groups.as_ref());
        Ok(ScoringResult {
            task: Task::Regression,
            target: rows.table.column(&self.truth)?.name().into(),
            rows: rows.positions.len(),
            metrics: intervals.scorecard(
                Truth::new(truth, weights.as_ref()),
                predictions,
                positive.as_deref(),
            )?,
            positive,
            threshold: None,
            confusion: None,
            findings: Vec::new(),
        })
    }

    fn weights_of(&self, rows: Rows<'_>) -> Result<Option<Array1<f64>>> {
        let Some(column) = &self.weights else {
            return Ok(None);
        };
        let weights = rows.numbers(column)?;
        match weights.iter().position(|&weight| weight < 0.0) {
            Some(row) => Err(rows.refusal(
                row,
                weights[row],
                column,
                "a weight counts repeats of a row, so give 0 or more",
            )),
            None => Ok(Some(weights)),
        }
    }
}

/// The rows of a table that have every cell needed.
#[derive(Clone, Copy)]
struct Rows<'a> {
    table: &'a Table,
    positions: &'a [usize],
}

impl Rows<'_> {
    fn numbers(&self, column: &str) -> Result<Array1<f64>> {
        self.table.numbers(column, self.positions)
    }

    fn groups(&self, column: &str) -> Result<Labels> {
        let cells = self.table.text(column)?;
        Ok(self.positions.iter().map(|&row| &cells[row]).collect())
    }

    fn refusal(
        &self,
        row: usize,
        cell: impl std::fmt::Display,
        column: &str,
        remedy: &str,
    ) -> Error {
        let line = self.table.lines()[self.positions[row]];
        Error::InvalidData(format!(
            "line {line} has `{cell}` in column `{column}`; {remedy}"
        ))
    }
}
