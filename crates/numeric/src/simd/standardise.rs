//! Centring and scaling rows on their way into a tile.

use fearless_simd::{dispatch, f64x8, prelude::*};
use ndarray::{ArrayView2, s};

use super::prefetch::prefetch;
use super::{LANES, level};

/// How far ahead a sweep asks for cells. The processor's own guess stops at each page's end, and while a tile is used.
const CELLS_AHEAD: usize = 1024;

/// Turns a matrix's rows into a [`Tile`](super::Tile)'s: an optional 1, then (value − centre) × factor, then zeros.
#[derive(Debug, Clone)]
pub struct Standardiser {
    /// Laid out like a tile's row, with 0 under the leading 1 and the padding.
    centres: Vec<f64>,
    factors: Vec<f64>,
    leading_ones: usize,
}

impl Standardiser {
    /// Takes a centre and a factor for each column of the matrix.
    pub fn new(centres: &[f64], factors: &[f64], leading_one: bool) -> Self {
        let leading_ones = usize::from(leading_one);
        let stride = (leading_ones + centres.len())
            .max(1)
            .next_multiple_of(LANES);
        let lay_out = |values: &[f64]| {
            let mut row = vec![0.0; stride];
            row[leading_ones..][..values.len()].copy_from_slice(values);
            row
        };
        Self {
            centres: lay_out(centres),
            factors: lay_out(factors),
            leading_ones,
        }
    }

    /// The length of a tile's row.
    pub fn stride(&self) -> usize {
        self.centres.len()
    }

    /// Fills `cells` with the rows from `first_row` on. A cell that is not finite may spread to the rows beside it.
    pub fn fill(&self, matrix: ArrayView2<'_, f64>, first_row: usize, cells: &mut [f64]) {
        match matrix.as_slice() {
            Some(all) => {
                dispatch!(level(), simd => self.fill_by_row(simd, all, matrix.ncols(), first_row, cells))
            }
            None => self.fill_by_column(matrix, first_row, cells),
        }
        if self.leading_ones == 1 {
            for row in cells.chunks_exact_mut(self.stride()) {
                row[0] = 1.0;
            }
        }
    }

    #[inline(always)]
    fn fill_by_row<S: Simd>(
        &self,
        simd: S,
        all: &[f64],
        n_columns: usize,
        first_row: usize,
        cells: &mut [f64],
    ) {
        let stride = self.stride();
        let is_sweeping = cells.len() > stride;
        let centres = self.centres.as_chunks::<LANES>().0;
        let factors = self.factors.as_chunks::<LANES>().0;
        for (row, target) in (first_row..).zip(cells.chunks_exact_mut(stride)) {
            // Whole vectors reach into the neighbouring rows, and the factors of 0 wipe those cells out.
            let start = (row * n_columns).checked_sub(self.leading_ones);
            let Some(window) = start.and_then(|start| all.get(start..start + stride)) else {
                target.fill(0.0);
                for (at, value) in (self.leading_ones..).zip(&all[row * n_columns..][..n_columns]) {
                    target[at] = (value - self.centres[at]) * self.factors[at];
                }
                continue;
            };
            if is_sweeping && let Some(later) = all.get(row * n_columns + CELLS_AHEAD..) {
                prefetch(&later[..n_columns.min(later.len())]);
            }
            let pairs = target
                .as_chunks_mut::<LANES>()
                .0
                .iter_mut()
                .zip(window.as_chunks::<LANES>().0);
            for ((target, &values), (&centre, &factor)) in pairs.zip(centres.iter().zip(factors)) {
                let centred = f64x8::load_array(simd, values) - f64x8::load_array(simd, centre);
                (centred * f64x8::load_array(simd, factor)).store_array(target);
            }
        }
    }

    fn fill_by_column(&self, matrix: ArrayView2<'_, f64>, first_row: usize, cells: &mut [f64]) {
        let stride = self.stride();
        let rows = matrix.slice(s![first_row..first_row + cells.len() / stride, ..]);
        cells.fill(0.0);
        for (at, column) in (self.leading_ones..).zip(rows.columns()) {
            let centre = self.centres[at];
            let factor = self.factors[at];
            for (row, target) in cells.chunks_exact_mut(stride).enumerate() {
                target[at] = (column[row] - centre) * factor;
            }
        }
    }
}
