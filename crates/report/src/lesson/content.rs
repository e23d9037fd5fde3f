//! A lesson: prose, tables and charts, in the order that they are added.

use std::path::{Path, PathBuf};

use aula_base::{Error, Result, check, write_atomically};
use aula_eval::Rates;
use aula_plots::Panels;
use rayon::prelude::*;

use super::expected::{Expected, Source, Tally};
use super::{LessonCell, LessonTable, figure, page, plain};

/// Where [`Lesson::publish`] writes, below the working folder.
pub(super) const FOLDER: &str = "charts";

/// A worked example, to print in a terminal and to read as a page.
///
/// ```
/// use aula_plots::Chart;
/// use aula_report::{Lesson, figure};
///
/// let printed = "example,figure,value,tolerance,source\nroots,root_of_2,1.41,0.005,printed";
/// let mut lesson = Lesson::new("roots", "Square roots").compared_with(printed)?;
/// lesson.table("Two roots", ["Number", "Root"]).row((2, figure("root_of_2", 2f64.sqrt()))).row((9, 3.0));
/// lesson.chart("root", Chart::new("The square root").curve("", 0.0..=9.0, f64::sqrt), "It rises ever more slowly.");
/// assert!(lesson.misses().is_empty());
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Lesson {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
    pub(super) expected: Vec<Expected>,
    /// The name of the chart that stands for the lesson on a course's front page.
    pub(super) cover: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) enum Block {
    Heading(String),
    Text(String),
    Correction(String),
    Table(LessonTable),
    Chart {
        name: String,
        panels: Panels,
        reading: String,
    },
}

impl Lesson {
    /// An empty lesson. Its files go in a folder called `name`.
    pub fn new(name: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            blocks: Vec::new(),
            expected: Vec::new(),
            cover: None,
        }
    }

    /// Takes the values to compare [`figure`]s with, from CSV text.
    ///
    /// Its columns are `example` (the lesson's name), `figure`, `value`, `tolerance` and `source`, which is `printed` for
    /// a lecture's own value or `reference` for another's.
    pub fn compared_with(mut self, figures: &str) -> Result<Self> {
        self.expected = Expected::read(figures, &self.name)?;
        Ok(self)
    }

    /// Starts a section.
    pub fn section(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    /// Adds a paragraph. The first is the lesson's summary.
    pub fn text(&mut self, paragraph: impl Into<String>) {
        self.blocks.push(Block::Text(paragraph.into()));
    }

    /// Adds a paragraph on where the lecture is off, set apart from the rest.
    pub fn correction(&mut self, paragraph: impl Into<String>) {
        self.blocks.push(Block::Correction(paragraph.into()));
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

    /// Adds a table of the four counts and seven rates of two-class models, one column a model.
    ///
    /// The first model's are the figures `tp`, `fn`, `fp`, `tn`, `sensitivity`, `specificity`, `precision`, `npv`,
    /// `accuracy`, `f1` and `geometric_mean`.
    pub fn rates(&mut self, caption: impl Into<String>, models: &[(&str, Rates)]) {
        type Measure = fn(&Rates) -> Option<f64>;
        const MEASURES: [(&str, &str, Measure); 11] = [
            ("tp", "True positives, TP", |counts| {
                Some(counts.true_positives)
            }),
            ("fn", "False negatives, FN", |counts| {
                Some(counts.false_negatives)
            }),
            ("fp", "False positives, FP", |counts| {
                Some(counts.false_positives)
            }),
            ("tn", "True negatives, TN", |counts| {
                Some(counts.true_negatives)
            }),
            (
                "sensitivity",
                "Sensitivity (recall), TP / (TP + FN)",
                Rates::recall,
            ),
            (
                "specificity",
                "Specificity, TN / (TN + FP)",
                Rates::specificity,
            ),
            ("precision", "Precision, TP / (TP + FP)", Rates::precision),
            (
                "npv",
                "Negative predictive value, TN / (TN + FN)",
                Rates::npv,
            ),
            ("accuracy", "Accuracy, (TP + TN) / all", Rates::accuracy),
            ("f1", "F1, 2 TP / (2 TP + FP + FN)", Rates::f1),
            (
                "geometric_mean",
                "Geometric mean, √(recall × specificity)",
                Rates::geometric_mean,
            ),
        ];
        let table = self.table(
            caption,
            ["Measure"]
                .into_iter()
                .chain(models.iter().map(|(name, _)| *name)),
        );
        for (row, (name, label, measure)) in MEASURES.into_iter().enumerate() {
            let cells = models.iter().enumerate().map(|(column, (_, counts))| {
                let cell = if column == 0 {
                    figure(name, measure(counts))
                } else {
                    measure(counts).into()
                };
                if row < 4 { cell.decimals(0) } else { cell }
            });
            table.row(
                [label.into()]
                    .into_iter()
                    .chain(cells)
                    .collect::<Vec<LessonCell>>(),
            );
        }
    }

    /// Adds a chart, or several side by side, with a sentence or two on how to read it. `name` names its files.
    pub fn chart(
        &mut self,
        name: impl Into<String>,
        chart: impl Into<Panels>,
        reading: impl Into<String>,
    ) {
        self.blocks.push(Block::Chart {
            name: name.into(),
            panels: chart.into(),
            reading: reading.into(),
        });
    }

    /// Names the chart that stands for the lesson on a [`Course`](crate::Course)'s front page, in place of its first.
    pub fn cover(&mut self, chart: impl Into<String>) {
        self.cover = Some(chart.into());
    }

    /// Each [`figure`] in the tables, by name, in order.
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

    /// Writes `index.html`, `figures.json` and each chart's SVG and PNG to `folder/<name>`, and returns the page's path.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.check()?;
        let folder = folder.as_ref().join(&self.name);
        let page = page::lesson(self)?;
        let files: Vec<_> = self
            .charts()
            .flat_map(|chart| [(chart, "svg"), (chart, "png")])
            .collect();
        files
            .into_par_iter()
            .try_for_each(|((name, panels), kind)| {
                panels.save(folder.join(format!("{name}.{kind}")))
            })?;
        let figures: serde_json::Value = self.figures().collect();
        write_atomically(folder.join("figures.json"), format!("{figures:#}\n"))?;
        write_atomically(folder.join("index.html"), page)?;
        Ok(folder.join("index.html"))
    }

    /// Writes the files to `charts/<name>`, and prints the text, the tables and the page's path.
    pub fn publish(&self) -> Result<()> {
        let page = self.write(FOLDER)?;
        plain::print(&format!("{self}\n{}\n", page.display()))
    }

    fn check(&self) -> Result<()> {
        let charts: Vec<&str> = self.charts().map(|(name, _)| name).collect();
        check_file_names(&[&self.name])?;
        check_file_names(&charts)?;
        check_distinct(&self.figures().map(|(name, _)| name).collect::<Vec<_>>())?;
        self.cover
            .as_ref()
            .map(|cover| aula_base::find_name("chart", cover, &charts))
            .transpose()?;
        for table in self.tables() {
            let what = format!("the cells in a row of `{}`", table.caption);
            table
                .rows
                .iter()
                .try_for_each(|row| check::length(&what, table.header.len(), row.len()))?;
        }
        Ok(())
    }

    fn holds(&self, row: &Expected) -> bool {
        self.figures()
            .any(|(name, value)| name == row.figure && row.holds_for(value))
    }

    pub(super) fn results(&self) -> impl Iterator<Item = (Source, bool)> {
        self.expected
            .iter()
            .map(|row| (row.source, self.holds(row)))
    }

    pub(super) fn tally(&self) -> Tally {
        Tally::of(self.results())
    }

    fn tables(&self) -> impl Iterator<Item = &LessonTable> {
        self.blocks.iter().filter_map(|block| {
            if let Block::Table(table) = block {
                Some(table)
            } else {
                None
            }
        })
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = (&str, &Panels)> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Chart { name, panels, .. } => Some((name.as_str(), panels)),
            _ => None,
        })
    }
}

/// Names that become files and links must be plain, and must not overwrite each other.
pub(super) fn check_file_names(names: &[&str]) -> Result<()> {
    let is_plain = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    };
    match names.iter().find(|name| !is_plain(name)) {
        Some(name) => Err(Error::setting(
            "name",
            format!("`{name}`"),
            "letters, digits, `_` and `-` only",
        )),
        None => check_distinct(names),
    }
}

fn check_distinct(names: &[&str]) -> Result<()> {
    let mut seen = std::collections::HashSet::new();
    match names.iter().find(|name| !seen.insert(**name)) {
        Some(name) => Err(Error::InvalidData(format!(
            "the name `{name}` is used twice; rename one of the two"
        ))),
        None => Ok(()),
    }
}
