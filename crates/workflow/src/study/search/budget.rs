//! How many rows each kind of model can afford.
//!
//! Costs come from the table's shape and never from a clock, so one seed gives one result on any machine. They are rough
//! seconds on two cores, fitted to `cargo bench --bench evaluate`.

use crate::families::{Family, Priority, Shape};

/// One fold's preprocessed matrix has at most this many cells: 400 MB.
const MOST_CELLS: f64 = 5e7;

/// The most rows that one fold of `family` may train on, or `None` if that is too few to be worth trying.
///
/// A family that the user named gets ten times the usual time.
pub(super) fn affordable_rows(shape: &Shape, family: Family, is_named: bool) -> Option<usize> {
    const FEWEST_ROWS: usize = 1_000;

    // Two seconds for each family's five folds up to 10,000 rows, and thirteen at a million.
    let is_main = family.description().priority == Priority::Main;
    let patience = if is_named {
        10.0
    } else if is_main {
        3.0
    } else {
        1.0
    };
    // With many classes the linear models are slow too, which leaves less for each.
    let usual_seconds = if shape.classes > 2 { 0.28 } else { 0.4 };
    let seconds = patience * usual_seconds * (shape.rows as f64 / 8_000.0).powf(0.4).max(1.0);
    let fits = |rows: usize| {
        let cost = family.cost(shape, rows);
        cost.cells <= MOST_CELLS && cost.seconds <= seconds
    };
    let in_a_fold = shape.rows - shape.rows / 5;
    if family == Family::Baseline || fits(in_a_fold) {
        return Some(shape.rows);
    }
    let fewest = FEWEST_ROWS.max(shape.rows / 100).min(in_a_fold);
    let shrinking = std::iter::successors(Some(in_a_fold), |rows| Some(rows * 9 / 10));
    let affordable = shrinking
        .map(round_down)
        .take_while(|&rows| rows >= fewest)
        .find(|&rows| fits(rows));
    affordable.or((is_main || (is_named && family != Family::Degree2)).then_some(fewest))
}

/// Keeps two significant digits.
fn round_down(rows: usize) -> usize {
    let unit = 10usize.pow(rows.max(10).ilog10() - 1);
    rows / unit * unit
}
