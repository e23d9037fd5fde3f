//! Blends, saved models and the whole evaluation workflow of aula.

#[doc(hidden)]
pub mod families;
mod modelling;
mod study;

pub use families::{Effort, Family};
pub use modelling::*;
pub use study::*;
