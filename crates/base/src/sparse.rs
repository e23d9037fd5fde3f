//! A matrix that stores only the cells that are not zero.

use ndarray::{Array2, ArrayView2};

use crate::{Error, Result, check};

/// The most columns whose positions fit in a `u32`.
const MOST_COLUMNS: usize = u32::MAX as usize;

/// A matrix in compressed sparse rows (CSR): each row lists the cells that it stores, and the others are 0.
///
/// A stored cell takes 12 bytes. It converts into [`Features`](crate::Features).
///
/// ```
/// # use aula_base as aula;
/// use aula::{SparseMatrix, ndarray::array};
///
/// let matrix = SparseMatrix::from_rows(3, [vec![(2, 5.0)], vec![(0, 1.0), (1, 2.0)]])?;
/// assert_eq!(matrix.to_dense()?, array![[0.0, 0.0, 5.0], [1.0, 2.0, 0.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SparseMatrix {
    n_columns: usize,
    row_starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl SparseMatrix {
    /// Takes the three arrays of the CSR layout, which SciPy calls `indptr`, `indices` and `data`.
    ///
    /// Row `i` holds the cells from `row_starts[i]` up to `row_starts[i + 1]`, and their columns must ascend.
    pub fn new(
        n_columns: usize,
        row_starts: Vec<usize>,
        columns: Vec<u32>,
        values: Vec<f64>,
    ) -> Result<Self> {
        check_width(n_columns)?;
        check::length("the number of stored values", columns.len(), values.len())?;
        let covers_the_cells = row_starts.first() == Some(&0)
            && row_starts.last() == Some(&columns.len())
            && row_starts.is_sorted();
        if !covers_the_cells {
            return Err(Error::InvalidData(format!(
                "the row starts of a sparse matrix must rise from 0 to its {} stored cells; give one start for \
                 each row, and then the end",
                columns.len()
            )));
        }
        let matrix = Self {
            n_columns,
            row_starts,
            columns,
            values,
        };
        for row in 0..matrix.n_rows() {
            matrix.check_row(row)?;
        }
        Ok(matrix)
    }

    fn check_row(&self, row: usize) -> Result<()> {
        let (columns, _) = self.row(row);
        if !columns.is_sorted_by(|left, right| left < right) {
            return Err(Error::InvalidData(format!(
                "row {row} of the sparse matrix, counting from 0, repeats a column or lists one out of order; \
                 give each column once, in ascending order"
            )));
        }
        match columns.last() {
            Some(&last) => check::positions("column", &[last as usize], self.n_columns),
            None => Ok(()),
        }
    }

    /// Builds a matrix from each row's pairs of a column and a value, in any order. Zeros are left out.
    pub fn from_rows(
        n_columns: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (usize, f64)>>,
    ) -> Result<Self> {
        check_width(n_columns)?;
        let mut matrix = Self::with_no_rows(n_columns);
        let mut cells = Vec::new();
        for row in rows {
            cells.clear();
            cells.extend(row);
            cells.sort_unstable_by_key(|&(column, _)| column);
            if let Some(&(last, _)) = cells.last() {
                check::positions("column", &[last], n_columns)?;
            }
            matrix.push_row(cells.iter().copied());
            matrix.check_row(matrix.n_rows() - 1)?;
        }
        Ok(matrix)
    }

    /// The cells of a dense matrix that are not zero.
    pub fn from_dense(values: ArrayView2<'_, f64>) -> Self {
        let mut matrix = Self::with_no_rows(values.ncols());
        for row in values.rows() {
            matrix.push_row(row.iter().copied().enumerate());
        }
        matrix
    }

    pub(crate) fn with_no_rows(n_columns: usize) -> Self {
        Self {
            n_columns,
            row_starts: vec![0],
            columns: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Appends a row, without its zeros. The caller sees to it that the columns ascend.
    pub(crate) fn push_row(&mut self, cells: impl Iterator<Item = (usize, f64)>) {
        for (column, value) in cells {
            if value != 0.0 {
                self.columns.push(column as u32);
                self.values.push(value);
            }
        }
        self.row_starts.push(self.values.len());
    }

    /// The number of rows.
    #[inline]
    pub fn n_rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// The number of columns.
    #[inline]
    pub fn n_columns(&self) -> usize {
        self.n_columns
    }

    /// The number of cells that are stored.
    pub fn n_stored(&self) -> usize {
        self.values.len()
    }

    /// Where each row starts among the stored cells, and then where the last one ends.
    #[inline]
    pub fn row_starts(&self) -> &[usize] {
        &self.row_starts
    }

    /// The column of each stored cell.
    #[inline]
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The value of each stored cell.
    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The columns and the values that one row stores. Panics if there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> (&[u32], &[f64]) {
        let stored = self.row_starts[row]..self.row_starts[row + 1];
        (&self.columns[stored.clone()], &self.values[stored])
    }

    /// The same as [`row`](Self::row), as pairs of a column and a value.
    #[inline]
    pub fn cells(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone {
        let (columns, values) = self.row(row);
        let columns = columns.iter().map(|&column| column as usize);
        columns.zip(values.iter().copied())
    }

    /// One cell, stored or not.
    pub(crate) fn cell(&self, row: usize, column: usize) -> f64 {
        let (columns, values) = self.row(row);
        match columns.binary_search(&(column as u32)) {
            Ok(position) => values[position],
            Err(_) => 0.0,
        }
    }

    /// The matrix whose rows are these columns, for a method that works on one column at a time.
    pub fn transposed(&self) -> Result<Self> {
        check_width(self.n_rows())?;
        let mut row_starts = vec![0; self.n_columns + 1];
        for &column in &self.columns {
            row_starts[column as usize + 1] += 1;
        }
        for column in 0..self.n_columns {
            row_starts[column + 1] += row_starts[column];
        }
        let mut next_free = row_starts.clone();
        let mut columns = vec![0; self.n_stored()];
        let mut values = vec![0.0; self.n_stored()];
        for row in 0..self.n_rows() {
            for (column, value) in self.cells(row) {
                columns[next_free[column]] = row as u32;
                values[next_free[column]] = value;
                next_free[column] += 1;
            }
        }
        Ok(Self {
            n_columns: self.n_rows(),
            row_starts,
            columns,
            values,
        })
    }

    /// The same matrix with every cell stored. Refuses more than [`check::CELL_LIMIT`] cells.
    pub fn to_dense(&self) -> Result<Array2<f64>> {
        self.check_dense_size()?;
        let mut dense = Array2::zeros((self.n_rows(), self.n_columns));
        for (row, mut cells) in dense.rows_mut().into_iter().enumerate() {
            for (column, value) in self.cells(row) {
                cells[column] = value;
            }
        }
        Ok(dense)
    }

    pub(crate) fn check_dense_size(&self) -> Result<()> {
        check::cells(
            "a dense copy of the sparse features",
            self.n_rows(),
            self.n_columns,
            "use a linear model, which takes them as they are, or fewer columns, levels or rows",
        )
    }

    /// The caller has checked that the rows exist.
    pub(crate) fn select_rows(&self, rows: &[usize]) -> Self {
        let n_stored = rows.iter().map(|&row| self.row(row).0.len()).sum();
        let mut selected = Self::with_no_rows(self.n_columns);
        selected.columns.reserve_exact(n_stored);
        selected.values.reserve_exact(n_stored);
        for &row in rows {
            let (columns, values) = self.row(row);
            selected.columns.extend_from_slice(columns);
            selected.values.extend_from_slice(values);
            selected.row_starts.push(selected.values.len());
        }
        selected
    }

    /// The caller has checked that the columns exist.
    pub(crate) fn select_columns(&self, columns: &[usize]) -> Self {
        let mut new_positions = vec![Vec::new(); self.n_columns];
        for (position, &column) in columns.iter().enumerate() {
            new_positions[column].push(position);
        }
        let mut selected = Self::with_no_rows(columns.len());
        let mut cells = Vec::new();
        for row in 0..self.n_rows() {
            for (column, value) in self.cells(row) {
                cells.extend(new_positions[column].iter().map(|&new| (new, value)));
            }
            cells.sort_unstable_by_key(|&(column, _)| column);
            selected.push_row(cells.drain(..));
        }
        selected
    }

    /// The same stored cells, each with the value that `change` gives for its column and its value.
    #[must_use]
    pub fn map_stored(&self, change: impl Fn(usize, f64) -> f64) -> Self {
        let mut changed = self.clone();
        for (value, &column) in changed.values.iter_mut().zip(&self.columns) {
            *value = change(column as usize, *value);
        }
        changed
    }
}

fn check_width(n_columns: usize) -> Result<()> {
    check::limit(
        "the columns of a sparse matrix",
        n_columns,
        MOST_COLUMNS,
        "leave out the columns that are always 0",
    )
}
