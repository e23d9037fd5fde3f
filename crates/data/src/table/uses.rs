//! How each column is used, and which are not features unless the user names them.

use std::fmt;

use aula_base::{Finding, FindingCode};
use serde::Serialize;

use super::{ColumnKind, Table, TableColumn};
use crate::ids::header_words;
use crate::levels::{are_many, are_phrases};
use crate::names_an_id;
use crate::wording::{listed_names, quoted};

/// These head a column that counts the rows, but can also head a measurement.
const COUNTER_NAMES: [&str; 7] = [
    "order", "seq", "sequence", "counter", "line", "entry", "sno",
];

/// A column that counts up under one of these words is a variable of the table.
const AXIS_WORDS: &str = "t time day days week weeks month months year years hour hours minute minutes second seconds \
    period step age x dose size rank";

/// In fewer rows, a measurement can look like an id by chance, so only a header can say that it is one.
const FEWEST_ROWS_TO_JUDGE: usize = 100;

/// A category with more levels than this, under a header such as `customer_id`, is an id.
const MOST_LEVELS_OF_AN_ID: usize = 500;

/// How a column is used when no option names it. It prints as a short phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColumnUse {
    /// As it is.
    Number,
    /// A column for each level.
    Levels,
    /// A sparse column for each level in a linear model, and the level's mean target in others.
    ManyLevels,
    /// As many levels, and also by their spelling.
    Phrases,
    /// The elapsed time, the hour, the weekday and the time of year.
    DateParts,
    /// Its words and runs of characters.
    Text,
    /// Not at all, and a finding says why.
    LeftOut,
}

impl fmt::Display for ColumnUse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Number => "a number",
            Self::Levels => "levels",
            Self::ManyLevels => "many levels",
            Self::Phrases => "levels and spelling",
            Self::DateParts => "date parts",
            Self::Text => "words and spelling",
            Self::LeftOut => "left out",
        })
    }
}

/// Why a column is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    NumberedId,
    WrittenId,
    UnreadableDates,
    Constant,
    /// Jottings beside the table, or cells pushed along by a stray separator.
    Stray,
}

impl Table {
    /// How each column is used as a feature, unless a [`ColumnChoice`](crate::ColumnChoice) says otherwise.
    pub fn uses(&self) -> Vec<ColumnUse> {
        let rows: Vec<usize> = (0..self.n_rows()).collect();
        let use_of = |column: &TableColumn| match (column.kind, column.levels()) {
            _ if self.reason_to_leave_out(column, &rows).is_some() => ColumnUse::LeftOut,
            (ColumnKind::Number, _) => ColumnUse::Number,
            (ColumnKind::Date, _) => ColumnUse::DateParts,
            (_, None) if column.is_prose => ColumnUse::Text,
            (_, None) => ColumnUse::ManyLevels,
            (_, Some(levels)) if !are_many(levels) => ColumnUse::Levels,
            (_, Some(levels)) if are_phrases(levels) => ColumnUse::Phrases,
            (_, Some(_)) => ColumnUse::ManyLevels,
        };
        self.columns.iter().map(use_of).collect()
    }

    pub(super) fn reason_to_leave_out(
        &self,
        column: &TableColumn,
        rows: &[usize],
    ) -> Option<Reason> {
        // A sparse table lists only the columns that hold something.
        if self.is_sparse(column) {
            return None;
        }
        let cells = rows.iter().map(|&row| self.cell(row, column));
        match column.kind {
            _ if column.is_unnamed && 2 * column.missing > self.n_rows() => Some(Reason::Stray),
            ColumnKind::Date if column.problem.is_some() => Some(Reason::UnreadableDates),
            ColumnKind::Text | ColumnKind::Category if is_written_id(column) => {
                Some(Reason::WrittenId)
            }
            ColumnKind::Number if self.is_numbered_id(column, cells.clone()) => {
                Some(Reason::NumberedId)
            }
            _ if column.problem.is_none() && is_constant(column, cells) => Some(Reason::Constant),
            _ => None,
        }
    }

    fn is_numbered_id(&self, column: &TableColumn, cells: impl Iterator<Item = f64>) -> bool {
        let mut cells = cells.filter(|cell| !cell.is_nan()).peekable();
        if cells.peek().is_none_or(|first| first.fract() != 0.0) {
            return false;
        }
        let words = header_words(column.name());
        let is_called_id = column.is_unnamed || names_an_id(column.name());
        let is_called_counter = COUNTER_NAMES.contains(&words.concat().as_str());
        let is_large = self.n_rows() >= FEWEST_ROWS_TO_JUDGE;
        let is_long_code = is_large && cells.peek().is_some_and(|&first| first >= 1e8);
        let is_padded_code = is_large && column.is_padded;
        let may_count_rows = is_large && column.slot == 0 && self.columns.len() > 2;
        if !(is_called_id || is_called_counter || is_long_code || is_padded_code || may_count_rows)
        {
            return false;
        }
        let Some(values) = sorted_if_unique_wholes(cells) else {
            return false;
        };
        if is_called_id || (is_called_counter && values.len() >= 20) {
            return true;
        }
        let lowest = values[0];
        let highest = values[values.len() - 1];
        let counts_rows = (0.0..=1.0).contains(&lowest) && highest - lowest < self.n_rows() as f64;
        let is_code = is_padded_code || (is_long_code && are_codes_of_one_length(lowest, highest));
        !names_an_axis(&words) && (is_code || (may_count_rows && counts_rows))
    }
}

/// Whether a header says that its numbers measure something, though they may count up. `x1` does, as `x` does.
fn names_an_axis(words: &[String]) -> bool {
    let is_axis = |word: &String| {
        let stem = word.trim_end_matches(char::is_numeric);
        AXIS_WORDS.split_whitespace().any(|axis| axis == stem)
    };
    words.iter().any(is_axis)
}

/// Amounts this large spread over more than one power of ten, unless they are Unix times or dates run together.
fn are_codes_of_one_length(lowest: f64, highest: f64) -> bool {
    let leading = |value: f64| value / 10_f64.powf(lowest.log10().floor());
    let may_be_times = leading(highest) < 2.2;
    highest < 10.0 * lowest && !may_be_times
}

fn is_written_id(column: &TableColumn) -> bool {
    let is_called_id = column.is_unnamed || names_an_id(column.name());
    let Some(levels) = column.levels() else {
        // Codes that hardly repeat teach nothing about new rows, and nor do more levels than the limit.
        let is_too_varied = !column.is_prose && column.n_texts > crate::limits::LEVELS;
        return column.is_unique_code || is_called_id || is_too_varied;
    };
    // A postal code or a product code names a kind of row, and not one customer.
    let is_code = |word: &String| word.starts_with("cod") || word == "código";
    let names_a_code = header_words(column.name()).iter().any(is_code);
    is_called_id
        && (column.is_unique_code || (levels.len() > MOST_LEVELS_OF_AN_ID && !names_a_code))
}

/// A blank is a level of a category, so one level beside blanks still tells rows apart.
fn is_constant(column: &TableColumn, mut cells: impl Iterator<Item = f64> + Clone) -> bool {
    let Some(first) = cells.clone().find(|cell| !cell.is_nan()) else {
        return true;
    };
    let is_category = column.kind == ColumnKind::Category;
    cells.all(|cell| cell == first || (cell.is_nan() && !is_category))
}

fn sorted_if_unique_wholes(cells: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    let mut values: Vec<f64> = cells.collect();
    values.sort_unstable_by(f64::total_cmp);
    // Ids too long for `f64` may have been rounded into one another.
    let differ = |pair: &[f64]| pair[0] != pair[1] || pair[0] > 1e15;
    let are_unique_wholes = values.len() > 1
        && values.iter().all(|value| value.fract() == 0.0)
        && values.windows(2).all(differ);
    are_unique_wholes.then_some(values)
}

/// One finding for each reason that applies, and one for each column of dates that cannot be read.
pub(super) fn findings<'a>(
    reasons: impl Iterator<Item = (&'a TableColumn, Reason)>,
) -> Vec<Finding> {
    let reasons: Vec<(&TableColumn, Reason)> = reasons.collect();
    let columns_with = |wanted: Reason| {
        let matching = reasons.iter().filter(move |(_, reason)| *reason == wanted);
        matching.map(|(column, _)| *column)
    };
    let is_id = "an id tells rows apart without describing them";
    let is_constant = "a column with one value, or none, cannot tell rows apart";
    let is_stray =
        "a column with no name and few cells holds notes, or cells that a stray separator moved";

    let mut findings = Vec::new();
    for (reason, code, why) in [
        (Reason::NumberedId, FindingCode::IdColumn, is_id),
        (Reason::WrittenId, FindingCode::IdColumn, is_id),
        (Reason::Constant, FindingCode::ConstantColumn, is_constant),
        (Reason::Stray, FindingCode::UnusedColumn, is_stray),
    ] {
        let names: Vec<&str> = columns_with(reason).map(TableColumn::name).collect();
        let (verb, them) = match names.len() {
            0 => continue,
            1 => ("is", "it"),
            _ => ("are", "them"),
        };
        let remedy = if reason == Reason::WrittenId {
            format!("to learn from the words or the spelling, name {them} in `ColumnChoice::text`")
        } else {
            format!("name {them} in `ColumnChoice::features` to keep {them}")
        };
        let listed = listed_names(&names);
        let message = format!("{listed} {verb} left out of the features: {why}; {remedy}");
        findings.push(Finding::new(code, message).with_columns(names));
    }
    for column in columns_with(Reason::UnreadableDates) {
        let message = format!(
            "{} is left out of the features, since its dates cannot be read: {}",
            quoted(column.name()),
            column.problem.as_deref().unwrap_or_default()
        );
        findings
            .push(Finding::new(FindingCode::UnusedColumn, message).with_columns([column.name()]));
    }
    findings
}
