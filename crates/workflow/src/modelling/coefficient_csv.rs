//! A table of coefficients as CSV.

use std::io::{self, Write};

use aula_data::CsvWriter;

use crate::{Coefficients, Term};

type Part = (&'static str, fn(&Term) -> Option<f64>);

const INFERENCE: [Part; 4] = [
    ("standard_error", |term| term.standard_error),
    ("low", |term| Some(term.interval?.0)),
    ("high", |term| Some(term.interval?.1)),
    ("p_value", |term| term.p_value),
];

impl Coefficients {
    /// Writes a row for each term, the intercept first, and hands back the output. No text can become a formula.
    ///
    /// The columns are `class` (for classes), `term` and `coefficient`. Where they apply, `standard_error`, `low`,
    /// `high` and `p_value` follow, and then `odds_ratio` or `ratio`, with its `_low` and `_high`. A number that is
    /// undetermined or too large is an empty cell.
    pub fn write_csv<W: Write>(&self, output: W) -> io::Result<W> {
        let has_classes = self.equations.iter().any(|one| one.class.is_some());
        let parts = self.csv_parts();
        let mut csv = CsvWriter::new(output);
        if has_classes {
            csv.text("class")?;
        }
        csv.text("term")?;
        parts.iter().try_for_each(|(name, _)| csv.text(name))?;
        csv.end_row()?;
        for equation in &self.equations {
            for term in [&equation.intercept].into_iter().chain(&equation.terms) {
                equation
                    .class
                    .iter()
                    .try_for_each(|class| csv.text(class))?;
                csv.text(&term.name)?;
                for (_, part) in &parts {
                    let value = part(term).filter(|value| value.is_finite());
                    // Adding 0 removes the sign of a negative zero.
                    csv.number(value.unwrap_or(f64::NAN) + 0.0)?;
                }
                csv.end_row()?;
            }
        }
        csv.finish()
    }

    fn csv_parts(&self) -> Vec<Part> {
        let mut parts: Vec<Part> = vec![("coefficient", |term| Some(term.value))];
        let has_inference = self.has_standard_errors();
        if has_inference {
            parts.extend(INFERENCE);
        }
        let [ratio, low, high] = if self.are_log_odds {
            ["odds_ratio", "odds_ratio_low", "odds_ratio_high"]
        } else if self.are_log_ratios {
            ["ratio", "ratio_low", "ratio_high"]
        } else {
            return parts;
        };
        parts.push((ratio, |term| Some(term.ratio())));
        if has_inference {
            parts.push((low, |term| Some(term.ratio_interval()?.0)));
            parts.push((high, |term| Some(term.ratio_interval()?.1)));
        }
        parts
    }
}
