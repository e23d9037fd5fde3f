//! A file's table, and the datasets that are taken from it.

mod choice;
mod dataset;
mod layout;
mod levels;
mod matching;
mod predict;
mod range;
mod sparse;
mod task;
mod uses;

use std::cmp::Reverse;
use std::sync::Arc;

use aula_base::wording::count;
use aula_base::{
    DateOrder, Error, Finding, FindingCode, Labels, Reading, Result, SparseMatrix, check, find_name,
};
pub use choice::{ColumnChoice, Missing};
pub use layout::{Format, Layout};
use ndarray::Array1;
pub use uses::ColumnUse;

use crate::column::{ColumnKind, TableColumn};
use crate::limits;
use crate::parse::Body;
use crate::wording::{Lines, counted, listed, listed_names, quoted};

/// The rows and columns of a file, as a [`Reader`](crate::Reader) found them.
///
/// A cell that cannot be read safely does not stop the reading. It is a finding, and an error once its column is used.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) body: Arc<Body>,
    /// Row after row: numbers, days, or positions among a column's levels. NaN is missing.
    pub(crate) values: Vec<f64>,
    /// The features of a wide LIBSVM file. Its label is then the only column in `values`.
    pub(crate) sparse: Option<Arc<SparseMatrix>>,
    pub(crate) lines: Vec<usize>,
    pub(crate) columns: Vec<TableColumn>,
    pub(crate) layout: Layout,
    /// Those that concern the whole file.
    pub(crate) findings: Vec<Finding>,
    pub(crate) settings: ReadSettings,
}

/// The settings with which a table was read.
#[derive(Debug, Clone)]
pub(crate) struct ReadSettings {
    /// The decimal mark and the order of dates, if the user stated them.
    pub decimal: Option<char>,
    pub date_order: Option<DateOrder>,
    /// What each feature remembers in a model.
    pub reading: Reading,
}

/// Something taken from a [`Table`], with all that was skipped, left out or assumed on the way from the file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Extract<D> {
    /// The dataset, features or rows.
    pub data: D,
    /// What the user should be told.
    pub findings: Vec<Finding>,
}

impl Table {
    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        self.lines.len()
    }

    /// The line in the file, or the row in the sheet, on which each row starts, counting from 1.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }

    /// How the file was read.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The columns, in the file's order.
    pub fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    /// One column. Its name matches ignoring case and outer spaces, where that is unambiguous.
    pub fn column(&self, name: &str) -> Result<&TableColumn> {
        Ok(&self.columns[self.position(name)?])
    }

    /// All that is worth knowing about the whole table: skipped lines, assumptions, bad and missing cells, and the
    /// columns that would not be used as features.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.findings_on(&self.columns);
        for column in &self.columns {
            let problem = column
                .problem
                .as_ref()
                .map(|problem| Finding::new(FindingCode::UnreadableCell, problem));
            findings.extend(problem.map(|finding| finding.with_columns([column.name()])));
        }
        findings.extend(missing_finding(
            self.columns.iter().map(|column| (column, column.missing)),
            "",
        ));
        let rows: Vec<usize> = (0..self.n_rows()).collect();
        let reasons = self
            .columns
            .iter()
            .filter_map(|column| Some((column, self.reason_to_leave_out(column, &rows)?)));
        // Those have their finding above.
        let others = reasons.filter(|(_, reason)| *reason != uses::Reason::UnreadableDates);
        findings.extend(uses::findings(others));
        findings
    }

    /// The positions of the rows that have a cell in each of these columns. Having none is an error.
    pub fn complete_rows(&self, names: &[impl AsRef<str>]) -> Result<Extract<Vec<usize>>> {
        let columns: Vec<&TableColumn> = names
            .iter()
            .map(|name| self.column(name.as_ref()))
            .collect::<Result<_>>()?;
        let mut rows = (0..self.n_rows()).collect();
        let mut findings = self.findings_on(columns.iter().copied());
        for column in columns {
            // A bad cell is NaN in the matrix too, and must not pass for a missing one.
            let cells = if column.problem.is_some() {
                self.levels_of(column)?.codes
            } else {
                self.cells(column).collect()
            };
            findings.extend(self.keep_rows(
                &mut rows,
                |row| !cells[row].is_nan(),
                &quoted(column.name()),
            )?);
        }
        Ok(Extract {
            data: rows,
            findings,
        })
    }

    /// A column's numbers at these rows. A missing cell is NaN, and a date is its days since 1970-01-01.
    pub fn numbers(&self, name: &str, rows: &[usize]) -> Result<Array1<f64>> {
        let column = self.column(name)?;
        column.require_numbers()?;
        self.check_rows(rows)?;
        Ok(rows.iter().map(|&row| self.cell(row, column)).collect())
    }

    /// A column's cells at these rows, as classes. A missing cell is an error.
    pub fn labels(&self, name: &str, rows: &[usize]) -> Result<Labels> {
        let column = self.column(name)?;
        self.check_rows(rows)?;
        let labels = self.any_labels(column, rows)?;
        let what = format!("classes in column {}", quoted(column.name()));
        check::limit(
            &what,
            labels.n_classes(),
            limits::CLASSES,
            "choose a column of classes, or treat it as a quantity",
        )?;
        Ok(labels)
    }

    /// Every cell of a column as it is written, less outer spaces, so that an id such as `007` is unharmed.
    pub fn text(&self, name: &str) -> Result<Vec<String>> {
        let column = self.column(name)?;
        if self.is_sparse(column) {
            return Ok(self.cells(column).map(|cell| cell.to_string()).collect());
        }
        let grid = self.body.read_strings(&[column.slot], &self.lines)?;
        let entries = grid
            .dictionary(0)
            .map(|dictionary| dictionary.list())
            .unwrap_or_default();
        Ok(grid
            .column(0)
            .map(|code| {
                if code.is_nan() {
                    ""
                } else {
                    entries[code as usize].text
                }
                .into()
            })
            .collect())
    }

    /// A number for the cell at these positions, which is the same for equal cells of a column. NaN is missing.
    #[doc(hidden)]
    pub fn code(&self, row: usize, column: usize) -> f64 {
        self.cell(row, &self.columns[column])
    }

    fn any_labels(&self, column: &TableColumn, rows: &[usize]) -> Result<Labels> {
        let levels = self.levels_of(column)?.at_rows(rows);
        if let Some(position) = levels.codes.iter().position(|code| code.is_nan()) {
            return Err(self.lacks_cell(rows[position], column));
        }
        Labels::from_codes(
            &levels.names,
            levels.codes.into_iter().map(|code| code as u32).collect(),
        )
    }

    fn lacks_cell(&self, row: usize, column: &TableColumn) -> Error {
        let line = self.lines[row];
        let name = quoted(column.name());
        Error::InvalidData(format!(
            "line {line} has no value in column {name}; fill it in, or give `ColumnChoice::missing(Missing::Drop)`"
        ))
    }

    fn check_rows(&self, rows: &[usize]) -> Result<()> {
        match rows.iter().find(|&&row| row >= self.n_rows()) {
            Some(row) => Err(Error::setting(
                "row",
                row,
                format!("a position below {}", self.n_rows()),
            )),
            None => Ok(()),
        }
    }

    fn position(&self, name: &str) -> Result<usize> {
        if let Some(exact) = self.columns.iter().position(|column| column.name == name) {
            return Ok(exact);
        }
        find_name(
            "column",
            &crate::cell::tidy(name),
            &self
                .columns
                .iter()
                .map(TableColumn::name)
                .collect::<Vec<_>>(),
        )
    }

    #[inline]
    fn cell(&self, row: usize, column: &TableColumn) -> f64 {
        let width = self.body.width();
        match &self.sparse {
            Some(matrix) if column.slot >= width => sparse::cell(matrix, row, column.slot - width),
            _ => self.values[row * width + column.slot],
        }
    }

    fn cells(&self, column: &TableColumn) -> impl Iterator<Item = f64> + Clone {
        (0..self.n_rows()).map(move |row| self.cell(row, column))
    }

    /// The findings on the whole file, and the assumptions made about these columns.
    fn findings_on<'a>(&self, columns: impl IntoIterator<Item = &'a TableColumn>) -> Vec<Finding> {
        let notes = columns
            .into_iter()
            .flat_map(|column| column.notes.iter().chain(&column.warnings).cloned());
        self.findings.iter().cloned().chain(notes).collect()
    }

    /// Keeps the rows that have a value in `what`, and reports the others.
    fn keep_rows(
        &self,
        rows: &mut Vec<usize>,
        has_value: impl Fn(usize) -> bool,
        what: &str,
    ) -> Result<Option<Finding>> {
        let mut dropped = Lines::default();
        rows.retain(|&row| {
            let is_kept = has_value(row);
            if !is_kept {
                dropped.push(self.lines[row]);
            }
            is_kept
        });
        if rows.is_empty() {
            return Err(Error::InvalidData(format!(
                "every row lacks a value in {what}; check the columns chosen, and `Reader::missing_marks`"
            )));
        }
        Ok(dropped.report("row", &format!(" for lack of a value in {what}")))
    }
}

/// The finding that columns have so many missing cells, if any has. `outcome` says what is done about them.
fn missing_finding<'a>(
    counts: impl IntoIterator<Item = (&'a TableColumn, usize)>,
    outcome: &str,
) -> Option<Finding> {
    let counts: Vec<(&TableColumn, usize)> =
        counts.into_iter().filter(|&(_, count)| count > 0).collect();
    let total = counted(counts.iter().map(|(_, count)| count).sum(), "missing cell");
    // A long list is cut short, so the largest counts come first.
    let mut largest_first = counts.clone();
    largest_first.sort_by_key(|&(_, missing)| Reverse(missing));
    let each = listed(
        largest_first
            .iter()
            .map(|&(column, missing)| format!("{} in {}", count(missing), quoted(column.name()))),
        counts.len(),
    );
    let marks = Labels::sort_names(
        counts
            .iter()
            .flat_map(|(column, _)| column.marks.iter().cloned())
            .collect(),
    );
    let marks = if marks.is_empty() {
        String::new()
    } else {
        format!(
            "; {} counted as missing, which `Reader::missing_marks` changes",
            listed_names(&marks)
        )
    };
    let finding = Finding::new(
        FindingCode::MissingValues,
        format!("{total}{outcome}: {each}{marks}"),
    );
    (!counts.is_empty())
        .then(|| finding.with_columns(counts.iter().map(|(column, _)| column.name())))
}
