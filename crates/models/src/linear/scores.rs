//! The scores that linear equations give to rows.

use aula_base::{Features, Result, Schema, check};

use crate::design::{Design, Scaling};
use crate::equation::Equation;
use crate::solvers::check_columns;

/// Each equation's score for each row, from one pass over the rows.
pub(crate) fn scores(
    equations: &[&Equation],
    schema: &Schema,
    features: &Features,
) -> Result<Vec<Vec<f64>>> {
    let features = schema.align(features)?;
    check_columns(&features)?;
    let design = Design::new(&features, Scaling::identity(features.n_columns(), true));
    let coefficients: Vec<Vec<f64>> = equations
        .iter()
        .map(|equation| design.scaling().coefficients(equation))
        .collect();
    let scores = design.times_each(&coefficients);
    for scores in &scores {
        // A fold with no early exit is the form that the compiler vectorises.
        let are_finite = scores
            .iter()
            .fold(true, |all, score| all & score.is_finite());
        if !are_finite {
            features.require_finite()?;
            check::finite("the model's score", scores)?;
        }
    }
    Ok(scores)
}
