//! A learner chosen at run time.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use aula_base::{Dataset, Learner, Pipeline, Result, Target, for_each_group};
use aula_models::LogTarget;

use super::model::{AnyModel, Savable};
use crate::Preprocessing;

/// Any one learner, so that learners of different types can share a list or a search.
///
/// Each of aula's converts with `into`, and a learner of your own with [`custom`](Self::custom). Candidates of the same
/// kind still share their work in [`fit_each`](Learner::fit_each).
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_eval as eval, aula_models as models, aula_workflow as workflow}; }
/// use aula::Learner;
/// use aula::eval::{GridSearch, Metric};
/// use aula::models::{MeanBaseline, Ridge};
/// use aula::workflow::AnyLearner;
///
/// let candidates: [AnyLearner<f64>; 2] = [MeanBaseline::new().into(), Ridge::new().into()];
/// let search = GridSearch::among(candidates, Metric::rmse()).fit(&aula::data::diabetes())?;
/// assert_eq!(search.chosen(), 1);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct AnyLearner<T: Target> {
    inner: Arc<dyn ErasedLearner<T>>,
    preprocessing: Preprocessing,
    has_inference: bool,
}

/// One of aula's learners. Its family's file implements this, which lets it become an [`AnyLearner`].
pub trait FamilyLearner: Learner<Model: Savable> + Debug + PartialEq + Send + 'static {
    /// What must be done to a table's columns before it can learn from them.
    fn preprocessing(&self) -> Preprocessing;

    /// Whether standard errors are valid for its fit.
    fn has_inference(&self) -> bool {
        false
    }
}

/// Standard errors are valid only without a penalty, and a fit without one cannot take a column for every word.
fn preprocessing_of(learner: &impl FamilyLearner) -> Preprocessing {
    if learner.has_inference() {
        learner.preprocessing().without_penalty()
    } else {
        learner.preprocessing()
    }
}

impl<L: FamilyLearner> From<L> for AnyLearner<L::Target> {
    fn from(learner: L) -> Self {
        Self {
            preprocessing: preprocessing_of(&learner),
            has_inference: learner.has_inference(),
            inner: Arc::new(learner),
        }
    }
}

impl<T: Target> AnyLearner<T> {
    /// A learner that takes the columns as they are.
    pub(super) fn erase(learner: impl ErasedLearner<T>) -> Self {
        Self {
            inner: Arc::new(learner),
            preprocessing: Preprocessing::none(),
            has_inference: false,
        }
    }

    /// What it wants done to a table's columns. Fitting it does not do that; see [`prepared`](Self::prepared).
    pub(crate) fn preprocessing(&self) -> Preprocessing {
        self.preprocessing.clone()
    }

    /// The same learner, wanting other preprocessing.
    pub(crate) fn wanting(self, preprocessing: Preprocessing) -> Self {
        Self {
            preprocessing,
            ..self
        }
    }

    /// The learner behind the preprocessing that it wants, so that it takes a table's columns as they are.
    pub(crate) fn prepared(self) -> Self {
        Pipeline::new(self.preprocessing(), self).into()
    }

    /// The same learner, fitting the log of a quantity. A learner of classes stays as it is.
    pub(crate) fn on_log_target(self) -> Self {
        let wrapped = super::retype(self.clone())
            .map(|learner: AnyLearner<f64>| AnyLearner::from(aula_models::LogTarget::new(learner)));
        wrapped.and_then(super::retype).unwrap_or(self)
    }

    /// Whether standard errors are valid for its fit.
    pub(crate) fn has_inference(&self) -> bool {
        self.has_inference
    }

    fn as_any(&self) -> &dyn Any {
        &*self.inner
    }
}

impl<T: Target> FamilyLearner for Pipeline<Preprocessing, AnyLearner<T>> {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::none()
    }
}

impl FamilyLearner for LogTarget<AnyLearner<f64>> {
    fn preprocessing(&self) -> Preprocessing {
        self.learner().preprocessing()
    }
}

impl<L: FamilyLearner<Target = f64>> FamilyLearner for LogTarget<L> {
    fn preprocessing(&self) -> Preprocessing {
        preprocessing_of(self.learner())
    }
}

impl<T: Target> PartialEq for AnyLearner<T> {
    fn eq(&self, other: &Self) -> bool {
        self.inner.equals(other.as_any()) && self.preprocessing == other.preprocessing
    }
}

// A learner never changes, so a panic cannot leave it half changed.
impl<T: Target> UnwindSafe for AnyLearner<T> {}
impl<T: Target> RefUnwindSafe for AnyLearner<T> {}

impl<T: Target> Learner for AnyLearner<T> {
    type Target = T;
    type Model = AnyModel<T>;

    fn fit(&self, data: &Dataset<T>) -> Result<AnyModel<T>> {
        Self::fit_each(&[self], data).remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<T>) -> Vec<Result<AnyModel<T>>> {
        let same_kind = |a: &Self, b: &Self| a.as_any().type_id() == b.as_any().type_id();
        for_each_group(candidates, same_kind, |alike| {
            let learners: Vec<&dyn Any> = alike.iter().map(|learner| learner.as_any()).collect();
            Ok(alike[0].inner.fit_alike(&learners, data))
        })
    }
}

/// [`Learner`] as a trait object.
pub(super) trait ErasedLearner<T: Target>: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;

    /// Fits one or more learners of this one's type.
    fn fit_alike(&self, alike: &[&dyn Any], data: &Dataset<T>) -> Vec<Result<AnyModel<T>>>;
}

impl<L: FamilyLearner> ErasedLearner<L::Target> for L {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn fit_alike(
        &self,
        alike: &[&dyn Any],
        data: &Dataset<L::Target>,
    ) -> Vec<Result<AnyModel<L::Target>>> {
        let learners: Vec<&L> = alike
            .iter()
            .filter_map(|learner| learner.downcast_ref())
            .collect();
        let models = match learners[..] {
            [only] => vec![only.fit(data)],
            _ => L::fit_each(&learners, data),
        };
        models
            .into_iter()
            .map(|model| Ok(model?.to_any()))
            .collect()
    }
}
