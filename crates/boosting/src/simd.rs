//! Arithmetic that the compiler can turn into vector instructions, which it cannot do with the standard library's.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::sync::LazyLock;

use fearless_simd::Level;

/// The best instruction set of this processor.
#[inline]
pub(crate) fn level() -> Level {
    static DETECTED: LazyLock<Level> = LazyLock::new(Level::new);
    *DETECTED
}

/// eˣ to about six digits, with x held between −80 and 80.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let x = x.clamp(-80.0, 80.0);
    let rounded = x * LOG2_E + ROUNDER;
    let power_of_two = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    let rest = x - (rounded - ROUNDER) * LN_2;
    let tail = 1.0 / 24.0 + rest * (1.0 / 120.0 + rest * (1.0 / 720.0));
    power_of_two * (1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * tail))))
}

/// The natural logarithm to about six digits. That of 0 is finite, about −88.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    let bits = x.to_bits() as i32;
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = f32::from_bits((bits - (exponent << 23)) as u32);
    // ln x = 2 artanh((x − 1) / (x + 1)), whose series is short near 1.
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    let series = 1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square * (1.0 / 7.0)));
    exponent as f32 * LN_2 + 2.0 * ratio * series
}

/// Σ weight × term(value), in an order that does not depend on the processor.
#[inline(always)]
pub(crate) fn weighted_sum(values: &[f32], weights: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    const LANES: usize = 8;
    let (value_groups, last_values) = values.as_chunks::<LANES>();
    let (weight_groups, last_weights) = weights.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (values, weights) in value_groups.iter().zip(weight_groups) {
        for lane in 0..LANES {
            sums[lane] += weights[lane] * term(values[lane].into());
        }
    }
    let mut total: f64 = sums.iter().sum();
    for (&value, weight) in last_values.iter().zip(last_weights) {
        total += weight * term(value.into());
    }
    total
}

/// The power of two at or below a positive number. Scaling by it rounds nothing.
#[inline]
pub fn power_of_two_below(value: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    f64::from_bits(value.clamp(f64::MIN_POSITIVE, f64::MAX).to_bits() & EXPONENT_BITS)
}
