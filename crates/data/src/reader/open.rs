//! Telling a file's format, encoding and separator, and where its rows lie.

use aula_base::{Error, Finding, Result, check};
use encoding_rs::{Encoding, UTF_8};

use super::Reader;
use super::formats::{self, arff, libsvm, workbook, write_cell};
use super::input::Input;
use super::prepared::Prepared;
use crate::cell::{Decimal, MissingMarks, tidy};
use crate::limits;
use crate::parse::inference::Convention;
use crate::parse::{Body, RowRules};
use crate::table::{Format, Layout, ReadSettings};
use crate::text::header::{self, Header};
use crate::text::{Sample, Separator, Source, footer, separator};
use crate::wording::{assumption, quoted};

/// Text whose separator, and perhaps header, are known.
pub(super) struct Opened {
    source: Source,
    layout: Layout,
    separator: Separator,
    decimal: Option<Decimal>,
    top: Top,
    sparse: Option<libsvm::SparseColumns>,
    findings: Vec<Finding>,
}

/// The header, or the first lines in which to look for it.
enum Top {
    Known(Header),
    Unknown(Sample),
}

impl Opened {
    /// Tab-separated text that stands for a format with its own header and with decimal points.
    fn rewritten(text: String, header: Header, layout: Layout) -> Result<Self> {
        Ok(Self {
            source: Source::from_text(text)?,
            layout,
            separator: Separator::Byte(b'\t'),
            decimal: Some(Decimal::Point),
            top: Top::Known(header),
            sparse: None,
            findings: Vec::new(),
        })
    }

    /// CSV that a program wrote, so that nothing about it needs to be guessed.
    fn of_parquet_rows(input: &Input) -> Result<Self> {
        let source = match input.utf8_on_disk()? {
            Some(source) => source,
            None => Source::decode(&input.whole()?, Some(UTF_8))?.0,
        };
        let separator = Separator::Byte(b',');
        let head = Sample::head(&source, 1)?;
        let Some(names) = head.rows(separator).next() else {
            return Err(Error::Unreadable(
                "the file has no columns; give a table".into(),
            ));
        };
        check::limit(
            "columns",
            names.fields.len(),
            limits::COLUMNS,
            "keep fewer columns",
        )?;
        let header = Header {
            // Messages then count the rows from 1, as the file has no lines.
            data_start: (names.next.0, 1),
            ..Header::named(names.cells())
        };
        Ok(Self {
            source,
            layout: Layout::new(Format::Parquet),
            separator,
            decimal: Some(Decimal::Point),
            top: Top::Known(header),
            sparse: None,
            findings: Vec::new(),
        })
    }

    pub fn of_record(record: &[(String, String)]) -> Result<Self> {
        let mut names = Vec::new();
        let mut text = String::new();
        for (name, cell) in record {
            names.push(tidy(name).into_owned());
            write_cell(&mut text, &tidy(cell));
            text.push('\t');
        }
        // With this cell, a record that holds only missing values is not taken for an empty line.
        names.push("(record)".into());
        text.push('1');
        Self::rewritten(text, Header::named(names), Layout::new(Format::Separated))
    }
}

impl Reader {
    pub(super) fn open(&self, input: &Input) -> Result<Opened> {
        if !self.is_parquet && formats::is_workbook(input.start())? {
            return self.open_workbook(&input.whole()?);
        }
        if self.sheet.is_some() {
            return Err(Error::Unreadable(
                "this file is not a workbook; leave out `Reader::sheet`".into(),
            ));
        }
        if self.is_parquet {
            return Opened::of_parquet_rows(input);
        }
        let stated = self.stated_encoding()?;
        if stated.is_none_or(|encoding| encoding == UTF_8)
            && let Some(source) = input.utf8_on_disk()?
        {
            return self.open_text(source, UTF_8.name());
        }
        let bytes = input.whole()?;
        let (source, encoding) = Source::decode(&bytes, stated)?;
        let is_guess =
            stated.is_none() && Encoding::for_bom(&bytes).is_none() && encoding != UTF_8.name();
        let guess = is_guess.then(|| self.head(&source)).transpose()?;
        let mut opened = self.open_text(source, encoding)?;
        opened
            .findings
            .extend(guess.map(|head| guessed_encoding(encoding, &head)));
        Ok(opened)
    }

    fn open_workbook(&self, bytes: &[u8]) -> Result<Opened> {
        let sheet = workbook::read(bytes, self.sheet.as_deref(), self.stated_decimal()?)?;
        let source = Source::from_text(sheet.text)?;
        Ok(Opened {
            top: Top::Unknown(self.head(&source)?),
            source,
            layout: Layout {
                sheet: Some(sheet.name),
                ..Layout::new(Format::Workbook)
            },
            separator: Separator::Byte(b'\t'),
            decimal: sheet.decimal,
            sparse: None,
            findings: sheet.findings,
        })
    }

    fn open_text(&self, source: Source, encoding: &str) -> Result<Opened> {
        let layout = |format| Layout {
            encoding: Some(encoding.into()),
            ..Layout::new(format)
        };
        let mut head = self.head(&source)?;
        formats::check_is_table(&head.text)?;

        if arff::is_arff(&head.text) {
            let (text, header) = arff::read(&source)?;
            return Opened::rewritten(text, header, layout(Format::Arff));
        }
        if self.separator.is_none() && self.header.line().is_none() && libsvm::is_libsvm(&head.text)
        {
            let file = libsvm::read(&source, self.trained.as_ref())?;
            return Ok(Opened {
                sparse: file.sparse,
                ..Opened::rewritten(file.text, file.header, layout(Format::Libsvm))?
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
            top: Top::Unknown(head),
            sparse: None,
            findings: Vec::new(),
        })
    }

    /// Finds the header and any notes below the table.
    pub(super) fn prepare(&self, mut opened: Opened) -> Result<Prepared> {
        let decimal = opened.decimal.unwrap_or(Decimal::Point);
        let marks = MissingMarks::new(self.missing_marks.as_deref(), decimal);
        // A format that has its own header has no room for comments, totals or footnotes.
        let skips_notes = !self.keep_all_rows && matches!(opened.top, Top::Unknown(_));
        let header = match opened.top {
            Top::Known(header) => header,
            Top::Unknown(head) => header::find(&head, opened.separator, self.header, &marks)?,
        };
        opened.findings.extend(header.findings.iter().cloned());
        opened.layout.header_line = header.line;

        let rules = RowRules {
            separator: opened.separator,
            skips_notes,
            header,
            marks,
            end_line: usize::MAX,
            skipped_lines: Vec::new(),
        };
        let mut body = Body::new(opened.source, rules)?;
        if skips_notes
            && let Some((line, finding)) = footer::find(
                &body.tail()?,
                opened.separator,
                &body.rules.header,
                &body.rules.marks,
            )
        {
            body.rules.end_line = line;
            opened.findings.push(finding);
        }
        Ok(Prepared {
            body,
            convention: Convention {
                stated: opened.decimal,
                separator: opened.separator,
                is_workbook: opened.layout.format == Format::Workbook,
            },
            settings: ReadSettings {
                decimal: self.decimal,
                date_order: self.date_order,
                reading: self.reading(&opened.layout),
            },
            layout: opened.layout,
            sparse: opened.sparse,
            findings: opened.findings,
        })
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
