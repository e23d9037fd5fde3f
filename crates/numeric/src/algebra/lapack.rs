//! Factorisations on the system's OpenBLAS, through ndarray-linalg.

use ndarray::{Array2, ArrayView2};
use ndarray_linalg::{CholeskyInto, Eigh, JobSvd, SVDDC, UPLO};
use openblas_src as _;

use super::products::by_rows;
use super::{SymmetricEigen, ThinSvd};

/// Replaces the upper triangle of a square that is stored by rows with U, where UᵀU is that square.
pub(super) fn cholesky_upper(matrix: Array2<f64>) -> Option<Array2<f64>> {
    matrix.cholesky_into(UPLO::Upper).ok().map(by_rows)
}

pub(super) fn symmetric_eigen(matrix: ArrayView2<'_, f64>) -> Option<SymmetricEigen> {
    let (values, vectors) = matrix.as_standard_layout().eigh(UPLO::Lower).ok()?;
    Some(SymmetricEigen {
        values,
        vectors: by_rows(vectors),
    })
}

pub(super) fn thin_svd(matrix: ArrayView2<'_, f64>) -> Option<ThinSvd> {
    let (_, values, right_transposed) = matrix.as_standard_layout().svddc(JobSvd::Some).ok()?;
    Some(ThinSvd {
        values,
        right: by_rows(right_transposed?.reversed_axes()),
    })
}
