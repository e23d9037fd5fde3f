//! A matrix of inputs with its schema.

use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayBase, ArrayView1, ArrayView2, Axis, Data, Ix2};
use rayon::prelude::*;

use crate::{Column, Error, Result, Schema, check};

/// The fewest cells that are worth a thread of their own.
const CELLS_PER_JOB: usize = 1 << 17;

/// A matrix of inputs, one row an example, with the names and kinds of its columns.
///
/// A missing cell is NaN, and a category is the position of its level. Clones share the matrix. Wherever features are
/// asked for, a [`Dataset`](crate::Dataset) or a bare array will do: an owned array is moved, a borrowed one copied.
#[derive(Debug, Clone)]
pub struct Features {
    matrix: Arc<Matrix>,
    schema: Schema,
}

#[derive(Debug)]
struct Matrix {
    values: Array2<f64>,
    /// Remembered, so that a grid of models scans the same rows once.
    all_finite: OnceLock<bool>,
}

impl Features {
    /// Takes a matrix of numbers, without copying it. Its columns have no names yet.
    pub fn new(values: Array2<f64>) -> Self {
        let schema = Schema::unnamed(values.ncols());
        Self::from_parts(values, schema)
    }

    fn from_parts(values: Array2<f64>, schema: Schema) -> Self {
        Self {
            matrix: Arc::new(Matrix {
                values,
                all_finite: OnceLock::new(),
            }),
            schema,
        }
    }

    /// Names the columns, as columns of numbers.
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        self.with_schema(Schema::new(names.into_iter().map(Column::number))?)
    }

    /// Gives the columns their names and kinds. Each cell of a category must be NaN or a level's position.
    pub fn with_schema(mut self, schema: Schema) -> Result<Self> {
        check::length(
            "the number of columns",
            schema.n_columns(),
            self.n_columns(),
        )?;
        for (column, cells) in schema.columns().iter().zip(self.values().columns()) {
            let Some(levels) = column.levels() else {
                continue;
            };
            let is_code = |cell: f64| {
                cell.is_nan() || (cell.fract() == 0.0 && (0.0..levels.len() as f64).contains(&cell))
            };
            if let Some(cell) = cells.iter().find(|&&cell| !is_code(cell)) {
                let (name, count) = (column.name(), levels.len());
                return Err(Error::InvalidData(format!(
                    "column `{name}` has {count} levels and holds {cell}; give each cell its level's position, from 0"
                )));
            }
        }
        self.schema = schema;
        Ok(self)
    }

    /// The matrix.
    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.matrix.values.view()
    }

    /// The columns' names and kinds.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// One column, by name.
    pub fn column(&self, name: &str) -> Result<ArrayView1<'_, f64>> {
        Ok(self.matrix.values.column(self.schema.position(name)?))
    }

    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        self.matrix.values.nrows()
    }

    /// The number of columns.
    pub fn n_columns(&self) -> usize {
        self.matrix.values.ncols()
    }

    /// A copy of these rows, in this order. A row may be given more than once.
    pub fn select_rows(&self, rows: &[usize]) -> Result<Self> {
        check::positions("row", rows, self.n_rows())?;
        let (source, width) = (self.values(), self.n_columns().max(1));
        let mut values = Array2::zeros((rows.len(), self.n_columns()));
        let cells = values.as_slice_mut().expect("a new array is contiguous");
        cells
            .par_chunks_mut(width)
            .zip(rows)
            .with_min_len(CELLS_PER_JOB.div_ceil(width))
            .for_each(|(copy, &row)| match source.as_slice() {
                Some(all) => copy.copy_from_slice(&all[row * width..][..width]),
                None => source.row(row).assign_to(copy),
            });
        let selected = Self::from_parts(values, self.schema.clone());
        if self.matrix.all_finite.get() == Some(&true) {
            selected.matrix.all_finite.get_or_init(|| true);
        }
        Ok(selected)
    }

    /// A copy of these columns, in this order.
    pub fn select_columns(&self, columns: &[usize]) -> Result<Self> {
        check::positions("column", columns, self.n_columns())?;
        let source = self.values();
        let values = Array2::from_shape_fn((self.n_rows(), columns.len()), |(row, at)| {
            source[[row, columns[at]]]
        });
        Ok(Self::from_parts(values, self.schema.select(columns)?))
    }

    /// Whether no cell is missing or infinite.
    pub fn is_finite(&self) -> bool {
        if let Some(&known) = self.matrix.all_finite.get() {
            return known;
        }
        // The scan stays outside the lock: a thread that waits in rayon may pick up a job that asks again.
        let block_is_finite =
            |block: &[f64]| block.iter().fold(true, |all, cell| all & cell.is_finite());
        let all_finite = match self.matrix.values.as_slice_memory_order() {
            Some(cells) => cells.par_chunks(CELLS_PER_JOB).all(block_is_finite),
            None => self.matrix.values.iter().all(|cell| cell.is_finite()),
        };
        *self.matrix.all_finite.get_or_init(|| all_finite)
    }

    /// Refuses columns of categories. The error names the column and the remedy.
    pub fn require_no_categories(&self) -> Result<()> {
        match self
            .schema
            .columns()
            .iter()
            .find(|column| column.levels().is_some())
        {
            Some(column) => Err(Error::CategoryColumn {
                column: column.name().into(),
            }),
            None => Ok(()),
        }
    }

    /// Refuses categories, missing cells and infinite values. The error names the column and the remedy.
    pub fn require_numbers(&self) -> Result<()> {
        self.require_no_categories()?;
        if self.is_finite() {
            return Ok(());
        }
        for (row, cells) in self.values().axis_iter(Axis(0)).enumerate() {
            if let Some((column, &value)) = self
                .schema
                .columns()
                .iter()
                .zip(cells)
                .find(|(_, cell)| !cell.is_finite())
            {
                return Err(if value.is_nan() {
                    Error::MissingValue {
                        column: column.name().into(),
                        row,
                    }
                } else {
                    Error::NotFinite {
                        what: format!("column `{}`", column.name()),
                        row,
                        value,
                    }
                });
            }
        }
        Ok(())
    }
}

impl From<Array2<f64>> for Features {
    fn from(values: Array2<f64>) -> Self {
        Self::new(values)
    }
}

impl From<ArrayView2<'_, f64>> for Features {
    fn from(values: ArrayView2<'_, f64>) -> Self {
        Self::new(values.to_owned())
    }
}

impl<S: Data<Elem = f64>> From<&ArrayBase<S, Ix2>> for Features {
    fn from(values: &ArrayBase<S, Ix2>) -> Self {
        Self::new(values.to_owned())
    }
}

impl From<&Features> for Features {
    fn from(features: &Features) -> Self {
        features.clone()
    }
}
