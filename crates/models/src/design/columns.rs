//! A copy of a design by columns, for a solver that changes one coefficient at a time.

use aula_base::{Result, SparseMatrix};
use aula_numeric::simd::{SparseRow, add_scaled, dot};

use super::matrix::Design;
use super::sparse::scaled_rows;
use super::weights::RowWeights;

/// Each cell is multiplied by the root of its row's share of the weight, so a dot product is a weighted mean.
pub(crate) struct Columns {
    cells: Cells,
    n_rows: usize,
    width: usize,
}

enum Cells {
    /// One column after another.
    Dense(Vec<f64>),
    /// One row of this for each column.
    Sparse(SparseMatrix),
}

impl Columns {
    pub fn of(design: &Design, weights: &RowWeights<'_>) -> Result<Self> {
        let n_rows = design.n_rows();
        let roots: Vec<f64> = (0..n_rows)
            .map(|row| weights.share_of(row).sqrt())
            .collect();
        let cells = match design.sparse() {
            Some(matrix) => {
                Cells::Sparse(scaled_rows(matrix, roots.into_iter().enumerate()).transposed()?)
            }
            None => Cells::Dense(dense_columns(design, &roots)),
        };
        Ok(Self {
            cells,
            n_rows,
            width: design.width(),
        })
    }

    pub fn n_rows(&self) -> usize {
        self.n_rows
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// A column's dot product with a value for each row.
    pub fn dot(&self, column: usize, values: &[f64]) -> f64 {
        match &self.cells {
            Cells::Dense(all) => dot(&all[column * self.n_rows..][..self.n_rows], values),
            Cells::Sparse(matrix) => SparseRow::from(matrix.row(column)).dot(values),
        }
    }

    /// Adds a multiple of a column to a value for each row.
    pub fn add_to(&self, column: usize, values: &mut [f64], factor: f64) {
        match &self.cells {
            Cells::Dense(all) => {
                add_scaled(values, factor, &all[column * self.n_rows..][..self.n_rows]);
            }
            Cells::Sparse(matrix) => SparseRow::from(matrix.row(column)).add_to(values, factor),
        }
    }

    /// Visits the row and the value of each of a column's stored cells.
    #[inline]
    pub fn for_each(&self, column: usize, mut visit: impl FnMut(usize, f64)) {
        match &self.cells {
            Cells::Dense(all) => {
                let cells = &all[column * self.n_rows..][..self.n_rows];
                for (row, &value) in cells.iter().enumerate() {
                    visit(row, value);
                }
            }
            Cells::Sparse(matrix) => {
                for (row, value) in matrix.cells(column) {
                    visit(row, value);
                }
            }
        }
    }
}

fn dense_columns(design: &Design, factors: &[f64]) -> Vec<f64> {
    let n_rows = design.n_rows();
    let mut all = vec![0.0; n_rows * design.width()];
    design.for_each_tile(0..n_rows, &mut |tile, rows| {
        let mut scratch = Vec::new();
        let of_tile: Vec<&[f64]> = tile.dense(&mut scratch).rows().collect();
        for (column, cells) in all.chunks_exact_mut(n_rows).enumerate() {
            for (row, values) in rows.clone().zip(&of_tile) {
                cells[row] = values[column] * factors[row];
            }
        }
    });
    all
}
