//! The options that several commands share.

use std::path::{Path, PathBuf};

use aula::data::{ColumnChoice, DateOrder, Missing, Reader, Table};
use clap::{Args, ValueEnum};

use super::values::{self, List, items};

/// A file, and how to read it.
#[derive(Args)]
pub struct Reading {
    /// A CSV, TSV, xlsx or LIBSVM file, or - for standard input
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
    /// Whether 03/04/2025 starts with the day or the month
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DayAndMonth>,
    /// Keep rows that look like totals or footnotes
    #[arg(long)]
    keep_all_rows: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum DayAndMonth {
    Dmy,
    Mdy,
}

/// Applies a setter if its option was given.
pub trait Given: Sized {
    fn given<V>(self, value: Option<V>, set: impl FnOnce(Self, V) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl Reading {
    pub fn table(&self) -> aula::Result<Table> {
        let reader = self.overrides.reader();
        if is_standard_stream(&self.file) {
            reader.read_from(std::io::stdin().lock())
        } else {
            reader.read(&self.file)
        }
    }
}

impl Overrides {
    fn reader(&self) -> Reader {
        let date_order = self.date_order.map(|order| match order {
            DayAndMonth::Dmy => DateOrder::DayFirst,
            DayAndMonth::Mdy => DateOrder::MonthFirst,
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

#[derive(Args)]
#[command(next_help_heading = "Columns")]
pub struct Columns {
    /// The column to predict
    #[arg(long, value_name = "COL")]
    pub target: String,
    /// The target is a quantity, though its numbers look like codes of classes
    #[arg(long)]
    pub quantity: bool,
    /// The columns to predict from [default: all but ids, dates, free text and constants]
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    features: Vec<List>,
    /// Columns to leave out
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    drop: Vec<List>,
    /// Columns whose numbers are codes of categories; the target may be one
    #[arg(long, value_name = "A,B", value_parser = values::list)]
    categorical: Vec<List>,
    /// A column that says how many times each row counts
    #[arg(long, value_name = "COL")]
    weights: Option<String>,
    /// Fill in missing cells, or drop their rows; a row with no target is always dropped
    #[arg(long, value_name = "HOW", default_value = "impute")]
    missing: MissingCells,
    /// The positive one of two classes [default: yes, true, 1 and their like, or else the rarer]
    #[arg(long, value_name = "LABEL", allow_negative_numbers = true)]
    pub positive: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MissingCells {
    Impute,
    Drop,
}

impl Columns {
    pub fn choice(&self) -> ColumnChoice {
        ColumnChoice::new()
            .target(&self.target)
            .quantity(self.quantity)
            .features(items(&self.features))
            .drop(items(&self.drop))
            .categorical(items(&self.categorical))
            .given(self.weights.as_deref(), ColumnChoice::weights)
            .missing(match self.missing {
                MissingCells::Impute => Missing::Impute,
                MissingCells::Drop => Missing::Drop,
            })
    }
}
