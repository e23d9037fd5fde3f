//! A rough minimum of the hinge loss, through its smooth likeness ln(1 + exp(k·(1 − margin)))/k as k rises.
//!
//! In units of k·θ that is logistic regression, with an offset of k and a penalty of λ/k.

use super::binary_cost::BinaryCost;
use super::interior_point::{HingeMinimum, imbalance_charge, pull};
use super::likelihood::{sample_size, steadied};
use super::newton::{Objective, minimise};
use super::{LabelledRows, Stopping};
use crate::hypotheses;

/// How much k rises at each stage.
const SHARPENING: f64 = 4.0;
const SHARPEST: f64 = 256.0;

pub(super) enum Smoothed {
    /// The best model is a constant, with the duality gap that proves it.
    Exact(HingeMinimum),
    Rough {
        point: Vec<f64>,
        margins: Vec<f64>,
        /// The rows so near the margin that their side of it is still in doubt.
        in_bend: usize,
    },
}

/// Sharpens the loss until at most `size` rows lie in its bend.
pub(super) fn solve_smoothed(
    rows: &LabelledRows<'_>,
    lambda: f64,
    size: usize,
    tolerance: f64,
) -> Smoothed {
    let penalties = |sharpness: f64| rows.design.scaling().penalties(2.0 * lambda / sharpness);
    let (mut point, mut sharpness) = (vec![0.0; rows.design.width()], 1.0);
    if let Some(sample) = sample_size(rows).map(|size| rows.sample(2 * size)) {
        for _ in 0..2 {
            let penalties = steadied(&penalties(sharpness), &sample);
            point = rough_minimum(
                &BinaryCost {
                    rows: &sample,
                    penalties,
                    offset: sharpness,
                },
                &point,
            );
            sharpness *= SHARPENING;
        }
    }
    loop {
        let weights_before = size_of_weights(&point);
        point = rough_minimum(
            &BinaryCost {
                rows,
                penalties: penalties(sharpness),
                offset: sharpness,
            },
            &point,
        );
        // Weights that shrink as fast as k rises are on their way to 0.
        if rows.design.scaling().has_intercept()
            && size_of_weights(&point) < 1.5 * weights_before / SHARPENING
            && let Some(constant) = prove_constant(rows, lambda, &point, sharpness, tolerance)
        {
            return Smoothed::Exact(constant);
        }
        let margins = rows.margins(&point);
        let in_bend = margins
            .iter()
            .filter(|&margin| (1.0 - margin).abs() * sharpness < 2.0)
            .count();
        if (in_bend <= size && sharpness > SHARPENING) || sharpness >= SHARPEST {
            return Smoothed::Rough {
                point,
                margins,
                in_bend,
            };
        }
        sharpness *= SHARPENING;
    }
}

fn size_of_weights(point: &[f64]) -> f64 {
    point[1..].iter().map(|value| value.abs()).sum()
}

fn rough_minimum(cost: &BinaryCost<'_>, start: &[f64]) -> Vec<f64> {
    let sharpness = cost.offset;
    let stopping = Stopping {
        tolerance: 1e-3 / (sharpness * sharpness),
        max_iterations: 30 + 2 * cost.hessian_price(),
    };
    let start = start.iter().map(|value| value * sharpness).collect();
    minimise(cost, start, None, stopping, 0.0)
        .point
        .iter()
        .map(|value| value / sharpness)
        .collect()
}

/// When a rare class lies within a common one, the best model always says the common class. All of that class is then on
/// the margin, too many rows to solve for. But the slopes of the smooth loss are multipliers that prove it best.
fn prove_constant(
    rows: &LabelledRows<'_>,
    lambda: f64,
    rough: &[f64],
    sharpness: f64,
    tolerance: f64,
) -> Option<HingeMinimum> {
    const OFFSET: f64 = 64.0;
    let (scaling, side) = (rows.design.scaling(), rough[0].signum());
    let mut start: Vec<f64> = rough.iter().map(|value| value * sharpness).collect();
    start[0] += side * (OFFSET - sharpness);
    let cost = BinaryCost {
        rows,
        penalties: scaling.penalties(2e-8 * lambda),
        offset: OFFSET,
    };
    let smooth = minimise(
        &cost,
        start,
        None,
        Stopping {
            tolerance: 1e-20,
            max_iterations: 20,
        },
        0.0,
    )
    .point;
    let shares: Vec<f64> = rows
        .margins(&smooth)
        .iter()
        .map(|margin| hypotheses::logistic(OFFSET - margin))
        .collect();

    let mut point = vec![0.0; rough.len()];
    point[0] = side;
    let hinge = |row: usize| rows.weights.of_row(row) * (1.0 - side * rows.sign(row));
    let cost: f64 = (0..rows.n_rows()).map(hinge).sum();
    let slack: f64 = shares
        .iter()
        .enumerate()
        .map(|(row, share)| (1.0 - share) * hinge(row))
        .sum();
    let penalties = scaling.penalties(2.0 * lambda * rows.weights.total());
    let gap =
        (slack + imbalance_charge(&pull(rows, shares.into_iter()), &penalties, &point)) / cost;
    (gap <= tolerance).then(|| HingeMinimum {
        point,
        costs: vec![cost],
        gap,
    })
}
