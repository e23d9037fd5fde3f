//! Factorisations in pure Rust, through faer.

use faer::diag::Diag;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::evd::{ComputeEigenvectors, self_adjoint_evd, self_adjoint_evd_scratch};
use faer::linalg::svd::{ComputeSvdVectors, svd, svd_scratch};
use faer::{Mat, MatMut, Par};
use ndarray::{Array2, ArrayView2};

use super::products::{as_faer, contiguous};
use super::{SymmetricEigen, ThinSvd};

/// U with UᵀU = `matrix`, in the upper triangle of a square that is stored by rows.
pub(super) fn cholesky_upper(matrix: ArrayView2<'_, f64>) -> Option<Array2<f64>> {
    let size = matrix.nrows();
    let mut factor = matrix.as_standard_layout().into_owned();
    // Read by columns, the same cells are the lower triangle that faer works on.
    let lower = MatMut::from_column_major_slice_mut(factor.as_slice_mut()?, size, size);
    let mut scratch = MemBuffer::new(cholesky_in_place_scratch::<f64>(
        size,
        Par::Seq,
        Default::default(),
    ));
    cholesky_in_place(
        lower,
        Default::default(),
        Par::Seq,
        MemStack::new(&mut scratch),
        Default::default(),
    )
    .ok()?;
    Some(factor)
}

pub(super) fn symmetric_eigen(matrix: ArrayView2<'_, f64>) -> Option<SymmetricEigen> {
    let size = matrix.nrows();
    let (mut values, mut vectors) = (Diag::zeros(size), Mat::zeros(size, size));
    let needed = self_adjoint_evd_scratch::<f64>(
        size,
        ComputeEigenvectors::Yes,
        Par::Seq,
        Default::default(),
    );
    let (matrix, mut scratch) = (contiguous(matrix), MemBuffer::new(needed));
    let stack = MemStack::new(&mut scratch);
    self_adjoint_evd(
        as_faer(&matrix),
        values.as_mut(),
        Some(vectors.as_mut()),
        Par::Seq,
        stack,
        Default::default(),
    )
    .ok()?;
    Some(SymmetricEigen {
        values: values.column_vector().iter().copied().collect(),
        vectors: to_array(&vectors),
    })
}

pub(super) fn thin_svd(matrix: ArrayView2<'_, f64>) -> Option<ThinSvd> {
    let (n_rows, n_columns) = matrix.dim();
    let size = n_rows.min(n_columns);
    let (mut left, mut values, mut right) = (
        Mat::zeros(n_rows, size),
        Diag::zeros(size),
        Mat::zeros(n_columns, size),
    );
    let thin = ComputeSvdVectors::Thin;
    let mut scratch = MemBuffer::new(svd_scratch::<f64>(
        n_rows,
        n_columns,
        thin,
        thin,
        Par::Seq,
        Default::default(),
    ));
    let (matrix, stack) = (contiguous(matrix), MemStack::new(&mut scratch));
    svd(
        as_faer(&matrix),
        values.as_mut(),
        Some(left.as_mut()),
        Some(right.as_mut()),
        Par::Seq,
        stack,
        Default::default(),
    )
    .ok()?;
    let values = values.column_vector().iter().copied().collect();
    Some(ThinSvd {
        left: to_array(&left),
        values,
        right: to_array(&right),
    })
}

fn to_array(matrix: &Mat<f64>) -> Array2<f64> {
    Array2::from_shape_fn(matrix.shape(), |cell| matrix[cell])
}
