//! The losses: each one's best constant, and its gradient and Hessian at every row's score.

use fearless_simd::dispatch;
use serde::{Deserialize, Serialize};

use crate::blocks::{Output, ScoredBlock};
use crate::simd::{exp, level, ln, weighted_sum};

/// What a [`GradientBoostingRegressor`](crate::GradientBoostingRegressor) lowers, and so what it predicts.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub enum BoostingLoss {
    /// The squared error, for the mean. The report gives its root.
    #[default]
    Squared,
    /// The absolute error, for the median. Outliers in the target move it little.
    Absolute,
    /// The pinball loss, for this quantile: above 0 and below 1.
    Quantile(f64),
    /// The Poisson deviance, for the mean of counts or other amounts that are never negative. Predictions are above 0.
    Poisson,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Loss {
    Squared,
    Absolute,
    Quantile(f64),
    /// The score is the logarithm of the mean.
    Poisson,
    /// The score is the log-odds of the second class.
    Logistic,
    /// Each of this many classes has a score: its log-probability, but for a constant.
    Softmax(usize),
}

impl From<BoostingLoss> for Loss {
    fn from(loss: BoostingLoss) -> Self {
        match loss {
            BoostingLoss::Squared => Self::Squared,
            BoostingLoss::Absolute => Self::Absolute,
            BoostingLoss::Quantile(quantile) => Self::Quantile(quantile),
            BoostingLoss::Poisson => Self::Poisson,
        }
    }
}

/// A Newton step divides by Hessians, so they are kept above 0 even where the model is certain.
const LEAST_HESSIAN: f32 = 1e-12;

impl Loss {
    pub fn of_classes(n_classes: usize) -> Self {
        if n_classes == 2 {
            Self::Logistic
        } else {
            Self::Softmax(n_classes)
        }
    }

    /// How many scores a row has.
    pub fn n_outputs(self) -> usize {
        match self {
            Self::Softmax(n_classes) => n_classes,
            Self::Squared | Self::Absolute | Self::Quantile(_) | Self::Poisson | Self::Logistic => {
                1
            }
        }
    }

    /// The constant scores that have the least loss.
    pub fn initial_scores(self, targets: &[f64], weights: &[f64]) -> Vec<f64> {
        let rows = || targets.iter().copied().zip(weights.iter().copied());
        let total: f64 = weights.iter().sum();
        let mean = || {
            rows()
                .map(|(target, weight)| target * (weight / total))
                .sum::<f64>()
        };
        let log_shares = |n_classes: usize| {
            let mut totals = vec![0.0; n_classes];
            for (class, weight) in rows() {
                totals[class as usize] += weight;
            }
            Vec::from_iter(totals.iter().map(|weight| weight.ln() - total.ln()))
        };
        match self {
            Self::Squared => vec![mean()],
            Self::Absolute => vec![weighted_quantile(&mut Vec::from_iter(rows()), 0.5)],
            Self::Quantile(quantile) => {
                vec![weighted_quantile(&mut Vec::from_iter(rows()), quantile)]
            }
            Self::Poisson => vec![mean().ln()],
            Self::Logistic => vec![log_shares(2)[1] - log_shares(2)[0]],
            Self::Softmax(n_classes) => log_shares(n_classes),
        }
    }

    /// Sets the rows' gradients and Hessians from their scores, and returns the weighted sum of their losses.
    pub fn differentiate(self, scored: &mut ScoredBlock<'_>) -> f64 {
        let targets = &scored.block.targets[..];
        let outputs = &mut scored.outputs[..];
        let mut losses = vec![0.0; targets.len()];
        dispatch!(level(), _ => {
            let first = &mut outputs[0];
            match self {
                Self::Squared => each_row(first, targets, &mut losses, squared),
                Self::Absolute => each_row(first, targets, &mut losses, absolute),
                Self::Quantile(quantile) => {
                    each_row(first, targets, &mut losses, |score, target| pinball(score, target, quantile as f32));
                }
                Self::Poisson => each_row(first, targets, &mut losses, poisson),
                Self::Logistic => each_row(first, targets, &mut losses, logistic),
                Self::Softmax(_) => softmax(outputs, targets, &mut losses),
            }
            weighted_sum(&losses, &scored.block.weights, |loss| loss)
        })
    }

    /// The figure that a report shows for a mean loss, in the target's own unit.
    pub fn reported(self, mean_loss: f64, unit: f64) -> f64 {
        let in_unit = if self == Self::Squared {
            mean_loss.sqrt()
        } else {
            mean_loss
        };
        (in_unit * unit).min(f64::MAX)
    }
}

/// One row's loss, and its two derivatives by the score. A constant factor in both derivatives changes no step.
struct RowLoss {
    loss: f32,
    gradient: f32,
    hessian: f32,
}

#[inline(always)]
fn each_row(
    output: &mut Output,
    targets: &[f64],
    losses: &mut [f32],
    loss_of: impl Fn(f64, f64) -> RowLoss,
) {
    let n_rows = losses.len();
    let targets = &targets[..n_rows];
    let scores = &output.scores[..n_rows];
    let gradients = &mut output.gradients[..n_rows];
    let hessians = &mut output.hessians[..n_rows];
    for row in 0..n_rows {
        let found = loss_of(scores[row], targets[row]);
        losses[row] = found.loss;
        gradients[row] = found.gradient;
        hessians[row] = found.hessian;
    }
}

#[inline(always)]
fn squared(score: f64, target: f64) -> RowLoss {
    let error = (score - target) as f32;
    RowLoss {
        loss: error * error,
        gradient: error,
        hessian: 1.0,
    }
}

#[inline(always)]
fn absolute(score: f64, target: f64) -> RowLoss {
    RowLoss {
        loss: (score - target).abs() as f32,
        ..pinball(score, target, 0.5)
    }
}

/// This loss has no curvature. With a Hessian of 1, a tree fits its gradients by least squares.
#[inline(always)]
fn pinball(score: f64, target: f64, quantile: f32) -> RowLoss {
    let error = (score - target) as f32;
    let slope_above = if error > 0.0 { 1.0 - quantile } else { 0.0 };
    let gradient = if error < 0.0 { -quantile } else { slope_above };
    RowLoss {
        loss: gradient * error,
        gradient,
        hessian: 1.0,
    }
}

#[inline(always)]
fn poisson(score: f64, target: f64) -> RowLoss {
    let score = score as f32;
    let target = target as f32;
    let mean = exp(score);
    RowLoss {
        loss: 2.0 * (target * (ln(target) - score) + mean - target),
        gradient: mean - target,
        hessian: mean,
    }
}

#[inline(always)]
fn logistic(score: f64, target: f64) -> RowLoss {
    // Working from the probability of the wrong class keeps its digits when it is tiny.
    let sign = 1.0 - 2.0 * target as f32;
    let wrong_log_odds = sign * score as f32;
    let lesser_odds = exp(-wrong_log_odds.abs());
    let lesser = lesser_odds / (1.0 + lesser_odds);
    let wrong = if wrong_log_odds > 0.0 {
        1.0 - lesser
    } else {
        lesser
    };
    RowLoss {
        loss: wrong_log_odds.max(0.0) + ln(1.0 + lesser_odds),
        gradient: sign * wrong,
        hessian: lesser * (1.0 - lesser) + LEAST_HESSIAN,
    }
}

/// A class's gradient is its probability p, less 1 if it is the row's class. Its Hessian is p (1 − p).
#[inline(always)]
fn softmax(outputs: &mut [Output], targets: &[f64], losses: &mut [f32]) {
    let n_rows = losses.len();
    let targets = &targets[..n_rows];
    // Taking away each row's highest score keeps the exponentials from overflowing.
    let mut highest = vec![f64::NEG_INFINITY; n_rows];
    for output in outputs.iter() {
        for (highest, &score) in highest.iter_mut().zip(&output.scores) {
            *highest = if score > *highest { score } else { *highest };
        }
    }
    let mut totals = vec![0.0; n_rows];
    for output in outputs.iter_mut() {
        let scores = &output.scores[..n_rows];
        let exponentials = &mut output.gradients[..n_rows];
        for row in 0..n_rows {
            exponentials[row] = exp(((scores[row] - highest[row]) as f32).max(-40.0));
            totals[row] += exponentials[row];
        }
    }
    for (class, output) in outputs.iter_mut().enumerate() {
        let gradients = &mut output.gradients[..n_rows];
        let hessians = &mut output.hessians[..n_rows];
        for row in 0..n_rows {
            let probability = gradients[row] / totals[row];
            gradients[row] = probability - f32::from(targets[row] == class as f64);
            hessians[row] = probability * (1.0 - probability) + LEAST_HESSIAN;
        }
    }
    for row in 0..n_rows {
        let own_score = outputs[targets[row] as usize].scores[row];
        losses[row] = ln(totals[row]) + (highest[row] - own_score) as f32;
    }
}

/// The least value that has at least `quantile` of the weight at or below it, or 0 if there are no values.
pub(crate) fn weighted_quantile(mut values: &mut [(f64, f64)], quantile: f64) -> f64 {
    let total = |values: &[(f64, f64)]| values.iter().map(|&(_, weight)| weight).sum::<f64>();
    let mut wanted = quantile * total(values);
    while values.len() > 1 {
        let middle = values.len() / 2;
        values.select_nth_unstable_by(middle, |a, b| a.0.total_cmp(&b.0));
        let (lower, upper) = values.split_at_mut(middle);
        let lower_weight = total(lower);
        if lower_weight >= wanted {
            values = lower;
        } else {
            wanted -= lower_weight;
            values = upper;
        }
    }
    values.first().map_or(0.0, |&(value, _)| value)
}
