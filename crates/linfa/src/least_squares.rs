//! linfa-linear's least squares.

use aula_base::{Dataset, Features, Learner, Model, Predictions, Result, Schema};
use linfa::traits::Fit;
use linfa_linear::LinearRegression;
use ndarray::Array1;

use crate::Linfa;
use crate::bridge::{failed, quantities, records, require_finite};

/// A least-squares fit by linfa.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaLinearModel {
    schema: Schema,
    weights: Array1<f64>,
    intercept: f64,
}

impl LinfaLinearModel {
    /// One weight a column.
    pub fn weights(&self) -> &Array1<f64> {
        &self.weights
    }

    /// The intercept.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }
}

impl Learner for Linfa<LinearRegression> {
    type Target = f64;
    type Model = LinfaLinearModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<LinfaLinearModel> {
        let fitted = self
            .0
            .fit(&linfa::Dataset::new(records(data)?, data.target().clone()))
            .map_err(failed)?;
        let weights = fitted.params().clone();
        let intercept = fitted.intercept();
        require_finite(weights.iter().chain([&intercept]))?;
        Ok(LinfaLinearModel {
            schema: data.schema().clone(),
            weights,
            intercept,
        })
    }
}

impl Model for LinfaLinearModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        quantities(
            self.schema
                .align_numbers(features)?
                .values()
                .dot(&self.weights)
                + self.intercept,
        )
    }
}
