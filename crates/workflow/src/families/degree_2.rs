//! Ridge or logistic regression on the columns, their squares and their products.

use aula_base::{Class, Result, Target};

use super::description::{Description, Priority};
use super::options::{ALPHA, C, LAMBDA, NO_INTERCEPT, NO_SCALE, Settings};
use super::search::{Axis, Cost, Shape};
use super::{linear, logistic};
use crate::AnyLearner;

pub(super) const DESCRIPTION: Description = Description {
    name: "degree-2",
    label: "degree-2 model",
    help: "Linear or logistic regression on the columns, their squares and their products",
    title: |_, _| "A degree-2 model",
    options: &[LAMBDA.by_default("0"), C, ALPHA, NO_INTERCEPT, NO_SCALE],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: &[],
    priority: Priority::Usual,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features, or use a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, or use fewer features: the products grow with the square of \
        their number.",
};

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    linear::regressor(settings).map(with_products)
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    logistic::classifier(settings).map(with_products)
}

fn with_products<T: Target>(learner: AnyLearner<T>) -> AnyLearner<T> {
    let preprocessing = learner.preprocessing().degree(2);
    learner.wanting(preprocessing)
}

fn axes(shape: &Shape) -> Vec<Axis> {
    if shape.has_classes() {
        vec![
            Axis::new(LAMBDA, "λ", &[1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5]),
            logistic::rough_fit(),
        ]
    } else {
        vec![linear::penalties()]
    }
}

fn cost(shape: &Shape) -> Cost {
    let expanded = Shape {
        width: shape.width * (shape.width + 3) / 2,
        stored_per_row: None,
        ..*shape
    };
    let mut cost = if shape.has_classes() {
        logistic::cost(&expanded)
    } else {
        linear::cost(&expanded)
    };
    // With more terms than rows the solvers crawl, and the products seldom help.
    if expanded.width > shape.rows {
        cost.seconds *= 10.0;
    }
    cost
}
