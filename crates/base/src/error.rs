//! The one error type of aula.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The result of any aula call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Each message names the cause and the remedy.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two inputs that must be equally long are not.
    #[error("{what}: expected {expected}, found {found}; make the inputs the same size")]
    LengthMismatch {
        /// What was counted.
        what: String,
        /// The size that the other input calls for.
        expected: usize,
        /// The size that came.
        found: usize,
    },
    /// There is no row, or none with a weight above 0.
    #[error("there are no rows to work on; give at least one row with a weight above 0")]
    NoRows,
    /// A feature has a missing cell (NaN).
    #[error(
        "column `{column}` has a missing value (NaN) in row {row}, counting from 0; put `Impute` first in a pipeline, or drop such rows"
    )]
    MissingValue {
        /// The column's name.
        column: String,
        /// The first row that lacks it, from 0.
        row: usize,
    },
    /// A number is NaN or infinite where neither has a meaning.
    #[error(
        "{what} holds {value} in row {row}, counting from 0; correct that value or drop the row"
    )]
    NotFinite {
        /// The input concerned.
        what: String,
        /// The first such row, from 0.
        row: usize,
        /// The value there.
        value: f64,
    },
    /// A column of categories reached something that needs numbers.
    #[error(
        "column `{column}` holds categories, and numbers are needed here; put `OneHot` first in a pipeline"
    )]
    CategoryColumn {
        /// The column's name.
        column: String,
    },
    /// A classifier was given rows of one class only.
    #[error("every row is of class `{class}`; give rows of at least two classes")]
    OneClass {
        /// The only class present.
        class: String,
    },
    /// Something made for two classes was given more.
    #[error("{what} takes two classes, and the data has {found}; {remedy}")]
    NotBinary {
        /// The learner or metric.
        what: String,
        /// The number of classes.
        found: usize,
        /// What to use instead.
        remedy: String,
    },
    /// There are more folds than rows, or groups, to fill them.
    #[error(
        "{folds} folds need at least {folds} {unit}, and there are {available}; use fewer folds"
    )]
    TooManyFolds {
        /// The folds asked for.
        folds: usize,
        /// What is shared out among them, such as "rows".
        unit: String,
        /// How many there are.
        available: usize,
    },
    /// A setting is outside its range.
    #[error("`{name}` is {value}; set it to {expected}")]
    InvalidSetting {
        /// The setting's name.
        name: String,
        /// The value that came.
        value: String,
        /// The values that it can take.
        expected: String,
    },
    /// A hard margin was asked for, and the classes overlap.
    #[error(
        "no straight boundary separates the two classes, so there is no hard margin; use a soft margin, by setting C"
    )]
    NotSeparable,
    /// A column, class or other name is not among the known ones.
    #[error("there is no {kind} `{name}`; {hint}")]
    UnknownName {
        /// What was looked for, such as "column".
        kind: String,
        /// The name that was asked for.
        name: String,
        /// The nearest name, or the known ones.
        hint: String,
    },
    /// The input is past a stated limit of size.
    #[error("{what}: {found} is past the limit of {limit}; {remedy}")]
    TooLarge {
        /// What was counted.
        what: String,
        /// Its size.
        found: u64,
        /// The largest size accepted.
        limit: u64,
        /// How to get below it.
        remedy: String,
    },
    /// The data cannot be used for what was asked. The text gives the cause and the remedy.
    #[error("{0}")]
    InvalidData(String),
    /// A learner or model does not offer what was asked. The text gives the remedy.
    #[error("{0}")]
    Unsupported(String),
    /// A data file cannot be read safely. The text gives the place and the remedy.
    #[error("{0}")]
    Unreadable(String),
    /// A stored model is damaged, or comes from a later release.
    #[error("the model cannot be loaded: {0}")]
    InvalidModel(String),
    /// The operating system refused to read or write a file.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// What was tried, such as "read".
        action: String,
        /// The file or folder.
        path: PathBuf,
        /// The system's message.
        cause: String,
    },
}

impl Error {
    /// An [`Error::InvalidSetting`].
    pub fn setting(name: &str, value: impl Display, expected: impl Display) -> Self {
        Self::InvalidSetting {
            name: name.into(),
            value: value.to_string(),
            expected: expected.to_string(),
        }
    }

    /// An [`Error::Io`].
    pub fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        Self::Io {
            action: action.into(),
            path: path.into(),
            cause: cause.to_string(),
        }
    }
}

/// Shows the message, because `unwrap` and a `main` that returns an error both print this form.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Display::fmt(self, formatter)
    }
}
