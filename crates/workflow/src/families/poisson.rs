//! Poisson regression, and what gamma regression shares with it.

use aula_base::{Dataset, Result, Schema};
use aula_eval::Metric;
use aula_models::{Inference, LogLinearModel, PoissonRegression};

use super::description::{Description, Priority};
use super::logistic;
use super::options::{
    ALPHA, EXPOSURE, Given, LAMBDA, MAX_ITERATIONS, ModelOption, NO_INTERCEPT, NO_SCALE, Settings,
};
use super::search::{Axis, Shape};
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Coefficients, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "poisson",
    label: "Poisson regression",
    help: "A linear model of the log of a mean count",
    title: |settings, _| {
        if settings.has_penalty() {
            "Penalised Poisson regression"
        } else {
            "Poisson regression"
        }
    },
    options: OPTIONS,
    regressor: Some(regressor),
    classifier: None,
    models: MODELS,
    priority: Priority::WhenNamed,
    axes,
    cost: logistic::cost,
    breaks_ties_by_log_loss: false,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Add features, such as logs, squares or products of those that you have, or use a \
        more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or raise the penalty.",
};

const OPTIONS: &[ModelOption] = &[
    LAMBDA.by_default("0"),
    ALPHA,
    EXPOSURE,
    NO_INTERCEPT,
    NO_SCALE,
    MAX_ITERATIONS,
];

models! {
    regressor LogLinearModel = "log_linear",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let poisson = PoissonRegression::new()
        .intercept(!settings.has(NO_INTERCEPT))
        .given(settings.exposure(), PoissonRegression::exposure)
        .given(settings.number(LAMBDA), PoissonRegression::lambda)
        .given(settings.number(ALPHA), PoissonRegression::alpha)
        .given(
            settings.count(MAX_ITERATIONS),
            PoissonRegression::max_iterations,
        );
    Ok(poisson.into())
}

/// Poisson's loss grows with the counts, so the path starts from a strong penalty.
fn axes(_: &Shape) -> Vec<Axis> {
    let lambdas = [1e3, 100.0, 10.0, 1.0, 0.1, 0.01, 1e-3, 1e-5];
    vec![Axis::new(LAMBDA, "λ", &lambdas)]
}

impl FamilyLearner for PoissonRegression {
    /// Only a penalty depends on the columns' units.
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
            .sparse()
            .given(self.exposure_column(), Preprocessing::pass_through)
            .scale(self.has_penalty())
            .centre(self.has_intercept())
    }

    fn has_inference(&self) -> bool {
        !self.has_penalty()
    }
}

impl Inspect for LogLinearModel {
    fn coefficients(&self) -> Option<Coefficients> {
        let mut columns = self.schema().columns().to_vec();
        columns.retain(|column| Some(column.name()) != self.exposure());
        Some(Coefficients {
            are_log_ratios: true,
            exposure: self.exposure().map(String::from),
            ..Coefficients::of_quantity(self.equation(), &Schema::new(columns).ok()?)
        })
    }

    fn inference(&self, terms: &Dataset<f64>, is_robust: bool) -> Option<Result<Inference>> {
        Some(if is_robust {
            self.robust_inference(terms)
        } else {
            self.inference(terms)
        })
    }

    fn deviance(&self) -> Option<Metric<f64>> {
        Some(if self.is_poisson() {
            Metric::poisson_deviance()
        } else {
            Metric::gamma_deviance()
        })
    }
}
