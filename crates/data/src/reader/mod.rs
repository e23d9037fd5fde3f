//! From a file to a [`Table`].
//!
//! A workbook or a LIBSVM file is first written out as separated text, so that one set of rules serves every format.
//! The text's rows are then parsed in parallel, straight into the matrix that a dataset will own.

mod aligned;
mod body;
mod dates;
mod describe;
mod disguised;
mod format;
mod layout;
mod libsvm;
mod numbers;
mod settle;
mod tally;
mod totals;
mod trained;
mod words;
mod workbook;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

use aula_base::{DateOrder, Error, Finding, Result, Schema, check};
pub(crate) use body::Body;
pub(crate) use dates::read_dates;
use encoding_rs::{Encoding, UTF_8};
pub use layout::{Format, Layout};
pub(crate) use numbers::read_numbers;
pub(crate) use words::Word;
use words::Words;

use crate::cell::{Decimal, MissingMarks};
use crate::text::header::{self, Header, Wanted};
use crate::text::{Sample, Separator, Source, footer, read_whole, separator};
use crate::wording::{assumption, quoted};
use crate::{Table, limits};

/// A text file above this size stays on disk, and is read a chunk at a time.
const STREAM_FROM_BYTES: u64 = 4 << 20;

/// Reads CSV and TSV files, columns aligned with spaces, xlsx workbooks and LIBSVM files.
///
/// It tells the format, encoding, separator, decimal mark and header from the contents; each setter overrides one of
/// those judgements. Whatever it skips or assumes is in the table's [findings](Table::findings).
///
/// ```
/// use aula_data::{ColumnChoice, Reader};
///
/// let table = Reader::new().read_bytes("Homes sold\narea;price\n50,5;100\n80;1.250,75\n")?;
/// assert_eq!(table.column("area")?.mean(), Some(65.25));
///
/// let data = table.into_regression(&ColumnChoice::new().target("price"))?.data;
/// assert_eq!(data.target().to_vec(), [100.0, 1250.75]);
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Reader {
    separator: Option<char>,
    pub(crate) decimal: Option<char>,
    header: Wanted,
    sheet: Option<String>,
    missing_marks: Option<Vec<String>>,
    encoding: Option<String>,
    pub(crate) date_order: Option<DateOrder>,
    keep_all_rows: bool,
    /// The columns of the model that the file is read for.
    trained: Option<Schema>,
}

/// Text whose separator, and perhaps header, are known.
struct Opened {
    source: Source,
    layout: Layout,
    separator: Separator,
    decimal: Option<Decimal>,
    head: Sample,
    header: Option<Header>,
    sparse: Option<libsvm::SparseColumns>,
    findings: Vec<Finding>,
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
        let path = path.as_ref();
        let failed = |cause| Error::io("read", path, &cause);
        let mut file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        check::limit(
            "bytes in the file",
            size as usize,
            limits::FILE_BYTES as usize,
            "give a sample of its rows",
        )?;

        let may_be_utf8 = self
            .stated_encoding()?
            .is_none_or(|encoding| encoding == UTF_8);
        if size > STREAM_FROM_BYTES && may_be_utf8 {
            let mut start = [0; 512];
            file.read_exact(&mut start).map_err(failed)?;
            file.rewind().map_err(failed)?;
            let (marked, mark_length) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
            if marked == UTF_8 && !format::is_workbook(&start)? {
                let handle = file.try_clone().map_err(failed)?;
                if let Some(source) = Source::on_disk(handle, path, mark_length..size as usize)? {
                    return self.trained_or_own(&[], |reader| {
                        reader.table(reader.open_text(source.clone(), UTF_8.name())?)
                    });
                }
            }
        }
        check_held(size as usize)?;
        self.read_bytes(read_whole(file, path)?)
    }

    /// Reads a stream, such as standard input, to its end.
    pub fn read_from(&self, input: impl Read) -> Result<Table> {
        self.read_bytes(read_whole(input, Path::new("the input"))?)
    }

    /// Reads a file's contents.
    pub fn read_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Table> {
        let bytes = Arc::new(bytes.into());
        check_held(bytes.len())?;
        self.trained_or_own(&bytes, |reader| reader.table(reader.open(&bytes)?))
    }

    fn open(&self, bytes: &Arc<Vec<u8>>) -> Result<Opened> {
        if format::is_workbook(bytes)? {
            return self.open_workbook(bytes);
        }
        let stated = self.stated_encoding()?;
        let (source, encoding) = Source::decode(bytes, stated)?;
        let mut opened = self.open_text(source, encoding)?;
        if stated.is_none() && Encoding::for_bom(bytes).is_none() && encoding != UTF_8.name() {
            opened
                .findings
                .push(guessed_encoding(encoding, &opened.head));
        }
        Ok(opened)
    }

    fn open_workbook(&self, bytes: &[u8]) -> Result<Opened> {
        let sheet = workbook::read(bytes, self.sheet.as_deref(), self.stated_decimal()?)?;
        let source = Source::from_text(sheet.text)?;
        Ok(Opened {
            head: self.head(&source)?,
            source,
            layout: Layout {
                sheet: Some(sheet.name),
                ..Layout::new(Format::Workbook)
            },
            separator: Separator::Byte(b'\t'),
            decimal: sheet.decimal,
            header: None,
            sparse: None,
            findings: sheet.findings,
        })
    }

    fn open_text(&self, source: Source, encoding: &str) -> Result<Opened> {
        if self.sheet.is_some() {
            return Err(Error::Unreadable(
                "this file is text, not a workbook; leave out `Reader::sheet`".into(),
            ));
        }
        let layout = |format| Layout {
            encoding: Some(encoding.into()),
            ..Layout::new(format)
        };
        let mut head = self.head(&source)?;
        format::check_is_table(&head.text)?;

        if self.separator.is_none()
            && !matches!(self.header, Wanted::Line(_))
            && libsvm::is_libsvm(&head.text)
        {
            let rewritten = libsvm::read(&source, self.trained.as_ref())?;
            return Ok(Opened {
                source: Source::from_text(rewritten.text)?,
                layout: layout(Format::Libsvm),
                separator: Separator::Byte(b'\t'),
                decimal: Some(Decimal::Point),
                head,
                header: Some(rewritten.header),
                sparse: rewritten.sparse,
                findings: vec![],
            });
        }

        let declared = separator::declared(&head);
        if declared.is_some() {
            head.skip_to(head.first_line + 1);
        }
        let separator = self
            .stated_separator(&head)?
            .or(declared)
            .unwrap_or_else(|| separator::detect(&head));
        let layout = match separator {
            Separator::Byte(byte) => Layout {
                separator: Some(byte.into()),
                ..layout(Format::Separated)
            },
            Separator::None => layout(Format::Separated),
            Separator::Spaces | Separator::Gaps => layout(Format::Aligned),
        };
        Ok(Opened {
            source,
            layout,
            separator,
            decimal: self.stated_decimal()?,
            head,
            header: None,
            sparse: None,
            findings: vec![],
        })
    }

    fn table(&self, opened: Opened) -> Result<Table> {
        let Opened {
            source,
            mut layout,
            separator,
            decimal,
            head,
            header,
            sparse,
            mut findings,
        } = opened;
        let marks = MissingMarks::new(
            self.missing_marks.as_deref(),
            decimal.unwrap_or(Decimal::Point),
        );
        let header =
            header.map_or_else(|| header::find(&head, separator, self.header, &marks), Ok)?;
        findings.extend(header.findings.iter().cloned());
        layout.header_line = header.line;

        let sifts = !self.keep_all_rows && layout.format != Format::Libsvm;
        let mut body = Body::new(source, separator, header, marks, sifts)?;
        let notes = if sifts {
            footer::find(&body.tail()?, separator, &body.header, &body.marks)
        } else {
            None
        };
        body.end_line = notes.as_ref().map_or(usize::MAX, |(line, _)| *line);

        let convention = settle::Convention {
            stated: decimal,
            separator,
            is_workbook: layout.format == Format::Workbook,
        };
        let mut grid = settle::read(&body, convention)?;
        if let Some((lines, finding)) = totals::find(&grid).filter(|_| sifts) {
            findings.push(finding);
            body.skipped_lines = lines;
            drop(grid);
            grid = settle::read(&body, convention)?;
        }
        findings.extend(grid.remarks.findings());
        findings.extend(notes.map(|(_, finding)| finding));
        let mut table = describe::table(body, grid, convention, self, layout, findings)?;
        if let Some(sparse) = sparse {
            sparse.add_to(&mut table);
        }
        Ok(table)
    }

    fn head(&self, source: &Source) -> Result<Sample> {
        let line = self.header.line().unwrap_or(1);
        check::at_least("Reader::header_row", line, 1)?;
        Sample::head(source, line)
    }

    fn stated_separator(&self, head: &Sample) -> Result<Option<Separator>> {
        let separator = |letter: char| match u8::try_from(letter) {
            Ok(b' ') => Ok(separator::blanks(head)),
            Ok(byte) if separator::is_allowed(byte) => Ok(Separator::Byte(byte)),
            _ => Err(Error::setting(
                "Reader::separator",
                letter,
                "a tab, a space, or ASCII punctuation other than \" . + -",
            )),
        };
        self.separator.map(separator).transpose()
    }

    fn stated_decimal(&self) -> Result<Option<Decimal>> {
        match self.decimal {
            None => Ok(None),
            Some('.') => Ok(Some(Decimal::Point)),
            Some(',') => Ok(Some(Decimal::Comma)),
            Some(other) => Err(Error::setting(
                "Reader::decimal",
                other,
                "a point or a comma",
            )),
        }
    }

    fn stated_encoding(&self) -> Result<Option<&'static Encoding>> {
        let find = |name: &String| {
            Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
                Error::setting(
                    "Reader::encoding",
                    name,
                    "a name such as utf-8, windows-1252 or utf-16le",
                )
            })
        };
        self.encoding.as_ref().map(find).transpose()
    }
}

/// The finding that an encoding was guessed, with a word by which to judge the guess.
fn guessed_encoding(encoding: &str, head: &Sample) -> Finding {
    let mut words = head.text.split([' ', ',', ';', '|', '\t', '\r', '\n']);
    let example = words
        .find(|word| !word.is_ascii())
        .map(|word| format!(", which gives {}", quoted(word)));
    assumption(format!(
        "the text is not UTF-8, and its encoding was guessed to be {encoding}{}; if letters or signs look wrong, name \
         the right one with `Reader::encoding`",
        example.unwrap_or_default()
    ))
}

fn check_held(bytes: usize) -> Result<()> {
    check::limit(
        "bytes to hold in memory",
        bytes,
        limits::HELD_BYTES,
        "save the table as a UTF-8 CSV file, and name it",
    )
}
