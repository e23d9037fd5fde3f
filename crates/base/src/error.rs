//! The one error type of aula.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::wording::quoted;

/// The result of any aula call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Each message names the cause and the remedy.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// Two inputs that must be equally long are not.
    LengthMismatch {
        /// What was counted.
        what: String,
        /// The size that the other input calls for.
        expected: usize,
        /// The size that came.
        found: usize,
    },
    /// There is no row, or none with a weight above 0.
    NoRows,
    /// A feature has a missing cell (NaN).
    MissingValue {
        /// The column's name.
        column: String,
        /// The first row that lacks it, from 0.
        row: usize,
    },
    /// A number is NaN or infinite where neither has a meaning.
    NotFinite {
        /// The input concerned.
        what: String,
        /// The first such row, from 0.
        row: usize,
        /// The value there.
        value: f64,
    },
    /// A column of categories reached something that needs numbers.
    CategoryColumn {
        /// The column's name.
        column: String,
    },
    /// A classifier was given rows of one class only.
    OneClass {
        /// The only class present.
        class: String,
    },
    /// Something made for two classes was given more.
    NotBinary {
        /// The learner or metric.
        what: String,
        /// The number of classes.
        found: usize,
        /// What to use instead.
        remedy: String,
    },
    /// There are more folds than rows, or groups, to fill them.
    TooManyFolds {
        /// The folds asked for.
        folds: usize,
        /// What is shared out among them, such as "rows".
        unit: String,
        /// How many there are.
        available: usize,
    },
    /// A setting is outside its range.
    InvalidSetting {
        /// The setting's name.
        name: String,
        /// The value that came.
        value: String,
        /// The values that it can take.
        expected: String,
    },
    /// A hard margin was asked for, and the classes overlap.
    NotSeparable,
    /// A column, class or other name is not among the known ones.
    UnknownName {
        /// What was looked for, such as "column".
        kind: String,
        /// The name that was asked for.
        name: String,
        /// The nearest name, or the known ones.
        hint: String,
    },
    /// The input is past a stated limit of size.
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
    InvalidData(String),
    /// A learner or model does not offer what was asked. The text gives the remedy.
    Unsupported(String),
    /// A data file cannot be read safely. The text gives the place and the remedy.
    Unreadable(String),
    /// A stored model is damaged, or comes from a later release.
    InvalidModel(String),
    /// The operating system refused to read or write a file.
    ///
    /// Its [`source`](std::error::Error::source) is the system's [`io::Error`], which has the kind and the code.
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
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::Io {
            action: action.into(),
            path: path.into(),
            cause: cause.to_string(),
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LengthMismatch {
                what,
                expected,
                found,
            } => write!(
                out,
                "{what}: expected {expected}, found {found}; make the inputs the same size"
            ),
            Self::NoRows => out.write_str(
                "there are no rows to work on; give at least one row with a weight above 0",
            ),
            Self::MissingValue { column, row } => write!(
                out,
                "column {} has a missing value (NaN) in row {row}, counting from 0; put `Impute` \
                 first in a pipeline, or drop such rows",
                quoted(column)
            ),
            Self::NotFinite { what, row, value } => write!(
                out,
                "{what} holds {value} in row {row}, counting from 0; correct that value or drop the row"
            ),
            Self::CategoryColumn { column } => write!(
                out,
                "column {} holds categories, and numbers are needed here; put `OneHot` first in a pipeline",
                quoted(column)
            ),
            Self::OneClass { class } => write!(
                out,
                "every row is of class {}; give rows of at least two classes",
                quoted(class)
            ),
            Self::NotBinary {
                what,
                found,
                remedy,
            } => write!(
                out,
                "{what} takes two classes, and the data has {found}; {remedy}"
            ),
            Self::TooManyFolds {
                folds,
                unit,
                available,
            } => write!(
                out,
                "{folds} folds need at least {folds} {unit}, and there are {available}; use fewer folds"
            ),
            Self::InvalidSetting {
                name,
                value,
                expected,
            } => write!(out, "`{name}` is {value}; set it to {expected}"),
            Self::NotSeparable => out.write_str(
                "no straight boundary separates the two classes, so there is no hard margin; \
                 use a soft margin, by setting C",
            ),
            Self::UnknownName { kind, name, hint } => {
                write!(out, "there is no {kind} {}; {hint}", quoted(name))
            }
            Self::TooLarge {
                what,
                found,
                limit,
                remedy,
            } => write!(
                out,
                "{what}: {found} is past the limit of {limit}; {remedy}"
            ),
            Self::InvalidData(message) | Self::Unsupported(message) | Self::Unreadable(message) => {
                out.write_str(message)
            }
            Self::InvalidModel(cause) => write!(out, "the model cannot be loaded: {cause}"),
            Self::Io {
                action,
                path,
                cause,
            } => write!(out, "cannot {action} {}: {cause}", path.display()),
        }
    }
}

/// Shows the message, because `unwrap` and a `main` that returns an error both print this form.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let Self::Io { cause, .. } = self else {
            return None;
        };
        Some(system_error(cause)?)
    }
}

/// The system's error that has this message.
///
/// [`Error::Io`] holds only text, since an `io::Error` can be neither cloned nor compared. The text ends in the system's
/// code, which is all that such an error consists of. One error is kept for each code, so that it can be lent.
fn system_error(message: &str) -> Option<&'static io::Error> {
    static BY_CODE: Mutex<BTreeMap<i32, &'static io::Error>> = Mutex::new(BTreeMap::new());

    let (_, ending) = message.rsplit_once("(os error ")?;
    let (code, _) = ending.split_once(')')?;
    let code = code.parse().ok()?;
    let mut by_code = BY_CODE.lock().unwrap_or_else(PoisonError::into_inner);
    let keep = || &*Box::leak(Box::new(io::Error::from_raw_os_error(code)));
    Some(by_code.entry(code).or_insert_with(keep))
}
