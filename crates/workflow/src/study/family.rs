//! The kinds of model that a study tries, and their settings.

use std::fmt;
use std::str::FromStr;

use aula_base::{Error, Result, find_name};
use serde::{Serialize, Serializer};

use crate::Preprocessing;

/// A kind of model. They are ordered from the simplest up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// The mean, or the commonest class. It is always tried.
    Baseline,
    /// Ridge regression, along its path of λ.
    Linear,
    /// Logistic or softmax regression, along its path of λ.
    Logistic,
    /// The linear SVM, at several λ.
    LinearSvm,
    /// Ridge or logistic regression on the columns, their squares and their products.
    Degree2,
    /// A decision tree, at several depths. It is tried only when asked for.
    Tree,
    /// The nearest neighbours, at several k. It is tried only when asked for.
    Knn,
    /// The SVM with an RBF kernel, at several C.
    RbfSvm,
    /// A random forest, at several sizes of leaf.
    Forest,
    /// A network with one hidden layer. It is tried only when asked for.
    Mlp,
}

/// Each family's name for programs and for people, in the order of the variants.
const NAMES: [(Family, &str, &str); 10] = [
    (Family::Baseline, "baseline", "baseline"),
    (Family::Linear, "linear", "linear regression"),
    (Family::Logistic, "logistic", "logistic regression"),
    (Family::LinearSvm, "svm", "linear SVM"),
    (Family::Degree2, "degree-2", "degree-2 model"),
    (Family::Tree, "tree", "decision tree"),
    (Family::Knn, "knn", "nearest-neighbour model"),
    (Family::RbfSvm, "rbf-svm", "RBF SVM"),
    (Family::Forest, "forest", "random forest"),
    (Family::Mlp, "mlp", "neural network"),
];

impl Family {
    /// Its name for programs, such as `rbf-svm`. Its name for people is what it displays as.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The name of its one setting, and the values to try from the simplest model up.
    pub(super) fn grid(self, has_classes: bool) -> (&'static str, &'static [f64]) {
        match self {
            Self::Baseline | Self::Mlp => ("", &[0.0]),
            Self::Linear | Self::Degree2 if !has_classes => (
                "λ",
                &[
                    1e3, 100.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6,
                    1e-8,
                ],
            ),
            Self::Linear | Self::Logistic => (
                "λ",
                &[
                    10.0, 1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6,
                ],
            ),
            Self::Degree2 => ("λ", &[1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5]),
            Self::LinearSvm => ("λ", &[0.1, 0.01, 1e-3, 1e-4]),
            Self::Tree => ("depth", &[1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0]),
            Self::Knn => ("k", &[101.0, 51.0, 25.0, 11.0, 5.0, 3.0, 1.0]),
            Self::RbfSvm => ("C", &[0.3, 3.0, 30.0]),
            Self::Forest => ("rows in a leaf", &[25.0, 5.0, 1.0]),
        }
    }

    /// What is done to the columns first, inside each fold.
    pub(super) fn preprocessing(self, max_levels: usize) -> Option<Preprocessing> {
        let degree = if self == Self::Degree2 { 2 } else { 1 };
        let needs_scaling = !matches!(self, Self::Tree | Self::Forest);
        (self != Self::Baseline).then(|| {
            Preprocessing::new()
                .max_levels(max_levels)
                .degree(degree)
                .scale(needs_scaling)
        })
    }

    /// Whether predicting a row costs no more than reading it.
    pub(super) fn predicts_quickly(self) -> bool {
        matches!(
            self,
            Self::Baseline | Self::Linear | Self::Logistic | Self::LinearSvm | Self::Tree
        )
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES[*self as usize].2)
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(NAMES[find_name("model", name, &NAMES.map(|(_, name, _)| name))?].0)
    }
}

impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
