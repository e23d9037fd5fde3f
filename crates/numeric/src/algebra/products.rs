//! Matrix products, through faer.

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, MatMut, MatRef, Par};
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, CowArray, Ix2};
use rayon::prelude::*;

/// The fewest multiplications that are worth a thread of their own.
const WORK_PER_JOB: usize = 1 << 22;

/// left · right.
pub fn product(left: ArrayView2<'_, f64>, right: ArrayView2<'_, f64>) -> Array2<f64> {
    assert_eq!(left.ncols(), right.nrows());
    let mut result = Array2::zeros((left.nrows(), right.ncols()));
    if result.is_empty() || right.is_empty() {
        return result;
    }
    let (left, right) = (contiguous(left), contiguous(right));
    let (left, right) = (as_faer(&left), as_faer(&right));
    let block_rows = (WORK_PER_JOB / (right.nrows() * right.ncols())).max(128);
    let cells = result.as_slice_mut().expect("a new array is contiguous");
    cells
        .par_chunks_mut(block_rows * right.ncols())
        .enumerate()
        .for_each(|(block, cells)| {
            let n_rows = cells.len() / right.ncols();
            let target = MatMut::from_row_major_slice_mut(cells, n_rows, right.ncols());
            matmul(
                target,
                Accum::Replace,
                left.subrows(block * block_rows, n_rows),
                right,
                1.0,
                Par::Seq,
            );
        });
    result
}

/// XᵀX: the dot product of each pair of columns.
pub fn gram(matrix: ArrayView2<'_, f64>) -> Array2<f64> {
    const MOST_PARTIAL_CELLS: usize = 1 << 23;
    let (n_rows, width) = matrix.dim();
    if matrix.is_empty() {
        return Array2::zeros((width, width));
    }
    let most_parts = (MOST_PARTIAL_CELLS / (width * width)).clamp(2, 8);
    let parts = (n_rows * width * width / WORK_PER_JOB).clamp(1, most_parts);
    let matrix = contiguous(matrix);
    let (matrix, part_rows) = (as_faer(&matrix), n_rows.div_ceil(parts));
    let gram_of_part = |first: usize| {
        let mut sums = Array2::zeros((width, width));
        add_lower(
            sums.view_mut(),
            matrix.subrows(first, part_rows.min(n_rows - first)),
        );
        sums
    };
    let partial_sums: Vec<Array2<f64>> = (0..n_rows)
        .into_par_iter()
        .step_by(part_rows)
        .map(gram_of_part)
        .collect();
    let mut sums = partial_sums
        .into_iter()
        .reduce(|sums, part| sums + part)
        .expect("there is at least one row");
    for row in 0..width {
        for column in 0..row {
            sums[[column, row]] = sums[[row, column]];
        }
    }
    sums
}

/// Adds XᵀX to the lower triangle of `sums`, which is stored by rows.
pub(crate) fn add_lower_gram(sums: ArrayViewMut2<'_, f64>, rows: ArrayView2<'_, f64>) {
    add_lower(sums, as_faer(&contiguous(rows)));
}

fn add_lower(mut sums: ArrayViewMut2<'_, f64>, rows: MatRef<'_, f64>) {
    let width = sums.len_of(Axis(0));
    let sums = MatMut::from_row_major_slice_mut(
        sums.as_slice_mut().expect("the sums are stored by rows"),
        width,
        width,
    );
    let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    triangular::matmul(
        sums,
        lower,
        Accum::Add,
        rows.transpose(),
        whole,
        rows,
        whole,
        1.0,
        Par::Seq,
    );
}

/// The matrix stored by rows or by columns, copied only if it is neither.
pub(super) fn contiguous(matrix: ArrayView2<'_, f64>) -> CowArray<'_, f64, Ix2> {
    if matrix.is_standard_layout() || matrix.t().is_standard_layout() {
        matrix.into()
    } else {
        matrix.as_standard_layout().into_owned().into()
    }
}

/// Views the result of [`contiguous`] as faer's type.
pub(super) fn as_faer<'a>(matrix: &'a CowArray<'_, f64, Ix2>) -> MatRef<'a, f64> {
    let (n_rows, n_columns) = matrix.dim();
    match matrix.as_slice() {
        Some(cells) => MatRef::from_row_major_slice(cells, n_rows, n_columns),
        None => MatRef::from_column_major_slice(
            matrix.t().to_slice().expect("it is stored by columns"),
            n_rows,
            n_columns,
        ),
    }
}
