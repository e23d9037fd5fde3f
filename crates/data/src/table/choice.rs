//! Which columns of a table play which part.

use std::collections::HashSet;

use aula_base::{Error, Result};

use super::{ColumnKind, Table};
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
/// By default every column with no other part is a feature, except ids and constants. Those are left out with a finding,
/// unless they are named as features, as categorical or as text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct ColumnChoice {
    target: Option<String>,
    features: Vec<String>,
    drop: Vec<String>,
    categorical: Vec<String>,
    text: Vec<String>,
    exposure: Option<String>,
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

    /// Columns to read as free text, even if their cells repeat or look like ids.
    pub fn text(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            text: owned(names),
            ..self
        }
    }

    /// The column of numbers that says how long or how much each row was exposed, for a model of counts. It is always
    /// among the features.
    pub fn exposure(self, name: impl Into<String>) -> Self {
        Self {
            exposure: Some(name.into()),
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

    /// The column of dates or numbers that puts the rows in time order. Dates are a feature too, for their hour and weekday.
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

    /// The columns that were named for the weights, the group and the time.
    #[doc(hidden)]
    pub fn weights_group_and_time(&self) -> [Option<&str>; 3] {
        [&self.weights, &self.group, &self.time].map(Option::as_deref)
    }

    pub(super) fn resolve(&self, table: &Table) -> Result<Parts> {
        let one =
            |name: &Option<String>| name.as_ref().map(|name| table.position(name)).transpose();
        let many = |names: &[String]| -> Result<Vec<usize>> {
            names.iter().map(|name| table.position(name)).collect()
        };
        let mut parts = Parts {
            target: one(&self.target)?,
            weights: one(&self.weights)?,
            group: one(&self.group)?,
            time: one(&self.time)?,
            exposure: one(&self.exposure)?,
            features: many(&self.features)?,
            are_named: !self.features.is_empty(),
            categorical: many(&self.categorical)?,
            text: many(&self.text)?,
        };
        parts.check_clashes(table)?;

        if !parts.are_named {
            let time = parts
                .time
                .filter(|&time| table.columns[time].kind != ColumnKind::Date);
            let others = [parts.target, parts.weights, parts.group, time];
            let is_free = |column: &usize| !others.contains(&Some(*column));
            parts.features = (0..table.columns.len()).filter(is_free).collect();
        }
        let mut seen: HashSet<usize> = many(&self.drop)?.into_iter().collect();
        parts.features.retain(|&column| seen.insert(column));
        let exposure = parts
            .exposure
            .filter(|column| !parts.features.contains(column));
        parts.features.extend(exposure);
        Ok(parts)
    }
}

/// A [`ColumnChoice`], as positions in one table.
pub(super) struct Parts {
    pub target: Option<usize>,
    pub weights: Option<usize>,
    pub group: Option<usize>,
    pub time: Option<usize>,
    pub exposure: Option<usize>,
    pub features: Vec<usize>,
    /// The user listed the features, so none is left out.
    pub are_named: bool,
    pub categorical: Vec<usize>,
    pub text: Vec<usize>,
}

impl Parts {
    /// Whether the user asked for this feature in any way.
    pub fn names(&self, feature: usize) -> bool {
        self.are_named
            || self.categorical.contains(&feature)
            || self.text.contains(&feature)
            || self.exposure == Some(feature)
    }

    /// Refuses a column that is given two parts which it cannot both play.
    fn check_clashes(&self, table: &Table) -> Result<()> {
        let target = ("the target", self.target.as_slice());
        let exposure = ("the exposure", self.exposure.as_slice());
        let categorical = ("named as categorical", self.categorical.as_slice());
        let clashes = [
            (target, "features", self.features.as_slice()),
            (target, "weights", self.weights.as_slice()),
            (target, "exposure", self.exposure.as_slice()),
            (target, "text", &self.text),
            (categorical, "text", &self.text),
            (exposure, "text", &self.text),
            (exposure, "categorical", &self.categorical),
        ];
        for ((part, columns), setting, named) in clashes {
            if let Some(&column) = columns.iter().find(|column| named.contains(column)) {
                return Err(Error::InvalidData(format!(
                    "column {} is {part}; leave it out of `ColumnChoice::{setting}`",
                    quoted(table.columns[column].name())
                )));
            }
        }
        Ok(())
    }

    pub fn required_target(&self) -> Result<usize> {
        self.target.ok_or_else(|| {
            Error::setting("target", "not given", "the name of the column to predict")
        })
    }
}
