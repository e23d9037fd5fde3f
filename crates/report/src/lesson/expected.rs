//! The values that a lecture prints. They are only ever compared with, never computed from.

use aula_base::{Error, Result};
use serde::Deserialize;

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

/// How many expected values hold, of how many.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub printed: (usize, usize),
    pub reference: (usize, usize),
}

impl Tally {
    pub fn of(results: impl IntoIterator<Item = (Source, bool)>) -> Self {
        let mut tally = Self::default();
        for (source, holds) in results {
            let (held, all) = if source == Source::Printed {
                &mut tally.printed
            } else {
                &mut tally.reference
            };
            *held += usize::from(holds);
            *all += 1;
        }
        tally
    }

    pub fn all_hold(self) -> bool {
        self.printed.0 == self.printed.1 && self.reference.0 == self.reference.1
    }

    /// `None` if nothing is expected.
    pub fn sentence(self) -> Option<String> {
        let parts = [
            (self.printed, "lecture figures reproduced"),
            (self.reference, "reference values matched"),
        ];
        let parts = parts.into_iter().filter(|((_, all), _)| *all > 0);
        let parts: Vec<String> = parts
            .map(|((held, all), what)| format!("{held} of {all} {what}"))
            .collect();
        (!parts.is_empty()).then(|| parts.join(", and ") + ".")
    }
}
