//! From a table to a dataset, which takes over the table's matrix.

use aula_base::{
    Class, Column, Dataset, DateOrder, Error, Features, Finding, Labels, Result, Schema, Target,
    check,
};
use ndarray::{Array1, Array2};

use super::choice::Parts;
use super::levels::{BLANK_LEVEL, Levels};
use super::{ColumnChoice, ColumnKind, Extract, Missing, Table, missing_finding, range, uses};
use crate::cell::Decimal;
use crate::limits;
use crate::parse::distinct_values;
use crate::wording::{assumption, quoted};

/// The rows and features that a choice leaves.
struct Selection {
    parts: Parts,
    rows: Vec<usize>,
    findings: Vec<Finding>,
}

/// What belongs to each row beside its features and target.
struct Extras {
    weights: Option<Array1<f64>>,
    groups: Option<Labels>,
    times: Option<Array1<f64>>,
    lines: Vec<usize>,
}

impl Table {
    /// The dataset whose target is a quantity. Each row's origin is its line in the file.
    pub fn into_regression(mut self, choice: &ColumnChoice) -> Result<Extract<Dataset<f64>>> {
        let parts = choice.resolve(&self)?;
        let target = parts.required_target()?;
        let name = self.columns[target].name.clone();
        if parts.categorical.contains(&target) {
            let name = quoted(&name);
            return Err(Error::InvalidData(format!(
                "{name} is named in `ColumnChoice::categorical`, and a regression needs a quantity; use a model for classes"
            )));
        }
        self.columns[target].require_numbers()?;
        let mut selection = self.select(parts, choice.missing)?;
        let values = self.numbers(&name, &selection.rows)?;
        let distinct = distinct_values(values.iter().copied(), 11);
        if !choice.is_quantity
            && (3..=10).contains(&distinct.len())
            && values.len() >= 10 * distinct.len()
            && distinct.iter().all(|value| value.fract() == 0.0)
        {
            let message = format!(
                "the target {} has only {} whole values, and was taken as a quantity; if they are classes, name it in `ColumnChoice::categorical`",
                quoted(&name),
                distinct.len()
            );
            selection
                .findings
                .push(assumption(message).with_columns([name]));
        }
        self.into_dataset(selection, |features| Dataset::regression(features, values))
    }

    /// The dataset whose target is a class. Each row's origin is its line in the file.
    pub fn into_classification(mut self, choice: &ColumnChoice) -> Result<Extract<Dataset<Class>>> {
        let parts = choice.resolve(&self)?;
        let target = parts.required_target()?;
        let column = &self.columns[target];
        if let Some(problem) = column
            .problem
            .as_ref()
            .filter(|_| !parts.categorical.contains(&target))
        {
            return Err(Error::Unreadable(problem.clone()));
        }
        let is_guess = column.kind != ColumnKind::Category && !parts.categorical.contains(&target);
        let selection = self.select(parts, choice.missing)?;
        let name = &self.columns[target].name;
        let labels = self.labels(name, &selection.rows)?;
        if is_guess && labels.n_classes() > 20 && 2 * labels.n_classes() > labels.len() {
            return Err(Error::InvalidData(format!(
                "the target {} has {} different values in {} rows, too many for classes; choose another target, or a \
                 model for quantities, or name it in `ColumnChoice::categorical`",
                quoted(name),
                labels.n_classes(),
                labels.len()
            )));
        }
        self.into_dataset(selection, |features| {
            Dataset::classification(features, labels)
        })
    }

    /// The features alone, for clustering or principal components. The choice needs no target.
    pub fn into_features(mut self, choice: &ColumnChoice) -> Result<Extract<Features>> {
        let selection = self.select(choice.resolve(&self)?, choice.missing)?;
        Ok(Extract {
            data: self.into_matrix(&selection)?,
            findings: selection.findings,
        })
    }

    fn into_dataset<T: Target>(
        self,
        selection: Selection,
        with_target: impl FnOnce(Features) -> Result<Dataset<T>>,
    ) -> Result<Extract<Dataset<T>>> {
        let Extras {
            weights,
            groups,
            times,
            lines,
        } = self.extras(&selection)?;
        let mut data = with_target(self.into_matrix(&selection)?)?.with_origins(lines)?;
        if let Some(weights) = weights {
            data = data.with_weights(weights)?;
        }
        if let Some(groups) = groups {
            data = data.with_groups(groups)?;
        }
        if let Some(times) = times {
            data = data.with_times(times)?;
        }
        Ok(Extract {
            data,
            findings: selection.findings,
        })
    }

    fn select(&mut self, mut parts: Parts, missing: Missing) -> Result<Selection> {
        let mut rows: Vec<usize> = (0..self.n_rows()).collect();
        let mut findings = Vec::new();
        if let Some(target) = parts.target {
            if parts.categorical.contains(&target) {
                self.make_category(target)?;
            }
            let target = &self.columns[target];
            let has_target = |row| target.missing == 0 || !self.cell(row, target).is_nan();
            findings.extend(self.keep_rows(
                &mut rows,
                has_target,
                &format!("the target {}", quoted(target.name())),
            )?);
        }
        findings.extend(self.choose_features(&mut parts, &rows)?);

        for column in [parts.weights, parts.time].into_iter().flatten() {
            self.columns[column].require_numbers()?;
        }
        if let Some(group) = parts
            .group
            .filter(|&group| self.columns[group].problem.is_some())
        {
            self.make_category(group)?;
        }
        let others = [parts.target, parts.weights, parts.group, parts.time]
            .into_iter()
            .flatten();
        let used: Vec<usize> = others.chain(parts.features.iter().copied()).collect();
        let with_gaps = |columns: &[usize]| -> Vec<_> {
            columns
                .iter()
                .map(|&column| &self.columns[column])
                .filter(|column| column.missing > 0)
                .collect()
        };
        let count_missing = |column| {
            (
                column,
                rows.iter()
                    .filter(|&&row| self.cell(row, column).is_nan())
                    .count(),
            )
        };
        let gaps = with_gaps(&parts.features).into_iter().map(count_missing);
        if missing == Missing::Drop {
            findings.extend(missing_finding(gaps, ", whose rows are dropped"));
        } else {
            // A blank text is an empty document, and nothing is assumed about it.
            let gaps = gaps.filter(|(column, _)| column.kind != ColumnKind::Text);
            let (categories, numbers): (Vec<_>, Vec<_>) =
                gaps.partition(|(column, _)| column.kind == ColumnKind::Category);
            findings.extend(missing_finding(
                numbers,
                ", to be filled in from the training rows unless the model takes gaps",
            ));
            let outcome = format!(", kept as the level `{BLANK_LEVEL}`");
            findings.extend(missing_finding(categories, &outcome));
        }
        if missing == Missing::Drop {
            let columns = with_gaps(&used);
            let is_complete = |row| {
                columns
                    .iter()
                    .all(|column| !self.cell(row, column).is_nan())
            };
            findings.extend(self.keep_rows(&mut rows, is_complete, "a column that is used")?);
        }

        let mut used = used;
        used.sort_unstable();
        used.dedup();
        findings.splice(
            ..0,
            self.findings_on(used.iter().map(|&column| &self.columns[column])),
        );
        Ok(Selection {
            parts,
            rows,
            findings,
        })
    }

    /// Leaves out the useless features, and makes sure that the others can be used.
    fn choose_features(&mut self, parts: &mut Parts, rows: &[usize]) -> Result<Vec<Finding>> {
        let mut left_out = Vec::new();
        let mut features = std::mem::take(&mut parts.features);
        features.retain(|&feature| {
            let reason = if parts.names(feature) {
                None
            } else {
                self.reason_to_leave_out(&self.columns[feature], rows)
            };
            left_out.extend(reason.map(|reason| (&self.columns[feature], reason)));
            reason.is_none()
        });
        parts.features = features;
        let findings = uses::findings(left_out.into_iter());
        if parts.features.is_empty() {
            let why = findings.first().map_or(
                "add a column to predict from, or check `Reader::separator` and `ColumnChoice::drop`",
                |first| first.message.trim_end_matches('.'),
            );
            return Err(Error::InvalidData(format!(
                "no column is left to use as a feature; {why}"
            )));
        }
        for &feature in &parts.features {
            let column = &self.columns[feature];
            if parts.exposure == Some(feature) {
                column.require_numbers()?;
            } else if parts.categorical.contains(&feature) {
                self.make_category(feature)?;
            } else if parts.text.contains(&feature) || column.is_prose {
                self.make_text(feature)?;
            } else if column.holds_strings() {
                self.make_category(feature)?;
            } else {
                self.columns[feature].require_numbers()?;
            }
            let column = &self.columns[feature];
            if rows.iter().all(|&row| self.cell(row, column).is_nan()) {
                return Err(Error::InvalidData(format!(
                    "column {} has no values; leave it out",
                    quoted(column.name())
                )));
            }
        }
        Ok(findings)
    }

    fn make_category(&mut self, position: usize) -> Result<()> {
        if self.columns[position].kind != ColumnKind::Category {
            let levels = self.levels_of(&self.columns[position])?;
            self.store_levels(position, levels, 0..self.n_rows());
            self.columns[position].become_kind(ColumnKind::Category);
        }
        Ok(())
    }

    /// Stores a column's cells as they are written. They wait among its levels until the features take them.
    fn make_text(&mut self, position: usize) -> Result<()> {
        let column = &self.columns[position];
        self.refuse_sparse(column)?;
        let documents = self.as_written(column)?;
        let has_word = |text: &String| text.contains(char::is_alphanumeric);
        if !documents.names.iter().any(has_word) {
            return Err(Error::InvalidData(format!(
                "the text column {} has no words, only blanks or punctuation; fill it in, or leave it out",
                quoted(column.name())
            )));
        }
        self.store_levels(position, documents, 0..self.n_rows());
        self.columns[position].become_kind(ColumnKind::Text);
        Ok(())
    }

    fn store_levels(&mut self, position: usize, levels: Levels, rows: impl Iterator<Item = usize>) {
        let column = &mut self.columns[position];
        let width = self.body.width();
        rows.zip(levels.codes)
            .for_each(|(row, code)| self.values[row * width + column.slot] = code);
        column.levels = Some(levels.names);
    }

    fn extras(&self, Selection { parts, rows, .. }: &Selection) -> Result<Extras> {
        let complete_numbers = |column: usize| {
            let column = &self.columns[column];
            let values = self.numbers(column.name(), rows)?;
            values
                .iter()
                .position(|value| value.is_nan())
                .map_or(Ok(()), |at| Err(self.lacks_cell(rows[at], column)))?;
            Ok(values)
        };
        let weights = |column: usize| {
            let weights: Array1<f64> = complete_numbers(column)?;
            let Some(at) = weights.iter().position(|&weight| weight < 0.0) else {
                return Ok(weights);
            };
            let line = self.lines[rows[at]];
            let weight = weights[at];
            let name = quoted(self.columns[column].name());
            Err(Error::InvalidData(format!(
                "line {line} has `{weight}` in column {name}; a weight counts repeats of a row, so give 0 or more"
            )))
        };
        Ok(Extras {
            weights: parts.weights.map(weights).transpose()?,
            groups: parts
                .group
                .map(|group| self.any_labels(&self.columns[group], rows))
                .transpose()?,
            times: parts.time.map(complete_numbers).transpose()?,
            lines: rows.iter().map(|&row| self.lines[row]).collect(),
        })
    }

    /// Moves the chosen cells to the front of the matrix, so that no second one is needed.
    fn into_matrix(mut self, Selection { parts, rows, .. }: &Selection) -> Result<Features> {
        if self.sparse.is_some() {
            return self.sparse_features(&parts.features, rows);
        }
        let mut columns = Vec::with_capacity(parts.features.len());
        for &feature in &parts.features {
            columns.push(self.schema_column(feature, rows)?);
        }
        let slots: Vec<usize> = parts
            .features
            .iter()
            .map(|&feature| self.columns[feature].slot)
            .collect();
        let runs: Vec<&[usize]> = slots.chunk_by(|slot, next| slot + 1 == *next).collect();
        let width = self.body.width();
        let kept = slots.len();
        let mut chosen = Vec::with_capacity(kept);
        for (position, &row) in rows.iter().enumerate() {
            chosen.clear();
            runs.iter().for_each(|run| {
                chosen.extend_from_slice(&self.values[row * width + run[0]..][..run.len()])
            });
            self.values[position * kept..][..kept].copy_from_slice(&chosen);
        }
        self.values.truncate(rows.len() * kept);
        self.values.shrink_to_fit();
        let values = Array2::from_shape_vec((rows.len(), kept), self.values)
            .expect("a cell was kept for each row and feature");
        let with_range = |(column, range): (Column, _)| match column.levels() {
            Some(_) => column,
            None => column.with_range(range),
        };
        let ranges = range::measure(values.view());
        let schema = Schema::new(columns.into_iter().zip(ranges).map(with_range))?;
        let mut features = Features::new(values).with_schema(schema)?;
        for &feature in &parts.features {
            let column = &self.columns[feature];
            if column.kind == ColumnKind::Text {
                features = features.with_text(column.name())?;
            }
        }
        Ok(features)
    }

    /// A feature's entry in the schema. A category keeps only the levels that these rows use.
    fn schema_column(&mut self, feature: usize, rows: &[usize]) -> Result<Column> {
        let column = &self.columns[feature];
        let mut reading = self.settings.reading.clone();
        if column.kind == ColumnKind::Text {
            let name = column.name.clone();
            let documents = self.columns[feature].levels.take().unwrap_or_default();
            return Ok(Column::category(name, documents).with_reading(reading));
        }
        if column.kind != ColumnKind::Category {
            reading.decimal = column.style.decimal.map(Decimal::mark);
            reading.unit = column.style.unit.map(String::from);
            reading.dash_is_zero = column.style.dash_is_zero;
            reading.short_year_first = column.date_order == Some(DateOrder::YearFirst);
            let entry = if column.kind == ColumnKind::Date {
                Column::date(
                    column.name(),
                    column.date_order.unwrap_or(DateOrder::YearFirst),
                )
            } else {
                Column::number(column.name())
            };
            return Ok(entry.with_reading(reading));
        }
        let mut levels = self.levels_of(column)?.at_rows(rows);
        let what = format!("levels in column {}", quoted(column.name()));
        check::limit(
            &what,
            levels.names.len(),
            limits::LEVELS,
            "group its rare levels, or leave the column out",
        )?;
        reading.blank_level = levels.name_blanks();
        let entry = Column::category(column.name(), &levels.names).with_reading(reading);
        self.store_levels(feature, levels, rows.iter().copied());
        Ok(entry)
    }
}
