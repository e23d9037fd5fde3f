//! Things worth telling the user that do not stop the work.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kind of a [`Finding`]. In JSON it is written in snake case, as `not_converged`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingCode {
    /// Lines of a file, or rows of a table, were left out.
    SkippedRows,
    /// A file could be read in more than one way, and the likeliest was taken.
    Assumption,
    /// A cell cannot be read safely, so its column cannot be used as it stands.
    UnreadableCell,
    /// Some cells are missing.
    MissingValues,
    /// A column has one value only.
    ConstantColumn,
    /// A column identifies rows instead of describing them.
    IdColumn,
    /// A column was left out, such as stray notes or dates that cannot be read.
    UnusedColumn,
    /// New rows hold a category that the training rows lacked.
    UnseenCategory,
    /// Some columns are combinations of others.
    Collinear,
    /// The features separate the classes, so an unpenalised logistic fit has no finite answer.
    Separation,
    /// A solver stopped before it reached its tolerance.
    NotConverged,
    /// A metric has no value on these rows.
    UndefinedMetric,
    /// A class has very few rows.
    RareClass,
    /// One class is much rarer than another.
    Imbalance,
    /// Some rows are copies of others.
    DuplicateRows,
    /// A column seems to give the target away.
    TargetLeak,
    /// The model does no better than a constant prediction.
    NoBetterThanBaseline,
    /// The model is too simple for the data.
    HighBias,
    /// The model fits its training rows much better than new ones.
    HighVariance,
    /// The best setting is the first or last one tried.
    GridEdge,
    /// A column of new rows lies far outside what training saw.
    OutOfRange,
    /// A number such as -999 looks like a code for a missing reading.
    MissingCode,
    /// Several rows seem to describe one subject, and they are not grouped.
    UngroupedRows,
    /// The weights add up to far more than the rows, as a survey's do.
    LargeWeights,
    /// An interval is probably too narrow for these rows.
    NarrowInterval,
    /// The model does clearly worse on one group of rows than on the others.
    WeakGroup,
    /// New rows no longer resemble the training rows, or the model scores clearly worse on them.
    Drift,
    /// A few rows make most of a model's error.
    OutlyingErrors,
    /// The target has a long tail, and may be better fitted by its log.
    SkewedTarget,
}

/// Something that the user should know: a code for programs, a sentence for people, and the columns concerned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The kind of finding.
    pub code: FindingCode,
    /// The evidence and the remedy, in plain words.
    pub message: String,
    /// The columns concerned, if any.
    pub columns: Vec<String>,
}

impl Finding {
    /// A finding that concerns no column in particular. Its message gets a capital and a full stop, if it lacks them.
    pub fn new(code: FindingCode, message: impl Into<String>) -> Self {
        let mut message = message.into();
        // Not `wording::capitalised`, which would turn a leading λ into Λ.
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !message.ends_with(['.', '?']) {
            message.push('.');
        }
        Self {
            code,
            message,
            columns: Vec::new(),
        }
    }

    /// Names the columns concerned.
    #[must_use]
    pub fn with_columns(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.columns = columns.into_iter().map(Into::into).collect();
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
