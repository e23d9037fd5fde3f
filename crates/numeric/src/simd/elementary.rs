//! The exponential and the logarithm, eight numbers at a time.

use std::f64::consts::LOG2_E;

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::vector::{load_padded, store_leading};
use super::{LANES, level};

/// eˣ in each lane, to a few units in the last place. It is 0 below −708 and infinite above 709.
#[inline(always)]
pub fn exp<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    // ln 2 in two parts, the first short enough that a whole multiple of it is exact.
    const LN_2_HIGH: f64 = 0.693_145_751_953_125;
    const LN_2_LOW: f64 = 1.428_606_820_309_417_3e-6;
    // Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    const TAYLOR: [f64; 14] = {
        let mut terms = [1.0; 14];
        let mut power = 1;
        while power < terms.len() {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };

    // eˣ = 2ᵏ·eʳ, where k is whole and r is small enough for a short series.
    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let doublings = rounded - ROUNDER;
    let remainder = doublings.mul_add(-LN_2_LOW, doublings.mul_add(-LN_2_HIGH, x));
    let value = polynomial(simd, &TAYLOR, remainder) * f64x8::from_bits(rounded.to_bits() << 52);
    let value = x.simd_lt(-708.0).select(f64x8::splat(simd, 0.0), value);
    x.simd_gt(709.0)
        .select(f64x8::splat(simd, f64::INFINITY), value)
}

/// ln(1 + x) in each lane, for x from 0 to 1.
#[inline(always)]
pub(super) fn ln_1p_of_fraction<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    const SERIES: [f64; 16] = {
        let mut terms = [0.0; 16];
        let mut at = 0;
        while at < terms.len() {
            terms[at] = 2.0 / (2 * at + 1) as f64;
            at += 1;
        }
        terms
    };
    // ln(1 + x) = 2(s + s³/3 + s⁵/5 + …) with s = x/(2 + x). The floor keeps s² from going subnormal, which is slow.
    let ratio = x / (x + 2.0);
    let floored = ratio.max(1e-100);
    ratio * polynomial(simd, &SERIES, floored * floored)
}

#[inline(always)]
fn polynomial<S: Simd, const TERMS: usize>(
    simd: S,
    coefficients: &[f64; TERMS],
    x: f64x8<S>,
) -> f64x8<S> {
    let mut value = f64x8::splat(simd, coefficients[TERMS - 1]);
    for power in (0..TERMS - 1).rev() {
        value = value.mul_add(x, coefficients[power]);
    }
    value
}

/// Replaces each value by its [`exp`].
pub fn exp_in_place(values: &mut [f64]) {
    dispatch!(level(), simd => {
        for chunk in values.chunks_mut(LANES) {
            store_leading(exp(simd, load_padded(simd, chunk)), chunk);
        }
    });
}
