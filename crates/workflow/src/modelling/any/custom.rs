//! A program's own learner among aula's.

use std::any::{Any, type_name};
use std::fmt::{self, Debug};

use aula_base::{
    Class, Dataset, Features, FitReport, Learner, Model, Predictions, Result, Schema, Target,
    TargetView, Validate,
};
use serde::{Serialize, Serializer};

use super::estimator::{Inspect, Tagged};
use super::learner::{AnyLearner, ErasedLearner};
use super::model::AnyModel;
use super::retype::retype;

impl<T: Target> AnyLearner<T> {
    /// A learner of your own, or any pipeline, as a candidate beside aula's.
    ///
    /// It is given the columns as they are, so put [`Preprocessing`](crate::Preprocessing) before it if it needs plain
    /// numbers. Its model predicts like any other, but cannot be saved: aula could not read it back.
    pub fn custom<L>(learner: L) -> Self
    where
        L: Learner<Target = T, Model: 'static> + Send + 'static,
    {
        Self::erase(CustomLearner(learner))
    }
}

struct CustomLearner<L>(L);

impl<L> ErasedLearner<L::Target> for CustomLearner<L>
where
    L: Learner<Model: 'static> + Send + 'static,
{
    fn equals(&self, other: &dyn Any) -> bool {
        other
            .downcast_ref()
            .is_some_and(|other| std::ptr::eq(self, other))
    }

    fn fit_alike(
        &self,
        alike: &[&dyn Any],
        data: &Dataset<L::Target>,
    ) -> Vec<Result<AnyModel<L::Target>>> {
        let wrapped = alike.iter().filter_map(|any| any.downcast_ref::<Self>());
        let learners: Vec<&L> = wrapped.map(|learner| &learner.0).collect();
        let models = L::fit_each(&learners, data).into_iter();
        models
            .map(|model| CustomModel::new(model?, data).map(AnyModel::of))
            .collect()
    }
}

/// A program's own model, with what aula's models know about themselves.
struct CustomModel<M> {
    model: M,
    schema: Schema,
    classes: Option<Vec<String>>,
    gives_probabilities: bool,
}

impl<M: Model> CustomModel<M> {
    fn new(model: M, data: &Dataset<M::Target>) -> Result<Self> {
        let classes = match M::Target::view(data.target()) {
            TargetView::Classes(labels) => Some(labels.classes().to_vec()),
            TargetView::Quantities(_) => None,
        };
        // Only a prediction shows whether a model gives probabilities.
        let first_row = data.features().select_rows(&[0])?;
        let of_classes: Option<Predictions<Class>> = retype(model.predictions(&first_row)?);
        Ok(Self {
            model,
            schema: data.schema().clone(),
            classes,
            gives_probabilities: of_classes
                .is_some_and(|predictions| predictions.has_probabilities()),
        })
    }
}

impl<M: Model> Model for CustomModel<M> {
    type Target = M::Target;

    fn predictions(&self, features: &Features) -> Result<Predictions<M::Target>> {
        self.model.predictions(features)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }

    fn predictions_each(
        models: &[&Self],
        features: &Features,
    ) -> Vec<Result<Predictions<M::Target>>> {
        let inner: Vec<&M> = models.iter().map(|custom| &custom.model).collect();
        M::predictions_each(&inner, features)
    }
}

impl<M: Model + 'static> Tagged for CustomModel<M> {
    const TAG: &'static str = "custom";

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn classes(&self) -> Option<&[String]> {
        self.classes.as_deref()
    }
}

impl<M: Model> Inspect for CustomModel<M> {
    fn gives_probabilities(&self) -> bool {
        self.gives_probabilities
    }
}

impl<M> Serialize for CustomModel<M> {
    fn serialize<S: Serializer>(&self, _: S) -> std::result::Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom(
            "it comes from a program's own learner; fit that learner directly, and store its model yourself",
        ))
    }
}

/// It was fitted and never read from a file, so there is nothing to check.
impl<M> Validate for CustomModel<M> {
    fn validate(&self) -> Result<()> {
        Ok(())
    }
}

/// It equals only itself, since a program's model need not be comparable.
impl<M> PartialEq for CustomModel<M> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<L> Debug for CustomLearner<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(type_name::<L>())
    }
}

impl<M> Debug for CustomModel<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(type_name::<M>())
    }
}
