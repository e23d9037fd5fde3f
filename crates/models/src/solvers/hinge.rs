//! Minimises the mean of max(0, 1 − margin) + λ‖w‖², with a free intercept, to a duality gap.
//!
//! Only the rows near the margin decide the solution. So a large problem is first solved roughly, with an ever sharper
//! smooth loss. The interior-point method then solves it exactly for the rows nearest the margin, taking the others to
//! stay on their sides. One pass checks that they did; if not, it tries again with more rows.

use aula_base::{Error, Features, FitReport, Result};

use super::binary_cost::BinaryCost;
use super::interior_point::{HingeMinimum, HingeProblem, pull};
use super::likelihood::{sample_size, steadied};
use super::newton::{Objective, minimise};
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
        .with_findings(fell_short.then(|| not_converged("the SVM", minimum.costs.len() - 1, remedy)))
        .with_stopping_measure(minimum.gap)
        .with_costs(minimum.costs.iter().map(|cost| cost / rows.weights.total()).collect());
    Ok(Solution { equations: vec![rows.design.scaling().equation(&minimum.point)], report })
}

/// Minimises ‖w‖² with every margin at least 1.
pub(crate) fn hard_margin(features: &Features, rows: &LabelledRows<'_>, stopping: Stopping) -> Result<Solution> {
    features.require_numbers()?;
    // With no penalty the hinge loss reaches 0 exactly when the classes can be separated.
    let separator = solve(rows, 0.0, Stopping { max_iterations: stopping.max_iterations.max(200), ..stopping });
    let narrowest = rows.range_of(rows.margins(&separator.point)).0;
    if narrowest < 0.5 {
        return Err(Error::NotSeparable);
    }
    // The multipliers of the widest margin sum to its ‖w‖², which is at most this separator's. A C above that binds none.
    let weight_norm = rows.design.scaling().equation(&separator.point).weight_norm() / narrowest;
    let lightest = rows.range_of((0..rows.n_rows()).map(|row| rows.weights.of_row(row))).0;
    let c = 4.0 * weight_norm * weight_norm / lightest;
    soft_margin(features, rows, 1.0 / (2.0 * rows.weights.total() * c), stopping)
}

fn solve(rows: &LabelledRows<'_>, lambda: f64, stopping: Stopping) -> HingeMinimum {
    let penalties = rows.design.scaling().penalties(2.0 * lambda * rows.weights.total());
    let counted: Vec<usize> = (0..rows.n_rows()).filter(|&row| rows.weights.of_row(row) > 0.0).collect();
    let size = (counted.len() / 50).max(4 * rows.design.width()).max(500);
    if lambda > 0.0
        && 3 * size <= counted.len()
        && let Some(minimum) = solve_near_margin(rows, &counted, lambda, &penalties, size, stopping)
    {
        return minimum;
    }
    let subset = (counted.len() < rows.n_rows()).then(|| with_own_weights(rows, &counted));
    let zeros = vec![0.0; rows.design.width()];
    let rows = subset.as_ref().unwrap_or(rows);
    HingeProblem { rows, penalties: &penalties, settled_weight: 0.0, settled_pull: zeros.clone() }
        .solve(zeros, stopping)
}

fn with_own_weights(rows: &LabelledRows<'_>, chosen: &[usize]) -> LabelledRows<'static> {
    rows.subset(chosen, chosen.iter().map(|&row| rows.weights.of_row(row)).collect())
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
    let (rough_point, rough_margins, near_margin) = solve_smoothed(rows, lambda, size);
    size = size.max(near_margin);
    let is_inside = |row: usize| rough_margins[row] < 1.0;
    let mut is_working = vec![false; rows.n_rows()];
    while 3 * size <= counted.len() {
        let mut nearest: Vec<(f64, usize)> =
            counted.iter().map(|&row| ((1.0 - rough_margins[row]).abs(), row)).collect();
        nearest.select_nth_unstable_by(size, |a, b| a.0.total_cmp(&b.0));
        nearest[..size].iter().for_each(|&(_, row)| is_working[row] = true);
        let (working, others): (Vec<usize>, Vec<usize>) = counted.iter().partition(|&&row| is_working[row]);

        let subset = with_own_weights(rows, &working);
        let settled_pull = pull(rows, (0..rows.n_rows()).map(|row| f64::from(!is_working[row] && is_inside(row))));
        let settled_weight = others.iter().filter(|&&row| is_inside(row)).map(|&row| rows.weights.of_row(row)).sum();
        if !can_balance(&subset, settled_pull[0]) {
            size *= 2;
            continue;
        }
        let problem = HingeProblem { rows: &subset, penalties, settled_weight, settled_pull };
        let limited = Stopping { max_iterations: stopping.max_iterations.min(60), ..stopping };
        let minimum = problem.solve(rough_point.clone(), limited);

        let margins = rows.margins(&minimum.point);
        let crossed: Vec<usize> = others.into_iter().filter(|&row| (margins[row] < 1.0) != is_inside(row)).collect();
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
    !rows.design.scaling().has_intercept() || (-0.99 * shares[1] < share_needed && share_needed < 0.99 * shares[0])
}

/// Minimises with ln(1 + exp(k·(1 − margin)))/k for the hinge, raising the sharpness k until at most `size` rows lie in
/// the bend. Returns the coefficients, the margins and the number of rows in the bend.
fn solve_smoothed(rows: &LabelledRows<'_>, lambda: f64, size: usize) -> (Vec<f64>, Vec<f64>, usize) {
    const SHARPENING: f64 = 4.0;
    const SHARPEST: f64 = 256.0;
    // In units of k·θ this is logistic regression with an offset of k and a penalty of λ/k.
    let penalties = |sharpness: f64| rows.design.scaling().penalties(2.0 * lambda / sharpness);
    let sharpen = |cost: BinaryCost<'_>, point: &[f64]| {
        let stopping =
            Stopping { tolerance: 1e-3 / (cost.offset * cost.offset), max_iterations: 30 + 2 * cost.hessian_price() };
        let start = point.iter().map(|value| value * cost.offset).collect();
        minimise(&cost, start, None, stopping, 0.0).point.iter().map(|value| value / cost.offset).collect::<Vec<f64>>()
    };

    let (mut point, mut sharpness) = (vec![0.0; rows.design.width()], 1.0);
    if let Some(sample) = sample_size(rows).map(|size| rows.sample(2 * size)) {
        for _ in 0..2 {
            point = sharpen(
                BinaryCost { rows: &sample, penalties: steadied(&penalties(sharpness), &sample), offset: sharpness },
                &point,
            );
            sharpness *= SHARPENING;
        }
    }
    loop {
        point = sharpen(BinaryCost { rows, penalties: penalties(sharpness), offset: sharpness }, &point);
        let margins = rows.margins(&point);
        let in_bend = margins.iter().filter(|&margin| (1.0 - margin).abs() * sharpness < 2.0).count();
        if (in_bend <= size && sharpness > SHARPENING) || sharpness >= SHARPEST {
            return (point, margins, in_bend);
        }
        sharpness *= SHARPENING;
    }
}

/// With no row on the margin, a range of intercepts is equally good. Returns the move to its middle, as LIBSVM chooses.
fn shift_to_middle(rows: &LabelledRows<'_>, point: &[f64]) -> f64 {
    let margins = rows.margins(point);
    let kinks = || margins.iter().enumerate().map(|(row, margin)| rows.sign(row) * (1.0 - margin));
    let up = rows.range_of(kinks().map(|kink| if kink >= 0.0 { kink } else { f64::INFINITY })).0;
    let down = rows.range_of(kinks().map(|kink| if kink <= 0.0 { -kink } else { f64::INFINITY })).0;
    let inside = margins.iter().enumerate().filter(|(_, margin)| **margin < 1.0);
    let slope: f64 = inside.map(|(row, _)| rows.sign(row) * rows.weights.of_row(row)).sum();
    let is_flat = slope.abs() <= 1e-12 * rows.weights.total() && up.min(down) > 1e-7 && (up + down).is_finite();
    if is_flat { (up - down) / 2.0 } else { 0.0 }
}
