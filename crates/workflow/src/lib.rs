//! Calibration, saved models and the whole evaluation workflow of aula.

mod modelling;
mod study;

pub use modelling::*;
pub use study::*;
