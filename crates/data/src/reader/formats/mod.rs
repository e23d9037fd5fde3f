//! The formats that are rewritten as separated text, and the names of those that cannot be read.

pub(super) mod arff;
pub(super) mod libsvm;
pub(super) mod workbook;

use aula_base::{Error, Result};

const UNPACK: &str = "unpack it, or pipe its contents in";
const EXPORT: &str = "export the table as CSV or xlsx";
const NAME_OR_EXPORT: &str = "give its path to the `aula` command, or export the table as CSV";

/// How each kind of file begins, what it is, and what to do about it.
const OTHER_FORMATS: [(&[u8], &str, &str); 8] = [
    (b"\x1f\x8b", "compressed twice", UNPACK),
    (b"BZh91AY", "compressed with bzip2", UNPACK),
    (b"\xfd7zXZ", "compressed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", UNPACK),
    (b"PAR1\x15", "in the Parquet format", NAME_OR_EXPORT),
    (b"%PDF-", "a PDF document", EXPORT),
    (b"SQLite format 3", "an SQLite database", EXPORT),
    (b"\x89PNG", "an image", EXPORT),
];

pub(super) fn is_workbook(start: &[u8]) -> Result<bool> {
    match OTHER_FORMATS
        .iter()
        .find(|(signature, ..)| start.starts_with(signature))
    {
        Some((_, what, remedy)) => Err(Error::Unreadable(format!("the file is {what}; {remedy}"))),
        None => Ok(start.starts_with(b"PK\x03\x04") || start.starts_with(workbook::XLS_SIGNATURE)),
    }
}

/// Refuses text that would split into cells without being a table.
pub(super) fn check_is_table(text: &str) -> Result<()> {
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Error::Unreadable(format!(
            "the file holds zero bytes, so it is not plain text; if it is UTF-16, give `Reader::encoding(\"utf-16le\")`, or else {EXPORT}"
        )));
    }
    let start: String = text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .take(16)
        .collect::<String>()
        .to_lowercase();
    let starts_with = |openings: &[&str]| openings.iter().any(|opening| start.starts_with(opening));
    let what = if starts_with(&["{\"", "[{", "[["]) {
        "JSON"
    } else if starts_with(&["<?xml", "<!doctype", "<html", "<table"]) {
        "a web page or XML"
    } else {
        return Ok(());
    };
    Err(Error::Unreadable(format!("the file is {what}; {EXPORT}")))
}

/// Adds a cell to tab-separated text. It must hold no tab and no line break.
pub(super) fn write_cell(text: &mut String, cell: &str) {
    if cell.contains('"') {
        text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
    } else {
        text.push_str(cell);
    }
}
