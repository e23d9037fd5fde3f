//! A small neural network: the multilayer perceptron.

use aula_base::{Class, Result};
use aula_models::{MlpClassifier, MlpClassifierModel, MlpRegressor, MlpRegressorModel};

use super::description::{Description, Priority};
use super::options::{ALPHA, C, Given, LAMBDA, MAX_ITERATIONS, ModelOption, Settings, ValueKind};
use super::search::{Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "mlp",
    label: "neural network",
    help: "A small neural network",
    title: |_, _| "A neural network",
    options: &[
        LAMBDA,
        C,
        ALPHA.by_default("0.0001"),
        HIDDEN.by_default("100"),
        MAX_ITERATIONS,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes: |_| Vec::new(),
    cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features, or give the network more units or more epochs; more rows alone \
        will not help.",
    for_variance: "Collect more rows, use fewer features or units, or raise the penalty.",
};

const HIDDEN: ModelOption = ModelOption::new(
    "hidden",
    ValueKind::Counts(100_000),
    "The units in each hidden layer",
);

models! {
    regressor MlpRegressorModel = "mlp_regressor",
    classifier MlpClassifierModel = "mlp_classifier",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let network = MlpRegressor::new()
        .seed(settings.seed)
        .given(settings.alpha(), MlpRegressor::alpha)
        .given(settings.counts(HIDDEN), MlpRegressor::hidden_layers)
        .given(settings.count(MAX_ITERATIONS), MlpRegressor::max_epochs);
    Ok(network.into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    let network = MlpClassifier::new()
        .seed(settings.seed)
        .given(settings.alpha(), MlpClassifier::alpha)
        .given(settings.counts(HIDDEN), MlpClassifier::hidden_layers)
        .given(settings.count(MAX_ITERATIONS), MlpClassifier::max_epochs);
    Ok(network.into())
}

fn cost(shape: &Shape) -> Cost {
    let per_row = shape.width as f64 + shape.equations() + 20.0;
    Cost::new(shape, shape.rows as f64 * per_row * 6_000.0)
}

impl FamilyLearner for MlpRegressor {
    /// A network standardises the columns itself.
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().scale(false)
    }
}

impl FamilyLearner for MlpClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().scale(false)
    }
}

impl Inspect for MlpRegressorModel {}
impl Inspect for MlpClassifierModel {}
