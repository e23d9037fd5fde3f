//! Finding the header among title lines, or seeing that there is none, and naming the columns.
//!
//! The rows further down show which columns hold values (numbers or dates). The header is the fullest row that has
//! words above those columns.

mod choice;
mod names;
mod subheader;
mod top;

use aula_base::{Error, Finding, Result, check};
pub(crate) use names::distinct_names;
use top::Top;

use super::{Row, Sample, Separator};
use crate::cell::MissingMarks;
use crate::limits;
use crate::wording::{Lines, assumption, quoted};

const ROWS_JUDGED: usize = 120;

/// The most rows of units or wording that can follow a header.
const MOST_SUBHEADERS: usize = 3;

/// What the user said about the header.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Wanted {
    #[default]
    Detect,
    Line(usize),
    None,
}

impl Wanted {
    pub fn line(self) -> Option<usize> {
        match self {
            Self::Line(line) => Some(line),
            Self::Detect | Self::None => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Header {
    /// One for each column; empty where it has no name.
    pub cells: Vec<String>,
    /// The header's line and its text, if there is one.
    pub line: Option<usize>,
    pub raw: Option<String>,
    /// The byte and the line at which the data starts.
    pub data_start: (usize, usize),
    /// Which columns hold numbers or dates, as far as the first rows show.
    pub holds_values: Vec<bool>,
    /// The columns that the file itself declares to be categories.
    pub categories: Vec<usize>,
    pub findings: Vec<Finding>,
}

pub(crate) fn find(
    sample: &Sample,
    separator: Separator,
    wanted: Wanted,
    marks: &MissingMarks,
) -> Result<Header> {
    let rows: Vec<Row> = sample.rows(separator).take(ROWS_JUDGED).collect();
    let widest = rows.iter().map(|row| row.fields.len()).max();
    let widest = widest.ok_or_else(|| match wanted {
        Wanted::Line(line) => Error::Unreadable(format!(
            "there is nothing from line {line} on; lower `Reader::header_row`"
        )),
        _ => {
            Error::Unreadable("the file is empty; give a table with a row for each example".into())
        }
    })?;
    check::limit(
        "columns",
        widest,
        limits::COLUMNS,
        "keep fewer columns, with one row for each example",
    )?;

    let top = Top::new(&rows, separator, marks);
    let mut findings = Vec::new();
    let position = match wanted {
        Wanted::Line(line) if rows[0].line != line => {
            return Err(Error::Unreadable(format!(
                "line {line} is empty; give the header's line in `Reader::header_row`"
            )));
        }
        Wanted::Line(_) => Some(0),
        Wanted::None => None,
        Wanted::Detect => top.header(&mut findings),
    };
    let first =
        position.unwrap_or_else(|| (0..rows.len()).find(|&row| !top.is_title(row)).unwrap_or(0));
    let titles: Lines = rows[..first].iter().map(|row| row.line).collect();
    let rest = format!(
        " above the table, from {}; `Reader::header_row` says where it starts",
        quoted(&rows[0].words())
    );
    findings.extend(titles.report("line", &rest));

    let mut header = match position {
        Some(position) => top.with_header(position, &mut findings),
        None => {
            let width = rows[first..]
                .iter()
                .map(|row| row.fields.len())
                .max()
                .unwrap_or(1);
            let data_start = (rows[first].start, rows[first].line);
            Header {
                cells: vec![String::new(); width.min(top.width.max(rows[first].fields.len()))],
                data_start,
                ..Header::default()
            }
        }
    };
    if position.is_none() && wanted == Wanted::Detect {
        let line = rows[first].line;
        findings.push(assumption(format!(
            "line {line} looks like data, so the columns are named `column_1` and so on; if it holds their names, \
             give `Reader::header_row({line})`"
        )));
    }
    header.holds_values = top.holds_values;
    header.findings = findings;
    Ok(header)
}

impl Top<'_> {
    fn with_header(&self, position: usize, findings: &mut Vec<Finding>) -> Header {
        let row = &self.rows[position];
        let mut cells = self.cells[position].clone();
        if self.is_short_header(position) {
            cells.insert(0, String::new());
            findings.push(assumption(format!(
                "the header on line {} is one name short, so the first column was taken as the rows' labels; if \
                 another column lacks its name, add it",
                row.line
            )));
        }
        let mut data_start = row.next;
        for below in position + 1..=position + MOST_SUBHEADERS {
            if !self.is_subheader(below) {
                break;
            }
            let subheader = &self.rows[below];
            let rest = format!(
                " of units or remarks below the header, {}; if it is the header, give `Reader::header_row({})`",
                quoted(&subheader.words()),
                subheader.line
            );
            findings.extend(Lines::from_iter([subheader.line]).report("line", &rest));
            data_start = subheader.next;
            // A survey names a question once, above all its options, and each option in the row below.
            if self.has_survey_label(below) {
                for (name, option) in cells
                    .iter_mut()
                    .zip(&self.cells[below])
                    .filter(|(name, _)| name.is_empty())
                {
                    name.clone_from(option);
                }
            }
        }
        Header {
            cells,
            line: Some(row.line),
            raw: Some(row.raw.into()),
            data_start,
            ..Header::default()
        }
    }
}

impl Header {
    /// The header of text that has none, because its format names the columns elsewhere.
    pub fn named(cells: Vec<String>) -> Self {
        Self {
            cells,
            data_start: (0, 1),
            ..Self::default()
        }
    }
}
