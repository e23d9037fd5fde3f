//! A store of kernel rows that never outgrows its budget.

use rayon::prelude::*;

/// Kernel rows, each against the active variables, by the active position of their own variable.
///
/// The solver comes back to the same rows in a cycle, which is the worst case for evicting the least recently used one.
/// So a row stays until the solver gives it up, and a full cache takes no more.
pub(super) struct RowCache {
    rows: Vec<Option<Vec<f64>>>,
    budget_bytes: usize,
    n_held: usize,
}

impl RowCache {
    pub fn new(n_active: usize, budget_bytes: usize) -> Self {
        Self {
            rows: vec![None; n_active],
            budget_bytes,
            n_held: 0,
        }
    }

    /// How many more rows fit.
    pub fn room(&self) -> usize {
        (self.budget_bytes / (size_of::<f64>() * self.rows.len().max(1)))
            .saturating_sub(self.n_held)
    }

    pub fn get(&self, position: usize) -> Option<&[f64]> {
        self.rows[position].as_deref()
    }

    pub fn insert(&mut self, position: usize, row: Vec<f64>) {
        debug_assert!(self.room() > 0 && self.rows[position].is_none());
        self.rows[position] = Some(row);
        self.n_held += 1;
    }

    pub fn remove(&mut self, position: usize) {
        self.n_held -= usize::from(self.rows[position].take().is_some());
    }

    /// Keeps only these rows, and only these cells of each.
    pub fn restrict(&mut self, positions: &[usize]) {
        const ROWS_PER_JOB: usize = 256;
        self.rows = positions
            .iter()
            .map(|&position| self.rows[position].take())
            .collect();
        self.n_held = self.rows.iter().flatten().count();
        self.rows
            .par_iter_mut()
            .with_min_len(ROWS_PER_JOB)
            .flatten()
            .for_each(|row| {
                for (new, &old) in positions.iter().enumerate() {
                    row[new] = row[old];
                }
                row.truncate(positions.len());
                row.shrink_to_fit();
            });
    }
}
