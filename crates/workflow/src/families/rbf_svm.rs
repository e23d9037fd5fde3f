//! The support vector machine with an RBF kernel.

use aula_base::{Class, Error, Result, Target};
use aula_models::{KernelSvm, KernelSvmModel, KernelSvr, KernelSvrModel};

use super::description::{Description, Priority};
use super::options::{
    ALPHA, C, EPSILON, Given, LAMBDA, MAX_ITERATIONS, ModelOption, NO_SCALE, SCALE_TARGET,
    Settings, ValueKind,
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
        EPSILON.by_default("0.1"),
        SCALE_TARGET,
        NO_SCALE,
        MAX_ITERATIONS,
    ],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Usual,
    axes,
    cost,
    breaks_ties_by_log_loss: false,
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

/// Given by a study alone. C and ε then suit a target in any units, and each class's score is a margin.
pub(super) const FOR_SEARCH: ModelOption = ModelOption::new("for-search", ValueKind::Switch, "");

models! {
    regressor KernelSvrModel = "kernel_svr",
    classifier KernelSvmModel = "kernel_svm",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let svr = KernelSvr::new()
        .scale_target(settings.has(SCALE_TARGET) || settings.has(FOR_SEARCH))
        .given(c(settings)?, KernelSvr::c)
        .given(settings.number(LAMBDA), KernelSvr::lambda)
        .given(settings.number(GAMMA), KernelSvr::gamma)
        .given(settings.number(EPSILON), KernelSvr::epsilon)
        .given(settings.count(MAX_ITERATIONS), KernelSvr::max_iterations);
    Ok(for_search(svr.into(), settings))
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    settings.refuse(&[EPSILON, SCALE_TARGET], "an SVM for classes")?;
    let svm = KernelSvm::new()
        .margin_scores(settings.has(FOR_SEARCH))
        .given(c(settings)?, KernelSvm::c)
        .given(settings.number(LAMBDA), KernelSvm::lambda)
        .given(settings.number(GAMMA), KernelSvm::gamma)
        .given(settings.count(MAX_ITERATIONS), KernelSvm::max_iterations);
    Ok(for_search(svm.into(), settings))
}

/// In a search, one wild cell must not flatten the rest of its column.
fn for_search<T: Target>(learner: AnyLearner<T>, settings: &Settings) -> AnyLearner<T> {
    if settings.has(FOR_SEARCH) {
        learner.wanting(Preprocessing::new().robust())
    } else {
        learner
    }
}

/// C, if the penalty was given as C or as α. A penalty of 0 is refused in any spelling.
pub(super) fn c(settings: &Settings) -> Result<Option<f64>> {
    if settings.alpha() == Some(0.0) {
        return Err(Error::Unsupported(
            "this SVM needs a penalty above 0; for a weak one, try `KernelSvm::c(1000)`".into(),
        ));
    }
    let from_alpha = settings.number(ALPHA).map(|alpha| 0.5 / alpha);
    Ok(settings.number(C).or(from_alpha))
}

fn axes(shape: &Shape) -> Vec<Axis> {
    const FEW_COLUMNS: usize = 20;

    // The usual γ is about 1 over the columns. Among few columns, rows lie close enough for a narrower kernel.
    let gamma = |times: f64| {
        let exact = times / shape.width as f64;
        let unit = 10_f64.powf(exact.log10().floor() - 1.0);
        (exact / unit).round() * unit
    };
    let times = if shape.width <= FEW_COLUMNS {
        [1.5, 6.0]
    } else {
        [0.3, 1.2]
    };
    vec![
        Axis::new(GAMMA, "γ", &times.map(gamma)),
        Axis::new(C, "C", &[1.0, 8.0]),
        Axis::fixed(FOR_SEARCH, 1.0),
    ]
}

fn cost(shape: &Shape) -> Cost {
    let rows = shape.rows as f64;
    let per_pair = 40.0 + 1.2 * shape.width as f64;
    // Nearly every row of a quantity is a support vector. Many classes make many small problems.
    let for_classes = match shape.classes {
        0 => 1.3,
        classes => (3.0 / classes as f64).clamp(0.25, 1.0),
    };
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

impl FamilyLearner for KernelSvr {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl Inspect for KernelSvrModel {
    fn support_vectors(&self) -> Option<usize> {
        Some(self.dual_coefficients().len())
    }
}
