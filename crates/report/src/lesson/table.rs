//! A lesson's tables, and setting the lecture's values beside the computed ones.

use super::cell::{LessonCell, punctuated, rounded};
use super::expected::{Expected, Source};
use super::text::Text;

/// A table of a [`Lesson`](crate::Lesson).
#[derive(Debug, Clone)]
pub struct LessonTable {
    pub(super) caption: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<LessonCell>>,
}

impl LessonTable {
    /// Adds a row: a tuple or a vector of text, numbers and [`figure`](crate::figure)s.
    pub fn row(&mut self, cells: impl LessonRow) -> &mut Self {
        self.rows.push(cells.into_cells());
        self
    }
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
    pub cells: Vec<ShownCell>,
}

pub(super) struct ShownCell {
    pub text: String,
    /// For a figure that has an expected value.
    pub comparison: Option<Comparison>,
}

/// A computed figure beside its expected value.
pub(super) struct Comparison {
    /// The computed value, with enough decimals to see how the expected one was rounded.
    pub computed: String,
    /// The expected value, with a mark that says whether it holds.
    pub expected: String,
    pub source: Source,
    pub holds: bool,
}

impl LessonTable {
    pub(super) fn columns(&self, expected: &[Expected], text: &Text) -> Vec<Column> {
        let blank = LessonCell::from("");
        let mut columns = Vec::new();
        for (position, name) in self.header.iter().enumerate() {
            let cells = (self.rows.iter()).map(|row| row.get(position).unwrap_or(&blank));
            columns.push(Column {
                name: name.clone(),
                numeric: cells.clone().any(LessonCell::is_numeric),
                cells: cells.map(|cell| shown(cell, expected, text)).collect(),
            });
        }
        columns
    }
}

impl ShownCell {
    /// The text to set beside an expected value.
    pub fn for_comparing(&self) -> &str {
        let compared = self.comparison.as_ref();
        compared.map_or(&self.text, |compared| &compared.computed)
    }
}

impl Column {
    pub fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        (self.cells.iter()).filter_map(|cell| cell.comparison.as_ref())
    }
}

fn shown(cell: &LessonCell, expected: &[Expected], text: &Text) -> ShownCell {
    let compared = cell.figure().and_then(|(name, value)| {
        let row = expected.iter().find(|row| row.figure == name)?;
        Some((row, value))
    });
    ShownCell {
        text: cell.written(text),
        comparison: compared.map(|(row, value)| compare(row, value, text)),
    }
}

fn compare(row: &Expected, value: Option<f64>, text: &Text) -> Comparison {
    let holds = row.holds_for(value);
    let mark = if holds { '✓' } else { '✗' };
    Comparison {
        computed: rounded(value, row.decimals()).written(text),
        expected: format!("{} {mark}", punctuated(&row.value, text.language)),
        source: row.source,
        holds,
    }
}
