//! The rows that are scored.

use std::fmt::Display;

use aula_base::wording::quoted;
use aula_base::{Error, Labels, Result};
use aula_data::Table;
use ndarray::Array1;

/// The rows of a table that have every cell needed.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub table: &'a Table,
    pub positions: &'a [usize],
}

impl Rows<'_> {
    pub fn numbers(&self, column: &str) -> Result<Array1<f64>> {
        self.table.numbers(column, self.positions)
    }

    /// A column's cells as classes. A file that is meant for spreadsheets writes `+ve` as `'+ve`, so that it is not taken
    /// for a formula. That apostrophe is no part of the class.
    pub fn classes(&self, column: &str) -> Result<Labels> {
        let labels = self.table.labels(column, self.positions)?;
        let names: Vec<&str> = labels
            .classes()
            .iter()
            .map(|name| without_guard(name))
            .collect();
        Labels::from_codes(&names, labels.codes().to_vec())
    }

    pub fn groups(&self, column: &str) -> Result<Labels> {
        let cells = self.table.text(column)?;
        Ok(self.positions.iter().map(|&row| &cells[row]).collect())
    }

    pub fn weights(&self, column: &str) -> Result<Array1<f64>> {
        let weights = self.numbers(column)?;
        let remedy = "a weight counts repeats of a row, so give 0 or more";
        match weights.iter().position(|&weight| weight < 0.0) {
            Some(row) => Err(self.refusal(row, weights[row], column, remedy)),
            None => Ok(weights),
        }
    }

    /// Whether a column's cells are written as `12%`, and so were read as fractions.
    pub fn has_percent_signs(&self, column: &str) -> Result<bool> {
        Ok(self.table.text(column)?[self.positions[0]].contains('%'))
    }

    /// The error for one cell, which names its line.
    pub fn refusal(&self, row: usize, cell: impl Display, column: &str, remedy: &str) -> Error {
        let line = self.table.lines()[self.positions[row]];
        Error::InvalidData(format!(
            "line {line} has {} in column {}; {remedy}",
            quoted(&cell.to_string()),
            quoted(column)
        ))
    }
}

fn without_guard(name: &str) -> &str {
    name.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(name)
}
