//! The three spellings of an L2 penalty.

use aula_base::{Error, Result, check};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Penalty {
    /// The lecture's: mean loss + λ‖w‖².
    Lambda(f64),
    /// scikit-learn's for classifiers: ½‖w‖² + C·Σ loss.
    C(f64),
    /// scikit-learn's for ridge: Σ loss + α‖w‖².
    Alpha(f64),
}

impl Penalty {
    /// λ, for rows of this total weight.
    pub fn lambda(self, n: f64) -> Result<f64> {
        match self {
            Self::Lambda(lambda) => check::non_negative("lambda", lambda).map(|()| lambda),
            Self::Alpha(alpha) => check::non_negative("alpha", alpha).map(|()| alpha / n),
            Self::C(c) if c > 0.0 => Ok((0.5 / n / c).min(f64::MAX)),
            Self::C(c) => Err(Error::setting("c", c, "a number above 0")),
        }
    }
}

/// The setters of a learner that has the fields `penalty` and `has_intercept`.
macro_rules! penalty_setters {
    () => {
        /// Sets the penalty as the lecture does: the cost is the mean loss + λ‖w‖².
        #[must_use]
        pub fn lambda(mut self, lambda: f64) -> Self {
            self.penalty = Penalty::Lambda(lambda);
            self
        }

        /// Sets the penalty as C, where λ = 1/(2nC). A larger C is a weaker penalty.
        #[must_use]
        pub fn c(mut self, c: f64) -> Self {
            self.penalty = Penalty::C(c);
            self
        }

        /// Sets the penalty as α = nλ.
        #[must_use]
        pub fn alpha(mut self, alpha: f64) -> Self {
            self.penalty = Penalty::Alpha(alpha);
            self
        }

        /// Whether to fit an intercept, as by default. It is never penalised.
        #[must_use]
        pub fn intercept(mut self, has_intercept: bool) -> Self {
            self.has_intercept = has_intercept;
            self
        }

        /// Whether the weights are penalised at all.
        #[doc(hidden)]
        pub fn has_penalty(&self) -> bool {
            !matches!(self.penalty, Penalty::Lambda(0.0) | Penalty::Alpha(0.0))
        }

        /// Whether an intercept is fitted.
        #[doc(hidden)]
        pub fn has_intercept(&self) -> bool {
            self.has_intercept
        }
    };
}
pub(crate) use penalty_setters;

/// Runs `solve` once on all the valid λ, and returns a result for each λ in order.
pub(crate) fn along_path<Output>(
    lambdas: Vec<Result<f64>>,
    solve: impl FnOnce(&[f64]) -> Result<Vec<Result<Output>>>,
) -> Result<Vec<Result<Output>>> {
    let valid: Vec<f64> = lambdas.iter().flatten().copied().collect();
    let mut outputs = if valid.is_empty() {
        Vec::new()
    } else {
        solve(&valid)?
    }
    .into_iter();
    Ok(lambdas
        .into_iter()
        .map(|lambda| lambda.and_then(|_| outputs.next().expect("one output for each λ")))
        .collect())
}
