//! Solves H·x = b by the method of conjugate gradients, for a design that is too wide to store its Hessian H.
//!
//! Each step needs one product H·v = XᵀD·X·v + penalty · v, which is one pass over the stored cells.

use aula_base::wording::listed_names;
use aula_base::{Features, Finding, FindingCode, Random};
use aula_numeric::simd::{add_scaled, dot};

use super::row_space::too_few_rows;
use crate::design::{Design, RowWeights};

/// Multiplies a vector, in place, by about the inverse of the Hessian.
pub(crate) type Preconditioner = Box<dyn Fn(&mut [f64]) + Send + Sync>;

/// Multiplies a vector by the Hessian of the loss.
type Product<'a> = Box<dyn Fn(&[f64]) -> Vec<f64> + 'a>;

/// A Hessian that is known only through its products with vectors.
pub(crate) struct ImplicitHessian<'a> {
    pub(super) of_loss: Product<'a>,
    /// One for each column. Every equation has the same.
    pub(super) penalties: &'a [f64],
    pub(super) preconditioner: Preconditioner,
}

/// How far the conjugate gradients have come.
pub(super) struct Progress {
    pub solution: Vec<f64>,
    pub n_steps: usize,
    /// The [size](ImplicitHessian::size_of) of b − H·x.
    pub residual_size: f64,
    /// The size of b.
    first_size: f64,
    /// How far ½xᵀHx − bᵀx has fallen.
    gain: f64,
}

impl<'a> ImplicitHessian<'a> {
    /// The sum of curvature · x·xᵀ over the rows, plus the penalties on the diagonal.
    pub fn of_rows(design: &'a Design, curvatures: Vec<f64>, penalties: &'a [f64]) -> Self {
        let preconditioner = centring_preconditioner(design, &curvatures, penalties);
        let of_loss = move |vector: &[f64]| {
            let (_, product) = design.loss_and_gradient(vector, |rows, scores, slopes| {
                for ((slope, score), curvature) in
                    slopes.iter_mut().zip(scores).zip(&curvatures[rows])
                {
                    *slope = curvature * score;
                }
                0.0
            });
            product
        };
        Self {
            of_loss: Box::new(of_loss),
            penalties,
            preconditioner,
        }
    }

    /// The Hessian of half the mean squared error, plus the penalties.
    pub(super) fn of_squares(
        design: &'a Design,
        weights: &RowWeights<'_>,
        penalties: &'a [f64],
    ) -> Self {
        let shares = (0..design.n_rows()).map(|row| weights.share_of(row));
        Self::of_rows(design, shares.collect(), penalties)
    }

    /// H·v.
    pub(super) fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = (self.of_loss)(vector);
        let width = self.penalties.len();
        for (product, vector) in product.chunks_mut(width).zip(vector.chunks(width)) {
            for ((cell, value), penalty) in product.iter_mut().zip(vector).zip(self.penalties) {
                *cell += penalty * value;
            }
        }
        product
    }

    /// A squared length that does not depend on the columns' units: about rᵀH⁻¹r.
    pub(super) fn size_of(&self, residual: &[f64]) -> f64 {
        let mut scaled = residual.to_vec();
        (self.preconditioner)(&mut scaled);
        dot(residual, &scaled)
    }

    /// Takes steps from x = 0 until `is_enough`, or until rounding leaves no way on.
    pub(super) fn solve(
        &self,
        right_side: Vec<f64>,
        is_enough: impl Fn(&Progress) -> bool,
    ) -> Progress {
        let mut residual = right_side;
        let mut direction = residual.clone();
        (self.preconditioner)(&mut direction);
        let first_size = dot(&residual, &direction);
        let mut progress = Progress {
            solution: vec![0.0; residual.len()],
            n_steps: 0,
            residual_size: first_size,
            first_size,
            gain: 0.0,
        };
        while !is_enough(&progress) {
            let mut product = self.times(&direction);
            let length = progress.residual_size / dot(&direction, &product);
            if !(length.is_finite() && length > 0.0) {
                break;
            }
            add_scaled(&mut progress.solution, length, &direction);
            add_scaled(&mut residual, -length, &product);
            progress.gain += 0.5 * length * progress.residual_size;
            progress.n_steps += 1;

            // The next direction is the preconditioned residual, made conjugate to the last direction.
            product.copy_from_slice(&residual);
            (self.preconditioner)(&mut product);
            let size = dot(&residual, &product);
            add_scaled(&mut product, size / progress.residual_size, &direction);
            direction = product;
            progress.residual_size = size;
        }
        progress
    }

    /// About −H⁻¹ · gradient: roughly while the minimum is far, and ever more closely as it nears.
    ///
    /// A gain below `tolerance` times `cost` does not matter.
    pub(super) fn newton_step(&self, gradient: &[f64], cost: f64, tolerance: f64) -> Vec<f64> {
        const MOST_STEPS: usize = 250;
        let downhill = gradient.iter().map(|slope| -slope).collect();
        let is_enough = |progress: &Progress| {
            let gain = progress.gain / cost;
            let share_to_leave = gain.sqrt().max(0.1 * tolerance / gain).min(0.05);
            progress.residual_size <= share_to_leave * progress.first_size
                || progress.n_steps == MOST_STEPS
        };
        self.solve(downhill, is_enough).solution
    }

    /// H⁻¹·b to about ten digits, and whether a thousand steps were enough for that.
    pub(super) fn solve_closely(&self, right_side: Vec<f64>) -> (Vec<f64>, bool) {
        const MOST_STEPS: usize = 1_000;
        let is_close = |progress: &Progress| progress.residual_size <= 1e-20 * progress.first_size;
        let progress = self.solve(right_side, |progress| {
            is_close(progress) || progress.n_steps == MOST_STEPS
        });
        let has_converged = is_close(&progress);
        (progress.solution, has_converged)
    }
}

/// Divides by the diagonal that the Hessian would have if every column were centred on its mean.
///
/// That is how a sparse design is centred without filling it in.
pub(super) fn centring_preconditioner(
    design: &Design,
    curvatures: &[f64],
    penalties: &[f64],
) -> Preconditioner {
    // Rare columns share one large eigenvalue, their penalty, which the whole diagonal would spread out. So the loss
    // counts for only this much, and evens out the common columns alone.
    let share_of_loss: f64 = 0.1;
    let (mut means, squares) = design.sums_and_squares(|rows| &curvatures[rows]);
    let is_centred = design.scaling().has_intercept() && squares[0].is_normal();
    let total = if is_centred {
        squares[0]
    } else {
        f64::INFINITY
    };
    let mut inverses = Vec::with_capacity(means.len());
    means[0] = 0.0;
    for ((mean, square), penalty) in means.iter_mut().zip(squares).zip(penalties) {
        let sum = *mean;
        *mean = sum / total;
        let spread = (square - sum * *mean).max(1e-12 * square);
        let diagonal = share_of_loss * spread + penalty;
        inverses.push(if diagonal.is_normal() {
            1.0 / diagonal
        } else {
            0.0
        });
    }
    Box::new(move |values| {
        let of_intercept = values[0];
        for ((value, mean), inverse) in values.iter_mut().zip(&means).zip(&inverses) {
            *value = (*value - mean * of_intercept) * inverse;
        }
        values[0] -= dot(&means, values);
    })
}

/// Names the columns of a wide design that are combinations of others, if there are any.
pub(crate) fn collinearity(
    features: &Features,
    design: &Design,
    weights: &RowWeights<'_>,
) -> Option<Finding> {
    if design.n_rows() < design.width() {
        return Some(too_few_rows(features));
    }
    // Coefficients can be recovered from their scores, but for a part that gives every row a score of 0.
    let no_penalties = vec![0.0; design.width()];
    let hessian = ImplicitHessian::of_squares(design, weights, &no_penalties);
    let mut random = Random::new(0);
    let probe: Vec<f64> = no_penalties
        .iter()
        .map(|_| 1.0 + random.uniform())
        .collect();
    let (recovered, has_converged) = hessian.solve_closely(hessian.times(&probe));

    let columns = features.schema().columns().iter();
    let names: Vec<&str> = (design.scaling().first_feature()..)
        .zip(columns)
        .filter(|&(at, _)| (probe[at] - recovered[at]).abs() > 1e-4)
        .map(|(_, column)| column.name())
        .collect();
    if names.is_empty() || !has_converged {
        return None;
    }
    let message = format!(
        "some columns are constant, or combinations of the others: {}. Many sets of weights fit equally well, and \
         this is one; drop some of these columns, or add a penalty",
        listed_names(&names)
    );
    Some(Finding::new(FindingCode::Collinear, message).with_columns(names))
}
