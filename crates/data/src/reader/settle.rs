//! Deciding which columns hold numbers, and with which decimal mark.
//!
//! The decision rests on every cell. The first rows only give a guess, which saves reading the file twice.

use std::borrow::Cow;

use aula_base::{Error, Result};

use super::body::{Body, Grid, Mode, Seen};
use super::tally::{FEW, Tally};
use super::{Word, disguised};
use crate::cell::{Decimal, MissingMarks, number};
use crate::text::Separator;

/// What is known about a file's numbers before any is read.
#[derive(Debug, Clone, Copy)]
pub(super) struct Convention {
    pub stated: Option<Decimal>,
    pub separator: Separator,
    pub is_workbook: bool,
}

/// How far to trust the reading of a number such as `1,234`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Sure,
    /// Sure, unless the column also holds whole numbers, as it would if the point marked thousands.
    Usual,
    Likely,
    Doubtful,
}

pub(super) fn read(body: &Body, convention: Convention) -> Result<Grid> {
    let first_guess = Mode::Numbers {
        decimal: convention.stated.unwrap_or(Decimal::Point),
        dash_is_zero: false,
    };
    let mut modes = vec![first_guess; body.width()];
    if let Some(start) = body.read_start(&modes) {
        modes = best_modes(&start?, convention, &body.marks);
    }
    let mut grid = body.read(&modes)?;
    let best = best_modes(&grid, convention, &body.marks);
    if grid
        .columns
        .iter()
        .zip(&best)
        .any(|(seen, &mode)| !serves(seen, mode))
    {
        drop(grid);
        grid = body.read(&best)?;
    }
    if grid.lines.is_empty() {
        let message = "the file has a header and no rows; add rows, or give `Reader::no_header` if that line is data";
        return Err(Error::Unreadable(message.into()));
    }
    Ok(grid)
}

/// Whether reading a column again in `mode` would change nothing.
fn serves(seen: &Seen, mode: Mode) -> bool {
    match (seen, mode) {
        (
            Seen::Numbers(tally),
            Mode::Numbers {
                decimal,
                dash_is_zero,
            },
        ) => {
            (tally.decimal == decimal || tally.first.with_two_readings.is_none())
                && (tally.dash_is_zero == dash_is_zero || tally.first.dash.is_none())
        }
        (seen, mode) => matches!((seen, mode), (Seen::Words(_), Mode::Words)),
    }
}

fn best_modes(grid: &Grid, convention: Convention, marks: &MissingMarks) -> Vec<Mode> {
    let tallies: Vec<Option<Cow<Tally>>> = (0..grid.columns.len())
        .map(|column| tally_if_numbers(grid, column, convention, marks))
        .collect();
    let in_file = shown_decimal(tallies.iter().flatten().map(AsRef::as_ref));
    let mode = |tally: &Tally| Mode::Numbers {
        decimal: convention.decimal(tally, in_file).0,
        dash_is_zero: tally.is_accounting,
    };
    tallies
        .iter()
        .map(|tally| tally.as_deref().map_or(Mode::Words, mode))
        .collect()
}

/// A column's tally if it holds numbers, whichever way it was read.
fn tally_if_numbers<'a>(
    grid: &'a Grid,
    column: usize,
    convention: Convention,
    marks: &MissingMarks,
) -> Option<Cow<'a, Tally>> {
    match &grid.columns[column] {
        Seen::Numbers(tally) => {
            holds_numbers(tally, grid.column(column)).then_some(Cow::Borrowed(tally))
        }
        Seen::Words(words) => {
            let mut tally = Tally::new(convention.stated.unwrap_or(Decimal::Point), false);
            let add = |word: &Word| tally.add(word.text, word.count, word.line, marks);
            let values: Vec<f64> = words.list().iter().map(add).collect();
            holds_numbers(&tally, values.iter().copied()).then_some(Cow::Owned(tally))
        }
    }
}

/// Whether a column is one of numbers, perhaps with bad cells, and not of categories or codes of which some are numbers.
fn holds_numbers(tally: &Tally, values: impl Iterator<Item = f64> + Clone) -> bool {
    let (numbers, others, distinct_others) =
        (tally.numbers, tally.others, tally.other_examples.len());
    if disguised::are_dates(tally, values.clone()) {
        return false;
    }
    // Where every number is whole and has the mark, as hotels' stars do, it is no footnote.
    let are_whole = tally.first.with_point.is_none() && tally.first.with_comma.is_none();
    if numbers > 0 && tally.footnoted == numbers && are_whole {
        return false;
    }
    if others == 0 || numbers == 0 {
        return others == 0;
    }
    let distinct = crate::table::distinct_values(values, FEW + 1).len();
    if numbers < others {
        // Measurements, most of which say `not taken`.
        distinct_others <= 3 && distinct > FEW
    } else if others == 1 {
        true
    } else if distinct <= FEW && numbers >= 2 * distinct {
        // 0, 1, 2 and `3+` are levels, unless the odd one is as rare as a slip.
        33 * others < numbers + others
    } else {
        // Ticket codes, of which many happen to be all digits.
        distinct_others <= FEW || 10 * others <= numbers + others
    }
}

/// The decimal mark that these columns show, if they agree.
pub(super) fn shown_decimal<'a>(
    tallies: impl Iterator<Item = &'a Tally> + Clone,
) -> Option<Decimal> {
    let has_point = tallies
        .clone()
        .any(|tally| tally.first.with_point.is_some());
    let has_comma = tallies
        .clone()
        .any(|tally| tally.first.with_comma.is_some());
    (has_point != has_comma).then_some(if has_point {
        Decimal::Point
    } else {
        Decimal::Comma
    })
}

impl Convention {
    /// A column's decimal mark: the stated one, or the one shown by its own cells, the other columns or the separator.
    pub fn decimal(&self, tally: &Tally, in_file: Option<Decimal>) -> (Decimal, Trust) {
        let own = shown_decimal(std::iter::once(tally));
        let Some(example) = tally
            .first
            .with_two_readings
            .as_ref()
            .filter(|_| self.stated.is_none())
        else {
            return (
                self.stated.or(own).or(in_file).unwrap_or(Decimal::Point),
                Trust::Sure,
            );
        };
        let reading = |decimal| {
            number::parse(&example.text, decimal).map_or(0.0, |number| number.value.abs())
        };
        let mark = if reading(Decimal::Point) < reading(Decimal::Comma) {
            Decimal::Point
        } else {
            Decimal::Comma
        };
        let between_commas = self.separator == Separator::Byte(b',');
        match (own, in_file) {
            // The numbers that a workbook stores as such say nothing about those that someone typed as text.
            _ if self.is_workbook => (Decimal::Point, Trust::Doubtful),
            (Some(decimal), _) => (decimal, Trust::Sure),
            (None, Some(decimal)) if decimal == mark => (decimal, Trust::Sure),
            (None, Some(Decimal::Comma)) if between_commas => (Decimal::Point, Trust::Doubtful),
            (None, Some(decimal)) => (decimal, Trust::Likely),
            (None, None) if between_commas => (
                Decimal::Point,
                if mark == Decimal::Point {
                    Trust::Sure
                } else {
                    Trust::Likely
                },
            ),
            (None, None) if mark == Decimal::Point && self.separator != Separator::Byte(b';') => {
                (mark, Trust::Usual)
            }
            (None, None) => (Decimal::Point, Trust::Doubtful),
        }
    }
}
