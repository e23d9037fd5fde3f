//! The way from code that serves both kinds of target to code made for one.

use std::any::Any;

use aula_base::Error;

/// `value`, if it is a `To`.
pub(crate) fn retype<From: Any, To: Any>(value: From) -> Option<To> {
    let mut slot = Some(value);
    let slot: &mut dyn Any = &mut slot;
    slot.downcast_mut::<Option<To>>()?.take()
}

/// Only a damaged model file can ask a model for the other kind of target.
pub(crate) fn wrong_target() -> Error {
    Error::InvalidModel(
        "it mixes a model of classes with one of quantities; fit and save it again".into(),
    )
}
