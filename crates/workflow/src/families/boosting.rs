//! Gradient-boosted trees.

use aula_base::{Class, Result, find_name};
use aula_models::{
    BoostingLoss, GradientBoostingClassifier, GradientBoostingClassifierModel,
    GradientBoostingRegressor, GradientBoostingRegressorModel, Monotone,
};

use super::description::{Description, Priority};
use super::options::{Given, MIN_LEAF, ModelOption, NO_SCALE, Settings, TREES, Value, ValueKind};
use super::search::{Axis, Cost, Effort, Preset, Shape};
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
    priority: Priority::Main,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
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
    "Columns that may only raise the prediction, or the positive class's probability",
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
        for (option, direction) in constraints($settings) {
            for column in $settings.words(option) {
                learner = learner.monotone(column, direction);
            }
        }
        learner
    }};
}

/// Each option's direction. A learner's is about the second of two classes, and the user's about the positive one.
fn constraints(settings: &Settings) -> [(ModelOption, Monotone); 2] {
    if settings.first_class_is_positive {
        [
            (INCREASING, Monotone::Decreasing),
            (DECREASING, Monotone::Increasing),
        ]
    } else {
        [
            (INCREASING, Monotone::Increasing),
            (DECREASING, Monotone::Decreasing),
        ]
    }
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

/// Fewer rows than this are overfitted by large trees.
const FEW_ROWS: usize = 3_000;
/// With fewer rows than this, symmetric trees are the best single kind.
const ROWS_FOR_DEEP_TREES: usize = 20_000;
/// A table with fewer cells than this can afford more rounds.
const FEW_CELLS: usize = 10_000;
/// Fewer rows cannot tell the kinds of tree apart. On more, one kind on all the rows beats several on a sample.
const ROWS_FOR_EVERY_KIND: std::ops::Range<usize> = 100..100_000;
/// A tree draws at most about this many columns, and a wider table gets one kind of tree.
const MANY_COLUMNS: usize = 300;

/// Past this many classes, only deep trees have the leaves to tell them apart.
const MANY_CLASSES: usize = 12;

const ROUNDS: [f64; 10] = [
    25.0, 50.0, 100.0, 160.0, 250.0, 400.0, 640.0, 1_000.0, 1_600.0, 2_500.0,
];

fn axes(shape: &Shape) -> Vec<Axis> {
    let mut axes = vec![
        Axis::presets(kinds_of_tree(shape)),
        Axis::new(TREES, "trees", rounds(shape)),
    ];
    if shape.classes > 2 {
        axes.push(Axis::presets([
            Preset::default().with(SHARED_TREES, Value::On)
        ]));
    }
    axes
}

/// Trees that go wrong in different ways, so that their blend is better than the best of them.
fn kinds_of_tree(shape: &Shape) -> Vec<Preset> {
    let pace = pace(shape);
    let columns = shape.columns as f64;
    let most_drawn = MANY_COLUMNS as f64 / columns;
    let deep = Preset::new("deep")
        .number(LEAVES, if shape.rows < FEW_ROWS { 16.0 } else { 48.0 })
        .number(LEARNING_RATE, 0.05 * pace)
        .number(ROW_FRACTION, 0.75)
        .number(COLUMN_FRACTION, most_drawn.min(0.6));
    // Among few columns, each may be needed in every tree.
    let symmetric = |name| {
        Preset::new(name)
            .with(SYMMETRIC, Value::On)
            .number(LEAVES, 64.0)
            .number(LEARNING_RATE, 0.06 * pace)
            .number(MIN_LEAF, 1.0)
            .number(L2, 3.0)
            .number(SPLIT_NOISE, 1.0)
            .number(ROW_FRACTION, 0.8)
            .number(
                COLUMN_FRACTION,
                (12.0 / columns).clamp(0.3, 1.0).min(most_drawn),
            )
    };
    let shallow = Preset::new("shallow")
        .with(RANDOM_SPLITS, Value::On)
        .number(LEAVES, 12.0)
        .number(LEARNING_RATE, 0.08 * pace)
        .number(MIN_LEAF, 4.0)
        .number(L2, 3.0)
        .number(COLUMN_FRACTION, most_drawn.min(0.4));
    // Counts and prices tend to move by factors, which a log link turns into sums.
    let poisson = symmetric("Poisson").with(LOSS, Value::Words(vec!["poisson".into()]));

    if shape.classes > MANY_CLASSES {
        vec![deep]
    } else if has_every_kind(shape) {
        let mut kinds = vec![deep, symmetric("symmetric"), shallow];
        kinds.extend(shape.is_skewed.then_some(poisson));
        kinds
    } else if shape.rows < ROWS_FOR_DEEP_TREES && shape.classes <= 2 {
        vec![symmetric("symmetric")]
    } else {
        vec![deep]
    }
}

fn has_every_kind(shape: &Shape) -> bool {
    match shape.effort {
        Effort::Quick => false,
        Effort::Normal => {
            ROWS_FOR_EVERY_KIND.contains(&shape.rows) && shape.columns <= MANY_COLUMNS
        }
        Effort::Thorough => true,
    }
}

/// How many times the usual step each tree takes.
fn pace(shape: &Shape) -> f64 {
    match shape.effort {
        Effort::Thorough => 0.5,
        _ if has_every_kind(shape) => 1.0,
        Effort::Quick | Effort::Normal => 2.0,
    }
}

fn rounds(shape: &Shape) -> &'static [f64] {
    let is_cheap = has_every_kind(shape) && shape.rows * shape.columns < FEW_CELLS;
    let usual = if is_cheap { 1_600.0 } else { 1_000.0 };
    // Few rows are soon learnt.
    let most = (usual / pace(shape).powf(1.3)).min(3.0 * shape.rows as f64 + 50.0);
    &ROUNDS[..ROUNDS.partition_point(|&rounds| rounds <= 1.05 * most)]
}

fn cost(shape: &Shape) -> Cost {
    let trees = kinds_of_tree(shape).len() as f64 * rounds(shape).last().unwrap_or(&0.0);
    let outputs = if shape.classes > 2 {
        shape.classes as f64 / 4.0
    } else {
        1.0
    };
    // Trees take a category as one column. Searching a tree's bins takes as long as adding this many rows to them.
    let columns = Shape {
        width: shape.columns,
        ..*shape
    };
    let rows = shape.rows as f64 + 2_500.0;
    Cost::new(
        &columns,
        trees * outputs * rows * (shape.columns as f64 + 20.0) * 0.15,
    )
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

impl Inspect for GradientBoostingRegressorModel {
    tree_shap!(regressor);

    fn rounds(&self) -> Option<usize> {
        Some(self.n_rounds())
    }
}
impl Inspect for GradientBoostingClassifierModel {
    tree_shap!(classifier);

    fn rounds(&self) -> Option<usize> {
        Some(self.n_rounds())
    }
}
