//! A blend of other families' models. A study makes its own, from the candidates that it has cross-validated.

use aula_base::{Class, Result, Target};

use super::Family;
use super::description::{Description, Priority};
use super::options::{C, Settings, Value};
use super::search::Cost;
use crate::modelling::any::FamilyLearner;
use crate::modelling::blend::BlendModel;
use crate::{AnyLearner, Blend, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "blend",
    label: "blend",
    help: "A weighted sum of a linear model, extra trees and boosting",
    title: |_, _| "A blend",
    options: &[],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Usual,
    axes: |_| Vec::new(),
    cost: |shape| Cost::new(shape, 0.0),
    breaks_ties_by_log_loss: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features that carry new information; more rows alone will not help.",
    for_variance: "Collect more rows, or drop features that only add noise. Trees fit their own \
        rows closely, so the gap alone is no fault.",
};

models! {
    regressor BlendModel<f64> = "blend_regressor",
    classifier BlendModel<Class> = "blend_classifier",
}

fn regressor(settings: &Settings) -> Result<AnyLearner<f64>> {
    with_trees(Family::Linear, settings)
}

fn classifier(settings: &Settings) -> Result<AnyLearner<Class>> {
    with_trees(Family::Logistic, settings)
}

fn with_trees<T: Target>(linear: Family, settings: &Settings) -> Result<AnyLearner<T>> {
    let penalised = settings.clone().with(C, Value::Number(1.0));
    let members = [
        linear.learner(&penalised)?,
        Family::ExtraTrees.learner(settings)?,
        Family::Boosting.learner(settings)?,
    ];
    Ok(Blend::new(members).seed(settings.seed).into())
}

impl<T: Target> FamilyLearner for Blend<T> {
    /// Each member has its own.
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::none()
    }
}
