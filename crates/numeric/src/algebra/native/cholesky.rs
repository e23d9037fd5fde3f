//! The Cholesky factorisation, a block of rows at a time, so that most of the work is one matrix product.

use ndarray::{Array2, Axis, s};

use super::{cells, two_rows};
use crate::algebra::products::add_lower_gram_times;
use crate::simd::add_scaled;

const BLOCK_ROWS: usize = 64;

/// Replaces the upper triangle of a square that is stored by rows with U, where UᵀU is that square.
pub(in crate::algebra) fn cholesky_upper(mut factor: Array2<f64>) -> Option<Array2<f64>> {
    let size = factor.nrows();
    for top in (0..size).step_by(BLOCK_ROWS) {
        let bottom = (top + BLOCK_ROWS).min(size);
        for row in top..bottom {
            finish_row(&mut factor, top, row)?;
        }
        // Takes the finished rows' share out of all the rows below.
        let right = factor.slice_mut(s![top.., bottom..]);
        let (finished, rest) = right.split_at(Axis(0), bottom - top);
        add_lower_gram_times(rest.reversed_axes(), -1.0, finished.view());
    }
    Some(factor)
}

/// Turns one row into U's, given U's rows from `top` to just above it. `None` if its pivot is not positive.
fn finish_row(factor: &mut Array2<f64>, top: usize, row: usize) -> Option<()> {
    for earlier in top..row {
        let (above, current) = two_rows(factor, earlier, row);
        add_scaled(&mut current[row..], -above[row], &above[row..]);
    }
    let size = factor.ncols();
    let current = &mut cells(factor)[row * size..][row..size];
    let pivot = (current[0] > 0.0).then(|| current[0].sqrt())?;
    for cell in current {
        *cell /= pivot;
    }
    Some(())
}
