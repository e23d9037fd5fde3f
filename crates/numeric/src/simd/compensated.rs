//! Residuals and their sums in twice the usual precision, for refining a least-squares solution.

use std::ops::{Add, Sub};

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{LANES, Tile, level};

/// A number kept as a rounded value and what the rounding lost.
#[derive(Debug, Clone, Copy, Default)]
pub struct Compensated {
    rounded: f64,
    lost: f64,
}

impl Compensated {
    /// The nearest `f64`.
    #[inline(always)]
    pub fn value(self) -> f64 {
        self.rounded + self.lost
    }

    /// This number plus another.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let (rounded, lost) = exact_sum(self.rounded, other.rounded);
        Self {
            rounded,
            lost: lost + self.lost + other.lost,
        }
    }

    /// This number times a plain one.
    #[inline(always)]
    pub fn times(self, factor: f64) -> Self {
        let rounded = self.rounded * factor;
        Self {
            rounded,
            lost: self.rounded.mul_add(factor, -rounded) + self.lost * factor,
        }
    }
}

/// a + b, and its rounding error (Knuth's two-sum).
#[inline(always)]
fn exact_sum<N: Copy + Add<Output = N> + Sub<Output = N>>(a: N, b: N) -> (N, N) {
    let sum = a + b;
    let share_of_b = sum - a;
    (sum, (a - (sum - share_of_b)) + (b - share_of_b))
}

/// For each column, Σ weight · cell · (target − row · coefficients).
#[derive(Debug, Clone)]
pub struct ResidualSums {
    rounded: Vec<[f64; LANES]>,
    lost: Vec<[f64; LANES]>,
}

impl ResidualSums {
    /// Empty sums, for tiles whose rows hold `stride` numbers.
    pub fn new(stride: usize) -> Self {
        Self {
            rounded: vec![[0.0; LANES]; stride / LANES],
            lost: vec![[0.0; LANES]; stride / LANES],
        }
    }

    /// Adds a tile's rows. `coefficients` is padded like a row.
    pub fn add(&mut self, tile: Tile<'_>, coefficients: &[f64], targets: &[f64], weights: &[f64]) {
        let mut scratch = Vec::new();
        let tile = tile.dense(&mut scratch);
        dispatch!(level(), simd => {
            for ((row, &target), &weight) in tile.rows().zip(targets).zip(weights) {
                let row = row.as_chunks::<LANES>().0;
                let residual = residual(simd, row, coefficients.as_chunks::<LANES>().0, target).times(weight);
                for ((&cells, rounded), lost) in row.iter().zip(&mut self.rounded).zip(&mut self.lost) {
                    let cells = f64x8::load_array(simd, cells);
                    let (sum, error) = add_product(f64x8::load_array(simd, *rounded), cells, f64x8::splat(simd, residual.rounded));
                    sum.store_array(rounded);
                    (cells.mul_add(residual.lost, error) + f64x8::load_array(simd, *lost)).store_array(lost);
                }
            }
        });
    }

    /// One column's sum.
    pub fn column(&self, column: usize) -> Compensated {
        Compensated {
            rounded: self.rounded.as_flattened()[column],
            lost: self.lost.as_flattened()[column],
        }
    }
}

/// sum + a·b, and its rounding error.
#[inline(always)]
fn add_product<S: Simd>(sum: f64x8<S>, a: f64x8<S>, b: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
    let product = a * b;
    let (sum, error) = exact_sum(sum, product);
    (sum, error + a.mul_sub_precise(b, product))
}

#[inline(always)]
fn residual<S: Simd>(
    simd: S,
    row: &[[f64; LANES]],
    coefficients: &[[f64; LANES]],
    target: f64,
) -> Compensated {
    let mut sums = f64x8::splat(simd, 0.0);
    let mut errors = f64x8::splat(simd, 0.0);
    for (&cells, &coefficients) in row.iter().zip(coefficients) {
        let (sum, error) = add_product(
            sums,
            f64x8::load_array(simd, cells),
            f64x8::load_array(simd, coefficients),
        );
        sums = sum;
        errors += error;
    }
    let mut residual = Compensated {
        rounded: target,
        lost: -errors.reduce_sum(),
    };
    for lane in sums.to_array() {
        residual = residual.plus(Compensated {
            rounded: -lane,
            lost: 0.0,
        });
    }
    let (rounded, lost) = exact_sum(residual.rounded, residual.lost);
    Compensated { rounded, lost }
}
