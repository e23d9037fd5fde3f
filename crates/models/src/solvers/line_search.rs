//! How far to go along a direction: back off from a whole step until the cost falls enough (Armijo's rule).

use aula_numeric::simd::{add_scaled, dot};

use super::objective::Objective;

/// A point, with its cost and gradient.
#[derive(Clone)]
pub(super) struct Iterate {
    pub point: Vec<f64>,
    pub cost: f64,
    pub gradient: Vec<f64>,
}

impl Iterate {
    pub fn at(point: Vec<f64>, objective: &dyn Objective) -> Self {
        let (cost, gradient) = objective.evaluate(&point);
        Self {
            point,
            cost,
            gradient,
        }
    }

    pub fn is_finite(&self) -> bool {
        self.cost.is_finite() && self.gradient.iter().all(|slope| slope.is_finite())
    }
}

/// The next iterate, and the passes that it took; `None` if no step lowers the cost.
pub(super) fn line_search(
    objective: &dyn Objective,
    from: &Iterate,
    direction: &[f64],
) -> Option<(Iterate, usize)> {
    const MOST_TRIALS: usize = 50;
    let slope = dot(direction, &from.gradient);
    let rounding = 64.0 * f64::EPSILON * from.cost;
    let mut length = 1.0;
    for passes in 1..=MOST_TRIALS {
        let mut point = from.point.clone();
        add_scaled(&mut point, length, direction);
        let trial = Iterate::at(point, objective);
        // A convex cost that still slopes down has fallen, even if rounding hides the fall.
        let has_fallen = trial.cost <= from.cost + 1e-4 * length * slope + rounding
            || dot(&trial.gradient, direction) < 0.0;
        if trial.cost.is_finite() && has_fallen {
            return Some((trial, passes));
        }
        let parabola_bottom = -slope * length / (2.0 * (trial.cost - from.cost - slope * length));
        length *= if parabola_bottom.is_nan() {
            0.1
        } else {
            parabola_bottom.clamp(0.1, 0.5)
        };
    }
    None
}
