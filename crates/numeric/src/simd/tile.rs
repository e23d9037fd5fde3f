//! A few rows of a matrix, small enough to stay in the cache, and their products with a vector.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{LANES, SparseTile, level};

/// The sums that are worked on together, so that none waits for its own last step.
const GROUP: usize = 4;

/// Consecutive rows, in either layout. A vector that meets them is padded like a dense row.
#[derive(Debug, Clone, Copy)]
pub enum Tile<'a> {
    /// Every cell.
    Dense(DenseTile<'a>),
    /// Only the stored cells.
    Sparse(SparseTile<'a>),
}

impl<'a> Tile<'a> {
    /// Views `cells` as dense rows of `stride` numbers.
    pub fn new(cells: &'a [f64], stride: usize) -> Self {
        assert!(stride > 0 && stride.is_multiple_of(LANES));
        Self::Dense(DenseTile { cells, stride })
    }

    /// The same rows with every cell. Sparse ones are written out in `scratch`.
    pub fn dense<'b>(self, scratch: &'b mut Vec<f64>) -> DenseTile<'b>
    where
        'a: 'b,
    {
        let tile = match self {
            Self::Dense(tile) => return tile,
            Self::Sparse(tile) => tile,
        };
        scratch.clear();
        scratch.resize(tile.rows().len() * tile.stride, 0.0);
        for (row, cells) in tile.rows().zip(scratch.chunks_exact_mut(tile.stride)) {
            row.add_to(cells, 1.0);
        }
        DenseTile {
            cells: scratch,
            stride: tile.stride,
        }
    }

    /// Writes each row's dot product with `weights`.
    pub fn scores(&self, weights: &[f64], scores: &mut [f64]) {
        match self {
            Self::Dense(tile) => tile.scores(weights, scores),
            Self::Sparse(tile) => {
                for (row, score) in tile.rows().zip(scores) {
                    *score = row.dot(weights);
                }
            }
        }
    }

    /// [`scores`](Self::scores) for [`LANES`] lists of weights at once. `weights` has an entry for each column, and
    /// `scores` one for each row.
    pub fn scores_side_by_side(&self, weights: &[[f64; LANES]], scores: &mut [[f64; LANES]]) {
        match self {
            Self::Dense(tile) => tile.scores_side_by_side(weights, scores),
            Self::Sparse(tile) => {
                for (row, scores) in tile.rows().zip(scores) {
                    *scores = [0.0; LANES];
                    for (column, value) in row.cells() {
                        for (score, weight) in scores.iter_mut().zip(weights[column]) {
                            *score += value * weight;
                        }
                    }
                }
            }
        }
    }

    /// Adds each row, times its factor, to `sums`.
    pub fn accumulate(&self, factors: &[f64], sums: &mut [f64]) {
        match self {
            Self::Dense(tile) => tile.accumulate(factors, sums),
            Self::Sparse(tile) => {
                for (row, &factor) in tile.rows().zip(factors) {
                    row.add_to(sums, factor);
                }
            }
        }
    }

    /// As [`accumulate`](Self::accumulate), with each cell squared.
    pub fn accumulate_squares(&self, factors: &[f64], sums: &mut [f64]) {
        match self {
            Self::Dense(tile) => tile.accumulate_squares(factors, sums),
            Self::Sparse(tile) => {
                for (row, &factor) in tile.rows().zip(factors) {
                    for (column, value) in row.cells() {
                        sums[column] += factor * value * value;
                    }
                }
            }
        }
    }
}

/// Consecutive rows, each padded with zeros to a multiple of [`LANES`].
#[derive(Debug, Clone, Copy)]
pub struct DenseTile<'a> {
    cells: &'a [f64],
    stride: usize,
}

impl<'a> DenseTile<'a> {
    /// The rows, with their padding.
    #[inline]
    pub fn rows(&self) -> std::slice::ChunksExact<'a, f64> {
        self.cells.chunks_exact(self.stride)
    }

    fn scores(&self, weights: &[f64], scores: &mut [f64]) {
        assert!(weights.len() == self.stride && scores.len() * self.stride == self.cells.len());
        dispatch!(level(), simd => {
            let (groups, rest) = scores.as_chunks_mut::<GROUP>();
            let (grouped_cells, other_cells) = self.cells.split_at(groups.len() * GROUP * self.stride);
            for (scores, cells) in groups.iter_mut().zip(grouped_cells.chunks_exact(GROUP * self.stride)) {
                *scores = dots(simd, cells, weights);
            }
            for (score, cells) in rest.iter_mut().zip(other_cells.chunks_exact(self.stride)) {
                [*score] = dots(simd, cells, weights);
            }
        });
    }

    fn scores_side_by_side(&self, weights: &[[f64; LANES]], scores: &mut [[f64; LANES]]) {
        assert!(weights.len() <= self.stride && scores.len() * self.stride == self.cells.len());
        dispatch!(level(), simd => {
            let (groups, rest) = scores.as_chunks_mut::<GROUP>();
            let (grouped_cells, other_cells) = self.cells.split_at(groups.len() * GROUP * self.stride);
            for (scores, cells) in groups.iter_mut().zip(grouped_cells.chunks_exact(GROUP * self.stride)) {
                *scores = dots_side_by_side(simd, cells, weights);
            }
            for (scores, cells) in rest.iter_mut().zip(other_cells.chunks_exact(self.stride)) {
                [*scores] = dots_side_by_side(simd, cells, weights);
            }
        });
    }

    fn accumulate(&self, factors: &[f64], sums: &mut [f64]) {
        assert!(sums.len() == self.stride && factors.len() * self.stride == self.cells.len());
        dispatch!(level(), simd => {
            for (first, sums) in (0..).step_by(GROUP * LANES).zip(sums.chunks_mut(GROUP * LANES)) {
                match sums.len() / LANES {
                    1 => add_rows::<_, 1>(simd, *self, first, factors, sums),
                    2 => add_rows::<_, 2>(simd, *self, first, factors, sums),
                    3 => add_rows::<_, 3>(simd, *self, first, factors, sums),
                    _ => add_rows::<_, GROUP>(simd, *self, first, factors, sums),
                }
            }
        });
    }

    fn accumulate_squares(&self, factors: &[f64], sums: &mut [f64]) {
        dispatch!(level(), simd => {
            for (row, &factor) in self.rows().zip(factors) {
                for (sum, &cells) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0) {
                    let cells = f64x8::load_array(simd, cells);
                    (cells * factor).mul_add(cells, *sum).store_array(sum);
                }
            }
        });
    }
}

#[inline(always)]
fn split_rows<const ROWS: usize>(cells: &[f64], vectors: usize) -> [&[[f64; LANES]]; ROWS] {
    let mut rows = [cells.as_chunks::<LANES>().0; ROWS];
    for (position, row) in rows.iter_mut().enumerate() {
        *row = &row[position * vectors..][..vectors];
    }
    rows
}

#[inline(always)]
fn dots<S: Simd, const ROWS: usize>(simd: S, cells: &[f64], weights: &[f64]) -> [f64; ROWS] {
    let weights = weights.as_chunks::<LANES>().0;
    let rows = split_rows::<ROWS>(cells, weights.len());
    let mut sums = [f64x8::splat(simd, 0.0); ROWS];
    for (at, &weight) in weights.iter().enumerate() {
        for row in 0..ROWS {
            sums[row] = f64x8::load_array(simd, rows[row][at]).mul_add(weight, sums[row]);
        }
    }
    let mut dots = [0.0; ROWS];
    for row in 0..ROWS {
        dots[row] = sums[row].reduce_sum();
    }
    dots
}

/// Each lane holds one list's sum, so no sum has to be gathered from the lanes at the end.
#[inline(always)]
fn dots_side_by_side<S: Simd, const ROWS: usize>(
    simd: S,
    cells: &[f64],
    weights: &[[f64; LANES]],
) -> [[f64; LANES]; ROWS] {
    let stride = cells.len() / ROWS;
    let mut rows = [cells; ROWS];
    for (position, row) in rows.iter_mut().enumerate() {
        *row = &row[position * stride..][..weights.len()];
    }
    let mut sums = [f64x8::splat(simd, 0.0); ROWS];
    for (column, &weights) in weights.iter().enumerate() {
        let weights = f64x8::load_array(simd, weights);
        for row in 0..ROWS {
            sums[row] = weights.mul_add(rows[row][column], sums[row]);
        }
    }
    let mut dots = [[0.0; LANES]; ROWS];
    for row in 0..ROWS {
        sums[row].store_array(&mut dots[row]);
    }
    dots
}

/// Sums `VECTORS` of each row, from column `first` on. The tile's sum starts from 0, which keeps rounding errors small.
#[inline(always)]
fn add_rows<S: Simd, const VECTORS: usize>(
    simd: S,
    tile: DenseTile<'_>,
    first: usize,
    factors: &[f64],
    sums: &mut [f64],
) {
    let mut of_tile = [f64x8::splat(simd, 0.0); VECTORS];
    for (row, &factor) in tile.rows().zip(factors) {
        let cells = row[first..first + VECTORS * LANES].as_chunks::<LANES>().0;
        for (sum, &cells) in of_tile.iter_mut().zip(cells) {
            *sum = f64x8::load_array(simd, cells).mul_add(factor, *sum);
        }
    }
    for (stored, sum) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(of_tile) {
        (f64x8::load_array(simd, *stored) + sum).store_array(stored);
    }
}
