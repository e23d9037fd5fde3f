//! From what was seen of each column to its kind, and to whatever the user should know about it.

use std::sync::Arc;

use aula_base::{DateOrder, Finding, Result};
use rayon::prelude::*;

use super::body::{Body, Grid, Seen, recode};
use super::settle::{Convention, Trust, shown_decimal};
use super::tally::Tally;
use super::words::{self, Word};
use super::{Layout, read_dates};
use crate::cell::{Decimal, MissingMarks, number};
use crate::table::{ColumnKind, Table, TableColumn};
use crate::text::header::distinct_names;
use crate::wording::{Example, assumption, counted, quoted};

/// With more distinct cells than this, a column is free text whatever its length.
const MOST_LEVELS: usize = 500;

pub(super) fn table(
    body: Body,
    mut grid: Grid,
    convention: Convention,
    date_order: Option<DateOrder>,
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
                numbers(&mut column, tally, &grid, convention, in_file);
                None
            }
            Seen::Words(words) => Some((
                slot,
                words_of(
                    &mut column,
                    &words.list(),
                    grid.lines.len(),
                    &body.marks,
                    date_order,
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
        values: grid.values,
        lines: grid.lines,
        columns,
        layout,
        findings,
        date_order,
    })
}

fn is_empty(seen: &Seen) -> bool {
    matches!(seen, Seen::Numbers(tally) if tally.numbers == 0 && tally.others == 0 && tally.marks.is_empty())
}

fn numbers(
    column: &mut TableColumn,
    tally: &Tally,
    grid: &Grid,
    convention: Convention,
    in_file: Option<Decimal>,
) {
    let (name, first) = (column.name.as_str(), &tally.first);
    let (decimal, trust) = convention.decimal(tally, in_file);
    let has_whole_numbers = || {
        grid.column(column.slot)
            .any(|value| value.fract() == 0.0 && value.abs() >= 10.0)
    };
    let is_doubtful = trust == Trust::Doubtful || (trust == Trust::Usual && has_whole_numbers());
    let doubt = first
        .with_two_readings
        .as_ref()
        .filter(|_| is_doubtful)
        .map(|example| {
            let [point, comma] =
                [Decimal::Point, Decimal::Comma].map(|decimal| value_of(example, decimal));
            format!(
                "{}, which is {point} with --decimal . and {comma} with --decimal , so give one",
                example.in_column(name)
            )
        });
    let problem = bad_cell(name, tally)
        .or_else(|| mixed_marks(name, tally, convention.stated))
        .or_else(|| mixed_units(name, tally));
    column.problem = problem.or(doubt);

    let mut notes = Vec::new();
    if let Some(example) = first
        .with_two_readings
        .as_ref()
        .filter(|_| trust == Trust::Likely)
    {
        let value = value_of(example, decimal);
        notes.push(format!(
            "{}, read as {value}; if its mark is a decimal one, say so with --decimal",
            example.in_column(name)
        ));
    }
    if let [("%", example)] = &first.units[..] {
        notes.push(format!(
            "{}, read as the fraction {}",
            example.in_column(name),
            value_of(example, decimal)
        ));
    }
    if let Some(example) = first
        .padded
        .as_ref()
        .filter(|example| example.text.len() > 2)
    {
        notes.push(format!(
            "{}, read as a number; if it is a code, give --categorical or --drop",
            example.in_column(name)
        ));
    }
    column.notes = notes.into_iter().map(assumption).collect();
    column.missing = grid.lines.len() - tally.numbers - tally.others;
    column.mean = Some(tally.sum / tally.numbers as f64)
        .filter(|mean| mean.is_finite() && column.problem.is_none());
    column.marks = tally.marks.clone();
    column.is_plain = column.problem.is_none() && first.padded.is_none() && first.units.is_empty();
}

fn value_of(example: &Example, decimal: Decimal) -> f64 {
    number::parse(&example.text, decimal).map_or(f64::NAN, |number| number.value)
}

fn bad_cell(name: &str, tally: &Tally) -> Option<String> {
    let place = tally.other_examples.first()?.in_column(name);
    let more = if tally.others > 1 {
        format!(" (one of {})", counted(tally.others, "such cell"))
    } else {
        String::new()
    };
    Some(format!(
        "{place}, which otherwise holds numbers{more}; correct it, mark it as missing with --na, or name the column in \
         --categorical or --drop"
    ))
}

fn mixed_marks(name: &str, tally: &Tally, stated: Option<Decimal>) -> Option<String> {
    match (&tally.first.with_point, &tally.first.with_comma, stated) {
        (Some(odd), _, Some(decimal @ Decimal::Comma))
        | (_, Some(odd), Some(decimal @ Decimal::Point)) => Some(format!(
            "{}, which does not fit the decimal mark `{}`; correct it, or check --decimal",
            odd.in_column(name),
            decimal.mark()
        )),
        (Some(point), Some(comma), None) => Some(format!(
            "{}; write one decimal mark throughout, and name it with --decimal",
            clash(name, point, comma)
        )),
        _ => None,
    }
}

fn mixed_units(name: &str, tally: &Tally) -> Option<String> {
    let is_sign_and_code =
        |sign: &str, code: &str| [("€", "EUR"), ("$", "USD"), ("£", "GBP")].contains(&(sign, code));
    let what = match (&tally.first.units[..], tally.bare_line) {
        ([(unit, first), (other, second)], _)
            if !is_sign_and_code(unit, other) && !is_sign_and_code(other, unit) =>
        {
            clash(name, first, second)
        }
        ([("%", percent)], Some(line)) => format!(
            "{}, but line {line} has no percent sign",
            percent.in_column(name)
        ),
        _ => return None,
    };
    Some(format!(
        "{what}; write one unit throughout, or name the column in --drop"
    ))
}

fn clash(name: &str, one: &Example, other: &Example) -> String {
    let (earlier, later) = if one.line < other.line {
        (one, other)
    } else {
        (other, one)
    };
    format!(
        "{}, but line {} has {}",
        later.in_column(name),
        earlier.line,
        quoted(&earlier.text)
    )
}

/// Describes a column of dates, categories or text, and returns each word's value in the matrix.
fn words_of(
    column: &mut TableColumn,
    words: &[Word],
    n_rows: usize,
    marks: &MissingMarks,
    order: Option<DateOrder>,
) -> Vec<f64> {
    let (missing, values) = if words::are_dates(words, marks) {
        let dates = read_dates(&column.name, words, marks, order, None);
        (column.kind, column.problem, column.date_order) =
            (ColumnKind::Date, dates.problem, Some(dates.order));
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

    if distinct > MOST_LEVELS
        || (distinct > 20 && 2 * distinct > cells)
        || (distinct >= 5 && distinct == cells)
    {
        column.kind = ColumnKind::Text;
        let is_short = |word: &Word| word.text.split(' ').count() <= 3;
        column.is_unique_code = 10 * distinct >= 9 * cells && present().take(100).all(is_short);
        // Text is seldom used, so it is read again if it is. The matrix only says which cells are missing.
        return missing
            .iter()
            .map(|&missing| if missing { f64::NAN } else { 0.0 })
            .collect();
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
            "{}, so its numbers were taken as categories too; if that cell means missing, name it in --na",
            word.in_column(&column.name)
        )));
    }
    column.is_unique_code = distinct == cells;
    (column.kind, column.levels) = (ColumnKind::Category, Some(categories.levels));
    categories.codes
}
