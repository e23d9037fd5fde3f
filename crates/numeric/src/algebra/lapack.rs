//! Factorisations on the system's OpenBLAS, through ndarray-linalg.

use ndarray::{Array2, ArrayView2};
use ndarray_linalg::{Cholesky, Eigh, JobSvd, SVDDC, UPLO};
use openblas_src as _;

use super::{SymmetricEigen, ThinSvd};

/// U with UᵀU = `matrix`, in the upper triangle of a square that is stored by rows.
pub(super) fn cholesky_upper(matrix: ArrayView2<'_, f64>) -> Option<Array2<f64>> {
    matrix
        .as_standard_layout()
        .cholesky(UPLO::Upper)
        .ok()
        .map(by_rows)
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

fn by_rows(matrix: Array2<f64>) -> Array2<f64> {
    if matrix.is_standard_layout() {
        matrix
    } else {
        matrix.as_standard_layout().into_owned()
    }
}
