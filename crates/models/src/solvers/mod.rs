//! The solvers behind the linear learners. Each works on a design, and answers in the user's units.

mod binary_cost;
mod descent;
mod factor;
mod hinge;
mod interior_point;
mod labelled;
mod least_squares;
mod likelihood;
mod newton;
mod row_space;
mod smoothed_hinge;
mod softmax_cost;

pub(crate) use aula_base::wording::listed_names;
use aula_base::{Error, Features, Finding, FindingCode, FitReport, Result, check};

pub(crate) use descent::{Loss, descend};
pub(crate) use factor::Factor;
pub(crate) use hinge::{hard_margin, soft_margin};
pub(crate) use labelled::LabelledRows;
pub(crate) use least_squares::least_squares;
pub(crate) use likelihood::maximum_likelihood;
pub(crate) use newton::{Objective, Stopping};
pub(crate) use row_space::in_smallest_space;
pub(crate) use softmax_cost::{SoftmaxCost, softmax_in_place};

use crate::Equation;

/// What a solver found, in the user's units.
#[derive(Debug, Clone)]
pub(crate) struct Solution {
    /// One equation, or one for each class when there are more than two.
    pub equations: Vec<Equation>,
    pub report: FitReport,
}

/// The most rows or columns, whichever are fewer, of a linear fit. Its square matrix then takes 800 MB.
const LARGEST_SYSTEM: usize = 10_000;

/// Refuses features that no linear solver can take. Cells that are not finite show up later, in the first pass.
pub(crate) fn check_shape(features: &Features, has_intercept: bool) -> Result<()> {
    features.require_no_categories()?;
    if features.n_columns() == 0 && !has_intercept {
        return Err(Error::InvalidData(
            "there is nothing to fit; give at least one column, or keep the intercept".into(),
        ));
    }
    // A single row spans no space that the fit could move to.
    let size = match features.n_rows() {
        1 => features.n_columns(),
        n_rows => n_rows.min(features.n_columns()),
    };
    check::limit(
        "the columns of a linear model",
        size,
        LARGEST_SYSTEM,
        "select fewer columns, or lower the degree",
    )
}

/// Why a pass over these features gave a number that is not finite.
pub(crate) fn not_finite(features: &Features) -> Error {
    features.require_numbers().err().unwrap_or_else(|| {
        Error::InvalidData(
            "the values are so large that their squares overflow; look for a wrong cell, or rescale".into(),
        )
    })
}

fn not_converged(solver: &str, iterations: usize, remedy: &str) -> Finding {
    let message =
        format!("{solver} stopped after {iterations} iterations, short of its tolerance; {remedy}");
    Finding::new(FindingCode::NotConverged, message)
}
