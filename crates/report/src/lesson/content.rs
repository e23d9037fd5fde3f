//! A lesson: prose, tables and charts, in the order that they are added.

use aula_base::Result;
use aula_plots::{Language, Panels};

use super::block::{Block, Figure, Heading};
use super::cell::LessonCell;
use super::expected::{Agreement, Expected};
use super::formula::Formulas;
use super::navigation::Neighbours;
use super::prose::Prose;
use super::table::LessonTable;
use super::text::Text;

/// A worked example, to print in a terminal and to read as a page.
///
/// Its text is given here, or comes from files in several languages: see [`Example`](crate::Example).
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_plots as plots; pub use aula_report as report; }
/// use aula::plots::Chart;
/// use aula::report::{Lesson, figure};
///
/// let printed = "example,figure,value,tolerance,source\nroots,root_of_2,1.41,0.005,printed";
/// let mut lesson = Lesson::new("roots", "Square roots").compared_with(printed)?;
/// lesson.table("Two roots", ["Number", "Root"]).row((2, figure("root_of_2", 2f64.sqrt()))).row((9, 3.0));
/// lesson.chart("root", Chart::new("The square root").curve("", 0.0..=9.0, f64::sqrt), "It rises ever more slowly.");
/// assert!(lesson.misses().is_empty());
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Lesson {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
    /// Where the lecture is off.
    pub(super) corrections: Vec<Prose>,
    pub(super) expected: Vec<Expected>,
    /// The name of the chart that stands for the lesson on a course's front page.
    pub(super) cover: Option<String>,
    pub(super) text: Text,
    pub(super) formulas: Formulas,
    /// The source of the example that makes the lesson.
    pub(super) source: String,
    /// `None` for a lesson that is part of no course.
    pub(super) neighbours: Option<Neighbours>,
    /// The settings with which its link opens the playground.
    pub(super) playground: Option<String>,
}

impl Lesson {
    /// An empty lesson. Its files go in a folder called `name`.
    pub fn new(name: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            blocks: Vec::new(),
            corrections: Vec::new(),
            expected: Vec::new(),
            cover: None,
            text: Text::of_page(Language::English),
            formulas: Formulas::default(),
            source: String::new(),
            neighbours: None,
            playground: None,
        }
    }

    /// Takes the values to compare [`figure`](crate::figure)s with, from CSV text.
    ///
    /// Its columns are `example` (the lesson's name), `figure`, `value`, `tolerance` and `source`, which is `printed` for
    /// a lecture's own value or `reference` for another's.
    pub fn compared_with(mut self, figures: &str) -> Result<Self> {
        self.expected = Expected::read(figures, &self.name)?;
        Ok(self)
    }

    /// Starts a section.
    pub fn section(&mut self, heading: impl Into<String>) {
        let anchor = format!("section-{}", self.headings().count() + 1);
        self.blocks.push(Block::Heading(Heading {
            anchor,
            title: heading.into(),
        }));
    }

    /// Adds a paragraph. The first is the lesson's summary.
    pub fn text(&mut self, paragraph: impl Into<String>) {
        let paragraph = Prose::literal(paragraph.into());
        self.blocks.push(Block::Text(paragraph));
    }

    /// Adds a paragraph on where the lecture is off, to the lesson's appendix.
    pub fn correction(&mut self, paragraph: impl Into<String>) {
        self.corrections.push(Prose::literal(paragraph.into()));
    }

    /// Adds a table with these columns, and returns it to take its rows.
    pub fn table<'a>(
        &mut self,
        caption: impl Into<String>,
        header: impl IntoIterator<Item = &'a str>,
    ) -> &mut LessonTable {
        let header = header.into_iter().map(Into::into).collect();
        self.blocks.push(Block::Table(LessonTable {
            caption: caption.into(),
            header,
            rows: Vec::new(),
        }));
        match self.blocks.last_mut() {
            Some(Block::Table(table)) => table,
            _ => unreachable!("a table was just added"),
        }
    }

    /// Adds a chart, or several side by side, with a sentence or two on how to read it. `name` names its files.
    pub fn chart(
        &mut self,
        name: impl Into<String>,
        chart: impl Into<Panels>,
        reading: impl Into<String>,
    ) {
        self.blocks.push(Block::Figure(Figure {
            name: name.into(),
            caption: Prose::literal(reading.into()),
            panels: chart.into(),
            slider: None,
        }));
    }

    /// Names the chart that stands for the lesson on a [`Course`](crate::Course)'s front page, in place of its first.
    pub fn cover(&mut self, chart: impl Into<String>) {
        self.cover = Some(chart.into());
    }

    /// Each [`figure`](crate::figure) in the tables, by name, in order.
    pub fn figures(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.tables()
            .flat_map(|table| table.rows.iter().flatten())
            .filter_map(LessonCell::figure)
    }

    /// The names of the expected figures that are absent, or further from their value than its tolerance.
    pub fn misses(&self) -> Vec<&str> {
        self.expected
            .iter()
            .filter(|row| !self.holds(row))
            .map(|row| row.figure.as_str())
            .collect()
    }

    fn holds(&self, row: &Expected) -> bool {
        self.figures()
            .any(|(name, value)| name == row.figure && row.holds_for(value))
    }

    pub(super) fn agreement(&self) -> Agreement {
        let result = |row: &Expected| (row.source, self.holds(row));
        Agreement(self.expected.iter().map(result).collect())
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Heading(heading) => Some(heading),
            _ => None,
        })
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &LessonTable> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }
}
