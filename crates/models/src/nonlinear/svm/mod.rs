//! The support vector machine in its dual form.

mod active;
mod cache;
mod learner;
mod model;
mod regression;
mod settings;
mod solver;

pub use learner::KernelSvm;
pub use model::{KernelSvmModel, PairwiseSvm};
pub use regression::{KernelSvr, KernelSvrModel};
