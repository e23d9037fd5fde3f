//! Numbers that are not measurements: dates, and codes for a missing reading.

use aula_base::{Finding, FindingCode};

use super::number_stats::NumberStats;
use crate::cell::date;
use crate::ids::header_words;
use crate::wording::{assumption, counted, quoted};

/// A spreadsheet's serial number for 1970-01-01.
const SERIAL_OF_1970: f64 = 25_569.0;

/// The words in a header that name a date.
const DATE_WORDS: &str = "date day time timestamp datetime dt dob born birth birthday when month week period \
    start end created updated opened closed joined fecha data dia día datum jour mes";

/// Whether a column that reads as numbers holds dates such as `03.2021` or `15032021`, which numbers would misorder.
pub(crate) fn are_dates(stats: &NumberStats, values: impl Iterator<Item = f64>) -> bool {
    if stats.others > 0 || stats.numbers == 0 || !stats.first.units.is_empty() {
        return false;
    }
    let is_month = stats
        .first
        .with_point
        .as_ref()
        .is_some_and(|example| date::parse(&example.text).is_some());
    let is_packed_day =
        stats.lowest >= 1e6 && stats.highest < 32e6 && stats.first.with_point.is_none();
    if !is_month && !is_packed_day {
        return false;
    }
    let mut distinct = Vec::new();
    for value in values.filter(|value| !value.is_nan()) {
        let text = if is_month {
            format!("{value:.4}")
        } else {
            value.to_string()
        };
        // 20210315 sorts as its date does, and stays a number. Its month cannot pass for a century.
        let ends_in_year = is_month || (1900.0..=2100.0).contains(&(value % 1e4));
        if !ends_in_year || text.parse() != Ok(value) || date::parse(&text).is_none() {
            return false;
        }
        if distinct.len() < 3 && !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    distinct.len() == 3 || (is_month && stats.first.padded.is_some())
}

/// The finding that a column looks like dates which a spreadsheet saved as their serial numbers.
pub(crate) fn serial_dates(
    name: &str,
    stats: &NumberStats,
    values: impl Iterator<Item = f64> + Clone,
) -> Option<Finding> {
    let lies_in = |low: f64, high: f64| low <= stats.lowest && stats.highest <= high;
    // From 1927 to 2064.
    if stats.numbers == 0 || !lies_in(10_000.0, 60_000.0) || !stats.first.units.is_empty() {
        return None;
    }
    let is_date_word = |word: &String| DATE_WORDS.split(' ').any(|known| known == word);
    let is_named = header_words(name).iter().any(is_date_word);
    // With no such name, they must be whole days from 2000 to 2035, and not round like salaries.
    let mut present = values.filter(|value| !value.is_nan());
    let look_like_days = stats.numbers >= 5
        && lies_in(36_526.0, 49_674.0)
        && stats.lowest < stats.highest
        && (present.clone().is_sorted() || present.clone().all(|value| value.fract() == 0.0))
        && present.any(|value| value % 10.0 != 0.0);
    if !is_named && !look_like_days {
        return None;
    }
    let message = format!(
        "column {} was read as numbers, but looks like a spreadsheet's serial numbers for the dates {} to {}; if it \
         is, format it as dates and save the file again",
        quoted(name),
        date::written(stats.lowest - SERIAL_OF_1970),
        date::written(stats.highest - SERIAL_OF_1970)
    );
    Some(assumption(message).with_columns([name]))
}

/// The findings that a column's lowest or highest value, such as -200 or 9999, is a code for a missing reading.
pub(crate) fn missing_codes(
    name: &str,
    stats: &NumberStats,
    values: impl Iterator<Item = f64> + Clone,
) -> Vec<Finding> {
    let extremes = [stats.lowest, stats.highest];
    let candidates: Vec<f64> = extremes
        .into_iter()
        .filter(|&value| is_usual_code(value))
        .collect();
    let mut findings = Vec::new();
    for &code in &candidates {
        // A file may have a code at each end.
        let is_reading = |value: &f64| {
            !value.is_nan() && *value != code && !(is_filler(*value) && candidates.contains(value))
        };
        let readings = Readings::of(values.clone().filter(is_reading));
        let count = values.clone().filter(|&value| value == code).count();
        if !readings.stand_apart_from(code, count) {
            continue;
        }
        let message = format!(
            "column {} has {code} in {}, apart from its other values, which run from {} to {}; if that is a code for a \
             missing value, name it with `Reader::missing_marks([\"{code}\"])`",
            quoted(name),
            counted(count, "row"),
            readings.lowest,
            readings.highest
        );
        findings.push(Finding::new(FindingCode::MissingCode, message).with_columns([name]));
    }
    findings
}

/// A field filled with one digit, as in 99, -999.9 and 8888, or the limit of a 16-bit or 32-bit integer.
fn is_filler(value: f64) -> bool {
    const INTEGER_LIMITS: [f64; 5] = [
        32_767.0,
        32_768.0,
        65_535.0,
        2_147_483_647.0,
        2_147_483_648.0,
    ];
    let digits = value.abs().to_string().replace('.', "");
    let repeats = |digit: char, fewest: usize| {
        digits.len() >= fewest && digits.chars().all(|other| other == digit)
    };
    repeats('9', 2) || repeats('8', 3) || repeats('7', 3) || INTEGER_LIMITS.contains(&value.abs())
}

fn is_usual_code(value: f64) -> bool {
    let is_round_negative = value < 0.0 && value % 100.0 == 0.0;
    is_round_negative || value == -1.0 || value == -9.0 || is_filler(value)
}

/// The values of a column other than a suspected code.
struct Readings {
    lowest: f64,
    highest: f64,
    at_lowest: usize,
    count: usize,
}

impl Readings {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut readings = Self {
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
            at_lowest: 0,
            count: 0,
        };
        for value in values {
            if value < readings.lowest {
                readings.lowest = value;
                readings.at_lowest = 0;
            }
            readings.at_lowest += usize::from(value == readings.lowest);
            readings.highest = readings.highest.max(value);
            readings.count += 1;
        }
        readings
    }

    fn stand_apart_from(&self, code: f64, count: usize) -> bool {
        let width = self.highest - self.lowest;
        if self.count < 3 || width <= 0.0 {
            return false;
        }
        let gap = (self.lowest - code).max(code - self.highest);
        let is_only_negative = code < 0.0 && self.lowest >= 0.0;
        if code == -1.0 {
            // Among -1, 0 and 1 it is a value, and in a spread of whole numbers it is no commoner than its neighbour.
            is_only_negative && width > 10.0 && count > 3 * self.at_lowest
        } else if is_only_negative {
            count > 1 || is_filler(code) || gap > width
        } else {
            gap > width
                || (count > 1 && code.abs() >= 999.0 && is_filler(code) && gap > width / 10.0)
        }
    }
}
