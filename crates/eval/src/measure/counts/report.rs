//! Precision, recall and F1 for each class.

use std::fmt;

use serde::Serialize;

use super::{Average, ClassCounts, Rate};

/// One line of a [`ClassReport`]. A rate that is undefined is `None`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassScores {
    /// The class, or the kind of average.
    pub name: String,
    /// How many of the rows given this class belong to it.
    pub precision: Option<f64>,
    /// How many of this class's rows were found.
    pub recall: Option<f64>,
    /// The harmonic mean of the two.
    pub f1: Option<f64>,
    /// The class's true rows, or their weight. For an average, all the rows.
    pub support: f64,
}

/// Precision, recall and F1 for each class, and their [averages](Average). It prints as a table.
///
/// [`ConfusionMatrix::report`](crate::ConfusionMatrix::report) makes one.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassReport {
    /// A line for each class, in sorted order.
    pub classes: Vec<ClassScores>,
    /// The plain means.
    pub macro_average: ClassScores,
    /// The means weighted by support.
    pub weighted_average: ClassScores,
    /// The rates of the pooled counts, each equal to the accuracy.
    pub micro_average: ClassScores,
}

impl ClassReport {
    pub(super) fn new(classes: &[String], counts: &ClassCounts) -> Self {
        let line = |name: &str, support: f64, value: &dyn Fn(Rate) -> Option<f64>| ClassScores {
            name: name.into(),
            precision: value(Rate::Precision),
            recall: value(Rate::Recall),
            f1: value(Rate::F1),
            support,
        };
        let of_class = |class: usize| {
            line(&classes[class], counts.actual(class), &|rate| {
                rate.of(&counts.partial_rates(class))
            })
        };
        let averaged =
            |name, average| line(name, counts.total(), &|rate| counts.average(rate, average));
        Self {
            classes: counts.classes().map(of_class).collect(),
            macro_average: averaged("macro average", Average::Macro),
            weighted_average: averaged("weighted average", Average::Weighted),
            micro_average: averaged("micro average", Average::Micro),
        }
    }

    /// The classes' lines, then the three averages.
    pub fn lines(&self) -> impl Iterator<Item = &ClassScores> {
        self.classes.iter().chain([
            &self.macro_average,
            &self.weighted_average,
            &self.micro_average,
        ])
    }
}

impl fmt::Display for ClassReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = formatter.precision().unwrap_or(3);
        let rate =
            |rate: Option<f64>| rate.map_or("undefined".into(), |rate| format!("{rate:.digits$}"));
        let mut lines = vec![
            ["class", "precision", "recall", "F1", "support"]
                .map(String::from)
                .to_vec(),
        ];
        lines.extend(self.lines().map(|line| {
            vec![
                line.name.clone(),
                rate(line.precision),
                rate(line.recall),
                rate(line.f1),
                count_text(line.support),
            ]
        }));
        write_table(formatter, &lines)
    }
}

pub(super) fn count_text(count: f64) -> String {
    if count.fract() == 0.0 {
        format!("{count}")
    } else {
        format!("{count:.2}")
    }
}

/// Writes aligned columns: the first to the left, the others to the right.
pub(crate) fn write_table(
    formatter: &mut fmt::Formatter<'_>,
    lines: &[Vec<String>],
) -> fmt::Result {
    let width_of = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len))
        .map(width_of)
        .collect();
    for (number, line) in lines.iter().enumerate() {
        if number > 0 {
            writeln!(formatter)?;
        }
        for (column, (cell, width)) in line.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 {
                write!(formatter, "{cell}{padding}")?
            } else {
                write!(formatter, "  {padding}{cell}")?
            }
        }
    }
    Ok(())
}
