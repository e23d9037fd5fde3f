//! A rough minimum of the hinge loss, through the smooth loss ln(1 + exp(k·(1 − margin)))/k, which nears it as k rises.
//!
//! In units of k·θ that is logistic regression, with an offset of k and a penalty of λ/k. k is called the sharpness.

use super::problem::{HingeMinimum, HingeProblem};
use crate::hypotheses;
use crate::solvers::labelled::LabelledRows;
use crate::solvers::logistic_cost::LogisticCost;
use crate::solvers::newton::minimise;
use crate::solvers::objective::Objective;
use crate::solvers::solution::Stopping;

/// How much k rises at each stage.
const SHARPENING: f64 = 4.0;
const SHARPEST: f64 = 256.0;

pub(super) enum Smoothed {
    /// The best model is a constant, with the duality gap that proves it.
    Exact(HingeMinimum),
    Rough(RoughMinimum),
}

pub(super) struct RoughMinimum {
    pub point: Vec<f64>,
    pub margins: Vec<f64>,
    /// The rows so near the margin that their side of it is still in doubt.
    pub n_in_doubt: usize,
}

/// Sharpens the loss until at most `size` rows are in doubt.
pub(super) fn solve_smoothed(
    rows: &LabelledRows<'_>,
    lambda: f64,
    size: usize,
    tolerance: f64,
) -> Smoothed {
    let penalties_at = |sharpness: f64| rows.design.scaling().penalties(2.0 * lambda / sharpness);
    let mut point = vec![0.0; rows.design.width()];
    let mut sharpness = 1.0;
    if let Some(sample_size) = rows.useful_sample_size() {
        let sample = rows.sample(2 * sample_size);
        for _ in 0..2 {
            let penalties = sample.steadied(&penalties_at(sharpness));
            point = smooth_minimum(&sample, penalties, sharpness, &point);
            sharpness *= SHARPENING;
        }
    }
    loop {
        let size_before = size_of_weights(&point);
        point = smooth_minimum(rows, penalties_at(sharpness), sharpness, &point);
        // Weights that shrink as fast as k rises are on their way to 0.
        if rows.design.scaling().has_intercept()
            && size_of_weights(&point) < 1.5 * size_before / SHARPENING
        {
            let constant = constant_model(rows, lambda, &point, sharpness);
            if constant.gap <= tolerance {
                return Smoothed::Exact(constant);
            }
        }
        let margins = rows.margins(&point);
        let is_in_doubt = |margin: &&f64| (1.0 - *margin).abs() * sharpness < 2.0;
        let n_in_doubt = margins.iter().filter(is_in_doubt).count();
        if (n_in_doubt <= size && sharpness > SHARPENING) || sharpness >= SHARPEST {
            return Smoothed::Rough(RoughMinimum {
                point,
                margins,
                n_in_doubt,
            });
        }
        sharpness *= SHARPENING;
    }
}

fn size_of_weights(point: &[f64]) -> f64 {
    point[1..].iter().map(|value| value.abs()).sum()
}

fn smooth_minimum(
    rows: &LabelledRows<'_>,
    penalties: Vec<f64>,
    sharpness: f64,
    start: &[f64],
) -> Vec<f64> {
    let cost = LogisticCost {
        rows,
        penalties,
        offset: sharpness,
    };
    let stopping = Stopping {
        tolerance: 1e-3 / (sharpness * sharpness),
        max_iterations: 30 + 2 * cost.hessian_passes(),
    };
    let start = start.iter().map(|value| value * sharpness).collect();
    let minimum = minimise(&cost, start, None, stopping, 0.0);
    minimum
        .point
        .iter()
        .map(|value| value / sharpness)
        .collect()
}

/// The model that always says one class, with its duality gap.
///
/// When a rare class lies within a common one, the best model always says the common class. All of that class is then on
/// the margin, too many rows to solve for. But the slopes of the smooth loss are multipliers that prove it best.
fn constant_model(
    rows: &LabelledRows<'_>,
    lambda: f64,
    rough: &[f64],
    sharpness: f64,
) -> HingeMinimum {
    let side = rough[0].signum();
    let mut point = vec![0.0; rough.len()];
    point[0] = side;
    let shares = multipliers_near_constant(rows, lambda, rough, sharpness);

    let problem = HingeProblem::new(rows, rows.total_penalties(lambda));
    let hinges = (0..rows.n_rows()).map(|row| 1.0 - side * rows.sign(row));
    let cost = problem.cost(&point, hinges.clone());
    let slacks = hinges
        .zip(&shares)
        .map(|(hinge, share)| (1.0 - share) * hinge);
    let residual = problem.dual_residual(&point, shares.iter().copied());
    let gap = (rows.weights.sum_of(slacks) + problem.gap_from(&residual, &point)) / cost;
    HingeMinimum {
        point,
        costs: vec![cost],
        gap,
    }
}

/// Each row's slope at the minimum of a very sharp smooth loss, as a share of its weight.
fn multipliers_near_constant(
    rows: &LabelledRows<'_>,
    lambda: f64,
    rough: &[f64],
    sharpness: f64,
) -> Vec<f64> {
    const OFFSET: f64 = 64.0;
    const TO_ROUNDING: Stopping = Stopping {
        tolerance: 1e-20,
        max_iterations: 20,
    };
    let mut start: Vec<f64> = rough.iter().map(|value| value * sharpness).collect();
    start[0] += rough[0].signum() * (OFFSET - sharpness);
    let cost = LogisticCost {
        rows,
        penalties: rows.design.scaling().penalties(2e-8 * lambda),
        offset: OFFSET,
    };
    let minimum = minimise(&cost, start, None, TO_ROUNDING, 0.0);
    let margins = rows.margins(&minimum.point);
    margins
        .iter()
        .map(|margin| hypotheses::logistic(OFFSET - margin))
        .collect()
}
