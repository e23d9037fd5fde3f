//! Minimises a smooth convex cost, by L-BFGS with the Hessian as its preconditioner.
//!
//! With a fresh Hessian a step is Newton's. A Hessian costs several passes over the data, so it is renewed only when
//! progress is slow and as many passes have gone by as it costs.

use std::collections::VecDeque;

use aula_numeric::simd::{add_scaled, dot};

/// The steps that L-BFGS remembers.
const MEMORY: usize = 12;
/// Progress is slow if a step leaves more than this share of the expected gain.
const SLOW: f64 = 0.02;
/// A Hessian that costs more passes than this is not computed until it proves necessary.
pub(super) const CHEAP_HESSIAN: usize = 8;

/// Multiplies a vector, in place, by about the inverse of the Hessian.
pub(crate) type Preconditioner = Box<dyn Fn(&mut [f64]) + Send + Sync>;

pub(crate) trait Objective {
    /// The cost and its gradient, from one pass.
    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>);
    /// From the whole Hessian; `None` if that is not finite.
    fn exact_preconditioner(&self, point: &[f64]) -> Option<Preconditioner>;
    /// From its diagonal, at the cost of one pass.
    fn rough_preconditioner(&self, point: &[f64]) -> Preconditioner;
    /// About how many passes the whole Hessian costs.
    fn hessian_price(&self) -> usize;

    /// The one to change to when progress is slow. It need only be close to the exact one.
    fn renewed_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        self.exact_preconditioner(point)
    }

    /// About how many passes that costs.
    fn renewal_price(&self, _point: &[f64]) -> usize {
        self.hessian_price()
    }

    /// The best one that is cheap.
    fn first_preconditioner(&self, point: &[f64]) -> Preconditioner {
        let exact =
            (self.hessian_price() <= CHEAP_HESSIAN).then(|| self.exact_preconditioner(point));
        exact
            .flatten()
            .unwrap_or_else(|| self.rough_preconditioner(point))
    }
}

/// When an iterative solver stops.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stopping {
    pub tolerance: f64,
    pub max_iterations: usize,
}

pub(super) struct Minimum {
    pub point: Vec<f64>,
    pub costs: Vec<f64>,
    /// What a further step was expected to gain, as a share of the cost. NaN if the cost was not finite.
    pub expected_gain: f64,
}

/// Stops when the expected gain is within the tolerance, as a share of the cost or of `least_cost` if that is more.
pub(super) fn minimise(
    objective: &dyn Objective,
    mut point: Vec<f64>,
    preconditioner: Option<Preconditioner>,
    stopping: Stopping,
    least_cost: f64,
) -> Minimum {
    let (mut cost, mut gradient) = objective.evaluate(&point);
    if !cost.is_finite() || !gradient.iter().all(|slope| slope.is_finite()) {
        return Minimum {
            point,
            costs: Vec::new(),
            expected_gain: f64::NAN,
        };
    }
    let mut curvature =
        Curvature::new(preconditioner.unwrap_or_else(|| objective.first_preconditioner(&point)));
    let (mut costs, mut last_gain, mut passes_since_renewal) = (vec![cost], f64::INFINITY, 0);
    let mut gain_at_renewal = 0.0;
    loop {
        let mut direction = curvature.direction(&gradient);
        let gain = -dot(&direction, &gradient) / 2.0;
        let is_worth_renewing = |price: usize| {
            // At its pace since the last renewal, the fit may end before a new Hessian could pay for itself.
            let gain_by_then =
                gain * (gain / gain_at_renewal).powf(price as f64 / passes_since_renewal as f64);
            let ends_sooner =
                price > CHEAP_HESSIAN && gain_by_then < stopping.tolerance * cost.max(least_cost);
            passes_since_renewal >= price && !ends_sooner
        };
        if gain > SLOW * last_gain && is_worth_renewing(objective.renewal_price(&point)) {
            (passes_since_renewal, gain_at_renewal) = (0, gain);
            if let Some(renewed) = objective.renewed_preconditioner(&point) {
                curvature = Curvature::new(renewed);
                direction = curvature.direction(&gradient);
            }
        }
        let slope = dot(&direction, &gradient);
        last_gain = -slope / 2.0;
        let expected_gain = last_gain.abs() / cost.max(least_cost).max(f64::MIN_POSITIVE);
        if expected_gain <= stopping.tolerance {
            // So short a step needs no check, and it is free.
            add_scaled(&mut point, 1.0, &direction);
            return Minimum {
                point,
                costs,
                expected_gain,
            };
        }
        let found = (costs.len() <= stopping.max_iterations)
            .then(|| line_search(objective, &point, &direction, cost, slope));
        let Some(step) = found.flatten() else {
            return Minimum {
                point,
                costs,
                expected_gain: if expected_gain.is_nan() {
                    f64::INFINITY
                } else {
                    expected_gain
                },
            };
        };
        curvature.remember(
            difference(&step.point, &point),
            difference(&step.gradient, &gradient),
        );
        if step.passes > 1 {
            last_gain = 0.0;
        }
        passes_since_renewal += step.passes;
        (point, cost, gradient) = (step.point, step.cost, step.gradient);
        costs.push(cost);
    }
}

struct Step {
    point: Vec<f64>,
    cost: f64,
    gradient: Vec<f64>,
    passes: usize,
}

/// Shortens the step until the cost falls enough (Armijo's rule).
fn line_search(
    objective: &dyn Objective,
    from: &[f64],
    direction: &[f64],
    start_cost: f64,
    slope: f64,
) -> Option<Step> {
    const MOST_TRIALS: usize = 50;
    let rounding = 64.0 * f64::EPSILON * start_cost;
    let mut length = 1.0;
    for passes in 1..=MOST_TRIALS {
        let mut point = from.to_vec();
        add_scaled(&mut point, length, direction);
        let (cost, gradient) = objective.evaluate(&point);
        // A convex cost that still slopes down has fallen, even if rounding hides the fall.
        let has_fallen = cost <= start_cost + 1e-4 * length * slope + rounding
            || dot(&gradient, direction) < 0.0;
        if cost.is_finite() && has_fallen {
            return Some(Step {
                point,
                cost,
                gradient,
                passes,
            });
        }
        let parabola_bottom = -slope * length / (2.0 * (cost - start_cost - slope * length));
        length *= if parabola_bottom.is_nan() {
            0.1
        } else {
            parabola_bottom.clamp(0.1, 0.5)
        };
    }
    None
}

fn difference(new: &[f64], old: &[f64]) -> Vec<f64> {
    new.iter().zip(old).map(|(new, old)| new - old).collect()
}

/// What is known of the Hessian: a preconditioner, corrected by how the last steps changed the gradient.
struct Curvature {
    preconditioner: Preconditioner,
    /// The preconditioner's scale, as the last step measured it.
    scale: f64,
    history: VecDeque<Secant>,
}

struct Secant {
    step: Vec<f64>,
    gradient_change: Vec<f64>,
    overlap: f64,
}

impl Curvature {
    fn new(preconditioner: Preconditioner) -> Self {
        Self {
            preconditioner,
            scale: 1.0,
            history: VecDeque::new(),
        }
    }

    fn remember(&mut self, step: Vec<f64>, gradient_change: Vec<f64>) {
        let overlap = dot(&step, &gradient_change);
        let mut predicted_step = gradient_change.clone();
        (self.preconditioner)(&mut predicted_step);
        let scale = overlap / dot(&predicted_step, &gradient_change);
        if overlap > 0.0 && scale.is_normal() {
            self.scale = scale;
            self.history.truncate(MEMORY - 1);
            self.history.push_front(Secant {
                step,
                gradient_change,
                overlap,
            });
        }
    }

    /// The two-loop recursion.
    fn direction(&self, gradient: &[f64]) -> Vec<f64> {
        let mut direction: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        let mut shares = Vec::with_capacity(self.history.len());
        for secant in &self.history {
            let share = dot(&secant.step, &direction) / secant.overlap;
            add_scaled(&mut direction, -share, &secant.gradient_change);
            shares.push(share);
        }
        (self.preconditioner)(&mut direction);
        direction.iter_mut().for_each(|value| *value *= self.scale);
        for (secant, share) in self.history.iter().zip(shares).rev() {
            let correction = share - dot(&secant.gradient_change, &direction) / secant.overlap;
            add_scaled(&mut direction, correction, &secant.step);
        }
        direction
    }
}

/// Adds ½ Σ pθ² to a cost, and its gradient. `point` holds one or more equations' coefficients in turn.
pub(super) fn add_penalty(penalties: &[f64], point: &[f64], cost: &mut f64, gradient: &mut [f64]) {
    for ((slope, coefficient), penalty) in
        gradient.iter_mut().zip(point).zip(penalties.iter().cycle())
    {
        *cost += 0.5 * penalty * coefficient * coefficient;
        *slope += penalty * coefficient;
    }
}

/// Divides by a diagonal Hessian.
pub(super) fn diagonal_preconditioner(diagonal: Vec<f64>) -> Preconditioner {
    Box::new(move |values| {
        values
            .iter_mut()
            .zip(&diagonal)
            .filter(|(_, cell)| cell.is_normal())
            .for_each(|(value, cell)| *value /= cell);
    })
}
