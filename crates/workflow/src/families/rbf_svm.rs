//! The support vector machine with an RBF kernel.

use aula_base::{Class, Error, Result};
use aula_models::{KernelSvm, KernelSvmModel};

use super::description::{Description, Priority};
use super::options::{
    ALPHA, C, Given, LAMBDA, MAX_ITERATIONS, ModelOption, NO_SCALE, Settings, ValueKind,
};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "rbf-svm",
    label: "RBF SVM",
    help: "A support vector machine that follows curves",
    title: |_, _| "An RBF SVM",
    options: &[
        LAMBDA,
        C.by_default("1"),
        ALPHA,
        GAMMA.by_default("1/(columns × variance)"),
        NO_SCALE,
        MAX_ITERATIONS,
    ],
    regressor: None,
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Usual,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
    gives_probabilities: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features, or raise C or γ; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or lower C or γ.",
};

const GAMMA: ModelOption = ModelOption::new(
    "gamma",
    ValueKind::Positive,
    "γ in the kernel exp(−γ‖x − z‖²)",
);

models! {
    classifier KernelSvmModel = "kernel_svm",
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    if settings.alpha() == Some(0.0) {
        return Err(Error::Unsupported(
            "the RBF SVM needs a penalty above 0; for a weak one, try `KernelSvm::c(1000)`".into(),
        ));
    }
    let c_from_alpha = settings.number(ALPHA).map(|alpha| 0.5 / alpha);
    let svm = KernelSvm::new()
        .given(settings.number(C).or(c_from_alpha), KernelSvm::c)
        .given(settings.number(LAMBDA), KernelSvm::lambda)
        .given(settings.number(GAMMA), KernelSvm::gamma)
        .given(settings.count(MAX_ITERATIONS), KernelSvm::max_iterations);
    Ok(svm.into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    vec![Axis::new(C, "C", &[0.3, 3.0, 30.0])]
}

fn cost(shape: &Shape) -> Cost {
    let rows = shape.rows as f64;
    let per_pair = 16.0 + 0.3 * shape.width as f64;
    let for_classes = if shape.classes > 2 { 1.5 } else { 1.0 };
    Cost::new(shape, rows * rows * per_pair * for_classes)
}

impl FamilyLearner for KernelSvm {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl Inspect for KernelSvmModel {
    fn gives_probabilities(&self) -> bool {
        false
    }

    fn support_vectors(&self) -> Option<usize> {
        Some(self.support_rows().len())
    }
}
