//! Minimises a smooth convex cost by Newton's method: θ ← θ − H⁻¹ · gradient, with a line search.
//!
//! A Hessian costs several passes over the rows. So L-BFGS corrects the last one, and it is renewed only when progress
//! is slow and as many passes have gone by as it costs. On a wide sparse design, conjugate gradients find each step.

use aula_numeric::simd::{add_scaled, dot};

use super::lbfgs::Lbfgs;
use super::line_search::{Iterate, line_search};
use super::objective::{CHEAP_HESSIAN, Objective, Preconditioner};
use super::solution::Stopping;

/// Progress is slow if a step leaves more than this share of the expected gain.
const SLOW: f64 = 0.02;

pub(crate) struct Minimum {
    pub point: Vec<f64>,
    pub costs: Vec<f64>,
    /// What a further step was expected to gain, as a share of the cost. NaN if the cost was not finite.
    pub expected_gain: f64,
}

/// Stops when the expected gain is within the tolerance, as a share of the cost or of `least_cost` if that is more.
pub(crate) fn minimise(
    objective: &dyn Objective,
    start: Vec<f64>,
    mut preconditioner: Option<Preconditioner>,
    stopping: Stopping,
    least_cost: f64,
) -> Minimum {
    let mut now = Iterate::at(start, objective);
    if !now.is_finite() {
        return Minimum {
            point: now.point,
            costs: Vec::new(),
            expected_gain: f64::NAN,
        };
    }
    let mut quasi_newton = None;
    let mut costs = vec![now.cost];
    let expected_gain = loop {
        let cost_size = now.cost.max(least_cost).max(f64::MIN_POSITIVE);
        let direction = match objective.implicit_hessian(&now.point) {
            Some(hessian) => hessian.newton_step(&now.gradient, cost_size, stopping.tolerance),
            None => quasi_newton
                .get_or_insert_with(|| QuasiNewton::new(objective, preconditioner.take(), &now))
                .direction(&now, stopping.tolerance * cost_size),
        };
        let expected_gain = gain_of(&direction, &now).abs() / cost_size;
        if expected_gain <= stopping.tolerance {
            // So short a step needs no check, and it is free.
            add_scaled(&mut now.point, 1.0, &direction);
            break expected_gain;
        }
        if costs.len() > stopping.max_iterations {
            break expected_gain;
        }
        let Some((next, passes)) = line_search(objective, &now, &direction) else {
            break expected_gain;
        };
        if let Some(quasi_newton) = &mut quasi_newton {
            quasi_newton.remember(&now, &next, passes);
        }
        now = next;
        costs.push(now.cost);
    };
    Minimum {
        point: now.point,
        costs,
        expected_gain: if expected_gain.is_nan() {
            f64::INFINITY
        } else {
            expected_gain
        },
    }
}

/// How far a whole step would lower the cost, if the cost were the quadratic that Newton's method takes it for.
fn gain_of(direction: &[f64], from: &Iterate) -> f64 {
    -dot(direction, &from.gradient) / 2.0
}

/// Directions from the last Hessian, corrected by L-BFGS.
struct QuasiNewton<'a> {
    objective: &'a dyn Objective,
    lbfgs: Lbfgs,
    /// What the last step was expected to gain, or 0 if it had to be cut short.
    last_gain: f64,
    gain_at_renewal: f64,
    passes_since_renewal: usize,
}

impl<'a> QuasiNewton<'a> {
    fn new(objective: &'a dyn Objective, given: Option<Preconditioner>, start: &Iterate) -> Self {
        let preconditioner = given.unwrap_or_else(|| objective.first_preconditioner(&start.point));
        Self {
            objective,
            lbfgs: Lbfgs::new(preconditioner),
            last_gain: f64::INFINITY,
            gain_at_renewal: 0.0,
            passes_since_renewal: 0,
        }
    }

    /// The fit will stop once a step's gain is below `final_gain`.
    fn direction(&mut self, now: &Iterate, final_gain: f64) -> Vec<f64> {
        let mut direction = self.lbfgs.direction(&now.gradient);
        let gain = gain_of(&direction, now);
        if gain > SLOW * self.last_gain && self.is_worth_renewing(now, gain, final_gain) {
            self.passes_since_renewal = 0;
            self.gain_at_renewal = gain;
            if let Some(renewed) = self.objective.renewed_preconditioner(&now.point) {
                self.lbfgs = Lbfgs::new(renewed);
                direction = self.lbfgs.direction(&now.gradient);
            }
        }
        self.last_gain = gain_of(&direction, now);
        direction
    }

    fn is_worth_renewing(&self, now: &Iterate, gain: f64, final_gain: f64) -> bool {
        let passes = self.objective.renewal_passes(&now.point);
        // At its pace since the last renewal, the fit may end before a new Hessian could pay for itself.
        let pace = gain / self.gain_at_renewal;
        let gain_by_then = gain * pace.powf(passes as f64 / self.passes_since_renewal as f64);
        let ends_sooner = passes > CHEAP_HESSIAN && gain_by_then < final_gain;
        self.passes_since_renewal >= passes && !ends_sooner
    }

    fn remember(&mut self, from: &Iterate, to: &Iterate, passes: usize) {
        self.lbfgs.remember(from, to);
        self.passes_since_renewal += passes;
        if passes > 1 {
            self.last_gain = 0.0;
        }
    }
}
