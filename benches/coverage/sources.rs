//! Held-out rows with one fixed model's predictions, drawn from sources whose true scores can be known.
//!
//! `memory` is the correlation of each row's noise with the next row's: 0 for independent rows.

use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use aula::{Predictions, Random, Result, Target, Truth};
use statrs::distribution::{ContinuousCDF, Normal};

pub struct Sample<T: Target> {
    actual: T::Values,
    pub predictions: Predictions<T>,
    times: Option<Array1<f64>>,
}

impl<T: Target> Sample<T> {
    fn new(actual: T::Values, predictions: Predictions<T>, memory: f64) -> Self {
        let times = (memory > 0.0).then(|| in_order(predictions.n_rows()));
        Self {
            actual,
            predictions,
            times,
        }
    }

    pub fn truth(&self) -> Truth<'_, T> {
        Truth::new(&self.actual, None).with_times(self.times.as_ref())
    }
}

fn in_order(rows: usize) -> Array1<f64> {
    Array1::range(0.0, rows as f64, 1.0)
}

/// Standard normal values, each with the correlation `memory` to the one before: an AR(1) series.
fn noise(memory: f64, rows: usize, random: &mut Random) -> Array1<f64> {
    let mut value = random.normal();
    Array1::from_shape_fn(rows, |_| {
        value = memory * value + (1.0 - memory * memory).sqrt() * random.normal();
        value
    })
}

/// 1 for about `share` of the rows, and 0 for the others.
fn positives(share: f64, memory: f64, rows: usize, random: &mut Random) -> Vec<u32> {
    let cut = Normal::standard().inverse_cdf(share);
    noise(memory, rows, random)
        .iter()
        .map(|&value| u32::from(value < cut))
        .collect()
}

/// The distance between two unit normals whose ROC AUC is `auc`.
fn separation(auc: f64) -> f64 {
    2f64.sqrt() * Normal::standard().inverse_cdf(auc)
}

/// Calibrated probabilities from one normal score.
pub fn two_classes(
    share: f64,
    auc: f64,
    memory: f64,
    rows: usize,
    random: &mut Random,
) -> Result<Sample<Class>> {
    let classes = ["no", "yes"].map(String::from);
    let gap = separation(auc);
    let codes = positives(share, memory, rows, random);
    let noise = noise(memory, rows, random);
    let mut probabilities = Array2::zeros((rows, 2));
    for (row, &code) in codes.iter().enumerate() {
        let score = noise[row] + gap * f64::from(code);
        let odds_against = (1.0 - share) / share * (gap * (gap / 2.0 - score)).exp();
        probabilities[[row, 1]] = 1.0 / (1.0 + odds_against);
        probabilities[[row, 0]] = 1.0 - probabilities[[row, 1]];
    }
    let predictions = Predictions::from_probabilities(&classes, probabilities)?;
    Ok(Sample::new(
        Labels::from_codes(&classes, codes)?,
        predictions,
        memory,
    ))
}

/// Classes of 50%, 30% and 20%, each with a normal score of its own.
pub fn three_classes(rows: usize, random: &mut Random) -> Result<Sample<Class>> {
    const SHARES: [f64; 3] = [0.5, 0.3, 0.2];
    const GAP: f64 = 1.3;

    let classes = ["a", "b", "c"].map(String::from);
    let codes: Vec<u32> = (0..rows)
        .map(|_| [0, 0, 0, 0, 0, 1, 1, 1, 2, 2][random.below(10)])
        .collect();
    let mut odds = Array2::from_shape_fn((rows, 3), |(row, class)| {
        let score = random.normal() + GAP * f64::from(codes[row] as usize == class);
        SHARES[class] * (GAP * score).exp()
    });
    for mut row in odds.rows_mut() {
        row /= row.sum();
    }
    let predictions = Predictions::from_probabilities(&classes, odds)?;
    Ok(Sample::new(
        Labels::from_codes(&classes, codes)?,
        predictions,
        0.0,
    ))
}

pub fn normal_errors(memory: f64, rows: usize, random: &mut Random) -> Result<Sample<f64>> {
    let predicted = 2.0 * noise(memory, rows, random);
    let actual = &predicted + noise(memory, rows, random);
    Ok(Sample::new(actual, Predictions::new(predicted), memory))
}

/// Errors from Student's t. With three degrees of freedom it has a variance, but its squares have none.
pub fn heavy_tails(degrees: u32, rows: usize, random: &mut Random) -> Result<Sample<f64>> {
    let predicted = 2.0 * noise(0.0, rows, random);
    let actual = predicted.mapv(|value| {
        let chi_squared: f64 = (0..degrees).map(|_| random.normal().powi(2)).sum();
        value + random.normal() / (chi_squared / f64::from(degrees)).sqrt()
    });
    Ok(Sample::new(actual, Predictions::new(predicted), 0.0))
}

/// Two columns that tell the classes apart equally well, and share part of their noise. 30% of the rows are positive.
pub fn twins(auc: f64, memory: f64, rows: usize, random: &mut Random) -> Result<Dataset<Class>> {
    let codes = positives(0.3, memory, rows, random);
    let gap = separation(auc);
    let shared = noise(memory, rows, random);
    let own = [noise(memory, rows, random), noise(memory, rows, random)];
    let values = Array2::from_shape_fn((rows, 2), |(row, column)| {
        (shared[row] + own[column][row]) / 2f64.sqrt() + gap * (f64::from(codes[row]) - 0.5)
    });
    let data = Dataset::classification(values, Labels::from_codes(&["no", "yes"], codes)?)?;
    if memory > 0.0 {
        data.with_times(in_order(rows))
    } else {
        Ok(data)
    }
}
