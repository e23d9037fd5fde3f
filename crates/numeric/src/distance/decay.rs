//! The SIMD kernel that turns squared distances into exp(−γ × distance).
//!
//! It is about half of an RBF fit's time. So unlike the general `exp` it works in base 2, has no cases for large or
//! missing arguments, and advances several vectors in step, so that no multiplication waits for the one before it.

use std::f64::consts::{LN_2, LOG2_E};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::points::SPAN;
use crate::simd::level;

/// 2⁻⁴⁰⁰ is as good as 0, and its products stay clear of subnormal numbers, which are slow.
const LEAST_POWER: f64 = -400.0;

/// Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;

/// The series of 2ʳ, which is exact to the last place for r from −½ to ½.
const SERIES: [f64; 13] = {
    let mut terms = [1.0; 13];
    let mut power = 1;
    while power < terms.len() {
        terms[power] = terms[power - 1] * LN_2 / power as f64;
        power += 1;
    }
    terms
};

const IN_STEP: usize = 8;

/// Replaces each squared distance d by exp(−γd).
pub(super) fn decay(gamma: f64, rows: &mut [[f64; SPAN]]) {
    let factor = (-gamma * LOG2_E).max(f64::MIN);
    // With the series in sight, the compiler unrolls it and sums one vector after another again.
    let series = std::hint::black_box(&SERIES[..SERIES.len() - 1]);
    dispatch!(level(), simd => {
        for row in rows {
            decay_row(simd, factor, series, row);
        }
    });
}

#[inline(always)]
fn decay_row<S: Simd>(simd: S, factor: f64, series: &[f64], row: &mut [f64; SPAN]) {
    let width = S::f64s::LEN;
    for cells in row.chunks_exact_mut(IN_STEP * width) {
        // 2ᵗ = 2ᵏ·2ʳ, where k is t rounded. Each cell holds its 2ᵏ while the series is summed.
        let mut fractions = [S::f64s::splat(simd, 0.0); IN_STEP];
        for at in 0..IN_STEP {
            let cells = &mut cells[at * width..][..width];
            let power = (S::f64s::from_slice(simd, cells) * factor).max(LEAST_POWER);
            let rounded = power + ROUNDER;
            fractions[at] = power - (rounded - ROUNDER);
            S::f64s::from_bits(rounded.to_bits() << 52).store_slice(cells);
        }
        let mut sums = [S::f64s::splat(simd, SERIES[SERIES.len() - 1]); IN_STEP];
        for &term in series.iter().rev() {
            for at in 0..IN_STEP {
                sums[at] = sums[at].mul_add(fractions[at], term);
            }
        }
        for at in 0..IN_STEP {
            let cells = &mut cells[at * width..][..width];
            (sums[at] * S::f64s::from_slice(simd, cells)).store_slice(cells);
        }
    }
}
