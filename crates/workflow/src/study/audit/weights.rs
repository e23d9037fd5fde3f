//! Weights that add up to a population.

use aula_base::{Dataset, Finding, FindingCode, Result, Target};

use crate::modelling::large_weights;
use crate::study::wording;

/// If the weights are too large to be counts of rows, their mean, and the finding that they were divided by it.
pub(super) fn divisor<T: Target>(data: &Dataset<T>) -> Option<(f64, Finding)> {
    large_weights(data.weights())?;
    let mean = data.total_weight() / data.n_rows() as f64;
    let message = format!(
        "The weights of {} add up to {}, as a survey's do when they stand for a population. They were divided by {}, \
         so that the intervals and the models' penalties rest on the rows that were seen.",
        wording::rows(data.n_rows()),
        wording::number(data.total_weight()),
        wording::number(mean),
    );
    Some((mean, Finding::new(FindingCode::LargeWeights, message)))
}

pub(super) fn divide<T: Target>(data: Dataset<T>, divisor: f64) -> Result<Dataset<T>> {
    match data.weights().map(|weights| weights / divisor) {
        Some(weights) => data.with_weights(weights),
        None => Ok(data),
    }
}
