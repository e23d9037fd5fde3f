//! L-BFGS: an estimate of the inverse Hessian, from how the last few steps changed the gradient.

use std::collections::VecDeque;

use aula_numeric::simd::{add_scaled, dot};

use super::line_search::Iterate;
use super::objective::Preconditioner;

/// The steps that are remembered.
const MEMORY: usize = 12;

/// A preconditioner, and the corrections to it.
pub(super) struct Lbfgs {
    preconditioner: Preconditioner,
    /// The preconditioner's scale, as the last step measured it.
    scale: f64,
    /// Newest first.
    history: VecDeque<Secant>,
}

struct Secant {
    step: Vec<f64>,
    gradient_change: Vec<f64>,
    /// The dot product of those two.
    curvature: f64,
}

impl Lbfgs {
    pub fn new(preconditioner: Preconditioner) -> Self {
        Self {
            preconditioner,
            scale: 1.0,
            history: VecDeque::new(),
        }
    }

    pub fn remember(&mut self, from: &Iterate, to: &Iterate) {
        let step = difference(&to.point, &from.point);
        let gradient_change = difference(&to.gradient, &from.gradient);
        let curvature = dot(&step, &gradient_change);
        let mut predicted_step = gradient_change.clone();
        (self.preconditioner)(&mut predicted_step);
        let scale = curvature / dot(&predicted_step, &gradient_change);
        if curvature > 0.0 && scale.is_normal() {
            self.scale = scale;
            self.history.truncate(MEMORY - 1);
            self.history.push_front(Secant {
                step,
                gradient_change,
                curvature,
            });
        }
    }

    /// About −H⁻¹ · gradient, by the two-loop recursion.
    pub fn direction(&self, gradient: &[f64]) -> Vec<f64> {
        let mut direction: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        let mut shares = Vec::with_capacity(self.history.len());
        for secant in &self.history {
            let share = dot(&secant.step, &direction) / secant.curvature;
            add_scaled(&mut direction, -share, &secant.gradient_change);
            shares.push(share);
        }
        (self.preconditioner)(&mut direction);
        for value in &mut direction {
            *value *= self.scale;
        }
        for (secant, share) in self.history.iter().zip(shares).rev() {
            let correction = share - dot(&secant.gradient_change, &direction) / secant.curvature;
            add_scaled(&mut direction, correction, &secant.step);
        }
        direction
    }
}

fn difference(new: &[f64], old: &[f64]) -> Vec<f64> {
    new.iter().zip(old).map(|(new, old)| new - old).collect()
}
