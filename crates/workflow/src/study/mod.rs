//! From a table to a chosen, tested and diagnosed model.
//!
//! `settings` is the way in, and `course` the steps in order. `contest` cross-validates the candidates of `family`.
//! What differs between classes and quantities is behind `problem`.

mod audit;
mod classes;
mod contest;
mod cost;
mod course;
mod explain;
mod problem;
mod progress;
mod quantities;
mod result;
mod settings;
mod signal;
mod split;
mod trial;
mod verdict;
mod words;

use crate::Family;
pub use progress::Progress;
pub use result::*;
pub use settings::Study;
