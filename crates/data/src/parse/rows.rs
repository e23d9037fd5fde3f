//! Splitting records into cells, and storing those that are rows of the table.

use aula_base::{Error, Result};

use super::dictionary::Dictionary;
use super::grid::{ColumnStats, Mode, Remarks};
use super::number_stats::NumberStats;
use super::{aligned, total_label};
use crate::cell::{MissingMarks, is_rule, is_value};
use crate::text::header::Header;
use crate::text::{BadQuote, Chunk, Cursor, Field, Separator, Source};
use crate::wording::{counted, quoted};

/// A spreadsheet pads the accounting format's dash so, with or without a currency.
const ACCOUNTING_ZERO: &str = "-   ";

/// How records are split, and which of them are rows of the table.
#[derive(Debug, Clone)]
pub(crate) struct RowRules {
    pub separator: Separator,
    /// Whether to skip comments and look for totals.
    pub skips_notes: bool,
    pub header: Header,
    pub marks: MissingMarks,
    /// The notes below the table start here.
    pub end_line: usize,
    /// In order.
    pub skipped_lines: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Cell<'a> {
    Number(f64),
    Text(Field<'a>),
}

impl Cell<'_> {
    fn is_empty(&self) -> bool {
        matches!(self, Self::Text(field) if field.cell().is_empty())
    }
}

/// One thread's share of the rows.
pub(super) struct Job<'a> {
    rules: &'a RowRules,
    /// For each field of a row, its place among `columns`, unless it is skipped.
    slots: Vec<Option<usize>>,
    pub columns: Vec<ColumnStats>,
    pub lines: Vec<usize>,
    pub remarks: Remarks,
}

impl<'a> Job<'a> {
    pub fn new(rules: &'a RowRules, modes: &[Mode]) -> Self {
        let mut columns = Vec::new();
        let slot = |mode: &Mode| {
            columns.push(match *mode {
                Mode::Skip => return None,
                Mode::Numbers {
                    decimal,
                    dash_is_zero,
                } => ColumnStats::Numbers(NumberStats::new(decimal, dash_is_zero)),
                Mode::Strings => ColumnStats::Strings(Dictionary::default()),
            });
            Some(columns.len() - 1)
        };
        let slots = modes.iter().map(slot).collect();
        Self {
            rules,
            slots,
            columns,
            lines: Vec::new(),
            remarks: Remarks::default(),
        }
    }

    pub fn run(mut self, source: &Source, chunks: &[Chunk], out: &mut [f64]) -> Result<Self> {
        let mut buffer = Vec::new();
        let mut rows = out.chunks_exact_mut(self.columns.len());
        for chunk in chunks {
            let text = source.text(chunk.bytes.clone(), &mut buffer)?;
            let mut cursor = Cursor::new(text, chunk.first_line, self.rules.separator);
            let mut cells = Vec::with_capacity(self.slots.len());
            while cursor.next_record() && cursor.line < self.rules.end_line {
                let start = cursor.at;
                let line = cursor.line;
                self.split(&mut cursor, &mut cells)?;
                if self.is_data(cursor.since(start), &cells, line) {
                    self.fit_to_width(cursor.since(start), &mut cells, line)?;
                    self.store(&cells, line, rows.next().ok_or_else(Source::changed)?);
                }
            }
        }
        Ok(self)
    }

    fn split<'t>(&self, cursor: &mut Cursor<'t>, cells: &mut Vec<Cell<'t>>) -> Result<()> {
        cells.clear();
        for slot in &self.slots {
            let number = match slot.map(|slot| &self.columns[slot]) {
                Some(ColumnStats::Numbers(stats)) => cursor.plain_number(stats.proven_decimal()),
                _ => None,
            };
            cells.push(match number {
                Some(value) => Cell::Number(value),
                None => Cell::Text(cursor.field().map_err(BadQuote::error)?),
            });
            if !cursor.in_record {
                return Ok(());
            }
        }
        // Of the cells past the last column, only the first that holds anything matters.
        while cursor.in_record {
            let cell = Cell::Text(cursor.field().map_err(BadQuote::error)?);
            if cells.len() == self.slots.len() && !cell.is_empty() {
                cells.push(cell);
            }
        }
        Ok(())
    }

    /// Whether a record is a row of the table. If not, it is noted.
    fn is_data(&mut self, raw: &str, cells: &[Cell], line: usize) -> bool {
        let is_blank = |cell: &Cell| matches!(cell, Cell::Text(field) if field.cell().is_empty() || is_rule(field.raw.trim()));
        let is_comment = || {
            let is_row = cells.len() == self.slots.len()
                && (cells.len() == 1 || !cells[1..].iter().all(Cell::is_empty));
            let is_mark = matches!(cells[0], Cell::Text(field) if self.rules.marks.covers_word(&field.cell()));
            raw.starts_with("# ") || (!is_row && !is_mark)
        };
        let skipped = if cells.iter().all(is_blank) {
            &mut self.remarks.empty
        } else if self.rules.header.raw.as_deref() == Some(raw.trim_start_matches('\u{feff}')) {
            &mut self.remarks.headers
        } else if self.rules.skips_notes && raw.starts_with('#') && is_comment() {
            &mut self.remarks.comments
        } else {
            return self.rules.skipped_lines.binary_search(&line).is_err();
        };
        skipped.push(line);
        false
    }

    fn fit_to_width<'t>(
        &mut self,
        raw: &'t str,
        cells: &mut Vec<Cell<'t>>,
        line: usize,
    ) -> Result<()> {
        let width = self.slots.len();
        let separator = self.rules.separator;
        if separator.is_blank() && cells.len() > width && self.ends_in_remark(cells) {
            self.remarks.annotated.push(line);
            cells.truncate(width);
        }
        if let Some(Cell::Text(extra)) = cells.get(width) {
            return Err(Error::Unreadable(format!(
                "line {line} has more cells than the table's {}, such as {}; put quotes around a cell that holds the \
                 separator, or check `Reader::separator` and `Reader::header_row`",
                counted(width, "column"),
                quoted(&extra.cell())
            )));
        }
        if cells.len() < width && separator.is_blank() {
            let fields = self
                .rules
                .header
                .raw
                .as_ref()
                .and_then(|header| aligned::place(raw, header, separator, width));
            let unclear = || {
                Error::Unreadable(format!(
                    "line {line} has {} for {width} columns, and spaces do not show which are missing; write NA in \
                     each empty cell and quote names that hold spaces, or check `Reader::separator` and `Reader::header_row`",
                    counted(cells.len(), "cell")
                ))
            };
            *cells = fields
                .ok_or_else(unclear)?
                .into_iter()
                .map(Cell::Text)
                .collect();
        } else if cells.len() < width {
            if self.rules.header.line.is_none()
                || self.rules.header.cells[cells.len()..]
                    .iter()
                    .any(|name| !name.is_empty())
            {
                self.remarks.short.push(line);
            }
            cells.resize(width, Cell::Text(Field::EMPTY));
        }
        Ok(())
    }

    /// Whether a full row of values has words after it, as a weather station's `Provisional`.
    fn ends_in_remark(&self, cells: &[Cell]) -> bool {
        let is_reading = |cell: &Cell| match cell {
            Cell::Number(_) => true,
            Cell::Text(field) => {
                is_value(&field.cell()) || self.rules.marks.covers_value(&field.cell())
            }
        };
        let (row, extra) = cells.split_at(self.slots.len());
        row.iter().all(is_reading) && !extra.iter().any(is_reading)
    }

    fn store(&mut self, cells: &[Cell], line: usize, row: &mut [f64]) {
        let marks = &self.rules.marks;
        let mut labels_left = 2;
        for (cell, slot) in cells.iter().zip(&self.slots) {
            let Some(slot) = *slot else { continue };
            row[slot] = match (cell, &mut self.columns[slot]) {
                (&Cell::Number(value), ColumnStats::Numbers(stats)) => {
                    stats.add_plain(value, line, marks)
                }
                (Cell::Number(_), ColumnStats::Strings(_)) => {
                    unreachable!("only columns of numbers are split into numbers")
                }
                (Cell::Text(field), seen) => {
                    let text = field.cell();
                    if labels_left > 0 && text.starts_with(char::is_alphabetic) {
                        let label = total_label::label(&text, self.lines.len(), slot);
                        labels_left = if label.is_some() { 0 } else { labels_left - 1 };
                        self.remarks.labels.extend(label);
                    }
                    match seen {
                        ColumnStats::Numbers(stats) => {
                            stats.is_accounting |= field.raw.trim_start() == ACCOUNTING_ZERO;
                            stats.add(&text, 1, line, marks)
                        }
                        ColumnStats::Strings(dictionary) => dictionary.add(&text, line),
                    }
                }
            };
        }
        self.lines.push(line);
    }
}
