//! Rows laid out so that one vector load reads the same column of several of them.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use super::WORK_PER_JOB;

/// The points in a panel: two of the widest vectors.
pub(super) const PANEL: usize = 16;
/// The points that are compared with a query at a time.
pub(super) const SPAN: usize = 4 * PANEL;

/// One column of a panel of points.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f64; PANEL]);

/// A copy of some rows, in panels of 16 that are each stored column by column. The last panel is padded with zeros.
#[derive(Debug, Clone)]
pub struct Points {
    lanes: Vec<Lanes>,
    len: usize,
    n_columns: usize,
}

impl Points {
    /// Copies all the rows of a matrix, which must have a column.
    pub fn new(values: ArrayView2<'_, f64>) -> Self {
        Self::select(values, &(0..values.nrows()).collect::<Vec<_>>())
    }

    /// Copies these rows, in this order.
    pub fn select(values: ArrayView2<'_, f64>, rows: &[usize]) -> Self {
        let n_columns = values.ncols();
        let mut lanes = vec![Lanes([0.0; PANEL]); rows.len().div_ceil(PANEL) * n_columns];
        let panels = lanes.par_chunks_mut(n_columns).zip(rows.par_chunks(PANEL));
        panels
            .with_min_len(WORK_PER_JOB.div_ceil(PANEL * n_columns))
            .for_each(|(panel, rows)| {
                for (column, lanes) in values.columns().into_iter().zip(panel) {
                    for (lane, &row) in lanes.0.iter_mut().zip(rows) {
                        *lane = column[row];
                    }
                }
            });
        Self {
            lanes,
            len: rows.len(),
            n_columns,
        }
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no point.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn n_columns(&self) -> usize {
        self.n_columns
    }

    pub(super) fn n_spans(&self) -> usize {
        self.len.div_ceil(SPAN)
    }

    /// The number of points in a span: only the last can be short.
    pub(super) fn span_len(&self, span: usize) -> usize {
        SPAN.min(self.len - span * SPAN)
    }

    pub(super) fn panels(&self, span: usize) -> impl Iterator<Item = &[Lanes]> {
        self.lanes[span * (SPAN / PANEL) * self.n_columns..]
            .chunks_exact(self.n_columns)
            .take(SPAN / PANEL)
    }
}

/// The rows of a matrix as slices, which is the form that queries take.
///
/// Panics unless the matrix is in standard layout.
pub fn rows_of(values: &Array2<f64>) -> Vec<&[f64]> {
    values
        .as_slice()
        .expect("the matrix is in standard layout")
        .chunks_exact(values.ncols())
        .collect()
}
