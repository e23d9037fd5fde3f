//! A program's own learner and metric. A study learns its kind of target only when it runs, so they wait untyped.

use std::any::Any;
use std::sync::Arc;

use aula_base::{Error, Result, Target};
use aula_eval::Metric;

use crate::AnyLearner;

type Untyped = Option<Arc<dyn Any + Send + Sync>>;

#[derive(Debug, Clone, Default)]
pub(super) struct Custom {
    pub learner: Untyped,
    pub metric: Untyped,
}

impl Custom {
    pub fn learner<T: Target>(&self) -> Result<Option<AnyLearner<T>>> {
        typed(&self.learner, "learner")
    }

    pub fn metric<T: Target>(&self) -> Result<Option<Metric<T>>> {
        typed(&self.metric, "metric")
    }
}

fn typed<Part: Any + Clone>(untyped: &Untyped, noun: &str) -> Result<Option<Part>> {
    let Some(untyped) = untyped else {
        return Ok(None);
    };
    match untyped.downcast_ref::<Part>() {
        Some(part) => Ok(Some(part.clone())),
        None => Err(Error::Unsupported(format!(
            "the custom {noun} is for the other kind of target; give one of quantities for a quantity, and one of \
             classes for a class"
        ))),
    }
}
