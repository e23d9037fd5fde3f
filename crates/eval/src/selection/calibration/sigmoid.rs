//! Platt scaling: the logistic curve from scores to probabilities with the least log loss, by Newton's method.

use serde::{Deserialize, Serialize};

use super::example::Example;

const MOST_STEPS: usize = 200;
/// The solver stops when a Newton step promises less than this fall in the mean loss.
const TOLERANCE: f64 = 1e-15;

/// The curve 1 / (1 + exp(−(slope × score + intercept))).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Sigmoid {
    slope: f64,
    intercept: f64,
}

/// A standardised score, the probability that the curve should give it, and its share of the weight.
struct Point {
    score: f64,
    target: f64,
    share: f64,
}

impl Sigmoid {
    /// Fits Platt's softened targets, which keep the slope finite when the scores separate the classes.
    pub(super) fn fit(examples: &[Example]) -> Self {
        let weight_of = |is_member| {
            examples
                .iter()
                .filter(move |row| row.is_member == is_member)
                .map(|row| row.weight)
        };
        let members: f64 = weight_of(true).sum();
        let others: f64 = weight_of(false).sum();
        let high = (members + 1.0) / (members + 2.0);
        let low = 1.0 / (others + 2.0);
        let total = members + others;

        let centre: f64 = examples
            .iter()
            .map(|row| row.weight / total * row.score)
            .sum();
        let reach = examples
            .iter()
            .map(|row| (row.score - centre).abs())
            .fold(0.0, f64::max);
        if examples.iter().all(|row| row.score == examples[0].score) {
            let mean = if total > 0.0 {
                (members * high + others * low) / total
            } else {
                0.5
            };
            return Self {
                slope: 0.0,
                intercept: (mean / (1.0 - mean)).ln(),
            };
        }
        let point = |row: &Example| Point {
            score: (row.score - centre) / reach,
            target: if row.is_member { high } else { low },
            share: row.weight / total,
        };
        let points: Vec<Point> = examples.iter().map(point).collect();
        let best = Self {
            slope: 0.0,
            intercept: ((members + 1.0) / (others + 1.0)).ln(),
        }
        .minimise_loss(&points);
        Self {
            slope: best.slope / reach,
            intercept: best.intercept - best.slope * centre / reach,
        }
    }

    fn minimise_loss(mut self, points: &[Point]) -> Self {
        let mut loss = self.loss(points);
        for _ in 0..MOST_STEPS {
            let (step, promised_fall) = self.newton_step(points);
            let moved = |size: f64| Self {
                slope: self.slope - size * step.slope,
                intercept: self.intercept - size * step.intercept,
            };
            if promised_fall < TOLERANCE {
                return moved(1.0);
            }
            let mut trials = (0..50)
                .map(|halvings| moved(0.5f64.powi(halvings)))
                .map(|next| (next, next.loss(points)));
            match trials.find(|(_, next_loss)| *next_loss < loss) {
                Some(better) => (self, loss) = better,
                None => break,
            }
        }
        self
    }

    /// The step to subtract, and the fall in loss that its quadratic model promises.
    fn newton_step(&self, points: &[Point]) -> (Self, f64) {
        let mut by_slope = 0.0;
        let mut by_intercept = 0.0;
        let mut slope_curvature = 0.0;
        let mut cross_curvature = 0.0;
        let mut intercept_curvature = 0.0;
        for point in points {
            let probability = self.probability(point.score);
            let error = point.share * (probability - point.target);
            let curvature = point.share * probability * (1.0 - probability);
            by_slope += error * point.score;
            by_intercept += error;
            slope_curvature += curvature * point.score * point.score;
            cross_curvature += curvature * point.score;
            intercept_curvature += curvature;
        }
        let determinant = slope_curvature * intercept_curvature - cross_curvature * cross_curvature;
        let step = Self {
            slope: (intercept_curvature * by_slope - cross_curvature * by_intercept) / determinant,
            intercept: (slope_curvature * by_intercept - cross_curvature * by_slope) / determinant,
        };
        (
            step,
            (step.slope * by_slope + step.intercept * by_intercept).abs() / 2.0,
        )
    }

    fn loss(&self, points: &[Point]) -> f64 {
        let loss_at = |point: &Point| {
            let log_odds = self.slope * point.score + self.intercept;
            point.share
                * (log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - point.target * log_odds)
        };
        points.iter().map(loss_at).sum()
    }

    pub(super) fn probability(&self, score: f64) -> f64 {
        // A flat curve stays flat at an infinite score, where the product would be NaN.
        let rise = if self.slope == 0.0 {
            0.0
        } else {
            self.slope * score
        };
        1.0 / (1.0 + (-(rise + self.intercept)).exp())
    }
}
