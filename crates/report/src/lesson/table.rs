//! A lesson's tables, and setting the lecture's values beside the computed ones.

use aula_eval::Estimate;

use super::expected::{Expected, Source};

/// A table of a [`Lesson`](crate::Lesson).
#[derive(Debug, Clone)]
pub struct LessonTable {
    pub(super) caption: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<LessonCell>>,
}

impl LessonTable {
    /// Adds a row: a tuple or a vector of text, numbers and [`figure`]s.
    pub fn row(&mut self, cells: impl LessonRow) -> &mut Self {
        self.rows.push(cells.into_cells());
        self
    }
}

/// A cell of a [`LessonTable`]. It converts from text, counts, numbers and estimates; `None` reads "undefined".
#[derive(Debug, Clone)]
pub struct LessonCell {
    content: Content,
    decimals: Option<usize>,
}

#[derive(Debug, Clone)]
enum Content {
    Text(String),
    Number(Option<f64>),
    Estimate(Estimate),
    Figure(String, Option<f64>),
}

/// A computed value that goes into `figures.json` under this name, and is shown beside the lecture's, if it has one.
pub fn figure(name: impl Into<String>, value: impl Into<Option<f64>>) -> LessonCell {
    LessonCell::new(Content::Figure(name.into(), value.into()))
}

/// A value shown to so many decimals.
pub fn rounded(value: impl Into<Option<f64>>, decimals: usize) -> LessonCell {
    LessonCell::from(value.into()).decimals(decimals)
}

impl LessonCell {
    fn new(content: Content) -> Self {
        Self {
            content,
            decimals: None,
        }
    }

    pub(super) fn decimals(self, decimals: usize) -> Self {
        Self {
            decimals: Some(decimals),
            ..self
        }
    }

    fn text(&self, expected: Option<&Expected>) -> String {
        match &self.content {
            Content::Text(text) => text.clone(),
            Content::Number(value) | Content::Figure(_, value) => {
                written(*value, self.decimals.or(expected.map(Expected::decimals)))
            }
            Content::Estimate(estimate) => estimate.to_string().replace('-', "−"),
        }
    }

    pub(super) fn figure(&self) -> Option<(&str, Option<f64>)> {
        match &self.content {
            Content::Figure(name, value) => Some((name, *value)),
            _ => None,
        }
    }
}

impl From<&str> for LessonCell {
    fn from(text: &str) -> Self {
        Self::new(Content::Text(text.into()))
    }
}

impl From<String> for LessonCell {
    fn from(text: String) -> Self {
        Self::new(Content::Text(text))
    }
}

impl From<usize> for LessonCell {
    fn from(count: usize) -> Self {
        rounded(count as f64, 0)
    }
}

impl From<f64> for LessonCell {
    fn from(value: f64) -> Self {
        Some(value).into()
    }
}

impl From<Option<f64>> for LessonCell {
    fn from(value: Option<f64>) -> Self {
        Self::new(Content::Number(value))
    }
}

impl From<Estimate> for LessonCell {
    fn from(estimate: Estimate) -> Self {
        Self::new(Content::Estimate(estimate))
    }
}

/// With no `decimals` given: four below 10, and fewer above.
fn written(value: Option<f64>, decimals: Option<usize>) -> String {
    let Some(value) = value else {
        return "undefined".into();
    };
    let usual = match value.abs() {
        ..10.0 => 4,
        ..100.0 => 3,
        ..1000.0 => 2,
        _ => 1,
    };
    // Adding zero turns −0 into 0.
    format!("{:.*}", decimals.unwrap_or(usual), value + 0.0).replace('-', "−")
}

/// A row of a [`LessonTable`]: a vector of one kind of cell, or a tuple of two to seven of any kinds.
pub trait LessonRow {
    /// The cells, from left to right.
    fn into_cells(self) -> Vec<LessonCell>;
}

impl<Cell: Into<LessonCell>> LessonRow for Vec<Cell> {
    fn into_cells(self) -> Vec<LessonCell> {
        self.into_iter().map(Into::into).collect()
    }
}

macro_rules! row_of {
    ($($Cell:ident $position:tt),+) => {
        impl<$($Cell: Into<LessonCell>),+> LessonRow for ($($Cell,)+) {
            fn into_cells(self) -> Vec<LessonCell> {
                vec![$(self.$position.into()),+]
            }
        }
    };
}
row_of!(A 0, B 1);
row_of!(A 0, B 1, C 2);
row_of!(A 0, B 1, C 2, D 3);
row_of!(A 0, B 1, C 2, D 3, E 4);
row_of!(A 0, B 1, C 2, D 3, E 4, F 5);
row_of!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);

/// A column as it is shown.
pub(super) struct Column {
    pub name: String,
    pub numeric: bool,
    /// Each cell's text and, for an expected value, whether it holds.
    pub cells: Vec<(String, Option<bool>)>,
}

impl LessonTable {
    /// The columns to show: after each that has expected values comes a column of those.
    pub(super) fn columns(&self, expected: &[Expected]) -> Vec<Column> {
        let mut columns = Vec::new();
        for (position, name) in self.header.iter().enumerate() {
            let blank = LessonCell::from("");
            let cells: Vec<&LessonCell> = self
                .rows
                .iter()
                .map(|row| row.get(position).unwrap_or(&blank))
                .collect();
            let compared = |cell: &&LessonCell| {
                let (name, value) = cell.figure()?;
                expected
                    .iter()
                    .find(|row| row.figure == name)
                    .map(|row| (row, row.holds_for(value)))
            };
            let comparisons: Vec<Option<(&Expected, bool)>> = cells.iter().map(compared).collect();
            let text = |(cell, comparison): (&&LessonCell, &Option<(&Expected, bool)>)| {
                (cell.text(comparison.map(|(row, _)| row)), None)
            };
            let numeric = cells
                .iter()
                .any(|cell| !matches!(cell.content, Content::Text(_)));
            columns.push(Column {
                name: name.clone(),
                numeric,
                cells: cells.iter().zip(&comparisons).map(text).collect(),
            });
            columns.extend(expected_column(&comparisons));
        }
        columns
    }
}

fn expected_column(comparisons: &[Option<(&Expected, bool)>]) -> Option<Column> {
    let sources: Vec<Source> = comparisons
        .iter()
        .flatten()
        .map(|(row, _)| row.source)
        .collect();
    let any_printed = sources.contains(&Source::Printed);
    let cell = |comparison: &Option<(&Expected, bool)>| {
        comparison.map_or((String::new(), None), |(row, holds)| {
            let kind = if any_printed && row.source == Source::Reference {
                "ref. "
            } else {
                ""
            };
            (
                format!(
                    "{kind}{} {}",
                    row.value.replace('-', "−"),
                    if holds { '✓' } else { '✗' }
                ),
                Some(holds),
            )
        })
    };
    let name = if any_printed {
        "In the lecture"
    } else {
        "Reference"
    }
    .into();
    (!sources.is_empty()).then(|| Column {
        name,
        numeric: true,
        cells: comparisons.iter().map(cell).collect(),
    })
}
