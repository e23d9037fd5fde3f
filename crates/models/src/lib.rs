//! The learners and transformers of aula.

mod nonlinear;

pub use nonlinear::*;
