//! Which columns of a table play which part.

use aula_base::{Error, Result};

use super::Table;
use crate::wording::quoted;

/// What to do about a row in which a feature is missing. A row with no target is always dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Missing {
    /// Keep it. A missing number is NaN, for `Impute` to fill in from the training rows. A missing category is the
    /// level `(blank)`, since a blank often says something.
    #[default]
    Impute,
    /// Drop it.
    Drop,
}

/// Which columns of a [`Table`] play which part. Names match ignoring case and outer spaces, where that is unambiguous.
///
/// By default every column with no other part is a feature, except ids, free text, dates and constants. Those are left
/// out with a finding, unless they are named as features or as categorical.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct ColumnChoice {
    target: Option<String>,
    features: Vec<String>,
    drop: Vec<String>,
    categorical: Vec<String>,
    weights: Option<String>,
    group: Option<String>,
    time: Option<String>,
    pub(super) missing: Missing,
    pub(super) is_quantity: bool,
}

fn owned(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl ColumnChoice {
    /// No target yet, and the default features.
    pub fn new() -> Self {
        Self::default()
    }

    /// The column to predict.
    pub fn target(self, name: impl Into<String>) -> Self {
        Self {
            target: Some(name.into()),
            ..self
        }
    }

    /// Says that the target is a quantity, even if its numbers look like [codes of classes](Table::task).
    pub fn quantity(self, is_quantity: bool) -> Self {
        Self {
            is_quantity,
            ..self
        }
    }

    /// The features, in this order. An empty list leaves the default.
    pub fn features(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            features: owned(names),
            ..self
        }
    }

    /// Columns that are not to be features.
    pub fn drop(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            drop: owned(names),
            ..self
        }
    }

    /// Columns to read as categories, or as classes, even if they hold numbers.
    pub fn categorical(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            categorical: owned(names),
            ..self
        }
    }

    /// The column that says how many times each row counts.
    pub fn weights(self, name: impl Into<String>) -> Self {
        Self {
            weights: Some(name.into()),
            ..self
        }
    }

    /// The column that says which rows belong together, such as a patient's.
    pub fn group(self, name: impl Into<String>) -> Self {
        Self {
            group: Some(name.into()),
            ..self
        }
    }

    /// The column of dates or numbers that puts the rows in time order.
    pub fn time(self, name: impl Into<String>) -> Self {
        Self {
            time: Some(name.into()),
            ..self
        }
    }

    /// What to do about rows with missing features.
    pub fn missing(self, missing: Missing) -> Self {
        Self { missing, ..self }
    }

    /// The target's name as it was given, if it was.
    pub fn target_name(&self) -> Option<&str> {
        self.target.as_deref()
    }

    pub(super) fn resolve(&self, table: &Table) -> Result<Parts> {
        let one =
            |name: &Option<String>| name.as_ref().map(|name| table.position(name)).transpose();
        let many = |names: &[String]| {
            names
                .iter()
                .map(|name| table.position(name))
                .collect::<Result<Vec<_>>>()
        };
        let (target, weights, group, time) = (
            one(&self.target)?,
            one(&self.weights)?,
            one(&self.group)?,
            one(&self.time)?,
        );
        let (named, dropped, categorical) = (
            many(&self.features)?,
            many(&self.drop)?,
            many(&self.categorical)?,
        );

        for (part, is_target) in [
            (
                "`ColumnChoice::features`",
                named.iter().any(|&column| Some(column) == target),
            ),
            ("`ColumnChoice::weights`", weights == target),
        ] {
            if let Some(target) = target.filter(|_| is_target) {
                let name = quoted(table.columns[target].name());
                return Err(Error::InvalidData(format!(
                    "column {name} is the target; leave it out of {part}"
                )));
            }
        }
        let has_part = |column: &usize| [target, weights, group, time].contains(&Some(*column));
        let are_named = !named.is_empty();
        let mut features = if are_named {
            named
        } else {
            (0..table.columns.len())
                .filter(|column| !has_part(column))
                .collect()
        };
        let mut seen: std::collections::HashSet<usize> = dropped.into_iter().collect();
        features.retain(|&column| seen.insert(column));
        Ok(Parts {
            target,
            weights,
            group,
            time,
            features,
            are_named,
            categorical,
        })
    }
}

/// A [`ColumnChoice`], as positions in one table.
pub(super) struct Parts {
    pub target: Option<usize>,
    pub weights: Option<usize>,
    pub group: Option<usize>,
    pub time: Option<usize>,
    pub features: Vec<usize>,
    /// The user listed the features, so none is left out.
    pub are_named: bool,
    pub categorical: Vec<usize>,
}

impl Parts {
    pub fn required_target(&self) -> Result<usize> {
        self.target.ok_or_else(|| {
            Error::setting("target", "not given", "the name of the column to predict")
        })
    }
}
