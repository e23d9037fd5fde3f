//! The cost of softmax regression: the mean of −ln p(true class), plus ½ Σ pθ² over every class's coefficients.
//!
//! Adding the same coefficients to every class changes no probability. The solution is the one that sums to 0 over the
//! classes, and every step keeps it so.

use std::ops::Range;

use aula_numeric::algebra::Cholesky;
use aula_numeric::simd::{Buffer, Tile, exp_in_place};
use ndarray::{Array2, s};
use rayon::prelude::*;

use super::LabelledRows;
use super::likelihood::Likelihood;
use super::newton::{Objective, Preconditioner, add_penalty, diagonal_preconditioner};
use crate::design::{TILE_ROWS, add_up};
use crate::limits::MOST_SCORES;

/// With more coefficients than this, the Hessian leaves out the blocks between one class and another.
const LARGEST_WHOLE_HESSIAN: usize = 2_000;

/// Turns one row's scores into probabilities.
pub(crate) fn softmax_in_place(scores: &mut [f64]) {
    let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores
        .iter_mut()
        .for_each(|score| *score = (*score - highest).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

pub(crate) struct SoftmaxCost<'a> {
    pub rows: &'a LabelledRows<'a>,
    pub penalties: Vec<f64>,
}

impl SoftmaxCost<'_> {
    fn padded(&self, point: &[f64]) -> Vec<Buffer> {
        point
            .chunks(self.rows.design.width())
            .map(|coefficients| self.rows.design.padded(coefficients))
            .collect()
    }

    /// A tile's probabilities, one class after another, and its total loss.
    fn probabilities(
        &self,
        tile: Tile<'_>,
        rows: Range<usize>,
        coefficients: &[Buffer],
    ) -> (Vec<f64>, f64) {
        let count = rows.len();
        let mut cells = vec![0.0; count * coefficients.len()];
        let highest = &mut [f64::NEG_INFINITY; TILE_ROWS][..count];
        for (scores, coefficients) in cells.chunks_mut(count).zip(coefficients) {
            tile.scores(coefficients, scores);
            highest
                .iter_mut()
                .zip(scores)
                .for_each(|(highest, score)| *highest = highest.max(*score));
        }
        for scores in cells.chunks_mut(count) {
            scores
                .iter_mut()
                .zip(&*highest)
                .for_each(|(score, highest)| *score -= highest);
        }
        let (classes, weights) = (
            &self.rows.classes[rows.clone()],
            self.rows.weights.of_tile(rows),
        );
        let true_cell = |row: usize| classes[row] as usize * count + row;
        let mut loss: f64 = (0..count)
            .map(|row| -weights[row] * cells[true_cell(row)])
            .sum();

        exp_in_place(&mut cells);
        // The true class is added last, so that a loss near 0 keeps its digits.
        let own: Vec<f64> = (0..count)
            .map(|row| std::mem::take(&mut cells[true_cell(row)]))
            .collect();
        let totals = &mut [0.0; TILE_ROWS][..count];
        cells.chunks(count).for_each(|terms| {
            totals
                .iter_mut()
                .zip(terms)
                .for_each(|(total, term)| *total += term)
        });
        for row in 0..count {
            loss += weights[row] * (totals[row] + (own[row] - 1.0)).ln_1p();
            cells[true_cell(row)] = own[row];
            totals[row] += own[row];
        }
        cells.chunks_mut(count).for_each(|terms| {
            terms
                .iter_mut()
                .zip(&*totals)
                .for_each(|(term, total)| *term /= total)
        });
        (cells, loss)
    }

    /// Every row's probabilities, one list a class. The Hessian's blocks share them.
    fn all_probabilities(&self, point: &[f64]) -> Vec<Vec<f64>> {
        let equations: Vec<&[f64]> = point.chunks(self.rows.design.width()).collect();
        let mut by_class = self.rows.design.times_each(&equations);
        let mut of_row = vec![0.0; by_class.len()];
        for row in 0..self.rows.n_rows() {
            for (cell, scores) in of_row.iter_mut().zip(&by_class) {
                *cell = scores[row];
            }
            softmax_in_place(&mut of_row);
            for (cell, probabilities) in of_row.iter().zip(&mut by_class) {
                probabilities[row] = *cell;
            }
        }
        by_class
    }

    /// One block of the Hessian: the mean of curvature · x·xᵀ over the rows.
    fn block(&self, curvature_of: impl Fn(usize) -> f64 + Sync) -> Array2<f64> {
        const NEGLIGIBLE: f64 = 1e-100;
        let weights = &self.rows.weights;
        self.rows.design.gram(|_, rows, factors| {
            for (factor, row) in factors.iter_mut().zip(rows) {
                let curvature = curvature_of(row);
                let share = weights.of_row(row) / weights.total();
                *factor = if curvature < NEGLIGIBLE {
                    0.0
                } else {
                    curvature * share
                };
            }
        })
    }

    /// The Hessian, made invertible by some curvature along the moves that shift every class alike.
    ///
    /// Between two classes a row's curvature is −p·q. Within one it is p(1 − p), which is the sum of p·q over the others.
    pub fn hessian(&self, point: &[f64]) -> Array2<f64> {
        let width = self.rows.design.width();
        let n_classes = self.rows.n_classes;
        let probabilities = self.all_probabilities(point);
        let span = |class: usize| class * width..(class + 1) * width;
        let mut hessian = Array2::zeros((point.len(), point.len()));
        for (first, p) in probabilities.iter().enumerate() {
            let blocks: Vec<Array2<f64>> = probabilities[..first]
                .par_iter()
                .map(|q| self.block(|row| p[row] * q[row]))
                .collect();
            for (second, block) in blocks.iter().enumerate() {
                for (class, other) in [(first, second), (second, first)] {
                    hessian
                        .slice_mut(s![span(class), span(other)])
                        .scaled_add(-1.0, block);
                    hessian
                        .slice_mut(s![span(class), span(class)])
                        .scaled_add(1.0, block);
                }
            }
        }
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
        for p in self.all_probabilities(point) {
            let mut block = self.block(|row| p[row] * (1.0 - p[row]));
            for (cell, penalty) in block.diag_mut().iter_mut().zip(&self.penalties) {
                *cell += penalty;
            }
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

fn centre_over_classes(values: &mut [f64], width: usize) {
    let n_classes = (values.len() / width) as f64;
    for column in 0..width {
        let mean = values[column..].iter().step_by(width).sum::<f64>() / n_classes;
        values[column..]
            .iter_mut()
            .step_by(width)
            .for_each(|value| *value -= mean);
    }
}

impl Objective for SoftmaxCost<'_> {
    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>) {
        let (design, total, coefficients) = (
            &self.rows.design,
            self.rows.weights.total(),
            self.padded(point),
        );
        let parts = design.sweep(
            || {
                (
                    0.0,
                    coefficients
                        .iter()
                        .map(|_| Buffer::zeros(design.stride()))
                        .collect::<Vec<Buffer>>(),
                )
            },
            |(loss, gradients), tile, rows| {
                let (mut slopes, tile_loss) = self.probabilities(tile, rows.clone(), &coefficients);
                *loss += tile_loss;
                for (row, &class) in self.rows.classes[rows.clone()].iter().enumerate() {
                    // p − 1, as minus the other classes' probabilities, which keeps its digits when p is near 1.
                    slopes[class as usize * rows.len() + row] = 0.0;
                    slopes[class as usize * rows.len() + row] =
                        -slopes[row..].iter().step_by(rows.len()).sum::<f64>();
                }
                for (slopes, gradient) in slopes.chunks_mut(rows.len()).zip(gradients) {
                    slopes
                        .iter_mut()
                        .zip(self.rows.weights.of_tile(rows.clone()))
                        .for_each(|(slope, weight)| *slope *= weight);
                    tile.accumulate(slopes, gradient);
                }
            },
        );
        let mut cost = parts.iter().map(|(loss, _)| loss).sum::<f64>() / total;
        let of_class = |class: usize| {
            add_up(
                parts.iter().map(|(_, gradients)| &gradients[class]),
                design.width(),
            )
        };
        let mut gradient: Vec<f64> = (0..self.rows.n_classes)
            .flat_map(of_class)
            .map(|slope| slope / total)
            .collect();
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
        let cholesky = Cholesky::stabilised(self.hessian(point))?;
        Some(self.centred(Box::new(move |values| cholesky.solve(values))))
    }

    fn rough_preconditioner(&self, point: &[f64]) -> Preconditioner {
        // The curvature of a constant fit, which takes one pass for all the classes.
        let weights = &self.rows.weights;
        let squares = self
            .rows
            .design
            .squares(|_, rows, of_tile| of_tile.copy_from_slice(weights.of_tile(rows)));
        let (shares, width) = (self.rows.class_shares(), squares.len());
        let cell = |at: usize| {
            let share = shares[at / width];
            share * (1.0 - share) * squares[at % width] / weights.total()
                + self.penalties[at % width]
        };
        self.centred(diagonal_preconditioner(
            (0..point.len()).map(cell).collect(),
        ))
    }

    fn hessian_price(&self) -> usize {
        let n_classes = self.rows.n_classes;
        let width = self.rows.design.width();
        let (n_blocks, factorising) = if self.has_whole_hessian() {
            (n_classes * (n_classes - 1) / 2, (n_classes * width).pow(3))
        } else {
            (n_classes, n_classes * width.pow(3))
        };
        // A pass works through every class. A block costs about one class's part of a pass for each ten columns.
        let of_blocks = n_blocks * (width + 10) / (10 * n_classes);
        let of_factorising = factorising / (50 * self.rows.n_rows() * n_classes * (width + 10));
        2 + of_blocks + of_factorising
    }
}

impl Likelihood for SoftmaxCost<'_> {
    fn constant_fit(&self) -> Vec<f64> {
        let width = self.rows.design.width();
        let mut point = vec![0.0; width * self.rows.n_classes];
        if self.rows.design.scaling().has_intercept() {
            point
                .iter_mut()
                .step_by(width)
                .zip(self.rows.class_shares())
                .for_each(|(intercept, share)| *intercept = share.ln());
            centre_over_classes(&mut point, width);
        }
        point
    }

    fn margin_range(&self, point: &[f64]) -> (f64, f64) {
        let scores = self
            .rows
            .design
            .times_each(&point.chunks(self.rows.design.width()).collect::<Vec<_>>());
        let leads = |row: usize| {
            let (own, scores) = (self.rows.classes[row] as usize, &scores);
            (0..scores.len())
                .filter(move |&other| other != own)
                .map(move |other| scores[own][row] - scores[other][row])
        };
        let rows = 0..self.rows.n_rows();
        let lowest = self
            .rows
            .range_of(
                rows.clone()
                    .map(|row| leads(row).fold(f64::INFINITY, f64::min)),
            )
            .0;
        (
            lowest,
            self.rows
                .range_of(rows.map(|row| leads(row).fold(f64::NEG_INFINITY, f64::max)))
                .1,
        )
    }
}
