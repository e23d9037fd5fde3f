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

/// What a spreadsheet shows for a formula with no result, in English and then in other languages.
const FORMULA_ERRORS: &str = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #CALC! #SPILL! #FIELD! #BLOCKED! \
    #CONNECT! #BUSY! #UNKNOWN! #PYTHON! #EXTERNAL! #TIMEOUT! #GETTING_DATA #ERROR! \
    #N/D #N/B #NV #¡DIV/0! #¡VALOR! #¡REF! #¿NOMBRE? #¡NUM! #¡NULO! #¡CALC! #¡DESBORDAMIENTO! #VALOR! #NOME? #NÚM! \
    #NULO! #VALEUR! #NOM? #NOMBRE! #NUL! #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #KALK! #VALORE! #RIF!";

/// LibreOffice writes some errors by number, as `Err:502`.
fn is_formula_error(cell: &str) -> bool {
    if let Some(number) = cell.strip_prefix("Err:") {
        return number.parse::<u16>().is_ok();
    }
    cell.starts_with('#') && FORMULA_ERRORS.split(' ').any(|error| error == cell)
}

/// The usual marks, or the user's own in their place.
#[derive(Debug, Clone, Default)]
pub(crate) struct MissingMarks {
    stated: Vec<String>,
    replaces_usual: bool,
    /// The stated marks that are numbers, so that `-999` covers `-999.0` too.
    numbers: Vec<f64>,
}

impl MissingMarks {
    pub fn new(stated: Option<&[String]>, decimal: Decimal) -> Self {
        let none = Self {
            replaces_usual: stated.is_some(),
            ..Self::default()
        };
        none.and(stated.unwrap_or_default(), decimal)
    }

    /// These marks, and the `extra` ones as well.
    pub fn and(&self, extra: &[String], decimal: Decimal) -> Self {
        let mut all = self.clone();
        for mark in extra {
            all.stated.push(tidy(mark).into());
            all.numbers
                .extend(number::parse(mark, decimal).map(|number| number.value));
        }
        all
    }

    /// Whether the user named this very text as a mark.
    pub fn names(&self, cell: &str) -> bool {
        self.stated.iter().any(|mark| mark == cell)
    }

    pub fn are_stated(&self) -> bool {
        self.replaces_usual
    }

    /// Whether this text is missing in a column of categories.
    pub fn covers_word(&self, cell: &str) -> bool {
        self.names(cell)
            || (!self.replaces_usual && (ALWAYS.contains(&cell) || is_formula_error(cell)))
    }

    /// Whether this text is missing in a column of numbers or dates.
    pub fn covers_value(&self, cell: &str) -> bool {
        let matches = |mark: &str| mark.eq_ignore_ascii_case(cell);
        self.covers_word(cell)
            || self.stated.iter().any(|mark| matches(mark))
            || (!self.replaces_usual && AMONG_VALUES.into_iter().any(matches))
    }

    #[inline]
    pub fn covers_number(&self, value: f64) -> bool {
        !self.numbers.is_empty() && self.numbers.contains(&value)
    }
}
