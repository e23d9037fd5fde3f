//! Fitted trees and forests.

use std::fmt;

use aula_base::wording::significant;
use aula_base::{Class, Features, Model, Predictions, Result, Schema, Validate, find_name};
use aula_boosting::{ContributionScale, Contributions};
use serde::{Deserialize, Serialize};

use super::ensemble::Ensemble;
use super::flat::short;
use super::leaf::Shares;
use crate::nonlinear::guard;

/// What [`DecisionTreeClassifier`](crate::DecisionTreeClassifier) gives. It prints as rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DecisionTreeClassifierModel {
    pub(super) schema: Schema,
    pub(super) classes: Vec<String>,
    pub(super) ensemble: Ensemble<Shares>,
}

/// What [`DecisionTreeRegressor`](crate::DecisionTreeRegressor) gives. It prints as rules, and `{:.4}` rounds its
/// leaves to four significant digits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DecisionTreeRegressorModel {
    pub(super) schema: Schema,
    pub(super) ensemble: Ensemble<f64>,
}

/// What [`RandomForestClassifier`](crate::RandomForestClassifier) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RandomForestClassifierModel {
    pub(super) schema: Schema,
    pub(super) classes: Vec<String>,
    pub(super) ensemble: Ensemble<Shares>,
}

/// What [`RandomForestRegressor`](crate::RandomForestRegressor) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RandomForestRegressorModel {
    pub(super) schema: Schema,
    pub(super) ensemble: Ensemble<f64>,
}

/// What [`ExtraTreesClassifier`](crate::ExtraTreesClassifier) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExtraTreesClassifierModel {
    pub(super) schema: Schema,
    pub(super) classes: Vec<String>,
    pub(super) ensemble: Ensemble<Shares>,
}

/// What [`ExtraTreesRegressor`](crate::ExtraTreesRegressor) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExtraTreesRegressorModel {
    pub(super) schema: Schema,
    pub(super) ensemble: Ensemble<f64>,
}

macro_rules! of_every_model {
    ($($Model:ident),*) => {$(
        impl $Model {
            /// The columns that it was fitted to.
            pub fn schema(&self) -> &Schema {
                &self.schema
            }

            /// Each column's share of the fall in impurity on the training rows; all 0 if nothing was split. It favours
            /// columns with many distinct values.
            pub fn importances(&self) -> &[f64] {
                &self.ensemble.importances
            }

            /// The number of trees.
            pub fn n_trees(&self) -> usize {
                self.ensemble.trees.len()
            }

            /// The most splits between a root and a leaf.
            pub fn depth(&self) -> usize {
                self.ensemble.trees.iter().map(|tree| tree.depth()).max().unwrap_or(0)
            }

            /// The number of leaves, in all.
            pub fn n_leaves(&self) -> usize {
                self.ensemble.trees.iter().map(|tree| tree.n_leaves()).sum()
            }
        }
    )*};
}

of_every_model!(
    DecisionTreeClassifierModel,
    DecisionTreeRegressorModel,
    RandomForestClassifierModel,
    RandomForestRegressorModel,
    ExtraTreesClassifierModel,
    ExtraTreesRegressorModel
);

macro_rules! of_classes {
    ($($Model:ident),*) => {$(
        impl $Model {
            /// The classes' names, in sorted order.
            pub fn classes(&self) -> &[String] {
                &self.classes
            }

            /// Each column's SHAP value in the probability of one class. A row takes time in proportion to the leaves.
            pub fn contributions(&self, features: impl Into<Features>, class: &str) -> Result<Contributions> {
                let output = find_name("class", class, &self.classes)?;
                self.ensemble.contributions(&self.schema, &features.into(), output, ContributionScale::Probability)
            }
        }

        impl Model for $Model {
            type Target = Class;

            fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
                let shares = self.ensemble.predict(&self.schema, features, self.classes.len())?;
                Predictions::from_probabilities(&self.classes, shares)
            }
        }

        impl Validate for $Model {
            fn validate(&self) -> Result<()> {
                guard::stored_classes(&self.classes)?;
                self.ensemble.validate(&self.schema, self.classes.len())
            }
        }
    )*};
}

of_classes!(
    DecisionTreeClassifierModel,
    RandomForestClassifierModel,
    ExtraTreesClassifierModel
);

macro_rules! of_quantities {
    ($($Model:ident),*) => {$(
        impl $Model {
            /// Each column's SHAP value in the prediction. A row takes time in proportion to the leaves.
            pub fn contributions(&self, features: impl Into<Features>) -> Result<Contributions> {
                self.ensemble.contributions(&self.schema, &features.into(), 0, ContributionScale::Prediction)
            }
        }

        impl Model for $Model {
            type Target = f64;

            fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
                guard::quantities(self.ensemble.predict(&self.schema, features, 1)?.column(0).to_owned())
            }
        }

        impl Validate for $Model {
            fn validate(&self) -> Result<()> {
                self.ensemble.validate(&self.schema, 1)
            }
        }
    )*};
}

of_quantities!(
    DecisionTreeRegressorModel,
    RandomForestRegressorModel,
    ExtraTreesRegressorModel
);

impl fmt::Display for DecisionTreeClassifierModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |shares: &Shares| match shares[..] {
            [(class, _)] => self.classes[class].clone(),
            _ => {
                let parts = shares.iter().map(|&(class, share)| {
                    format!("{} {:.1}%", self.classes[class], 100.0 * share)
                });
                parts.collect::<Vec<_>>().join(", ")
            }
        };
        self.ensemble
            .trees
            .iter()
            .try_for_each(|tree| tree.write_rules(formatter, &self.schema, name))
    }
}

impl fmt::Display for DecisionTreeRegressorModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = formatter.precision();
        let name = |mean: &f64| match precision {
            Some(digits) => significant(*mean, digits.max(1)),
            None => short(*mean).to_string(),
        };
        self.ensemble
            .trees
            .iter()
            .try_for_each(|tree| tree.write_rules(formatter, &self.schema, name))
    }
}
