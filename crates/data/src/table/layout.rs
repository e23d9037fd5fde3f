//! How a file was read.

use std::fmt;

use serde::Serialize;

use crate::wording::quoted;

/// The kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// CSV, TSV and their like.
    Separated,
    /// Columns set apart by spaces.
    Aligned,
    /// An xlsx, xls or ods workbook.
    Workbook,
    /// LIBSVM's `label index:value …`.
    Libsvm,
    /// Weka's ARFF.
    Arff,
    /// Apache Parquet, which the command converts for the reader.
    Parquet,
}

/// How a file was read. It prints as one phrase.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The kind of file.
    pub format: Format,
    /// The encoding of a text file.
    pub encoding: Option<String>,
    /// The character between cells, in separated text of more than one column.
    pub separator: Option<char>,
    /// The decimal mark.
    pub decimal: char,
    /// The line that names the columns, from 1, if there is one.
    pub header_line: Option<usize>,
    /// The workbook's sheet.
    pub sheet: Option<String>,
}

impl Layout {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            encoding: None,
            separator: None,
            decimal: '.',
            header_line: None,
            sheet: None,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![match (self.format, self.separator) {
            (Format::Workbook, _) => format!(
                "workbook, sheet {}",
                quoted(self.sheet.as_deref().unwrap_or(""))
            ),
            (Format::Libsvm, _) => "LIBSVM text".into(),
            (Format::Arff, _) => "ARFF text".into(),
            (Format::Parquet, _) => "Parquet".into(),
            (Format::Aligned, _) => "text aligned with spaces".into(),
            (Format::Separated, Some(',')) => "comma-separated text".into(),
            (Format::Separated, Some(';')) => "semicolon-separated text".into(),
            (Format::Separated, Some('\t')) => "tab-separated text".into(),
            (Format::Separated, Some(other)) => {
                format!("text separated by `{}`", other.escape_debug())
            }
            (Format::Separated, None) => "one column of text".into(),
        }];
        parts.extend(self.encoding.clone());
        if matches!(self.format, Format::Separated | Format::Aligned) {
            parts.push(
                if self.decimal == ',' {
                    "decimal comma"
                } else {
                    "decimal point"
                }
                .into(),
            );
        }
        let unit = if self.format == Format::Workbook {
            "row"
        } else {
            "line"
        };
        match self.header_line {
            _ if matches!(self.format, Format::Arff | Format::Parquet) => {}
            Some(line) => parts.push(format!("header on {unit} {line}")),
            None => parts.push("no header".into()),
        }
        formatter.write_str(&parts.join(", "))
    }
}
