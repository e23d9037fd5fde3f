//! Learners, models and transforms whose kind is known only at run time.

mod contributions;
mod custom;
mod estimator;
mod learner;
mod model;
mod retype;
mod transform;
mod wrappers;

pub use learner::AnyLearner;
pub use model::{AnyModel, Savable};
pub use transform::{AnyTransform, SavableTransform};

pub(crate) use contributions::{Contributions, Explained};
pub(crate) use estimator::{Estimator, Inspect, ModelKind, Tagged};
pub(crate) use learner::FamilyLearner;
pub(crate) use model::{Chain, Threshold};
pub(crate) use retype::{retype, wrong_target};
pub(crate) use transform::{Step, fit_savable};
pub(crate) use wrappers::WRAPPERS;
