//! Linear support vector regression, as a hinge problem.
//!
//! A row's loss, max(0, |y − z| − ε), is max(0, (y − ε) − z) + max(0, (−y − ε) + z). So each row is taken twice, once
//! with each sign, and its margin has the goal ±y − ε in place of 1.

use aula_base::{Features, Result};

use super::coordinate::{self, Multipliers};
use super::finish::{report, shift_to_middle};
use super::interior_point;
use super::problem::HingeProblem;
use crate::design::RowWeights;
use crate::solvers::labelled::LabelledRows;
use crate::solvers::solution::{Solution, Stopping, not_finite};
use crate::tube::Standardised;

/// Minimises ½‖w‖² + C × the total loss, and answers in the units of the standardised target.
pub(crate) fn tube_regression(
    features: &Features,
    problem: &Standardised,
    weights: &RowWeights<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    let with_weight = (0..features.n_rows()).filter(|&row| weights.of_row(row) > 0.0);
    let twice: Vec<usize> = with_weight.flat_map(|row| [row, row]).collect();
    let doubled = features.select_rows(&twice)?;
    let classes = [1, 0].repeat(twice.len() / 2);
    let weights = RowWeights::from_vec(twice.iter().map(|&row| weights.of_row(row)).collect());
    let rows = LabelledRows::new(&doubled, &classes, 2, weights, true);
    let goals: Vec<f64> = (0..twice.len())
        .map(|at| rows.sign(at) * problem.targets[twice[at]] - problem.epsilon)
        .collect();

    let lambda = 0.5 / (rows.weights.total() * problem.c);
    let mut minimum = if rows.design.is_wide() {
        coordinate::solve(&rows, &goals, lambda, stopping, &mut Multipliers::default())
    } else {
        let hinge = HingeProblem::new(&rows, rows.total_penalties(lambda));
        interior_point::solve_for_goals(&hinge, &goals, stopping)
    };
    if !minimum.gap.is_finite() {
        return Err(not_finite(features));
    }
    minimum.point[0] += shift_to_middle(&rows, &minimum.point, |row| goals[row]);
    Ok(Solution {
        equations: vec![rows.design.scaling().equation(&minimum.point)],
        report: report(&minimum, rows.weights.total() / 2.0, stopping),
    })
}
