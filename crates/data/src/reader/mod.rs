//! From a file to a [`Table`].
//!
//! Every other format is first written out as separated text, so that one set of rules serves them all. The text's rows
//! are then parsed in parallel, straight into the matrix that a dataset will own.

mod blocks;
mod formats;
mod input;
mod open;
mod prepared;
mod trained;

use std::io::Read;
use std::path::Path;

use aula_base::{DateOrder, Result, Schema};
pub use blocks::Blocks;
use input::Input;
use open::Opened;

use crate::limits;
use crate::table::Table;
use crate::text::header::Wanted;

/// Reads CSV and TSV files, columns aligned with spaces, workbooks, ARFF and LIBSVM files, any of them gzipped.
///
/// It tells the format, encoding, separator, decimal mark and header from the contents; each setter overrides one of
/// those judgements. Whatever it skips or assumes is in the table's [findings](Table::findings).
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_data as data; }
/// use aula::data::{ColumnChoice, Reader};
///
/// let table = Reader::new().read_bytes("Homes sold\narea;price\n50,5;100\n80;1.250,75\n")?;
/// assert_eq!(table.column("area")?.mean(), Some(65.25));
///
/// let data = table.into_regression(&ColumnChoice::new().target("price"))?.data;
/// assert_eq!(data.target().to_vec(), [100.0, 1250.75]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Reader {
    separator: Option<char>,
    decimal: Option<char>,
    header: Wanted,
    sheet: Option<String>,
    missing_marks: Option<Vec<String>>,
    encoding: Option<String>,
    date_order: Option<DateOrder>,
    keep_all_rows: bool,
    is_parquet: bool,
    /// The columns of the model that the file is read for.
    trained: Option<Schema>,
}

impl Reader {
    /// A reader that tells everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The character between cells. A space stands for any run of spaces and tabs.
    pub fn separator(self, separator: char) -> Self {
        Self {
            separator: Some(separator),
            ..self
        }
    }

    /// The decimal mark, `.` or `,`. The other then marks thousands.
    pub fn decimal(self, mark: char) -> Self {
        Self {
            decimal: Some(mark),
            ..self
        }
    }

    /// The line, or the workbook's row, that holds the columns' names, counting from 1.
    pub fn header_row(self, line: usize) -> Self {
        Self {
            header: Wanted::Line(line),
            ..self
        }
    }

    /// Says that there is no header. The columns are then `column_1`, `column_2` and so on.
    pub fn no_header(self) -> Self {
        Self {
            header: Wanted::None,
            ..self
        }
    }

    /// The workbook's sheet, by name or by number from 1.
    pub fn sheet(self, sheet: impl Into<String>) -> Self {
        Self {
            sheet: Some(sheet.into()),
            ..self
        }
    }

    /// The marks of a missing cell, in place of the usual ones. An empty cell is always missing.
    pub fn missing_marks(self, marks: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            missing_marks: Some(marks.into_iter().map(Into::into).collect()),
            ..self
        }
    }

    /// The text's encoding, by a name that browsers know, such as `windows-1252` or `utf-16le`.
    pub fn encoding(self, name: impl Into<String>) -> Self {
        Self {
            encoding: Some(name.into()),
            ..self
        }
    }

    /// Which part comes first in a date such as 01/02/2024 or 24-02-01.
    pub fn date_order(self, order: DateOrder) -> Self {
        Self {
            date_order: Some(order),
            ..self
        }
    }

    /// Keeps the rows that look like totals, comments or footnotes.
    pub fn keep_all_rows(self) -> Self {
        Self {
            keep_all_rows: true,
            ..self
        }
    }

    /// Reads a file. A large one is not held in memory, and must not change while the table is in use.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Table> {
        self.whole_table(Input::open(path.as_ref())?)
    }

    /// Reads a stream, such as standard input, to its end. A long one is kept in a temporary file.
    pub fn read_from(&self, input: impl Read) -> Result<Table> {
        self.whole_table(Input::from_stream(input)?)
    }

    /// Reads a file's contents.
    pub fn read_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Table> {
        self.whole_table(Input::from_bytes(bytes.into()))
    }

    /// Reads a file as tables of a few megabytes each, for predicting more rows than fit in memory.
    pub fn read_blocks(&self, path: impl AsRef<Path>) -> Result<Blocks> {
        self.blocks(Input::open(path.as_ref())?)
    }

    /// The same as [`read_blocks`](Self::read_blocks), for a stream.
    pub fn read_blocks_from(&self, input: impl Read) -> Result<Blocks> {
        self.blocks(Input::from_stream(input)?)
    }

    /// A table of one row, from each column's name and cell. Numbers have a decimal point.
    #[doc(hidden)]
    pub fn read_record(&self, record: &[(String, String)]) -> Result<Table> {
        let opened = Opened::of_record(record)?;
        self.prepare(opened)?.whole_table()
    }

    /// Says that the input is a Parquet file's rows as CSV, with a header and decimal points.
    #[doc(hidden)]
    pub fn converted_from_parquet(self) -> Self {
        Self {
            is_parquet: true,
            ..self
        }
    }

    fn whole_table(&self, input: Input) -> Result<Table> {
        let input = input.unpacked(Some(limits::CELLS))?;
        let read = |reader: &Self| reader.prepare(reader.open(&input)?)?.whole_table();
        self.trained_or_own(&input, read, |table| Some(table))
    }

    fn blocks(&self, input: Input) -> Result<Blocks> {
        let input = input.unpacked(None)?;
        let read = |reader: &Self| Blocks::new(reader.prepare(reader.open(&input)?)?);
        self.trained_or_own(&input, read, Blocks::first)
    }
}
