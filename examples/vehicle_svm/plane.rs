//! A model of two features as plain numbers, and its chart.

use aula::Result;
use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::Lesson;

use super::shared;

/// The model z = w₁x₁ + w₂x₂ + b.
#[derive(Clone, Copy)]
pub struct Plane {
    pub w: [f64; 2],
    pub b: f64,
}

/// A row's two features, and its class as −1 or 1.
pub struct Row {
    pub x: [f64; 2],
    pub sign: f64,
}

impl Plane {
    pub fn of(model: &LinearSvmModel) -> Result<Self> {
        Ok(Self::new(model.weights()?, model.intercept()?))
    }

    pub fn new(weights: &[f64], b: f64) -> Self {
        Self {
            w: [weights[0], weights[1]],
            b,
        }
    }

    // ANCHOR: plane
    pub fn z(self, x: [f64; 2]) -> f64 {
        self.w[0] * x[0] + self.w[1] * x[1] + self.b
    }

    pub fn norm(self) -> f64 {
        self.w[0].hypot(self.w[1])
    }
    // ANCHOR_END

    pub fn total_loss(self, rows: &[Row]) -> f64 {
        let mut total = 0.0;
        for row in rows {
            total += losses::hinge(row.sign * self.z(row.x));
        }
        total
    }

    /// The rows, with the straight lines on which z is 0, 1 and −1.
    pub fn chart(self, lesson: &Lesson, rows: &Dataset<Class>) -> Result<Chart> {
        let (left, right) = shared::span(rows.values().column(0).to_vec(), 0.05).into_inner();
        let (bottom, top) = shared::span(rows.values().column(1).to_vec(), 0.05).into_inner();
        let mut chart = plots::classes(rows)
            .size(680, 440)
            .x_range(left, right)
            .y_range(bottom, top);
        let heights = |z: f64| [left, right].map(|x1| (z - self.b - self.w[0] * x1) / self.w[1]);
        chart = chart
            .line(lesson.words("boundary-line")?, [left, right], heights(0.0))
            .colour(Colour::Black);
        for (label, z) in [(lesson.words("margin-lines")?, 1.0), (String::new(), -1.0)] {
            chart = chart
                .line(label, [left, right], heights(z))
                .colour(Colour::Black)
                .dashed()
                .thin();
        }
        Ok(chart)
    }
}

pub fn rows_of(data: &Dataset<Class>) -> Vec<Row> {
    let values = data.values();
    let row = |(row, class): (usize, &str)| Row {
        x: [values[[row, 0]], values[[row, 1]]],
        sign: if class == "yes" { 1.0 } else { -1.0 },
    };
    data.target().iter().enumerate().map(row).collect()
}
