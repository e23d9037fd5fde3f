//! The two SIMD scans that make up a step of SMO. Every slice has the same length, a multiple of [`LANES`].

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::simd::LANES;

/// Stands in for the curvature between two equal rows, which is 0.
pub(super) const LEAST_CURVATURE: f64 = 1e-100;

/// Subtracts `step` × (`raised` − `lowered`) from the gradients. Returns the variable that has the greatest gradient
/// of those that can rise.
#[inline(always)]
pub(super) fn update_and_find_steepest<S: Simd>(
    simd: S,
    gradients: &mut [f64],
    step: f64,
    raised: &[f64],
    lowered: &[f64],
    rise_barriers: &[f64],
) -> Option<usize> {
    let mut steepest = Greatest::above(simd, f64::NEG_INFINITY);
    let inputs = chunks(raised)
        .zip(chunks(lowered))
        .zip(chunks(rise_barriers));
    for (cells, ((raised, lowered), barrier)) in
        gradients.as_chunks_mut::<LANES>().0.iter_mut().zip(inputs)
    {
        let gradient = (load(simd, lowered) - load(simd, raised)).mul_add(step, load(simd, cells));
        gradient.store_array(cells);
        steepest.see(gradient + load(simd, barrier));
    }
    steepest.position()
}

/// Of the variables that can fall, finds the one that gains most when paired with `rising`: the squared difference of
/// their gradients over their curvature. Also returns the greatest such difference, which measures convergence.
#[inline(always)]
pub(super) fn best_partner<S: Simd>(
    simd: S,
    rising: usize,
    kernel_row: &[f64],
    diagonal: &[f64],
    gradients: &[f64],
    fall_barriers: &[f64],
) -> Option<(usize, f64)> {
    let own_gradient = f64x8::splat(simd, gradients[rising]);
    let own_diagonal = diagonal[rising];
    let mut best = Greatest::above(simd, 0.0);
    let mut violation = f64x8::splat(simd, 0.0);
    let inputs = chunks(kernel_row)
        .zip(chunks(diagonal))
        .zip(chunks(gradients).zip(chunks(fall_barriers)));
    for ((kernel, diagonal), (gradient, barrier)) in inputs {
        let difference = (own_gradient - load(simd, gradient) - load(simd, barrier)).max(0.0);
        let curvature = load(simd, kernel)
            .mul_add(-2.0, load(simd, diagonal) + own_diagonal)
            .max(LEAST_CURVATURE);
        violation = violation.max(difference);
        best.see(difference * difference / curvature);
    }
    let violation = violation.reduce_max();
    best.position().map(|position| (position, violation))
}

#[inline(always)]
fn chunks(values: &[f64]) -> std::slice::Iter<'_, [f64; LANES]> {
    values.as_chunks().0.iter()
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &[f64; LANES]) -> f64x8<S> {
    f64x8::load_array_ref(simd, cells)
}

/// The greatest value so far in each lane, and the number of the vector that held it.
struct Greatest<S: Simd> {
    floor: f64,
    values: f64x8<S>,
    vectors: f64x8<S>,
    seen: f64x8<S>,
}

impl<S: Simd> Greatest<S> {
    #[inline(always)]
    fn above(simd: S, floor: f64) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        Self {
            floor,
            values: f64x8::splat(simd, floor),
            vectors: zero,
            seen: zero,
        }
    }

    #[inline(always)]
    fn see(&mut self, values: f64x8<S>) {
        self.vectors = values.simd_gt(self.values).select(self.seen, self.vectors);
        self.values = values.max(self.values);
        self.seen += 1.0;
    }

    /// Where the greatest value was, if any was above the floor.
    #[inline(always)]
    fn position(&self) -> Option<usize> {
        let greatest = self.values.reduce_max();
        let lane = self.values.simd_eq(greatest).to_bitmask().trailing_zeros() as usize % LANES;
        (greatest > self.floor).then_some(self.vectors.as_array()[lane] as usize * LANES + lane)
    }
}
