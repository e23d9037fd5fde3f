//! A saved model on a table's rows, as `aula predict` gives it.

use std::io::{self, Write};

use aula_base::{Class, Error, Features, Finding, FindingCode, Model, Predictions, Result};
use aula_data::{CsvWriter, Reader, Table};
use ndarray::Array1;
use serde::Serialize;
use serde_json::Value;

use super::any::Step;
use crate::{PredictionIntervals, Reasons, SavedModel};

/// What [`SavedModel::predict_table`] gives.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PredictionResult {
    /// A prediction for each row of the table, in order.
    pub predicted: Predicted,
    /// Each row's interval, if they were asked for.
    pub intervals: Option<PredictionIntervals>,
    /// Each row's reasons, if they were asked for.
    pub reasons: Option<Reasons>,
    /// What the user should know, such as categories that the model never saw.
    pub findings: Vec<Finding>,
}

/// What to give beside each prediction, and what to refuse. By default there is nothing of either.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct PredictionOptions {
    interval: Option<f64>,
    reasons: Option<usize>,
    is_strict: bool,
}

impl PredictionOptions {
    /// Adds [intervals](SavedModel::prediction_intervals) at this level.
    pub fn interval(mut self, level: f64) -> Self {
        self.interval = Some(level);
        self
    }

    /// Adds this many [reasons](SavedModel::reasons).
    pub fn reasons(mut self, count: usize) -> Self {
        self.reasons = Some(count);
        self
    }

    /// Whether a level that training never saw is an error, and not only a finding.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.is_strict = is_strict;
        self
    }
}

/// The predictions of a model of either kind. As with [`TargetView`](aula_base::TargetView), there are only two.
#[derive(Debug, Clone, PartialEq)]
pub enum Predicted {
    /// A quantity for each row.
    Quantities(Array1<f64>),
    /// A class for each row, with scores or probabilities.
    Classes(Predictions<Class>),
}

impl SavedModel {
    /// Predicts every row of a table. Columns match by name and are read as they were in training; extra ones are ignored.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
    /// use aula::{Dataset, Learner, ndarray::array};
    /// use aula::{data::Reader, models::MeanBaseline, workflow::SavedModel};
    ///
    /// let data = Dataset::regression(array![[50.0], [70.0]], array![100.0, 140.0])?.with_names(["area"])?;
    /// let saved = SavedModel::new(&MeanBaseline::new().fit(&data)?);
    /// let result = saved.predict_table(&Reader::new().read_bytes("street,Area\nMajor,60\n")?)?;
    /// assert_eq!(result.write_csv(Vec::new(), &[]).unwrap(), b"prediction\n120\n");
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn predict_table(&self, table: &Table) -> Result<PredictionResult> {
        self.predict_table_with(table, &PredictionOptions::default())
    }

    /// Predicts one struct or map, as a web service would. Its fields are read like the cells of a file's row: a date
    /// or a level is a string, `None` is a missing cell, and extra fields are ignored.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use {aula_models as models, aula_workflow as workflow}; }
    /// use aula::models::LinearRegression;
    /// use aula::workflow::{Predicted, PredictionOptions, SavedModel};
    /// use aula::{Dataset, Learner, ndarray::array};
    ///
    /// #[derive(serde::Serialize)]
    /// struct Home {
    ///     area: f64,
    /// }
    ///
    /// let data = Dataset::regression(array![[50.0], [70.0]], array![100.0, 140.0])?.with_names(["area"])?;
    /// let saved = SavedModel::new(&LinearRegression::new().fit(&data)?);
    /// let result = saved.predict_record(&Home { area: 60.0 }, &PredictionOptions::default().strict(true))?;
    /// assert!(matches!(result.predicted, Predicted::Quantities(price) if (price[0] - 120.0).abs() < 1e-9));
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn predict_record(
        &self,
        record: &impl Serialize,
        options: &PredictionOptions,
    ) -> Result<PredictionResult> {
        let cells = cells_of(serde_json::to_value(record))?;
        self.predict_table_with(&Reader::new().read_record(&cells)?, options)
    }

    /// The same as [`predict_table`](Self::predict_table), with these options.
    pub fn predict_table_with(
        &self,
        table: &Table,
        options: &PredictionOptions,
    ) -> Result<PredictionResult> {
        let extract = table.features_for(self.schema())?;
        let features = extract.data;
        let mut findings = extract.findings;
        let predicted = match self.classes() {
            Some(_) => self
                .model::<Class>()?
                .predictions(&features)
                .map(Predicted::Classes),
            None => self
                .model::<f64>()?
                .predict(&features)
                .map(Predicted::Quantities),
        };
        let predicted = predicted.map_err(|error| by_line(error, table.lines()))?;
        for finding in findings
            .iter_mut()
            .filter(|finding| finding.code == FindingCode::MissingValues)
        {
            finding.message += " The model treats them as it did the gaps in its training rows.";
        }
        for unseen in uncoded_levels(self.chain().preprocessing.steps(), &features)? {
            let is_same = |old: &Finding| old.code == unseen.code && old.columns == unseen.columns;
            if !findings.iter().any(is_same) {
                findings.push(unseen);
            }
        }
        if options.is_strict {
            refuse_unseen_levels(&findings)?;
        }
        let intervals = options
            .interval
            .map(|level| self.prediction_intervals(&features, level));
        let intervals = intervals.transpose()?;
        let reasons = options.reasons.map(|count| self.reasons(&features, count));
        let reasons = reasons.transpose()?;
        findings.extend(intervals.iter().flat_map(|found| found.findings.clone()));
        findings.extend(reasons.iter().flat_map(|found| found.findings.clone()));
        Ok(PredictionResult {
            predicted,
            intervals,
            reasons,
            findings,
        })
    }
}

/// The name and the text of each field of a record.
fn cells_of(record: serde_json::Result<Value>) -> Result<Vec<(String, String)>> {
    let refused = |cause: &dyn std::fmt::Display| {
        Error::InvalidData(format!(
            "the record cannot be read as a row ({cause}); give a struct, or a map whose keys are the columns' names"
        ))
    };
    let Value::Object(fields) = record.map_err(|cause| refused(&cause))? else {
        return Err(refused(&"it has no named fields"));
    };
    let cell_of = |(name, value)| match value {
        Value::Null => (name, String::new()),
        Value::String(text) => (name, text),
        other => (name, other.to_string()),
    };
    Ok(fields.into_iter().map(cell_of).collect())
}

fn refuse_unseen_levels(findings: &[Finding]) -> Result<()> {
    let is_unseen = |finding: &&Finding| finding.code == FindingCode::UnseenCategory;
    let Some(finding) = findings.iter().find(is_unseen) else {
        return Ok(());
    };
    // The finding's own remedy is for a prediction that went ahead.
    let message = &finding.message;
    let evidence = message
        .rsplit_once("; ")
        .map_or(message.as_str(), |(evidence, _)| evidence);
    let evidence = evidence.replacen("Column", "column", 1);
    Err(Error::InvalidData(format!(
        "{evidence}; correct it, or leave out `PredictionOptions::strict`"
    )))
}

/// Findings for levels that the schema lists though the fit had none of their rows, as after a split.
fn uncoded_levels(steps: &[Step], features: &Features) -> Result<Vec<Finding>> {
    let may_code = |step: &Step| matches!(step, Step::OneHot(_) | Step::ByColumn(_));
    let mut features = features.clone();
    let mut findings = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        if let Step::OneHot(coding) = step {
            findings.extend(coding.unseen_levels(&features)?);
        }
        if let Step::ByColumn(joined) = step {
            for part in joined.parts() {
                findings.extend(uncoded_levels(part.steps(), &features)?);
            }
        }
        if !steps[position + 1..].iter().any(may_code) {
            break;
        }
        features = step.apply(features)?;
    }
    Ok(findings)
}

/// Speaks of a line of the file, where the model spoke of a row of its matrix.
fn by_line(error: Error, lines: &[usize]) -> Error {
    Error::InvalidData(match error {
        Error::MissingValue { column, row } => format!(
            "line {} has no value in column `{column}`, and this model was saved without a step that fills missing cells; \
             fill it in, or remove the line",
            lines[row]
        ),
        Error::NotFinite { what, row, .. } if row < lines.len() => {
            format!(
                "the numbers on line {} are so large that {what} overflows; correct them",
                lines[row]
            )
        }
        other => return other,
    })
}

impl PredictionResult {
    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        match &self.predicted {
            Predicted::Quantities(values) => values.len(),
            Predicted::Classes(predictions) => predictions.n_rows(),
        }
    }

    /// Writes CSV in which no text can become a spreadsheet formula, and hands back the output.
    ///
    /// The columns are the `kept` ones, each a name with a cell for every row; then `prediction`; then for each class
    /// `probability_CLASS` or, if the model gives none, `score_CLASS`; then any `low` and `high`; then any reasons.
    pub fn write_csv<W: Write>(&self, output: W, kept: &[(String, Vec<String>)]) -> io::Result<W> {
        let mut csv = CsvWriter::new(output);
        kept.iter().try_for_each(|(name, _)| csv.text(name))?;
        self.column_names()
            .iter()
            .try_for_each(|name| csv.text(name))?;
        csv.end_row()?;
        self.write_csv_rows(csv.finish()?, kept)
    }

    /// The same as [`write_csv`](Self::write_csv) without the header, for the later blocks of a file.
    pub fn write_csv_rows<W: Write>(
        &self,
        output: W,
        kept: &[(String, Vec<String>)],
    ) -> io::Result<W> {
        let mut csv = CsvWriter::new(output);
        for row in 0..self.n_rows() {
            kept.iter()
                .try_for_each(|(_, cells)| csv.text(cells.get(row).map_or("", String::as_str)))?;
            match &self.predicted {
                Predicted::Quantities(values) => csv.number(values[row])?,
                Predicted::Classes(predictions) => {
                    csv.text(predictions.values().get(row).unwrap_or_default())?;
                    let numbers = if predictions.has_probabilities() {
                        predictions.probabilities()
                    } else {
                        predictions.scores()
                    };
                    numbers
                        .iter()
                        .flat_map(|numbers| numbers.row(row))
                        .try_for_each(|&number| csv.number(number))?;
                }
            }
            if let Some(intervals) = &self.intervals {
                csv.number(intervals.low[row])?;
                csv.number(intervals.high[row])?;
            }
            if let Some(reasons) = &self.reasons {
                reasons.write_row(row, &mut csv)?;
            }
            csv.end_row()?;
        }
        csv.finish()
    }

    /// The names of the columns that [`write_csv`](Self::write_csv) adds.
    pub fn column_names(&self) -> Vec<String> {
        let mut names = vec!["prediction".to_string()];
        if let Predicted::Classes(predictions) = &self.predicted {
            let kind = if predictions.has_probabilities() {
                "probability"
            } else {
                "score"
            };
            names.extend(
                predictions
                    .classes()
                    .iter()
                    .map(|class| format!("{kind}_{class}")),
            );
        }
        if self.intervals.is_some() {
            names.extend(["low", "high"].map(String::from));
        }
        names.extend(self.reasons.iter().flat_map(Reasons::column_names));
        names
    }
}
