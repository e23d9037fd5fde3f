//! The linear support vector machine.

use aula_base::{Class, Result};
use aula_models::{LinearSvm, LinearSvmModel, LinearSvr};

use super::description::{Description, Priority};
use super::options::{
    ALPHA, C, EPSILON, Given, LAMBDA, MAX_ITERATIONS, NO_INTERCEPT, NO_SCALE, SCALE_TARGET,
    Settings,
};
use super::rbf_svm;
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Coefficients, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "svm",
    label: "linear SVM",
    help: "A linear support vector machine",
    title: |_, _| "A linear SVM",
    options: &[
        LAMBDA,
        C.by_default("1"),
        ALPHA,
        EPSILON.by_default("0.1"),
        SCALE_TARGET,
        NO_INTERCEPT,
        NO_SCALE,
        MAX_ITERATIONS,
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
    for_bias: "Add features, such as ratios, squares or products of those that you have, or use \
        a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the penalty.",
};

models! {
    classifier LinearSvmModel = "linear_svm",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    settings.refuse(&[NO_INTERCEPT], "an SVM for a quantity")?;
    let svr = LinearSvr::new()
        .scale_target(settings.has(SCALE_TARGET))
        .given(rbf_svm::c(settings)?, LinearSvr::c)
        .given(settings.number(LAMBDA), LinearSvr::lambda)
        .given(settings.number(EPSILON), LinearSvr::epsilon)
        .given(settings.count(MAX_ITERATIONS), LinearSvr::max_iterations);
    Ok(svr.into())
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    settings.refuse(&[EPSILON, SCALE_TARGET], "an SVM for classes")?;
    let svm = LinearSvm::new()
        .intercept(!settings.has(NO_INTERCEPT))
        .given(settings.number(LAMBDA), LinearSvm::lambda)
        .given(settings.number(C), LinearSvm::c)
        .given(settings.number(ALPHA), LinearSvm::alpha)
        .given(settings.count(MAX_ITERATIONS), LinearSvm::max_iterations);
    Ok(svm.into())
}

fn axes(shape: &Shape) -> Vec<Axis> {
    let mut axes = vec![Axis::new(LAMBDA, "λ", &[0.1, 0.01, 1e-3, 1e-4])];
    if !shape.has_classes() {
        axes.push(Axis::fixed(SCALE_TARGET, 1.0));
    }
    axes
}

fn cost(shape: &Shape) -> Cost {
    let shape = &shape.sparse();
    let per_cell = 150.0 + shape.rank().min(1_000.0);
    Cost::new(shape, shape.equations() * shape.cells() * per_cell)
}

impl FamilyLearner for LinearSvm {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
            .sparse()
            .centre(self.clone().intercept(true) == *self)
    }
}

impl FamilyLearner for LinearSvr {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new().sparse()
    }
}

impl Inspect for LinearSvmModel {
    fn gives_probabilities(&self) -> bool {
        false
    }

    fn coefficients(&self) -> Option<Coefficients> {
        Some(Coefficients::of_classes(&self.equations(), self.schema()))
    }

    fn support_vectors(&self) -> Option<usize> {
        Some(self.n_support_vectors())
    }
}
