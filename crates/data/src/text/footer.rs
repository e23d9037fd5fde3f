//! Finding the notes below a table.

use std::collections::VecDeque;

use aula_base::Finding;

use super::header::Header;
use super::{Row, Sample, Separator};
use crate::cell::{MissingMarks, is_value};
use crate::wording::{Lines, quoted};

const MOST_NOTES: usize = 60;

/// How notes begin, in lower case.
const OPENINGS: [&str; 22] = [
    "source",
    "note",
    "nota",
    "fuente",
    "font:",
    "fonte",
    "quelle",
    "generated",
    "exported",
    "created",
    "printed",
    "downloaded",
    "last updated",
    "end of",
    "copyright",
    "©",
    "*",
    "†",
    "(",
    "[",
    "http",
    "#",
];

/// The first line of the notes that end the file, and the finding that reports them.
pub(crate) fn find(
    tail: &Sample,
    separator: Separator,
    header: &Header,
    marks: &MissingMarks,
) -> Option<(usize, Finding)> {
    let mut rows = VecDeque::new();
    for row in tail.rows(separator) {
        if rows.len() > MOST_NOTES {
            rows.pop_front();
        }
        rows.push_back(row);
    }
    let rows = &*rows.make_contiguous();
    // In a file with an empty line after every row, a gap means nothing.
    let gaps_matter = rows
        .iter()
        .any(|row| !row.after_gap && row.line > header.data_start.1);
    let shape = Shape {
        header,
        marks,
        separator,
    };

    let mut first = rows.len();
    for (index, row) in rows.iter().enumerate().skip(1).rev() {
        match shape.judge(row, &rows[..index]) {
            Look::Data => break,
            Look::Note => first = index,
            Look::Misfit if row.after_gap && gaps_matter => first = index,
            Look::Misfit => {}
        }
    }
    // A misfit is a note only below a gap or another note, which is where `first` stopped.
    let note = rows.get(first)?;
    let lines: Lines = rows[first..].iter().map(|row| row.line).collect();
    let rest = format!(
        " below the table, from {}; if that is data, give `Reader::keep_all_rows`",
        quoted(&note.words())
    );
    Some((note.line, lines.report("line", &rest)?))
}

enum Look {
    Data,
    /// Unlike the table's rows, but it could be one with cells missing.
    Misfit,
    Note,
}

struct Shape<'a> {
    header: &'a Header,
    marks: &'a MissingMarks,
    separator: Separator,
}

impl Shape<'_> {
    fn judge(&self, row: &Row, above: &[Row]) -> Look {
        let cells = row.cells();
        let width = self.header.cells.len();
        let named = self
            .header
            .cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .count();
        let used = if named > 0 { named } else { width };
        let Some(column) = cells.iter().position(|cell| !cell.is_empty()) else {
            return Look::Misfit;
        };
        let first = &cells[column];
        let is_word =
            |cell: &String| !cell.is_empty() && !is_value(cell) && !self.marks.covers_value(cell);
        let holds_values = |column: usize| {
            self.header
                .holds_values
                .get(column)
                .copied()
                .unwrap_or(false)
        };
        let words_among_values = (0..cells.len())
            .filter(|&at| holds_values(at) && is_word(&cells[at]))
            .count();
        let values_in_place = (0..cells.len())
            .filter(|&at| holds_values(at) && is_value(&cells[at]))
            .count();
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let cell_above = |row: &Row| {
            row.fields
                .get(column)
                .map(|field| field.cell().into_owned())
                .unwrap_or_default()
        };

        if self.separator.is_blank() && words_among_values > values_in_place.max(1) {
            return Look::Note;
        }
        if !is_word(first) || above.iter().any(|row| cell_above(row) == *first) {
            return Look::Data;
        }
        let lower = first.to_lowercase();
        let opens_note = OPENINGS.iter().any(|opening| lower.starts_with(opening))
            || lower.contains(": ")
            || lower.ends_with(':');
        let is_sentence = |text: &str| text.split(' ').count() >= 4;
        let stands_out = opens_note
            || (is_sentence(first)
                && !above
                    .first()
                    .is_some_and(|row| is_sentence(&cell_above(row))));
        let is_bare = used > 1 && (filled == 1 || 2 * filled <= used || cells.len() < used);

        let is_lone = filled == 1 && used > 1;
        if (is_lone && (stands_out || holds_values(column) || cells.len() < used))
            || (stands_out && words_among_values > 0 && words_among_values >= values_in_place)
            || (opens_note && (is_bare || cells.len() > width) && values_in_place <= 1)
        {
            Look::Note
        } else if is_bare || words_among_values > values_in_place {
            Look::Misfit
        } else {
            Look::Data
        }
    }
}
