//! Sparse features as a design.
//!
//! Centring a column fills in its zeros. So only a column that most rows store is centred, which at most doubles its
//! cells. The others lie near 0 already, and the solvers allow for their means.

use std::ops::Range;

use aula_base::{Features, SparseMatrix};
use aula_numeric::simd::{SparseTile, Tile};

use super::scaling::Scaling;

/// Past this many sparse columns, a square matrix of them costs more than the passes that it saves.
const WIDEST_FACTORED: usize = 1_000;

/// Whether these features are fitted through the products X·v and Xᵀ·u alone.
pub(crate) fn is_wide(features: &Features) -> bool {
    features.sparse().is_some() && features.n_columns() > WIDEST_FACTORED
}

pub(super) fn has_many_columns(scaling: &Scaling) -> bool {
    scaling.factors().len() > WIDEST_FACTORED
}

/// The design's rows: any leading 1, and then (value − centre) × factor.
pub(super) fn standardised(matrix: &SparseMatrix, scaling: &Scaling) -> SparseMatrix {
    let centres = scaling.centres();
    let factors = scaling.factors();
    let first = scaling.first_feature();
    let centred: Vec<usize> = (0..centres.len())
        .filter(|&column| centres[column] != 0.0)
        .collect();
    let mut rows = RowBuilder::new(matrix.n_stored() + first * matrix.n_rows());
    for row in 0..matrix.n_rows() {
        if scaling.has_intercept() {
            rows.push(0, 1.0);
        }
        let mut push = |column: usize, value: f64| {
            rows.push(first + column, (value - centres[column]) * factors[column]);
        };
        let mut to_fill = centred.iter().copied().peekable();
        for (column, value) in matrix.cells(row) {
            while let Some(earlier) = to_fill.next_if(|&other| other <= column) {
                if earlier < column {
                    push(earlier, 0.0);
                }
            }
            push(column, value);
        }
        to_fill.for_each(|later| push(later, 0.0));
        rows.end_row();
    }
    rows.finish(scaling.width())
}

/// A copy of some rows, each times its factor.
pub(super) fn scaled_rows(
    matrix: &SparseMatrix,
    chosen: impl Iterator<Item = (usize, f64)>,
) -> SparseMatrix {
    let mut rows = RowBuilder::new(0);
    for (row, factor) in chosen {
        let (columns, values) = matrix.row(row);
        rows.columns.extend_from_slice(columns);
        rows.values
            .extend(values.iter().map(|value| value * factor));
        rows.end_row();
    }
    rows.finish(matrix.n_columns())
}

pub(super) fn tile(matrix: &SparseMatrix, rows: Range<usize>, stride: usize) -> Tile<'_> {
    Tile::Sparse(SparseTile {
        row_starts: &matrix.row_starts()[rows.start..=rows.end],
        columns: matrix.columns(),
        values: matrix.values(),
        stride,
    })
}

struct RowBuilder {
    row_starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl RowBuilder {
    fn new(capacity: usize) -> Self {
        Self {
            row_starts: vec![0],
            columns: Vec::with_capacity(capacity),
            values: Vec::with_capacity(capacity),
        }
    }

    #[inline]
    fn push(&mut self, column: usize, value: f64) {
        if value != 0.0 {
            self.columns.push(column as u32);
            self.values.push(value);
        }
    }

    fn end_row(&mut self) {
        self.row_starts.push(self.values.len());
    }

    fn finish(self, n_columns: usize) -> SparseMatrix {
        SparseMatrix::new(n_columns, self.row_starts, self.columns, self.values)
            .expect("each row's columns were added in order")
    }
}
