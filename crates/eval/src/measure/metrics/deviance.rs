//! Deviances: the losses of models for counts, and for positive amounts such as costs.

use aula_base::{Error, Result, Truth, check};
use ndarray::{ArrayView1, AsArray};

use crate::measure::inputs::{check_rows, weighted_mean};

/// The mean Poisson deviance, mean 2(y ln(y / ŷ) − y + ŷ), from 0 up. Lower is better.
///
/// It is for counts, so a negative target is an error. Undefined when a prediction is negative, or is 0 for a target
/// that is not.
pub fn poisson_deviance<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<Option<f64>> {
    Deviance::Poisson.mean(truth.into(), predicted.into())
}

/// The mean gamma deviance, mean 2(ln(ŷ / y) + y / ŷ − 1), from 0 up. Lower is better.
///
/// It measures relative errors, so a target that is not above 0 is an error. Undefined when a prediction is not above 0.
pub fn gamma_deviance<'a, 'b>(
    truth: impl Into<Truth<'a, f64>>,
    predicted: impl AsArray<'b, f64>,
) -> Result<Option<f64>> {
    Deviance::Gamma.mean(truth.into(), predicted.into())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deviance {
    Poisson,
    Gamma,
}

impl Deviance {
    pub fn mean(self, truth: Truth<f64>, predicted: ArrayView1<f64>) -> Result<Option<f64>> {
        check_rows(truth, "predictions", predicted.len())?;
        check::finite("the prediction", predicted)?;
        self.check_target(truth)?;
        let pairs = truth.values().iter().zip(predicted);
        let mean = weighted_mean(
            truth,
            pairs.map(|(&actual, &predicted)| self.of_row(actual, predicted)),
        );
        Ok(mean.is_finite().then_some(mean))
    }

    /// One row's deviance. It is not finite if the prediction rules the target out.
    pub fn of_row(self, actual: f64, predicted: f64) -> f64 {
        if predicted < 0.0 {
            return f64::INFINITY;
        }
        let half = match self {
            Self::Poisson if actual == 0.0 => predicted,
            Self::Poisson => actual * (actual / predicted).ln() - actual + predicted,
            Self::Gamma => (predicted / actual).ln() + actual / predicted - 1.0,
        };
        // Rounding can leave a nearly perfect prediction just below 0.
        2.0 * half.abs()
    }

    fn check_target(self, truth: Truth<f64>) -> Result<()> {
        let (is_allowed, needs): (fn(f64) -> bool, &str) = match self {
            Self::Poisson => (|value| value >= 0.0, "the Poisson deviance needs 0 or more"),
            Self::Gamma => (|value| value > 0.0, "the gamma deviance needs more than 0"),
        };
        let values = truth.values();
        match (0..values.len()).find(|&row| truth.weight(row) > 0.0 && !is_allowed(values[row])) {
            Some(row) => Err(Error::InvalidData(format!(
                "the target holds {}, but {needs}; correct it, or use another metric, such as MAE",
                values[row]
            ))),
            None => Ok(()),
        }
    }
}
