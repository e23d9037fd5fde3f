//! Small learners and datasets that the tests share.

use std::sync::Mutex;

use aula_base::ndarray::{Array1, Array2, Axis, stack};
use aula_base::{Class, Dataset, Features, Labels, Learner, Model, Predictions, Result};

pub fn column(values: &[f64]) -> Array2<f64> {
    Array1::from(values.to_vec()).insert_axis(Axis(1))
}

/// Rows of these classes, whose one feature is the row's position.
pub fn of_classes(classes: impl Into<Labels>) -> Dataset<Class> {
    let classes = classes.into();
    Dataset::classification(
        Array2::from_shape_fn((classes.len(), 1), |(row, _)| row as f64),
        classes,
    )
    .unwrap()
}

pub fn origins<T: aula_base::Target>(data: &Dataset<T>) -> Vec<usize> {
    (0..data.n_rows()).map(|row| data.origin(row)).collect()
}

/// Ridge regression on the first column, with scikit-learn's α.
pub struct Line(pub f64);

pub struct LineModel {
    intercept: f64,
    slope: f64,
}

impl Learner for Line {
    type Target = f64;
    type Model = LineModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<LineModel> {
        let x = data.values().column(0).to_owned();
        let y = data.target();
        let x_mean = x.mean().unwrap();
        let y_mean = y.mean().unwrap();
        let centred = x - x_mean;
        let slope = centred.dot(y) / (centred.dot(&centred) + self.0);
        Ok(LineModel {
            intercept: y_mean - slope * x_mean,
            slope,
        })
    }
}

impl Model for LineModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        Ok(Predictions::new(
            features
                .values()
                .column(0)
                .mapv(|x| self.intercept + self.slope * x),
        ))
    }
}

/// Scores the second of two classes by the first column, and keeps each dataset that it is fitted on.
#[derive(Default)]
pub struct Spy(pub Mutex<Vec<Dataset<Class>>>);

pub struct SpyModel(Vec<String>);

impl Learner for &Spy {
    type Target = Class;
    type Model = SpyModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<SpyModel> {
        self.0.lock().unwrap().push(data.clone());
        Ok(SpyModel(data.classes().to_vec()))
    }
}

impl Model for SpyModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let scores = features.values().column(0).to_owned();
        Predictions::from_scores(&self.0, stack![Axis(1), -&scores, scores])
    }
}
