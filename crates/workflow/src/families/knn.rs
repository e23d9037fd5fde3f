//! The nearest neighbours.

use aula_base::{Class, Result};
use aula_models::{
    KNeighboursClassifier, KNeighboursClassifierModel, KNeighboursRegressor,
    KNeighboursRegressorModel,
};

use super::description::{Description, Priority};
use super::options::{ModelOption, NO_SCALE, Settings, ValueKind};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "knn",
    label: "nearest-neighbour model",
    help: "The nearest rows' vote or mean",
    title: |_, _| "A nearest-neighbour model",
    options: &[NEIGHBOURS.by_default("5"), NO_SCALE],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Drop features that only add noise to the distances, or let fewer neighbours \
        vote.",
    for_variance: "Collect more rows, use fewer features, or let more neighbours vote.",
};

const NEIGHBOURS: ModelOption = ModelOption::new(
    "neighbours",
    ValueKind::Count(1_000_000),
    "How many rows vote",
)
.also_named(&["k", "neighbors"]);

models! {
    regressor KNeighboursRegressorModel = "knn_regressor",
    classifier KNeighboursClassifierModel = "knn_classifier",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    Ok(KNeighboursRegressor::new(neighbours(settings)).into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    Ok(KNeighboursClassifier::new(neighbours(settings)).into())
}

fn neighbours(settings: &Settings) -> usize {
    settings.count(NEIGHBOURS).unwrap_or(5)
}

fn axes(_: &Shape) -> Vec<Axis> {
    let counts = [101.0, 51.0, 25.0, 11.0, 5.0, 3.0, 1.0];
    vec![Axis::new(NEIGHBOURS, "k", &counts).limit(1.0)]
}

/// The work is in predicting: a distance from each scored row to each training row.
fn cost(shape: &Shape) -> Cost {
    let rows = shape.rows as f64;
    let per_distance = 5.0 + 0.2 * shape.width as f64;
    Cost::new(shape, rows * rows.min(25_000.0) * per_distance)
}

impl FamilyLearner for KNeighboursRegressor {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl FamilyLearner for KNeighboursClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl Inspect for KNeighboursRegressorModel {}
impl Inspect for KNeighboursClassifierModel {}
