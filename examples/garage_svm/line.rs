//! A model of one feature as plain numbers, and its chart.

use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::Lesson;
use aula::{Error, Result};

use super::shared;

/// The model z = wx + b.
#[derive(Clone, Copy)]
pub struct Line {
    pub w: f64,
    pub b: f64,
}

impl Line {
    pub fn of(model: &LinearSvmModel) -> Result<Self> {
        Ok(Self {
            w: model.weights()?[0],
            b: model.intercept()?,
        })
    }

    // ANCHOR: margin
    pub fn boundary(self) -> f64 {
        -self.b / self.w
    }

    pub fn margin(self) -> f64 {
        1.0 / self.w.abs()
    }
    // ANCHOR_END

    /// The mean hinge loss, for the features `x` and the classes `signs`, which are −1 or 1.
    pub fn mean_loss(self, x: &[f64], signs: &[f64]) -> f64 {
        let loss = |(x, sign): (&f64, &f64)| losses::hinge(sign * (self.w * x + self.b));
        x.iter().zip(signs).map(loss).sum::<f64>() / x.len() as f64
    }
}

pub fn areas(rows: &Dataset<Class>) -> Vec<f64> {
    rows.values().column(0).to_vec()
}

pub fn signs(rows: &Dataset<Class>) -> Vec<f64> {
    let sign = |class| if class == "yes" { 1.0 } else { -1.0 };
    rows.target().iter().map(sign).collect()
}

/// When a feature says too little, the hinge is lowest with no slope at all, and there is no margin to teach.
pub fn require_a_boundary(model: &LinearSvmModel, train: &Dataset<Class>) -> Result<()> {
    let range = shared::span(areas(train), 0.0);
    if Line::of(model)?.margin() < 1e4 * (range.end() - range.start()) {
        return Ok(());
    }
    Err(Error::InvalidData(
        "the best SVM for these training rows gives them all one class, so it has no boundary; try another feature, \
         another --train or a smaller --lambda"
            .into(),
    ))
}

/// The rows on the line of areas, with a model's boundary and margin.
pub fn on_the_line(lesson: &Lesson, rows: &Dataset<Class>, line: Line) -> Result<Chart> {
    let view = shared::span(areas(rows), 0.15);
    let boundary = line.boundary();
    let margin = line.margin();
    Ok(Chart::new("")
        .size(680, 260)
        .x_range(*view.start(), *view.end())
        .y_categories(["yes", "no"])
        .points_by_class(areas(rows), rows.target().indicator("no")?, rows.target())
        .vertical_line(lesson.words("boundary-line")?, boundary)
        .solid()
        .colour(Colour::Black)
        .vertical_band(
            lesson.words("margin-band")?,
            boundary - margin,
            boundary + margin,
        ))
}
