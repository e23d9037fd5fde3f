//! Makes a tree's values move one way only with chosen columns.
//!
//! The search takes no split on such a column whose sides are the wrong way round. That is not enough, since later
//! splits can carry a leaf of one side past a leaf of the other. So each of those splits also sets a boundary, halfway
//! between its sides' means, that no leaf below it may cross.

use crate::tree::Split;

/// The way that a prediction may move as a column rises. For two classes, it is the second one's probability.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Monotone {
    /// It never falls.
    Increasing,
    /// It never rises.
    Decreasing,
}

/// Holds the leaves' `values` within their boundaries. `directions` has an entry for each feature.
pub(crate) fn constrain(
    splits: &[Split],
    directions: &[Option<Monotone>],
    weights: &[f64],
    values: &mut [f64],
) {
    let midpoints = midpoints(splits, weights, values);
    let mut lowest = vec![f64::NEG_INFINITY; values.len()];
    let mut highest = vec![f64::INFINITY; values.len()];
    for (position, split) in splits.iter().enumerate() {
        let left = usize::from(split.leaf);
        let right = position + 1;
        let boundary = midpoints[position].clamp(lowest[left], highest[left]);
        lowest[right] = lowest[left];
        highest[right] = highest[left];
        let (lower, upper) = match directions[split.feature] {
            Some(Monotone::Increasing) => (left, right),
            Some(Monotone::Decreasing) => (right, left),
            None => continue,
        };
        highest[lower] = boundary;
        lowest[upper] = boundary;
    }
    for (leaf, value) in values.iter_mut().enumerate() {
        *value = value.clamp(lowest[leaf], highest[leaf]);
    }
}

/// For each split, the point halfway between the mean values of its two sides. It undoes the splits, last first.
fn midpoints(splits: &[Split], weights: &[f64], values: &[f64]) -> Vec<f64> {
    let mut weights = weights.to_vec();
    let mut means = values.to_vec();
    let mut midpoints = vec![0.0; splits.len()];
    for (position, split) in splits.iter().enumerate().rev() {
        let left = usize::from(split.leaf);
        let right = position + 1;
        midpoints[position] = means[left].midpoint(means[right]);
        weights[left] += weights[right];
        means[left] += (means[right] - means[left]) * (weights[right] / weights[left]);
    }
    midpoints
}
