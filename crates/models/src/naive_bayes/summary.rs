//! All that naive Bayes needs to know of some rows.

use aula_base::Features;

/// Replaces `cells` by one row's pairs of a column and a value that is not 0. The columns ascend.
pub(super) fn read_nonzero(features: &Features, row: usize, cells: &mut Vec<(usize, f64)>) {
    cells.clear();
    match features.sparse() {
        Some(matrix) => cells.extend(matrix.cells(row)),
        None => cells.extend(features.values().row(row).iter().copied().enumerate()),
    }
    cells.retain(|&(_, value)| value != 0.0);
}

/// The weighted moments of each column, over the rows added so far.
#[derive(Clone)]
pub(super) struct Summary {
    pub weight: f64,
    nonzero: Vec<Moments>,
}

/// The moments of a column's cells that are not 0.
#[derive(Clone, Copy, Default)]
struct Moments {
    weight: f64,
    mean: f64,
    /// The sum of squares about the mean.
    squares: f64,
}

impl Summary {
    pub fn new(n_columns: usize) -> Self {
        Self {
            weight: 0.0,
            nonzero: vec![Moments::default(); n_columns],
        }
    }

    /// Welford's update, in which a constant column keeps a variance of exactly 0.
    pub fn add(&mut self, cells: &[(usize, f64)], weight: f64) {
        self.weight += weight;
        for &(column, value) in cells {
            let moments = &mut self.nonzero[column];
            let distance = value - moments.mean;
            moments.weight += weight;
            moments.mean += distance * (weight / moments.weight);
            moments.squares += weight * distance * (value - moments.mean);
        }
    }

    pub fn share_of_zeros(&self, column: usize) -> f64 {
        (self.weight - self.nonzero[column].weight) / self.weight
    }

    pub fn total(&self, column: usize) -> f64 {
        self.nonzero[column].mean * self.nonzero[column].weight
    }

    pub fn mean(&self, column: usize) -> f64 {
        self.nonzero[column].mean * (1.0 - self.share_of_zeros(column))
    }

    /// The variance among the cells that are not 0, plus that between them and the zeros.
    pub fn variance(&self, column: usize) -> f64 {
        let moments = self.nonzero[column];
        let zeros = self.share_of_zeros(column);
        moments.squares / self.weight + zeros * (1.0 - zeros) * moments.mean * moments.mean
    }
}
