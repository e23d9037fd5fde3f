//! Minimises the mean loss + λ‖w‖² by plain gradient descent, as the lecture teaches it: θ ← θ − rate · gradient.
//!
//! The hinge has a corner, where a fixed rate hops about for ever. So its rate is halved whenever the cost stalls.

use aula_base::{Error, Features, FitReport, Result};
use aula_numeric::simd::add_scaled;

use super::newton::add_penalty;
use super::{Solution, not_converged, not_finite};
use crate::design::{Design, Moments, RowWeights, Scaling};
use crate::{Equation, GradientDescent, hypotheses, losses};

/// The steps that the hinge's cost may go without a new low before the rate is halved.
const PATIENCE: usize = 100;
const LARGEST_TARGET: f64 = 1e150;

/// A row's loss, given its target and score. A class's target is 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    Squared,
    Logistic,
    /// Its gradient does not vanish at the minimum, so it is judged against the lowest cost possible.
    Hinge {
        lowest_cost: f64,
    },
}

impl Loss {
    fn value_and_slope(self, target: f64, score: f64) -> (f64, f64) {
        let sign = 2.0 * target - 1.0;
        match self {
            Self::Squared => (losses::squared(target, score), 2.0 * (score - target)),
            Self::Logistic => (
                losses::logistic(sign * score),
                hypotheses::logistic(score) - target,
            ),
            Self::Hinge { .. } => (
                losses::hinge(sign * score),
                if sign * score < 1.0 { -sign } else { 0.0 },
            ),
        }
    }
}

/// The solution, and each point on the way to it.
pub(crate) fn descend(
    features: &Features,
    target: &[f64],
    weights: &RowWeights<'_>,
    (loss, lambda, has_intercept): (Loss, f64, bool),
    settings: &GradientDescent,
) -> Result<(Solution, Vec<Equation>)> {
    settings.check(features.n_columns(), has_intercept)?;
    features.require_numbers()?;
    if target.iter().any(|value| value.abs() > LARGEST_TARGET) {
        return Err(Error::InvalidData(format!(
            "gradient descent records the squared errors, which overflow for this target; rescale it to below \
             {LARGEST_TARGET:e}, or use the default solver"
        )));
    }
    let design = Design::new(
        features,
        scaling(features, weights, lambda, has_intercept, settings)?,
    )
    .packed_if_small();
    let (scaling, penalties) = (design.scaling(), design.scaling().penalties(2.0 * lambda));
    let target_size = target
        .iter()
        .enumerate()
        .map(|(row, value)| weights.of_row(row) * value.abs())
        .sum::<f64>()
        / weights.total();

    let mut point = settings.start.as_ref().map_or_else(
        || vec![0.0; design.width()],
        |start| scaling.coefficients(start),
    );
    let (mut path, mut costs) = (Vec::new(), Vec::new());
    let (mut rate, mut best, mut last_gain) = (settings.learning_rate, 0, 0);
    let distance_left = loop {
        let (mut cost, mut slopes) = (0.0, design.times(&point));
        for (row, score) in slopes.iter_mut().enumerate() {
            let ((value, slope), share) = (
                loss.value_and_slope(target[row], *score),
                weights.of_row(row) / weights.total(),
            );
            cost += share * value;
            *score = share * slope;
        }
        let mut gradient = design.sum_of_rows(&slopes);
        add_penalty(&penalties, &point, &mut cost, &mut gradient);
        if !cost.is_finite() {
            return Err(Error::setting(
                "learning_rate",
                settings.learning_rate,
                "a smaller value: at this one the cost grows without limit",
            ));
        }
        let step = costs.len();
        path.push(scaling.equation(&point));
        costs.push(cost);

        let steepest = gradient
            .iter()
            .fold(0.0, |steepest: f64, slope| steepest.max(slope.abs()));
        let distance_left = match loss {
            Loss::Squared => steepest / target_size.max(f64::MIN_POSITIVE),
            Loss::Logistic => steepest,
            Loss::Hinge { lowest_cost } => cost.min(costs[best]) - lowest_cost,
        };
        if cost < costs[best] || !matches!(loss, Loss::Hinge { .. }) {
            (best, last_gain) = (step, step);
        } else if step - last_gain >= PATIENCE {
            (rate, last_gain) = (rate / 2.0, step);
        }
        if distance_left <= settings.tolerance || step == settings.iterations {
            break distance_left;
        }
        add_scaled(&mut point, -rate, &gradient);
    };

    let remedy = if costs[costs.len() - 1] > costs[0] {
        "the cost rose, so lower the learning rate"
    } else {
        "allow more iterations, or change the learning rate"
    };
    let shortfall = (distance_left > settings.tolerance)
        .then(|| not_converged("gradient descent", costs.len() - 1, remedy));
    let report = FitReport::new()
        .with_costs(costs)
        .with_stopping_measure(distance_left)
        .with_findings(shortfall);
    Ok((
        Solution {
            equations: vec![path[best].clone()],
            report,
        },
        path,
    ))
}

/// Gives every coefficient about the same curvature, the penalty's included, so that one rate suits them all.
fn scaling(
    features: &Features,
    weights: &RowWeights<'_>,
    lambda: f64,
    has_intercept: bool,
    settings: &GradientDescent,
) -> Result<Scaling> {
    if !settings.standardise {
        return Ok(Scaling::identity(features.n_columns(), has_intercept));
    }
    let Moments { means, deviations } = Moments::of(features, weights);
    if !deviations.iter().all(|deviation| deviation.is_finite()) {
        return Err(not_finite(features));
    }
    let factor = |(mean, deviation): (&f64, &f64)| {
        let size = deviation
            .hypot(if has_intercept { 0.0 } else { *mean })
            .hypot((2.0 * lambda).sqrt());
        if size.is_normal() { 1.0 / size } else { 1.0 }
    };
    let factors = means.iter().zip(&deviations).map(factor).collect();
    Ok(Scaling::new(
        if has_intercept {
            means
        } else {
            vec![0.0; deviations.len()]
        },
        factors,
        has_intercept,
    ))
}
