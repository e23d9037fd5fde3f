//! Writing CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use crate::cell::{Decimal, number};

/// Writes CSV cell by cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_data as data; }
/// let mut csv = aula::data::CsvWriter::new(Vec::new());
/// csv.text("=1+1")?;
/// csv.text("-1")?;
/// csv.number(0.25)?;
/// csv.end_row()?;
/// assert_eq!(csv.finish()?, b"'=1+1,-1,0.25\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct CsvWriter<W: Write> {
    csv: csv::Writer<W>,
}

impl<W: Write> CsvWriter<W> {
    /// A writer of comma-separated UTF-8. It buffers, so end with [`finish`](Self::finish).
    pub fn new(output: W) -> Self {
        Self {
            csv: csv::WriterBuilder::new().flexible(true).from_writer(output),
        }
    }

    /// Adds a cell of text to the current row.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        if is_number(text) {
            return self.cell(text);
        }
        // A spreadsheet set to split at semicolons or tabs starts a new cell there, whatever the quotes say.
        let mut safe = String::with_capacity(text.len());
        for piece in text.split_inclusive([';', '\t', '\r', '\n']) {
            let start =
                piece.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
            if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
                safe.push('\'');
            }
            safe.push_str(piece);
        }
        self.cell(&safe)
    }

    /// Adds a number, with the digits that read back exactly. NaN is an empty cell.
    pub fn number(&mut self, value: f64) -> io::Result<()> {
        if value.is_nan() {
            self.cell("")
        } else if value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
            self.cell(&value.to_string())
        } else {
            self.cell(&format!("{value:e}"))
        }
    }

    /// Ends the current row.
    pub fn end_row(&mut self) -> io::Result<()> {
        self.csv.write_record(None::<&[u8]>).map_err(io_error)
    }

    /// Writes what is buffered, and hands back the output.
    pub fn finish(self) -> io::Result<W> {
        self.csv
            .into_inner()
            .map_err(csv::IntoInnerError::into_error)
    }

    fn cell(&mut self, cell: &str) -> io::Result<()> {
        self.csv.write_field(cell).map_err(io_error)
    }
}

/// Whether a text is one number in any notation, such as `-2,5`, `-1 200 €` or `+3%`, and so cannot be a formula.
fn is_number(text: &str) -> bool {
    let is_plain = || text.parse::<f64>().is_ok_and(f64::is_finite);
    is_plain() || number::parse(text, Decimal::Point).is_some_and(|number| !number.has_footnote)
}

/// Keeps the kind of error, so that a caller can tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
