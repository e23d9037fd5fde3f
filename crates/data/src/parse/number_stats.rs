//! What the cells of one column look like when they are read as numbers.

use crate::cell::number::{self, Evidence, Number};
use crate::cell::{Decimal, MissingMarks};
use crate::wording::Example;

/// Distinct texts are counted up to one more than this.
pub(crate) const FEW: usize = 10;

#[derive(Debug, Clone)]
pub(crate) struct NumberStats {
    /// The mark by which a number with two readings is read.
    pub decimal: Decimal,
    proven: Option<Decimal>,
    /// Whether a lone dash is read as 0.
    pub dash_is_zero: bool,
    /// Some cell is written as only the accounting format writes it.
    pub is_accounting: bool,
    /// The numbers that a footnote's mark follows.
    pub footnoted: usize,
    pub numbers: usize,
    pub sum: f64,
    pub lowest: f64,
    pub highest: f64,
    /// The first line with a number that has no unit and is not 0.
    pub bare_line: Option<usize>,
    /// The cells that are neither numbers nor missing, and the first few distinct ones.
    pub others: usize,
    pub other_examples: Vec<Example>,
    /// The marks of missing cells that were met.
    pub marks: Vec<String>,
    pub first: Box<FirstOfEach>,
}

/// The first number of each sort.
#[derive(Debug, Clone, Default)]
pub(crate) struct FirstOfEach {
    pub with_point: Option<Example>,
    pub with_comma: Option<Example>,
    pub with_two_readings: Option<Example>,
    pub padded: Option<Example>,
    pub dash: Option<Example>,
    pub with_footnote: Option<Example>,
    /// Of the first two distinct units.
    pub units: Vec<(&'static str, Example)>,
}

impl NumberStats {
    pub fn new(decimal: Decimal, dash_is_zero: bool) -> Self {
        Self {
            decimal,
            proven: None,
            dash_is_zero,
            is_accounting: false,
            footnoted: 0,
            numbers: 0,
            sum: 0.0,
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
            bare_line: None,
            others: 0,
            other_examples: Vec::new(),
            marks: Vec::new(),
            first: Box::default(),
        }
    }

    /// The column's decimal mark, once a cell has shown it. Later fractions then have nothing more to tell.
    #[inline]
    pub fn proven_decimal(&self) -> Option<Decimal> {
        self.proven
    }

    /// Counts a bare number, and returns its value in the matrix.
    #[inline]
    pub fn add_plain(&mut self, value: f64, line: usize, marks: &MissingMarks) -> f64 {
        if marks.covers_number(value) {
            return self.add_mark(&value.to_string());
        }
        self.count(value, 1);
        if self.bare_line.is_none() && value != 0.0 {
            self.bare_line = Some(line);
        }
        value
    }

    /// Counts a cell that occurs `count` times from `line` on, and returns its value in the matrix.
    pub fn add(&mut self, cell: &str, count: usize, line: usize, marks: &MissingMarks) -> f64 {
        if cell.is_empty() {
            return f64::NAN;
        }
        if number::is_dash(cell) && !marks.names(cell) {
            self.first
                .dash
                .get_or_insert_with(|| Example::new(line, cell));
            if self.dash_is_zero {
                self.count(0.0, count);
                return 0.0;
            }
        }
        match number::parse(cell, self.decimal) {
            Some(_) if marks.names(cell) => self.add_mark(cell),
            Some(number) if marks.covers_number(number.value) => self.add_mark(cell),
            Some(number) => {
                self.count(number.value, count);
                self.footnoted += if number.has_footnote { count } else { 0 };
                self.note(number, cell, line);
                number.value
            }
            None if marks.covers_value(cell) => self.add_mark(cell),
            None => {
                self.others += count;
                self.add_other(cell, line);
                f64::NAN
            }
        }
    }

    #[inline]
    fn count(&mut self, value: f64, times: usize) {
        self.numbers += times;
        self.sum += value * times as f64;
        if value < self.lowest {
            self.lowest = value;
        }
        if value > self.highest {
            self.highest = value;
        }
    }

    fn add_mark(&mut self, cell: &str) -> f64 {
        if self.marks.len() <= FEW && !self.marks.iter().any(|mark| mark == cell) {
            self.marks.push(cell.into());
        }
        f64::NAN
    }

    fn add_other(&mut self, cell: &str, line: usize) {
        if self.other_examples.len() <= FEW
            && !self.other_examples.iter().any(|other| other.text == cell)
        {
            self.other_examples.push(Example::new(line, cell));
        }
    }

    fn note(&mut self, number: Number, cell: &str, line: usize) {
        let keep =
            |first: &mut Option<Example>| _ = first.get_or_insert_with(|| Example::new(line, cell));
        match number.evidence {
            Evidence::None => {}
            Evidence::Either => keep(&mut self.first.with_two_readings),
            Evidence::Only(Decimal::Point) => keep(&mut self.first.with_point),
            Evidence::Only(Decimal::Comma) => keep(&mut self.first.with_comma),
        }
        if number.evidence == Evidence::Only(self.decimal) {
            self.proven = Some(self.decimal);
        }
        if number.padded {
            keep(&mut self.first.padded);
        }
        if number.has_footnote {
            keep(&mut self.first.with_footnote);
        }
        self.is_accounting |= number.in_brackets || number.unit.is_some_and(|unit| unit != "%");
        match number.unit {
            Some(unit) => self.first.add_unit(unit, || Example::new(line, cell)),
            None if number.value != 0.0 => _ = self.bare_line.get_or_insert(line),
            None => {}
        }
    }

    /// Adds the statistics of the rows that follow.
    pub fn append(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.sum += later.sum;
        self.lowest = self.lowest.min(later.lowest);
        self.highest = self.highest.max(later.highest);
        self.others += later.others;
        self.footnoted += later.footnoted;
        self.is_accounting |= later.is_accounting;
        self.bare_line = self.bare_line.or(later.bare_line);
        later
            .other_examples
            .iter()
            .for_each(|other| self.add_other(&other.text, other.line));
        later.marks.iter().for_each(|mark| _ = self.add_mark(mark));
        let first = &mut *self.first;
        let later = *later.first;
        first.with_point = first.with_point.take().or(later.with_point);
        first.with_comma = first.with_comma.take().or(later.with_comma);
        first.with_two_readings = first.with_two_readings.take().or(later.with_two_readings);
        first.padded = first.padded.take().or(later.padded);
        first.dash = first.dash.take().or(later.dash);
        first.with_footnote = first.with_footnote.take().or(later.with_footnote);
        later
            .units
            .into_iter()
            .for_each(|(unit, example)| first.add_unit(unit, || example));
    }
}

impl FirstOfEach {
    fn add_unit(&mut self, unit: &'static str, example: impl FnOnce() -> Example) {
        if self.units.len() < 2 && self.units.iter().all(|(known, _)| *known != unit) {
            self.units.push((unit, example()));
        }
    }
}

/// The distinct values other than NaN, in order of appearance, stopping at `most`, which must be small.
pub(crate) fn distinct_values(values: impl Iterator<Item = f64>, most: usize) -> Vec<f64> {
    let mut distinct = Vec::new();
    for value in values.filter(|value| !value.is_nan()) {
        if !distinct.contains(&value) {
            distinct.push(value);
            if distinct.len() == most {
                break;
            }
        }
    }
    distinct
}
