//! One decision tree.

use aula_base::{Class, Result};
use aula_models::{
    DecisionTreeClassifier, DecisionTreeClassifierModel, DecisionTreeRegressor,
    DecisionTreeRegressorModel,
};

use super::description::{Description, Priority};
use super::options::{Given, MAX_DEPTH, MIN_LEAF, NO_SCALE, Settings};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "tree",
    label: "decision tree",
    help: "One decision tree",
    title: |_, _| "A decision tree",
    options: &[
        MAX_DEPTH.by_default("no limit"),
        MIN_LEAF.by_default("1"),
        NO_SCALE,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Add features, or grow a deeper tree; more rows alone will not help.",
    for_variance: "Collect more rows, grow a shallower tree, or average many trees in a forest.",
};

/// A larger tree is too long to read.
const MOST_PRINTED_LEAVES: usize = 32;

models! {
    regressor DecisionTreeRegressorModel = "tree_regressor",
    classifier DecisionTreeClassifierModel = "tree_classifier",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let tree = DecisionTreeRegressor::new()
        .seed(settings.seed)
        .given(settings.count(MAX_DEPTH), DecisionTreeRegressor::max_depth)
        .given(settings.count(MIN_LEAF), DecisionTreeRegressor::min_leaf);
    Ok(tree.into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    let tree = DecisionTreeClassifier::new()
        .seed(settings.seed)
        .given(settings.count(MAX_DEPTH), DecisionTreeClassifier::max_depth)
        .given(settings.count(MIN_LEAF), DecisionTreeClassifier::min_leaf);
    Ok(tree.into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    let depths = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
    vec![Axis::new(MAX_DEPTH, "depth", &depths).limit(1.0)]
}

fn cost(shape: &Shape) -> Cost {
    Cost::new(shape, shape.cells() * (shape.rows as f64).log2() * 20.0)
}

impl FamilyLearner for DecisionTreeRegressor {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl FamilyLearner for DecisionTreeClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl Inspect for DecisionTreeRegressorModel {
    tree_shap!(regressor);

    fn rules(&self) -> Option<String> {
        (self.n_leaves() <= MOST_PRINTED_LEAVES).then(|| format!("{self:.4}"))
    }
}
impl Inspect for DecisionTreeClassifierModel {
    tree_shap!(classifier);

    fn rules(&self) -> Option<String> {
        (self.n_leaves() <= MOST_PRINTED_LEAVES).then(|| format!("{self:.4}"))
    }
}
