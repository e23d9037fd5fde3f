//! The check that a deserialised model is whole.

use crate::Result;

/// A fitted model or transform that can check that its parts agree.
///
/// Fitting always gives a consistent model; a file may not. A loader calls this once, and after it prediction can
/// neither panic nor loop.
pub trait Validate {
    /// Returns [`Error::InvalidModel`](crate::Error::InvalidModel) if sizes or indices disagree.
    fn validate(&self) -> Result<()>;
}

impl<V: Validate> Validate for Option<V> {
    fn validate(&self) -> Result<()> {
        self.iter().try_for_each(V::validate)
    }
}

impl<V: Validate> Validate for Vec<V> {
    fn validate(&self) -> Result<()> {
        self.iter().try_for_each(V::validate)
    }
}
