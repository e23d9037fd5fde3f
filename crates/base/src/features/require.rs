//! The checks that a learner makes of its features. Each error names the column and the remedy.

use super::Features;
use crate::wording::quoted;
use crate::{Error, FeatureKind, Result, SparseMatrix};

impl Features {
    /// Refuses columns of free text.
    pub fn require_no_texts(&self) -> Result<()> {
        match self.documents.keys().next() {
            Some(&position) => Err(Error::InvalidData(format!(
                "column {} holds free text, and numbers are needed here; put `Tfidf` first in a pipeline",
                quoted(self.name_of(position))
            ))),
            None => Ok(()),
        }
    }

    /// Refuses categories, texts, and sparse features that are too large for [`values`](Self::values).
    pub fn require_no_categories(&self) -> Result<()> {
        self.require_number_columns()?;
        self.require_dense_size()
    }

    /// Refuses categories, texts, missing cells and infinite values, and sparse features that are too large for
    /// [`values`](Self::values).
    pub fn require_numbers(&self) -> Result<()> {
        self.require_finite()?;
        self.require_dense_size()
    }

    /// The same as [`require_numbers`](Self::require_numbers), for code that takes sparse features of any size.
    pub fn require_finite(&self) -> Result<()> {
        self.require_number_columns()?;
        if self.is_finite() {
            return Ok(());
        }
        let mut cells = Vec::new();
        for row in 0..self.n_rows() {
            self.matrix.append_row(row, 0, &mut cells);
            if let Some((column, value)) = cells.drain(..).find(|(_, value)| !value.is_finite()) {
                return Err(bad_cell(self.name_of(column), row, value));
            }
        }
        Ok(())
    }

    fn require_number_columns(&self) -> Result<()> {
        let mut columns = self.schema.columns().iter();
        if let Some(column) = columns.find(|column| column.kind() == FeatureKind::Category) {
            return Err(Error::CategoryColumn {
                column: column.name().into(),
            });
        }
        self.require_no_texts()
    }

    fn require_dense_size(&self) -> Result<()> {
        self.sparse().map_or(Ok(()), SparseMatrix::check_dense_size)
    }

    fn name_of(&self, position: usize) -> &str {
        self.schema.columns()[position].name()
    }
}

fn bad_cell(column: &str, row: usize, value: f64) -> Error {
    if value.is_nan() {
        Error::MissingValue {
            column: column.into(),
            row,
        }
    } else {
        Error::NotFinite {
            what: format!("column `{column}`"),
            row,
            value,
        }
    }
}
