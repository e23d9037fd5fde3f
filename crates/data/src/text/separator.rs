//! Telling the separator: the one that gives even rows of cells that make sense.
//!
//! Even rows are not enough. `1,5;1,25;1,0` splits evenly at commas too, but into cells such as `5;1`.

use super::sample::usual_width;
use super::{Field, Row, Sample, Separator};
use crate::cell::is_value;

/// In order of preference, for ties.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
const ROWS_JUDGED: usize = 100;
const CELLS_JUDGED: usize = 30;

/// The separator named by a first line such as `sep=;`, which Excel understands.
pub(crate) fn declared(sample: &Sample) -> Option<Separator> {
    let first_line = sample
        .text
        .split(['\r', '\n'])
        .next()?
        .trim_matches('"')
        .to_ascii_lowercase();
    match first_line.strip_prefix("sep=")?.as_bytes() {
        [b' '] => Some(Separator::Spaces),
        &[byte] if is_allowed(byte) => Some(Separator::Byte(byte)),
        _ => None,
    }
}

/// Whether a byte can separate cells: it cannot be part of a number, a word or the quoting.
pub(crate) fn is_allowed(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"\".+-\r\n ".contains(&byte)
}

pub(crate) fn detect(sample: &Sample) -> Separator {
    let delimited = best(sample, DELIMITERS.map(Separator::Byte));
    let aligned = best(sample, [Separator::Gaps, Separator::Spaces]);
    let chosen = match (delimited, aligned) {
        // Splitting at blanks would swallow the empty cells between tabs.
        (Some(tabs), _) if tabs.separator == Separator::Byte(b'\t') && tabs.sensible > 0.9 => tabs,
        (Some(delimited), Some(aligned)) if aligned.score > delimited.score => aligned,
        (Some(fit), _) | (None, Some(fit)) => fit,
        (None, None) => return Separator::None,
    };
    if is_one_column(sample, chosen.separator) {
        Separator::None
    } else {
        chosen.separator
    }
}

/// Which kind of blank separates the cells, given that one does.
pub(crate) fn blanks(sample: &Sample) -> Separator {
    best(sample, [Separator::Gaps, Separator::Spaces])
        .map_or(Separator::Spaces, |fit| fit.separator)
}

#[derive(Clone, Copy)]
struct Fit {
    separator: Separator,
    /// The share of cells that show no sign of another separator.
    sensible: f64,
    score: f64,
}

fn best(sample: &Sample, candidates: impl IntoIterator<Item = Separator>) -> Option<Fit> {
    let fits = candidates
        .into_iter()
        .filter_map(|separator| fit(sample, separator));
    fits.reduce(|best, next| if next.score > best.score { next } else { best })
}

fn fit(sample: &Sample, separator: Separator) -> Option<Fit> {
    let rows: Vec<Row> = sample
        .rows(separator)
        .filter(|row| !row.raw.starts_with("# "))
        .take(ROWS_JUDGED)
        .collect();
    let width = usual_width(&rows);
    let split: Vec<&Row> = rows.iter().filter(|row| row.fields.len() > 1).collect();
    let even: Vec<&Row> = split
        .iter()
        .copied()
        .filter(|row| row.fields.len() == width)
        .collect();
    let has_values = |row: &Row| {
        row.fields
            .iter()
            .take(CELLS_JUDGED)
            .any(|field| is_value(&field.cell()))
    };
    let with_values = split.iter().filter(|row| has_values(row)).count();

    // A list of names splits at spaces, and here and there at commas, without being a table.
    let is_table = match separator {
        Separator::Spaces if with_values == 0 => even.len() == rows.len() && width > 2,
        Separator::Spaces => 2 * with_values >= rows.len(),
        _ => 2 * split.len() > rows.len() || (even.len() >= 2 && with_values > 0),
    };
    if even.is_empty() || !is_table {
        return None;
    }

    let sensible_share = |rows: &[&Row]| {
        let fields: Vec<&Field> = rows
            .iter()
            .flat_map(|row| row.fields.iter().take(CELLS_JUDGED))
            .collect();
        fields.iter().filter(|field| makes_sense(field)).count() as f64 / fields.len() as f64
    };
    let sensible = sensible_share(&split);
    let has_header = !has_values(even[0]) && sensible_share(&even[..1]) == 1.0;
    let evenness = (split.len() + even.len()) as f64 / (2 * rows.len()) as f64;
    Some(Fit {
        separator,
        sensible,
        score: evenness + sensible + if has_header { 0.4 } else { 0.0 },
    })
}

/// Whether a field shows no sign of being several cells, or a piece of one.
fn makes_sense(field: &Field) -> bool {
    let text = field.raw.trim();
    if field.quoted || (!text.contains(['\t']) && !text.contains("  ") && is_value(&field.cell())) {
        return true;
    }
    let is_prose = |at: usize| {
        text[at + 1..]
            .strip_prefix(' ')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    let has_delimiter = text.contains(['\t', '|', '"'])
        || text.match_indices([',', ';']).any(|(at, _)| !is_prose(at));
    let is_several_values = text.contains(' ') && text.split(' ').all(is_value);
    !has_delimiter && !is_several_values && !text.contains("  ")
}

/// Whether there is one name above whole lines such as `1,5` or `1 Feb 2024`, which only look separated.
fn is_one_column(sample: &Sample, separator: Separator) -> bool {
    let has_one_name = sample
        .rows(separator)
        .next()
        .is_some_and(|first| first.fields.len() == 1);
    let lines: Vec<Row> = sample
        .rows(Separator::None)
        .skip(1)
        .take(ROWS_JUDGED)
        .collect();
    let is_whole = |line: &&Row| !line.raw.contains('\t') && is_value(&line.fields[0].cell());
    has_one_name && 10 * lines.iter().filter(is_whole).count() >= 9 * lines.len()
}
