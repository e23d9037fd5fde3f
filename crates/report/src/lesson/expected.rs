//! The values that a lecture prints. They are only ever compared with, never computed from.

use aula_base::{Error, Result};
use serde::Deserialize;

use super::text::Text;

/// One row of a figures file.
#[derive(Debug, Clone, Deserialize)]
pub struct Expected {
    example: String,
    pub figure: String,
    /// As it is written, so that its decimals are known.
    pub value: String,
    tolerance: f64,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The lecture prints it.
    Printed,
    /// It comes from scikit-learn or an exact solution.
    Reference,
}

impl Expected {
    /// The rows for one example.
    pub fn read(csv: &str, example: &str) -> Result<Vec<Self>> {
        let unreadable = |cause: String| {
            Error::Unreadable(format!(
                "the expected figures cannot be read: {cause}; give the columns example, figure, value, tolerance and source"
            ))
        };
        let rows: csv::Result<Vec<Self>> = csv::Reader::from_reader(csv.as_bytes())
            .deserialize()
            .collect();
        let mut rows = rows.map_err(|cause| unreadable(cause.to_string()))?;
        rows.retain(|row| row.example == example);
        match rows.iter().find(|row| row.value.parse::<f64>().is_err()) {
            Some(row) => Err(unreadable(format!("`{}` is not a number", row.value))),
            None => Ok(rows),
        }
    }

    pub fn holds_for(&self, computed: Option<f64>) -> bool {
        computed
            .zip(self.value.parse::<f64>().ok())
            .is_some_and(|(computed, value)| (computed - value).abs() <= self.tolerance)
    }

    /// The decimals to show of a computed value: one more than the lecture's, so that its rounding can be seen.
    pub fn decimals(&self) -> usize {
        let written = self
            .value
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len());
        written + usize::from(self.source == Source::Printed && self.tolerance > 0.0)
    }
}

/// For each expected value, its source and whether it holds.
pub struct Agreement(pub Vec<(Source, bool)>);

impl Agreement {
    pub fn is_complete(&self) -> bool {
        self.0.iter().all(|&(_, holds)| holds)
    }

    /// How many hold, of how many. `None` if nothing is expected.
    pub fn sentence(&self, text: &Text) -> Option<String> {
        let printed = self.clause(Source::Printed, "printed-held", text);
        let reference = self.clause(Source::Reference, "reference-held", text);
        let clauses: Vec<String> = printed.into_iter().chain(reference).collect();
        let separator = format!(", {} ", text.label("and"));
        (!clauses.is_empty()).then(|| clauses.join(&separator) + ".")
    }

    fn clause(&self, source: Source, label: &str, text: &Text) -> Option<String> {
        let results = self.0.iter().filter(|result| result.0 == source);
        let all = results.clone().count();
        let held = results.filter(|(_, holds)| *holds).count();
        (all > 0).then(|| text.with("held", held).with("all", all).label(label))
    }
}
