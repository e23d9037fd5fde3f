//! The cells of some features, in a dense or a sparse layout.

use std::sync::OnceLock;

use ndarray::{ArcArray2, Array1, Array2, ArrayView2, CowArray, Ix1, s};
use rayon::prelude::*;

use crate::{Result, SparseMatrix};

/// The fewest cells that are worth a thread of their own.
const CELLS_PER_JOB: usize = 1 << 17;

/// Cells with no names or kinds. The caller checks that the rows and columns which it asks for exist.
#[derive(Debug)]
pub(crate) struct Matrix {
    layout: Layout,
    /// Remembered, so that a grid of models scans the same rows once.
    all_finite: OnceLock<bool>,
}

#[derive(Debug)]
enum Layout {
    /// A long run of rows shares the cells of the matrix that it was selected from.
    Dense(ArcArray2<f64>),
    Sparse {
        matrix: SparseMatrix,
        /// Made when something first asks for every cell.
        dense_copy: OnceLock<Result<Array2<f64>>>,
    },
}

impl From<Array2<f64>> for Matrix {
    fn from(values: Array2<f64>) -> Self {
        Self::new(Layout::Dense(values.into_shared()))
    }
}

impl From<SparseMatrix> for Matrix {
    fn from(matrix: SparseMatrix) -> Self {
        Self::new(Layout::Sparse {
            matrix,
            dense_copy: OnceLock::new(),
        })
    }
}

impl Matrix {
    fn new(layout: Layout) -> Self {
        Self {
            layout,
            all_finite: OnceLock::new(),
        }
    }

    pub fn n_rows(&self) -> usize {
        match &self.layout {
            Layout::Dense(values) => values.nrows(),
            Layout::Sparse { matrix, .. } => matrix.n_rows(),
        }
    }

    pub fn n_columns(&self) -> usize {
        match &self.layout {
            Layout::Dense(values) => values.ncols(),
            Layout::Sparse { matrix, .. } => matrix.n_columns(),
        }
    }

    pub fn sparse(&self) -> Option<&SparseMatrix> {
        match &self.layout {
            Layout::Dense(_) => None,
            Layout::Sparse { matrix, .. } => Some(matrix),
        }
    }

    pub fn dense(&self) -> Result<ArrayView2<'_, f64>> {
        match &self.layout {
            Layout::Dense(values) => Ok(values.view()),
            Layout::Sparse { matrix, dense_copy } => {
                match dense_copy.get_or_init(|| matrix.to_dense()) {
                    Ok(values) => Ok(values.view()),
                    Err(error) => Err(error.clone()),
                }
            }
        }
    }

    pub fn column(&self, column: usize) -> CowArray<'_, f64, Ix1> {
        match &self.layout {
            Layout::Dense(values) => values.column(column).into(),
            Layout::Sparse { matrix, .. } => {
                assert!(column < matrix.n_columns(), "there is no column {column}");
                Array1::from_shape_fn(matrix.n_rows(), |row| matrix.cell(row, column)).into()
            }
        }
    }

    /// Appends the columns and values of a row's stored cells, with `offset` added to each column.
    pub fn append_row(&self, row: usize, offset: usize, cells: &mut Vec<(usize, f64)>) {
        let shifted = |(column, value): (usize, f64)| (offset + column, value);
        match &self.layout {
            Layout::Dense(values) => {
                cells.extend(values.row(row).iter().copied().enumerate().map(shifted));
            }
            Layout::Sparse { matrix, .. } => cells.extend(matrix.cells(row).map(shifted)),
        }
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let selected: Self = match &self.layout {
            Layout::Dense(values) if is_long_run(rows, values) => {
                let run = values
                    .clone()
                    .slice_move(s![rows[0]..rows[0] + rows.len(), ..]);
                Self::new(Layout::Dense(run))
            }
            Layout::Dense(values) => select_dense_rows(values.view(), rows).into(),
            Layout::Sparse { matrix, .. } => matrix.select_rows(rows).into(),
        };
        if self.all_finite.get() == Some(&true) {
            selected.all_finite.get_or_init(|| true);
        }
        selected
    }

    pub fn select_columns(&self, columns: &[usize]) -> Self {
        match &self.layout {
            Layout::Dense(values) => {
                let shape = (values.nrows(), columns.len());
                Array2::from_shape_fn(shape, |(row, new)| values[[row, columns[new]]]).into()
            }
            Layout::Sparse { matrix, .. } => matrix.select_columns(columns).into(),
        }
    }

    /// The same matrix with other cells in some columns.
    pub fn with_columns_replaced(self, replacements: &[(usize, Array1<f64>)]) -> Self {
        if replacements.is_empty() {
            return self;
        }
        match self.layout {
            Layout::Dense(mut values) => {
                for (column, cells) in replacements {
                    values.column_mut(*column).assign(cells);
                }
                Self::new(Layout::Dense(values))
            }
            Layout::Sparse { matrix, .. } => replace_sparse_columns(&matrix, replacements).into(),
        }
    }

    /// A copy in which row `i` of each moved column is taken from row `rows[i]`.
    pub fn with_columns_from_rows(&self, is_moved: &[bool], rows: &[usize]) -> Self {
        match &self.layout {
            Layout::Dense(values) => {
                let mut copy = values.to_owned();
                for column in (0..is_moved.len()).filter(|&column| is_moved[column]) {
                    for (row, &source) in rows.iter().enumerate() {
                        copy[[row, column]] = values[[source, column]];
                    }
                }
                copy.into()
            }
            Layout::Sparse { matrix, .. } => move_sparse_columns(matrix, is_moved, rows).into(),
        }
    }

    /// The parts side by side: sparse if any of them is. They must all have `n_rows` rows.
    pub fn join(parts: &[&Self], n_rows: usize) -> Result<Self> {
        let n_columns = parts.iter().map(|part| part.n_columns()).sum();
        if parts.iter().any(|part| part.sparse().is_some()) {
            return Ok(join_sparse(parts, n_rows, n_columns).into());
        }
        let mut joined = Array2::zeros((n_rows, n_columns));
        let mut first = 0;
        for part in parts {
            let end = first + part.n_columns();
            joined.slice_mut(s![.., first..end]).assign(&part.dense()?);
            first = end;
        }
        Ok(joined.into())
    }

    pub fn is_finite(&self) -> bool {
        if let Some(&known) = self.all_finite.get() {
            return known;
        }
        // The scan stays outside the lock: a thread that waits in rayon may pick up a job that asks again.
        let all_finite = match &self.layout {
            Layout::Dense(values) => match values.as_slice_memory_order() {
                Some(cells) => are_finite(cells),
                None => values.iter().all(|cell| cell.is_finite()),
            },
            Layout::Sparse { matrix, .. } => are_finite(matrix.values()),
        };
        *self.all_finite.get_or_init(|| all_finite)
    }
}

fn are_finite(cells: &[f64]) -> bool {
    // With no early exit, the compiler tests several cells at once.
    let block_is_finite =
        |block: &[f64]| block.iter().fold(true, |all, cell| all & cell.is_finite());
    cells.par_chunks(CELLS_PER_JOB).all(block_is_finite)
}

/// Whether the rows lie side by side in memory, and are enough to be worth keeping all the others alive.
fn is_long_run(rows: &[usize], values: &ArcArray2<f64>) -> bool {
    values.is_standard_layout()
        && rows.len() > values.nrows() / 20
        && rows.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

fn select_dense_rows(source: ArrayView2<'_, f64>, rows: &[usize]) -> Array2<f64> {
    let width = source.ncols().max(1);
    let mut selected = Array2::zeros((rows.len(), source.ncols()));
    let cells = selected.as_slice_mut().expect("a new array is contiguous");
    cells
        .par_chunks_mut(width)
        .zip(rows)
        .with_min_len(CELLS_PER_JOB.div_ceil(width))
        .for_each(|(copy, &row)| match source.as_slice() {
            Some(all) => copy.copy_from_slice(&all[row * width..][..width]),
            None => source.row(row).assign_to(copy),
        });
    selected
}

fn replace_sparse_columns(
    matrix: &SparseMatrix,
    replacements: &[(usize, Array1<f64>)],
) -> SparseMatrix {
    let mut is_replaced = vec![false; matrix.n_columns()];
    for (column, _) in replacements {
        is_replaced[*column] = true;
    }
    let mut replaced = SparseMatrix::with_no_rows(matrix.n_columns());
    let mut cells = Vec::new();
    for row in 0..matrix.n_rows() {
        cells.extend(
            matrix
                .cells(row)
                .filter(|&(column, _)| !is_replaced[column]),
        );
        cells.extend(replacements.iter().map(|(column, new)| (*column, new[row])));
        cells.sort_unstable_by_key(|&(column, _)| column);
        replaced.push_row(cells.drain(..));
    }
    replaced
}

fn move_sparse_columns(matrix: &SparseMatrix, is_moved: &[bool], rows: &[usize]) -> SparseMatrix {
    let mut copy = SparseMatrix::with_no_rows(matrix.n_columns());
    let mut cells = Vec::new();
    for (row, &source) in rows.iter().enumerate() {
        cells.extend(matrix.cells(row).filter(|&(column, _)| !is_moved[column]));
        cells.extend(matrix.cells(source).filter(|&(column, _)| is_moved[column]));
        cells.sort_unstable_by_key(|&(column, _)| column);
        copy.push_row(cells.drain(..));
    }
    copy
}

fn join_sparse(parts: &[&Matrix], n_rows: usize, n_columns: usize) -> SparseMatrix {
    let mut joined = SparseMatrix::with_no_rows(n_columns);
    let mut cells = Vec::new();
    for row in 0..n_rows {
        let mut offset = 0;
        for part in parts {
            part.append_row(row, offset, &mut cells);
            offset += part.n_columns();
        }
        joined.push_row(cells.drain(..));
    }
    joined
}
