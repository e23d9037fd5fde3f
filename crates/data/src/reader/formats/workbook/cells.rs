//! A sheet's cells, and the tab-separated text that stands for them.

use std::fmt::Write;

use calamine::{CellErrorType, Data, DataRef, ExcelDateTime};

use crate::cell::number::{self, Evidence};
use crate::cell::{Decimal, tidy};
use crate::reader::formats::write_cell;

#[derive(Clone)]
pub(super) enum Value {
    Number(f64),
    Text(Box<str>),
}

/// A sheet's filled cells, by row and column.
pub(super) type Cells = Vec<((u32, u32), Value)>;

pub(super) fn put_in_order(cells: &mut Cells) {
    cells.sort_by_key(|cell| cell.0);
    cells.dedup_by_key(|cell| cell.0);
}

pub(super) fn value(data: DataRef) -> Option<Value> {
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

pub(super) fn used_columns(cells: &Cells) -> Vec<u32> {
    let columns: std::collections::BTreeSet<u32> = cells.iter().map(|cell| cell.0.1).collect();
    columns.into_iter().collect()
}

/// The decimal mark of the numbers that are stored as text, if they agree on one.
pub(super) fn typed_decimal(cells: &Cells) -> Option<Decimal> {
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

pub(super) fn write_text(cells: &Cells, columns: &[u32], decimal: Decimal) -> String {
    let mut text = String::new();
    let mut next_row = 0;
    for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        text.extend((next_row..row[0].0.0).map(|_| '\n'));
        next_row = row[0].0.0 + 1;
        let mut row = row.iter().peekable();
        for (index, &column) in columns.iter().enumerate() {
            match row.next_if(|cell| cell.0.1 == column).map(|cell| &cell.1) {
                Some(Value::Number(number)) => write_number(&mut text, *number, decimal),
                Some(Value::Text(cell)) => write_cell(&mut text, cell),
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

/// A cell of an xls or ods file, in the form that those of an xlsx file have.
pub(super) fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
    }
}

impl Value {
    /// About how many bytes it takes as text.
    pub fn length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Number(_) => 1,
        }
    }
}
