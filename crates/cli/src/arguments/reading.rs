//! The options that say how to read a file.

use std::path::{Path, PathBuf};

use aula::data::{Blocks, DateOrder, Reader, Table, limits};
use aula::workflow::families::Given;
use clap::{Args, ValueEnum};

use super::values::{self, List, items};
use crate::{parquet_file, progress};

/// A file, and how to read it.
#[derive(Args)]
pub struct Reading {
    /// A CSV, TSV, xlsx, xls, ods, ARFF, LIBSVM or Parquet file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Args)]
#[command(next_help_heading = "Reading (worked out from the file unless given)")]
struct Overrides {
    /// What separates the cells: a character, `tab` or `space`
    #[arg(long, value_name = "CHAR", value_parser = values::separator)]
    separator: Option<char>,
    /// The decimal mark: `.` or `,`
    #[arg(long, value_name = "CHAR", value_parser = values::decimal)]
    decimal: Option<char>,
    /// The line that holds the columns' names, from 1
    #[arg(long, value_name = "N", value_parser = values::count::<1, 1_000_000_000>)]
    header_row: Option<usize>,
    /// The file has no header; its columns are column_1, column_2 and so on
    #[arg(long, conflicts_with = "header_row")]
    no_header: bool,
    /// The workbook's sheet, by name or by number from 1
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The marks for a missing cell, replacing the usual ones; an empty cell is always missing
    #[arg(long, value_name = "A,B", value_parser = values::list, allow_hyphen_values = true)]
    na: Vec<List>,
    /// The text's encoding, such as utf-8 or windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The order of the day, month and year in a date such as 03/04/25
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateParts>,
    /// Keep rows that look like totals or footnotes
    #[arg(long)]
    keep_all_rows: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateParts {
    Dmy,
    Mdy,
    Ymd,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_file(reader: &Reader, path: &Path) -> aula::Result<Table> {
    if is_standard_stream(path) {
        reader.read_from(std::io::stdin().lock())
    } else if let Some(rows) = parquet_file::as_csv(path, limits::CELLS)? {
        reader.clone().converted_from_parquet().read_from(rows)
    } else {
        reader.read(path)
    }
}

impl Reading {
    /// A reader with the user's choices.
    pub fn reader(&self) -> Reader {
        self.overrides.reader()
    }

    pub fn table(&self) -> aula::Result<Table> {
        self.read_with(&self.reader())
    }

    pub fn read_with(&self, reader: &Reader) -> aula::Result<Table> {
        progress::during("Reading the file", || read_file(reader, &self.file))
    }

    pub fn blocks_with(&self, reader: &Reader) -> aula::Result<Blocks> {
        progress::during("Reading the file", || {
            if is_standard_stream(&self.file) {
                reader.read_blocks_from(std::io::stdin().lock())
            } else if let Some(rows) = parquet_file::as_csv(&self.file, usize::MAX)? {
                reader
                    .clone()
                    .converted_from_parquet()
                    .read_blocks_from(rows)
            } else {
                reader.read_blocks(&self.file)
            }
        })
    }
}

impl Overrides {
    fn reader(&self) -> Reader {
        let date_order = self.date_order.map(|order| match order {
            DateParts::Dmy => DateOrder::DayFirst,
            DateParts::Mdy => DateOrder::MonthFirst,
            DateParts::Ymd => DateOrder::YearFirst,
        });
        let reader = Reader::new()
            .given(self.separator, Reader::separator)
            .given(self.decimal, Reader::decimal)
            .given(self.header_row, Reader::header_row)
            .given(self.sheet.as_deref(), Reader::sheet)
            .given(
                (!self.na.is_empty()).then(|| items(&self.na)),
                Reader::missing_marks,
            )
            .given(self.encoding.as_deref(), Reader::encoding)
            .given(date_order, Reader::date_order);
        let reader = if self.no_header {
            reader.no_header()
        } else {
            reader
        };
        if self.keep_all_rows {
            reader.keep_all_rows()
        } else {
            reader
        }
    }
}
