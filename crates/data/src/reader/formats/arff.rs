//! Weka's ARFF: `@attribute` lines that name the columns, then `@data` and the rows.

use aula_base::{Error, Result, check};

use super::write_cell;
use crate::cell::tidy;
use crate::limits;
use crate::text::header::Header;
use crate::text::{Cursor, Separator, Source};
use crate::wording::{counted, quoted};

pub(crate) fn is_arff(start: &str) -> bool {
    let mut lines = start.split(['\r', '\n']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('%'));
    first.is_some_and(|line| after_keyword(line, "@relation").is_some())
}

/// The file as tab-separated text with the same line numbers, and its header.
pub(crate) fn read(source: &Source) -> Result<(String, Header)> {
    let mut file = Arff {
        header: Header::named(Vec::new()),
        defaults: Vec::new(),
        is_in_data: false,
        text: String::new(),
    };
    let most_rows = source.chunks.iter().map(|chunk| chunk.most_rows).sum();
    let mut buffer = Vec::new();
    let mut next_line = 1;
    for chunk in &source.chunks {
        let text = source.text(chunk.bytes.clone(), &mut buffer)?;
        let mut cursor = Cursor::new(text, chunk.first_line, Separator::None);
        while cursor.next_record() {
            let line = cursor.line;
            file.text.extend((next_line..line).map(|_| '\n'));
            next_line = line;
            let was_in_data = file.is_in_data;
            file.read_line(cursor.rest_of_line().trim())
                .map_err(|fault| Error::Unreadable(format!("line {line} {fault}")))?;
            if file.is_in_data && !was_in_data {
                check::limit(
                    "columns",
                    file.defaults.len(),
                    limits::COLUMNS,
                    "keep fewer columns",
                )?;
                limits::check_cells(usize::saturating_sub(most_rows, line), file.defaults.len())?;
            }
            let remedy = "give fewer rows or columns";
            check::limit(
                "bytes in the table",
                file.text.len(),
                limits::HELD_BYTES,
                remedy,
            )?;
        }
    }
    if !file.is_in_data || file.defaults.is_empty() {
        return Err(Error::Unreadable(
            "the ARFF file needs `@attribute` lines and then `@data`; copy or export it again"
                .into(),
        ));
    }
    Ok((file.text, file.header))
}

/// What is wrong with a line, as the rest of a sentence.
type Parsed<T> = std::result::Result<T, String>;

struct Arff {
    header: Header,
    /// For each column, what a sparse row means by leaving it out: 0, or the first level.
    defaults: Vec<String>,
    is_in_data: bool,
    text: String,
}

impl Arff {
    fn read_line(&mut self, line: &str) -> Parsed<()> {
        if line.is_empty() || line.starts_with('%') {
            Ok(())
        } else if self.is_in_data {
            self.read_row(line)
        } else if let Some(rest) = after_keyword(line, "@attribute") {
            self.read_attribute(rest)
        } else if after_keyword(line, "@data").is_some() {
            self.is_in_data = true;
            Ok(())
        } else if after_keyword(line, "@relation").is_some() {
            Ok(())
        } else {
            Err(format!(
                "has {} before `@data`; start a comment with %",
                quoted(line)
            ))
        }
    }

    fn read_attribute(&mut self, text: &str) -> Parsed<()> {
        let (name, kind) = next_value(text, &[' ', '\t', '{'])?;
        if after_keyword(kind, "relational").is_some() {
            return Err(
                "has a relational attribute, which is a table of its own; export a flat table"
                    .into(),
            );
        }
        let mut default = "0".to_owned();
        if let Some(levels) = kind.strip_prefix('{') {
            self.header.categories.push(self.defaults.len());
            default = next_value(levels, &[',', '}'])?.0;
        } else if after_keyword(kind, "string").is_some() {
            default.clear();
        }
        self.header.cells.push(name);
        self.defaults.push(default);
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Parsed<()> {
        let cells = match line.strip_prefix('{') {
            Some(pairs) => self.sparse_row(pairs)?,
            None => dense_row(line)?,
        };
        if cells.len() != self.defaults.len() {
            return Err(format!(
                "has {} for {}; give one for each, and any weight as an attribute",
                counted(cells.len(), "value"),
                counted(self.defaults.len(), "attribute")
            ));
        }
        for (position, cell) in cells.iter().enumerate() {
            if position > 0 {
                self.text.push('\t');
            }
            write_cell(&mut self.text, cell);
        }
        Ok(())
    }

    /// The cells of `1 X, 3 Y}`.
    fn sparse_row(&self, mut rest: &str) -> Parsed<Vec<String>> {
        let mut cells = self.defaults.clone();
        while !rest.trim_start().starts_with('}') {
            let (index, after_index) = next_value(rest, &[' ', '\t'])?;
            let Some(cell) = index.parse().ok().and_then(|at: usize| cells.get_mut(at)) else {
                return Err(format!(
                    "has {} where an attribute's position is needed; correct it",
                    quoted(&index)
                ));
            };
            let (value, after_value) = next_value(after_index, &[',', '}'])?;
            *cell = value;
            rest = after_value.strip_prefix(',').unwrap_or(after_value);
        }
        if rest.contains('{') {
            return Err("ends in a weight; give it as an attribute".into());
        }
        Ok(cells)
    }
}

fn dense_row(mut rest: &str) -> Parsed<Vec<String>> {
    let mut cells = Vec::new();
    while !rest.is_empty() && !rest.starts_with('%') {
        let (cell, after) = next_value(rest, &[',', '\t'])?;
        cells.push(cell);
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
    Ok(cells)
}

/// The first value, which is quoted or else stops at one of `ends`, and the text after it. A bare `?` is missing.
fn next_value<'a>(text: &'a str, ends: &[char]) -> Parsed<(String, &'a str)> {
    let text = text.trim_start();
    let Some(quote) = text
        .chars()
        .next()
        .filter(|first| matches!(first, '"' | '\''))
    else {
        let end = text.find(ends).unwrap_or(text.len());
        // A comment follows a space, and `50%` is a value.
        let end = text[..end].find(" %").unwrap_or(end);
        let value = tidy(&text[..end]);
        let value = if value == "?" { "" } else { &value };
        return Ok((value.into(), text[end..].trim_start()));
    };
    let mut value = String::new();
    let mut letters = text[1..].chars();
    while let Some(letter) = letters.next() {
        match letter {
            _ if letter == quote => {
                return Ok((tidy(&value).into(), letters.as_str().trim_start()));
            }
            '\\' => match letters.next() {
                Some('n' | 'r' | 't') => value.push(' '),
                escaped => value.extend(escaped),
            },
            _ => value.push(letter),
        }
    }
    Err(format!(
        "opens a quote with {quote} and does not close it; close it"
    ))
}

/// The rest of a line that starts with this word, in any case.
fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    let is_whole_word = !rest.starts_with(char::is_alphanumeric);
    (start.eq_ignore_ascii_case(keyword) && is_whole_word).then(|| rest.trim_start())
}
