//! The names and kinds of a table's columns, and matching new data to them.

use std::collections::HashMap;
use std::sync::Arc;

use ndarray::Axis;
use serde::{Deserialize, Serialize};

use crate::{Error, Features, Result, check};

/// One column: its name and, if it holds categories, their levels.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date_order: Option<DateOrder>,
}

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

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The levels of a column of categories; `None` for numbers.
    pub fn levels(&self) -> Option<&[String]> {
        self.levels.as_deref()
    }

    /// How a column of dates was written; `None` for other columns.
    pub fn date_order(&self) -> Option<DateOrder> {
        self.date_order
    }
}

/// The columns of some [`Features`]. A fitted model keeps one, and matches new data to it.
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

    /// Puts `features` in this schema's column order, with its category codes.
    ///
    /// Columns match by name and extra ones are dropped; if either side is a bare array, they match by position. A level
    /// that this schema lacks gets a code after the known ones. Features that already match are not copied.
    pub fn align(&self, features: &Features) -> Result<Features> {
        let given = features.schema();
        if Arc::ptr_eq(&self.columns, &given.columns) || self == given {
            return Ok(features.clone());
        }
        if !given.named {
            return features.clone().with_schema(self.clone());
        }
        let positions: Vec<usize> = if self.named {
            let exact: HashMap<&str, usize> = given.names().into_iter().zip(0..).collect();
            let find = |name| {
                exact
                    .get(name)
                    .map_or_else(|| given.position(name), |&position| Ok(position))
            };
            self.names().into_iter().map(find).collect::<Result<_>>()?
        } else {
            check::length("the number of columns", self.n_columns(), given.n_columns())?;
            (0..self.n_columns()).collect()
        };

        let mut values = features
            .values()
            .select(Axis(1), &positions)
            .as_standard_layout()
            .into_owned();
        let mut columns = self.columns.to_vec();
        for ((column, &position), mut cells) in
            columns.iter_mut().zip(&positions).zip(values.columns_mut())
        {
            match (&mut column.levels, given.columns[position].levels()) {
                (None, None) => {}
                (Some(known), Some(given_levels)) => {
                    let codes = merge_levels(known, given_levels);
                    cells.mapv_inplace(|code| {
                        if code.is_nan() {
                            code
                        } else {
                            codes[code as usize] as f64
                        }
                    });
                }
                (known, _) => {
                    let (was, is) = if known.is_some() {
                        ("categories", "numbers")
                    } else {
                        ("numbers", "categories")
                    };
                    let name = &column.name;
                    let text = format!(
                        "column `{name}` held {was} in training and now holds {is}; give it as {was}"
                    );
                    return Err(Error::InvalidData(text));
                }
            }
        }
        Features::new(values).with_schema(Self {
            columns: columns.into(),
            named: self.named,
        })
    }

    /// [`align`](Self::align), then [`Features::require_numbers`]: what a model does first with new rows.
    pub fn align_numbers(&self, features: &Features) -> Result<Features> {
        let aligned = self.align(features)?;
        aligned.require_numbers()?;
        Ok(aligned)
    }
}

/// Appends the levels that `known` lacks, and returns each given level's position in it.
fn merge_levels(known: &mut Vec<String>, given: &[String]) -> Vec<usize> {
    let mut positions: HashMap<String, usize> = known.iter().cloned().zip(0..).collect();
    let position_of = |level: &String| {
        *positions.entry(level.clone()).or_insert_with(|| {
            known.push(level.clone());
            known.len() - 1
        })
    };
    given.iter().map(position_of).collect()
}

/// Finds `name` among `known`: exactly, or else ignoring case and outer spaces where only one name matches that way.
///
/// The error suggests the nearest name. `kind` says what the names are, such as "column".
pub fn find_name(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Result<usize> {
    const MOST_LISTED: usize = 12;
    const SIMILAR_ENOUGH: f64 = 0.6;

    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    if let Some(position) = known.iter().position(|&other| other == name) {
        return Ok(position);
    }
    let loose = |text: &str| text.trim().to_lowercase();
    let wanted = loose(name);
    let matches: Vec<usize> = (0..known.len())
        .filter(|&position| loose(known[position]) == wanted)
        .collect();
    let similarity = |other: &&str| {
        (
            strsim::normalized_damerau_levenshtein(&wanted, &loose(other)),
            other.to_string(),
        )
    };
    let hint = match (
        &matches[..],
        known
            .iter()
            .map(similarity)
            .max_by(|a, b| a.0.total_cmp(&b.0)),
    ) {
        ([only], _) => return Ok(*only),
        ([first, second, ..], _) => {
            format!("write `{}` or `{}` exactly", known[*first], known[*second])
        }
        (_, Some((closeness, nearest))) if closeness >= SIMILAR_ENOUGH => {
            format!("did you mean `{nearest}`?")
        }
        (_, None) => "there are none to choose from".into(),
        _ => {
            let listed: Vec<String> = known
                .iter()
                .take(MOST_LISTED)
                .map(|other| format!("`{other}`"))
                .collect();
            format!(
                "choose from {}{}",
                listed.join(", "),
                if known.len() > MOST_LISTED {
                    " and others"
                } else {
                    ""
                }
            )
        }
    };
    Err(Error::UnknownName {
        kind: kind.into(),
        name: name.into(),
        hint,
    })
}
