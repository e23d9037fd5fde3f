//! Minimises the mean of max(0, 1 − margin) + λ‖w‖², with a free intercept, to a duality gap.
//!
//! Only the rows near the margin decide the solution. So a large problem is first solved roughly, with an ever sharper
//! smooth loss. The interior-point method then solves it exactly for the rows nearest the margin, taking the others to
//! stay on their sides. One pass checks that they did; if not, it tries again with more rows.

use aula_base::{Error, Features, FitReport, Result};

use super::interior_point::{HingeMinimum, HingeProblem, pull};
use super::smoothed_hinge::{Smoothed, solve_smoothed};
use super::{LabelledRows, Solution, Stopping, not_converged, not_finite};

/// `rows` is the design of `features`.
pub(crate) fn soft_margin(
    features: &Features,
    rows: &LabelledRows<'_>,
    lambda: f64,
    stopping: Stopping,
) -> Result<Solution> {
    features.require_numbers()?;
    let mut minimum = solve(rows, lambda, stopping);
    if !minimum.gap.is_finite() {
        return Err(not_finite(features));
    }
    if rows.design.scaling().has_intercept() {
        minimum.point[0] += shift_to_middle(rows, &minimum.point);
    }
    let remedy = "allow more iterations, lower C, or scale the columns";
    let fell_short = minimum.gap > stopping.tolerance;
    let report = FitReport::new()
        .with_findings(
            fell_short.then(|| not_converged("the SVM", minimum.costs.len() - 1, remedy)),
        )
        .with_stopping_measure(minimum.gap)
        .with_costs(
            minimum
                .costs
                .iter()
                .map(|cost| cost / rows.weights.total())
                .collect(),
        );
    Ok(Solution {
        equations: vec![rows.design.scaling().equation(&minimum.point)],
        report,
    })
}

/// Minimises ‖w‖² with every margin at least 1.
pub(crate) fn hard_margin(
    features: &Features,
    rows: &LabelledRows<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    features.require_numbers()?;
    // With no penalty the hinge loss reaches 0 exactly when the classes can be separated.
    let separator = solve(
        rows,
        0.0,
        Stopping {
            max_iterations: stopping.max_iterations.max(200),
            ..stopping
        },
    );
    let narrowest = rows.range_of(rows.margins(&separator.point)).0;
    if narrowest < 0.5 {
        return Err(Error::NotSeparable);
    }
    // The multipliers of the widest margin sum to its ‖w‖², which is at most this separator's. A C above that binds none.
    let weight_norm = rows
        .design
        .scaling()
        .equation(&separator.point)
        .weight_norm()
        / narrowest;
    let lightest = rows
        .range_of((0..rows.n_rows()).map(|row| rows.weights.of_row(row)))
        .0;
    let c = 4.0 * weight_norm * weight_norm / lightest;
    soft_margin(
        features,
        rows,
        1.0 / (2.0 * rows.weights.total() * c),
        stopping,
    )
}

fn solve(rows: &LabelledRows<'_>, lambda: f64, stopping: Stopping) -> HingeMinimum {
    let penalties = rows
        .design
        .scaling()
        .penalties(2.0 * lambda * rows.weights.total());
    let counted: Vec<usize> = (0..rows.n_rows())
        .filter(|&row| rows.weights.of_row(row) > 0.0)
        .collect();
    let size = (counted.len() / 50).max(2 * rows.design.width()).max(500);
    if lambda > 0.0
        && 3 * size <= counted.len()
        && let Some(minimum) = solve_near_margin(rows, &counted, lambda, &penalties, size, stopping)
    {
        return minimum;
    }
    let subset = (counted.len() < rows.n_rows()).then(|| with_own_weights(rows, &counted));
    let zeros = vec![0.0; rows.design.width()];
    let rows = subset.as_ref().unwrap_or(rows);
    HingeProblem {
        rows,
        penalties: &penalties,
        settled_weight: 0.0,
        settled_pull: zeros.clone(),
    }
    .solve(zeros, stopping)
}

fn with_own_weights(rows: &LabelledRows<'_>, chosen: &[usize]) -> LabelledRows<'static> {
    rows.subset(
        chosen,
        chosen.iter().map(|&row| rows.weights.of_row(row)).collect(),
    )
}

/// `None` if so many rows lie near the margin that nothing is saved.
fn solve_near_margin(
    rows: &LabelledRows<'_>,
    counted: &[usize],
    lambda: f64,
    penalties: &[f64],
    mut size: usize,
    stopping: Stopping,
) -> Option<HingeMinimum> {
    let (rough_point, rough_margins, near_margin) =
        match solve_smoothed(rows, lambda, size, stopping.tolerance) {
            Smoothed::Exact(minimum) => return Some(minimum),
            Smoothed::Rough {
                point,
                margins,
                in_bend,
            } => (point, margins, in_bend),
        };
    size = size.max(near_margin);
    let is_inside = |row: usize| rough_margins[row] < 1.0;
    let mut is_working = vec![false; rows.n_rows()];
    while 3 * size <= counted.len() {
        let mut nearest: Vec<(f64, usize)> = counted
            .iter()
            .map(|&row| ((1.0 - rough_margins[row]).abs(), row))
            .collect();
        nearest.select_nth_unstable_by(size, |a, b| a.0.total_cmp(&b.0));
        nearest[..size]
            .iter()
            .for_each(|&(_, row)| is_working[row] = true);
        let (working, others): (Vec<usize>, Vec<usize>) =
            counted.iter().partition(|&&row| is_working[row]);

        let subset = with_own_weights(rows, &working);
        let settled_pull = pull(
            rows,
            (0..rows.n_rows()).map(|row| f64::from(!is_working[row] && is_inside(row))),
        );
        let settled_weight = others
            .iter()
            .filter(|&&row| is_inside(row))
            .map(|&row| rows.weights.of_row(row))
            .sum();
        if !can_balance(&subset, settled_pull[0]) {
            size *= 2;
            continue;
        }
        let problem = HingeProblem {
            rows: &subset,
            penalties,
            settled_weight,
            settled_pull,
        };
        let limited = Stopping {
            max_iterations: stopping.max_iterations.min(60),
            ..stopping
        };
        let minimum = problem.solve(rough_point.clone(), limited);

        let margins = rows.margins(&minimum.point);
        let crossed: Vec<usize> = others
            .into_iter()
            .filter(|&row| (margins[row] < 1.0) != is_inside(row))
            .collect();
        if crossed.is_empty() && minimum.gap <= stopping.tolerance {
            return Some(minimum);
        }
        let are_few = crossed.len() <= size / 4;
        if are_few {
            crossed.into_iter().for_each(|row| is_working[row] = true);
        }
        size = if are_few { size * 3 / 2 } else { size * 3 };
    }
    None
}

/// Whether these rows can offset the others' pull on the intercept. If not, their problem has no minimum.
fn can_balance(rows: &LabelledRows<'_>, pull_on_intercept: f64) -> bool {
    let shares = rows.class_shares();
    let share_needed = pull_on_intercept / rows.weights.total();
    !rows.design.scaling().has_intercept()
        || (-0.99 * shares[1] < share_needed && share_needed < 0.99 * shares[0])
}

/// With no row on the margin, a range of intercepts is equally good. Returns the move to its middle, as LIBSVM chooses.
fn shift_to_middle(rows: &LabelledRows<'_>, point: &[f64]) -> f64 {
    let margins = rows.margins(point);
    let kinks = || {
        margins
            .iter()
            .enumerate()
            .map(|(row, margin)| rows.sign(row) * (1.0 - margin))
    };
    let up = rows
        .range_of(kinks().map(|kink| if kink >= 0.0 { kink } else { f64::INFINITY }))
        .0;
    let down = rows
        .range_of(kinks().map(|kink| if kink <= 0.0 { -kink } else { f64::INFINITY }))
        .0;
    let inside = margins
        .iter()
        .enumerate()
        .filter(|(_, margin)| **margin < 1.0);
    let slope: f64 = inside
        .map(|(row, _)| rows.sign(row) * rows.weights.of_row(row))
        .sum();
    let is_flat = slope.abs() <= 1e-12 * rows.weights.total()
        && up.min(down) > 1e-7
        && (up + down).is_finite();
    if is_flat { (up - down) / 2.0 } else { 0.0 }
}
