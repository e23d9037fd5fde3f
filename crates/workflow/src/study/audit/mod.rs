//! Checks of the data itself, which need no fitted model.

mod classes;
mod collinear;
mod columns;
mod copies;
mod leak;
mod records;
mod repeats;
mod subjects;

pub(super) use classes::class_findings;
pub(super) use collinear::collinear;
pub(super) use columns::{missing_cells, useless_columns};
pub(super) use copies::shared_rows;
pub(super) use leak::{ColumnStrength, column_strengths};
pub(super) use records::{Records, spaced};
pub(super) use repeats::Repeats;
