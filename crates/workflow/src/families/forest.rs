//! The random forest.

use aula_base::{Class, Result};
use aula_models::{
    RandomForestClassifier, RandomForestClassifierModel, RandomForestRegressor,
    RandomForestRegressorModel,
};

use super::description::{Description, Priority};
use super::options::{MAX_DEPTH, MIN_LEAF, ModelOption, NO_SCALE, Settings, TREES, ValueKind};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "forest",
    label: "random forest",
    help: "A random forest",
    title: |_, _| "A random forest",
    options: &[
        TREES.by_default("100"),
        MAX_DEPTH.by_default("no limit"),
        MIN_LEAF.by_default("1"),
        MAX_FEATURES.by_default("all, or their square root for classes"),
        NO_SCALE,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features that carry new information; more rows alone will not help.",
    for_variance: "Collect more rows, or drop features that only add noise. A forest always fits \
        its own rows closely, so the gap alone is no fault.",
};

pub(super) const MAX_FEATURES: ModelOption = ModelOption::new(
    "max-features",
    ValueKind::Count(1_000_000),
    "How many columns each split chooses among",
);

models! {
    regressor RandomForestRegressorModel = "forest_regressor",
    classifier RandomForestClassifierModel = "forest_classifier",
}

/// A forest of either kind, with the options that were given.
macro_rules! forest_with {
    ($Forest:ident, $settings:ident) => {{
        use super::forest::MAX_FEATURES;
        use super::options::{Given, MAX_DEPTH, MIN_LEAF, TREES};

        let max_features = $settings
            .count(MAX_FEATURES)
            .map(aula_models::MaxFeatures::Count);
        $Forest::new()
            .seed($settings.seed)
            .given($settings.count(MAX_DEPTH), $Forest::max_depth)
            .given($settings.count(MIN_LEAF), $Forest::min_leaf)
            .given($settings.count(TREES), $Forest::trees)
            .given(max_features, $Forest::max_features)
    }};
}
pub(super) use forest_with;

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    Ok(forest_with!(RandomForestRegressor, settings).into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    Ok(forest_with!(RandomForestClassifier, settings).into())
}

fn axes(shape: &Shape) -> Vec<Axis> {
    let mut axes = vec![Axis::new(MIN_LEAF, "rows in a leaf", &[25.0, 5.0, 1.0]).limit(1.0)];
    axes.extend(columns_of_a_regressor(shape));
    axes
}

/// A classifier takes √p columns by default, but a regressor would take them all.
pub(super) fn columns_of_a_regressor(shape: &Shape) -> Option<Axis> {
    (!shape.has_classes()).then(|| Axis::fixed(MAX_FEATURES, columns_per_split(shape) as f64))
}

/// The columns that each split chooses among: √p for classes, and for quantities half of them, up to 3√p.
pub(super) fn columns_per_split(shape: &Shape) -> usize {
    let root = shape.width.isqrt().max(1);
    if shape.has_classes() {
        root
    } else {
        (shape.width / 2).clamp(2, 3 * root)
    }
}

fn cost(shape: &Shape) -> Cost {
    let rows = shape.rows as f64;
    let columns = columns_per_split(shape) as f64;
    let for_classes = 1.0 + shape.classes as f64 / 20.0;
    Cost::new(
        shape,
        rows * rows.log2() * (2.0 + columns) * 600.0 * for_classes,
    )
}

impl FamilyLearner for RandomForestRegressor {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl FamilyLearner for RandomForestClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::for_trees()
    }
}

impl Inspect for RandomForestRegressorModel {
    tree_shap!(regressor);
}

impl Inspect for RandomForestClassifierModel {
    tree_shap!(classifier);
}
