//! Logistic regression, and softmax regression past two classes.

use aula_base::{Class, Dataset, Result};
use aula_data::Task;
use aula_models::{Inference, LogisticModel, LogisticRegression};

use super::description::{Description, Priority};
use super::options::{
    ALPHA, C, Given, LAMBDA, MAX_ITERATIONS, ModelOption, NO_INTERCEPT, NO_SCALE, Settings,
    ValueKind,
};
use super::search::{Axis, Cost, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Coefficients, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "logistic",
    label: "logistic regression",
    help: "Logistic regression, or softmax past two classes",
    title,
    options: &[
        LAMBDA.by_default("0"),
        C,
        ALPHA,
        NO_INTERCEPT,
        NO_SCALE,
        MAX_ITERATIONS,
    ],
    regressor: None,
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Main,
    axes,
    cost,
    breaks_ties_by_log_loss: true,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Add features, such as ratios, squares or products of those that you have, or use \
        a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the penalty.",
};

models! {
    classifier LogisticModel = "logistic",
}

fn title(settings: &Settings, task: Task) -> &'static str {
    match (settings.has_penalty(), task == Task::Multiclass) {
        (false, false) => "Logistic regression",
        (true, false) => "Penalised logistic regression",
        (false, true) => "Softmax regression",
        (true, true) => "Penalised softmax regression",
    }
}

pub(super) fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    let logistic = LogisticRegression::new()
        .no_penalty()
        .intercept(!settings.has(NO_INTERCEPT))
        .given(settings.number(TOLERANCE), LogisticRegression::tolerance)
        .given(settings.number(LAMBDA), LogisticRegression::lambda)
        .given(settings.number(C), LogisticRegression::c)
        .given(settings.number(ALPHA), LogisticRegression::alpha)
        .given(
            settings.count(MAX_ITERATIONS),
            LogisticRegression::max_iterations,
        );
    Ok(logistic.into())
}

/// Given by a study alone, where a fit is slow. The last digits of its weights would change no prediction.
pub(super) fn rough_fit() -> Axis {
    Axis::fixed(TOLERANCE, 1e-4)
}

const TOLERANCE: ModelOption = ModelOption::new("tolerance", ValueKind::Positive, "");

fn axes(shape: &Shape) -> Vec<Axis> {
    const MANY_CELLS: usize = 3_000_000;

    // Sparse terms are not standardised, so they want a weaker penalty.
    let lambdas: &[f64] = match shape.stored_per_row {
        // Many rows need no weaker one, which is also far slower to fit.
        Some(stored) if stored * shape.rows > MANY_CELLS => &[1e-3, 1e-4, 1e-5],
        Some(_) => &[0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7],
        None => &[
            10.0, 1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5, 1e-6,
        ],
    };
    let is_slow = shape.classes > 2 || shape.stored_per_row.is_some();
    let mut axes = vec![Axis::new(LAMBDA, "λ", lambdas)];
    axes.extend(is_slow.then(rough_fit));
    axes
}

pub(super) fn cost(shape: &Shape) -> Cost {
    let shape = &shape.sparse();
    let per_cell = 60.0 + 0.4 * shape.rank().min(1_000.0);
    Cost::new(shape, shape.equations() * shape.cells() * per_cell)
}

impl FamilyLearner for LogisticRegression {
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

impl Inspect for LogisticModel {
    fn coefficients(&self) -> Option<Coefficients> {
        let equations = self.equations();
        Some(Coefficients {
            are_log_odds: equations.len() == 1,
            ..Coefficients::of_classes(&equations, self.schema())
        })
    }

    fn inference(&self, terms: &Dataset<Class>, is_robust: bool) -> Option<Result<Inference>> {
        Some(if is_robust {
            self.robust_inference(terms)
        } else {
            self.inference(terms)
        })
    }
}
