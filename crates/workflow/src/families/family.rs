//! What can be worked out from a family's description.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use aula_base::{Error, Result, Target, find_name};
use serde::{Serialize, Serializer};

use super::Family;
use super::description::Builder;
use super::grid::Grid;
use super::options::Settings;
use super::search::{Cost, Shape};
use crate::AnyLearner;
use crate::modelling::any::retype;

impl Family {
    /// Its name for programs, such as `rbf-svm`. Its name for people is what it displays as.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    /// The families that can be chosen by name: those that have a learner.
    #[doc(hidden)]
    pub fn built_in() -> impl Iterator<Item = Self> {
        let has_learner = |family: &Self| family.suits(true).or(family.suits(false)).is_ok();
        Self::ALL.iter().copied().filter(has_learner)
    }

    /// Whether it can predict this kind of target, or else why not.
    #[doc(hidden)]
    pub fn suits(self, has_classes: bool) -> std::result::Result<(), String> {
        let description = self.description();
        let reason = match (description.regressor, description.classifier) {
            (None, None) => "it stands for a program's own learner, and none was given",
            (None, Some(_)) if !has_classes => "it predicts classes, and the target is a quantity",
            (Some(_), None) if has_classes => "it predicts a quantity, and the target is a class",
            (Some(_), _) | (_, Some(_)) => return Ok(()),
        };
        Err(reason.into())
    }

    /// Its learner with these settings, without preprocessing.
    #[doc(hidden)]
    pub fn learner<T: Target>(self, settings: &Settings) -> Result<AnyLearner<T>> {
        let description = self.description();
        // At most one of the two is a builder for `T`.
        let regressor: Option<Builder<T>> = description.regressor.and_then(retype);
        let classifier: Option<Builder<T>> = description.classifier.and_then(retype);
        match regressor.or(classifier) {
            Some(build) => build(settings),
            None => Err(Error::Unsupported(format!(
                "the {self} cannot predict this kind of target; choose another model"
            ))),
        }
    }

    /// The candidates that a study tries, each behind the preprocessing that it wants.
    pub(crate) fn grid<T: Target>(
        self,
        shape: &Shape,
        seed: u32,
        has_log_target: bool,
    ) -> Result<Grid<T>> {
        let axes = (self.description().axes)(shape);
        Grid::new(axes, &Settings::new(seed, shape.rows as f64), |settings| {
            let learner = self.learner(settings)?.prepared();
            Ok(if has_log_target {
                learner.on_log_target()
            } else {
                learner
            })
        })
    }

    /// What it takes to fit its whole grid once, on so many of the table's rows.
    pub(crate) fn cost(self, shape: &Shape, rows: usize) -> Cost {
        (self.description().cost)(&Shape { rows, ..*shape })
    }

    fn place_in_list(self) -> Option<usize> {
        Self::ALL.iter().position(|&family| family == self)
    }
}

impl Ord for Family {
    fn cmp(&self, other: &Self) -> Ordering {
        self.place_in_list().cmp(&other.place_in_list())
    }
}

impl PartialOrd for Family {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.description().label)
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: Vec<&str> = Self::ALL.iter().map(|family| family.name()).collect();
        Ok(Self::ALL[find_name("model", name, &names)?])
    }
}

impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
