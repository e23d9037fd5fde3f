//! The gain of every cut of one feature, eight cuts at a time.

use fearless_simd::{Simd, dispatch, f32x8, i32x4, i32x8, prelude::*};

use super::sums::{FIRST_GRADIENT, HESSIAN, Sums, WEIGHT, n_gradients};
use crate::binning::MOST_BINS;
use crate::monotone::Monotone;
use crate::simd::level;

/// Room for every cut, and for the rest of the last vector.
const ROOM: usize = MOST_BINS + 9;
/// A gain below this share of the leaf's own figure is rounding error.
const ROUNDING: f32 = 1e-6;

/// What a cut must respect, in one tree's rounded units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub l2: f32,
    pub min_weight: i32,
    pub direction: Option<Monotone>,
}

/// The cuts of one feature.
pub(super) struct Scan<const LANES: usize> {
    n_cuts: usize,
    /// For each lane, its sum to the left of each cut.
    left: [[i32; ROOM]; LANES],
    gains: [f32; ROOM],
}

impl<const LANES: usize> Scan<LANES> {
    pub fn new() -> Self {
        Self {
            n_cuts: 0,
            left: [[0; ROOM]; LANES],
            gains: [0.0; ROOM],
        }
    }

    /// Starts on a feature that has at most so many cuts.
    pub fn clear(&mut self, n_cuts: usize) {
        self.n_cuts = 0;
        self.gains[..n_cuts.next_multiple_of(8)].fill(0.0);
    }

    /// Adds what one leaf gains from a cut after each of these bins.
    pub fn add_leaf(&mut self, bins: &[Sums<LANES>], total: Sums<LANES>, limits: Limits) {
        dispatch!(level(), simd => {
            self.accumulate(simd, bins);
            self.add_gains(simd, total, limits);
        });
    }

    /// The gain of one cut.
    pub fn gain_of(&mut self, left: Sums<LANES>, total: Sums<LANES>, limits: Limits) -> f32 {
        self.clear(1);
        self.add_leaf(&[left], total, limits);
        self.gains[0]
    }

    /// Makes a cut after each of these bins.
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, simd: S, bins: &[Sums<LANES>]) {
        self.n_cuts = bins.len();
        let (fours, others) = bins.as_chunks::<4>();
        let mut last = [Sums::ZERO; 4];
        for (copy, sums) in last.iter_mut().zip(others) {
            *copy = *sums;
        }
        for first_lane in (0..LANES).step_by(4) {
            let mut running = i32x4::splat(simd, 0);
            for (number, four) in (0..ROOM / 4).zip(fours) {
                running = self.accumulate_four(simd, running, four, first_lane, 4 * number);
            }
            self.accumulate_four(simd, running, &last, first_lane, 4 * fours.len());
        }
        // With no weight to their left, the cuts that only fill the last vector gain nothing.
        self.left[WEIGHT][self.n_cuts..][..8].fill(0);
    }

    /// Adds four bins to the running sums of four lanes, and turns the results from bin by bin to lane by lane.
    #[inline(always)]
    fn accumulate_four<S: Simd>(
        &mut self,
        simd: S,
        running: i32x4<S>,
        bins: &[Sums<LANES>; 4],
        first_lane: usize,
        first_cut: usize,
    ) -> i32x4<S> {
        let lanes = first_lane..first_lane + 4;
        let first = running + i32x4::from_slice(simd, &bins[0].0[lanes.clone()]);
        let second = first + i32x4::from_slice(simd, &bins[1].0[lanes.clone()]);
        let third = second + i32x4::from_slice(simd, &bins[2].0[lanes.clone()]);
        let fourth = third + i32x4::from_slice(simd, &bins[3].0[lanes]);
        let (odd_low, odd_high) = first.interleave(third);
        let (even_low, even_high) = second.interleave(fourth);
        let (lane_0, lane_1) = odd_low.interleave(even_low);
        let (lane_2, lane_3) = odd_high.interleave(even_high);
        for (lane, sums) in
            (first_lane..FIRST_GRADIENT + n_gradients(LANES)).zip([lane_0, lane_1, lane_2, lane_3])
        {
            sums.store_slice(&mut self.left[lane][first_cut..first_cut + 4]);
        }
        fourth
    }

    /// Adds each cut's gain in one leaf, eight at a time. A cut that is not allowed there adds nothing.
    #[inline(always)]
    fn add_gains<S: Simd>(&mut self, simd: S, total: Sums<LANES>, limits: Limits) {
        let zero = f32x8::splat(simd, 0.0);
        let square: f32 = (0..n_gradients(LANES))
            .map(|number| total.gradient(number).powi(2))
            .sum();
        let unsplit = square / (total.hessian() + limits.l2) * (1.0 + ROUNDING);
        let direction = match limits.direction {
            Some(Monotone::Increasing) => 1.0,
            Some(Monotone::Decreasing) => -1.0,
            None => 0.0,
        };
        for vector in 0..self.n_cuts.min(MOST_BINS + 1).div_ceil(8) {
            let start = 8 * vector;
            let [left_hessian, right_hessian] = self.sides(simd, total, HESSIAN, start);
            let left_hessian = left_hessian + limits.l2;
            let right_hessian = right_hessian + limits.l2;
            let mut left_square = zero;
            let mut right_square = zero;
            for number in 0..n_gradients(LANES) {
                let [left, right] = self.sides(simd, total, FIRST_GRADIENT + number, start);
                left_square += left * left;
                right_square += right * right;
            }
            let gain = left_square / left_hessian + right_square / right_hessian - unsplit;

            let left_weight = i32x8::from_slice(simd, &self.left[WEIGHT][start..start + 8]);
            let lighter = left_weight.min(i32x8::splat(simd, total.weight()) - left_weight);
            let mut is_allowed = lighter.simd_ge(limits.min_weight) & gain.simd_gt(zero);
            if limits.direction.is_some() {
                // A side's value is −G / (H + λ), so this has the sign of the right side's less the left's.
                let [left, right] = self.sides(simd, total, FIRST_GRADIENT, start);
                let rise = left * right_hessian - right * left_hessian;
                is_allowed &= (rise * direction).simd_ge(zero);
            }

            let gains = &mut self.gains[start..start + 8];
            (f32x8::from_slice(simd, gains) + is_allowed.select(gain, zero)).store_slice(gains);
        }
    }

    /// One lane's sums to the left and to the right of eight cuts.
    #[inline(always)]
    fn sides<S: Simd>(
        &self,
        simd: S,
        total: Sums<LANES>,
        lane: usize,
        start: usize,
    ) -> [f32x8<S>; 2] {
        let left = i32x8::from_slice(simd, &self.left[lane][start..start + 8]);
        let right = i32x8::splat(simd, total.0[lane]) - left;
        [left.to_float(), right.to_float()]
    }

    /// The best cut, and its gain. Cuts with only empty bins between them gain the same, and the middle one leaves
    /// most room on both sides.
    pub fn best_cut(&self) -> Option<(usize, f32)> {
        let gains = &self.gains[..self.n_cuts.next_multiple_of(8)];
        let first = dispatch!(level(), simd => first_highest(simd, gains))?;
        let n_equal = gains[first..]
            .iter()
            .take_while(|&&gain| gain == gains[first])
            .count();
        Some((first + (n_equal - 1) / 2, gains[first]))
    }
}

/// The position of the highest gain, if it is above 0.
#[inline(always)]
fn first_highest<S: Simd>(simd: S, gains: &[f32]) -> Option<usize> {
    let vectors = gains.as_chunks::<8>().0;
    let mut highest = f32x8::splat(simd, 0.0);
    for vector in vectors {
        highest = highest.max(f32x8::from_slice(simd, vector));
    }
    let highest = highest.reduce_max();
    for (number, vector) in vectors.iter().enumerate() {
        let matches = f32x8::from_slice(simd, vector)
            .simd_eq(highest)
            .to_bitmask();
        if matches != 0 && highest > 0.0 {
            return Some(8 * number + matches.trailing_zeros() as usize);
        }
    }
    None
}
