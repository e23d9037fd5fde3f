//! Sequential minimal optimisation (SMO) of a small dual problem whose kernel matrix is at hand:
//!
//! maximise yᵀβ − ½βᵀKβ, with Σβ fixed and each βᵢ between its bounds.
//!
//! Each step raises one coefficient and lowers another by as much. The pair is chosen by the second-order rule of Fan,
//! Chen and Lin (2005).

mod newton;
mod scan;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

pub use self::newton::newton_on_free_variables;
use self::scan::{LEAST_CURVATURE, best_partner, update_and_find_steepest};
use crate::simd::{LANES, level};

/// One coefficient βᵢ = yᵢαᵢ of the dual problem.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DualVariable {
    /// Its value.
    pub value: f64,
    /// Its lower bound.
    pub low: f64,
    /// Its upper bound.
    pub high: f64,
    /// The objective's slope along it: yᵢ − (Kβ)ᵢ.
    pub gradient: f64,
}

impl DualVariable {
    /// Whether it is below its upper bound.
    #[inline]
    pub fn can_rise(&self) -> bool {
        self.value < self.high
    }

    /// Whether it is above its lower bound.
    #[inline]
    pub fn can_fall(&self) -> bool {
        self.value > self.low
    }

    /// Whether it lies strictly between its bounds.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.can_rise() && self.can_fall()
    }

    #[inline]
    fn rise_barrier(&self) -> f64 {
        if self.can_rise() {
            0.0
        } else {
            f64::NEG_INFINITY
        }
    }

    #[inline]
    fn fall_barrier(&self) -> f64 {
        if self.can_fall() { 0.0 } else { f64::INFINITY }
    }

    /// Moves by `change`, and lands exactly on a bound that only rounding would miss.
    fn shift(&mut self, change: f64) {
        let rounding = 4.0 * f64::EPSILON * self.value.abs().max(change.abs());
        self.value += change;
        if change > 0.0 && self.value >= self.high - rounding {
            self.value = self.high;
        } else if change < 0.0 && self.value <= self.low + rounding {
            self.value = self.low;
        }
    }
}

/// Improves `variables` until no pair's gradients differ by `tolerance` in a direction that both can move in, or for
/// `max_steps` steps. Returns the number of steps.
///
/// `kernel` holds a row for each variable, each padded to the next multiple of 8 with finite numbers.
pub fn smo(
    kernel: &[f64],
    variables: &mut [DualVariable],
    tolerance: f64,
    max_steps: usize,
) -> usize {
    dispatch!(level(), simd => run(simd, kernel, variables, tolerance, max_steps))
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    kernel: &[f64],
    variables: &mut [DualVariable],
    tolerance: f64,
    max_steps: usize,
) -> usize {
    let stride = variables.len().next_multiple_of(LANES);
    let row = |at: usize| &kernel[at * stride..][..stride];
    let mut gradients = vec![0.0; stride];
    let mut diagonal = vec![0.0; stride];
    // Added to a gradient, an infinite barrier takes its variable out of a scan without a branch.
    let mut rise_barriers = vec![f64::NEG_INFINITY; stride];
    let mut fall_barriers = vec![f64::INFINITY; stride];
    for (at, variable) in variables.iter().enumerate() {
        gradients[at] = variable.gradient;
        diagonal[at] = row(at)[at];
        rise_barriers[at] = variable.rise_barrier();
        fall_barriers[at] = variable.fall_barrier();
    }

    let mut steps = 0;
    let mut steepest = update_and_find_steepest(
        simd,
        &mut gradients,
        0.0,
        &diagonal,
        &diagonal,
        &rise_barriers,
    );
    while let Some(rising) = steepest.filter(|_| steps < max_steps) {
        let partner = best_partner(
            simd,
            rising,
            row(rising),
            &diagonal,
            &gradients,
            &fall_barriers,
        );
        let Some((falling, _)) = partner.filter(|&(_, violation)| violation >= tolerance) else {
            break;
        };
        let curvature = (diagonal[rising] + diagonal[falling] - 2.0 * row(rising)[falling])
            .max(LEAST_CURVATURE);
        let step = ((gradients[rising] - gradients[falling]) / curvature)
            .min(variables[rising].high - variables[rising].value)
            .min(variables[falling].value - variables[falling].low);
        for (at, change) in [(rising, step), (falling, -step)] {
            variables[at].shift(change);
            rise_barriers[at] = variables[at].rise_barrier();
            fall_barriers[at] = variables[at].fall_barrier();
        }
        steepest = update_and_find_steepest(
            simd,
            &mut gradients,
            step,
            row(rising),
            row(falling),
            &rise_barriers,
        );
        steps += 1;
    }
    for (variable, gradient) in variables.iter_mut().zip(gradients) {
        variable.gradient = gradient;
    }
    steps
}
