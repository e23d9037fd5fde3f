//! Gaussian naive Bayes.

use aula_base::{Class, Result};
use aula_models::{GaussianNaiveBayes, GaussianNaiveBayesModel};

use super::description::{Description, Priority};
use super::options::{Given, ModelOption, NO_SCALE, Settings, ValueKind};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "naive-bayes",
    label: "naive Bayes model",
    help: "Bayes' rule, with independent and normally distributed columns",
    title: |_, _| "Naive Bayes",
    options: &[SMOOTHING.by_default("1e-9"), NO_SCALE],
    regressor: None,
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    gives_probabilities: true,
    predicts_quickly: true,
    is_readable: false,
    for_bias: "Drop columns that repeat each other, or use a model that weighs them together; more \
        rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the smoothing.",
};

const SMOOTHING: ModelOption = ModelOption::new(
    "smoothing",
    ValueKind::Positive,
    "The share of the largest variance that is added to every variance",
);

models! {
    classifier GaussianNaiveBayesModel = "gaussian_naive_bayes",
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    let bayes =
        GaussianNaiveBayes::new().given(settings.number(SMOOTHING), GaussianNaiveBayes::smoothing);
    Ok(bayes.into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    vec![Axis::new(SMOOTHING, "smoothing", &[0.1, 1e-3, 1e-6, 1e-9])]
}

fn cost(shape: &Shape) -> Cost {
    Cost::new(shape, shape.cells() * (40.0 + 5.0 * shape.classes as f64))
}

impl FamilyLearner for GaussianNaiveBayes {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().scale(false)
    }
}

impl Inspect for GaussianNaiveBayesModel {}
