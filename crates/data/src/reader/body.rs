//! Parsing a table's rows, in parallel, into one matrix.

use aula_base::{Error, Finding, Result};
use rayon::prelude::*;

use super::tally::Tally;
use super::totals::{self, Label};
use super::{Words, aligned};
use crate::cell::{Decimal, MissingMarks, is_rule, is_value};
use crate::limits;
use crate::text::header::Header;
use crate::text::{BadQuote, Chunk, Cursor, Field, Sample, Separator, Source};
use crate::wording::{Lines, assumption, counted, quoted};

/// Fixed, so that sums come out the same at any thread count.
const MOST_JOBS: usize = 32;

/// Each job keeps a tally of every column, so a very wide table has fewer jobs.
const MOST_TALLIES: usize = 200_000;

/// A spreadsheet pads the accounting format's dash so, with or without a currency.
const ACCOUNTING_ZERO: &str = "-   ";

/// The rows of a file, which can be read again in another way.
#[derive(Debug)]
pub(crate) struct Body {
    source: Source,
    chunks: Vec<Chunk>,
    separator: Separator,
    /// Whether to skip comments and look for totals.
    sifts: bool,
    pub header: Header,
    pub marks: MissingMarks,
    /// The notes below the table start here.
    pub end_line: usize,
    /// In order.
    pub skipped_lines: Vec<usize>,
}

/// How to read a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Skip,
    Numbers {
        decimal: Decimal,
        dash_is_zero: bool,
    },
    Words,
}

/// What was seen of a column. Its cells in the matrix are numbers, or positions among its words.
#[derive(Debug)]
pub(super) enum Seen {
    Numbers(Tally),
    Words(Words),
}

/// The columns that were read, with NaN for an empty cell.
#[derive(Debug)]
pub(crate) struct Grid {
    /// Row after row.
    pub values: Vec<f64>,
    pub lines: Vec<usize>,
    pub(super) columns: Vec<Seen>,
    pub(super) remarks: Remarks,
}

impl Grid {
    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.values
            .iter()
            .skip(column)
            .step_by(self.columns.len())
            .copied()
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns.len()..][..self.columns.len()]
    }

    /// The words of a column that was read as such.
    pub fn words(&self, column: usize) -> Option<&Words> {
        if let Seen::Words(words) = &self.columns[column] {
            Some(words)
        } else {
            None
        }
    }
}

/// The rows that were not ordinary.
#[derive(Debug, Default)]
pub(super) struct Remarks {
    empty: Lines,
    comments: Lines,
    headers: Lines,
    short: Lines,
    /// Those with words after their last cell.
    annotated: Lines,
    /// The rows that are labelled as totals.
    pub labels: Vec<Label>,
}

impl Remarks {
    fn append(&mut self, later: Self, first_row: usize) {
        self.empty.append(later.empty);
        self.comments.append(later.comments);
        self.headers.append(later.headers);
        self.short.append(later.short);
        self.annotated.append(later.annotated);
        self.labels
            .extend(later.labels.into_iter().map(|label| Label {
                row: first_row + label.row,
                ..label
            }));
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let short = format!(
            "{} ({}) had too few cells, and the last ones were taken as missing; if others are meant, add their separators",
            counted(self.short.count, "row"),
            self.short
        );
        let annotated = format!(
            "the words after the last column were left out as a remark ({})",
            self.annotated
        );
        let all = [
            self.empty.report("empty row", ""),
            self.comments.report(
                "comment",
                "; if a row that starts with # is data, give `Reader::keep_all_rows`",
            ),
            self.headers.report("repeat", " of the header"),
            (self.short.count > 0).then(|| assumption(short)),
            (self.annotated.count > 0).then(|| assumption(annotated)),
        ];
        all.into_iter().flatten()
    }
}

impl Body {
    pub fn new(
        source: Source,
        separator: Separator,
        header: Header,
        marks: MissingMarks,
        sifts: bool,
    ) -> Result<Self> {
        let chunks = source.record_chunks(header.data_start.0, header.data_start.1, separator)?;
        limits::check_cells(most_rows(&chunks), header.cells.len())?;
        let cells = most_rows(&chunks) * header.cells.len();
        let bytes = chunks.iter().map(|chunk| chunk.bytes.len()).sum();
        limits::check_not_hollow(
            cells,
            bytes,
            "its rows are far shorter than its header, so check `Reader::header_row`",
        )?;
        Ok(Self {
            source,
            chunks,
            separator,
            sifts,
            header,
            marks,
            end_line: usize::MAX,
            skipped_lines: Vec::new(),
        })
    }

    pub fn width(&self) -> usize {
        self.header.cells.len()
    }

    pub fn tail(&self) -> Result<Sample> {
        Sample::tail(&self.source, &self.chunks)
    }

    /// Reads these columns, given in rising order, as they are written.
    pub fn read_words(&self, columns: &[usize], lines: &[usize]) -> Result<Grid> {
        let mut modes = vec![Mode::Skip; self.width()];
        columns
            .iter()
            .for_each(|&column| modes[column] = Mode::Words);
        let grid = self.read(&modes)?;
        if grid.lines == lines {
            Ok(grid)
        } else {
            Err(Source::changed())
        }
    }

    pub(super) fn read(&self, modes: &[Mode]) -> Result<Grid> {
        self.read_chunks(&self.chunks, modes)
    }

    /// Reads the first rows only, if there are many more.
    pub(super) fn read_start(&self, modes: &[Mode]) -> Option<Result<Grid>> {
        (self.chunks.len() > 2).then(|| self.read_chunks(&self.chunks[..1], modes))
    }

    fn read_chunks(&self, chunks: &[Chunk], modes: &[Mode]) -> Result<Grid> {
        let width = modes.iter().filter(|&&mode| mode != Mode::Skip).count();
        let chunks_per_job = chunks
            .len()
            .div_ceil((MOST_TALLIES / width).clamp(1, MOST_JOBS))
            .max(1);
        let mut values = zeros(most_rows(chunks) * width)?;

        let mut rest = values.as_mut_slice();
        let jobs: Vec<(&[Chunk], &mut [f64])> = chunks
            .chunks(chunks_per_job)
            .map(|chunks| {
                (
                    chunks,
                    rest.split_off_mut(..most_rows(chunks) * width)
                        .expect("the shares add up"),
                )
            })
            .collect();
        let done: Vec<Result<Job>> = jobs
            .into_par_iter()
            .map(|(chunks, out)| Job::new(self, modes).run(chunks, out))
            .collect();

        let Job {
            columns,
            lines,
            remarks,
            ..
        } = Job::new(self, modes);
        let mut grid = Grid {
            values,
            lines,
            columns,
            remarks,
        };
        let mut start = 0;
        for (job, chunks) in done.into_iter().zip(chunks.chunks(chunks_per_job)) {
            append(&mut grid, job?, start);
            start += most_rows(chunks) * width;
        }
        grid.values.truncate(grid.lines.len() * width);
        Ok(grid)
    }
}

fn most_rows(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.most_rows).sum()
}

/// Zeros that no thread has touched yet, or an error where `vec!` would end the process.
fn zeros(count: usize) -> Result<Vec<f64>> {
    let mut probe = Vec::<f64>::new();
    if probe.try_reserve_exact(count).is_err() {
        let megabytes = count / 125_000;
        return Err(Error::Unreadable(format!(
            "the table needs {megabytes} MB of memory, which is not free; give fewer rows"
        )));
    }
    drop(std::hint::black_box(probe));
    Ok(vec![0.0; count])
}

/// Adds a job's rows, which lie at `start` in the matrix, closing any gap and giving its words their common positions.
fn append(grid: &mut Grid, job: Job, start: usize) {
    let width = grid.columns.len();
    let (end, length) = (grid.lines.len() * width, job.lines.len() * width);
    if start != end {
        grid.values.copy_within(start..start + length, end);
    }
    let merge = |(column, pair): (usize, (&mut Seen, Seen))| match pair {
        (Seen::Words(all), Seen::Words(later)) => Some((column, all.append(later))),
        (Seen::Numbers(all), Seen::Numbers(later)) => {
            all.append(later);
            None
        }
        _ => unreachable!("every job reads a column in the same mode"),
    };
    let new_codes: Vec<(usize, Vec<f64>)> = grid
        .columns
        .iter_mut()
        .zip(job.columns)
        .enumerate()
        .filter_map(merge)
        .collect();
    if end > 0 {
        recode(&mut grid.values[end..end + length], width, &new_codes);
    }
    grid.remarks.append(job.remarks, grid.lines.len());
    grid.lines.extend(job.lines);
}

/// In each given column, replaces a code by its entry in that column's list.
pub(super) fn recode(values: &mut [f64], width: usize, new_codes: &[(usize, Vec<f64>)]) {
    if new_codes.is_empty() {
        return;
    }
    values
        .par_chunks_mut(width)
        .with_min_len(4096)
        .for_each(|row| {
            for (column, codes) in new_codes {
                if !row[*column].is_nan() {
                    row[*column] = codes[row[*column] as usize];
                }
            }
        });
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
struct Job<'a> {
    body: &'a Body,
    /// For each field of a row, its place among `columns`, unless it is skipped.
    slots: Vec<Option<usize>>,
    columns: Vec<Seen>,
    lines: Vec<usize>,
    remarks: Remarks,
}

impl<'a> Job<'a> {
    fn new(body: &'a Body, modes: &[Mode]) -> Self {
        let mut columns = Vec::new();
        let slot = |mode: &Mode| {
            columns.push(match *mode {
                Mode::Skip => return None,
                Mode::Numbers {
                    decimal,
                    dash_is_zero,
                } => Seen::Numbers(Tally::new(decimal, dash_is_zero)),
                Mode::Words => Seen::Words(Words::default()),
            });
            Some(columns.len() - 1)
        };
        let slots = modes.iter().map(slot).collect();
        Self {
            body,
            slots,
            columns,
            lines: Vec::new(),
            remarks: Remarks::default(),
        }
    }

    fn run(mut self, chunks: &[Chunk], out: &mut [f64]) -> Result<Self> {
        let (mut buffer, mut rows) = (Vec::new(), out.chunks_exact_mut(self.columns.len()));
        for chunk in chunks {
            let text = self.body.source.text(chunk.bytes.clone(), &mut buffer)?;
            let mut cursor = Cursor::new(text, chunk.first_line, self.body.separator);
            let mut cells = Vec::with_capacity(self.slots.len());
            while cursor.next_record() && cursor.line < self.body.end_line {
                let (start, line) = (cursor.at, cursor.line);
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
                Some(Seen::Numbers(tally)) => cursor.plain_number(tally.proven_decimal()),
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
            let is_mark =
                matches!(cells[0], Cell::Text(field) if self.body.marks.covers_word(&field.cell()));
            raw.starts_with("# ") || (!is_row && !is_mark)
        };
        let skipped = if cells.iter().all(is_blank) {
            &mut self.remarks.empty
        } else if self.body.header.raw.as_deref() == Some(raw.trim_start_matches('\u{feff}')) {
            &mut self.remarks.headers
        } else if self.body.sifts && raw.starts_with('#') && is_comment() {
            &mut self.remarks.comments
        } else {
            return self.body.skipped_lines.binary_search(&line).is_err();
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
        let (width, separator) = (self.slots.len(), self.body.separator);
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
                .body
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
            if self.body.header.line.is_none()
                || self.body.header.cells[cells.len()..]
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
                is_value(&field.cell()) || self.body.marks.covers_value(&field.cell())
            }
        };
        let (row, extra) = cells.split_at(self.slots.len());
        row.iter().all(is_reading) && !extra.iter().any(is_reading)
    }

    fn store(&mut self, cells: &[Cell], line: usize, row: &mut [f64]) {
        let marks = &self.body.marks;
        let mut labels_left = 2;
        for (cell, slot) in cells.iter().zip(&self.slots) {
            let Some(slot) = *slot else { continue };
            row[slot] = match (cell, &mut self.columns[slot]) {
                (&Cell::Number(value), Seen::Numbers(tally)) => tally.add_plain(value, line, marks),
                (Cell::Number(_), Seen::Words(_)) => {
                    unreachable!("only columns of numbers are split into numbers")
                }
                (Cell::Text(field), seen) => {
                    let text = field.cell();
                    if labels_left > 0 && text.starts_with(char::is_alphabetic) {
                        let label = totals::label(&text, self.lines.len(), slot);
                        labels_left = if label.is_some() { 0 } else { labels_left - 1 };
                        self.remarks.labels.extend(label);
                    }
                    match seen {
                        Seen::Numbers(tally) => {
                            tally.is_accounting |= field.raw.trim_start() == ACCOUNTING_ZERO;
                            tally.add(&text, 1, line, marks)
                        }
                        Seen::Words(words) => words.add(&text, line),
                    }
                }
            };
        }
        self.lines.push(line);
    }
}
