//! Gradient-boosted trees.

use aula_base::{Class, Result, find_name};
use aula_models::{
    BoostingLoss, GradientBoostingClassifier, GradientBoostingClassifierModel,
    GradientBoostingRegressor, GradientBoostingRegressorModel, Monotone,
};

use super::description::{Description, Priority};
use super::options::{Given, MIN_LEAF, ModelOption, NO_SCALE, Settings, TREES, ValueKind};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "boosting",
    label: "boosted-tree model",
    help: "Gradient-boosted trees",
    title: |_, _| "Gradient boosting",
    options: &[
        TREES.by_default("as many as help on held-out rows"),
        LEARNING_RATE.by_default("0.1"),
        LEAVES.by_default("31"),
        MIN_LEAF.by_default("20, or fewer on a small table"),
        LOSS.by_default("squared"),
        QUANTILE,
        INCREASING,
        DECREASING,
        L2.by_default("1"),
        ROW_FRACTION.by_default("1"),
        COLUMN_FRACTION.by_default("1"),
        BINS.by_default("255"),
        RANDOM_SPLITS,
        SPLIT_NOISE.by_default("0"),
        SYMMETRIC,
        SHARED_TREES,
        NO_SCALE,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    gives_probabilities: true,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features that carry new information, or grow more trees or more leaves; more rows \
        alone will not help.",
    for_variance: "Collect more rows, grow fewer trees or fewer leaves, or put more rows in each leaf.",
};

pub(super) const LEARNING_RATE: ModelOption = ModelOption::new(
    "learning-rate",
    ValueKind::Positive,
    "The share of its step that each tree takes",
);

pub(super) const LEAVES: ModelOption =
    ModelOption::new("leaves", ValueKind::Count(256), "The most leaves of a tree");

const LOSS_NAMES: [&str; 3] = ["squared", "absolute", "poisson"];
const LOSSES: [BoostingLoss; 3] = [
    BoostingLoss::Squared,
    BoostingLoss::Absolute,
    BoostingLoss::Poisson,
];

pub(super) const LOSS: ModelOption = ModelOption::new(
    "loss",
    ValueKind::Word(&LOSS_NAMES),
    "For a quantity, the error to lower: for its mean, its median, or the mean of counts",
)
.in_group("aim");

pub(super) const QUANTILE: ModelOption = ModelOption::new(
    "quantile",
    ValueKind::Fraction,
    "Predict this quantile of a quantity, such as 0.9",
)
.in_group("aim");

pub(super) const INCREASING: ModelOption = ModelOption::new(
    "increasing",
    ValueKind::Columns,
    "Columns that may only raise the prediction, or the probability of the later of two sorted classes",
);

pub(super) const DECREASING: ModelOption = ModelOption::new(
    "decreasing",
    ValueKind::Columns,
    "Columns that may only lower it",
);

pub(super) const L2: ModelOption = ModelOption::new(
    "l2",
    ValueKind::NonNegative,
    "The penalty on a leaf's value",
);

pub(super) const ROW_FRACTION: ModelOption = ModelOption::new(
    "row-fraction",
    ValueKind::Positive,
    "The share of the rows that chooses each tree's splits",
);

pub(super) const COLUMN_FRACTION: ModelOption = ModelOption::new(
    "column-fraction",
    ValueKind::Positive,
    "The share of the columns that each tree may use",
);

pub(super) const BINS: ModelOption = ModelOption::new(
    "bins",
    ValueKind::Count(255),
    "The most bins of a column of numbers",
);

pub(super) const RANDOM_SPLITS: ModelOption = ModelOption::new(
    "random-splits",
    ValueKind::Switch,
    "Try one random cut of each column, not all",
);

pub(super) const SPLIT_NOISE: ModelOption = ModelOption::new(
    "split-noise",
    ValueKind::NonNegative,
    "Noise in the choice among columns; 1 is about what a split gains by chance",
);

pub(super) const SYMMETRIC: ModelOption = ModelOption::new(
    "symmetric",
    ValueKind::Switch,
    "Give all the leaves at one depth the same split",
);

pub(super) const SHARED_TREES: ModelOption = ModelOption::new(
    "shared-trees",
    ValueKind::Switch,
    "Grow one tree a round for all the classes, not one for each",
);

models! {
    regressor GradientBoostingRegressorModel = "boosting_regressor",
    classifier GradientBoostingClassifierModel = "boosting_classifier",
}

/// A learner with the options that do not depend on the kind of target.
macro_rules! with_settings {
    ($Learner:ident, $settings:ident) => {{
        let mut learner = $Learner::new()
            .seed($settings.seed)
            .given($settings.count(TREES), $Learner::trees)
            .given($settings.number(LEARNING_RATE), $Learner::learning_rate)
            .given($settings.count(LEAVES), $Learner::leaves)
            .given($settings.count(MIN_LEAF), $Learner::min_leaf)
            .given($settings.number(L2), $Learner::l2)
            .given($settings.number(ROW_FRACTION), $Learner::row_fraction)
            .given($settings.number(COLUMN_FRACTION), $Learner::column_fraction)
            .given($settings.count(BINS), $Learner::bins)
            .given($settings.number(SPLIT_NOISE), $Learner::split_noise)
            .random_splits($settings.has(RANDOM_SPLITS))
            .symmetric($settings.has(SYMMETRIC));
        for (option, direction) in [
            (INCREASING, Monotone::Increasing),
            (DECREASING, Monotone::Decreasing),
        ] {
            for column in $settings.words(option) {
                learner = learner.monotone(column, direction);
            }
        }
        learner
    }};
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    settings.refuse(&[SHARED_TREES], "boosting for a quantity")?;
    let loss = match (settings.number(QUANTILE), settings.words(LOSS).first()) {
        (Some(quantile), _) => BoostingLoss::Quantile(quantile),
        (None, Some(name)) => LOSSES[find_name("loss", name, &LOSS_NAMES)?],
        (None, None) => BoostingLoss::Squared,
    };
    Ok(with_settings!(GradientBoostingRegressor, settings)
        .loss(loss)
        .into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    settings.refuse(&[LOSS, QUANTILE], "boosting for classes")?;
    let learner = with_settings!(GradientBoostingClassifier, settings);
    Ok(learner.shared_trees(settings.has(SHARED_TREES)).into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    vec![Axis::new(
        TREES,
        "trees",
        &[12.0, 25.0, 50.0, 100.0, 200.0, 400.0],
    )]
}

fn cost(shape: &Shape) -> Cost {
    let trees = 400.0
        * if shape.classes > 2 {
            shape.classes as f64
        } else {
            1.0
        };
    // Searching a tree's bins takes as long as adding this many rows to them.
    let rows = shape.rows as f64 + 12_000.0;
    Cost::new(shape, trees * rows * (shape.width as f64 + 4.0) * 2.0)
}

impl FamilyLearner for GradientBoostingRegressor {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::native()
    }
}

impl FamilyLearner for GradientBoostingClassifier {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::native()
    }
}

impl Inspect for GradientBoostingRegressorModel {}
impl Inspect for GradientBoostingClassifierModel {}
