//! The lasso and the elastic net, for a quantity or for classes.

use aula_base::{Class, Result};
use aula_data::Task;
use aula_models::{Lasso, LogisticLasso};

use super::description::{Description, Priority};
use super::options::{
    ALPHA, C, Given, MAX_ITERATIONS, ModelOption, NO_INTERCEPT, NO_SCALE, Settings, ValueKind,
};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::FamilyLearner;
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "lasso",
    label: "lasso",
    help: "Linear or logistic regression with an L1 penalty, which sets some weights to 0",
    title,
    options: &[
        ALPHA.by_default("1 for a quantity"),
        C.by_default("1 for classes"),
        ALPHA_SHARE,
        L1_RATIO.by_default("1"),
        NO_INTERCEPT,
        NO_SCALE,
        MAX_ITERATIONS,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    // Its models are those of the linear and logistic families.
    models: &[],
    priority: Priority::WhenNamed,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Lower the penalty, add features such as ratios or products of those that you have, \
        or use a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, or raise the penalty so that fewer features are kept.",
};

const ALPHA_SHARE: ModelOption = ModelOption::new(
    "alpha-share",
    ValueKind::Positive,
    "The penalty, as a share of the least α that sets every weight to 0",
)
.in_group("penalty");

const L1_RATIO: ModelOption = ModelOption::new(
    "l1-ratio",
    ValueKind::Fraction,
    "The share of the penalty that is L1; the rest is L2, as in the elastic net",
);

fn title(settings: &Settings, task: Task) -> &'static str {
    let is_mixed = settings.number(L1_RATIO).is_some_and(|ratio| ratio < 1.0);
    match (is_mixed, task == Task::Regression) {
        (false, true) => "The lasso",
        (true, true) => "The elastic net",
        (false, false) => "The logistic lasso",
        (true, false) => "The logistic elastic net",
    }
}

/// The two learners have the same setters.
macro_rules! with_settings {
    ($Learner:ident, $settings:ident) => {
        $Learner::new()
            .intercept(!$settings.has(NO_INTERCEPT))
            .given($settings.number(ALPHA), $Learner::alpha)
            .given($settings.number(C), $Learner::c)
            .given($settings.number(ALPHA_SHARE), $Learner::alpha_share)
            .given($settings.number(L1_RATIO), $Learner::l1_ratio)
            .given($settings.count(MAX_ITERATIONS), $Learner::max_iterations)
    };
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    Ok(with_settings!(Lasso, settings).into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    Ok(with_settings!(LogisticLasso, settings).into())
}

/// A share suits a target in any units, where no list of α would.
fn axes(_: &Shape) -> Vec<Axis> {
    let shares = [0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 5e-3, 2e-3, 1e-3];
    vec![Axis::new(ALPHA_SHARE, "share of α", &shares)]
}

fn cost(shape: &Shape) -> Cost {
    let shape = &shape.sparse();
    let per_cell = if shape.has_classes() {
        200.0 + 1.5 * shape.rank().min(1_000.0)
    } else {
        20.0 + 0.05 * shape.rank()
    };
    Cost::new(shape, shape.equations() * shape.cells() * per_cell)
}

impl FamilyLearner for Lasso {
    fn preprocessing(&self) -> Preprocessing {
        let has_intercept = self.clone().intercept(true) == *self;
        Preprocessing::new().sparse().centre(has_intercept)
    }
}

impl FamilyLearner for LogisticLasso {
    fn preprocessing(&self) -> Preprocessing {
        let has_intercept = self.clone().intercept(true) == *self;
        Preprocessing::new().sparse().centre(has_intercept)
    }
}
