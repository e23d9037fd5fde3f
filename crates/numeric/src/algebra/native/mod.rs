//! Factorisations in pure Rust. They work on whole rows, which the SIMD kernels can stream.

mod cholesky;
mod eigen;
mod reflection;
mod svd;

pub(super) use cholesky::cholesky_upper;
pub(super) use eigen::symmetric_eigen;
pub(super) use svd::thin_svd;

use ndarray::{Array2, ArrayView2};

/// A copy stored by rows and divided by its largest cell, so that squares can neither overflow nor vanish.
fn normalised(matrix: ArrayView2<'_, f64>) -> (Array2<f64>, f64) {
    let largest = matrix.fold(0.0, |most: f64, cell| most.max(cell.abs()));
    let scale = if largest > 0.0 { largest } else { 1.0 };
    let mut copy = matrix.as_standard_layout().into_owned();
    copy.mapv_inplace(|cell| cell / scale);
    (copy, scale)
}

/// Two rows of a matrix that is stored by rows. The first must come before the second.
fn two_rows(matrix: &mut Array2<f64>, first: usize, second: usize) -> (&mut [f64], &mut [f64]) {
    let width = matrix.ncols();
    let (before, after) = cells(matrix).split_at_mut(second * width);
    (&mut before[first * width..][..width], &mut after[..width])
}

fn cells(matrix: &mut Array2<f64>) -> &mut [f64] {
    matrix.as_slice_mut().expect("the matrix is stored by rows")
}
