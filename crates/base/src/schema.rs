//! The names and kinds of a table's columns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Error, Reading, Result, ValueRange};

/// One column: its name, its kind and, if it holds categories, their levels.
///
/// A column from a file also remembers how it was read and where its values lay, which equality ignores.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Column {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date_order: Option<DateOrder>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    text: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reading: Option<Arc<Reading>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    range: Option<Arc<ValueRange>>,
}

/// What a column of features holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FeatureKind {
    /// Quantities.
    Number,
    /// Positions among the column's levels.
    Category,
    /// Days since 1970-01-01, with the time of day as a fraction.
    Date,
    /// Positions among the documents that travel with the features.
    Text,
}

impl FeatureKind {
    /// What a message calls the cells.
    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Number => "numbers",
            Self::Category => "categories",
            Self::Date => "dates",
            Self::Text => "free text",
        }
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.levels == other.levels
            && self.date_order == other.date_order
            && self.text == other.text
    }
}

impl Eq for Column {}

/// Which part of a date is written first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DateOrder {
    /// As in 2024-02-01, and any other spelling that leaves no doubt.
    YearFirst,
    /// 01/02/2024 is the first of February.
    DayFirst,
    /// 01/02/2024 is the second of January.
    MonthFirst,
}

impl Column {
    /// A column of numbers.
    pub fn number(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            levels: None,
            date_order: None,
            text: false,
            reading: None,
            range: None,
        }
    }

    /// A column of dates, held as numbers: days since 1970-01-01. `order` is how its file wrote them, so that a later
    /// file is read the same way.
    pub fn date(name: impl Into<String>, order: DateOrder) -> Self {
        Self {
            date_order: Some(order),
            ..Self::number(name)
        }
    }

    /// A column of categories. Each cell holds the position of its level in `levels`.
    pub fn category(
        name: impl Into<String>,
        levels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            levels: Some(levels.into_iter().map(Into::into).collect()),
            ..Self::number(name)
        }
    }

    /// A column of free text. Its documents are part of the [`Features`](crate::Features), not of the column.
    pub fn text(name: impl Into<String>) -> Self {
        Self {
            text: true,
            ..Self::number(name)
        }
    }

    /// The same category with other levels.
    pub(crate) fn with_levels(&self, levels: Vec<String>) -> Self {
        Self {
            levels: Some(levels),
            ..self.clone()
        }
    }

    /// The same column as free text, without its levels.
    pub(crate) fn to_text(&self) -> Self {
        Self {
            levels: None,
            text: true,
            ..self.clone()
        }
    }

    /// What the column holds.
    pub fn kind(&self) -> FeatureKind {
        if self.levels.is_some() {
            FeatureKind::Category
        } else if self.text {
            FeatureKind::Text
        } else if self.date_order.is_some() {
            FeatureKind::Date
        } else {
            FeatureKind::Number
        }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The levels of a column of categories; `None` for other columns.
    pub fn levels(&self) -> Option<&[String]> {
        self.levels.as_deref()
    }

    /// How a column of dates was written; `None` for other columns.
    pub fn date_order(&self) -> Option<DateOrder> {
        self.date_order
    }

    /// Records the choices with which the column was read from its file.
    #[doc(hidden)]
    #[must_use]
    pub fn with_reading(mut self, reading: Reading) -> Self {
        self.reading = (reading != Reading::default()).then(|| Arc::new(reading));
        self
    }

    /// The choices with which the column was read from its file, if any were made.
    #[doc(hidden)]
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_deref()
    }

    /// Records where the column's values lay in its file.
    #[doc(hidden)]
    #[must_use]
    pub fn with_range(mut self, range: Option<ValueRange>) -> Self {
        self.range = range.map(Arc::new);
        self
    }

    /// Where the column's values lay in its file.
    #[doc(hidden)]
    pub fn range(&self) -> Option<&ValueRange> {
        self.range.as_deref()
    }
}

/// The columns of some [`Features`](crate::Features). A fitted model keeps one, and matches new data to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schema {
    columns: Arc<[Column]>,
    named: bool,
}

impl Schema {
    /// A schema of named columns. The names must differ.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        let columns: Arc<[Column]> = columns.into_iter().collect();
        let mut names: Vec<&str> = columns.iter().map(Column::name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::InvalidData(format!(
                "two columns are named `{}`; rename one of them",
                pair[0]
            )));
        }
        Ok(Self {
            columns,
            named: true,
        })
    }

    /// The schema of a bare array: columns of numbers, shown as `x1`, `x2` and so on, and matched by position.
    pub fn unnamed(n_columns: usize) -> Self {
        Self {
            columns: (1..=n_columns)
                .map(|number| Column::number(format!("x{number}")))
                .collect(),
            named: false,
        }
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The columns' names, in order.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(Column::name).collect()
    }

    /// The number of columns.
    pub fn n_columns(&self) -> usize {
        self.columns.len()
    }

    /// The position of a column, by the rules of [`find_name`].
    pub fn position(&self, name: &str) -> Result<usize> {
        find_name("column", name, &self.names())
    }

    pub(crate) fn select(&self, columns: &[usize]) -> Result<Self> {
        Self::new(columns.iter().map(|&column| self.columns[column].clone()))
    }

    /// Whether the columns have names of their own. Those of a bare array are matched by position.
    pub(crate) fn is_named(&self) -> bool {
        self.named
    }

    /// These columns in place of the present ones, whose names they have.
    pub(crate) fn with_same_names(&self, columns: Vec<Column>) -> Self {
        Self {
            columns: columns.into(),
            named: self.named,
        }
    }
}

/// Finds `name` among `known`: exactly, or else ignoring case and outer spaces where only one name matches that way.
///
/// The error suggests the nearest name. `kind` says what the names are, such as "column".
pub fn find_name(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Result<usize> {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    if let Some(position) = known.iter().position(|&other| other == name) {
        return Ok(position);
    }
    let wanted = loose(name);
    let matches: Vec<usize> = (0..known.len())
        .filter(|&position| loose(known[position]) == wanted)
        .collect();
    let hint = match matches[..] {
        [only] => return Ok(only),
        [first, second, ..] => format!("write `{}` or `{}` exactly", known[first], known[second]),
        [] => match nearest_name(&wanted, &known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => choices(&known),
        },
    };
    Err(Error::UnknownName {
        kind: kind.into(),
        name: name.into(),
        hint,
    })
}

/// A name without its case and outer spaces.
fn loose(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The known name that is spelt most like `wanted`, if it is near enough to be a slip.
fn nearest_name<'a>(wanted: &str, known: &[&'a str]) -> Option<&'a str> {
    const SIMILAR_ENOUGH: f64 = 0.6;
    let similarity = |name: &str| strsim::normalized_damerau_levenshtein(wanted, &loose(name));
    let scored = known.iter().map(|&name| (name, similarity(name)));
    let (nearest, closeness) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (closeness >= SIMILAR_ENOUGH).then_some(nearest)
}

fn choices(known: &[&str]) -> String {
    const MOST_LISTED: usize = 12;
    if known.is_empty() {
        return "there are none to choose from".into();
    }
    let first_few = known.iter().take(MOST_LISTED);
    let listed: Vec<String> = first_few.map(|name| format!("`{name}`")).collect();
    let others = if known.len() > MOST_LISTED {
        " and others"
    } else {
        ""
    };
    format!("choose from {}{others}", listed.join(", "))
}
