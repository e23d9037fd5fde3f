//! Reasons as columns of a CSV file.

use std::io::{self, Write};

use aula_data::CsvWriter;

use super::{ReasonScale, ReasonValue, Reasons};

impl Reasons {
    /// The base, under a name that gives its scale; three columns for each reason; and the rest.
    pub(crate) fn column_names(&self) -> Vec<String> {
        let base = match self.scale {
            ReasonScale::Prediction => "base_prediction",
            ReasonScale::Probability => "base_probability",
            ReasonScale::LogOdds => "base_log_odds",
            ReasonScale::Score => "base_score",
        };
        let mut names = vec![base.to_string()];
        for number in 1..=self.rows.first().map_or(0, |row| row.largest.len()) {
            names.extend(
                ["", "_value", "_contribution"].map(|part| format!("reason_{number}{part}")),
            );
        }
        names.push("other_contributions".into());
        names
    }

    pub(crate) fn write_row<W: Write>(&self, row: usize, csv: &mut CsvWriter<W>) -> io::Result<()> {
        let row = &self.rows[row];
        csv.number(row.base)?;
        for reason in &row.largest {
            csv.text(&reason.column)?;
            match &reason.value {
                Some(ReasonValue::Number(number)) => csv.number(*number)?,
                Some(ReasonValue::Text(text)) => csv.text(text)?,
                None => csv.text("")?,
            }
            csv.number(reason.contribution)?;
        }
        csv.number(row.rest)
    }
}
