//! Minimises a quadratic plus the penalty by coordinate descent: each coefficient in turn takes its best value.
//!
//! Correlated columns make that crawl. So every few sweeps, Anderson's extrapolation guesses where they are heading.

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::{add_scaled, dot};
use ndarray::Array2;

use super::hessian::Hessian;
use super::penalty::ElasticNet;
use crate::solvers::line_search::Iterate;

const MOST_SWEEPS: usize = 300;
const SWEEPS_TO_EXTRAPOLATE: usize = 6;

/// The loss to second order around a starting point, and the point reached so far.
pub(super) struct Quadratic<'a> {
    pub hessian: Hessian<'a>,
    pub point: Vec<f64>,
    pub start_gradient: Vec<f64>,
    /// Of the move from the start to the point.
    image: Vec<f64>,
}

impl<'a> Quadratic<'a> {
    pub fn new(start: &Iterate, hessian: Hessian<'a>) -> Self {
        Self {
            point: start.point.clone(),
            start_gradient: start.gradient.clone(),
            image: hessian.empty_image(),
            hessian,
        }
    }

    /// The slope for one coefficient, without its penalty.
    pub fn slope(&self, at: usize) -> f64 {
        self.start_gradient[at] + self.hessian.slope_change(at, &self.image)
    }

    pub fn set(&mut self, at: usize, value: f64) {
        if value != self.point[at] {
            self.hessian
                .add_move(at, value - self.point[at], &mut self.image);
            self.point[at] = value;
        }
    }

    /// Sweeps the `working` coefficients until none has a violation above `goal`.
    pub fn descend(&mut self, working: &[usize], penalty: &ElasticNet, goal: f64) {
        let curvatures: Vec<f64> = working
            .iter()
            .map(|&at| self.hessian.curvature(at))
            .collect();
        let mut history = Vec::new();
        for _ in 0..MOST_SWEEPS {
            if history.len() == SWEEPS_TO_EXTRAPOLATE {
                if let Some(guess) = extrapolate(&history) {
                    self.move_if_better(working, &guess, penalty);
                }
                history.clear();
            }
            let mut worst: f64 = 0.0;
            for (&at, &curvature) in working.iter().zip(&curvatures) {
                let value = self.point[at];
                let slope = self.slope(at);
                worst = worst.max(penalty.violation(at, value, slope));
                self.set(at, penalty.best_value(at, value, slope, curvature));
            }
            if worst <= goal {
                return;
            }
            history.push(working.iter().map(|&at| self.point[at]).collect());
        }
    }

    /// Moves to these values if that lowers the cost. No coefficient leaves 0, or crosses it.
    fn move_if_better(&mut self, working: &[usize], values: &[f64], penalty: &ElasticNet) {
        let mut moves = Vec::new();
        let mut change = self.hessian.empty_image();
        for (&at, &value) in working.iter().zip(values) {
            let from = self.point[at];
            let to = if value * from > 0.0 || penalty.l1[at] == 0.0 {
                value
            } else {
                0.0
            };
            if to != from {
                self.hessian.add_move(at, to - from, &mut change);
                moves.push((at, to));
            }
        }
        // A quadratic changes by the move times the slope half way along it.
        let mut half_way = self.image.clone();
        add_scaled(&mut half_way, 0.5, &change);
        let mut rise = 0.0;
        for &(at, to) in &moves {
            let slope = self.start_gradient[at] + self.hessian.slope_change(at, &half_way);
            rise += slope * (to - self.point[at]) + penalty.change(at, self.point[at], to);
        }
        if rise < 0.0 {
            add_scaled(&mut self.image, 1.0, &change);
            for (at, to) in moves {
                self.point[at] = to;
            }
        }
    }
}

/// The weighted mean of the points whose steps most nearly cancel.
fn extrapolate(points: &[Vec<f64>]) -> Option<Vec<f64>> {
    let mut steps = points[1..].to_vec();
    for (step, before) in steps.iter_mut().zip(points) {
        add_scaled(step, -1.0, before);
    }
    let count = steps.len();
    let overlaps = Array2::from_shape_fn((count, count), |(a, b)| dot(&steps[a], &steps[b]));
    let mut shares = vec![1.0; count];
    Cholesky::stabilised(overlaps)?.solve(&mut shares);
    let total: f64 = shares.iter().sum();

    // Measured from the last point, large shares of opposite signs lose no digits.
    let last = &points[count];
    let mut guess = last.clone();
    for (point, share) in points[1..].iter().zip(shares) {
        for ((guess, value), last) in guess.iter_mut().zip(point).zip(last) {
            *guess += share / total * (value - last);
        }
    }
    Some(guess)
}
