//! A fitted model of any kind, and the way from a typed model to it.

use std::any::TypeId;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use aula_base::{
    Class, Features, FitReport, Model, Predictions, Result, Schema, Target, Transform, Validate,
    check, for_each_group,
};
use aula_eval::ThresholdRule;
use serde::{Deserialize, Serialize};

use super::estimator::{Estimator, Inspect, Tagged};
use super::retype::{retype, wrong_target};
use super::transform::AnyTransform;
use crate::{Coefficients, SavedModel};

/// A model that a model file can hold: any of aula's, alone or within its pipelines, searches and other wrappers.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
/// use aula::{Class, Classifier, Learner, Pipeline};
/// use aula::models::{LogisticRegression, StandardScaler};
/// use aula::workflow::{AnyModel, Savable};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("model.json");
/// let data = aula::data::breast_cancer();
/// let model = Pipeline::new(StandardScaler::new(), LogisticRegression::new()).fit(&data)?;
/// model.save(&path)?;
///
/// let loaded = AnyModel::<Class>::load(&path)?;
/// assert_eq!(loaded.probabilities(&data)?, model.probabilities(&data)?);
/// # Ok::<(), aula::Error>(())
/// ```
pub trait Savable: Model {
    /// The same model, with the same predictions, under the one type that holds any.
    fn to_any(&self) -> AnyModel<Self::Target>;

    /// Writes a model file, whole or not at all, for [`AnyModel::load`] and `aula predict`.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        SavedModel::new(self).save(path)
    }
}

/// A fitted model of any kind, with any preprocessing before it and any threshold after it. Clones share the model.
///
/// It comes from an [`AnyLearner`](super::AnyLearner), from [`Savable::to_any`], or from a model file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct AnyModel<T: Target> {
    chain: Chain,
    target: PhantomData<T>,
}

/// Preprocessing, then a model, then perhaps a threshold. Any nest of pipelines, searches and thresholds flattens to this.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chain {
    pub(crate) preprocessing: AnyTransform,
    pub(crate) model: Arc<Estimator>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) threshold: Option<Threshold>,
}

/// The `positive` class is predicted wherever its score is at least `value`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Threshold {
    pub(crate) positive: String,
    pub(crate) value: f64,
}

impl<T: Target> AnyModel<T> {
    /// A model with no preprocessing and no threshold.
    pub(crate) fn of(model: impl Tagged<Target = T> + Inspect) -> Self {
        Self::from_chain(Chain {
            preprocessing: AnyTransform::default(),
            model: Arc::new(Estimator::new(model)),
            threshold: None,
        })
    }

    pub(crate) fn from_chain(chain: Chain) -> Self {
        Self {
            chain,
            target: PhantomData,
        }
    }

    pub(crate) fn chain(&self) -> &Chain {
        &self.chain
    }

    pub(crate) fn into_chain(self) -> Chain {
        self.chain
    }

    pub(crate) fn gives_probabilities(&self) -> bool {
        self.chain.model.gives_probabilities()
    }

    /// Reads a model file. It is an error if the model predicts the other kind of target.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        SavedModel::load(path)?.model()
    }

    /// The columns that it takes, before any preprocessing.
    pub fn schema(&self) -> &Schema {
        self.chain.schema()
    }

    /// The coefficients of a linear, logistic or linear SVM model, with any scaling undone.
    ///
    /// It is `None` for other models, and where the terms are not in the input's units: after PCA, or when polynomial
    /// terms were made from scaled columns.
    pub fn coefficients(&self) -> Option<Coefficients> {
        let positive = self
            .chain
            .threshold
            .as_ref()
            .map(|threshold| threshold.positive.as_str());
        Some(self.chain.coefficients()?.favouring(positive))
    }
}

impl AnyModel<Class> {
    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        self.chain.model.classes().unwrap_or_default()
    }
}

impl Chain {
    /// The model's coefficients, in the units that the preprocessing starts from.
    pub(crate) fn coefficients(&self) -> Option<Coefficients> {
        self.model
            .coefficients()?
            .before(self.preprocessing.steps())
    }

    pub(crate) fn schema(&self) -> &Schema {
        self.preprocessing
            .schema()
            .unwrap_or_else(|| self.model.schema())
    }

    pub(crate) fn predicts<T: Target>(&self) -> bool {
        self.model.classes().is_some() == (TypeId::of::<T>() == TypeId::of::<Class>())
    }

    /// Applies the threshold, if there is one.
    pub(crate) fn decide<T: Target>(&self, predictions: Predictions<T>) -> Result<Predictions<T>> {
        let Some(threshold) = &self.threshold else {
            return Ok(predictions);
        };
        let of_classes = retype(predictions).ok_or_else(wrong_target)?;
        let decided = ThresholdRule::apply(of_classes, &threshold.positive, threshold.value)?;
        retype(decided).ok_or_else(wrong_target)
    }
}

impl Validate for Chain {
    fn validate(&self) -> Result<()> {
        self.preprocessing.validate()?;
        self.model.validate()?;
        let fits = |threshold: &Threshold| {
            let two_classes = self.model.classes().filter(|classes| classes.len() == 2);
            threshold.value.is_finite()
                && two_classes.is_some_and(|classes| classes.contains(&threshold.positive))
        };
        check::consistent(
            self.threshold.as_ref().is_none_or(fits),
            "the threshold and its positive class",
        )
    }
}

impl<T: Target> Model for AnyModel<T> {
    type Target = T;

    fn predictions(&self, features: &Features) -> Result<Predictions<T>> {
        let terms = self.chain.preprocessing.transform(features)?;
        self.chain.decide(self.chain.model.predictions(&terms)?)
    }

    fn report(&self) -> &FitReport {
        self.chain.model.report()
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<T>>> {
        let chains: Vec<&Chain> = models.iter().map(|model| &model.chain).collect();
        let alike = |a: &Chain, b: &Chain| {
            a.model.kind() == b.model.kind() && a.preprocessing == b.preprocessing
        };
        for_each_group(&chains, alike, |group| predict_alike(group, features))
    }
}

/// The predictions of chains that have equal preprocessing and one kind of model, and so can share their work.
fn predict_alike<T: Target>(
    chains: &[&Chain],
    features: &Features,
) -> Result<Vec<Result<Predictions<T>>>> {
    let terms = chains[0].preprocessing.transform(features)?;
    let estimators: Vec<&Estimator> = chains.iter().map(|chain| &*chain.model).collect();
    let undecided = Estimator::predictions_each(&estimators, &terms)?;
    let pairs = chains.iter().zip(undecided);
    Ok(pairs
        .map(|(chain, predictions)| chain.decide(predictions?))
        .collect())
}

impl<T: Target> Validate for AnyModel<T> {
    fn validate(&self) -> Result<()> {
        if self.chain.predicts::<T>() {
            self.chain.validate()
        } else {
            Err(wrong_target())
        }
    }
}

impl<T: Target> Savable for AnyModel<T> {
    fn to_any(&self) -> Self {
        self.clone()
    }
}
