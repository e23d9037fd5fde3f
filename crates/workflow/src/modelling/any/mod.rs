//! Learners, models and transforms whose kind is known only at run time.

mod estimator;
mod learner;
mod model;
mod transform;

use std::any::Any;

pub use learner::AnyLearner;
pub use model::{AnyModel, Savable};
pub use transform::{AnyTransform, SavableTransform};

pub(super) use estimator::Estimator;
pub(super) use model::{Chain, Threshold};
pub(super) use transform::Step;

/// `value`, if it is a `To`. Code that serves both kinds of target uses it to reach code made for one.
pub(super) fn retype<From: Any, To: Any>(value: From) -> Option<To> {
    (&mut Some(value) as &mut dyn Any)
        .downcast_mut::<Option<To>>()
        .and_then(Option::take)
}

fn wrong_target() -> aula_base::Error {
    aula_base::Error::InvalidModel(
        "it mixes a model of classes with one of quantities; fit and save it again".into(),
    )
}
