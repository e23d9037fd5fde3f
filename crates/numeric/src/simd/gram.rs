//! The weighted Gram matrix XᵀWX, summed a tile at a time.

use fearless_simd::{dispatch, f64x8, prelude::*};
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::{Buffer, LANES, Tile, level};
use crate::algebra::add_lower_gram;

/// Up to this row length the kernel here is quicker than a general matrix product, which first repacks its inputs.
const LONGEST_NARROW_ROW: usize = 128;
/// The rows of the result that one block of the kernel holds in registers.
const BLOCK_ROWS: usize = 4;

/// A running sum of weight · row · rowᵀ.
#[derive(Debug)]
pub struct GramSum {
    width: usize,
    stride: usize,
    /// Rows waiting to be added, each times the root of its weight.
    waiting: Buffer,
    filled: usize,
    /// Only the lower triangle is kept.
    sums: Buffer,
}

impl GramSum {
    /// An empty sum, for tiles whose rows hold `width` numbers before their padding.
    pub fn new(width: usize) -> Self {
        let stride = width.max(1).next_multiple_of(LANES);
        let batch = if stride <= LONGEST_NARROW_ROW {
            48
        } else {
            384
        };
        Self {
            width,
            stride,
            waiting: Buffer::zeros(batch * stride),
            filled: 0,
            sums: Buffer::zeros(stride * stride),
        }
    }

    /// Adds a tile's rows. Those of weight 0 cost nothing.
    pub fn add(&mut self, tile: Tile<'_>, weights: &[f64]) {
        dispatch!(level(), simd => {
            for (row, &weight) in tile.rows().zip(weights) {
                if weight == 0.0 {
                    continue;
                }
                let root = f64x8::splat(simd, if weight == 1.0 { 1.0 } else { weight.sqrt() });
                let slot = self.waiting[self.filled..][..self.stride].as_chunks_mut::<LANES>().0;
                for (target, &values) in slot.iter_mut().zip(row.as_chunks::<LANES>().0) {
                    (root * f64x8::load_array(simd, values)).store_array(target);
                }
                self.filled += self.stride;
                if self.filled == self.waiting.len() {
                    self.flush();
                }
            }
        });
    }

    /// Adds up several sums in order, as a symmetric matrix.
    pub fn total(parts: Vec<Self>) -> Array2<f64> {
        let width = parts.first().map_or(0, |part| part.width);
        let mut total = vec![0.0; width * width];
        for mut part in parts {
            part.flush();
            for (row, (cells, sums)) in total
                .chunks_mut(width)
                .zip(part.sums.chunks(part.stride))
                .enumerate()
            {
                for (cell, sum) in cells[..=row].iter_mut().zip(sums) {
                    *cell += sum;
                }
            }
        }
        for row in 0..width {
            for column in 0..row {
                total[column * width + row] = total[row * width + column];
            }
        }
        Array2::from_shape_vec((width, width), total).expect("the total is square")
    }

    #[inline(never)]
    fn flush(&mut self) {
        let rows = &self.waiting[..self.filled];
        let stride = self.stride;
        let sums: &mut [f64] = &mut self.sums;
        if stride <= LONGEST_NARROW_ROW {
            dispatch!(level(), simd => add_narrow(simd, rows, self.width, stride, sums));
        } else {
            let rows = ArrayView2::from_shape((rows.len() / stride, stride), rows)
                .expect("whole rows are waiting");
            add_lower_gram(
                ArrayViewMut2::from_shape((stride, stride), sums).expect("the sums are square"),
                rows,
            );
        }
        self.filled = 0;
    }
}

#[inline(always)]
fn add_narrow<S: Simd>(simd: S, rows: &[f64], width: usize, stride: usize, sums: &mut [f64]) {
    let lanes = S::f64s::LEN;
    for top in (0..width).step_by(BLOCK_ROWS) {
        let mut left = 0;
        while left < top + BLOCK_ROWS {
            left += match (top + BLOCK_ROWS - left).div_ceil(lanes) {
                1 => add_block::<S, 1>(simd, rows, stride, top, left, sums),
                // Only AVX-512 has the registers for a block three vectors wide.
                3 | 5.. if lanes == LANES => add_block::<S, 3>(simd, rows, stride, top, left, sums),
                _ => add_block::<S, 2>(simd, rows, stride, top, left, sums),
            };
        }
    }
}

/// Adds to the block of the sums that has this corner and is `VECTORS` wide. Returns the columns covered.
#[inline(always)]
fn add_block<S: Simd, const VECTORS: usize>(
    simd: S,
    rows: &[f64],
    stride: usize,
    top: usize,
    left: usize,
    sums: &mut [f64],
) -> usize {
    let lanes = S::f64s::LEN;
    let mut block = [[S::f64s::splat(simd, 0.0); VECTORS]; BLOCK_ROWS];
    for row in rows.chunks_exact(stride) {
        let down = &row[top..top + BLOCK_ROWS];
        let across = &row[left..left + VECTORS * lanes];
        for (block_row, &value) in block.iter_mut().zip(down) {
            for (at, sum) in block_row.iter_mut().enumerate() {
                *sum =
                    S::f64s::from_slice(simd, &across[at * lanes..][..lanes]).mul_add(value, *sum);
            }
        }
    }
    for (below, block_row) in block.into_iter().enumerate() {
        for (at, sum) in block_row.into_iter().enumerate() {
            let stored = &mut sums[(top + below) * stride + left + at * lanes..][..lanes];
            (S::f64s::from_slice(simd, stored) + sum).store_slice(stored);
        }
    }
    VECTORS * lanes
}
