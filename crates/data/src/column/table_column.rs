//! What is known about one column of a table.

use std::fmt;

use aula_base::{DateOrder, Error, Finding, Result};
use serde::Serialize;

use crate::cell::Decimal;
use crate::wording::Example;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColumnKind {
    /// Numbers, or nothing at all.
    Number,
    /// Texts that repeat.
    Category,
    /// Dates, with or without times.
    Date,
    /// Texts that seldom repeat, such as names or comments.
    Text,
}

impl fmt::Display for ColumnKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Number => "number",
            Self::Category => "category",
            Self::Date => "date",
            Self::Text => "text",
        })
    }
}

/// How a column's numbers are written.
#[derive(Debug, Clone, Default)]
pub(crate) struct NumberStyle {
    /// The decimal mark, if it was stated or anything in the file shows it.
    pub decimal: Option<Decimal>,
    /// The decimal mark that the column's own cells show.
    pub own_decimal: Option<Decimal>,
    /// Some cell, such as `1,234`, depends on the decimal mark.
    pub is_ambiguous: bool,
    pub unit: Option<&'static str>,
    /// It is in the accounting format, which writes 0 as a dash.
    pub dash_is_zero: bool,
    pub has_dash: bool,
}

/// One column of a [`Table`](crate::Table). It serialises as `{name, kind, missing, mean, levels}`.
#[derive(Debug, Clone, Serialize)]
pub struct TableColumn {
    pub(crate) name: String,
    pub(crate) kind: ColumnKind,
    pub(crate) missing: usize,
    pub(crate) mean: Option<f64>,
    pub(crate) levels: Option<Vec<String>>,
    /// Its place in a row of the table's matrix. The sparse columns' places follow the others.
    #[serde(skip)]
    pub(crate) slot: usize,
    /// The file has a header, which is blank here.
    #[serde(skip)]
    pub(crate) is_unnamed: bool,
    /// Its numbers have no unit and no zeros in front, so their values say all that their text does.
    #[serde(skip)]
    pub(crate) is_plain: bool,
    /// Its texts are short and hardly ever repeat.
    #[serde(skip)]
    pub(crate) is_unique_code: bool,
    /// Its texts have several words each.
    #[serde(skip)]
    pub(crate) is_prose: bool,
    /// The number of distinct texts in a column of text.
    #[serde(skip)]
    pub(crate) n_texts: usize,
    /// Some number is written with zeros in front.
    #[serde(skip)]
    pub(crate) is_padded: bool,
    /// The order in which its dates were read, if they could have had another.
    #[serde(skip)]
    pub(crate) date_order: Option<DateOrder>,
    #[serde(skip)]
    pub(crate) style: NumberStyle,
    /// The first cell that is not a number, in a column of categories or text.
    #[serde(skip)]
    pub(crate) first_string: Option<Example>,
    /// The marks that its missing cells have.
    #[serde(skip)]
    pub(crate) marks: Vec<String>,
    /// Why its numbers or dates cannot be used as they stand.
    #[serde(skip)]
    pub(crate) problem: Option<String>,
    #[serde(skip)]
    pub(crate) notes: Vec<Finding>,
    /// That its numbers may be codes or dates. Prediction leaves these out, since training has decided the matter.
    #[serde(skip)]
    pub(crate) warnings: Vec<Finding>,
}

impl TableColumn {
    pub(crate) fn new(name: String, slot: usize, is_unnamed: bool) -> Self {
        Self {
            name,
            kind: ColumnKind::Number,
            missing: 0,
            mean: None,
            levels: None,
            slot,
            is_unnamed,
            is_plain: false,
            is_unique_code: false,
            is_prose: false,
            n_texts: 0,
            is_padded: false,
            date_order: None,
            style: NumberStyle::default(),
            first_string: None,
            marks: Vec::new(),
            problem: None,
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// The number of missing cells.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// The mean of a column of numbers. There is none if it is empty, or has a cell that cannot be read.
    pub fn mean(&self) -> Option<f64> {
        self.mean
    }

    /// The levels of a column of categories, in sorted order.
    pub fn levels(&self) -> Option<&[String]> {
        self.levels.as_deref()
    }

    /// Makes it a category or a text, and forgets what was found when it was read in another way.
    pub(crate) fn become_kind(&mut self, kind: ColumnKind) {
        self.kind = kind;
        self.problem = None;
        self.date_order = None;
        self.notes.clear();
        self.warnings.clear();
    }

    pub(crate) fn holds_strings(&self) -> bool {
        matches!(self.kind, ColumnKind::Category | ColumnKind::Text)
    }

    /// Refuses a column whose cells in the matrix are not trustworthy numbers or days.
    pub(crate) fn require_numbers(&self) -> Result<()> {
        if let Some(problem) = &self.problem {
            return Err(Error::Unreadable(problem.clone()));
        }
        if !self.holds_strings() {
            return Ok(());
        }
        let place = self.first_string.as_ref().map_or_else(
            || format!("column `{}` holds categories", self.name),
            |word| word.in_column(&self.name),
        );
        Err(Error::InvalidData(format!(
            "{place}, where a number is needed; correct it, or mark it as missing with `Reader::missing_marks`"
        )))
    }
}
