//! The support vector machine in its dual form.

mod active;
mod cache;
mod learner;
mod model;
mod solver;

pub use learner::KernelSvm;
pub use model::{KernelSvmModel, PairwiseSvm};
