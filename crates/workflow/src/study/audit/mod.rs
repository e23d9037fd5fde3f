//! Checks of the data itself, which need no fitted model.

mod classes;
mod collinear;
mod columns;
mod copies;
mod leak;

pub(super) use classes::class_findings;
pub(super) use collinear::collinear;
pub(super) use columns::{missing_cells, useless_columns};
pub(super) use copies::{Copies, shared_rows};
pub(super) use leak::{ColumnStrength, column_strengths};

/// At most `most` positions below `count`, evenly spaced.
pub(super) fn spaced(count: usize, most: usize) -> Vec<usize> {
    let kept = count.min(most);
    (0..kept).map(|at| at * count / kept).collect()
}

/// A cell's bits, alike for every NaN and for both zeros.
fn bits(cell: f64) -> u64 {
    if cell.is_nan() {
        u64::MAX
    } else {
        (cell + 0.0).to_bits()
    }
}
