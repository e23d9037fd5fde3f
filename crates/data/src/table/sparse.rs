//! The features of a wide LIBSVM file, which stay sparse from the file to the model.

use aula_base::{Column, Error, FeatureKind, Features, Result, Schema, SparseMatrix};

use super::{Table, TableColumn};
use crate::cell::{Decimal, MissingMarks};
use crate::wording::quoted;

pub(super) fn cell(matrix: &SparseMatrix, row: usize, column: usize) -> f64 {
    let (columns, values) = matrix.row(row);
    let position = columns.binary_search(&(column as u32));
    position.map_or(0.0, |position| values[position])
}

impl Table {
    pub(super) fn is_sparse(&self, column: &TableColumn) -> bool {
        column.slot >= self.body.width()
    }

    /// Refuses to take a sparse column as anything but numbers.
    pub(super) fn refuse_sparse(&self, column: &TableColumn) -> Result<()> {
        if self.is_sparse(column) {
            return Err(only_numbers(column.name()));
        }
        Ok(())
    }

    /// The training features of a sparse table.
    pub(super) fn sparse_features(&self, features: &[usize], rows: &[usize]) -> Result<Features> {
        let chosen: Vec<_> = features.iter().map(|&at| self.columns.get(at)).collect();
        let mut columns = Vec::with_capacity(chosen.len());
        for column in chosen.iter().flatten() {
            if column.holds_strings() {
                return Err(only_numbers(column.name()));
            }
            let reading = self.settings.reading.clone();
            columns.push(Column::number(column.name()).with_reading(reading));
        }
        let matrix = self.gather(&chosen, rows.iter().copied())?;
        Features::from_sparse(matrix, Schema::new(columns)?)
    }

    /// Every row of a sparse table, with the `matched` columns of a model's schema.
    pub(super) fn sparse_features_for(
        &self,
        schema: &Schema,
        matched: &[Option<&TableColumn>],
    ) -> Result<Features> {
        let mut columns = schema.columns().iter();
        if let Some(other) = columns.find(|column| column.kind() != FeatureKind::Number) {
            return Err(only_numbers(other.name()));
        }
        let mut matrix = self.gather(matched, 0..self.n_rows())?;
        if let Some(trained) = schema.columns().iter().find_map(Column::reading) {
            let marks = MissingMarks::new(Some(&trained.missing_marks), Decimal::Point);
            let marked = |_, value| {
                if marks.covers_number(value) {
                    f64::NAN
                } else {
                    value
                }
            };
            matrix = matrix.map_stored(marked);
        }
        Features::from_sparse(matrix, schema.clone())
    }

    /// These columns at these rows. An absent column is all zeros.
    fn gather(
        &self,
        columns: &[Option<&TableColumn>],
        rows: impl Iterator<Item = usize>,
    ) -> Result<SparseMatrix> {
        let width = self.body.width();
        let n_sparse = self.sparse.as_ref().map_or(0, |matrix| matrix.n_columns());
        let mut new_positions = vec![None; width + n_sparse];
        for (position, column) in columns.iter().enumerate() {
            if let Some(column) = column {
                new_positions[column.slot] = Some(position);
            }
        }
        let new_positions = &new_positions;
        let cells_of = |row: usize| {
            let dense = self.values[row * width..][..width]
                .iter()
                .copied()
                .enumerate();
            let stored = self.sparse.iter().flat_map(move |matrix| matrix.cells(row));
            let sparse = stored.map(move |(column, value)| (width + column, value));
            dense
                .chain(sparse)
                .filter_map(move |(slot, value)| Some((new_positions[slot]?, value)))
        };
        SparseMatrix::from_rows(columns.len(), rows.map(cells_of))
    }
}

fn only_numbers(name: &str) -> Error {
    Error::InvalidData(format!(
        "column {} is in a wide LIBSVM file, whose features can only be numbers; save the table as CSV",
        quoted(name)
    ))
}
