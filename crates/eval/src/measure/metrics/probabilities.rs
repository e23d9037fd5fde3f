//! Metrics of predicted probabilities.

use aula_base::{Class, Error, Predictions, Result, Truth};
use ndarray::{ArrayView1, AsArray};

use crate::measure::inputs::{PairedClasses, check_probabilities, check_rows, weighted_mean};

/// Wide enough for probabilities that were rounded on their way through a file.
const SUM_TOLERANCE: f64 = 0.02;

/// The cross-entropy, −mean ln(the probability given to what happened), from 0 up. Lower is better.
///
/// `probabilities` are those of the positive class. Always answering 0.5 scores ln 2 = 0.693. As in scikit-learn, a
/// probability below 2.2e-16 counts as that, so one confident mistake costs 36 and not infinity.
pub fn log_loss<'a, 'b>(
    truth: impl Into<Truth<'a, Class>>,
    probabilities: impl AsArray<'b, f64>,
    positive: &str,
) -> Result<f64> {
    let loss = |p: f64, is_positive: bool| negative_log(if is_positive { p } else { 1.0 - p });
    mean_binary_loss(truth.into(), probabilities.into(), positive, loss)
}

/// The Brier score, mean (p − y)², where y is 1 for a positive row and 0 otherwise, from 0 to 1. Lower is better.
///
/// `probabilities` are those of the positive class. Always answering 0.5 scores 0.25.
pub fn brier<'a, 'b>(
    truth: impl Into<Truth<'a, Class>>,
    probabilities: impl AsArray<'b, f64>,
    positive: &str,
) -> Result<f64> {
    let loss = |p: f64, is_positive: bool| (p - f64::from(is_positive)).powi(2);
    mean_binary_loss(truth.into(), probabilities.into(), positive, loss)
}

/// [`log_loss`] for any number of classes. Equal probabilities score ln(classes).
pub fn log_loss_multiclass<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predictions: &Predictions<Class>,
) -> Result<f64> {
    mean_loss(truth.into(), predictions, ProbabilityLoss::Log)
}

/// The Brier score for any number of classes, mean Σₖ(pₖ − yₖ)², from 0 to 2. Lower is better.
///
/// With two classes the sum is halved, as in scikit-learn, and so equals [`brier`].
pub fn brier_multiclass<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predictions: &Predictions<Class>,
) -> Result<f64> {
    mean_loss(truth.into(), predictions, ProbabilityLoss::Brier)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProbabilityLoss {
    Log,
    Brier,
}

impl ProbabilityLoss {
    /// The loss of a row that has these probabilities, and whose class is `actual`.
    fn of_row(self, probabilities: ArrayView1<f64>, actual: usize) -> f64 {
        match self {
            Self::Log => negative_log(probabilities[actual]),
            Self::Brier => {
                let squared_error =
                    |class: usize| (probabilities[class] - f64::from(class == actual)).powi(2);
                let sum: f64 = (0..probabilities.len()).map(squared_error).sum();
                if probabilities.len() == 2 {
                    sum / 2.0
                } else {
                    sum
                }
            }
        }
    }
}

/// Each row's loss.
pub(crate) fn probability_losses(
    paired: &PairedClasses,
    loss: ProbabilityLoss,
) -> Result<Vec<f64>> {
    let probabilities = paired.probabilities()?;
    for column in probabilities.columns() {
        check_probabilities(column)?;
    }
    let actual = paired.truth().values().codes();
    let mut losses = Vec::with_capacity(actual.len());
    for (row, given) in probabilities.rows().into_iter().enumerate() {
        let sum = given.sum();
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            return Err(Error::InvalidData(format!(
                "the probabilities of row {row}, counting from 0, add up to {sum}; divide each row by its sum"
            )));
        }
        losses.push(loss.of_row(given, actual[row] as usize));
    }
    Ok(losses)
}

/// −ln p. Taking the size, in place of negating, keeps a certain and right answer's loss from being −0.
fn negative_log(probability: f64) -> f64 {
    probability.max(f64::EPSILON).ln().abs()
}

fn mean_loss(
    truth: Truth<Class>,
    predictions: &Predictions<Class>,
    loss: ProbabilityLoss,
) -> Result<f64> {
    truth.check()?;
    let losses = probability_losses(&PairedClasses::new(truth, predictions)?, loss)?;
    Ok(weighted_mean(truth, losses.into_iter()))
}

fn mean_binary_loss(
    truth: Truth<Class>,
    probabilities: ArrayView1<f64>,
    positive: &str,
    loss: impl Fn(f64, bool) -> f64,
) -> Result<f64> {
    check_rows(truth, "probabilities", probabilities.len())?;
    check_probabilities(probabilities)?;
    let positive = truth.values().position(positive)? as u32;
    let rows = probabilities.iter().zip(truth.values().codes());
    let losses = rows.map(|(&probability, &class)| loss(probability, class == positive));
    Ok(weighted_mean(truth, losses))
}
