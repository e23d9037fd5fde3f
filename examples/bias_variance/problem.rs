//! The rows that every section works on, and their two kinds of chart.

use aula::Result;
use aula::data::synthetic::cubic;
use aula::ndarray::{Array1, Axis};
use aula::plots::{Chart, Colour, Marker};
use aula::prelude::*;
use aula::report::Lesson;

pub struct Problem {
    pub points: Dataset<f64>,
    pub folds: KFold,
    /// The degree of the most flexible polynomial.
    pub highest: usize,
    /// The lowest RMSE that can be expected.
    pub reference: f64,
    pub is_cubic: bool,
}

impl Problem {
    /// The points, the true curve if it is known, and what a learner makes of them.
    pub fn chart(&self, lesson: &Lesson, learner: impl Learner<Target = f64>) -> Result<Chart> {
        let x = self.points.values().column(0).to_owned();
        let y = self.points.target();
        let (left, right) = extremes(&x);
        let (bottom, top) = extremes(y);
        let room = 0.3 * (top - bottom);
        let grid = Array1::linspace(left, right, 400);
        let fitted = learner
            .fit(&self.points)?
            .predict(grid.view().insert_axis(Axis(1)))?;
        let chart = Chart::new("")
            .size(680, 380)
            .y_range(bottom - room, top + room)
            .points(lesson.words("legend-rows")?, &x, y)
            .line(lesson.words("legend-fit")?, &grid, fitted);
        if !self.is_cubic {
            return Ok(chart);
        }
        let chart = chart.line(lesson.words("legend-truth")?, &grid, grid.mapv(cubic));
        Ok(chart.colour(Colour::Grey).dashed())
    }

    pub fn with_reference(&self, lesson: &Lesson, chart: Chart) -> Result<Chart> {
        let chart = chart.horizontal_line(lesson.words("legend-reference")?, self.reference);
        Ok(chart.colour(Colour::Green).log_y())
    }

    /// The rows that each fold trains on.
    pub fn n_train(&self) -> usize {
        self.points.n_rows() * 4 / 5
    }
}

fn extremes(values: &Array1<f64>) -> (f64, f64) {
    let least = values.fold(f64::INFINITY, |least, &value| least.min(value));
    let greatest = values.fold(f64::NEG_INFINITY, |greatest, &value| greatest.max(value));
    (least, greatest)
}

pub fn mean(scores: &FoldScores) -> f64 {
    scores.mean().unwrap_or(f64::NAN)
}

/// A validation curve with no bands. A fold or two with a huge error would make them cover the chart.
pub fn errors_chart(
    lesson: &Lesson,
    x: &[f64],
    training: &[FoldScores],
    validation: &[FoldScores],
) -> Result<Chart> {
    let training = training.iter().map(mean);
    let validation = validation.iter().map(mean);
    Ok(Chart::new("")
        .size(680, 380)
        .line(lesson.words("legend-training")?, x, training)
        .marker(Marker::Circle)
        .line(lesson.words("legend-validation")?, x, validation)
        .marker(Marker::Square))
}
