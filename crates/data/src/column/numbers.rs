//! A column of numbers: how it is written, what was assumed about it, and why it may be unusable.

use aula_base::{Error, Finding, Result};

use super::table_column::{NumberStyle, TableColumn};
use crate::cell::{Decimal, MissingMarks, number};
use crate::parse::inference::{Confidence, Convention, shown_decimal};
use crate::parse::{Entry, Grid, NumberStats, disguised};
use crate::wording::{Example, assumption, counted, quoted};

pub(crate) fn describe(
    column: &mut TableColumn,
    stats: &NumberStats,
    grid: &Grid,
    convention: Convention,
    in_file: Option<Decimal>,
) {
    let name = column.name.as_str();
    let first = &stats.first;
    let (decimal, confidence) = convention.decimal(stats, in_file);
    let is_whole = |value: f64| value.fract() == 0.0 && value.abs() >= 10.0;
    let is_doubtful = match confidence {
        Confidence::Doubtful => true,
        Confidence::Usual => grid.column(column.slot).any(is_whole),
        Confidence::Sure | Confidence::Likely => false,
    };
    let remedy = "correct it, mark it as missing with `Reader::missing_marks`, or name the column in \
                  `ColumnChoice::categorical` or `ColumnChoice::drop`";
    column.problem = bad_cell(name, stats, remedy)
        .or_else(|| mixed_marks(name, stats, convention.stated))
        .or_else(|| mixed_units(name, stats))
        .or_else(|| two_readings(name, stats).filter(|_| is_doubtful));

    column.notes = assumptions(name, stats, decimal);
    if let Some(example) = first
        .with_two_readings
        .as_ref()
        .filter(|_| confidence == Confidence::Likely)
    {
        column.notes.push(assumption(format!(
            "{}, read as {}; if its mark is a decimal one, say so with `Reader::decimal`",
            example.in_column(name),
            value_of(example, decimal)
        )));
    }
    if let Some(example) = first
        .padded
        .as_ref()
        .filter(|example| example.text.len() > 2)
    {
        column.warnings.push(assumption(format!(
            "{}, read as a number; if it is a code, name the column in `ColumnChoice::categorical` or \
             `ColumnChoice::drop`",
            example.in_column(name)
        )).with_columns([name]));
    }

    let values = grid.column(column.slot);
    column
        .warnings
        .extend(disguised::serial_dates(name, stats, values.clone()));
    column
        .warnings
        .extend(disguised::missing_codes(name, stats, values));

    column.missing = grid.lines.len() - stats.numbers - stats.others;
    let mean = stats.sum / stats.numbers as f64;
    column.mean = (mean.is_finite() && column.problem.is_none()).then_some(mean);
    column.marks = stats.marks.clone();
    column.is_padded = first.padded.is_some();
    column.is_plain = column.problem.is_none()
        && first.padded.is_none()
        && first.units.is_empty()
        && first.with_footnote.is_none();

    // The numbers that a workbook stores as such have no decimal mark to remember.
    let is_shown =
        !convention.is_workbook && (in_file.is_some() || first.with_two_readings.is_some());
    let own_decimal = shown_decimal(std::iter::once(stats)).filter(|_| !convention.is_workbook);
    let is_known = convention.stated.is_some() || own_decimal.is_some() || is_shown;
    column.style = NumberStyle {
        decimal: is_known.then_some(decimal),
        own_decimal,
        is_ambiguous: first.with_two_readings.is_some(),
        unit: first.units.first().map(|&(unit, _)| unit),
        dash_is_zero: stats.is_accounting,
        has_dash: first.dash.is_some(),
    };
}

/// Reads texts as numbers in a known style. It gives each entry's value, and what was assumed.
pub(crate) fn read_numbers(
    name: &str,
    entries: &[Entry],
    marks: &MissingMarks,
    style: &NumberStyle,
) -> Result<(Vec<f64>, Vec<Finding>)> {
    let decimal = style.decimal.unwrap_or(Decimal::Point);
    let mut stats = NumberStats::new(decimal, style.dash_is_zero);
    let add = |entry: &Entry| stats.add(entry.text, entry.count, entry.line, marks);
    let values = entries.iter().map(add).collect();

    let shown = shown_decimal(std::iter::once(&stats));
    let is_doubtful = shown.or(style.decimal) != Some(decimal);
    let remedy = "correct it, or mark it as missing with `Reader::missing_marks`";
    let problem = bad_cell(name, &stats, remedy)
        .or_else(|| mixed_marks(name, &stats, None))
        .or_else(|| mixed_units(name, &stats))
        .or_else(|| two_readings(name, &stats).filter(|_| is_doubtful));
    match problem {
        Some(problem) => Err(Error::Unreadable(problem)),
        None => Ok((values, assumptions(name, &stats, decimal))),
    }
}

/// The cells whose value is not simply what they say.
fn assumptions(name: &str, stats: &NumberStats, decimal: Decimal) -> Vec<Finding> {
    let mut messages = Vec::new();
    if let [("%", example)] = &stats.first.units[..] {
        messages.push(format!(
            "{}, read as the fraction {}",
            example.in_column(name),
            value_of(example, decimal)
        ));
    }
    if let Some(example) = stats.first.dash.as_ref().filter(|_| stats.dash_is_zero) {
        messages.push(format!(
            "{}, read as 0, as in the accounting format; if it means missing, give `Reader::missing_marks([\"{}\"])`",
            example.in_column(name),
            example.text
        ));
    }
    if let Some(example) = &stats.first.with_footnote {
        messages.push(format!(
            "{}, read as {}: a footnote's mark was ignored in {}",
            example.in_column(name),
            value_of(example, decimal),
            counted(stats.footnoted, "cell")
        ));
    }
    let finding = |message| assumption(message).with_columns([name]);
    messages.into_iter().map(finding).collect()
}

fn value_of(example: &Example, decimal: Decimal) -> f64 {
    number::parse(&example.text, decimal).map_or(f64::NAN, |number| number.value)
}

fn two_readings(name: &str, stats: &NumberStats) -> Option<String> {
    let example = stats.first.with_two_readings.as_ref()?;
    Some(format!(
        "{}, which is {} with a decimal point and {} with a decimal comma; say which with `Reader::decimal`",
        example.in_column(name),
        value_of(example, Decimal::Point),
        value_of(example, Decimal::Comma)
    ))
}

fn bad_cell(name: &str, stats: &NumberStats, remedy: &str) -> Option<String> {
    let place = stats.other_examples.first()?.in_column(name);
    let more = if stats.others > 1 {
        format!(" (one of {})", counted(stats.others, "such cell"))
    } else {
        String::new()
    };
    Some(format!(
        "{place}, which otherwise holds numbers{more}; {remedy}"
    ))
}

fn mixed_marks(name: &str, stats: &NumberStats, stated: Option<Decimal>) -> Option<String> {
    let with_point = stats.first.with_point.as_ref();
    let with_comma = stats.first.with_comma.as_ref();
    let Some(decimal) = stated else {
        return Some(format!(
            "{}; write one decimal mark throughout, and name it with `Reader::decimal`",
            clash(name, with_point?, with_comma?)
        ));
    };
    let misfit = match decimal {
        Decimal::Point => with_comma?,
        Decimal::Comma => with_point?,
    };
    Some(format!(
        "{}, which does not fit the decimal mark `{}`; correct it, or check `Reader::decimal`",
        misfit.in_column(name),
        decimal.mark()
    ))
}

fn mixed_units(name: &str, stats: &NumberStats) -> Option<String> {
    let what = match (&stats.first.units[..], stats.bare_line) {
        ([(unit, first), (other, second)], _) if !number::is_same_unit(unit, other) => {
            clash(name, first, second)
        }
        ([("%", percent)], Some(line)) => format!(
            "{}, but line {line} has no percent sign",
            percent.in_column(name)
        ),
        _ => return None,
    };
    Some(format!("{what}; write one unit throughout"))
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
