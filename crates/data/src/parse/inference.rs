//! Type inference: which columns hold numbers, and with which decimal mark.
//!
//! The decision rests on every cell. The first rows only give a guess, which saves reading the file twice.

use std::borrow::Cow;

use aula_base::Result;

use super::body::Body;
use super::dictionary::Entry;
use super::disguised;
use super::grid::{ColumnStats, Grid, Mode};
use super::number_stats::{FEW, NumberStats, distinct_values};
use crate::cell::{Decimal, MissingMarks, number};
use crate::text::Separator;

/// What is known about a file's numbers before any is read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Convention {
    pub stated: Option<Decimal>,
    pub separator: Separator,
    pub is_workbook: bool,
}

/// How far to trust the reading of a number such as `1,234`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Confidence {
    Sure,
    /// Sure, unless the column also holds whole numbers, as it would if the point marked thousands.
    Usual,
    Likely,
    Doubtful,
}

pub(crate) fn read(body: &Body, convention: Convention) -> Result<Grid> {
    let first_guess = Mode::Numbers {
        decimal: convention.stated.unwrap_or(Decimal::Point),
        dash_is_zero: false,
    };
    let mut modes = vec![first_guess; body.width()];
    if let Some(start) = body.read_start(&modes) {
        modes = best_modes(&start?, convention, body);
    }
    let mut grid = body.read(&modes)?;
    let best = best_modes(&grid, convention, body);
    if grid
        .columns
        .iter()
        .zip(&best)
        .any(|(seen, &mode)| !serves(seen, mode))
    {
        drop(grid);
        grid = body.read(&best)?;
    }
    Ok(grid)
}

/// Whether reading a column again in `mode` would change nothing.
fn serves(seen: &ColumnStats, mode: Mode) -> bool {
    match (seen, mode) {
        (
            ColumnStats::Numbers(stats),
            Mode::Numbers {
                decimal,
                dash_is_zero,
            },
        ) => {
            (stats.decimal == decimal || stats.first.with_two_readings.is_none())
                && (stats.dash_is_zero == dash_is_zero || stats.first.dash.is_none())
        }
        (seen, mode) => matches!((seen, mode), (ColumnStats::Strings(_), Mode::Strings)),
    }
}

fn best_modes(grid: &Grid, convention: Convention, body: &Body) -> Vec<Mode> {
    let marks = &body.rules.marks;
    let all_stats: Vec<Option<Cow<NumberStats>>> = (0..grid.columns.len())
        .map(|column| stats_if_numbers(grid, column, convention, marks))
        .collect();
    let in_file = shown_decimal(all_stats.iter().flatten().map(AsRef::as_ref));
    let mode = |stats: &NumberStats| Mode::Numbers {
        decimal: convention.decimal(stats, in_file).0,
        dash_is_zero: stats.is_accounting,
    };
    let mut modes: Vec<Mode> = all_stats
        .iter()
        .map(|stats| stats.as_deref().map_or(Mode::Strings, mode))
        .collect();
    for &column in &body.rules.header.categories {
        modes[column] = Mode::Strings;
    }
    modes
}

/// A column's statistics if it holds numbers, whichever way it was read.
fn stats_if_numbers<'a>(
    grid: &'a Grid,
    column: usize,
    convention: Convention,
    marks: &MissingMarks,
) -> Option<Cow<'a, NumberStats>> {
    match &grid.columns[column] {
        ColumnStats::Numbers(stats) => {
            holds_numbers(stats, grid.column(column)).then_some(Cow::Borrowed(stats))
        }
        ColumnStats::Strings(dictionary) => {
            let mut stats = NumberStats::new(convention.stated.unwrap_or(Decimal::Point), false);
            let add = |entry: &Entry| stats.add(entry.text, entry.count, entry.line, marks);
            let values: Vec<f64> = dictionary.list().iter().map(add).collect();
            holds_numbers(&stats, values.iter().copied()).then_some(Cow::Owned(stats))
        }
    }
}

/// Whether a column is one of numbers, perhaps with bad cells, and not of categories or codes of which some are numbers.
fn holds_numbers(stats: &NumberStats, values: impl Iterator<Item = f64> + Clone) -> bool {
    let (numbers, others, distinct_others) =
        (stats.numbers, stats.others, stats.other_examples.len());
    if disguised::are_dates(stats, values.clone()) {
        return false;
    }
    // Where every number is whole and has the mark, as hotels' stars do, it is no footnote.
    let are_whole = stats.first.with_point.is_none() && stats.first.with_comma.is_none();
    if numbers > 0 && stats.footnoted == numbers && are_whole {
        return false;
    }
    if others == 0 || numbers == 0 {
        return others == 0;
    }
    let distinct = distinct_values(values, FEW + 1).len();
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
pub(crate) fn shown_decimal<'a>(
    all_stats: impl Iterator<Item = &'a NumberStats> + Clone,
) -> Option<Decimal> {
    let has_point = all_stats
        .clone()
        .any(|stats| stats.first.with_point.is_some());
    let has_comma = all_stats
        .clone()
        .any(|stats| stats.first.with_comma.is_some());
    (has_point != has_comma).then_some(if has_point {
        Decimal::Point
    } else {
        Decimal::Comma
    })
}

impl Convention {
    /// A column's decimal mark: the stated one, or the one shown by its own cells, the other columns or the separator.
    pub fn decimal(&self, stats: &NumberStats, in_file: Option<Decimal>) -> (Decimal, Confidence) {
        let own = shown_decimal(std::iter::once(stats));
        let Some(example) = stats
            .first
            .with_two_readings
            .as_ref()
            .filter(|_| self.stated.is_none())
        else {
            return (
                self.stated.or(own).or(in_file).unwrap_or(Decimal::Point),
                Confidence::Sure,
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
            _ if self.is_workbook => (Decimal::Point, Confidence::Doubtful),
            (Some(decimal), _) => (decimal, Confidence::Sure),
            (None, Some(decimal)) if decimal == mark => (decimal, Confidence::Sure),
            (None, Some(Decimal::Comma)) if between_commas => {
                (Decimal::Point, Confidence::Doubtful)
            }
            (None, Some(decimal)) => (decimal, Confidence::Likely),
            (None, None) if between_commas => (
                Decimal::Point,
                if mark == Decimal::Point {
                    Confidence::Sure
                } else {
                    Confidence::Likely
                },
            ),
            (None, None) if mark == Decimal::Point && self.separator != Separator::Byte(b';') => {
                (mark, Confidence::Usual)
            }
            (None, None) => (Decimal::Point, Confidence::Doubtful),
        }
    }
}
