//! A matrix of inputs with its schema.

mod align;
mod matrix;
mod require;

use std::collections::BTreeMap;
use std::sync::Arc;

use ndarray::{Array2, ArrayBase, ArrayView1, ArrayView2, Axis, CowArray, Data, Ix1, Ix2};

use crate::{Column, Error, FeatureKind, Result, Schema, SparseMatrix, check};
use matrix::Matrix;

/// A matrix of inputs, one row an example, with the names and kinds of its columns.
///
/// A missing cell is NaN, a category is the position of its level, and a text is the position of its document. The
/// matrix is dense or [sparse](SparseMatrix), and clones share it. Wherever features are asked for, a
/// [`Dataset`](crate::Dataset) or a bare array will do: an owned array is moved, a borrowed one copied.
#[derive(Debug, Clone)]
pub struct Features {
    matrix: Arc<Matrix>,
    schema: Schema,
    /// The documents of each column of text, by its position. A model keeps the schema, so they cannot live there.
    documents: BTreeMap<usize, Arc<[String]>>,
}

impl Features {
    /// Takes a matrix of numbers, without copying it. Its columns have no names yet.
    pub fn new(values: Array2<f64>) -> Self {
        Self::unnamed(values.into())
    }

    fn unnamed(matrix: Matrix) -> Self {
        Self {
            schema: Schema::unnamed(matrix.n_columns()),
            matrix: Arc::new(matrix),
            documents: BTreeMap::new(),
        }
    }

    /// Takes a sparse matrix with the names and kinds of its columns, as [`with_schema`](Self::with_schema) would.
    pub fn from_sparse(matrix: SparseMatrix, schema: Schema) -> Result<Self> {
        let features = Self {
            matrix: Arc::new(matrix.into()),
            schema,
            documents: BTreeMap::new(),
        };
        features.checked()
    }

    /// One column of free text, with a document for each row. [`join`](Self::join) adds it to other columns.
    pub fn from_texts(
        name: impl Into<String>,
        texts: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self> {
        let documents: Arc<[String]> = texts.into_iter().map(Into::into).collect();
        let positions = Array2::from_shape_fn((documents.len(), 1), |(row, _)| row as f64);
        Ok(Self {
            matrix: Arc::new(positions.into()),
            schema: Schema::new([Column::text(name)])?,
            documents: BTreeMap::from([(0, documents)]),
        })
    }

    /// The columns of each part in turn. The result is sparse if any part is, and the names must differ.
    pub fn join(parts: &[Self]) -> Result<Self> {
        let n_rows = match parts {
            [] => return Err(Error::setting("parts", "empty", "at least one part")),
            [only] => return Ok(only.clone()),
            [first, ..] => first.n_rows(),
        };
        let mut columns = Vec::new();
        let mut documents = BTreeMap::new();
        for part in parts {
            check::length("the number of rows", n_rows, part.n_rows())?;
            for (position, texts) in &part.documents {
                documents.insert(columns.len() + position, texts.clone());
            }
            columns.extend_from_slice(part.schema.columns());
        }
        let schema = Schema::new(columns)?;
        let matrices: Vec<&Matrix> = parts.iter().map(|part| &*part.matrix).collect();
        Ok(Self {
            matrix: Arc::new(Matrix::join(&matrices, n_rows)?),
            schema,
            documents,
        })
    }

    /// Names the columns, as columns of numbers.
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        self.with_schema(Schema::new(names.into_iter().map(Column::number))?)
    }

    /// Gives the columns their names and kinds. Each cell of a category must be NaN or a level's position.
    ///
    /// A column can be a text only if it is one already: see [`with_text`](Self::with_text).
    pub fn with_schema(mut self, schema: Schema) -> Result<Self> {
        let is_text = |position: usize| {
            let column = schema.columns().get(position);
            column.is_some_and(|column| column.kind() == FeatureKind::Text)
        };
        self.documents.retain(|&position, _| is_text(position));
        self.schema = schema;
        self.checked()
    }

    /// Treats a column of categories as free text. Its levels become the documents, which no model will keep.
    pub fn with_text(mut self, name: &str) -> Result<Self> {
        let position = self.schema.position(name)?;
        let mut columns = self.schema.columns().to_vec();
        let column = &columns[position];
        if column.kind() == FeatureKind::Text {
            return Ok(self);
        }
        let Some(levels) = column.levels() else {
            return Err(Error::InvalidData(format!(
                "column `{name}` holds {}, which cannot be free text; give its strings as categories",
                column.kind().plural()
            )));
        };
        self.documents.insert(position, levels.into());
        columns[position] = column.to_text();
        self.schema = self.schema.with_same_names(columns);
        Ok(self)
    }

    /// The same columns, with the same documents, and other cells.
    pub fn with_values(&self, values: Array2<f64>) -> Result<Self> {
        self.with_matrix(values.into()).checked()
    }

    /// The same as [`with_values`](Self::with_values), for sparse cells.
    pub fn with_sparse_values(&self, matrix: SparseMatrix) -> Result<Self> {
        self.with_matrix(matrix.into()).checked()
    }

    fn with_matrix(&self, matrix: Matrix) -> Self {
        Self {
            matrix: Arc::new(matrix),
            schema: self.schema.clone(),
            documents: self.documents.clone(),
        }
    }

    /// Refuses a schema that does not describe the cells.
    fn checked(self) -> Result<Self> {
        check::length(
            "the number of columns",
            self.schema.n_columns(),
            self.n_columns(),
        )?;
        for (position, column) in self.schema.columns().iter().enumerate() {
            match self.texts(position) {
                Some(texts) => self.check_codes(position, texts.len())?,
                None if column.kind() == FeatureKind::Text => {
                    return Err(Error::InvalidData(format!(
                        "column `{}` should hold free text, and has no documents; make it with \
                         `Features::from_texts`",
                        column.name()
                    )));
                }
                None => {}
            }
        }
        Ok(self)
    }

    fn check_codes(&self, position: usize, count: usize) -> Result<()> {
        let is_code = |cell: f64| {
            cell.is_nan() || (cell.fract() == 0.0 && (0.0..count as f64).contains(&cell))
        };
        match self.cells_of(position).iter().find(|&&cell| !is_code(cell)) {
            Some(cell) => Err(Error::InvalidData(format!(
                "column `{}` has {count} levels and holds {cell}; give each cell its level's position, from 0",
                self.schema.columns()[position].name()
            ))),
            None => Ok(()),
        }
    }

    /// The matrix. Sparse features make a dense copy on the first call, and keep it.
    ///
    /// # Panics
    ///
    /// If the features are sparse and have more than [`check::CELL_LIMIT`] cells. [`try_values`](Self::try_values) and
    /// [`require_numbers`](Self::require_numbers) return an error for those instead.
    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.try_values().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The same as [`values`](Self::values), but sparse features that are too large to copy give an error.
    pub fn try_values(&self) -> Result<ArrayView2<'_, f64>> {
        self.matrix.dense()
    }

    /// The matrix, if it is sparse.
    pub fn sparse(&self) -> Option<&SparseMatrix> {
        self.matrix.sparse()
    }

    /// The same features in the dense layout. Sparse ones must have at most [`check::CELL_LIMIT`] cells.
    pub fn to_dense(&self) -> Result<Self> {
        match self.sparse() {
            Some(matrix) => Ok(self.with_matrix(matrix.to_dense()?.into())),
            None => Ok(self.clone()),
        }
    }

    /// The columns' names and kinds.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// One column, by name. It is a view of [`try_values`](Self::try_values).
    pub fn column(&self, name: &str) -> Result<ArrayView1<'_, f64>> {
        let position = self.schema.position(name)?;
        Ok(self.try_values()?.index_axis_move(Axis(1), position))
    }

    /// The cells of one column, with no dense copy of the others. Panics if there is no such column.
    pub fn cells_of(&self, position: usize) -> CowArray<'_, f64, Ix1> {
        self.matrix.column(position)
    }

    /// The strings that a column's cells point to: a text's documents, or a category's levels.
    ///
    /// Selecting rows keeps them all, so some may have no row here.
    pub fn texts(&self, position: usize) -> Option<&[String]> {
        match self.documents.get(&position) {
            Some(documents) => Some(documents),
            None => self.schema.columns().get(position)?.levels(),
        }
    }

    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        self.matrix.n_rows()
    }

    /// The number of columns.
    pub fn n_columns(&self) -> usize {
        self.matrix.n_columns()
    }

    /// A copy of these rows, in this order. A row may be given more than once.
    pub fn select_rows(&self, rows: &[usize]) -> Result<Self> {
        check::positions("row", rows, self.n_rows())?;
        Ok(self.with_matrix(self.matrix.select_rows(rows)))
    }

    /// A copy of these columns, in this order.
    pub fn select_columns(&self, columns: &[usize]) -> Result<Self> {
        check::positions("column", columns, self.n_columns())?;
        let schema = self.schema.select(columns)?;
        let mut documents = BTreeMap::new();
        for (position, column) in columns.iter().enumerate() {
            if let Some(texts) = self.documents.get(column) {
                documents.insert(position, texts.clone());
            }
        }
        Ok(Self {
            matrix: Arc::new(self.matrix.select_columns(columns)),
            schema,
            documents,
        })
    }

    /// A copy in which row `i` of these columns is taken from row `rows[i]`, as shuffling them needs.
    #[doc(hidden)]
    pub fn with_columns_from_rows(&self, columns: &[usize], rows: &[usize]) -> Result<Self> {
        check::positions("column", columns, self.n_columns())?;
        check::positions("row", rows, self.n_rows())?;
        check::length("the number of rows", self.n_rows(), rows.len())?;
        let mut is_moved = vec![false; self.n_columns()];
        for &column in columns {
            is_moved[column] = true;
        }
        Ok(self.with_matrix(self.matrix.with_columns_from_rows(&is_moved, rows)))
    }

    /// Whether no cell is missing or infinite.
    pub fn is_finite(&self) -> bool {
        self.matrix.is_finite()
    }
}

impl From<Array2<f64>> for Features {
    fn from(values: Array2<f64>) -> Self {
        Self::new(values)
    }
}

impl From<SparseMatrix> for Features {
    fn from(matrix: SparseMatrix) -> Self {
        Self::unnamed(matrix.into())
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
