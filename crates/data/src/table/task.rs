//! Telling whether a target holds classes or a quantity.

use aula_base::Result;

use super::{ColumnChoice, Table};
use crate::Task;
use crate::parse::distinct_values;

/// A few whole numbers are classes under a header that ends in one of these words.
const CLASS_WORDS: [&str; 9] = [
    "class", "label", "category", "species", "type", "digit", "cluster", "clase", "classe",
];
const MOST_NUMBERED_CLASSES: usize = 30;

impl Table {
    /// The kind of problem that the chosen target poses.
    ///
    /// It holds classes if it is text, has two values or is named as categorical. So do a few whole numbers under a
    /// header such as `class` or `cover_type`, and 0, 1, 2… under `target`. Otherwise it is a quantity.
    pub fn task(&self, choice: &ColumnChoice) -> Result<Task> {
        let parts = choice.resolve(self)?;
        let target = parts.required_target()?;
        let column = &self.columns[target];
        if choice.is_quantity {
            return Ok(Task::Regression);
        }
        let classes = if column.holds_strings() || parts.categorical.contains(&target) {
            self.levels_of(column)?
                .at_rows(&(0..self.n_rows()).collect::<Vec<_>>())
                .names
                .len()
        } else {
            column.require_numbers()?;
            let values = distinct_values(self.cells(column), MOST_NUMBERED_CLASSES + 1);
            let are_few = values.len() <= MOST_NUMBERED_CLASSES.min(self.n_rows() / 2);
            if values.len() != 2 && !(are_few && are_codes(&column.name, &values)) {
                return Ok(Task::Regression);
            }
            values.len()
        };
        Ok(if classes > 2 {
            Task::Multiclass
        } else {
            Task::Binary
        })
    }
}

fn are_codes(header: &str, values: &[f64]) -> bool {
    let header = header.to_lowercase();
    let last_word = header
        .rsplit(|letter: char| !letter.is_alphabetic())
        .next()
        .unwrap_or_default();
    // scikit-learn writes its classes so.
    let count_from_zero = values
        .iter()
        .all(|value| (0.0..values.len() as f64).contains(value));
    values.iter().all(|value| value.fract() == 0.0)
        && (CLASS_WORDS.contains(&last_word) || (header == "target" && count_from_zero))
}
