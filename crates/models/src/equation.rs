//! One linear equation.

use aula_base::{Error, Result, Schema, check};
use serde::{Deserialize, Serialize};

/// The equation of a linear score: z = intercept + weights · x.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Equation {
    intercept: f64,
    weights: Vec<f64>,
}

impl Equation {
    pub(crate) fn new(intercept: f64, weights: Vec<f64>) -> Self {
        Self { intercept, weights }
    }

    /// An equation from a user's numbers, which must be finite.
    pub(crate) fn given(intercept: f64, weights: impl IntoIterator<Item = f64>) -> Result<Self> {
        let equation = Self::new(intercept, weights.into_iter().collect());
        match equation.first_not_finite() {
            Some(value) => Err(Error::setting(
                "weights",
                value,
                "finite numbers, as the intercept must be too",
            )),
            None => Ok(equation),
        }
    }

    /// The score where every feature is 0. The lecture calls it w₀.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// How much the score rises with one unit of each feature.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// ‖w‖, the length of the weights without the intercept.
    pub fn weight_norm(&self) -> f64 {
        self.weights
            .iter()
            .fold(0.0, |length, weight| weight.hypot(length))
    }

    /// With one feature, the value of it that gives this score.
    pub(crate) fn crossing(&self, score: f64) -> Result<f64> {
        match self.weights[..] {
            [0.0] => Err(Error::InvalidData(
                "the weight is 0, so every row has the same score and there is no boundary".into(),
            )),
            [weight] => Ok((score - self.intercept) / weight),
            _ => Err(Error::Unsupported(
                "the boundary is one value only when there is one feature; use the weights and intercept".into(),
            )),
        }
    }

    fn first_not_finite(&self) -> Option<f64> {
        self.weights
            .iter()
            .copied()
            .chain([self.intercept])
            .find(|value| !value.is_finite())
    }

    /// Refuses a fit whose weights overflowed on their way back to the user's units.
    pub(crate) fn fitted(self) -> Result<Self> {
        match self.first_not_finite() {
            Some(_) => Err(Error::InvalidData(
                "the fitted weights overflow; rescale the columns or the target".into(),
            )),
            None => Ok(self),
        }
    }

    pub(crate) fn validate(&self, schema: &Schema) -> Result<()> {
        check::consistent(
            self.weights.len() == schema.n_columns() && self.first_not_finite().is_none(),
            "the weights",
        )
    }
}
