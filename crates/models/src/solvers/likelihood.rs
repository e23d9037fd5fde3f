//! Fits logistic and softmax regression: minimises the mean cross-entropy + λ‖w‖².
//!
//! A large problem starts from the solution and the Hessian of a sample of its rows. Along a path of penalties, each fit
//! starts from the one before. With no penalty the minimum may not be unique (collinearity) or not exist (separation).

use aula_base::{Features, Finding, FindingCode, FitReport, Result, check};
use aula_numeric::simd::add_scaled;

use super::binary_cost::BinaryCost;
use super::least_squares::GRAM_SUFFICES;
use super::newton::{Minimum, Objective, Preconditioner, Stopping, minimise};
use super::{Factor, LabelledRows, SoftmaxCost, Solution, listed_names, not_converged, not_finite};
use crate::limits::{MOST_SCORES, check_scores};

pub(super) trait Likelihood: Objective {
    /// The best coefficients that ignore the features.
    fn constant_fit(&self) -> Vec<f64>;
    /// The least and the most by which a row's own class outscores another.
    fn margin_range(&self, point: &[f64]) -> (f64, f64);
}

fn cost_of<'a>(rows: &'a LabelledRows<'a>, penalties: Vec<f64>) -> Box<dyn Likelihood + 'a> {
    match rows.n_classes {
        2 => Box::new(BinaryCost {
            rows,
            penalties,
            offset: 0.0,
        }),
        _ => Box::new(SoftmaxCost { rows, penalties }),
    }
}

/// One solution for each λ. `rows` is the design of `features`.
pub(crate) fn maximum_likelihood(
    features: &Features,
    rows: &LabelledRows<'_>,
    lambdas: &[f64],
    stopping: Stopping,
) -> Result<Vec<Solution>> {
    let mut strongest_first: Vec<usize> = (0..lambdas.len()).collect();
    strongest_first.sort_by(|&a, &b| lambdas[b].total_cmp(&lambdas[a]));
    let (mut solutions, mut last_point) = (Vec::new(), None);
    for position in strongest_first {
        if lambdas[position] == 0.0 {
            solutions.push((position, unpenalised(features, rows, stopping)?));
            continue;
        }
        let penalties = rows.design.scaling().penalties(2.0 * lambdas[position]);
        let minimum = solve(rows, penalties, last_point.take(), stopping, 0.0)
            .ok_or_else(|| not_finite(features))?;
        solutions.push((
            position,
            Solution {
                equations: equations(rows, &minimum.point),
                report: report(&minimum, stopping),
            },
        ));
        last_point = Some(minimum.point);
    }
    solutions.sort_by_key(|(position, _)| *position);
    Ok(solutions
        .into_iter()
        .map(|(_, solution)| solution)
        .collect())
}

/// `None` if the features are not finite.
fn solve(
    rows: &LabelledRows<'_>,
    penalties: Vec<f64>,
    start: Option<Vec<f64>>,
    stopping: Stopping,
    least_cost: f64,
) -> Option<Minimum> {
    let cost = cost_of(rows, penalties.clone());
    let (start, preconditioner) = match sample_size(rows) {
        Some(size) => {
            let (point, preconditioner) =
                solve_sample(&rows.sample(size), &penalties, start.clone());
            (start.unwrap_or(point), Some(preconditioner))
        }
        None => (start.unwrap_or_else(|| cost.constant_fit()), None),
    };
    Some(minimise(
        &*cost,
        start,
        preconditioner,
        stopping,
        least_cost,
    ))
    .filter(|minimum| !minimum.expected_gain.is_nan())
}

/// The size of a sample that is much quicker to fit and still close, if there is one.
pub(super) fn sample_size(rows: &LabelledRows<'_>) -> Option<usize> {
    let size = (rows.n_rows() / 32)
        .max(100 * rows.design.width() * (rows.n_classes - 1))
        .max(2_000);
    (4 * size <= rows.n_rows()).then_some(size)
}

/// Adds about one row's worth of curvature, so that a sample has a minimum even if it misses a rare value.
pub(super) fn steadied(penalties: &[f64], sample: &LabelledRows<'_>) -> Vec<f64> {
    penalties
        .iter()
        .map(|penalty| penalty + 0.02 / sample.n_rows() as f64)
        .collect()
}

fn solve_sample(
    sample: &LabelledRows<'_>,
    penalties: &[f64],
    start: Option<Vec<f64>>,
) -> (Vec<f64>, Preconditioner) {
    let cost = cost_of(sample, steadied(penalties, sample));
    let start = start.unwrap_or_else(|| cost.constant_fit());
    let point = minimise(
        &*cost,
        start,
        None,
        Stopping {
            tolerance: 1e-4,
            max_iterations: 100,
        },
        0.0,
    )
    .point;
    let preconditioner = cost
        .exact_preconditioner(&point)
        .unwrap_or_else(|| cost.rough_preconditioner(&point));
    (point, preconditioner)
}

fn equations(rows: &LabelledRows<'_>, point: &[f64]) -> Vec<crate::Equation> {
    point
        .chunks(rows.design.width())
        .map(|coefficients| rows.design.scaling().equation(coefficients))
        .collect()
}

fn report(minimum: &Minimum, stopping: Stopping) -> FitReport {
    let remedy = "allow more iterations, or strengthen the penalty";
    let fell_short = minimum.expected_gain > stopping.tolerance;
    FitReport::new()
        .with_costs(minimum.costs.clone())
        .with_stopping_measure(minimum.expected_gain)
        .with_findings(
            fell_short
                .then(|| not_converged("logistic regression", minimum.costs.len() - 1, remedy)),
        )
}

fn unpenalised(
    features: &Features,
    rows: &LabelledRows<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    let (scaling, width) = (rows.design.scaling(), rows.design.width());
    if rows.n_classes > 2 {
        // The search for separation holds every score, and a square matrix for each class.
        check_scores(rows.n_rows(), rows.n_classes)?;
        let most_columns = (MOST_SCORES / rows.n_classes).isqrt();
        let what = "the columns of an unpenalised fit to this many classes";
        check::limit(what, width, most_columns, "add a penalty")?;
    }
    let factor = Factor::of(&rows.design, &rows.weights, GRAM_SUFFICES)
        .ok_or_else(|| not_finite(features))?;
    let penalties = factor.holding_penalties(1.0);

    // Stop while a direction of separation still shows above rounding. Newton's steps then finish the work.
    let early = Stopping {
        tolerance: stopping.tolerance.max(1e-10),
        ..stopping
    };
    let mut minimum =
        solve(rows, penalties.clone(), None, early, 1.0).ok_or_else(|| not_finite(features))?;
    let cost = cost_of(rows, penalties);
    let escape = (minimum.expected_gain <= early.tolerance)
        .then(|| finish_or_escape(&*cost, &mut minimum.point))
        .flatten();
    let is_complete = escape.is_some() && cost.margin_range(&minimum.point).0 > 0.0;
    let separation = escape.map(|direction| separation(features, rows, &direction, is_complete));

    minimum
        .point
        .chunks_mut(width)
        .for_each(|coefficients| factor.shorten(coefficients, scaling));
    let findings = factor
        .collinearity(features.schema(), scaling)
        .into_iter()
        .chain(separation);
    Ok(Solution {
        equations: equations(rows, &minimum.point),
        report: report(&minimum, early).with_findings(findings),
    })
}

/// Takes Newton's steps from near the lowest cost. They die out at a true minimum. Under separation they do not, and the
/// result is the direction along which the cost falls for ever.
fn finish_or_escape(cost: &dyn Likelihood, point: &mut [f64]) -> Option<Vec<f64>> {
    const MOST_STEPS: usize = 8;
    let mut direction = Vec::new();
    for _ in 0..MOST_STEPS {
        direction = cost.evaluate(point).1.iter().map(|slope| -slope).collect();
        cost.exact_preconditioner(point)?(&mut direction);
        let (worst, best) = cost.margin_range(&direction);
        if best.max(-worst) < 1e-3 {
            add_scaled(point, 1.0, &direction);
            return None;
        }
        if cost.margin_range(point).0 > 0.0 {
            return Some(point.to_vec());
        }
        if worst >= -1e-9 * best || best.max(-worst) > 1e3 {
            break;
        }
        add_scaled(point, 1.0, &direction);
    }
    Some(direction)
}

fn separation(
    features: &Features,
    rows: &LabelledRows<'_>,
    direction: &[f64],
    is_complete: bool,
) -> Finding {
    let (first_feature, width) = (rows.design.scaling().first_feature(), rows.design.width());
    let squares = rows
        .design
        .squares(|_, tile_rows, weights| weights.copy_from_slice(rows.weights.of_tile(tile_rows)));
    let pull = |column: usize| {
        direction[column..]
            .iter()
            .step_by(width)
            .map(|value| value.abs())
            .sum::<f64>()
            * squares[column].sqrt()
    };
    let pulls: Vec<f64> = (first_feature..width).map(pull).collect();
    let strongest = pulls.iter().copied().fold(0.0, f64::max);
    let mut columns: Vec<usize> = (0..pulls.len())
        .filter(|&column| pulls[column] > 1e-3 * strongest)
        .collect();
    columns.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
    let names: Vec<&str> = columns
        .iter()
        .map(|&column| features.schema().columns()[column].name())
        .collect();
    let (kind, rows) = if is_complete {
        ("complete", "every row")
    } else {
        ("partial", "some rows")
    };
    let message = format!(
        "{kind} separation: the class of {rows} follows without error from {}, so the weights have no finite best value \
         and their size means nothing; add a penalty, or check for a column that gives the target away",
        listed_names(&names)
    );
    Finding::new(FindingCode::Separation, message).with_columns(names)
}
