//! Fitted perceptrons.

use aula_base::{Class, Features, FitReport, Model, Predictions, Result, Schema, Validate, check};
use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};

use super::network::{Network, softmax};
use crate::limits::check_scores;
use crate::nonlinear::guard;

/// A network, with the standardisation of its inputs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Perceptron {
    pub schema: Schema,
    pub means: Array1<f64>,
    pub scales: Array1<f64>,
    pub layers: Network,
    pub report: FitReport,
}

impl Perceptron {
    fn outputs(&self, features: &Features, n_outputs: usize) -> Result<Array2<f64>> {
        // Hidden layers can be far wider than the data, so only some rows pass through at a time.
        const MOST_ROWS: usize = 2048;
        const MOST_ACTIVATIONS: usize = 1 << 24;
        let block_rows = (MOST_ACTIVATIONS / self.layers.n_units()).clamp(1, MOST_ROWS);
        let inputs = (guard::queries(&self.schema, features)? - &self.means) / &self.scales;
        let mut outputs = Array2::zeros((inputs.nrows(), n_outputs));
        let blocks = inputs.axis_chunks_iter(Axis(0), block_rows);
        for (block, mut results) in blocks.zip(outputs.axis_chunks_iter_mut(Axis(0), block_rows)) {
            results.assign(&self.layers.outputs(block));
        }
        Ok(outputs)
    }

    fn validate(&self, n_outputs: usize) -> Result<()> {
        let n_columns = self.schema.n_columns();
        guard::stored_numbers(&self.means, n_columns, "the means")?;
        guard::stored_numbers(&self.scales, n_columns, "the scales")?;
        check::consistent(self.scales.iter().all(|&scale| scale > 0.0), "the scales")?;
        self.layers.validate(n_columns, n_outputs)
    }
}

/// What [`MlpClassifier`](crate::MlpClassifier) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MlpClassifierModel {
    pub(super) classes: Vec<String>,
    /// The class of each output: those that had training rows.
    pub(super) output_classes: Vec<usize>,
    pub(super) perceptron: Perceptron,
}

impl MlpClassifierModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.perceptron.schema
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }
}

impl Model for MlpClassifierModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let mut outputs = self
            .perceptron
            .outputs(features, self.output_classes.len())?;
        for row in outputs.rows_mut() {
            softmax(row);
        }
        let mut probabilities = Array2::zeros((outputs.nrows(), self.classes.len()));
        for (&class, column) in self.output_classes.iter().zip(outputs.columns()) {
            probabilities.column_mut(class).assign(&column);
        }
        Predictions::from_probabilities(&self.classes, probabilities)
    }

    fn report(&self) -> &FitReport {
        &self.perceptron.report
    }
}

impl Validate for MlpClassifierModel {
    fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.output_classes)?;
        self.perceptron.validate(self.output_classes.len())
    }
}

/// What [`MlpRegressor`](crate::MlpRegressor) gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MlpRegressorModel {
    pub(super) target_mean: f64,
    pub(super) target_scale: f64,
    pub(super) perceptron: Perceptron,
}

impl MlpRegressorModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.perceptron.schema
    }
}

impl Model for MlpRegressorModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let outputs = self.perceptron.outputs(features, 1)?;
        guard::quantities(
            outputs
                .column(0)
                .mapv(|output| self.target_mean + self.target_scale * output),
        )
    }

    fn report(&self) -> &FitReport {
        &self.perceptron.report
    }
}

impl Validate for MlpRegressorModel {
    fn validate(&self) -> Result<()> {
        check::consistent(
            self.target_mean.is_finite() && (0.0..f64::INFINITY).contains(&self.target_scale),
            "the target's scale",
        )?;
        self.perceptron.validate(1)
    }
}
