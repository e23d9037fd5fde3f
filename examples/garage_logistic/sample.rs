//! The training rows as plain numbers, with their cost and their chart.

use aula::ndarray::Array1;
use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::{Error, Result};

use super::shared;

/// The feature x, and the class y as 0 or 1.
pub struct Sample<'a> {
    pub rows: &'a Dataset<Class>,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub mean: f64,
    pub deviation: f64,
}

/// One row's loss, from its class y and z = w₀ + w₁x.
pub type Loss = fn(f64, f64) -> f64;

impl<'a> Sample<'a> {
    pub fn new(rows: &'a Dataset<Class>) -> Result<Self> {
        let x: Array1<f64> = rows.values().column(0).to_owned();
        if x.iter().all(|&value| value == x[0]) {
            let cause = "the feature is the same in every training row; raise --train";
            return Err(Error::InvalidData(cause.into()));
        }
        Ok(Self {
            rows,
            y: rows.target().indicator("yes")?.to_vec(),
            mean: x.sum() / x.len() as f64,
            deviation: x.std(0.0),
            x: x.to_vec(),
        })
    }

    pub fn cost(&self, loss: Loss, [w0, w1]: [f64; 2]) -> f64 {
        let rows = self.x.iter().zip(&self.y);
        rows.map(|(x, &y)| loss(y, w0 + w1 * x)).sum::<f64>() / self.x.len() as f64
    }

    pub fn chart(&self) -> Chart {
        let chart = Chart::new("").size(680, 320).y_range(-0.08, 1.08);
        chart.points_by_class(&self.x, &self.y, self.rows.target())
    }

    pub fn chart_with(&self, hypothesis: impl Fn(f64) -> f64) -> Chart {
        let range = shared::span(self.x.iter().copied(), 0.2);
        let chart = self.chart().curve("h(x)", range, hypothesis);
        chart.colour(Colour::Black)
    }

    pub fn chart_of(&self, [w0, w1]: [f64; 2]) -> Chart {
        self.chart_with(|x| hypotheses::logistic(w0 + w1 * x))
    }
}

pub fn weights(model: &LogisticModel) -> Result<[f64; 2]> {
    Ok([model.intercept()?, model.weights()?[0]])
}

pub fn cross_entropy(y: f64, z: f64) -> f64 {
    losses::logistic((2.0 * y - 1.0) * z)
}
