//! One sheet of an xlsx workbook, written out as tab-separated text with a line for each row.
//!
//! Cells are streamed and only the columns in use are kept, because calamine's own ranges are dense: one stray cell in
//! the far corner would ask for 17 billion.

use std::fmt::{Display, Write};
use std::io::{Cursor, Read};

use aula_base::{Error, Finding, Result, check, find_name};
use calamine::{CellErrorType, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use crate::cell::number::{self, Evidence};
use crate::cell::{Decimal, tidy};
use crate::limits;
use crate::wording::{assumption, counted, listed_names, quoted};

const SHEET_ROWS: u32 = 1 << 20;
const SHEET_COLUMNS: u32 = 1 << 14;
const AS_CSV: &str = "save the sheet as CSV";

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) struct Sheet {
    pub name: String,
    pub text: String,
    /// The decimal mark of `text`, if it is stated or the cells typed as text show it.
    pub decimal: Option<Decimal>,
    pub findings: Vec<Finding>,
}

#[derive(Clone)]
enum Value {
    Number(f64),
    Text(Box<str>),
}

/// A sheet's filled cells, by row and column.
type Cells = Vec<((u32, u32), Value)>;

struct Contents {
    cells: Cells,
    formulas: Formulas,
}

/// What a sheet's formulas have as their stored results.
#[derive(Default)]
struct Formulas {
    /// The first row, from 1, of a formula with no result.
    first_empty_row: Option<u32>,
    /// The places of those whose result is 0, in order.
    zeros: Vec<(u32, u32)>,
    has_other_result: bool,
}

impl Formulas {
    fn add(&mut self, place: (u32, u32), result: &DataRef) {
        match result {
            DataRef::Empty => _ = self.first_empty_row.get_or_insert(place.0 + 1),
            DataRef::Int(0) | DataRef::Float(0.0) => self.zeros.push(place),
            DataRef::DateTime(moment) if moment.as_f64() == 0.0 => self.zeros.push(place),
            _ => self.has_other_result = true,
        }
    }

    /// Programs that write a formula without calculating it store nothing, or 0. This makes such zeros missing cells,
    /// and reports both.
    fn blank_placeholders(
        &self,
        cells: &mut Cells,
        awaits_calculation: impl Fn() -> bool,
    ) -> Vec<Finding> {
        const REMEDY: &str = "recalculate the workbook in a spreadsheet, and save it";
        let mut messages = Vec::new();
        if let Some(row) = self.first_empty_row {
            messages.push(format!("formulas from row {row} on have no stored result, so they count as missing; {REMEDY}"));
        }
        if let Some((first_row, _)) = self.zeros.first() {
            let which = format!(
                "{} from row {} on",
                counted(self.zeros.len(), "formula"),
                first_row + 1
            );
            let is_flagged = awaits_calculation();
            if is_flagged && !self.has_other_result {
                for place in &self.zeros {
                    if let Ok(at) = cells.binary_search_by_key(place, |cell| cell.0) {
                        cells[at].1 = Value::Text("".into());
                    }
                }
                messages.push(format!("the workbook was never calculated, so the 0 stored for {which} counts as missing; {REMEDY}"));
            } else if is_flagged || !self.has_other_result {
                messages.push(format!("the 0 stored for {which} was taken as the result, but may never have been calculated; {REMEDY}"));
            }
        }
        messages.into_iter().map(assumption).collect()
    }
}

/// Whether the workbook asks to be calculated when it is opened, as those written by programs do.
fn awaits_calculation(bytes: &[u8]) -> bool {
    const MOST_BYTES: u64 = 10_000_000;
    let read = || {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        let part = archive.by_name("xl/workbook.xml").ok()?;
        std::io::read_to_string(part.take(MOST_BYTES)).ok()
    };
    read().is_some_and(|xml| {
        xml.contains("fullCalcOnLoad=\"1\"") || xml.contains("fullCalcOnLoad=\"true\"")
    })
}

pub(super) fn read(bytes: &[u8], wanted: Option<&str>, stated: Option<Decimal>) -> Result<Sheet> {
    check_unpacked_size(bytes)?;
    let mut book: Book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (name, contents, mut findings) = choose_sheet(&mut book, wanted)?;
    let Contents {
        mut cells,
        formulas,
    } = contents;
    findings.extend(formulas.blank_placeholders(&mut cells, || awaits_calculation(bytes)));
    let columns = used_columns(&cells);
    let rows = cells.chunk_by(|a, b| a.0.0 == b.0.0).count();
    limits::check_cells(rows, columns.len())?;
    limits::check_not_hollow(
        rows * columns.len(),
        cells.len(),
        "clear the stray cells around the table",
    )?;
    if cells.len() < rows * columns.len() {
        fill_merged_cells(&mut book, &name, &mut cells)?;
    }
    let decimal = stated.or_else(|| typed_decimal(&cells));
    Ok(Sheet {
        text: write_text(&cells, &columns, decimal.unwrap_or(Decimal::Point)),
        name,
        decimal,
        findings,
    })
}

fn damaged(cause: impl Display) -> Error {
    let cause = quoted(&cause.to_string());
    Error::Unreadable(format!(
        "the file is a zip archive but not a sound xlsx workbook ({cause}); save it as xlsx or CSV"
    ))
}

/// Unpacks every part into nothing, since an archive's own record of its sizes can be wrong.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let check = |size| {
        check::limit(
            "bytes in the unpacked workbook",
            size,
            limits::WORKBOOK_BYTES,
            AS_CSV,
        )
    };
    check(
        archive
            .decompressed_size()
            .map_or(0, |size| size.try_into().unwrap_or(usize::MAX)),
    )?;
    let mut size = 0;
    for index in 0..archive.len() {
        let mut part = archive
            .by_index(index)
            .map_err(damaged)?
            .take((limits::WORKBOOK_BYTES - size) as u64 + 1);
        size += std::io::copy(&mut part, &mut std::io::sink()).map_err(damaged)? as usize;
        check(size)?;
    }
    Ok(())
}

/// The `wanted` sheet, or else the first visible one that is not a mere cover or note beside a larger one.
fn choose_sheet(book: &mut Book, wanted: Option<&str>) -> Result<(String, Contents, Vec<Finding>)> {
    let sheets: Vec<_> = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .cloned()
        .collect();
    let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    let candidates: Vec<&str> = match wanted {
        Some(wanted) => {
            let by_number = wanted
                .parse::<usize>()
                .ok()
                .filter(|number| (1..=names.len()).contains(number));
            vec![
                names[find_name("sheet", wanted, &names)
                    .or_else(|unknown| by_number.map(|number| number - 1).ok_or(unknown))?],
            ]
        }
        None => sheets
            .iter()
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.as_str())
            .collect(),
    };

    let mut filled = Vec::new();
    let mut text_bytes = 0;
    for name in candidates {
        let contents = read_cells(book, name, &mut text_bytes)?;
        if !contents.cells.is_empty() {
            filled.push((name, contents));
        }
    }
    let sizes: Vec<usize> = filled
        .iter()
        .map(|(_, contents)| table_size(&contents.cells))
        .collect();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    let Some(chosen) = sizes.iter().position(|size| 5 * size >= largest) else {
        return Err(Error::Unreadable(format!(
            "the sheet is empty; choose among {} with `Reader::sheet`",
            listed_names(&names)
        )));
    };
    let (name, contents) = filled.remove(chosen);

    let others: Vec<&str> = filled.iter().map(|(name, _)| *name).collect();
    let mut findings = Vec::new();
    if !others.is_empty() {
        findings.push(assumption(format!(
            "read sheet {}, and not {}; `Reader::sheet` chooses another",
            quoted(name),
            listed_names(&others)
        )));
    }
    Ok((name.into(), contents, findings))
}

/// A single column is more likely notes than a table, so it counts for less.
fn table_size(cells: &Cells) -> usize {
    if used_columns(cells).len() > 1 {
        cells.len()
    } else {
        cells.len() / 10
    }
}

fn read_cells(book: &mut Book, name: &str, text_bytes: &mut usize) -> Result<Contents> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Cells::new();
    let mut formulas = Formulas::default();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.pos.0 >= SHEET_ROWS || cell.pos.1 >= SHEET_COLUMNS {
            return Err(damaged("a cell lies outside the sheet"));
        }
        if cell.formula.is_some() {
            formulas.add(cell.pos, &cell.value);
        }
        let Some(value) = value(cell.value) else {
            continue;
        };
        // One long shared string can fill any number of cells.
        *text_bytes += if let Value::Text(text) = &value {
            text.len()
        } else {
            1
        };
        check::limit(
            "bytes of text in the workbook's cells",
            *text_bytes,
            limits::WORKBOOK_BYTES,
            AS_CSV,
        )?;
        cells.push((cell.pos, value));
    }
    put_in_order(&mut cells);
    Ok(Contents { cells, formulas })
}

fn put_in_order(cells: &mut Cells) {
    cells.sort_by_key(|cell| cell.0);
    cells.dedup_by_key(|cell| cell.0);
}

fn value(data: DataRef) -> Option<Value> {
    let text = |text: &str| {
        Some(tidy(text))
            .filter(|text| !text.is_empty())
            .map(|text| Value::Text(text.into()))
    };
    match data {
        DataRef::Empty => None,
        DataRef::Int(number) => Some(Value::Number(number as f64)),
        DataRef::Float(number) => Some(Value::Number(number)),
        DataRef::SharedString(shared) => text(shared),
        DataRef::String(own) | DataRef::DateTimeIso(own) | DataRef::DurationIso(own) => text(&own),
        DataRef::Bool(truth) => text(if truth { "TRUE" } else { "FALSE" }),
        // Spreadsheets keep adding kinds of error.
        DataRef::Error(CellErrorType::Other(_) | CellErrorType::GettingData) => text("#N/A"),
        DataRef::Error(error) => text(&error.to_string()),
        DataRef::DateTime(moment) => {
            date_text(moment).map_or(Some(Value::Number(moment.as_f64())), |date| text(&date))
        }
    }
}

/// A date in ISO form. A duration or a time of day is left as its number of days.
fn date_text(moment: ExcelDateTime) -> Option<String> {
    const LAST_DAY: f64 = 2_958_465.0;
    if moment.is_duration() || !(1.0..=LAST_DAY).contains(&moment.as_f64()) {
        return None;
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    Some(if moment.as_f64().fract() == 0.0 {
        date
    } else {
        format!("{date} {hour:02}:{minute:02}:{second:02}.{milli:03}")
    })
}

fn used_columns(cells: &Cells) -> Vec<u32> {
    let columns: std::collections::BTreeSet<u32> = cells.iter().map(|cell| cell.0.1).collect();
    columns.into_iter().collect()
}

/// Gives a cell that is merged down over several rows to each of them.
fn fill_merged_cells(book: &mut Book, name: &str, cells: &mut Cells) -> Result<()> {
    let mut rows: Vec<u32> = cells.iter().map(|cell| cell.0.0).collect();
    rows.dedup();
    let (mut copies, mut text_bytes) = (Cells::new(), 0);
    for region in book.merge_cells_by_sheet_name(name).map_err(damaged)? {
        let Ok(corner) = cells.binary_search_by_key(&region.start, |cell| cell.0) else {
            continue;
        };
        let below = rows[rows.partition_point(|&row| row <= region.start.0)..]
            .iter()
            .take_while(|&&row| row <= region.end.0);
        for &row in below {
            text_bytes += if let Value::Text(text) = &cells[corner].1 {
                text.len()
            } else {
                1
            };
            copies.push(((row, region.start.1), cells[corner].1.clone()));
            check::limit(
                "bytes of text in merged cells",
                text_bytes,
                limits::WORKBOOK_BYTES,
                AS_CSV,
            )?;
            limits::check_not_hollow(copies.len(), cells.len(), "unmerge its cells")?;
        }
    }
    cells.append(&mut copies);
    put_in_order(cells);
    Ok(())
}

/// The decimal mark of the numbers that are stored as text, if they agree on one.
fn typed_decimal(cells: &Cells) -> Option<Decimal> {
    let mut shown = cells.iter().filter_map(|(_, value)| match value {
        Value::Text(text) => match number::parse(text, Decimal::Point)?.evidence {
            Evidence::Only(decimal) => Some(decimal),
            _ => None,
        },
        Value::Number(_) => None,
    });
    shown
        .next()
        .filter(|&first| shown.all(|decimal| decimal == first))
}

fn write_text(cells: &Cells, columns: &[u32], decimal: Decimal) -> String {
    let (mut text, mut next_row) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        text.extend((next_row..row[0].0.0).map(|_| '\n'));
        next_row = row[0].0.0 + 1;
        let mut row = row.iter().peekable();
        for (index, &column) in columns.iter().enumerate() {
            match row.next_if(|cell| cell.0.1 == column).map(|cell| &cell.1) {
                Some(Value::Number(number)) => write_number(&mut text, *number, decimal),
                Some(Value::Text(cell)) if cell.contains('"') => {
                    text.extend(["\"", &cell.replace('"', "\"\""), "\""])
                }
                Some(Value::Text(cell)) => text.push_str(cell),
                None => {}
            }
            text.push(if index + 1 < columns.len() {
                '\t'
            } else {
                '\n'
            });
        }
    }
    text
}

fn write_number(text: &mut String, number: f64, decimal: Decimal) {
    let start = text.len();
    let is_ordinary = number == 0.0 || (1e-9..1e21).contains(&number.abs());
    let written = if is_ordinary {
        write!(text, "{number}")
    } else {
        write!(text, "{number:e}")
    };
    written.expect("a string takes any text");
    if let Some(point) = text[start..].find('.').map(|offset| start + offset) {
        // A fourth decimal keeps 1.234 from looking like thousands.
        if is_ordinary && text.len() - point == 4 && number.abs() >= 1.0 {
            text.push('0');
        }
        text.replace_range(point..=point, decimal.mark().encode_utf8(&mut [0; 4]));
    }
}
