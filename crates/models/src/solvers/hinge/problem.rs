//! The SVM's cost, as a total over the rows: ½ Σ penalty · θ² + Σ weight · max(0, 1 − margin).

use aula_numeric::simd::dot;

use crate::solvers::labelled::LabelledRows;

/// A hinge problem. Rows known to lie inside the margin may be left out: their loss, 1 − margin, is linear in θ.
pub(super) struct HingeProblem<'a> {
    pub rows: &'a LabelledRows<'a>,
    pub penalties: Vec<f64>,
    /// The total weight of the rows left out.
    pub fixed_weight: f64,
    /// Their sum, each times its weight and sign.
    pub fixed_sum: Vec<f64>,
}

impl<'a> HingeProblem<'a> {
    /// The problem with no row left out.
    pub fn new(rows: &'a LabelledRows<'a>, penalties: Vec<f64>) -> Self {
        Self {
            rows,
            penalties,
            fixed_weight: 0.0,
            fixed_sum: vec![0.0; rows.design.width()],
        }
    }

    /// The cost at θ, given each row's hinge loss, max(0, 1 − margin).
    pub fn cost(&self, theta: &[f64], hinges: impl Iterator<Item = f64>) -> f64 {
        let loss_of_fixed_rows = self.fixed_weight - dot(&self.fixed_sum, theta);
        self.penalty(theta) + self.rows.weights.sum_of(hinges) + loss_of_fixed_rows
    }

    pub fn penalty(&self, theta: &[f64]) -> f64 {
        let terms = self.penalties.iter().zip(theta);
        terms
            .map(|(penalty, value)| 0.5 * penalty * value * value)
            .sum()
    }

    /// Σ α·y·x − penalty · θ, which is 0 at the minimum. Each row's multiplier α is given as a share of its weight.
    pub fn dual_residual(&self, theta: &[f64], shares: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut residual = self.rows.signed_sum(shares);
        for (column, value) in residual.iter_mut().enumerate() {
            *value += self.fixed_sum[column] - self.penalties[column] * theta[column];
        }
        residual
    }

    /// What a dual residual r adds to the duality gap: r² / (2 · penalty) for each coefficient.
    ///
    /// That is no use where the penalty is 0 or nearly. There it adds what a move as long as θ could gain.
    pub fn gap_from(&self, dual_residual: &[f64], theta: &[f64]) -> f64 {
        let mut gap = 0.0;
        for ((residual, penalty), value) in dual_residual.iter().zip(&self.penalties).zip(theta) {
            let of_long_move = residual.abs() * (1.0 + value.abs());
            gap += of_long_move.min(residual * residual / (2.0 * penalty));
        }
        gap
    }
}

#[derive(Debug, Clone)]
pub(super) struct HingeMinimum {
    pub point: Vec<f64>,
    /// The total cost at each iteration.
    pub costs: Vec<f64>,
    /// The duality gap, as a share of the cost.
    pub gap: f64,
}
