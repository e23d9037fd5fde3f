//! From a file's rows to a table of described columns.

use std::sync::Arc;

use aula_base::{Error, Finding, Result};
use rayon::prelude::*;

use super::formats::libsvm::SparseColumns;
use crate::cell::Decimal;
use crate::column::{TableColumn, numbers, strings};
use crate::parse::inference::{self, Convention, shown_decimal};
use crate::parse::{Body, ColumnStats, Grid, recode, totals};
use crate::table::{Layout, ReadSettings, Table};
use crate::text::header::distinct_names;

/// With fewer rows, a column is not worth a thread of its own.
const FEWEST_ROWS_FOR_THREADS: usize = 10_000;

/// A file whose layout is known, and whose rows are still to be read.
pub(super) struct Prepared {
    pub body: Body,
    pub convention: Convention,
    pub layout: Layout,
    pub settings: ReadSettings,
    pub sparse: Option<SparseColumns>,
    /// Those that concern the whole file.
    pub findings: Vec<Finding>,
}

impl Prepared {
    pub fn whole_table(mut self) -> Result<Table> {
        self.table(self.body.clone(), None)?.ok_or_else(no_rows)
    }

    /// The table of some or all of the rows, unless there are none. The first table takes the file's findings.
    ///
    /// `slots` are the places of the columns, if an earlier table has fixed them.
    pub fn table(&mut self, mut body: Body, slots: Option<&[usize]>) -> Result<Option<Table>> {
        body.check_size()?;
        let mut grid = inference::read(&body, self.convention)?;
        if grid.lines.is_empty() {
            return Ok(None);
        }
        let mut findings = std::mem::take(&mut self.findings);
        if body.rules.skips_notes
            && let Some((lines, finding)) = totals::find(&grid)
        {
            findings.push(finding);
            body.rules.skipped_lines = lines;
            drop(grid);
            grid = inference::read(&body, self.convention)?;
        }
        findings.extend(grid.remarks.findings());

        let mut columns = match slots {
            Some(slots) => named_columns(&body, slots).0,
            None => {
                let (columns, renamed) = named_columns(&body, &used_slots(&body, &grid));
                findings.extend(renamed);
                columns
            }
        };
        let decimal = self.describe(&mut columns, &body, &mut grid);
        let mut table = Table {
            body: Arc::new(body),
            sparse: None,
            values: grid.values,
            lines: grid.lines,
            columns,
            layout: Layout {
                decimal: decimal.mark(),
                ..self.layout.clone()
            },
            findings,
            settings: self.settings.clone(),
        };
        if let Some(sparse) = self.sparse.take() {
            sparse.add_to(&mut table);
        }
        Ok(Some(table))
    }

    /// Gives each column its kind and its final cells, and returns the file's decimal mark.
    fn describe(&self, columns: &mut [TableColumn], body: &Body, grid: &mut Grid) -> Decimal {
        let in_file = shown_decimal(grid.columns.iter().filter_map(ColumnStats::numbers));
        let n_rows = grid.lines.len();
        let describe_one = |column: &mut TableColumn| {
            let new_codes = match &grid.columns[column.slot] {
                ColumnStats::Numbers(stats) => {
                    numbers::describe(column, stats, grid, self.convention, in_file);
                    None
                }
                ColumnStats::Strings(dictionary) => {
                    let entries = dictionary.list();
                    let marks = &body.rules.marks;
                    Some(strings::describe(
                        column,
                        &entries,
                        n_rows,
                        marks,
                        self.settings.date_order,
                    ))
                }
            };
            for note in &mut column.notes {
                note.columns = vec![column.name.clone()];
            }
            Some((column.slot, new_codes?))
        };
        let columns_per_thread = if n_rows < FEWEST_ROWS_FOR_THREADS {
            1_000
        } else {
            1
        };
        let columns = columns.par_iter_mut().with_min_len(columns_per_thread);
        let new_codes: Vec<_> = columns.filter_map(describe_one).collect();
        recode(&mut grid.values, body.width(), &new_codes);
        self.convention.stated.or(in_file).unwrap_or(Decimal::Point)
    }
}

pub(super) fn no_rows() -> Error {
    Error::Unreadable(
        "the file has a header and no rows; add rows, or give `Reader::no_header` if that line is data".into(),
    )
}

/// Separators at the start or end of every line make columns with neither a name nor a cell, which are left out.
fn used_slots(body: &Body, grid: &Grid) -> Vec<usize> {
    let is_empty = |slot: usize| {
        let stats = grid.columns[slot].numbers();
        stats.is_some_and(|stats| stats.numbers == 0 && stats.others == 0 && stats.marks.is_empty())
    };
    let is_used = |&slot: &usize| !body.rules.header.cells[slot].is_empty() || !is_empty(slot);
    (0..body.width()).filter(is_used).collect()
}

/// The columns at these slots, and the finding that some were renamed.
fn named_columns(body: &Body, slots: &[usize]) -> (Vec<TableColumn>, Option<Finding>) {
    let header = &body.rules.header;
    let first = slots.first().map_or(0, |&first| first);
    let end = slots.last().map_or(0, |&last| last + 1);
    let cells: Vec<&str> = header.cells[first..end]
        .iter()
        .map(String::as_str)
        .collect();
    let (names, renamed) = distinct_names(&cells);
    let column_at = |&slot: &usize| {
        let is_unnamed = header.line.is_some() && header.cells[slot].is_empty();
        TableColumn::new(names[slot - first].clone(), slot, is_unnamed)
    };
    (slots.iter().map(column_at).collect(), renamed)
}
