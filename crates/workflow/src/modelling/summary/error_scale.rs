//! How large a row's error is likely to be, beside the usual size.
//!
//! The scale is a product of a few step functions, each of the prediction or of one column. They are added greedily,
//! for as long as one raises the likelihood of Laplace errors by more than its steps could by chance.

use aula_base::{FeatureKind, Features, Schema};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

const MOST_FACTORS: usize = 6;
/// With more columns than this, the scale depends on the prediction alone.
const MOST_COLUMNS: usize = 200;
const MOST_STEPS: usize = 10;
const ROWS_PER_STEP: usize = 60;
/// Each step is drawn towards 1 as if it had this many more rows of the usual size.
const PRIOR_ROWS: f64 = 10.0;
/// An error counts for at most this many times the usual size, so that one outlier cannot make a step.
const LARGEST_RATIO: f64 = 6.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ErrorScale {
    factors: Vec<Factor>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Factor {
    input: Input,
    /// The factor at each of the input's steps.
    values: Vec<f64>,
}

/// The prediction or a column, cut into steps. Step 0 is for a missing cell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Input {
    /// `None` for the prediction.
    column: Option<usize>,
    /// The highest value of each step but the last. `None` for a category, which has a step for each level.
    cuts: Option<Vec<f64>>,
}

impl Input {
    fn of_numbers(column: Option<usize>, mut values: Vec<f64>) -> Self {
        values.retain(|value| value.is_finite());
        values.sort_unstable_by(f64::total_cmp);
        let n_steps = (values.len() / ROWS_PER_STEP).clamp(1, MOST_STEPS);
        let mut cuts: Vec<f64> = (1..n_steps)
            .map(|step| values[step * values.len() / n_steps])
            .collect();
        cuts.dedup();
        Self {
            column,
            cuts: Some(cuts),
        }
    }

    /// Each row's step.
    fn steps(&self, features: &Features, predicted: &Array1<f64>) -> Vec<usize> {
        let step = |&value: &f64| match &self.cuts {
            _ if value.is_nan() => 0,
            Some(cuts) => 1 + cuts.partition_point(|&cut| cut < value),
            None => (value as usize).saturating_add(1),
        };
        match self.column {
            Some(column) => features.cells_of(column).iter().map(step).collect(),
            None => predicted.iter().map(step).collect(),
        }
    }
}

/// Held-out rows, as the steps of every input that a scale may depend on.
pub(super) struct SteppedRows {
    inputs: Vec<(Input, Vec<usize>)>,
}

impl SteppedRows {
    pub fn new(features: &Features, predicted: &Array1<f64>) -> Self {
        let mut inputs = vec![Input::of_numbers(None, predicted.to_vec())];
        let columns = features.schema().columns().iter().enumerate();
        for (position, column) in columns.filter(|_| features.n_columns() <= MOST_COLUMNS) {
            // New dates lie past the old ones, and new texts are new, so neither can be learnt from.
            if column.kind() == FeatureKind::Number {
                let values = features.cells_of(position).to_vec();
                inputs.push(Input::of_numbers(Some(position), values));
            } else if column.kind() == FeatureKind::Category {
                inputs.push(Input {
                    column: Some(position),
                    cuts: None,
                });
            }
        }
        let with_steps = |input: Input| {
            let steps = input.steps(features, predicted);
            (input, steps)
        };
        Self {
            inputs: inputs.into_iter().map(with_steps).collect(),
        }
    }

    /// The scale that the errors of `rows` show.
    pub fn fit(&self, errors: &Array1<f64>, rows: &[usize]) -> ErrorScale {
        let mut factors = Vec::new();
        let mut sizes: Vec<f64> = rows.iter().map(|&row| errors[row].abs()).collect();
        while factors.len() < MOST_FACTORS {
            let Some(ratios) = relative(&sizes) else {
                break;
            };
            // The best of many inputs gains something by chance alone.
            let mut best_gain = (self.inputs.len() as f64).ln();
            let mut best = None;
            for (input, steps) in &self.inputs {
                let (gain, values) = step_function(steps, rows, &ratios);
                if gain > best_gain {
                    best_gain = gain;
                    best = Some((input, steps, values));
                }
            }
            let Some((input, steps, values)) = best else {
                break;
            };
            for (size, &row) in sizes.iter_mut().zip(rows) {
                *size /= values[steps[row]];
            }
            let input = input.clone();
            factors.push(Factor { input, values });
        }
        ErrorScale { factors }
    }
}

/// The sizes as multiples of their mean, with the largest held back. `None` if they are all 0.
fn relative(sizes: &[f64]) -> Option<Vec<f64>> {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let largest = LARGEST_RATIO * mean(sizes);
    let capped: Vec<f64> = sizes.iter().map(|size| size.min(largest)).collect();
    let usual = mean(&capped);
    usual
        .is_normal()
        .then(|| capped.iter().map(|size| size / usual).collect())
}

/// The rise in the log-likelihood, less 1 for each step that has rows, and the factor at each step.
fn step_function(steps: &[usize], rows: &[usize], ratios: &[f64]) -> (f64, Vec<f64>) {
    let n_steps = steps.iter().max().map_or(0, |last| last + 1);
    let mut counts = vec![0.0; n_steps];
    let mut sums = vec![0.0; n_steps];
    for (&row, ratio) in rows.iter().zip(ratios) {
        counts[steps[row]] += 1.0;
        sums[steps[row]] += ratio;
    }
    let mut gain = 0.0;
    let mut values = Vec::with_capacity(n_steps);
    for (&count, sum) in counts.iter().zip(sums) {
        let factor = (sum + PRIOR_ROWS) / (count + PRIOR_ROWS);
        gain += sum * (1.0 - 1.0 / factor) - count * factor.ln() - f64::from(count > 0.0);
        values.push(factor);
    }
    (gain, values)
}

impl ErrorScale {
    /// Each row's scale. The features are aligned to the model's columns.
    pub fn of(&self, features: &Features, predicted: &Array1<f64>) -> Array1<f64> {
        let mut scales = Array1::ones(predicted.len());
        for factor in &self.factors {
            let steps = factor.input.steps(features, predicted);
            for (scale, step) in scales.iter_mut().zip(steps) {
                *scale *= factor.values.get(step).copied().unwrap_or(1.0);
            }
        }
        scales
    }

    /// Whether every factor is of one of these columns, and above 0.
    pub fn fits(&self, schema: &Schema) -> bool {
        self.factors.iter().all(|factor| {
            let column = factor.input.column;
            column.is_none_or(|column| column < schema.n_columns())
                && factor.values.iter().all(|&value| value > 0.0)
        })
    }
}
