//! Fits logistic and softmax regression: minimises the mean cross-entropy + λ‖w‖².
//!
//! A large problem starts from the solution and the Hessian of a sample of its rows. Along a path of penalties, each fit
//! starts from the one before. With no penalty the minimum may not be unique (collinearity) or not exist (separation).

use aula_base::{Features, FitReport, Result, check};

use super::conjugate_gradient::collinearity;
use super::factor::{Factor, GRAM_SUFFICES};
use super::labelled::LabelledRows;
use super::logistic_cost::LogisticCost;
use super::newton::{Minimum, minimise};
use super::objective::{Likelihood, Preconditioner};
use super::separation::finish_or_find_separation;
use super::softmax_cost::SoftmaxCost;
use super::solution::{Solution, Stopping, not_converged, not_finite, strongest_first};
use crate::equation::Equation;
use crate::limits::{MOST_SCORES, check_scores};

/// One solution for each λ. `rows` is the design of `features`.
pub(crate) fn maximum_likelihood(
    features: &Features,
    rows: &LabelledRows<'_>,
    lambdas: &[f64],
    stopping: Stopping,
) -> Result<Vec<Solution>> {
    if rows.design.is_wide() {
        check_scores(rows.n_rows(), rows.n_classes)?;
    }
    let mut last_point = None;
    strongest_first(lambdas, |lambda| {
        if lambda == 0.0 {
            return unpenalised(features, rows, stopping);
        }
        let penalties = rows.design.scaling().penalties(2.0 * lambda);
        let minimum = solve(rows, penalties, last_point.take(), stopping, 0.0)
            .ok_or_else(|| not_finite(features))?;
        let solution = Solution {
            equations: equations(rows, &minimum.point),
            report: report(&minimum, stopping),
        };
        last_point = Some(minimum.point);
        Ok(solution)
    })
}

pub(super) fn cost_of<'a>(
    rows: &'a LabelledRows<'a>,
    penalties: Vec<f64>,
) -> Box<dyn Likelihood + 'a> {
    if rows.n_classes > 2 {
        return Box::new(SoftmaxCost { rows, penalties });
    }
    Box::new(LogisticCost {
        rows,
        penalties,
        offset: 0.0,
    })
}

/// `None` if the features are not finite.
fn solve(
    rows: &LabelledRows<'_>,
    penalties: Vec<f64>,
    mut start: Option<Vec<f64>>,
    stopping: Stopping,
    least_cost: f64,
) -> Option<Minimum> {
    let mut preconditioner = None;
    if let Some(size) = rows.useful_sample_size() {
        let (point, of_sample) = solve_sample(&rows.sample(size), &penalties, start.clone());
        start.get_or_insert(point);
        preconditioner = Some(of_sample);
    }
    let cost = cost_of(rows, penalties);
    let start = start.unwrap_or_else(|| cost.constant_fit());
    let minimum = minimise(&*cost, start, preconditioner, stopping, least_cost);
    (!minimum.expected_gain.is_nan()).then_some(minimum)
}

fn solve_sample(
    sample: &LabelledRows<'_>,
    penalties: &[f64],
    start: Option<Vec<f64>>,
) -> (Vec<f64>, Preconditioner) {
    const ROUGHLY: Stopping = Stopping {
        tolerance: 1e-4,
        max_iterations: 100,
    };
    let cost = cost_of(sample, sample.steadied(penalties));
    let start = start.unwrap_or_else(|| cost.constant_fit());
    let point = minimise(&*cost, start, None, ROUGHLY, 0.0).point;
    let preconditioner = cost
        .exact_preconditioner(&point)
        .unwrap_or_else(|| cost.diagonal_preconditioner(&point));
    (point, preconditioner)
}

pub(super) fn equations(rows: &LabelledRows<'_>, point: &[f64]) -> Vec<Equation> {
    point
        .chunks(rows.design.width())
        .map(|coefficients| rows.design.scaling().equation(coefficients))
        .collect()
}

fn report(minimum: &Minimum, stopping: Stopping) -> FitReport {
    let remedy = "allow more iterations, or strengthen the penalty";
    let finding = (minimum.expected_gain > stopping.tolerance)
        .then(|| not_converged("logistic regression", minimum.costs.len() - 1, remedy));
    FitReport::new()
        .with_costs(minimum.costs.clone())
        .with_stopping_measure(minimum.expected_gain)
        .with_findings(finding)
}

fn unpenalised(
    features: &Features,
    rows: &LabelledRows<'_>,
    stopping: Stopping,
) -> Result<Solution> {
    let design = &rows.design;
    if design.is_wide() {
        let (point, report) = maximise(features, rows, vec![0.0; design.width()], stopping)?;
        return Ok(Solution {
            equations: equations(rows, &point),
            report: report.with_findings(collinearity(features, design, &rows.weights)),
        });
    }
    check_room_for_hessian(rows)?;
    let factor =
        Factor::of(design, &rows.weights, GRAM_SUFFICES).ok_or_else(|| not_finite(features))?;
    let (mut point, report) = maximise(features, rows, factor.holding_penalties(1.0), stopping)?;
    for coefficients in point.chunks_mut(design.width()) {
        factor.shorten(coefficients, design.scaling());
    }
    let collinearity = factor.collinearity(features.schema(), design.scaling());
    Ok(Solution {
        equations: equations(rows, &point),
        report: report.with_findings(collinearity),
    })
}

/// The point of greatest likelihood, or else a report of why there is none. `penalties` hold dependent columns at 0.
fn maximise(
    features: &Features,
    rows: &LabelledRows<'_>,
    penalties: Vec<f64>,
    stopping: Stopping,
) -> Result<(Vec<f64>, FitReport)> {
    // Stop while a direction of separation still shows above rounding. Newton's steps then finish the work.
    let early = Stopping {
        tolerance: stopping.tolerance.max(1e-10),
        ..stopping
    };
    let mut minimum =
        solve(rows, penalties.clone(), None, early, 1.0).ok_or_else(|| not_finite(features))?;
    let mut separation = None;
    if minimum.expected_gain <= early.tolerance {
        let cost = cost_of(rows, penalties);
        separation = finish_or_find_separation(&*cost, rows, features.schema(), &mut minimum.point);
    }
    let report = report(&minimum, early).with_findings(separation);
    Ok((minimum.point, report))
}

/// With many classes, the search for separation holds every score, and a square matrix for each class.
fn check_room_for_hessian(rows: &LabelledRows<'_>) -> Result<()> {
    if rows.n_classes == 2 {
        return Ok(());
    }
    check_scores(rows.n_rows(), rows.n_classes)?;
    check::limit(
        "the columns of an unpenalised fit to this many classes",
        rows.design.width(),
        (MOST_SCORES / rows.n_classes).isqrt(),
        "add a penalty",
    )
}
