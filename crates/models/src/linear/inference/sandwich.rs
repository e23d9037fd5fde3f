//! Robust standard errors, which do not trust the model's own account of the noise.
//!
//! The coefficients' covariance is the sandwich H⁻¹(Σ weight · g·gᵀ)H⁻¹, where H is the total loss's Hessian and g is
//! one row's gradient (Huber, 1967; White, 1980).

use ndarray::{Array2, ArrayView1};

use crate::design::{Design, RowWeights};
use crate::solvers::Factor;
use crate::units::unit_of;

/// Which standard errors to give.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Errors {
    Classical,
    Robust,
}

/// The sandwich of a model with one equation, in which a row's gradient is its slope times the row.
pub(super) struct Sandwich<'a> {
    hessian: &'a Factor,
    /// An R for which RᵀR is the sandwich's filling, with the slopes divided by `unit`.
    root: Array2<f64>,
    unit: f64,
}

impl<'a> Sandwich<'a> {
    pub fn new(
        design: &Design,
        weights: &RowWeights<'_>,
        hessian: &'a Factor,
        slopes: &[f64],
    ) -> Self {
        let unit = unit_of(slopes.iter().copied());
        let squares = weights.times(slopes.iter().map(|slope| (slope / unit).powi(2)));
        Self {
            hessian,
            root: Factor::triangle(design, &RowWeights::from_vec(squares)),
            unit,
        }
    }

    /// The standard error of c·θ; `None` if the data do not determine that.
    pub fn standard_error(&self, contrast: &[f64]) -> Option<f64> {
        let solved = self.hessian.solve(contrast);
        let image = self.root.dot(&ArrayView1::from(&solved));
        let length = image.fold(0.0, |length: f64, part| length.hypot(*part));
        self.hessian
            .determines(contrast)
            .then_some(self.unit * length)
    }
}
