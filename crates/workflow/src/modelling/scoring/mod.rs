//! Metrics for predictions that came from anywhere, as `aula score` gives them.

mod classes;
mod column_name;
mod levels;
mod rival;
mod rows;
mod run;
mod scores;

use aula_base::Finding;
use aula_data::Task;
use aula_eval::{Breakdown, ConfusionMatrix, Costs, Scorecard, Top, TopRows};

pub use levels::levels_of;
pub use rival::ModelComparison;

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
}
