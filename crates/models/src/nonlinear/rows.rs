//! Training rows in a form that does not depend on how they were written down.

use std::cmp::Ordering;

use aula_base::{Dataset, Error, Features, Result, Target, TargetView};
use ndarray::{Array1, Array2, ArrayView2};
use rayon::prelude::*;

use super::guard;

/// Weights stay within this factor of 1, so that their products neither overflow nor vanish.
const WEIGHT_RANGE: f64 = 1e40;

/// The rows that have any weight, sorted, with equal ones merged into one that has their total weight.
///
/// A learner that sees only these gives exactly the same model whatever the order of the rows, and whether a row is
/// repeated or has a weight of 2, even if it breaks ties or draws random numbers.
pub(super) struct DistinctRows {
    /// In standard layout.
    pub values: Array2<f64>,
    /// Quantities, or class codes.
    pub targets: Vec<f64>,
    pub weights: Vec<f64>,
    /// The original positions in sorted order. Distinct row `i` stands for `sources[starts[i]..starts[i + 1]]`.
    sources: Vec<usize>,
    starts: Vec<usize>,
}

impl DistinctRows {
    /// Rows are equal if their features and their targets are.
    pub fn of<T: Target>(data: &Dataset<T>) -> Result<Self> {
        let targets: Vec<f64> = match T::view(data.target()) {
            TargetView::Quantities(values) => values.to_vec(),
            TargetView::Classes(labels) => {
                labels.codes().iter().map(|&code| f64::from(code)).collect()
            }
        };
        Self::new(data.features(), &targets, data.weights())
    }

    /// Rows are equal if their features are.
    pub fn without_target(features: &Features, weights: Option<&Array1<f64>>) -> Result<Self> {
        Self::new(features, &vec![0.0; features.n_rows()], weights)
    }

    fn new(features: &Features, targets: &[f64], weights: Option<&Array1<f64>>) -> Result<Self> {
        guard::numbers(features)?;
        let values = features.values();
        let weight = |row: usize| weights.map_or(1.0, |weights| weights[row]);
        let by_content =
            |a: usize, b: usize| compare_rows(values, a, b).then(compare(targets[a], targets[b]));

        // The first column travels with each position, since it settles most comparisons.
        let mut keyed: Vec<(f64, usize)> = (0..features.n_rows())
            .filter(|&row| weight(row) > 0.0)
            .map(|row| (values[[row, 0]], row))
            .collect();
        keyed.par_sort_unstable_by(|&(first_a, a), &(first_b, b)| {
            compare(first_a, first_b).then_with(|| {
                by_content(a, b)
                    .then(compare(weight(a), weight(b)))
                    .then(a.cmp(&b))
            })
        });
        let mut firsts = Vec::new();
        let mut starts = vec![0];
        let mut totals = Vec::new();
        for run in keyed.chunk_by(|a, b| a.0 == b.0 && by_content(a.1, b.1).is_eq()) {
            firsts.push(run[0].1);
            starts.push(starts[starts.len() - 1] + run.len());
            totals.push(run.iter().map(|&(_, row)| weight(row)).sum());
        }
        check_weights(&totals)?;
        Ok(Self {
            values: select_rows(values, &firsts),
            targets: firsts.iter().map(|&row| targets[row]).collect(),
            weights: totals,
            sources: keyed.into_iter().map(|(_, row)| row).collect(),
            starts,
        })
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn class(&self, row: usize) -> usize {
        self.targets[row] as usize
    }

    pub fn total_weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// The original rows that one distinct row stands for.
    pub fn sources(&self, row: usize) -> &[usize] {
        &self.sources[self.starts[row]..self.starts[row + 1]]
    }

    /// The number of original rows that have any weight.
    pub fn n_sources(&self) -> usize {
        self.sources.len()
    }

    /// The weighted mean and variance of each column.
    pub fn moments(&self) -> (Array1<f64>, Array1<f64>) {
        moments(self.values.view(), &self.weights)
    }
}

/// A copy of these rows, in standard layout.
pub(super) fn select_rows(values: ArrayView2<'_, f64>, rows: &[usize]) -> Array2<f64> {
    let mut selected = Array2::zeros((rows.len(), values.ncols()));
    for (mut copy, &row) in selected.rows_mut().into_iter().zip(rows) {
        copy.assign(&values.row(row));
    }
    selected
}

/// The weighted mean of each column. That of a constant column is exact.
pub(super) fn means(values: ArrayView2<'_, f64>, weights: &[f64]) -> Array1<f64> {
    let first = values
        .row(weights.iter().position(|&weight| weight > 0.0).unwrap_or(0))
        .to_owned();
    average(values, weights, &first, |offset| offset) + &first
}

/// The weighted mean and population variance of each column.
pub(super) fn moments(values: ArrayView2<'_, f64>, weights: &[f64]) -> (Array1<f64>, Array1<f64>) {
    let means = means(values, weights);
    let variances = average(values, weights, &means, |offset| offset * offset);
    (means, variances)
}

/// Each column's weighted average of a function of its offsets from `origin`.
fn average(
    values: ArrayView2<'_, f64>,
    weights: &[f64],
    origin: &Array1<f64>,
    of: impl Fn(f64) -> f64,
) -> Array1<f64> {
    let total: f64 = weights.iter().sum();
    let mut sums = Array1::<f64>::zeros(values.ncols());
    for (row, &weight) in values.rows().into_iter().zip(weights) {
        let share = weight / total;
        ndarray::azip!((sum in &mut sums, &value in row, &origin in origin) *sum += share * of(value - origin));
    }
    sums
}

fn compare(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

fn compare_rows(values: ArrayView2<'_, f64>, a: usize, b: usize) -> Ordering {
    let mut cells =
        (0..values.ncols()).map(|column| compare(values[[a, column]], values[[b, column]]));
    cells.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn check_weights(weights: &[f64]) -> Result<()> {
    match weights.iter().copied().reduce(f64::max) {
        None => Err(Error::NoRows),
        Some(largest) if (1.0 / WEIGHT_RANGE..=WEIGHT_RANGE).contains(&largest) => Ok(()),
        Some(largest) => Err(Error::InvalidData(format!(
            "the largest weight is {largest:e}; a weight counts repeats of a row, so rescale the weights to near 1"
        ))),
    }
}

/// Draws positions with chances in proportion to their weights.
pub(super) struct WeightedDraws {
    running_totals: Vec<f64>,
}

impl WeightedDraws {
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let add = |weight| {
            total += weight;
            total
        };
        Self {
            running_totals: weights.map(add).collect(),
        }
    }

    pub fn draw(&self, random: &mut aula_base::Random) -> usize {
        let last = self.running_totals.len() - 1;
        let wanted = random.uniform() * self.running_totals[last];
        self.running_totals
            .partition_point(|&total| total <= wanted)
            .min(last)
    }
}
