//! Linear support vector regression.

use aula_base::{Dataset, Error, Features, FitReport, Learner, Result};

use super::fitting::Fitting;
use super::penalty::Penalty;
use crate::design::RowWeights;
use crate::solvers::{Solution, Stopping, check_shape, in_smallest_space, tube_regression};
use crate::tube::{Standardised, Tube, tube_setters};
use crate::{Equation, LinearModel};

/// Linear support vector regression: minimises ½‖w‖² + C × Σ weight × max(0, |y − b − w·x| − ε).
///
/// A large error costs its size and not its square, so a few wild targets hardly move the line. The intercept is not
/// penalised, so this is scikit-learn's `SVR(kernel="linear")` and not its `LinearSVR`. C and ε are in the target's
/// units, unless you set [`scale_target`](Self::scale_target). The solver converges on unscaled columns. Its stopping
/// measure is the duality gap, as a share of the cost; the tolerance is 1e-9.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, models::LinearSvr, ndarray::array};
///
/// let x = array![[1.0], [2.0], [3.0], [4.0], [5.0]];
/// let data = Dataset::regression(x, array![2.0, 4.0, 600.0, 8.0, 10.0])?;
/// let model = LinearSvr::new().c(100.0).epsilon(0.0).fit(&data)?;
/// assert!((model.weights()[0] - 2.0).abs() < 1e-6);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct LinearSvr {
    penalty: Penalty,
    tube: Tube,
    stopping: Stopping,
}

impl Default for LinearSvr {
    fn default() -> Self {
        Self::new()
    }
}

impl LinearSvr {
    /// C = 1 and ε = 0.1.
    pub fn new() -> Self {
        Self {
            penalty: Penalty::C(1.0),
            tube: Tube::USUAL,
            stopping: Stopping {
                tolerance: 1e-9,
                max_iterations: 300,
            },
        }
    }

    /// Sets C, the cost of a row's loss. A larger C is a weaker penalty.
    pub fn c(mut self, c: f64) -> Self {
        self.penalty = Penalty::C(c);
        self
    }

    /// Sets the penalty as λ = 1/(2nC), where n is the total weight. It must be above 0.
    pub fn lambda(mut self, lambda: f64) -> Self {
        self.penalty = Penalty::Lambda(lambda);
        self
    }

    tube_setters!();

    /// The most iterations. The default is 300, and a fit that reaches them says so in its report.
    pub fn max_iterations(mut self, max_iterations: usize) -> Self {
        self.stopping.max_iterations = max_iterations;
        self
    }
}

impl Learner for LinearSvr {
    type Target = f64;
    type Model = LinearModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<LinearModel> {
        let lambda = self.penalty.lambda(data.total_weight())?;
        if lambda == 0.0 {
            return Err(Error::Unsupported(
                "support vector regression needs a penalty above 0; for a weak one, try `LinearSvr::c(1000)`".into(),
            ));
        }
        check_shape(data.features(), true)?;
        data.features().require_finite()?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let c = 0.5 / (weights.total() * lambda);
        let problem = self
            .tube
            .standardise(c, &data.target().to_vec(), &weights)?;

        let solution = match problem.constant_fit {
            Some(level) => Solution {
                equations: vec![Equation::new(level, vec![0.0; data.n_columns()])],
                report: FitReport::new(),
            },
            None => {
                let solve = |features: &Features| {
                    tube_regression(features, &problem, &weights, self.stopping)
                        .map(|one| vec![one])
                };
                in_smallest_space(data.features(), true, &[lambda], solve)?.swap_remove(0)
            }
        };
        let model = |report: FitReport| {
            let equations = vec![in_target_units(&solution.equations[0], &problem)];
            let fitting = Fitting {
                lambda,
                has_intercept: true,
            };
            LinearModel::fitted(
                data.schema(),
                Solution { equations, report },
                Vec::new(),
                fitting,
            )
        };
        let of_units = problem.check_units("LinearSvr", &model(FitReport::new())?, data)?;
        model(solution.report.clone().with_findings(of_units))
    }
}

fn in_target_units(equation: &Equation, problem: &Standardised) -> Equation {
    let weights = equation.weights().iter();
    Equation::new(
        problem.centre + problem.spread * equation.intercept(),
        weights.map(|weight| problem.spread * weight).collect(),
    )
}
