//! The weighted Gram matrix XᵀWX, summed a tile at a time.

use fearless_simd::{dispatch, f64x8, prelude::*};
use ndarray::Array2;

use super::wide_gram::{PANEL_ROWS, Panels};
use super::{Buffer, DenseTile, LANES, Tile, level};

/// Up to this row length the kernel here is quicker than `wide_gram`, which needs the rows cut into panels.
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
    n_waiting: usize,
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
            PANEL_ROWS
        };
        Self {
            width,
            stride,
            waiting: Buffer::zeros(batch * stride),
            n_waiting: 0,
            sums: Buffer::zeros(stride * stride),
        }
    }

    /// Adds a tile's rows. Those of weight 0 cost nothing.
    pub fn add(&mut self, tile: Tile<'_>, weights: &[f64]) {
        match tile {
            Tile::Sparse(tile) if !tile.is_crowded() => {
                tile.add_outer_products(weights, &mut self.sums);
            }
            _ => self.add_dense(tile.dense(&mut Vec::new()), weights),
        }
    }

    fn add_dense(&mut self, tile: DenseTile<'_>, weights: &[f64]) {
        // How far apart two rows lie, and two vectors of one row.
        let (row_step, vector_step) = if self.stride <= LONGEST_NARROW_ROW {
            (self.stride / LANES, 1)
        } else {
            (1, PANEL_ROWS)
        };
        dispatch!(level(), simd => {
            for (row, &weight) in tile.rows().zip(weights) {
                if weight == 0.0 {
                    continue;
                }
                let root = f64x8::splat(simd, if weight == 1.0 { 1.0 } else { weight.sqrt() });
                let slots = &mut self.waiting.as_chunks_mut::<LANES>().0[self.n_waiting * row_step..];
                for (at, &values) in row.as_chunks::<LANES>().0.iter().enumerate() {
                    (root * f64x8::load_array(simd, values)).store_array(&mut slots[at * vector_step]);
                }
                self.n_waiting += 1;
                if self.n_waiting * self.stride == self.waiting.len() {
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
        let n_rows = std::mem::take(&mut self.n_waiting);
        let stride = self.stride;
        let sums: &mut [f64] = &mut self.sums;
        if stride <= LONGEST_NARROW_ROW {
            let rows = &self.waiting[..n_rows * stride];
            dispatch!(level(), simd => add_narrow(simd, rows, self.width, stride, sums));
        } else if n_rows > 0 {
            let (cells, _) = self.waiting.as_chunks();
            dispatch!(level(), simd => Panels { cells, n_rows }.add_gram(simd, sums));
        }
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
