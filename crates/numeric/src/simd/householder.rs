//! The R of a QR factorisation, updated a batch of rows at a time by Householder reflections.

use fearless_simd::{dispatch, prelude::*};
use ndarray::Array2;

use super::vector::{add_scaled_with, dot_with};
use super::{Buffer, level};

const BATCH: usize = 128;

/// An upper triangle R with RᵀR = Σ weight · row · rowᵀ. Unlike that sum, it does not square the condition number.
#[derive(Debug)]
pub struct TriangularFactor {
    width: usize,
    upper: Vec<f64>,
    /// Rows waiting to be absorbed, stored a column at a time.
    waiting: Buffer,
    filled: usize,
}

impl TriangularFactor {
    /// The factor of no rows.
    pub fn new(width: usize) -> Self {
        Self {
            width,
            upper: vec![0.0; width * width],
            waiting: Buffer::zeros(width * BATCH),
            filled: 0,
        }
    }

    /// Adds a row. Cells past the factor's width are ignored.
    pub fn add(&mut self, row: &[f64], weight: f64) {
        let root = weight.sqrt();
        for (column, value) in self.waiting.chunks_exact_mut(BATCH).zip(row) {
            column[self.filled] = root * value;
        }
        self.filled += 1;
        if self.filled == BATCH {
            self.flush();
        }
    }

    /// R. Its diagonal may have either sign.
    pub fn finish(mut self) -> Array2<f64> {
        self.flush();
        Array2::from_shape_vec((self.width, self.width), self.upper)
            .expect("the triangle is stored as a square")
    }

    fn flush(&mut self) {
        dispatch!(level(), simd => absorb(simd, &mut self.upper, &mut self.waiting, self.width));
        self.waiting.fill(0.0);
        self.filled = 0;
    }
}

#[inline(always)]
fn absorb<S: Simd>(simd: S, upper: &mut [f64], waiting: &mut [f64], width: usize) {
    // Repeated columns leave ever smaller rounding errors, whose squares would underflow.
    const NEGLIGIBLE: f64 = 1e-280;
    for pivot in 0..width {
        let (column, later_columns) = waiting[pivot * BATCH..].split_at_mut(BATCH);
        let (diagonal, later_cells) = upper[pivot * width..][pivot..width].split_at_mut(1);
        let squares = dot_with(simd, column, column);
        if squares < NEGLIGIBLE {
            continue;
        }
        // The reflection along (head, column) moves all of this column's length onto the diagonal.
        let length = (diagonal[0] * diagonal[0] + squares)
            .sqrt()
            .copysign(diagonal[0]);
        let head = diagonal[0] + length;
        let factor = -1.0 / (length * head);
        diagonal[0] = -length;
        for (cell, other) in later_cells
            .iter_mut()
            .zip(later_columns.chunks_exact_mut(BATCH))
        {
            let shift = factor * (head * *cell + dot_with(simd, column, other));
            *cell += shift * head;
            add_scaled_with(simd, other, shift, column);
        }
    }
}
