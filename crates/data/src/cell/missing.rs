//! The marks that stand for a missing cell.

use super::{Decimal, number, tidy};

/// Missing in any column, written exactly so: `Na` may be sodium and `Nan` a name.
const ALWAYS: [&str; 21] = [
    "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN", "NaT", "NULL",
    "null", "Null", "\\N", "?", "-", "–", "—", ".",
];

/// Missing among numbers or dates, in any letter case. Among categories, `None` is an answer like any other.
const AMONG_VALUES: [&str; 14] = [
    "na", "nan", "-nan", "null", "none", "nil", "missing", "n/d", "n.d.", "--", "---", "..", "...",
    "…",
];

/// What a spreadsheet shows for a formula with no result.
const FORMULA_ERRORS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
];

/// The usual marks, or the user's own in their place.
#[derive(Debug, Clone, Default)]
pub(crate) struct MissingMarks {
    stated: Option<Vec<String>>,
    /// The stated marks that are numbers, so that `-999` covers `-999.0` too.
    numbers: Vec<f64>,
}

impl MissingMarks {
    pub fn new(stated: Option<&[String]>, decimal: Decimal) -> Self {
        let stated: Option<Vec<String>> =
            stated.map(|marks| marks.iter().map(|mark| tidy(mark).into()).collect());
        let numbers = stated
            .iter()
            .flatten()
            .filter_map(|mark| number::parse(mark, decimal));
        Self {
            numbers: numbers.map(|number| number.value).collect(),
            stated,
        }
    }

    pub fn are_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// Whether this text is missing in a column of categories.
    pub fn covers_word(&self, cell: &str) -> bool {
        match &self.stated {
            Some(marks) => marks.iter().any(|mark| mark == cell),
            None => ALWAYS.contains(&cell) || FORMULA_ERRORS.contains(&cell),
        }
    }

    /// Whether this text is missing in a column of numbers or dates.
    pub fn covers_value(&self, cell: &str) -> bool {
        match &self.stated {
            Some(marks) => marks.iter().any(|mark| mark.eq_ignore_ascii_case(cell)),
            None => {
                self.covers_word(cell)
                    || AMONG_VALUES
                        .iter()
                        .any(|mark| mark.eq_ignore_ascii_case(cell))
            }
        }
    }

    #[inline]
    pub fn covers_number(&self, value: f64) -> bool {
        !self.numbers.is_empty() && self.numbers.contains(&value)
    }
}
