//! Gamma regression. Its model and its options are those of `poisson`.

use aula_base::Result;
use aula_models::GammaRegression;

use super::description::{Description, Priority};
use super::options::{ALPHA, Given, LAMBDA, MAX_ITERATIONS, NO_INTERCEPT, Settings};
use super::poisson;
use super::search::{Axis, Shape};
use crate::modelling::any::FamilyLearner;
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "gamma",
    label: "gamma regression",
    help: "A linear model of the log of a mean cost, or of another amount above 0",
    title: |settings, _| {
        if settings.has_penalty() {
            "Penalised gamma regression"
        } else {
            "Gamma regression"
        }
    },
    regressor: Some(regressor),
    models: &[],
    priority: Priority::WhenNamed,
    axes,
    ..poisson::DESCRIPTION
};

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    let gamma = GammaRegression::new()
        .intercept(!settings.has(NO_INTERCEPT))
        .given(settings.exposure(), GammaRegression::exposure)
        .given(settings.number(LAMBDA), GammaRegression::lambda)
        .given(settings.number(ALPHA), GammaRegression::alpha)
        .given(
            settings.count(MAX_ITERATIONS),
            GammaRegression::max_iterations,
        );
    Ok(gamma.into())
}

fn axes(_: &Shape) -> Vec<Axis> {
    vec![Axis::new(LAMBDA, "λ", &[10.0, 1.0, 0.1, 0.01, 1e-3, 1e-5])]
}

impl FamilyLearner for GammaRegression {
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
