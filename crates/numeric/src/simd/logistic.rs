//! The logistic loss with its first two derivatives, from one exponential.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::elementary::{exp, ln_1p_of_fraction};
use super::vector::{load_padded, store_leading};
use super::{LANES, level};

/// Where [`logistic_terms`] writes each row's weighted derivatives with respect to its score.
#[derive(Debug)]
pub struct LogisticTerms<'a> {
    /// The first derivatives.
    pub slopes: &'a mut [f64],
    /// The second derivatives.
    pub curvatures: &'a mut [f64],
}

/// Σ weight · ln(1 + exp(offset − sign · score)), where each of `signed_weights` is a row's weight times its sign, ±1.
pub fn logistic_terms(
    scores: &[f64],
    signed_weights: &[f64],
    offset: f64,
    terms: LogisticTerms<'_>,
) -> f64 {
    dispatch!(level(), simd => logistic_terms_with(simd, scores, signed_weights, offset, terms))
}

#[inline(always)]
fn logistic_terms_with<S: Simd>(
    simd: S,
    scores: &[f64],
    signed_weights: &[f64],
    offset: f64,
    terms: LogisticTerms<'_>,
) -> f64 {
    let one = f64x8::splat(simd, 1.0);
    let mut loss = f64x8::splat(simd, 0.0);
    let inputs = scores.chunks(LANES).zip(signed_weights.chunks(LANES));
    let outputs = terms
        .slopes
        .chunks_mut(LANES)
        .zip(terms.curvatures.chunks_mut(LANES));
    for ((scores, signed_weights), (slopes, curvatures)) in inputs.zip(outputs) {
        let signed_weight = load_padded(simd, signed_weights);
        let weight = signed_weight.abs();
        let shortfall = (-one.copysign(signed_weight)).mul_add(load_padded(simd, scores), offset);
        // exp(−|shortfall|) cannot overflow, and gives both sides of the curve.
        let small = exp(simd, -shortfall.abs());
        let likelier = one / (small + 1.0);
        let rarer = small * likelier;
        let is_wrong = shortfall.simd_gt(0.0);
        let linear_part = is_wrong.select(shortfall, f64x8::splat(simd, 0.0));
        loss = weight.mul_add(linear_part + ln_1p_of_fraction(simd, small), loss);
        store_leading(-signed_weight * is_wrong.select(likelier, rarer), slopes);
        store_leading(weight * likelier * rarer, curvatures);
    }
    loss.reduce_sum()
}
