//! One sheet of a workbook, written out as tab-separated text with a line for each row.
//!
//! The cells of an xlsx file are streamed and only the columns in use are kept, because calamine's own ranges are dense: one stray cell in
//! the far corner would ask for 17 billion.

mod cells;
mod formulas;

use std::fmt::Display;
use std::io::{Cursor, Read};

use aula_base::{Error, Finding, Result, check, find_name};
use calamine::{DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions, Xlsx};
use cells::{Cells, borrowed, put_in_order, typed_decimal, used_columns, value, write_text};
use formulas::{Formulas, awaits_calculation};

use crate::cell::Decimal;
use crate::limits;
use crate::wording::{assumption, listed_names, quoted};

/// How an xls file begins, and also a newer workbook that has a password.
pub(crate) const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// An xls sheet has at most 65,536 rows of 256 cells.
const MOST_XLS_CELLS: usize = 1 << 25;
const SHEET_ROWS: u32 = 1 << 20;
const SHEET_COLUMNS: u32 = 1 << 14;
const AS_CSV: &str = "save the sheet as CSV";

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

pub(crate) struct Sheet {
    pub name: String,
    pub text: String,
    /// The decimal mark of `text`, if it is stated or the cells typed as text show it.
    pub decimal: Option<Decimal>,
    pub findings: Vec<Finding>,
}

struct Contents {
    cells: Cells,
    formulas: Formulas,
}

pub(crate) fn read(bytes: &[u8], wanted: Option<&str>, stated: Option<Decimal>) -> Result<Sheet> {
    let mut book = open(bytes)?;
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

fn open(bytes: &[u8]) -> Result<Book<'_>> {
    let file = Cursor::new(bytes);
    if bytes.starts_with(XLS_SIGNATURE) {
        let mut options = XlsOptions::default();
        options.max_cells = MOST_XLS_CELLS;
        return Xls::new_with_options(file, options)
            .map(Sheets::Xls)
            .map_err(damaged);
    }
    let mut archive = zip::ZipArchive::new(file.clone()).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if archive.by_name("content.xml").is_ok() {
        Ods::new(file).map(Sheets::Ods).map_err(damaged)
    } else {
        Xlsx::new(file).map(Sheets::Xlsx).map_err(damaged)
    }
}

fn damaged(cause: impl Display) -> Error {
    let cause = quoted(&cause.to_string());
    Error::Unreadable(format!(
        "the file is not a sound xlsx workbook, nor xls or ods ({cause}); save it as xlsx or CSV, with no password and outside any zip archive"
    ))
}

/// Unpacks every part into nothing, since an archive's own record of its sizes can be wrong.
fn check_unpacked_size(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<()> {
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
    let mut cells = Cells::new();
    let mut formulas = Formulas::default();
    let mut keep = |place: (u32, u32), data| {
        if place.0 >= SHEET_ROWS || place.1 >= SHEET_COLUMNS {
            return Err(damaged("a cell lies outside the sheet"));
        }
        let Some(value): Option<cells::Value> = data else {
            return Ok(());
        };
        // One long shared string can fill any number of cells.
        *text_bytes += value.length();
        cells.push((place, value));
        let what = "bytes of text in the workbook's cells";
        check::limit(what, *text_bytes, limits::WORKBOOK_BYTES, AS_CSV)
    };
    if let Sheets::Xlsx(book) = book {
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            if cell.formula.is_some() {
                formulas.add(cell.pos, &cell.value);
            }
            keep(cell.pos, value(cell.value))?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            keep(
                (top + row as u32, left + column as u32),
                value(borrowed(data)),
            )?;
        }
        let written = book.worksheet_formula(name).map_err(damaged)?;
        let (top, left) = written.start().unwrap_or_default();
        for (row, column, _) in written.used_cells() {
            let place = (top + row as u32, left + column as u32);
            formulas.add(
                place,
                &range.get_value(place).map_or(DataRef::Empty, borrowed),
            );
        }
    }
    put_in_order(&mut cells);
    Ok(Contents { cells, formulas })
}

/// Gives a cell that is merged down over several rows to each of them.
fn fill_merged_cells(book: &mut Book, name: &str, cells: &mut Cells) -> Result<()> {
    let mut rows: Vec<u32> = cells.iter().map(|cell| cell.0.0).collect();
    rows.dedup();
    let mut copies = Cells::new();
    let mut text_bytes = 0;
    let regions = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name).map_err(damaged)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(name).map_err(damaged)?,
        // calamine does not tell which cells of these are merged.
        Sheets::Ods(_) | Sheets::Xlsb(_) => Vec::new(),
    };
    for region in regions {
        let Ok(corner) = cells.binary_search_by_key(&region.start, |cell| cell.0) else {
            continue;
        };
        let below = rows[rows.partition_point(|&row| row <= region.start.0)..]
            .iter()
            .take_while(|&&row| row <= region.end.0);
        for &row in below {
            text_bytes += cells[corner].1.length();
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
