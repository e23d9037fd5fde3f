//! Extremely randomised trees.

use aula_base::{Class, Result};
use aula_models::{
    ExtraTreesClassifier, ExtraTreesClassifierModel, ExtraTreesRegressor, ExtraTreesRegressorModel,
};

use super::description::{Description, Priority};
use super::forest::{self, forest_with};
use super::options::{MIN_LEAF, Settings};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "extra-trees",
    label: "extra-trees model",
    help: "Extremely randomised trees: a forest whose cuts are drawn at random",
    title: |_, _| "An extremely randomised forest",
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Usual,
    axes,
    cost,
    ..forest::DESCRIPTION
};

models! {
    regressor ExtraTreesRegressorModel = "extra_trees_regressor",
    classifier ExtraTreesClassifierModel = "extra_trees_classifier",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    Ok(forest_with!(ExtraTreesRegressor, settings).into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    Ok(forest_with!(ExtraTreesClassifier, settings).into())
}

fn axes(shape: &Shape) -> Vec<Axis> {
    let mut axes = vec![Axis::new(MIN_LEAF, "rows in a leaf", &[5.0, 1.0]).limit(1.0)];
    axes.extend(forest::columns_of_a_regressor(shape));
    axes
}

fn cost(shape: &Shape) -> Cost {
    let rows = shape.rows as f64;
    let columns = forest::columns_per_split(shape) as f64;
    Cost::new(shape, rows * rows.log2() * (4.0 + columns) * 900.0)
}

impl FamilyLearner for ExtraTreesRegressor {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl FamilyLearner for ExtraTreesClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl Inspect for ExtraTreesRegressorModel {
    tree_shap!(regressor);
}

impl Inspect for ExtraTreesClassifierModel {
    tree_shap!(classifier);
}
