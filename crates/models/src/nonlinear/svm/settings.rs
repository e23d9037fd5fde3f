//! The settings that the kernel SVMs for classes and for a quantity share.

use aula_base::{Error, Result, check};

use super::solver::Limits;
use crate::nonlinear::kernel::Kernel;

pub(super) const MOST_ROWS: usize = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Strength {
    C(f64),
    Lambda(f64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct DualSettings {
    pub kernel: Kernel,
    pub gamma: Option<f64>,
    pub strength: Strength,
    pub tolerance: f64,
    pub max_iterations: Option<usize>,
    pub cache_megabytes: usize,
}

impl DualSettings {
    pub const USUAL: Self = Self {
        kernel: Kernel::Rbf,
        gamma: None,
        strength: Strength::C(1.0),
        tolerance: 1e-3,
        max_iterations: None,
        cache_megabytes: 200,
    };

    /// C, for rows of this total weight.
    pub fn c(&self, total_weight: f64) -> Result<f64> {
        match self.strength {
            Strength::C(c) => check::positive("c", c).map(|()| c),
            Strength::Lambda(lambda) => {
                check::positive("lambda", lambda).map(|()| 0.5 / (total_weight * lambda))
            }
        }
    }

    pub fn limits(&self, n_variables: usize) -> Result<Limits> {
        if !(self.tolerance > 0.0 && self.tolerance <= 1.0) {
            return Err(Error::setting(
                "tolerance",
                self.tolerance,
                "a number above 0 and at most 1",
            ));
        }
        let max_steps = self
            .max_iterations
            .unwrap_or((100 * n_variables).max(10_000_000));
        check::at_least("max_iterations", max_steps, 1)?;
        Ok(Limits {
            tolerance: self.tolerance,
            max_steps,
            cache_bytes: self.cache_megabytes.saturating_mul(1_000_000),
        })
    }
}

/// The setters of a learner that has the field `dual`.
macro_rules! dual_setters {
    () => {
        /// Sets the kernel.
        pub fn kernel(mut self, kernel: Kernel) -> Self {
            self.dual.kernel = kernel;
            self
        }

        /// Sets the kernel's γ. A larger one lets the fit bend more. [`Kernel`] gives the default.
        pub fn gamma(mut self, gamma: f64) -> Self {
            self.dual.gamma = Some(gamma);
            self
        }

        /// Sets C, the cost of a row's loss. A larger one fits the training rows more closely.
        pub fn c(mut self, c: f64) -> Self {
            self.dual.strength = super::settings::Strength::C(c);
            self
        }

        /// Sets the penalty as λ = 1/(2nC), where n is the total weight.
        pub fn lambda(mut self, lambda: f64) -> Self {
            self.dual.strength = super::settings::Strength::Lambda(lambda);
            self
        }

        /// Sets the violation of the optimality conditions at which to stop. The default is 0.001.
        pub fn tolerance(mut self, tolerance: f64) -> Self {
            self.dual.tolerance = tolerance;
            self
        }

        /// Sets the most SMO steps for each machine. The default is 10 million, or 100 for each dual variable if that is
        /// more. A fit that reaches the limit stops, and its report says that it did not converge.
        pub fn max_iterations(mut self, max_iterations: usize) -> Self {
            self.dual.max_iterations = Some(max_iterations);
            self
        }

        /// Sets the most memory for kernel rows that are kept for later use. The default is 200.
        pub fn cache_megabytes(mut self, cache_megabytes: usize) -> Self {
            self.dual.cache_megabytes = cache_megabytes;
            self
        }
    };
}
pub(super) use dual_setters;
