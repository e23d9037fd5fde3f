//! A column that does not hold numbers: is it dates, categories or free text?

use aula_base::DateOrder;

use super::table_column::{ColumnKind, TableColumn};
use super::{categories, dates};
use crate::cell::{Decimal, MissingMarks, number};
use crate::levels::mean_words;
use crate::limits;
use crate::parse::Entry;
use crate::wording::assumption;

/// Texts of this many words, on average, are free text and not levels, even if many of them repeat.
const WORDS_IN_A_SENTENCE: f64 = 8.0;

/// Describes a column of dates, categories or text, and returns each entry's value in the matrix.
pub(crate) fn describe(
    column: &mut TableColumn,
    entries: &[Entry],
    n_rows: usize,
    marks: &MissingMarks,
    order: Option<DateOrder>,
) -> Vec<f64> {
    let (missing, values) = if dates::are_dates(entries, marks) {
        let dates = dates::read_dates(&column.name, entries, marks, order, None);
        column.kind = ColumnKind::Date;
        column.problem = dates.problem;
        column.date_order = dates.order;
        (
            entries
                .iter()
                .map(|entry| marks.covers_value(entry.text))
                .collect(),
            dates.days,
        )
    } else {
        let (missing, note) = categories::missing_entries(&column.name, entries, marks);
        column.notes.extend(note);
        let codes = categories_or_text(column, entries, &missing);
        (missing, codes)
    };
    let marked = || {
        entries
            .iter()
            .zip(&missing)
            .filter(|(_, missing)| **missing)
            .map(|(entry, _)| entry)
    };
    column.marks = marked().map(|entry| entry.text.into()).collect();
    column.missing = n_rows - entries.iter().map(|entry| entry.count).sum::<usize>()
        + marked().map(|entry| entry.count).sum::<usize>();
    values
}

fn categories_or_text(column: &mut TableColumn, entries: &[Entry], missing: &[bool]) -> Vec<f64> {
    let present = || {
        entries
            .iter()
            .zip(missing)
            .filter(|(_, missing)| !**missing)
            .map(|(entry, _)| entry)
    };
    let distinct = present().count();
    let cells = present().map(|entry| entry.count).sum::<usize>();
    column.first_string = present()
        .find(|entry| number::parse(entry.text, Decimal::Point).is_none())
        .map(Entry::example);

    let texts: Vec<&str> = present().map(|entry| entry.text).collect();
    let length = mean_words(&texts);

    if distinct > limits::LEVELS
        || (distinct > 60 && length >= WORDS_IN_A_SENTENCE)
        || (distinct > 20 && 2 * distinct > cells)
        || (distinct >= 5 && distinct == cells)
    {
        column.kind = ColumnKind::Text;
        column.is_unique_code = 10 * distinct >= 9 * cells && length <= 3.0;
        column.n_texts = distinct;
        column.is_prose = length >= 2.0;
        // The matrix tells the texts apart. They are read again from the file if they are used.
        let code = |(position, &missing)| if missing { f64::NAN } else { position as f64 };
        return missing.iter().enumerate().map(code).collect();
    }
    let categories = categories::categories(&column.name, entries, missing);
    column.notes.extend(categories.findings);
    let numbers = present().filter(|entry| number::parse(entry.text, Decimal::Point).is_some());
    if let Some(entry) = column
        .first_string
        .as_ref()
        .filter(|_| 4 * numbers.map(|entry| entry.count).sum::<usize>() >= cells)
    {
        column.notes.push(assumption(format!(
            "{}, so its numbers were taken as categories too; if that cell means missing, name it in `Reader::missing_marks`",
            entry.in_column(&column.name)
        )));
    }
    column.is_unique_code = distinct == cells;
    column.kind = ColumnKind::Category;
    column.levels = Some(categories.levels);
    categories.codes
}
