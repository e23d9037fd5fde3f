//! The constant prediction that any useful model must beat.

use aula_base::{Class, Result};
use aula_models::{MajorityBaseline, MajorityBaselineModel, MeanBaseline, MeanBaselineModel};

use super::description::{Description, Priority};
use super::options::Settings;
use super::search::Cost;
use crate::modelling::any::{FamilyLearner, Inspect};
use crate::{AnyLearner, Preprocessing};

pub(super) const DESCRIPTION: Description = Description {
    name: "baseline",
    label: "baseline",
    help: "The mean, or the commonest class",
    title: |_, _| "A constant prediction",
    options: &[],
    regressor: Some(regressor),
    classifier: Some(classifier),
    models: MODELS,
    priority: Priority::Baseline,
    axes: |_| Vec::new(),
    cost: |shape| Cost::new(shape, 0.0),
    breaks_ties_by_log_loss: false,
    predicts_quickly: true,
    is_readable: true,
    for_bias: "Look for features that carry information about the target.",
    for_variance: "Collect more rows.",
};

models! {
    regressor MeanBaselineModel = "mean_baseline",
    classifier MajorityBaselineModel = "majority_baseline",
}

fn regressor(_: &Settings) -> Result<AnyLearner<f64>> {
    Ok(MeanBaseline::new().into())
}

fn classifier(_: &Settings) -> Result<AnyLearner<Class>> {
    Ok(MajorityBaseline::new().into())
}

impl FamilyLearner for MeanBaseline {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::none()
    }
}

impl FamilyLearner for MajorityBaseline {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::none()
    }
}

impl Inspect for MeanBaselineModel {}
impl Inspect for MajorityBaselineModel {}
