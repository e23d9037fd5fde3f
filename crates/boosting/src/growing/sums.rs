//! What a split needs to know about some rows: the sums of their weights, Hessians and gradients.
//!
//! They are whole numbers, side by side, so that one vector instruction adds them all and the order of adding cannot
//! change the result.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

/// The lanes of a tree for one output. The fourth is unused.
pub(crate) const NARROW: usize = 4;
/// The lanes of a tree that several classes share.
pub(crate) const WIDE: usize = 8;

pub(super) const WEIGHT: usize = 0;
pub(super) const HESSIAN: usize = 1;
pub(super) const FIRST_GRADIENT: usize = 2;

/// How many of the lanes hold gradients.
pub(super) const fn n_gradients(lanes: usize) -> usize {
    if lanes == NARROW {
        1
    } else {
        lanes - FIRST_GRADIENT
    }
}

#[derive(Debug, Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Sums<const LANES: usize>(pub [i32; LANES]);

impl<const LANES: usize> Sums<LANES> {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn weight(&self) -> i32 {
        self.0[WEIGHT]
    }

    #[inline(always)]
    pub fn hessian(&self) -> f32 {
        self.0[HESSIAN] as f32
    }

    #[inline(always)]
    pub fn gradient(&self, number: usize) -> f32 {
        self.0[FIRST_GRADIENT + number] as f32
    }
}

impl<const LANES: usize> AddAssign for Sums<LANES> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

impl<const LANES: usize> Add for Sums<LANES> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<const LANES: usize> Sub for Sums<LANES> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] -= other.0[lane];
        }
        self
    }
}

impl<const LANES: usize> Sum for Sums<LANES> {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Self::add)
    }
}
