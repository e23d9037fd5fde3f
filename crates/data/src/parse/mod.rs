//! From text to a matrix: each cell becomes a number, or a position among its column's distinct texts.

mod aligned;
mod body;
mod dictionary;
pub(crate) mod disguised;
mod grid;
pub(crate) mod inference;
mod number_stats;
mod rows;
mod total_label;
pub(crate) mod totals;

pub(crate) use body::Body;
pub(crate) use dictionary::Entry;
pub(crate) use grid::{ColumnStats, Grid, recode};
pub(crate) use number_stats::{NumberStats, distinct_values};
pub(crate) use rows::RowRules;
