//! The parts of a lesson.

use aula_plots::Panels;

use super::prose::Prose;
use super::table::LessonTable;

#[derive(Debug, Clone)]
pub(super) enum Block {
    Heading(Heading),
    /// A paragraph for the page and the terminal.
    Text(Prose),
    /// The question that a section answers.
    Question(Prose),
    /// Teaching text, which may hold formulas, and so is for the page alone.
    Explanation(Prose),
    Code(String),
    Table(LessonTable),
    Figure(Figure),
    Exercise(Exercise),
}

#[derive(Debug, Clone)]
pub(super) struct Heading {
    pub anchor: String,
    pub title: String,
}

/// A chart with its caption, or several that a slider chooses among.
#[derive(Debug, Clone)]
pub(super) struct Figure {
    pub name: String,
    pub caption: Prose,
    /// The chart that is saved as a file, and shown where no script runs.
    pub panels: Panels,
    pub slider: Option<Slider>,
}

#[derive(Debug, Clone)]
pub(super) struct Slider {
    pub label: String,
    pub frames: Vec<Frame>,
    /// The frame that is shown first.
    pub start: usize,
}

/// One position of a slider.
#[derive(Debug, Clone)]
pub(super) struct Frame {
    pub value: String,
    pub panels: Panels,
    pub remark: Prose,
}

#[derive(Debug, Clone)]
pub(super) struct Exercise {
    pub question: Prose,
    pub answer: Prose,
}
