//! The limits of size that several learners share. Each is checked before anything of that size is allocated.

use aula_base::{Result, check};

/// The most cells in a matrix with a score for each row and class: 1 GB.
pub(crate) const MOST_SCORES: usize = 125_000_000;

/// Refuses a matrix of scores or probabilities that would be too large.
pub(crate) fn check_scores(n_rows: usize, n_classes: usize) -> Result<()> {
    check::limit(
        "the rows times the classes",
        n_rows.saturating_mul(n_classes),
        MOST_SCORES,
        "take fewer rows at a time, or merge classes",
    )
}
