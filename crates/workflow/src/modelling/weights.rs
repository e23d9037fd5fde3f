//! The check on the size of the rows' weights.

use aula_base::wording::{counted, number};
use aula_base::{Finding, FindingCode};
use ndarray::Array1;

/// Whole weights may well count repeated rows, so they pass up to this mean.
const LARGEST_MEAN_COUNT: f64 = 10.0;
/// Fractions cannot be counts, so they pass only up to this mean.
const LARGEST_MEAN_FRACTION: f64 = 2.0;

/// A finding if the weights add up to far more than the rows, as a survey's do when they stand for a population.
pub(crate) fn large_weights(weights: Option<&Array1<f64>>) -> Option<Finding> {
    let weights = weights?;
    let rows = weights.iter().filter(|&&weight| weight > 0.0).count();
    let total = weights.sum();
    let mean = total / rows as f64;
    let are_whole = weights.iter().all(|weight| weight.fract() == 0.0);
    let largest_mean = if are_whole {
        LARGEST_MEAN_COUNT
    } else {
        LARGEST_MEAN_FRACTION
    };
    (mean > largest_mean).then(|| {
        let message = format!(
            "The weights of {} add up to {}, and standard errors, p-values and intervals count each unit of weight as a \
             row. That is right if they count repeated rows. If they are a survey's weights, the results look about {} \
             times surer than they are: divide the weights by {}, so that they add up to the rows.",
            counted(rows, "row"),
            number(total),
            number(mean.sqrt()),
            number(mean),
        );
        Finding::new(FindingCode::LargeWeights, message)
    })
}
