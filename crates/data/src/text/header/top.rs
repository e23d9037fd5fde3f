//! What the first rows of a file hold, and which of them are titles or data.

use std::collections::HashSet;

use crate::cell::{Decimal, MissingMarks, is_value, number};
use crate::text::sample::usual_width;
use crate::text::{Row, Separator};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Nothing,
    Value,
    Words,
}

/// The first rows of a file.
pub(super) struct Top<'a> {
    pub rows: &'a [Row<'a>],
    pub cells: Vec<Vec<String>>,
    pub contents: Vec<Vec<Content>>,
    /// The usual number of fields, and how many columns have anything in them.
    pub width: usize,
    pub used: usize,
    pub holds_values: Vec<bool>,
    separator: Separator,
}

impl<'a> Top<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], separator: Separator, marks: &MissingMarks) -> Self {
        let content = |cell: &String| match cell {
            // Nobody writes an amount so.
            _ if cell.trim_matches(|letter: char| !letter.is_ascii_digit()) == "000"
                && cell.len() > 3
                && !cell.starts_with('.') =>
            {
                Content::Words
            }
            _ if is_value(cell) => Content::Value,
            _ if cell.is_empty() || marks.covers_value(cell) => Content::Nothing,
            _ => Content::Words,
        };
        let cells: Vec<Vec<String>> = rows.iter().map(|row| uncommented(row, separator)).collect();
        let mut contents: Vec<Vec<Content>> = cells
            .iter()
            .map(|row| row.iter().map(content).collect())
            .collect();
        let width = usual_width(rows);
        name_periods(&cells, &mut contents);

        let mut body: Vec<usize> = (0..rows.len())
            .filter(|&row| cells[row].len() >= width)
            .collect();
        body.drain(..usize::from(body.len() > 1));
        // Words above the first value are titles and headers, and say nothing about the columns.
        let first_value = body
            .iter()
            .position(|&row| contents[row].contains(&Content::Value));
        body.drain(..first_value.unwrap_or(0));
        let count = |column: usize, wanted| {
            body.iter()
                .filter(|&&row| contents[row][column] == wanted)
                .count()
        };
        let holds_values = (0..width)
            .map(|column| count(column, Content::Value) >= count(column, Content::Words).max(1))
            .collect();
        let used = (0..width)
            .filter(|&column| body.iter().any(|&row| !cells[row][column].is_empty()))
            .count();
        Self {
            rows,
            cells,
            contents,
            width,
            used,
            holds_values,
            separator,
        }
    }

    pub(super) fn filled(&self, row: usize) -> usize {
        self.cells[row]
            .iter()
            .filter(|cell| !cell.is_empty())
            .count()
    }

    /// How many of a row's cells above columns of values have this content.
    pub(super) fn above_values(&self, row: usize, wanted: Content) -> usize {
        self.contents[row]
            .iter()
            .zip(&self.holds_values)
            .filter(|&(&content, &holds)| holds && content == wanted)
            .count()
    }

    /// Whether a row is too bare to be the header or the first row of data.
    pub(super) fn is_title(&self, row: usize) -> bool {
        let fields = self.cells[row].len();
        let filled = self.filled(row);
        let is_above_values = self
            .contents
            .get(row + 1)
            .is_some_and(|next| next.get(1) == Some(&Content::Value));
        let may_lack_one_name = fields == 2 && self.used == 2 && is_above_values;
        let is_lone_text = filled == 1
            && self.used > 1
            && self.contents[row][0] == Content::Words
            && !may_lack_one_name;
        let is_narrow = fields < self.width && 2 * filled <= self.used;
        ((is_lone_text || is_narrow) && !self.is_short_header(row))
            || (filled == 1 && self.used > 2)
            || self.is_note_above_aligned(row)
            || (self.rows[row].raw.starts_with("# ") && fields != self.width)
    }

    /// Whether a row is a sentence above columns that are aligned with spaces, whose words only look like cells.
    fn is_note_above_aligned(&self, row: usize) -> bool {
        let is_aligned = |row: &Row| row.raw.trim().contains("  ") || row.raw.contains('\t');
        let text = self.rows[row].raw.trim_end();
        let is_sentence =
            text.ends_with('.') || text.contains(": ") || self.cells[row].len() > self.width;
        let is_header = |below: usize| {
            is_aligned(&self.rows[below])
                && self.cells[below].len() == self.width
                && !self.contents[below].contains(&Content::Value)
        };
        self.separator.is_blank()
            && (is_sentence || !is_aligned(&self.rows[row]) && self.cells[row].len() != self.width)
            && (row + 1..self.rows.len()).any(is_header)
            && !(0..row).any(is_header)
    }

    pub(super) fn is_data(&self, row: usize) -> bool {
        self.above_values(row, Content::Value) > self.above_values(row, Content::Words)
            && !self.is_title(row)
    }

    /// Whether a row lacks just one name, above a first column that numbers or quotes the rows, as R and pandas write.
    pub(super) fn is_short_header(&self, row: usize) -> bool {
        let below = &self.rows[row + 1..];
        if self.cells[row].len() + 1 != self.width
            || below.is_empty()
            || self.contents[row].contains(&Content::Value)
        {
            return false;
        }
        let labels: Vec<&str> = self.cells[row + 1..]
            .iter()
            .map(|cells| cells[0].as_str())
            .collect();
        let is_count_from = |first: usize| {
            labels
                .iter()
                .zip(first..)
                .all(|(label, count)| label.parse() == Ok(count))
        };
        let is_indented = self.rows[row].raw.starts_with(' ');
        let are_names =
            self.width > 2 && (is_indented || !self.holds_values[0] || below[0].fields[0].quoted);
        let is_marked = self.width > 2 || is_indented || self.rows[row].fields[0].quoted;
        // Rows that end in a separator have one field more as well, and that field is empty.
        let uses_last_field = self.cells[row + 1..]
            .iter()
            .any(|cells| cells.last().is_some_and(|cell| !cell.is_empty()));
        below.iter().all(|below| below.fields.len() == self.width)
            && uses_last_field
            && labels.iter().collect::<HashSet<_>>().len() == labels.len()
            && is_marked
            && (are_names || is_count_from(0) || is_count_from(1))
    }
}

/// Makes words of dates that stand above columns of numbers, as `Jan-24` and `2024-Q1` do in a header.
fn name_periods(cells: &[Vec<String>], contents: &mut [Vec<Content>]) {
    const ROWS_BELOW: usize = 3;
    let is_number = |cell: &String| number::parse(cell, Decimal::Point).is_some();
    for (row, contents) in contents.iter_mut().enumerate() {
        let below = &cells[row + 1..cells.len().min(row + 1 + ROWS_BELOW)];
        let is_period = |&column: &usize| {
            contents[column] == Content::Value
                && !is_number(&cells[row][column])
                && !below.is_empty()
                && below
                    .iter()
                    .all(|cells| cells.get(column).is_some_and(is_number))
        };
        let periods: Vec<usize> = (0..contents.len()).filter(is_period).collect();
        if periods.len() >= 2 {
            periods
                .into_iter()
                .for_each(|column| contents[column] = Content::Words);
        }
        if contents
            .iter()
            .filter(|&&content| content == Content::Value)
            .count()
            > contents.len() / 2
        {
            break;
        }
    }
}

/// A row's cells, less the `#` that NumPy and gnuplot put before a header.
fn uncommented(row: &Row, separator: Separator) -> Vec<String> {
    let mut cells = row.cells();
    if let Some(name) = cells[0]
        .strip_prefix("# ")
        .filter(|name| !name.starts_with("of "))
    {
        cells[0] = name.into();
    } else if separator.is_blank() && cells.len() > 1 && cells[0] == "#" {
        cells.remove(0);
    }
    cells
}
