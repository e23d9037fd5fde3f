//! Newton's method on the free variables of the dual problem, for when SMO crawls.
//!
//! With a large C, or heavy weights, many variables have a long way to go to their bounds, and SMO moves two at a time
//! in short steps. Newton's step moves them all at once, and does not depend on how far the bounds are.

use ndarray::Array2;

use super::DualVariable;
use crate::algebra::Cholesky;
use crate::simd::{LANES, add_scaled, dot};

/// Added to the kernel's diagonal, as a share of it, since close rows make the kernel singular.
const RIDGE: f64 = 1e-10;

/// Moves the free variables towards their joint optimum. Each that meets a bound on the way stays there.
///
/// `kernel` is laid out as for [`smo`](super::smo). The objective never falls.
pub fn newton_on_free_variables(kernel: &[f64], variables: &mut [DualVariable]) {
    let stride = variables.len().next_multiple_of(LANES);
    let free: Vec<usize> = (0..variables.len())
        .filter(|&at| variables[at].is_free())
        .collect();
    let Some(mut inverse) = ConstrainedInverse::of(kernel, stride, &free) else {
        return;
    };
    // The variables' sum must not change.
    inverse.forbid(&vec![1.0; free.len()]);

    for _ in 1..free.len() {
        let direction = newton_direction(&inverse, variables, &free);
        let mut gradient_fall = vec![0.0; stride];
        for (&at, &change) in free.iter().zip(&direction) {
            add_scaled(&mut gradient_fall, change, &kernel[at * stride..][..stride]);
        }
        let Some(step) = line_search(variables, &free, &direction, &gradient_fall) else {
            return;
        };
        for (&at, change) in free.iter().zip(&direction) {
            variables[at].shift(step.length * change);
        }
        for (variable, fall) in variables.iter_mut().zip(&gradient_fall) {
            variable.gradient -= step.length * fall;
        }
        let Some(blocked) = step.blocked else {
            return;
        };
        let mut unit = vec![0.0; free.len()];
        unit[blocked] = 1.0;
        inverse.forbid(&unit);
    }
}

/// The change in each of `free`. It sums to 0, and is 0 for those that have met a bound.
fn newton_direction(
    inverse: &ConstrainedInverse,
    variables: &[DualVariable],
    free: &[usize],
) -> Vec<f64> {
    let gradients: Vec<f64> = free.iter().map(|&at| variables[at].gradient).collect();
    let rough = inverse.times(&gradients);
    // The inverse keeps the constraints only roughly, so they are imposed again.
    let movable: Vec<usize> = (0..free.len())
        .filter(|&position| variables[free[position]].is_free())
        .collect();
    let mean = movable.iter().map(|&position| rough[position]).sum::<f64>() / movable.len() as f64;
    let mut direction = vec![0.0; free.len()];
    for position in movable {
        direction[position] = rough[position] - mean;
    }
    direction
}

struct Step {
    length: f64,
    /// The position in `free` of the variable whose bound cut the step short.
    blocked: Option<usize>,
}

/// The best step along `direction` within the bounds; `None` if the objective does not rise that way.
fn line_search(
    variables: &[DualVariable],
    free: &[usize],
    direction: &[f64],
    gradient_fall: &[f64],
) -> Option<Step> {
    let mut slope = 0.0;
    let mut curvature = 0.0;
    for (&at, change) in free.iter().zip(direction) {
        slope += change * variables[at].gradient;
        curvature += change * gradient_fall[at];
    }
    let mut step = Step {
        length: slope / curvature.max(0.0),
        blocked: None,
    };
    for (position, (&at, &change)) in free.iter().zip(direction).enumerate() {
        let variable = &variables[at];
        let bound = if change > 0.0 {
            variable.high
        } else {
            variable.low
        };
        let length = (bound - variable.value) / change;
        if change != 0.0 && length < step.length {
            step = Step {
                length,
                blocked: Some(position),
            };
        }
    }
    (slope > 0.0 && step.length.is_finite()).then_some(step)
}

/// The inverse of the free variables' kernel matrix, restricted to the moves that are still allowed.
struct ConstrainedInverse {
    rows: Vec<Vec<f64>>,
}

impl ConstrainedInverse {
    fn of(kernel: &[f64], stride: usize, free: &[usize]) -> Option<Self> {
        let size = free.len();
        let mut matrix = Array2::from_shape_fn((size, size), |(row, at)| {
            kernel[free[row] * stride + free[at]]
        });
        let ridge = RIDGE * matrix.diag().mean()?;
        matrix.diag_mut().mapv_inplace(|cell| cell + ridge);
        let cholesky = Cholesky::new(matrix)?;
        let mut rows = vec![vec![0.0; size]; size];
        for (position, row) in rows.iter_mut().enumerate() {
            row[position] = 1.0;
            cholesky.solve(row);
        }
        Some(Self { rows })
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.rows.iter().map(|row| dot(row, vector)).collect()
    }

    /// From here on, every move d has `normal`·d = 0. That changes the inverse M to M − (Ma)(Ma)ᵀ / aᵀMa.
    fn forbid(&mut self, normal: &[f64]) {
        let image = self.times(normal);
        let size = dot(normal, &image);
        for (row, cell) in self.rows.iter_mut().zip(&image) {
            add_scaled(row, -cell / size, &image);
        }
    }
}
