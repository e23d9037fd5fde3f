//! Matrix products, shared out among the threads. ndarray multiplies each block.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};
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
    let block_rows = (WORK_PER_JOB / right.len()).max(128);
    let targets = result.axis_chunks_iter_mut(Axis(0), block_rows);
    let blocks: Vec<_> = left
        .axis_chunks_iter(Axis(0), block_rows)
        .zip(targets)
        .collect();
    blocks
        .into_par_iter()
        .for_each(|(rows, mut target)| general_mat_mul(1.0, &rows, &right, 0.0, &mut target));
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
    let n_parts = (n_rows * width * width / WORK_PER_JOB).clamp(1, most_parts);
    let parts: Vec<_> = matrix
        .axis_chunks_iter(Axis(0), n_rows.div_ceil(n_parts))
        .collect();
    let gram_of_part = |rows| {
        let mut sums = Array2::zeros((width, width));
        add_lower_gram(sums.view_mut(), rows);
        sums
    };
    let partial_sums: Vec<Array2<f64>> = parts.into_par_iter().map(gram_of_part).collect();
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

/// Adds XᵀX to the lower triangle of `sums`. The cells above the diagonal then mean nothing.
fn add_lower_gram(sums: ArrayViewMut2<'_, f64>, rows: ArrayView2<'_, f64>) {
    add_lower_gram_times(sums, 1.0, rows);
}

/// The same, times a factor. A triangle is two smaller triangles and the rectangle between them.
pub(super) fn add_lower_gram_times(
    mut sums: ArrayViewMut2<'_, f64>,
    factor: f64,
    rows: ArrayView2<'_, f64>,
) {
    const WIDEST_SQUARE: usize = 64;

    if rows.ncols() <= WIDEST_SQUARE {
        general_mat_mul(factor, &rows.t(), &rows, 1.0, &mut sums);
        return;
    }
    let half = (rows.ncols() / 2).next_multiple_of(8);
    let (left, right) = rows.split_at(Axis(1), half);
    add_lower_gram_times(sums.slice_mut(s![..half, ..half]), factor, left);
    general_mat_mul(
        factor,
        &right.t(),
        &left,
        1.0,
        &mut sums.slice_mut(s![half.., ..half]),
    );
    add_lower_gram_times(sums.slice_mut(s![half.., half..]), factor, right);
}

/// The matrix stored by rows, copied only if it is not.
pub(super) fn by_rows(matrix: Array2<f64>) -> Array2<f64> {
    if matrix.is_standard_layout() {
        matrix
    } else {
        matrix.as_standard_layout().into_owned()
    }
}
