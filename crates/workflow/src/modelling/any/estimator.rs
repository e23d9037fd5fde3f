//! A fitted model of any kind, without its preprocessing.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use aula_base::{
    Dataset, Features, FitReport, Model, Predictions, Result, Schema, Target, Validate,
};
use aula_eval::Metric;
use aula_models::Inference;
use serde::de::DeserializeOwned;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::contributions::{Contributions, Explained};
use super::retype::wrong_target;
use crate::Coefficients;

/// A model with a tag in the model file. A family's `models!` implements this.
pub(crate) trait Tagged: Model + Validate + Serialize + Debug + PartialEq + 'static {
    /// Files that users have saved hold it, so it can never change.
    const TAG: &'static str;

    /// The columns that it takes.
    fn schema(&self) -> &Schema;

    /// `None` for a model of quantities.
    fn classes(&self) -> Option<&[String]>;
}

/// What a model can tell about itself. Most tell nothing, and need only `impl Inspect for MyModel {}`.
pub(crate) trait Inspect: Model {
    /// Whether a model of classes gives probabilities, and not only scores.
    fn gives_probabilities(&self) -> bool {
        true
    }

    /// A linear model's coefficients, for the columns that it takes.
    fn coefficients(&self) -> Option<Coefficients> {
        None
    }

    /// The standard errors of those coefficients, given the rows that it was fitted on.
    fn inference(
        &self,
        _terms: &Dataset<Self::Target>,
        _is_robust: bool,
    ) -> Option<Result<Inference>> {
        None
    }

    /// The deviance that its fit minimises, if that is not among the usual metrics.
    fn deviance(&self) -> Option<Metric<f64>> {
        None
    }

    /// Each column's share of these rows' predictions, if the model has a method of its own. Otherwise they come from
    /// its [`coefficients`](Self::coefficients), or from a sample.
    fn contributions(&self, _rows: &Explained) -> Option<Result<Contributions>> {
        None
    }

    /// A small tree's rules, a line for each branch.
    fn rules(&self) -> Option<String> {
        None
    }

    /// Boosting's number of rounds.
    fn rounds(&self) -> Option<usize> {
        None
    }

    /// An SVM's number of support vectors.
    fn support_vectors(&self) -> Option<usize> {
        None
    }
}

/// One kind of model that a file can hold: its tag, and how to read it.
pub(crate) struct ModelKind {
    pub tag: &'static str,
    pub read: fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<Estimator>,
}

impl ModelKind {
    pub const fn of<M: Tagged + Inspect + DeserializeOwned>() -> Self {
        Self {
            tag: M::TAG,
            read: |input| erased_serde::deserialize::<M>(input).map(Estimator::new),
        }
    }
}

/// The model at the end of a chain.
#[derive(Debug)]
pub(crate) struct Estimator(Box<dyn ErasedModel>);

impl Estimator {
    pub fn new(model: impl Tagged + Inspect) -> Self {
        Self(Box::new(model))
    }

    pub fn schema(&self) -> &Schema {
        self.0.schema()
    }

    /// `None` for a model of quantities.
    pub fn classes(&self) -> Option<&[String]> {
        self.0.classes()
    }

    pub fn report(&self) -> &FitReport {
        self.0.report()
    }

    pub fn gives_probabilities(&self) -> bool {
        self.classes().is_some() && self.0.gives_probabilities()
    }

    pub fn coefficients(&self) -> Option<Coefficients> {
        self.0.coefficients()
    }

    pub fn inference<T: Target>(
        &self,
        terms: &Dataset<T>,
        is_robust: bool,
    ) -> Option<Result<Inference>> {
        self.0.inference(terms, is_robust)
    }

    pub fn deviance(&self) -> Option<Metric<f64>> {
        self.0.deviance()
    }

    pub fn contributions(&self, rows: &Explained) -> Option<Result<Contributions>> {
        self.0.contributions(rows)
    }

    pub fn support_vectors(&self) -> Option<usize> {
        self.0.support_vectors()
    }

    pub fn rules(&self) -> Option<String> {
        self.0.rules()
    }

    pub fn rounds(&self) -> Option<usize> {
        self.0.rounds()
    }

    /// The type of the model inside.
    pub fn kind(&self) -> TypeId {
        self.as_any().type_id()
    }

    pub fn predictions<T: Target>(&self, features: &Features) -> Result<Predictions<T>> {
        unbox(self.0.predictions(features)?)
    }

    /// The predictions of one or more models of the same kind, which may share their work.
    pub fn predictions_each<T: Target>(
        alike: &[&Self],
        features: &Features,
    ) -> Result<Vec<Result<Predictions<T>>>> {
        let models: Vec<&dyn Any> = alike.iter().map(|model| model.as_any()).collect();
        unbox(alike[0].0.predictions_each(&models, features))
    }

    fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

fn unbox<Output: Any>(output: Box<dyn Any>) -> Result<Output> {
    Ok(*output.downcast().map_err(|_| wrong_target())?)
}

impl PartialEq for Estimator {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.as_any())
    }
}

impl Validate for Estimator {
    fn validate(&self) -> Result<()> {
        self.0.validate()
    }
}

/// Writes `{"tag": model}`. The list of families reads it back, since only that knows every tag.
impl Serialize for Estimator {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut entry = serializer.serialize_map(Some(1))?;
        entry.serialize_entry(self.0.tag(), self.0.contents())?;
        entry.end()
    }
}

// A fitted model never changes, so a panic cannot leave it half changed.
impl UnwindSafe for Estimator {}
impl RefUnwindSafe for Estimator {}

/// [`Model`], [`Tagged`] and [`Inspect`] as one trait object. Whatever depends on the kind of target passes as `Any`.
trait ErasedModel: Any + Validate + Debug + Send + Sync {
    fn tag(&self) -> &'static str;
    fn contents(&self) -> &dyn erased_serde::Serialize;
    fn equals(&self, other: &dyn Any) -> bool;
    fn schema(&self) -> &Schema;
    fn classes(&self) -> Option<&[String]>;
    fn report(&self) -> &FitReport;
    fn gives_probabilities(&self) -> bool;
    fn coefficients(&self) -> Option<Coefficients>;
    fn inference(&self, terms: &dyn Any, is_robust: bool) -> Option<Result<Inference>>;
    fn deviance(&self) -> Option<Metric<f64>>;
    fn contributions(&self, rows: &Explained) -> Option<Result<Contributions>>;
    fn support_vectors(&self) -> Option<usize>;
    fn rules(&self) -> Option<String>;
    fn rounds(&self) -> Option<usize>;
    fn predictions(&self, features: &Features) -> Result<Box<dyn Any>>;
    fn predictions_each(&self, alike: &[&dyn Any], features: &Features) -> Box<dyn Any>;
}

impl<M: Tagged + Inspect> ErasedModel for M {
    fn tag(&self) -> &'static str {
        M::TAG
    }

    fn contents(&self) -> &dyn erased_serde::Serialize {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn schema(&self) -> &Schema {
        Tagged::schema(self)
    }

    fn classes(&self) -> Option<&[String]> {
        Tagged::classes(self)
    }

    fn report(&self) -> &FitReport {
        Model::report(self)
    }

    fn gives_probabilities(&self) -> bool {
        Inspect::gives_probabilities(self)
    }

    fn coefficients(&self) -> Option<Coefficients> {
        Inspect::coefficients(self)
    }

    fn inference(&self, terms: &dyn Any, is_robust: bool) -> Option<Result<Inference>> {
        Inspect::inference(self, terms.downcast_ref()?, is_robust)
    }

    fn deviance(&self) -> Option<Metric<f64>> {
        Inspect::deviance(self)
    }

    fn contributions(&self, rows: &Explained) -> Option<Result<Contributions>> {
        Inspect::contributions(self, rows)
    }

    fn support_vectors(&self) -> Option<usize> {
        Inspect::support_vectors(self)
    }

    fn rules(&self) -> Option<String> {
        Inspect::rules(self)
    }

    fn rounds(&self) -> Option<usize> {
        Inspect::rounds(self)
    }

    fn predictions(&self, features: &Features) -> Result<Box<dyn Any>> {
        Ok(Box::new(Model::predictions(self, features)?))
    }

    fn predictions_each(&self, alike: &[&dyn Any], features: &Features) -> Box<dyn Any> {
        let models: Vec<&M> = alike
            .iter()
            .filter_map(|model| model.downcast_ref())
            .collect();
        Box::new(<M as Model>::predictions_each(&models, features))
    }
}
