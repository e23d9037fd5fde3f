//! The linear SVM. A row x of class y, which is −1 or +1, has the margin y·(b + w·x). The solvers here minimise
//!
//! the mean of max(0, 1 − margin) + λ‖w‖²,
//!
//! with a free intercept b. They stop on the duality gap, which bounds how far the cost is above its minimum.
//!
//! `interior_point` solves the problem exactly. On many rows, `smoothed` first solves it roughly, so that `near_margin`
//! can give the interior-point method only the rows that matter. `coordinate` takes wide sparse designs.

mod coordinate;
mod finish;
mod interior_point;
mod near_margin;
mod problem;
mod regression;
mod smoothed;

use aula_base::{Error, Features, Result};

use self::coordinate::Multipliers;
use self::finish::{report, shift_to_middle};
use self::near_margin::solve_near_margin;
use self::problem::{HingeMinimum, HingeProblem};
pub(crate) use self::regression::tube_regression;
use super::labelled::LabelledRows;
use super::solution::{Solution, Stopping, not_finite, strongest_first};

/// Minimises the mean hinge loss + λ‖w‖², for each λ. `rows` is the design of `features`. If it is wide, no λ may be 0.
pub(crate) fn soft_margin(
    features: &Features,
    rows: &LabelledRows<'_>,
    lambdas: &[f64],
    stopping: Stopping,
) -> Result<Vec<Solution>> {
    features.require_finite()?;
    let mut multipliers = Multipliers::default();
    strongest_first(lambdas, |lambda| {
        let mut minimum = if rows.design.is_wide() {
            let goals = vec![1.0; rows.n_rows()];
            coordinate::solve(rows, &goals, lambda, stopping, &mut multipliers)
        } else {
            solve(rows, lambda, stopping)
        };
        if !minimum.gap.is_finite() {
            return Err(not_finite(features));
        }
        if rows.design.scaling().has_intercept() {
            minimum.point[0] += shift_to_middle(rows, &minimum.point, |_| 1.0);
        }
        Ok(Solution {
            equations: vec![rows.design.scaling().equation(&minimum.point)],
            report: report(&minimum, rows.weights.total(), stopping),
        })
    })
}

/// Minimises ‖w‖² with every margin at least 1. The design must not be wide.
pub(crate) fn hard_margin(
    features: &Features,
    rows: &LabelledRows<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    features.require_finite()?;
    // With no penalty the hinge loss reaches 0 exactly when the classes can be separated.
    let patient = Stopping {
        max_iterations: stopping.max_iterations.max(200),
        ..stopping
    };
    let separator = solve(rows, 0.0, patient).point;
    let (narrowest, _) = rows.range_of(rows.margins(&separator));
    if narrowest < 0.5 {
        return Err(Error::NotSeparable);
    }
    // The widest margin's multipliers sum to its ‖w‖², which is at most this separator's. With a C above that no
    // multiplier meets its bound, so the soft margin is the hard one.
    let weight_norm = rows.design.scaling().equation(&separator).weight_norm() / narrowest;
    let (lightest, _) = rows.range_of((0..rows.n_rows()).map(|row| rows.weights.of_row(row)));
    let c = 4.0 * weight_norm * weight_norm / lightest;
    let lambda = 1.0 / (2.0 * rows.weights.total() * c);
    Ok(soft_margin(features, rows, &[lambda], stopping)?.swap_remove(0))
}

fn solve(rows: &LabelledRows<'_>, lambda: f64, stopping: Stopping) -> HingeMinimum {
    let with_weight = rows.with_weight();
    if lambda > 0.0
        && let Some(minimum) = solve_near_margin(rows, &with_weight, lambda, stopping)
    {
        return minimum;
    }
    let subset = (with_weight.len() < rows.n_rows()).then(|| rows.subset(&with_weight));
    let problem = HingeProblem::new(
        subset.as_ref().unwrap_or(rows),
        rows.total_penalties(lambda),
    );
    interior_point::solve(&problem, vec![0.0; rows.design.width()], stopping)
}
