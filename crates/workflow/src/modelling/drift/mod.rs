//! Whether new rows still resemble a model's training rows, as `aula check` tells it.

mod changes;
#[cfg(feature = "files")]
mod scores;
mod shares;

use aula_base::wording::{counted, listed, quoted};
use aula_base::{Error, Features, Finding, FindingCode, Result};
use aula_eval::{Estimate, Scorecard};
use serde::Serialize;

use super::summary::{ColumnSummaries, MOST_COLUMNS};
use crate::SavedModel;
use changes::Samples;

/// The chance of a false alarm on any column. The comparison of the scores has as much again.
const FALSE_ALARMS: f64 = 0.025;
/// With fewer rows than this, only a gross change can show.
const FEW_ROWS: usize = 30;

/// What [`SavedModel::check`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DriftReport {
    /// The rows that were checked.
    pub rows: usize,
    /// Every column of the model. Those that drifted come first, by their shift times the model's reliance on them.
    pub columns: Vec<ColumnDrift>,
    /// The scores on the new rows, if they came from a table that has the target.
    pub metrics: Option<Scorecard>,
    /// Each metric's name and its estimate on rows that were held out in training, if the model recorded them.
    pub training_metrics: Vec<(String, Estimate)>,
    /// What the user should know. Those with the code [`FindingCode::Drift`] are the alarms.
    pub findings: Vec<Finding>,
}

/// One column of a [`DriftReport`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColumnDrift {
    /// The column's name.
    pub name: String,
    /// Whether it changed by more than chance explains, and by enough to matter.
    pub drifted: bool,
    /// The size of its clearest change, as Cohen's h between two shares of the rows: from 0 to π, and 0.4 for a normal
    /// column that moves by half a standard deviation.
    pub shift: f64,
    /// Its share, from 0 to 1, of what moves the model's predictions.
    pub reliance: f64,
    /// That change, as part of a sentence. `None` unless it drifted.
    pub change: Option<String>,
}

impl DriftReport {
    /// Whether a column drifted, or the model scored clearly worse than in training.
    pub fn has_drift(&self) -> bool {
        let mut findings = self.findings.iter();
        findings.any(|finding| finding.code == FindingCode::Drift)
    }
}

impl SavedModel {
    /// Compares each column of new rows with the summary that [`with_training`](Self::with_training) recorded.
    ///
    /// It looks for shifted values, other shares of the levels, new levels, another share of missing cells, and texts
    /// of another length. Dates are expected to move on, so only their missing cells count.
    pub fn check(&self, features: &Features) -> Result<DriftReport> {
        let summaries = self.column_summaries()?;
        let features = self.schema().align(features)?;
        if features.n_rows() == 0 {
            return Err(Error::NoRows);
        }
        let chance = FALSE_ALARMS / features.n_columns() as f64;
        let mut columns = Vec::new();
        for (position, column) in self.schema().columns().iter().enumerate() {
            let summary = &summaries.columns[position];
            let samples = Samples {
                column,
                cuts: &summary.cuts,
                old: &summary.counts,
                new: &summary.count(column, &features, position),
                rows_per_group: summaries.rows_per_group,
            };
            let (shift, change) = samples.verdict(chance);
            columns.push(ColumnDrift {
                name: column.name().into(),
                drifted: change.is_some(),
                shift,
                reliance: summary.reliance,
                change,
            });
        }
        let matters = |column: &ColumnDrift| column.shift * column.reliance;
        columns.sort_by(|a, b| {
            b.drifted
                .cmp(&a.drifted)
                .then(matters(b).total_cmp(&matters(a)))
        });
        let findings = [drift_finding(&columns), few_rows(features.n_rows())];
        Ok(DriftReport {
            rows: features.n_rows(),
            columns,
            metrics: None,
            training_metrics: self.summary.scores.clone(),
            findings: findings.into_iter().flatten().collect(),
        })
    }

    fn column_summaries(&self) -> Result<&ColumnSummaries> {
        aula_base::check::limit(
            "the columns of a model that is checked for drift",
            self.schema().n_columns(),
            MOST_COLUMNS,
            "score its predictions instead",
        )?;
        let refusal = "this model holds no summary of its training rows, which a check needs: it comes from an earlier \
                       release, or from a program that recorded none; fit and save it again";
        let summaries = self.summary.features.as_ref();
        summaries.ok_or_else(|| Error::Unsupported(refusal.into()))
    }
}

fn drift_finding(columns: &[ColumnDrift]) -> Option<Finding> {
    const MOST_LISTED: usize = 5;

    let drifted = columns.iter().filter(|column| column.drifted);
    let names: Vec<&str> = drifted.map(|column| column.name.as_str()).collect();
    let shown = names.iter().take(MOST_LISTED).map(|name| quoted(name));
    let message = format!(
        "These rows differ from the training rows in {}. Check how they were made and, if the change is real, train \
         again on recent rows",
        listed(shown, names.len())
    );
    (!names.is_empty()).then(|| Finding::new(FindingCode::Drift, message).with_columns(names))
}

fn few_rows(n_rows: usize) -> Option<Finding> {
    let message = format!(
        "With only {}, nothing but a very large change can show",
        counted(n_rows, "row")
    );
    (n_rows < FEW_ROWS).then(|| Finding::new(FindingCode::Assumption, message))
}
