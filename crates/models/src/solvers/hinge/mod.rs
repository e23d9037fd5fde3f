//! The linear SVM. A row x of class y, which is −1 or +1, has the margin y·(b + w·x). The solvers here minimise
//!
//! the mean of max(0, 1 − margin) + λ‖w‖²,
//!
//! with a free intercept b. They stop on the duality gap, which bounds how far the cost is above its minimum.
//!
//! `interior_point` solves the problem exactly. On many rows, `smoothed` first solves it roughly, so that `near_margin`
//! can give the interior-point method only the rows that matter. `coordinate` takes wide sparse designs.

mod coordinate;
mod interior_point;
mod near_margin;
mod problem;
mod regression;
mod smoothed;

use aula_base::{Error, Features, FitReport, Result};

use self::coordinate::Multipliers;
use self::near_margin::solve_near_margin;
use self::problem::{HingeMinimum, HingeProblem};
pub(crate) use self::regression::tube_regression;
use super::labelled::LabelledRows;
use super::solution::{Solution, Stopping, not_converged, not_finite, strongest_first};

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

fn report(minimum: &HingeMinimum, total_weight: f64, stopping: Stopping) -> FitReport {
    let remedy = "allow more iterations, lower C, or scale the columns";
    let finding = (minimum.gap > stopping.tolerance)
        .then(|| not_converged("the SVM", minimum.costs.len() - 1, remedy));
    let mean_costs = minimum.costs.iter().map(|cost| cost / total_weight);
    FitReport::new()
        .with_findings(finding)
        .with_stopping_measure(minimum.gap)
        .with_costs(mean_costs.collect())
}

/// With no row on the margin, a range of intercepts is equally good. Returns the move to its middle, as LIBSVM chooses.
fn shift_to_middle(rows: &LabelledRows<'_>, point: &[f64], goal_of: impl Fn(usize) -> f64) -> f64 {
    // How far the intercept can move either way before a row meets the margin, and the cost's slope meanwhile.
    let mut room_above = f64::INFINITY;
    let mut room_below = f64::INFINITY;
    let mut slope = 0.0;
    for (row, margin) in rows.margins(point).into_iter().enumerate() {
        let weight = rows.weights.of_row(row);
        let move_to_margin = rows.sign(row) * (goal_of(row) - margin);
        if weight > 0.0 && move_to_margin >= 0.0 {
            room_above = room_above.min(move_to_margin);
        }
        if weight > 0.0 && move_to_margin <= 0.0 {
            room_below = room_below.min(-move_to_margin);
        }
        if margin < goal_of(row) {
            slope -= rows.sign(row) * weight;
        }
    }
    let is_flat = slope.abs() <= 1e-12 * rows.weights.total();
    let has_room = room_above.min(room_below) > 1e-7 && (room_above + room_below).is_finite();
    if is_flat && has_room {
        (room_above - room_below) / 2.0
    } else {
        0.0
    }
}
