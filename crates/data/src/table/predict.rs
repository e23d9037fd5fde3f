//! From a table to the features that a fitted model expects.

use aula_base::{Column, DateOrder, Error, Features, Finding, FindingCode, Result, Schema};
use foldhash::HashMap;
use ndarray::{Array2, ArrayViewMut1};

use super::levels::recoded;
use super::{ColumnKind, Extract, Table, TableColumn, missing_finding};
use crate::Format;
use crate::cell::{Decimal, number};
use crate::reader::{Words, read_dates};
use crate::wording::{counted, listed_names, quoted};

impl Table {
    /// Every row, in order, with the columns of a fitted model's `schema`.
    ///
    /// Columns match by name, and other columns are ignored, whatever they hold. Each is read as it was in training:
    /// categories stay categories even if the new cells look like numbers, and dates keep their order of day and month.
    /// A level that the schema lacks gets a code after the known ones, and a finding.
    pub fn features_for(&self, schema: &Schema) -> Result<Extract<Features>> {
        let matched = self.match_columns(schema)?;
        let needs_text =
            |wanted: &Column| wanted.levels().is_some() || wanted.date_order().is_some();
        let pairs = || schema.columns().iter().zip(matched.iter().copied());
        let mut slots: Vec<usize> = pairs()
            .filter(|(wanted, _)| needs_text(wanted))
            .filter_map(|(_, column)| Some(column?.slot))
            .collect();
        slots.sort_unstable();
        slots.dedup();
        let texts = if slots.is_empty() {
            None
        } else {
            Some(self.body.read_words(&slots, &self.lines)?)
        };

        let numeric = pairs()
            .filter(|(wanted, _)| !needs_text(wanted))
            .filter_map(|(_, column)| column);
        numeric.clone().try_for_each(require_plain_numbers)?;
        let mut findings = self.findings_on(numeric);
        let mut values = Array2::from_shape_fn((self.n_rows(), matched.len()), |(row, at)| {
            matched[at].map_or(0.0, |column| self.cell(row, column))
        });
        let (mut columns, mut missing) = (schema.columns().to_vec(), Vec::new());
        for ((wanted, column), mut cells) in
            columns.iter_mut().zip(&matched).zip(values.columns_mut())
        {
            let Some(column) = *column else { continue };
            let text = texts
                .as_ref()
                .zip(slots.binary_search(&column.slot).ok())
                .filter(|_| needs_text(wanted));
            match text.and_then(|(texts, at)| Some((texts.words(at)?, texts.column(at)))) {
                Some((words, codes)) => {
                    let new_codes = match wanted.date_order() {
                        Some(order) => self.days(column, words, order)?,
                        None => self.known_codes(wanted, words, &mut findings),
                    };
                    missing.push((
                        column,
                        fill(&mut cells, codes.map(|code| recoded(code, &new_codes))),
                    ));
                }
                None => missing.push((column, column.missing)),
            }
        }
        findings.extend(missing_finding(missing.into_iter(), ""));
        Ok(Extract {
            data: Features::new(values).with_schema(Schema::new(columns)?)?,
            findings,
        })
    }

    /// The table's column for each of the schema's. A LIBSVM file need not mention a column that is all zeros.
    fn match_columns(&self, schema: &Schema) -> Result<Vec<Option<&TableColumn>>> {
        // A model that was fitted on a bare array has no names to go by.
        let is_bare = self.columns.len() == schema.n_columns()
            && *schema == Schema::unnamed(schema.n_columns());
        if is_bare && self.column("x1").is_err() {
            return Ok(self.columns.iter().map(Some).collect());
        }
        let exact: HashMap<&str, &TableColumn> = self
            .columns
            .iter()
            .map(|column| (column.name(), column))
            .collect();
        let is_index = |name: &str| {
            name.strip_prefix('x')
                .is_some_and(|index| index.parse::<usize>().is_ok())
        };
        let find = |wanted: &Column| match exact.get(wanted.name()) {
            Some(&column) => Ok(Some(column)),
            None if self.layout.format == Format::Libsvm
                && is_index(wanted.name())
                && wanted.levels().is_none() =>
            {
                Ok(None)
            }
            None => self.column(wanted.name()).map(Some),
        };
        let matched: Vec<Option<&TableColumn>> =
            schema.columns().iter().map(find).collect::<Result<_>>()?;
        let mut taken_by = HashMap::default();
        for (wanted, column) in schema.columns().iter().zip(&matched) {
            if let Some(other) =
                column.and_then(|column| taken_by.insert(column.slot, wanted.name()))
            {
                let (one, other) = (quoted(wanted.name()), quoted(other));
                return Err(Error::InvalidData(format!(
                    "the model needs both {other} and {one}, and the file has one of them; add the other"
                )));
            }
        }
        Ok(matched)
    }

    fn days(&self, column: &TableColumn, words: &Words, trained: DateOrder) -> Result<Vec<f64>> {
        let dates = read_dates(
            column.name(),
            &words.list(),
            &self.body.marks,
            self.date_order,
            Some(trained),
        );
        dates
            .problem
            .map_or(Ok(dates.days), |problem| Err(Error::Unreadable(problem)))
    }

    /// Each word's position among the levels of `wanted`, which gains those that it lacks.
    fn known_codes(
        &self,
        wanted: &mut Column,
        words: &Words,
        findings: &mut Vec<Finding>,
    ) -> Vec<f64> {
        let known = wanted.levels().unwrap_or_default();
        let exact: HashMap<&str, usize> = known.iter().map(String::as_str).zip(0..).collect();
        let mut loose: HashMap<String, Option<usize>> = HashMap::default();
        for (code, level) in known.iter().enumerate() {
            loose
                .entry(loose_form(level))
                .and_modify(|only| *only = None)
                .or_insert(Some(code));
        }
        let are_numbers = known
            .iter()
            .all(|level| number::parse(level, Decimal::Point).is_some());
        let marks = &self.body.marks;
        let is_missing = |text: &str| {
            marks.covers_word(text)
                || (are_numbers && marks.covers_value(text))
                || number::parse(text, Decimal::Point)
                    .is_some_and(|number| marks.covers_number(number.value))
        };

        let (mut unseen, mut rows, mut first_line) = (Vec::new(), 0, None);
        let mut codes = Vec::new();
        for word in words.list() {
            let code = exact.get(word.text).copied().or_else(|| {
                (!is_missing(word.text)).then(|| {
                    loose
                        .get(&loose_form(word.text))
                        .copied()
                        .flatten()
                        .unwrap_or_else(|| {
                            (rows, first_line) =
                                (rows + word.count, first_line.or(Some(word.line)));
                            unseen.push(word.text.to_owned());
                            known.len() + unseen.len() - 1
                        })
                })
            });
            codes.push(code.map_or(f64::NAN, |code| code as f64));
        }
        if let Some(line) = first_line {
            let message = format!(
                "column {} has {} in {}, first on line {line}, which training never saw; trust those predictions less",
                quoted(wanted.name()),
                listed_names(&unseen),
                counted(rows, "row")
            );
            findings.push(
                Finding::new(FindingCode::UnseenCategory, message).with_columns([wanted.name()]),
            );
            *wanted = Column::category(wanted.name(), known.iter().chain(&unseen));
        }
        codes
    }
}

/// The form in which `Yes` and `YES` are alike, and so are `2`, `02` and `2.0`.
fn loose_form(level: &str) -> String {
    let number = number::parse(level, Decimal::Point).filter(|number| number.value.abs() < 1e15);
    number.map_or_else(
        || crate::cell::folded(level),
        |number| number.value.to_string(),
    )
}

fn require_plain_numbers(column: &TableColumn) -> Result<()> {
    if column.kind == ColumnKind::Date {
        let name = quoted(column.name());
        return Err(Error::InvalidData(format!(
            "column {name} held numbers in training and now holds dates; give it as numbers"
        )));
    }
    column.require_numbers()
}

/// Overwrites `cells`, and counts the missing ones.
fn fill(cells: &mut ArrayViewMut1<f64>, values: impl Iterator<Item = f64>) -> usize {
    cells
        .iter_mut()
        .zip(values)
        .for_each(|(cell, value)| *cell = value);
    cells.iter().filter(|cell| cell.is_nan()).count()
}
