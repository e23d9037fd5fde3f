//! What the rest of aula asks of a family.

use aula_base::{Class, Result};
use aula_data::Task;

use super::options::{ModelOption, Settings};
use super::search::{Axis, Cost, Shape};
use crate::AnyLearner;
use crate::modelling::any::ModelKind;

/// Makes a learner from settings. It fails if they make no sense, whatever the data.
pub type Builder<T> = fn(&Settings) -> Result<AnyLearner<T>>;

/// A family of models. Every field must be given, so a new family cannot forget one.
///
/// The columns that a family wants can depend on its settings, so each learner gives them, as a `FamilyLearner`.
pub struct Description {
    /// Its name for programs and the command: `rbf-svm`.
    pub name: &'static str,
    /// Its name in a sentence, after "the": `RBF SVM`.
    pub label: &'static str,
    /// Its line in the command's help.
    pub help: &'static str,
    /// The name of one fit, to start a sentence: `Ridge regression`.
    pub title: fn(&Settings, Task) -> &'static str,

    /// The options that it takes. The command refuses any other.
    pub options: &'static [ModelOption],
    /// Its learner of a quantity, if it has one.
    pub regressor: Option<Builder<f64>>,
    /// Its learner of classes, if it has one.
    pub classifier: Option<Builder<Class>>,
    /// Its models, as `models!` lists them.
    pub(crate) models: &'static [ModelKind],

    /// When a study tries it.
    pub priority: Priority,
    /// The options that a study varies. It tries every combination of their values.
    pub(crate) axes: fn(&Shape) -> Vec<Axis>,
    /// What it takes to fit all those candidates once, on rows of this shape.
    pub(crate) cost: fn(&Shape) -> Cost,
    /// Whether the log loss chooses among settings that the study's metric cannot tell apart.
    pub breaks_ties_by_log_loss: bool,

    /// Whether predicting a row costs no more than reading it.
    pub predicts_quickly: bool,
    /// Whether a person can read from the fitted model how it predicts.
    pub is_readable: bool,
    /// What to try if it is too simple for the data.
    pub for_bias: &'static str,
    /// What to try if it fits its training rows much better than new ones.
    pub for_variance: &'static str,
}

/// When a study tries a family.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Always, since the others are measured against it.
    Baseline,
    /// By default, and even on a table that is too large for the others. Each task has one such family.
    Main,
    /// By default.
    Usual,
    /// Only when the user names it.
    WhenNamed,
}
