//! The settings of plain gradient descent.

use aula_base::{Error, Result, check};

use crate::equation::Equation;

/// Plain gradient descent, as the lecture teaches it: step against the gradient, again and again.
///
/// Give it to a linear learner in place of its fast solver. The model then records its path, and its report the cost at
/// each step. For the hinge loss this is subgradient descent: the rate halves whenever the cost stalls, and the model
/// is the best point on the path.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
/// use aula::models::{GradientDescent, LinearRegression};
///
/// let data = Dataset::regression(array![[1.0], [2.0], [3.0]], array![3.0, 5.0, 7.0])?;
/// let model = LinearRegression::new().gradient_descent(GradientDescent::new(0.1)).fit(&data)?;
/// assert!(model.report().converged() && (model.weights()[0] - 2.0).abs() < 1e-6);
/// assert_eq!(model.path()[0].weights(), [0.0]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct GradientDescent {
    pub(crate) learning_rate: f64,
    pub(crate) iterations: usize,
    pub(crate) tolerance: f64,
    pub(crate) start: Option<Equation>,
    pub(crate) standardise: bool,
}

impl GradientDescent {
    /// Descent at this learning rate, from weights of 0, for at most 10,000 steps.
    pub fn new(learning_rate: f64) -> Self {
        Self {
            learning_rate,
            iterations: 10_000,
            tolerance: 1e-8,
            start: None,
            standardise: true,
        }
    }

    /// The most steps to take.
    #[must_use]
    pub fn iterations(mut self, iterations: usize) -> Self {
        self.iterations = iterations;
        self
    }

    /// Stops when no slope is steeper than this, or for the hinge loss when the cost is this close to the lowest
    /// possible. For least squares it is a share of the target's size. The default is 1e-8.
    #[must_use]
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Where to start, in the data's own units.
    #[must_use]
    pub fn start(mut self, intercept: f64, weights: impl IntoIterator<Item = f64>) -> Self {
        self.start = Some(Equation::new(intercept, weights.into_iter().collect()));
        self
    }

    /// Whether to step in standardised columns, as by default, so that one rate suits any units. The cost, its minimum
    /// and the recorded path are in the data's own units either way.
    #[must_use]
    pub fn standardise(mut self, standardise: bool) -> Self {
        self.standardise = standardise;
        self
    }

    pub(crate) fn check(&self, n_columns: usize, has_intercept: bool) -> Result<()> {
        const MOST_PATH_CELLS: usize = 100_000_000;
        check::positive("learning_rate", self.learning_rate)?;
        check::non_negative("tolerance", self.tolerance)?;
        let most_steps = MOST_PATH_CELLS / (n_columns + 10);
        check::limit(
            "the steps of a recorded path",
            self.iterations,
            most_steps,
            "take fewer, or use the default solver",
        )?;
        let Some(start) = &self.start else {
            return Ok(());
        };
        check::length(
            "the number of starting weights",
            n_columns,
            start.weights().len(),
        )?;
        if !has_intercept && start.intercept() != 0.0 {
            return Err(Error::setting(
                "the starting intercept",
                start.intercept(),
                "0, since the model has no intercept",
            ));
        }
        Equation::given(start.intercept(), start.weights().to_vec()).map(drop)
    }
}
