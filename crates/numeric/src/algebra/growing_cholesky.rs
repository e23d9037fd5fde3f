//! A Cholesky factor that follows its matrix as unknowns come and go.

use crate::simd::{add_scaled, dot};

/// Each diagonal cell is raised by this share, so that a singular matrix still has a factor.
const JITTER: f64 = 1e-11;

/// A symmetric positive semi-definite matrix as LLᵀ. A change of one unknown costs about as much as a solve.
#[derive(Debug, Clone, Default)]
pub struct GrowingCholesky {
    /// The rows of L, each up to its diagonal.
    rows: Vec<Vec<f64>>,
}

impl GrowingCholesky {
    /// Adds an unknown, given its cells against the earlier ones, and its own, which must be above 0.
    pub fn push(&mut self, mut row: Vec<f64>, diagonal: f64) {
        self.solve_lower(&mut row);
        let remainder = (diagonal - dot(&row, &row)).max(0.0);
        row.push((remainder + JITTER * diagonal).sqrt());
        self.rows.push(row);
    }

    /// Takes an unknown out. The later ones move up.
    pub fn remove(&mut self, position: usize) {
        self.rows.remove(position);
        // Each later row is now one cell too long. Rotating neighbouring columns clears that cell.
        let mut rotations: Vec<(f64, f64)> = Vec::new();
        for row in &mut self.rows[position..] {
            let mut carried = row[position];
            for (column, &(cosine, sine)) in (position..).zip(&rotations) {
                let next = row[column + 1];
                row[column] = cosine * carried + sine * next;
                carried = cosine * next - sine * carried;
            }
            let last = row.pop().expect("a row ends on its diagonal");
            let pivot = carried.hypot(last);
            row[position + rotations.len()] = pivot;
            rotations.push((carried / pivot, last / pivot));
        }
    }

    /// Replaces b by the x that solves LLᵀx = b.
    pub fn solve(&self, values: &mut [f64]) {
        self.solve_lower(values);
        for (at, row) in self.rows.iter().enumerate().rev() {
            values[at] /= row[at];
            let solved = values[at];
            add_scaled(&mut values[..at], -solved, &row[..at]);
        }
    }

    fn solve_lower(&self, values: &mut [f64]) {
        assert_eq!(values.len(), self.rows.len());
        for (at, row) in self.rows.iter().enumerate() {
            values[at] = (values[at] - dot(&row[..at], &values[..at])) / row[at];
        }
    }
}
