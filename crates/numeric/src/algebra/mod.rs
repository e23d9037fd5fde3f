//! Dense products and factorisations, on ndarray's types.
//!
//! Work is split into blocks that depend on the sizes alone, so the thread count never changes a result.

#[cfg_attr(feature = "lapack", path = "lapack.rs")]
#[cfg_attr(not(feature = "lapack"), path = "native/mod.rs")]
mod backend;
mod cholesky;
mod growing_cholesky;
mod products;

use ndarray::{Array1, Array2, ArrayView2};

pub use cholesky::Cholesky;
pub use growing_cholesky::GrowingCholesky;
pub use products::{gram, product};

/// A symmetric matrix as V·diag(values)·Vᵀ.
#[derive(Debug, Clone)]
pub struct SymmetricEigen {
    /// The eigenvalues, smallest first.
    pub values: Array1<f64>,
    /// V: one eigenvector a column.
    pub vectors: Array2<f64>,
}

/// A matrix as U·diag(values)·Vᵀ, with as many values as its shorter side. U is left out, since no learner needs it.
#[derive(Debug, Clone)]
pub struct ThinSvd {
    /// The singular values, largest first.
    pub values: Array1<f64>,
    /// V: one right singular vector a column.
    pub right: Array2<f64>,
}

/// The eigenvalues and eigenvectors of a symmetric matrix; `None` if it is empty or a cell is not finite.
pub fn symmetric_eigen(matrix: ArrayView2<'_, f64>) -> Option<SymmetricEigen> {
    is_factorable(matrix).then(|| backend::symmetric_eigen(matrix))?
}

/// The singular value decomposition; `None` if the matrix is empty or a cell is not finite.
pub fn thin_svd(matrix: ArrayView2<'_, f64>) -> Option<ThinSvd> {
    is_factorable(matrix).then(|| backend::thin_svd(matrix))?
}

fn is_factorable(matrix: ArrayView2<'_, f64>) -> bool {
    !matrix.is_empty() && matrix.iter().all(|cell| cell.is_finite())
}
