//! The metrics, splits, searches and intervals of aula.

mod measure;
mod selection;

pub use measure::*;
pub use selection::*;
