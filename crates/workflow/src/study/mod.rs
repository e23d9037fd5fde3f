//! From a table to a chosen, tested and explained model.
//!
//! A study is a line of stages, each in a file or folder of its name:
//!
//! ```text
//! audit → split → search → select → refit → test → explain → advise
//! ```
//!
//! `run` calls them in order. Each takes the results of earlier ones and returns a plain value. What differs between
//! classes and quantities is behind `problem`, and `sentences` turns the advice into words.

mod advise;
mod answer;
mod audit;
mod context;
mod custom;
mod details;
mod explain;
mod levels;
mod nested;
mod problem;
mod progress;
mod refit;
mod result;
mod run;
mod save;
mod search;
mod select;
mod sentences;
mod settings;
mod signal;
mod split;
mod start;
mod summary;
#[cfg(feature = "files")]
mod table;
mod test;
mod wording;

use crate::Family;
pub use answer::{Answer, Recommendation};
pub use details::*;
pub use progress::Progress;
pub use result::*;
pub use settings::Study;
