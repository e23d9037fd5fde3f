//! Solving positive definite systems.

use ndarray::Array2;

use super::backend;
use super::products::by_rows;
use crate::simd::{add_scaled, dot};

/// A symmetric positive definite matrix as UᵀU, where U is upper triangular.
#[derive(Debug, Clone)]
pub struct Cholesky {
    size: usize,
    /// Stored by rows. The cells below the diagonal mean nothing.
    upper: Vec<f64>,
}

impl Cholesky {
    /// Factorises a symmetric matrix in its own memory; `None` if it is not positive definite.
    pub fn new(matrix: Array2<f64>) -> Option<Self> {
        if matrix.is_empty() {
            return Some(Self {
                size: 0,
                upper: Vec::new(),
            });
        }
        let upper = backend::cholesky_upper(by_rows(matrix))?;
        upper
            .diag()
            .iter()
            .all(|pivot| pivot.is_finite())
            .then(|| Self::from_upper(upper))
    }

    /// Factorises a matrix that rounding may have made singular, by raising its diagonal as little as will do.
    ///
    /// `None` if a cell is not finite.
    pub fn stabilised(mut matrix: Array2<f64>) -> Option<Self> {
        let diagonal = matrix
            .diag()
            .mapv(|cell| if cell == 0.0 { 1.0 } else { cell });
        [1e-15, 1e-13, 1e-11, 1e-8, 1e-4, 1.0]
            .into_iter()
            .find_map(|rise| {
                matrix
                    .diag_mut()
                    .zip_mut_with(&diagonal, |cell, original| *cell = original * (1.0 + rise));
                Self::new(matrix.clone())
            })
    }

    /// Takes U as given, such as the R of a QR factorisation.
    pub fn from_upper(upper: Array2<f64>) -> Self {
        let size = upper.nrows();
        // An array that was sliced in place still owns the cells before its first.
        let (mut upper, offset) = by_rows(upper).into_raw_vec_and_offset();
        upper.drain(..offset.unwrap_or(0));
        Self { size, upper }
    }

    /// The number of unknowns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// U.
    pub fn upper(&self) -> Array2<f64> {
        let cell = |(row, column)| {
            if row <= column {
                self.upper[row * self.size + column]
            } else {
                0.0
            }
        };
        Array2::from_shape_fn((self.size, self.size), cell)
    }

    /// Replaces b by the x that solves UᵀU·x = b.
    pub fn solve(&self, values: &mut [f64]) {
        self.solve_lower(values);
        self.solve_upper(values);
    }

    /// Replaces b by the x that solves Uᵀx = b.
    pub fn solve_lower(&self, values: &mut [f64]) {
        for row in 0..self.size {
            let (pivot, later_cells) = self.row(row);
            let (solved, later) = values.split_at_mut(row + 1);
            if solved[row] != 0.0 {
                solved[row] /= pivot;
                add_scaled(later, -solved[row], later_cells);
            }
        }
    }

    /// Replaces b by the x that solves U·x = b.
    pub fn solve_upper(&self, values: &mut [f64]) {
        for row in (0..self.size).rev() {
            let (pivot, later_cells) = self.row(row);
            values[row] = (values[row] - dot(later_cells, &values[row + 1..])) / pivot;
        }
    }

    /// An estimate of how much solving magnifies errors: the norm of the inverse, once the matrix is scaled to have
    /// ones on its diagonal. `diagonal` is that of the matrix.
    pub fn sensitivity(&self, diagonal: &[f64]) -> f64 {
        let roots: Vec<f64> = diagonal.iter().map(|cell| cell.sqrt()).collect();
        // Inverse iteration, from a start with no pattern that the columns might share.
        let mut probe: Vec<f64> = (1..=self.size)
            .map(|at| ((at * at) as f64 * 0.618_033_988_75).fract() - 0.5)
            .collect();
        let mut length = dot(&probe, &probe).sqrt();
        for _ in 0..3 {
            probe
                .iter_mut()
                .zip(&roots)
                .for_each(|(value, root)| *value *= root / length);
            self.solve(&mut probe);
            probe
                .iter_mut()
                .zip(&roots)
                .for_each(|(value, root)| *value *= root);
            length = dot(&probe, &probe).sqrt();
        }
        if length.is_nan() {
            f64::INFINITY
        } else {
            length
        }
    }

    fn row(&self, row: usize) -> (f64, &[f64]) {
        let cells = &self.upper[row * self.size..][row..self.size];
        (cells[0], &cells[1..])
    }
}
