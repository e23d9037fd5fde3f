//! A smooth convex cost, as the solvers see it.

use aula_numeric::algebra::Cholesky;
use ndarray::Array2;

use super::conjugate_gradient::ImplicitHessian;
pub(crate) use super::conjugate_gradient::Preconditioner;

/// A Hessian that costs more passes than this is not computed until it proves necessary.
pub(crate) const CHEAP_HESSIAN: usize = 8;

pub(crate) trait Objective {
    /// The cost and its gradient, from one pass over the rows.
    fn evaluate(&self, point: &[f64]) -> (f64, Vec<f64>);
    /// From the whole Hessian; `None` if that is not finite, or too large.
    fn exact_preconditioner(&self, point: &[f64]) -> Option<Preconditioner>;
    /// From the Hessian's diagonal, at the cost of one pass.
    fn diagonal_preconditioner(&self, point: &[f64]) -> Preconditioner;
    /// About how many passes the whole Hessian costs.
    fn hessian_passes(&self) -> usize;

    /// The Hessian as a product, for a design too wide to store it. A solver then asks for none of the preconditioners.
    fn implicit_hessian(&self, _point: &[f64]) -> Option<ImplicitHessian<'_>> {
        None
    }

    /// The preconditioner to change to when progress is slow. It need only be close to the exact one.
    fn renewed_preconditioner(&self, point: &[f64]) -> Option<Preconditioner> {
        self.exact_preconditioner(point)
    }

    /// About how many passes that costs.
    fn renewal_passes(&self, _point: &[f64]) -> usize {
        self.hessian_passes()
    }

    /// The best preconditioner that is cheap.
    fn first_preconditioner(&self, point: &[f64]) -> Preconditioner {
        if self.hessian_passes() <= CHEAP_HESSIAN
            && let Some(exact) = self.exact_preconditioner(point)
        {
            return exact;
        }
        self.diagonal_preconditioner(point)
    }
}

/// The cost of a model of classes: its mean cross-entropy, plus a penalty.
pub(super) trait Likelihood: Objective {
    /// The best coefficients that ignore the features.
    fn constant_fit(&self) -> Vec<f64>;
    /// The least and the most by which a row's own class outscores another.
    fn margin_range(&self, point: &[f64]) -> (f64, f64);
}

/// Adds ½ Σ pθ² to a cost, and pθ to its gradient. `point` holds one or more equations' coefficients in turn.
pub(crate) fn add_penalty(penalties: &[f64], point: &[f64], cost: &mut f64, gradient: &mut [f64]) {
    let width = penalties.len();
    for (equation, gradient) in point.chunks(width).zip(gradient.chunks_mut(width)) {
        for ((slope, coefficient), penalty) in gradient.iter_mut().zip(equation).zip(penalties) {
            *cost += 0.5 * penalty * coefficient * coefficient;
            *slope += penalty * coefficient;
        }
    }
}

/// Adds to a square matrix's diagonal. That is what a penalty does to a Hessian.
pub(crate) fn add_to_diagonal(matrix: &mut Array2<f64>, amounts: &[f64]) {
    for (cell, amount) in matrix.diag_mut().iter_mut().zip(amounts) {
        *cell += amount;
    }
}

/// Solves with a whole Hessian; `None` if it is not finite.
pub(crate) fn solving_with(hessian: Array2<f64>) -> Option<Preconditioner> {
    let cholesky = Cholesky::stabilised(hessian)?;
    Some(Box::new(move |values| cholesky.solve(values)))
}

/// Divides by a diagonal Hessian.
pub(crate) fn dividing_by(diagonal: Vec<f64>) -> Preconditioner {
    Box::new(move |values| {
        for (value, cell) in values.iter_mut().zip(&diagonal) {
            if cell.is_normal() {
                *value /= cell;
            }
        }
    })
}
