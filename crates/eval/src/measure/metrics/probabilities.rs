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
    mean_binary_loss(
        truth.into(),
        probabilities.into(),
        positive,
        |p, outcome| negative_log(if outcome { p } else { 1.0 - p }),
    )
}

/// The Brier score, mean (p − y)², where y is 1 for a positive row and 0 otherwise, from 0 to 1. Lower is better.
///
/// `probabilities` are those of the positive class. Always answering 0.5 scores 0.25.
pub fn brier<'a, 'b>(
    truth: impl Into<Truth<'a, Class>>,
    probabilities: impl AsArray<'b, f64>,
    positive: &str,
) -> Result<f64> {
    mean_binary_loss(
        truth.into(),
        probabilities.into(),
        positive,
        |p, outcome| (p - f64::from(outcome)).powi(2),
    )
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

/// Each row's loss.
pub(crate) fn probability_losses(
    paired: &PairedClasses,
    loss: ProbabilityLoss,
) -> Result<Vec<f64>> {
    let probabilities = paired.probabilities()?;
    probabilities
        .columns()
        .into_iter()
        .try_for_each(check_probabilities)?;
    let brier_scale = if probabilities.ncols() == 2 { 0.5 } else { 1.0 };
    let loss_of = |(row, (given, &actual)): (usize, (ArrayView1<f64>, &u32))| {
        let sum = given.sum();
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            return Err(Error::InvalidData(format!(
                "the probabilities of row {row}, counting from 0, add up to {sum}; divide each row by its sum"
            )));
        }
        let squared_error =
            |(class, p): (usize, &f64)| (p - f64::from(class == actual as usize)).powi(2);
        Ok(match loss {
            ProbabilityLoss::Log => negative_log(given[actual as usize]),
            ProbabilityLoss::Brier => {
                brier_scale * given.iter().enumerate().map(squared_error).sum::<f64>()
            }
        })
    };
    probabilities
        .rows()
        .into_iter()
        .zip(paired.truth().values().codes())
        .enumerate()
        .map(loss_of)
        .collect()
}

fn negative_log(probability: f64) -> f64 {
    probability.max(f64::EPSILON).ln().abs()
}

fn mean_loss(
    truth: Truth<Class>,
    predictions: &Predictions<Class>,
    loss: ProbabilityLoss,
) -> Result<f64> {
    truth.check()?;
    Ok(weighted_mean(
        truth,
        probability_losses(&PairedClasses::new(truth, predictions)?, loss)?.into_iter(),
    ))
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
    Ok(weighted_mean(
        truth,
        rows.map(|(&probability, &class)| loss(probability, class == positive)),
    ))
}
