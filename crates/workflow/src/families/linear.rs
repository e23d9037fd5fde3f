//! Least squares and ridge regression.

use aula_base::{Dataset, Result};
use aula_data::Task;
use aula_models::{Inference, LinearModel, LinearRegression, Ridge};

use super::description::{Description, Priority};
use super::options::{ALPHA, C, Given, LAMBDA, NO_INTERCEPT, NO_SCALE, Settings};
use super::search::{Axis, Cost, Preset, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Coefficients, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "linear",
    label: "linear regression",
    help: "Least squares, or ridge with a penalty",
    title,
    options: &[LAMBDA.by_default("0"), C, ALPHA, NO_INTERCEPT, NO_SCALE],
    regressor: Some(regressor),
    classifier: None,
    models: MODELS,
    priority: Priority::Main,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Add features, such as ratios, squares or products of those that you have, or use \
        a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the penalty.",
};

models! {
    regressor LinearModel = "linear",
}

fn title(settings: &Settings, _: Task) -> &'static str {
    if settings.has_penalty() {
        "Ridge regression"
    } else {
        "Linear regression"
    }
}

pub(super) fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let ridge = Ridge::new()
        .lambda(0.0)
        .intercept(!settings.has(NO_INTERCEPT))
        .given(settings.number(LAMBDA), Ridge::lambda)
        .given(settings.number(C), Ridge::c)
        .given(settings.number(ALPHA), Ridge::alpha);
    Ok(ridge.into())
}

fn axes(shape: &Shape) -> Vec<Axis> {
    let log_target = shape.tries_log_target.then(Preset::log_target);
    let targets = Axis::presets([Preset::default()].into_iter().chain(log_target));
    vec![targets, penalties()]
}

pub(super) fn penalties() -> Axis {
    let lambdas = [
        1e3, 100.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8,
    ];
    Axis::new(LAMBDA, "λ", &lambdas)
}

/// One Gram matrix, and a factorisation for each λ.
pub(super) fn cost(shape: &Shape) -> Cost {
    let shape = &shape.sparse();
    let rank = shape.rank();
    Cost::new(
        shape,
        shape.cells() * (15.0 + 0.03 * rank) + 0.2 * rank.powi(3),
    )
}

impl FamilyLearner for Ridge {
    /// Only a penalty depends on the columns' units.
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
            .sparse()
            .scale(!self.has_inference())
            .centre(self.clone().intercept(true) == *self)
    }

    fn has_inference(&self) -> bool {
        [self.clone().lambda(0.0), self.clone().alpha(0.0)].contains(self)
    }
}

impl FamilyLearner for LinearRegression {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().sparse().scale(false)
    }

    fn has_inference(&self) -> bool {
        true
    }
}

impl Inspect for LinearModel {
    fn coefficients(&self) -> Option<Coefficients> {
        Some(Coefficients::of_quantity(self.equation(), self.schema()))
    }

    fn inference(&self, terms: &Dataset<f64>, is_robust: bool) -> Option<Result<Inference>> {
        Some(if is_robust {
            self.robust_inference(terms)
        } else {
            self.inference(terms)
        })
    }
}
