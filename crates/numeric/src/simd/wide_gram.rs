//! XᵀX for long rows, which are first cut into panels of [`LANES`] columns so that every load is consecutive.

use fearless_simd::{f64x8, prelude::*};

use super::LANES;

/// The rows in a batch. This is no multiple of a power of 2 above 8, which would put every panel in one set of the cache.
pub(super) const PANEL_ROWS: usize = 264;
/// So many panels stay in the second-level cache while the others pass by.
const PANELS_IN_CACHE: usize = 30;

/// A batch of rows: the first `LANES` columns of each row in turn, then the next `LANES`, and so on.
#[derive(Clone, Copy)]
pub(super) struct Panels<'a> {
    pub cells: &'a [[f64; LANES]],
    /// The rows of the batch that are in use.
    pub n_rows: usize,
}

impl<'a> Panels<'a> {
    #[inline(always)]
    fn panel(self, position: usize) -> &'a [[f64; LANES]] {
        &self.cells[position * PANEL_ROWS..][..self.n_rows]
    }

    /// Adds XᵀX to the lower triangle of `sums`.
    #[inline(always)]
    pub fn add_gram<S: Simd>(self, simd: S, sums: &mut [f64]) {
        let n_panels = self.cells.len() / PANEL_ROWS;
        // Only AVX-512 has the registers for a block of eight rows and three vectors.
        let has_wide_registers = S::f64s::LEN == LANES;
        for first in (0..n_panels).step_by(PANELS_IN_CACHE) {
            for down in first..n_panels {
                let end = (first + PANELS_IN_CACHE).min(down + 1);
                let mut across = first;
                while has_wide_registers && across + 3 <= end {
                    self.add_block::<S, 0, 8, 3>(simd, down, across, sums);
                    across += 3;
                }
                for across in across..end {
                    self.add_block::<S, 0, 4, 1>(simd, down, across, sums);
                    self.add_block::<S, 4, 4, 1>(simd, down, across, sums);
                }
            }
        }
    }

    /// Adds the products of `HEIGHT` columns of one panel, from its column `TOP` on, with `WIDTH` whole panels.
    #[inline(always)]
    fn add_block<S: Simd, const TOP: usize, const HEIGHT: usize, const WIDTH: usize>(
        self,
        simd: S,
        down: usize,
        across: usize,
        sums: &mut [f64],
    ) {
        let zero = f64x8::splat(simd, 0.0);
        let own = self.panel(down);
        let mut others = [own; WIDTH];
        for (at, other) in others.iter_mut().enumerate() {
            *other = self.panel(across + at);
        }
        let mut block = [[zero; WIDTH]; HEIGHT];
        for (row, own) in own.iter().enumerate() {
            let mut vectors = [zero; WIDTH];
            for at in 0..WIDTH {
                vectors[at] = f64x8::load_array(simd, others[at][row]);
            }
            for below in 0..HEIGHT {
                for at in 0..WIDTH {
                    block[below][at] = vectors[at].mul_add(own[TOP + below], block[below][at]);
                }
            }
        }
        let n_panels = self.cells.len() / PANEL_ROWS;
        let sums = sums.as_chunks_mut::<LANES>().0;
        for (below, block_row) in block.into_iter().enumerate() {
            let stored = &mut sums[(down * LANES + TOP + below) * n_panels + across..][..WIDTH];
            for (stored, sum) in stored.iter_mut().zip(block_row) {
                (f64x8::load_array(simd, *stored) + sum).store_array(stored);
            }
        }
    }
}
