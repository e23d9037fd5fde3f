//! The cost of softmax regression, for more than two classes.
//!
//! Class k has its own coefficients θₖ. A row x has the scores zₖ = θₖ·x and the probabilities pₖ = exp(zₖ) / Σ exp(z).
//!
//! - The cost is the mean of −ln p(the row's class), plus the penalty.
//! - Its gradient for class k is the mean of (pₖ − yₖ)·x, where yₖ is 1 for the row's class and 0 for the others.
//!
//! Adding the same coefficients to every class changes no probability. The solution is the one that sums to 0 over the
//! classes, and every step keeps it so.

use std::ops::Range;

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::{add_scaled, exp_in_place};
use ndarray::{Array2, s};

use super::conjugate_gradient::ImplicitHessian;
use super::labelled::LabelledRows;
use super::objective::{
    Likelihood, Objective, Preconditioner, add_penalty, add_to_diagonal, dividing_by, solving_with,
};
use super::softmax_hessian::SoftmaxHessian;
use crate::design::TILE_ROWS;
use crate::limits::MOST_SCORES;

/// With more coefficients than this, the Hessian leaves out the blocks between one class and another.
const LARGEST_WHOLE_HESSIAN: usize = 2_000;

pub(crate) struct SoftmaxCost<'a> {
    pub rows: &'a LabelledRows<'a>,
    pub penalties: Vec<f64>,
}

impl SoftmaxCost<'_> {
    /// Writes a tile's probabilities, one class after another like its scores, and returns its total loss.
    fn probabilities(&self, rows: Range<usize>, scores: &[f64], cells: &mut [f64]) -> f64 {
        let count = rows.len();
        let classes = &self.rows.classes[rows.clone()];
        let weights = self.rows.weights.of_tile(rows);
        let own_cell = |row: usize| classes[row] as usize * count + row;

        // A row's loss is ln Σ exp(z) − z(its own class). Measuring z from the highest keeps exp from overflowing.
        cells.copy_from_slice(scores);
        subtract_highest(cells, count);
        let mut loss: f64 = (0..count)
            .map(|row| -weights[row] * cells[own_cell(row)])
            .sum();
        exp_in_place(cells);

        // The row's own class is added last, so that a loss near 0 keeps its digits.
        let own_terms = &mut [0.0; TILE_ROWS][..count];
        for (row, own) in own_terms.iter_mut().enumerate() {
            *own = std::mem::take(&mut cells[own_cell(row)]);
        }
        let totals = &mut [0.0; TILE_ROWS][..count];
        for of_class in cells.chunks(count) {
            add_scaled(totals, 1.0, of_class);
        }
        for (row, &own) in own_terms.iter().enumerate() {
            loss += weights[row] * (totals[row] + (own - 1.0)).ln_1p();
            cells[own_cell(row)] = own;
            totals[row] += own;
        }
        for of_class in cells.chunks_mut(count) {
            for (term, total) in of_class.iter_mut().zip(&*totals) {
                *term /= total;
            }
        }
        loss
    }

    /// Turns a tile's probabilities into its slopes, weight · (p − y).
    fn subtract_truth(&self, rows: Range<usize>, cells: &mut [f64]) {
        let count = rows.len();
        for (row, &class) in self.rows.classes[rows.clone()].iter().enumerate() {
            // p − 1 is minus the other classes' probabilities, which keeps its digits when p is near 1.
            let own_cell = class as usize * count + row;
            cells[own_cell] = 0.0;
            cells[own_cell] = -cells[row..].iter().step_by(count).sum::<f64>();
        }
        let weights = self.rows.weights.of_tile(rows);
        for of_class in cells.chunks_mut(count) {
            for (slope, weight) in of_class.iter_mut().zip(weights) {
                *slope *= weight;
            }
        }
    }

    /// The Hessian, made invertible by some curvature along the moves that shift every class alike.
    pub fn hessian(&self, point: &[f64]) -> Array2<f64> {
        let width = self.rows.design.width();
        let n_classes = self.rows.n_classes;
        let mut hessian = SoftmaxHessian::at(self.rows, point).whole();
        for (column, penalty) in self.penalties.iter().enumerate() {
            let mut across_classes = hessian.slice_mut(s![column..;width, column..;width]);
            across_classes
                .diag_mut()
                .mapv_inplace(|cell| cell + penalty);
            across_classes += across_classes.diag().sum() / (n_classes * n_classes) as f64;
        }
        hessian
    }

    /// The Hessian without the blocks between one class and another.
    fn block_diagonal_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        let mut factors = Vec::new();
        let hessian = SoftmaxHessian::at(self.rows, point);
        for class in 0..self.rows.n_classes {
            let mut block = hessian.block_of(class);
            add_to_diagonal(&mut block, &self.penalties);
            factors.push(Cholesky::stabilised(block)?);
        }
        let width = self.rows.design.width();
        Some(Box::new(move |values| {
            for (of_class, factor) in values.chunks_mut(width).zip(&factors) {
                factor.solve(of_class);
            }
        }))
    }

    /// Whether the probabilities, and a block for each class, fit in memory.
    fn has_room_for_hessian(&self) -> bool {
        let cells_per_class = self.rows.n_rows().max(self.rows.design.width().pow(2));
        self.rows.n_classes * cells_per_class <= MOST_SCORES
    }

    /// Keeps a preconditioner's steps at a sum of 0 over the classes.
    fn centred(&self, preconditioner: Preconditioner) -> Preconditioner {
        let width = self.rows.design.width();
        Box::new(move |values| {
            centre_over_classes(values, width);
            preconditioner(values);
            centre_over_classes(values, width);
        })
    }

    fn has_whole_hessian(&self) -> bool {
        self.rows.n_classes * self.rows.design.width() <= LARGEST_WHOLE_HESSIAN
    }
}

/// Subtracts each row's highest score from its scores. They come one class after another, `count` to a class.
fn subtract_highest(scores: &mut [f64], count: usize) {
    let highest = &mut [f64::NEG_INFINITY; TILE_ROWS][..count];
    for of_class in scores.chunks(count) {
        for (highest, score) in highest.iter_mut().zip(of_class) {
            *highest = highest.max(*score);
        }
    }
    for of_class in scores.chunks_mut(count) {
        add_scaled(of_class, -1.0, highest);
    }
}

fn centre_over_classes(values: &mut [f64], width: usize) {
    let n_classes = (values.len() / width) as f64;
    for column in 0..width {
        let mean = values[column..].iter().step_by(width).sum::<f64>() / n_classes;
        for value in values[column..].iter_mut().step_by(width) {
            *value -= mean;
        }
    }
}

impl Objective for SoftmaxCost<'_> {
    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>) {
        let (total_loss, mut gradient) =
            self.rows
                .design
                .loss_and_gradient(point, |rows, scores, slopes| {
                    let loss = self.probabilities(rows.clone(), scores, slopes);
                    self.subtract_truth(rows, slopes);
                    loss
                });

        let n = self.rows.weights.total();
        let mut cost = total_loss / n;
        for slope in &mut gradient {
            *slope /= n;
        }
        add_penalty(&self.penalties, point, &mut cost, &mut gradient);
        (cost, gradient)
    }

    fn exact_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        if !self.has_room_for_hessian() {
            return None;
        }
        if !self.has_whole_hessian() {
            return Some(self.centred(self.block_diagonal_preconditioner(point)?));
        }
        Some(self.centred(solving_with(self.hessian(point))?))
    }

    fn implicit_hessian(&self, point: &[f64]) -> Option<ImplicitHessian<'_>> {
        if !self.rows.design.is_wide() {
            return None;
        }
        let hessian = SoftmaxHessian::at(self.rows, point);
        Some(ImplicitHessian {
            preconditioner: self.centred(hessian.preconditioner(&self.penalties)),
            penalties: &self.penalties,
            of_loss: Box::new(move |vector| hessian.times(vector)),
        })
    }

    /// The diagonal at a constant fit, which takes one pass for all the classes.
    fn diagonal_preconditioner(&self, point: &[f64]) -> Preconditioner {
        let weights = &self.rows.weights;
        let squares = self.rows.design.weighted_squares(weights);
        let mut diagonal = Vec::with_capacity(point.len());
        for share in self.rows.class_shares() {
            for (square, penalty) in squares.iter().zip(&self.penalties) {
                diagonal.push(share * (1.0 - share) * square / weights.total() + penalty);
            }
        }
        self.centred(dividing_by(diagonal))
    }

    fn hessian_passes(&self) -> usize {
        let n_classes = self.rows.n_classes;
        let width = self.rows.design.width();
        let n_rows = self.rows.n_rows();
        let (n_blocks, n_factors, factor_size) = if self.has_whole_hessian() {
            (n_classes * (n_classes - 1) / 2, 1, n_classes * width)
        } else {
            (n_classes, n_classes, width)
        };
        // Rough times, in nanoseconds. Each pass comes with two solves by the last Hessian's factors.
        let (of_row, of_outer_product) = match self.rows.design.sparse() {
            Some(matrix) => {
                let cells = 1 + matrix.n_stored() / n_rows;
                (3 * cells, cells.pow(2))
            }
            None => (width / 2, width.pow(2) / 12),
        };
        let of_pass = n_rows * n_classes * (of_row + 15) + 2 * n_factors * factor_size.pow(2);
        let of_blocks = n_blocks * n_rows * (of_outer_product + 1);
        let of_factorising = n_factors * factor_size.pow(3) / 40;
        2 + (of_blocks + of_factorising) / of_pass
    }
}

impl Likelihood for SoftmaxCost<'_> {
    fn constant_fit(&self) -> Vec<f64> {
        let width = self.rows.design.width();
        let mut point = vec![0.0; width * self.rows.n_classes];
        if self.rows.design.scaling().has_intercept() {
            for (equation, share) in point.chunks_mut(width).zip(self.rows.class_shares()) {
                equation[0] = share.ln();
            }
            centre_over_classes(&mut point, width);
        }
        point
    }

    fn margin_range(&self, point: &[f64]) -> (f64, f64) {
        let equations: Vec<&[f64]> = point.chunks(self.rows.design.width()).collect();
        let scores = self.rows.design.times_each(&equations);
        let mut least = f64::INFINITY;
        let mut most = f64::NEG_INFINITY;
        for row in self.rows.with_weight() {
            let own = self.rows.classes[row] as usize;
            for other in (0..scores.len()).filter(|&class| class != own) {
                let margin = scores[own][row] - scores[other][row];
                least = least.min(margin);
                most = most.max(margin);
            }
        }
        (least, most)
    }
}
