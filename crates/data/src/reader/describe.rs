//! From what was seen of each column to its kind, and to whatever the user should know about it.

use std::sync::Arc;

use aula_base::{DateOrder, Finding, Result};
use rayon::prelude::*;

use super::body::{Body, Grid, Seen, recode};
use super::settle::{Convention, shown_decimal};

use super::words::{self, Word};
use super::{Layout, Reader, dates, numbers, read_dates};
use crate::cell::{Decimal, MissingMarks, number};
use crate::levels::mean_words;
use crate::limits;
use crate::table::{ColumnKind, Table, TableColumn};
use crate::text::header::distinct_names;
use crate::wording::assumption;

/// Texts of this many words, on average, are free text and not levels, even if many of them repeat.
const WORDS_IN_A_SENTENCE: f64 = 8.0;

pub(super) fn table(
    body: Body,
    mut grid: Grid,
    convention: Convention,
    reader: &Reader,
    mut layout: Layout,
    mut findings: Vec<Finding>,
) -> Result<Table> {
    // Separators at the start or end of every line make columns with neither a name nor a cell.
    let is_real =
        |&slot: &usize| !body.header.cells[slot].is_empty() || !is_empty(&grid.columns[slot]);
    let slots: Vec<usize> = (0..body.width()).filter(is_real).collect();
    let span = slots.first().map_or(0, |&first| first)..slots.last().map_or(0, |&last| last + 1);
    let (names, renamed) = distinct_names(
        &body.header.cells[span.clone()]
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>(),
    );
    findings.extend(renamed);

    let tallies = grid.columns.iter().filter_map(|seen| {
        if let Seen::Numbers(tally) = seen {
            Some(tally)
        } else {
            None
        }
    });
    let in_file = shown_decimal(tallies);
    layout.decimal = convention
        .stated
        .or(in_file)
        .unwrap_or(Decimal::Point)
        .mark();

    let describe = |&slot: &usize| {
        let is_unnamed = body.header.line.is_some() && body.header.cells[slot].is_empty();
        let mut column = TableColumn::new(names[slot - span.start].clone(), slot, is_unnamed);
        let new_codes = match &grid.columns[slot] {
            Seen::Numbers(tally) => {
                numbers::describe(&mut column, tally, &grid, convention, in_file);
                None
            }
            Seen::Words(words) => Some((
                slot,
                words_of(
                    &mut column,
                    &words.list(),
                    grid.lines.len(),
                    &body.marks,
                    reader.date_order,
                ),
            )),
        };
        column
            .notes
            .iter_mut()
            .for_each(|note| note.columns = vec![column.name.clone()]);
        (column, new_codes)
    };
    let (columns, new_codes): (Vec<TableColumn>, Vec<_>) = slots
        .par_iter()
        .with_min_len(if grid.lines.len() < 10_000 { 1000 } else { 1 })
        .map(describe)
        .unzip();
    recode(
        &mut grid.values,
        body.width(),
        &new_codes.into_iter().flatten().collect::<Vec<_>>(),
    );

    Ok(Table {
        body: Arc::new(body),
        sparse: None,
        values: grid.values,
        lines: grid.lines,
        columns,
        layout,
        findings,
        reader: reader.clone(),
    })
}

fn is_empty(seen: &Seen) -> bool {
    matches!(seen, Seen::Numbers(tally) if tally.numbers == 0 && tally.others == 0 && tally.marks.is_empty())
}

/// Describes a column of dates, categories or text, and returns each word's value in the matrix.
fn words_of(
    column: &mut TableColumn,
    words: &[Word],
    n_rows: usize,
    marks: &MissingMarks,
    order: Option<DateOrder>,
) -> Vec<f64> {
    let (missing, values) = if dates::are_dates(words, marks) {
        let dates = read_dates(&column.name, words, marks, order, None);
        column.kind = ColumnKind::Date;
        column.problem = dates.problem;
        column.date_order = dates.order;
        (
            words
                .iter()
                .map(|word| marks.covers_value(word.text))
                .collect(),
            dates.days,
        )
    } else {
        let (missing, note) = words::missing_words(&column.name, words, marks);
        column.notes.extend(note);
        let codes = categories_or_text(column, words, &missing);
        (missing, codes)
    };
    let marked = || {
        words
            .iter()
            .zip(&missing)
            .filter(|(_, missing)| **missing)
            .map(|(word, _)| word)
    };
    column.marks = marked().map(|word| word.text.into()).collect();
    column.missing = n_rows - words.iter().map(|word| word.count).sum::<usize>()
        + marked().map(|word| word.count).sum::<usize>();
    values
}

fn categories_or_text(column: &mut TableColumn, words: &[Word], missing: &[bool]) -> Vec<f64> {
    let present = || {
        words
            .iter()
            .zip(missing)
            .filter(|(_, missing)| !**missing)
            .map(|(word, _)| word)
    };
    let (distinct, cells) = (
        present().count(),
        present().map(|word| word.count).sum::<usize>(),
    );
    column.first_word = present()
        .find(|word| number::parse(word.text, Decimal::Point).is_none())
        .map(Word::example);

    let texts: Vec<&str> = present().map(|word| word.text).collect();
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
    let categories = words::categories(&column.name, words, missing);
    column.notes.extend(categories.findings);
    let numbers = present().filter(|word| number::parse(word.text, Decimal::Point).is_some());
    if let Some(word) = column
        .first_word
        .as_ref()
        .filter(|_| 4 * numbers.map(|word| word.count).sum::<usize>() >= cells)
    {
        column.notes.push(assumption(format!(
            "{}, so its numbers were taken as categories too; if that cell means missing, name it in `Reader::missing_marks`",
            word.in_column(&column.name)
        )));
    }
    column.is_unique_code = distinct == cells;
    (column.kind, column.levels) = (ColumnKind::Category, Some(categories.levels));
    categories.codes
}
