//! What every solver shares: when it stops, what it returns, and how it says that it failed.

use aula_base::{Error, Features, Finding, FindingCode, FitReport, Result};

use crate::equation::Equation;

/// When an iterative solver stops.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stopping {
    pub tolerance: f64,
    pub max_iterations: usize,
}

/// What a solver found, in the user's units.
#[derive(Debug, Clone)]
pub(crate) struct Solution {
    /// One equation, or one for each class when there are more than two.
    pub equations: Vec<Equation>,
    pub report: FitReport,
}

/// Why a pass over these features gave a number that is not finite.
pub(crate) fn not_finite(features: &Features) -> Error {
    features.require_finite().err().unwrap_or_else(|| {
        Error::InvalidData(
            "the values are so large that their squares overflow; look for a wrong cell, or rescale".into(),
        )
    })
}

pub(crate) fn not_converged(solver: &str, iterations: usize, remedy: &str) -> Finding {
    let message =
        format!("{solver} stopped after {iterations} iterations, short of its tolerance; {remedy}");
    Finding::new(FindingCode::NotConverged, message)
}

/// Solves for the strongest penalty first, so that each fit can start from the last. The results keep the given order.
pub(crate) fn strongest_first(
    penalties: &[f64],
    mut solve: impl FnMut(f64) -> Result<Solution>,
) -> Result<Vec<Solution>> {
    let mut order: Vec<usize> = (0..penalties.len()).collect();
    order.sort_by(|&a, &b| penalties[b].total_cmp(&penalties[a]));
    let mut solutions = vec![None; penalties.len()];
    for position in order {
        solutions[position] = Some(solve(penalties[position])?);
    }
    Ok(solutions.into_iter().flatten().collect())
}
