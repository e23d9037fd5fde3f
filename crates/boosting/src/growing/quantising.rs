//! Rounds the rows' weights and derivatives to whole numbers, as finely as their sums allow.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::sums::{FIRST_GRADIENT, HESSIAN, Sums, WEIGHT, n_gradients};
use crate::simd::{level, power_of_two_below, weighted_sum};

/// The largest sum of a lane before rounding. Rounding at most doubles it, which an `i32` still holds.
const LARGEST_SUM: f64 = (1 << 29) as f64;
/// A row is rounded and then multiplied by its weight, so that a weight of 2 is exactly a repeated row. Weights that
/// add up to more than this would leave that rounding too coarse, and are scaled down first.
const MOST_REPEATS: f64 = (1 << 20) as f64;

/// What a tree is fitted to, for one block of rows.
pub(crate) struct Derivatives<'a> {
    pub weights: &'a [f64],
    pub hessians: &'a [f32],
    /// One list for each lane of gradients.
    pub gradients: Vec<&'a [f32]>,
}

/// Weighted sums over rows.
#[derive(Debug, Clone, Copy, Default)]
struct Totals {
    hessian: f64,
    /// That of the lane in which it is largest.
    gradient_size: f64,
    /// The mean over the lanes.
    gradient_square: f64,
}

impl Derivatives<'_> {
    #[inline(always)]
    fn totals(&self) -> Totals {
        let mut totals = Totals {
            hessian: weighted_sum(self.hessians, self.weights, |hessian| hessian),
            ..Totals::default()
        };
        for gradients in &self.gradients {
            let size = weighted_sum(gradients, self.weights, f64::abs);
            let square = weighted_sum(gradients, self.weights, |gradient| gradient * gradient);
            totals.gradient_size = totals.gradient_size.max(size);
            totals.gradient_square += square / self.gradients.len() as f64;
        }
        totals
    }
}

/// What each kind of number is multiplied by before it is rounded.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scales {
    pub weight: f64,
    pub hessian: f64,
    gradient: f64,
    /// The weight that counts as one repeat of a row.
    repeat: f64,
    /// The gain that one split has on average if the gradients are pure noise, in rounded units.
    pub chance_gain: f32,
}

impl Scales {
    pub fn of(blocks: &[Derivatives<'_>], total_weight: f64) -> Self {
        let totals: Vec<Totals> = blocks
            .par_iter()
            .map(|block| dispatch!(level(), _ => block.totals()))
            .collect();
        let sum = |part: fn(&Totals) -> f64| totals.iter().map(part).sum::<f64>();
        // The floor keeps a scale finite when every gradient is 0.
        let scale = |total: f64| power_of_two_below(LARGEST_SUM / total.max(1e-100));
        let total_hessian = sum(|totals| totals.hessian);
        let gradient = scale(sum(|totals| totals.gradient_size));
        let hessian = scale(total_hessian);
        let chance_gain = sum(|totals| totals.gradient_square) / total_hessian;
        Self {
            weight: scale(total_weight),
            hessian,
            gradient,
            repeat: power_of_two_below(2.0 * total_weight / MOST_REPEATS).max(1.0),
            chance_gain: (chance_gain * gradient * gradient / hessian) as f32,
        }
    }

    /// A gain in rounded units, in those of the loss.
    pub fn true_gain(&self, gain: f32) -> f64 {
        f64::from(gain) * self.hessian / self.gradient / self.gradient
    }

    /// Writes each row's rounded numbers.
    pub fn quantise<const LANES: usize>(&self, block: &Derivatives<'_>, rows: &mut [Sums<LANES>]) {
        dispatch!(level(), _ => self.quantise_rows(block, rows));
    }

    #[inline(always)]
    fn quantise_rows<const LANES: usize>(&self, block: &Derivatives<'_>, rows: &mut [Sums<LANES>]) {
        const AT_A_TIME: usize = 256;
        let mut lanes = [[0; AT_A_TIME]; LANES];
        for (part, rows) in rows.chunks_mut(AT_A_TIME).enumerate() {
            let start = part * AT_A_TIME;
            let weights = &block.weights[start..];
            self.round(&[1.0; AT_A_TIME], weights, self.weight, &mut lanes[WEIGHT]);
            self.round(
                &block.hessians[start..],
                weights,
                self.hessian,
                &mut lanes[HESSIAN],
            );
            for (number, gradients) in block.gradients.iter().enumerate() {
                self.round(
                    &gradients[start..],
                    weights,
                    self.gradient,
                    &mut lanes[FIRST_GRADIENT + number],
                );
            }
            for (at, row) in rows.iter_mut().enumerate() {
                let mut sums = Sums::ZERO;
                for (lane, rounded) in lanes
                    .iter()
                    .enumerate()
                    .take(FIRST_GRADIENT + n_gradients(LANES))
                {
                    sums.0[lane] = rounded[at];
                }
                *row = sums;
            }
        }
    }

    #[inline(always)]
    fn round(&self, values: &[f32], weights: &[f64], scale: f64, rounded: &mut [i32]) {
        // Adding this rounds to a whole number, and leaves that number in the lowest bits.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let scale = scale * self.repeat;
        let repeats_per_weight = 1.0 / self.repeat;
        for ((rounded, &value), weight) in rounded.iter_mut().zip(values).zip(weights) {
            let one_repeat = f64::from(value) * scale + ROUNDER - ROUNDER;
            *rounded = (one_repeat * (weight * repeats_per_weight) + ROUNDER).to_bits() as i32;
        }
    }
}
