//! The Hessian of the mean softmax loss, which has a square block for each pair of classes.
//!
//! For two classes with probabilities p and q the block is the mean of −p·q·x·xᵀ. Within one class it is the mean of
//! p(1 − p)·x·xᵀ, which is minus the sum of that class's other blocks.

use std::ops::Range;

use aula_numeric::algebra::gram;
use ndarray::{Array2, s};

use super::conjugate_gradient::{Preconditioner, centring_preconditioner};
use super::labelled::LabelledRows;
use crate::design::TILE_ROWS;

/// A probability, or a product of two, below this counts as 0. That keeps slow subnormal numbers out of the sums.
const NEGLIGIBLE: f64 = 1e-100;

/// Turns one row's scores into probabilities.
pub(crate) fn softmax_in_place(scores: &mut [f64]) {
    let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    for score in &mut *scores {
        *score = (*score - highest).exp();
    }
    let total: f64 = scores.iter().sum();
    for score in scores {
        *score /= total;
    }
}

/// The rows, and their probabilities at one point.
pub(super) struct SoftmaxHessian<'a> {
    pub rows: &'a LabelledRows<'a>,
    /// One list a class.
    pub probabilities: Vec<Vec<f64>>,
}

impl<'a> SoftmaxHessian<'a> {
    /// Works out every row's probabilities once, for all the blocks.
    pub fn at(rows: &'a LabelledRows<'a>, point: &[f64]) -> Self {
        let equations: Vec<&[f64]> = point.chunks(rows.design.width()).collect();
        let mut by_class = rows.design.times_each(&equations);
        let mut of_row = vec![0.0; by_class.len()];
        for row in 0..rows.n_rows() {
            for (cell, scores) in of_row.iter_mut().zip(&by_class) {
                *cell = scores[row];
            }
            softmax_in_place(&mut of_row);
            for (&cell, probabilities) in of_row.iter().zip(&mut by_class) {
                probabilities[row] = if cell < NEGLIGIBLE { 0.0 } else { cell };
            }
        }
        Self {
            rows,
            probabilities: by_class,
        }
    }

    /// H·v, from one pass. A change z in a row's scores changes class k's slope by pₖ·(zₖ − Σ p·z).
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let (_, product) = self
            .rows
            .design
            .loss_and_gradient(vector, |rows, scores, slopes| {
                let count = rows.len();
                let means = &mut [0.0; TILE_ROWS][..count];
                for (scores, p) in scores.chunks(count).zip(&self.probabilities) {
                    for ((mean, score), p) in means.iter_mut().zip(scores).zip(&p[rows.clone()]) {
                        *mean += p * score;
                    }
                }
                let weights = self.rows.weights.of_tile(rows.clone());
                let share = 1.0 / self.rows.weights.total();
                for (class, slopes) in slopes.chunks_mut(count).enumerate() {
                    let p = &self.probabilities[class][rows.clone()];
                    let scores = &scores[class * count..];
                    for (at, slope) in slopes.iter_mut().enumerate() {
                        *slope = share * weights[at] * p[at] * (scores[at] - means[at]);
                    }
                }
                0.0
            });
        product
    }

    /// From the diagonal of each class's own block.
    pub fn preconditioner(&self, penalties: &[f64]) -> Preconditioner {
        let of_class = |p: &Vec<f64>| {
            let curvature = |row: usize| self.rows.weights.share_of(row) * p[row] * (1.0 - p[row]);
            let curvatures: Vec<f64> = (0..p.len()).map(curvature).collect();
            centring_preconditioner(&self.rows.design, &curvatures, penalties)
        };
        let by_class: Vec<Preconditioner> = self.probabilities.iter().map(of_class).collect();
        let width = self.rows.design.width();
        Box::new(move |values| {
            for (values, preconditioner) in values.chunks_mut(width).zip(&by_class) {
                preconditioner(values);
            }
        })
    }

    /// The block within one class.
    pub fn block_of(&self, class: usize) -> Array2<f64> {
        let p = &self.probabilities[class];
        self.mean_outer_product(|row| p[row] * (1.0 - p[row]))
    }

    /// All the blocks.
    pub fn whole(&self) -> Array2<f64> {
        let mut hessian = if has_many_small_blocks(self.rows) {
            self.between_classes_at_once()
        } else {
            self.between_classes_by_pair()
        };
        // Summing the other blocks keeps the digits that 1 − p would lose when p is near 1.
        let width = self.rows.design.width();
        for class in 0..self.rows.n_classes {
            let own = self.span(class);
            let mut within = Array2::zeros((width, width));
            for other in (0..self.rows.n_classes).filter(|&other| other != class) {
                within -= &hessian.slice(s![own.clone(), self.span(other)]);
            }
            hessian.slice_mut(s![own.clone(), own]).assign(&within);
        }
        hessian
    }

    /// The positions of one class's coefficients.
    fn span(&self, class: usize) -> Range<usize> {
        let width = self.rows.design.width();
        class * width..(class + 1) * width
    }

    /// The blocks between classes, from one pass for each pair.
    fn between_classes_by_pair(&self) -> Array2<f64> {
        let size = self.rows.n_classes * self.rows.design.width();
        let mut hessian = Array2::zeros((size, size));
        for (first, p) in self.probabilities.iter().enumerate() {
            for (second, q) in self.probabilities[..first].iter().enumerate() {
                let block = -self.mean_outer_product(|row| p[row] * q[row]);
                hessian
                    .slice_mut(s![self.span(first), self.span(second)])
                    .assign(&block);
                hessian
                    .slice_mut(s![self.span(second), self.span(first)])
                    .assign(&block);
            }
        }
        hessian
    }

    /// The same blocks as −ZᵀZ, where a row of Z holds p·x for each class in turn.
    fn between_classes_at_once(&self) -> Array2<f64> {
        const ROWS_AT_A_TIME: usize = 2_048;
        let columns = self.rows.design.columns();
        let size = self.rows.n_classes * columns.len();
        let mut hessian = Array2::zeros((size, size));
        for rows in self.rows.with_weight().chunks(ROWS_AT_A_TIME) {
            let mut cells = Vec::with_capacity(rows.len() * size);
            for &row in rows {
                let root_of_share =
                    (self.rows.weights.of_row(row) / self.rows.weights.total()).sqrt();
                for p in &self.probabilities {
                    let factor = p[row] * root_of_share;
                    cells.extend(columns.iter().map(|column| factor * column[row]));
                }
            }
            let z = Array2::from_shape_vec((rows.len(), size), cells).expect("every row is whole");
            hessian -= &gram(z.view());
        }
        hessian
    }

    /// The weighted mean of factor · x·xᵀ over the rows.
    fn mean_outer_product(&self, factor_of: impl Fn(usize) -> f64 + Sync) -> Array2<f64> {
        let weights = &self.rows.weights;
        self.rows.design.gram(|_, rows, of_tile| {
            for (cell, row) in of_tile.iter_mut().zip(rows) {
                let factor = factor_of(row);
                let share = weights.of_row(row) / weights.total();
                *cell = if factor < NEGLIGIBLE {
                    0.0
                } else {
                    factor * share
                };
            }
        })
    }
}

/// A pass for each pair of classes does half the arithmetic of one large product, but a small block is mostly overhead.
fn has_many_small_blocks(rows: &LabelledRows<'_>) -> bool {
    rows.n_classes > 4 && rows.design.width() <= 24
}
