//! How many rows each family can afford.
//!
//! Costs come from the table's shape and never from a clock, so one seed gives one result on any machine. They are rough
//! seconds on two cores, fitted to `cargo bench --bench evaluate`.

use super::fold::TRAINING_ROWS_SCORED;
use crate::families::{Effort, Family, Priority, Shape};

/// One fit's preprocessed matrix has at most this many cells: 400 MB.
const MOST_CELLS: f64 = 5e7;
/// A fold's rows are copied, so this bounds the memory of a search. The final fit may use more.
const MOST_ROWS_IN_A_FOLD: usize = 400_000;
/// The final fit is of one candidate, not of a grid on each fold, so it can take this many times a fold's time.
const FINAL_FIT: f64 = 8.0;

/// The most rows that a family may train on.
#[derive(Debug, Clone, Copy)]
pub(in crate::study) struct Budget {
    pub rows_in_a_fold: usize,
    pub rows_in_the_end: usize,
}

impl Budget {
    pub const UNLIMITED: Self = Self {
        rows_in_a_fold: usize::MAX,
        rows_in_the_end: usize::MAX,
    };

    /// `None` if the family could afford too few rows to be worth trying.
    pub(super) fn new(shape: &Shape, family: Family, is_named: bool) -> Option<Self> {
        let priority = family.description().priority;
        if priority == Priority::Baseline {
            return Some(Self::UNLIMITED);
        }
        let seconds = seconds_for_a_fold(shape, priority, is_named);
        let in_a_fold = shape.rows - shape.rows / 5;
        let fewest = TRAINING_ROWS_SCORED.min(in_a_fold);
        let is_needed = priority == Priority::Main || (is_named && family != Family::Degree2);
        let wanted = in_a_fold.min(MOST_ROWS_IN_A_FOLD);
        let rows_in_a_fold = match affordable_rows(shape, family, wanted, seconds) {
            rows if rows == in_a_fold => usize::MAX,
            // On a small part of the rows, a family would neither win nor add to the blend.
            rows if rows >= fewest && (is_named || 3 * rows >= 2 * wanted) => rows,
            rows if is_needed && family.cost(shape, fewest).cells <= MOST_CELLS => rows.max(fewest),
            _ => return None,
        };
        // The last fit may have the test rows too.
        let most = 2 * shape.rows;
        let rows_in_the_end = match affordable_rows(shape, family, most, FINAL_FIT * seconds) {
            rows if rows == most => usize::MAX,
            rows => rows.max(rows_in_a_fold),
        };
        Some(Self {
            rows_in_a_fold,
            rows_in_the_end,
        })
    }
}

fn seconds_for_a_fold(shape: &Shape, priority: Priority, is_named: bool) -> f64 {
    let for_family = match priority {
        _ if is_named => 5.0,
        Priority::Main => 2.0,
        Priority::Baseline | Priority::Usual | Priority::WhenNamed => 1.2,
    };
    let for_effort = match shape.effort {
        Effort::Quick => 0.3,
        Effort::Normal => 1.0,
        Effort::Thorough => 5.0,
    };
    // A hundred times the rows get four times the time.
    let for_rows = (shape.rows as f64 / 8_000.0).powf(0.3).max(1.0);
    for_family * for_effort * for_rows
}

/// The most rows, up to `most`, that fit in the time and the memory. It may be 0.
fn affordable_rows(shape: &Shape, family: Family, most: usize, seconds: f64) -> usize {
    let fits = |rows: usize| {
        let cost = family.cost(shape, rows);
        cost.cells <= MOST_CELLS && cost.seconds <= seconds
    };
    let mut rows = most;
    while rows > 0 && !fits(rows) {
        rows = round_down(rows * 19 / 20);
    }
    rows
}

/// Keeps two significant digits.
fn round_down(rows: usize) -> usize {
    let unit = 10usize.pow(rows.max(10).ilog10() - 1);
    rows / unit * unit
}
