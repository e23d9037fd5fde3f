//! Naive Bayes: multinomial for counts and text, and Gaussian for measurements.

use aula_base::{Class, Result};
use aula_models::{NaiveBayes, NaiveBayesModel};

use super::description::{Description, Priority};
use super::options::{Given, ModelOption, NO_SCALE, Settings, ValueKind};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "naive-bayes",
    label: "naive Bayes model",
    help: "Bayes' rule, with independent columns: multinomial for counts and text, otherwise Gaussian",
    title: |_, _| "Naive Bayes",
    options: &[
        GAUSSIAN,
        MULTINOMIAL,
        SMOOTHING.by_default("1e-9"),
        PSEUDO_COUNT.by_default("1"),
        NO_SCALE,
    ],
    regressor: None,
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    predicts_quickly: true,
    is_readable: false,
    for_bias: "Drop columns that repeat each other, or use a model that weighs them together; more \
        rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the smoothing.",
};

const GAUSSIAN: ModelOption = ModelOption::new(
    "gaussian",
    ValueKind::Switch,
    "Take every column as a normally distributed measurement",
)
.in_group("distribution");

const MULTINOMIAL: ModelOption = ModelOption::new(
    "multinomial",
    ValueKind::Switch,
    "Take every column as a count",
)
.in_group("distribution");

const PSEUDO_COUNT: ModelOption = ModelOption::new(
    "pseudo-count",
    ValueKind::Positive,
    "What is added to each class's total of each count",
);

const SMOOTHING: ModelOption = ModelOption::new(
    "smoothing",
    ValueKind::Positive,
    "The share of the largest variance that is added to every variance",
);

models! {
    classifier NaiveBayesModel = "naive_bayes",
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    let bayes = if settings.has(GAUSSIAN) {
        settings.refuse(&[PSEUDO_COUNT], "Gaussian naive Bayes")?;
        NaiveBayes::gaussian()
    } else if settings.has(MULTINOMIAL) {
        settings.refuse(&[SMOOTHING], "multinomial naive Bayes")?;
        NaiveBayes::multinomial()
    } else {
        NaiveBayes::new()
    };
    let bayes = bayes
        .given(settings.number(SMOOTHING), NaiveBayes::smoothing)
        .given(settings.number(PSEUDO_COUNT), NaiveBayes::pseudo_count);
    Ok(bayes.into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    vec![
        Axis::new(SMOOTHING, "smoothing", &[0.1, 1e-3, 1e-9]),
        Axis::new(PSEUDO_COUNT, "pseudo-count", &[1.0, 0.1, 0.01]),
    ]
}

fn cost(shape: &Shape) -> Cost {
    Cost::new(shape, shape.cells() * (40.0 + 5.0 * shape.classes as f64))
}

impl FamilyLearner for NaiveBayes {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().sparse().every_level().scale(false)
    }
}

impl Inspect for NaiveBayesModel {}
