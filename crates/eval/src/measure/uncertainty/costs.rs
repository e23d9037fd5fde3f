//! What a model's errors cost, beside the two policies that need no model.

use aula_base::{Class, Labels, Result, Truth};
use serde::Serialize;

use super::of_means::mean_estimate;
use super::sampling::Sampling;
use super::{Estimate, Intervals};
use crate::ThresholdRule;
use crate::measure::inputs::{check_rows, weighted_mean};

const ROWS: f64 = 1_000.0;

/// The expected cost of the errors in each 1,000 rows. [`Intervals::costs`] makes one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Costs {
    /// With the model's predictions.
    pub model: Estimate,
    /// With no row called positive, so that every positive is missed.
    pub calling_nobody: Estimate,
    /// With every row called positive, so that every negative is a false alarm.
    pub calling_everyone: Estimate,
}

impl Intervals {
    /// The expected cost of each 1,000 rows, given the cost of one false positive and of one false negative.
    pub fn costs<'a>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        predicted: &Labels,
        positive: &str,
        false_positive: f64,
        false_negative: f64,
    ) -> Result<Costs> {
        let truth = truth.into();
        ThresholdRule::costs(false_positive, false_negative).check()?;
        check_rows(truth, "predictions", predicted.len())?;
        let class = truth.values().position(positive)?;
        let positive = truth.values().classes()[class].as_str();
        let cost_of = |is_called: &dyn Fn(usize) -> bool| {
            let cost = |row: usize| {
                let is_positive = truth.values().codes()[row] as usize == class;
                match (is_positive, is_called(row)) {
                    (false, true) => ROWS * false_positive,
                    (true, false) => ROWS * false_negative,
                    (true, true) | (false, false) => 0.0,
                }
            };
            let mean = weighted_mean(truth, (0..truth.n_rows()).map(cost));
            let estimate = |sampling: &Sampling| Ok(mean_estimate(mean, cost, f64::MAX, sampling));
            self.allowing_for_time(truth, estimate, Estimate::widened_to)
        };
        Ok(Costs {
            model: cost_of(&|row| predicted.get(row) == Some(positive))?,
            calling_nobody: cost_of(&|_| false)?,
            calling_everyone: cost_of(&|_| true)?,
        })
    }
}
