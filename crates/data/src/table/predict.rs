//! From a table to the features that a fitted model expects.

use aula_base::{
    Column, DateOrder, Error, FeatureKind, Features, Finding, FindingCode, Reading, Result, Schema,
};
use foldhash::HashMap;
use ndarray::{Array2, ArrayViewMut1};

use super::levels::{BLANK_LEVEL, recoded};
use super::{ColumnKind, Extract, Table, TableColumn, missing_finding, range};
use crate::cell::{Decimal, MissingMarks, folded, number};
use crate::column::NumberStyle;
use crate::column::dates::read_dates;
use crate::column::numbers::read_numbers;
use crate::limits;
use crate::parse::Entry;
use crate::wording::{assumption, counted, listed_names, quoted};

impl Table {
    /// Every row, in order, with the columns of a fitted model's `schema`.
    ///
    /// Columns match by name, and other columns are ignored, whatever they hold. Each is read as it was in training:
    /// categories stay categories even if the new cells look like numbers, and the marks for a missing cell, the decimal
    /// mark and the order of day and month carry over. A level that the schema lacks gets a code after the known ones,
    /// and a finding. So does a column that lies far outside its training range.
    pub fn features_for(&self, schema: &Schema) -> Result<Extract<Features>> {
        let matched = self.match_columns(schema)?;
        if self.sparse.is_some() {
            let mut findings = self.findings.clone();
            findings.extend(self.unseen_indices(schema));
            return Ok(Extract {
                data: self.sparse_features_for(schema, &matched)?,
                findings,
            });
        }
        limits::check_cells(self.n_rows(), matched.len())?;
        let mut values = Array2::from_shape_fn((self.n_rows(), matched.len()), |(row, at)| {
            matched[at].map_or(0.0, |column| self.cell(row, column))
        });

        // The columns that training read in another way are read again from their text, all in one pass.
        let mut slots = Vec::new();
        for (wanted, column) in schema.columns().iter().zip(&matched) {
            let reread = column.filter(|column| needs_text(wanted, column));
            slots.extend(reread.map(|column| column.slot));
        }
        slots.sort_unstable();
        let texts = if slots.is_empty() {
            None
        } else {
            Some(self.body.read_strings(&slots, &self.lines)?)
        };

        let file_decimal = self.own_decimal(&matched);
        let mut findings = self.findings.clone();
        let mut columns = schema.columns().to_vec();
        let mut missing = Vec::new();
        for (at, wanted) in columns.iter_mut().enumerate() {
            let Some(column) = matched[at] else { continue };
            let is_text = wanted.kind() == FeatureKind::Text;
            let mut cells = values.column_mut(at);
            let new = NewColumn::new(self, column, wanted, file_decimal);
            match texts.as_ref().zip(slots.binary_search(&column.slot).ok()) {
                Some((texts, place)) => {
                    let entries = texts
                        .dictionary(place)
                        .map(|dictionary| dictionary.list())
                        .unwrap_or_default();
                    let entry_values = new.read_strings(wanted, &entries, &mut findings)?;
                    for (cell, code) in cells.iter_mut().zip(texts.column(place)) {
                        *cell = recoded(code, &entry_values);
                    }
                }
                None => findings.extend(column.notes.iter().cloned()),
            }
            if is_text {
                continue;
            }
            new.mark_missing(wanted, &mut cells);
            missing.push((column, cells.iter().filter(|cell| cell.is_nan()).count()));
            findings.extend(new.other_unit());
            findings.extend(range::check(wanted, cells.view(), &self.lines));
        }
        findings.extend(missing_finding(missing, ""));
        findings.extend(self.unseen_indices(schema));
        let mut data = Features::new(values).with_schema(Schema::new(columns)?)?;
        for column in schema.columns() {
            if column.kind() == FeatureKind::Text {
                data = data.with_text(column.name())?;
            }
        }
        Ok(Extract { data, findings })
    }

    /// The decimal mark that the user stated for this table, or that these columns agree in showing.
    fn own_decimal(&self, columns: &[Option<&TableColumn>]) -> Option<Decimal> {
        if let Some(mark) = self.settings.decimal {
            return Decimal::from_mark(mark);
        }
        let mut shown = columns
            .iter()
            .flatten()
            .filter_map(|column| column.style.own_decimal);
        let first = shown.next()?;
        shown.all(|decimal| decimal == first).then_some(first)
    }
}

/// Whether the table's own values for a column may differ from those that training's choices give.
fn needs_text(wanted: &Column, column: &TableColumn) -> bool {
    let trained_decimal = wanted.reading().and_then(|reading| reading.decimal);
    wanted.kind() != FeatureKind::Number
        || column.kind != ColumnKind::Number
        || column.problem.is_some()
        || column.style.has_dash
        || (column.style.is_ambiguous && trained_decimal.is_some())
}

/// A column of new rows, with the choices by which to read it: its own table's first, and then training's.
struct NewColumn<'a> {
    table: &'a Table,
    column: &'a TableColumn,
    trained: Reading,
    marks: MissingMarks,
    style: NumberStyle,
}

impl<'a> NewColumn<'a> {
    fn new(
        table: &'a Table,
        column: &'a TableColumn,
        wanted: &Column,
        file_decimal: Option<Decimal>,
    ) -> Self {
        let trained = wanted.reading().cloned().unwrap_or_default();
        let trained_decimal = trained.decimal.and_then(Decimal::from_mark);
        let mut style = column.style.clone();
        let guessed_decimal = style.decimal.filter(|_| column.problem.is_none());
        style.decimal = style
            .own_decimal
            .or(file_decimal)
            .or(trained_decimal)
            .or(guessed_decimal);
        // Training alone decides this, so that a row's prediction does not depend on the rows beside it.
        style.dash_is_zero = trained.dash_is_zero;
        let marks = table.body.rules.marks.and(
            &trained.missing_marks,
            trained_decimal.unwrap_or(Decimal::Point),
        );
        Self {
            table,
            column,
            trained,
            marks,
            style,
        }
    }

    /// Each entry's value in the matrix. A category gains the levels that it lacks, and a text gets its documents as levels.
    fn read_strings(
        &self,
        wanted: &mut Column,
        entries: &[Entry],
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<f64>> {
        if wanted.date_order().is_some() {
            return self.days(entries, wanted, findings);
        }
        if wanted.levels().is_some() {
            return Ok(self.codes(wanted, entries, findings));
        }
        if wanted.kind() == FeatureKind::Text {
            *wanted = Column::category(wanted.name(), entries.iter().map(|entry| entry.text));
            let code_of = |(code, entry): (usize, &Entry)| {
                if self.marks.covers_word(entry.text) {
                    f64::NAN
                } else {
                    code as f64
                }
            };
            return Ok(entries.iter().enumerate().map(code_of).collect());
        }
        let name = self.column.name();
        let numbers = read_numbers(name, entries, &self.marks, &self.style);
        if numbers.is_err() && self.column.kind == ColumnKind::Date {
            return Err(Error::InvalidData(format!(
                "column {} held numbers in training and now holds dates; give it as numbers",
                quoted(name)
            )));
        }
        let (values, notes) = numbers?;
        findings.extend(notes);
        findings.extend(self.other_decimal());
        Ok(values)
    }

    fn days(
        &self,
        entries: &[Entry],
        trained: &Column,
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<f64>> {
        let stated = self.table.settings.date_order;
        let dates = read_dates(
            self.column.name(),
            entries,
            &self.marks,
            stated,
            Some(trained),
        );
        if let Some(problem) = dates.problem {
            return Err(Error::Unreadable(problem));
        }
        let is_swapped = matches!(
            (trained.date_order(), dates.order),
            (Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst))
                | (Some(DateOrder::MonthFirst), Some(DateOrder::DayFirst))
        );
        if is_swapped && stated.is_none() {
            let message = format!(
                "column {} was read with the day and the month the other way round from training, since only that \
                 fits its dates; if some are mistyped, correct them, or give `Reader::date_order`",
                quoted(self.column.name())
            );
            findings.push(assumption(message).with_columns([self.column.name()]));
        }
        Ok(dates.days)
    }

    fn codes(
        &self,
        wanted: &mut Column,
        entries: &[Entry],
        findings: &mut Vec<Finding>,
    ) -> Vec<f64> {
        let known = wanted.levels().unwrap_or_default();
        let levels = KnownLevels::new(known);
        let mut unseen: Vec<&Entry> = Vec::new();
        let mut codes = Vec::with_capacity(entries.len());
        for entry in entries {
            let code = if let Some(&code) = levels.exact.get(entry.text) {
                code as f64
            } else if levels.is_missing(entry.text, &self.marks) {
                f64::NAN
            } else if let Some(&Some(code)) = levels.loose.get(&loose_form(entry.text)) {
                code as f64
            } else {
                unseen.push(entry);
                (known.len() + unseen.len() - 1) as f64
            };
            codes.push(code);
        }
        if let Some(first) = unseen.first() {
            let names: Vec<&str> = unseen.iter().map(|entry| entry.text).collect();
            let message = format!(
                "column {} has {} in {}, first on line {}, which training never saw; trust those predictions less",
                quoted(wanted.name()),
                listed_names(&names),
                counted(unseen.iter().map(|entry| entry.count).sum(), "row"),
                first.line
            );
            findings.push(
                Finding::new(FindingCode::UnseenCategory, message).with_columns([wanted.name()]),
            );
            *wanted =
                Column::category(wanted.name(), known.iter().map(String::as_str).chain(names));
        }
        codes
    }

    /// Makes training's codes for a missing number NaN, and gives a category's missing cells their level.
    fn mark_missing(&self, wanted: &Column, cells: &mut ArrayViewMut1<f64>) {
        if let Some(levels) = wanted.levels() {
            let is_blank = |level| Some(level) == self.trained.blank_level.as_ref();
            if let Some(blank) = levels.iter().position(is_blank) {
                cells.mapv_inplace(|code| if code.is_nan() { blank as f64 } else { code });
            }
        } else if wanted.date_order().is_none() && !self.trained.missing_marks.is_empty() {
            cells.mapv_inplace(|value| {
                if self.marks.covers_number(value) {
                    f64::NAN
                } else {
                    value
                }
            });
        }
    }

    /// The finding that other columns, and not training, decided how a number such as `1.200` was read.
    fn other_decimal(&self) -> Option<Finding> {
        let trained = self.trained.decimal?;
        let used = self.style.decimal?.mark();
        let is_evident = self.style.own_decimal.is_some() || self.table.settings.decimal.is_some();
        if used == trained || is_evident || !self.style.is_ambiguous {
            return None;
        }
        let message = format!(
            "column {} was read with the decimal mark `{used}`, which the other columns show, though training's was \
             `{trained}`; if that is wrong, give `Reader::decimal`",
            quoted(self.column.name())
        );
        Some(assumption(message).with_columns([self.column.name()]))
    }

    /// The finding that the numbers carry another currency or sign than in training.
    fn other_unit(&self) -> Option<Finding> {
        let trained = self.trained.unit.as_deref()?;
        let unit = self
            .style
            .unit
            .filter(|unit| !number::is_same_unit(unit, trained))?;
        let message = format!(
            "column {} is in {}, and was in {} in training; convert it, since its numbers were taken as they stand",
            quoted(self.column.name()),
            quoted(unit),
            quoted(trained)
        );
        Some(assumption(message).with_columns([self.column.name()]))
    }
}

/// A category's training levels, for looking up new cells.
struct KnownLevels<'a> {
    exact: HashMap<&'a str, usize>,
    /// By loose form. A form that several levels share has no code.
    loose: HashMap<String, Option<usize>>,
    are_numbers: bool,
}

impl<'a> KnownLevels<'a> {
    fn new(levels: &'a [String]) -> Self {
        let mut loose = HashMap::default();
        for (code, level) in levels.iter().enumerate() {
            loose
                .entry(loose_form(level))
                .and_modify(|only| *only = None)
                .or_insert(Some(code));
        }
        let is_number =
            |level: &String| level == BLANK_LEVEL || number::parse(level, Decimal::Point).is_some();
        Self {
            exact: levels.iter().map(String::as_str).zip(0..).collect(),
            loose,
            are_numbers: levels.iter().all(is_number),
        }
    }

    fn is_missing(&self, text: &str, marks: &MissingMarks) -> bool {
        let number = number::parse(text, Decimal::Point);
        marks.covers_word(text)
            || (self.are_numbers && marks.covers_value(text))
            || number.is_some_and(|number| marks.covers_number(number.value))
    }
}

/// The form in which `Yes` and `YES` are alike, and so are `2`, `02` and `2.0`.
fn loose_form(level: &str) -> String {
    match number::parse(level, Decimal::Point) {
        Some(number) if number.value.abs() < 1e15 && !number.has_footnote => {
            number.value.to_string()
        }
        _ => folded(level),
    }
}
