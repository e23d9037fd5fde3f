//! Logistic and softmax regression.

use aula_base::{Class, Dataset, Features, Learner, Result, check, for_each_group};

use super::class_equations::{ClassEquations, PresentClasses, solver_setters};
use super::fitting::Fitting;
use super::penalty::{Penalty, along_path, penalty_setters};
use crate::design::RowWeights;
use crate::solvers::{
    DescentProblem, LabelledRows, Loss, Solution, Stopping, check_shape, descend,
    in_smallest_space, maximum_likelihood,
};
use crate::{Equation, GradientDescent, LogisticModel};

/// Logistic regression: minimises the mean cross-entropy + λ‖w‖². With more than two classes it is softmax regression.
///
/// The default solver takes Newton and L-BFGS steps, and converges on unscaled columns. Its stopping measure is what one
/// more step would gain, as a share of the cost; the tolerance is 1e-13. With no penalty, the report names collinear
/// columns and those that separate the classes.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Classifier, Dataset, Learner, ndarray::array};
///
/// let data = Dataset::classification(array![[50.0], [90.0], [100.0], [140.0]], ["no", "yes", "no", "yes"])?;
/// let model = aula::models::LogisticRegression::new().fit(&data)?;
/// assert!((model.probability_of(array![[95.0]], "yes")?[0] - 0.5).abs() < 1e-6);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LogisticRegression {
    penalty: Penalty,
    has_intercept: bool,
    stopping: Stopping,
    descent: Option<GradientDescent>,
}

impl LogisticRegression {
    /// Logistic regression with C = 1 and an intercept, as in scikit-learn.
    pub fn new() -> Self {
        let stopping = Stopping {
            tolerance: 1e-13,
            max_iterations: 1_000,
        };
        Self {
            penalty: Penalty::C(1.0),
            has_intercept: true,
            stopping,
            descent: None,
        }
    }

    /// Plain maximum likelihood: λ = 0.
    #[must_use]
    pub fn no_penalty(self) -> Self {
        self.lambda(0.0)
    }

    penalty_setters!();
    solver_setters!();

    fn fit_path(
        &self,
        data: &Dataset<Class>,
        lambdas: &[f64],
    ) -> Result<Vec<Result<LogisticModel>>> {
        check::positive("tolerance", self.stopping.tolerance)?;
        check_shape(data.features(), self.has_intercept)?;
        let present = PresentClasses::of(data)?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let mut models = Vec::with_capacity(lambdas.len());
        if let Some(descent) = &self.descent {
            let target = present.binary_targets()?;
            for &lambda in lambdas {
                let problem = DescentProblem {
                    features: data.features(),
                    target: &target,
                    weights: &weights,
                    loss: Loss::Logistic,
                    lambda,
                    has_intercept: self.has_intercept,
                };
                let fit = descend(&problem, descent);
                models.push(fit.and_then(|(solution, path)| {
                    self.model(data, &present, lambda, solution, path)
                }));
            }
            return Ok(models);
        }
        let solve = |features: &Features| {
            let n_classes = present.classes.len();
            let rows = LabelledRows::new(
                features,
                &present.codes,
                n_classes,
                weights.clone(),
                self.has_intercept,
            );
            maximum_likelihood(features, &rows, lambdas, self.stopping)
        };
        let solutions = in_smallest_space(data.features(), self.has_intercept, lambdas, solve)?;
        for (solution, &lambda) in solutions.into_iter().zip(lambdas) {
            models.push(self.model(data, &present, lambda, solution, Vec::new()));
        }
        Ok(models)
    }

    fn model(
        &self,
        data: &Dataset<Class>,
        present: &PresentClasses<'_>,
        lambda: f64,
        solution: Solution,
        path: Vec<Equation>,
    ) -> Result<LogisticModel> {
        let linear = ClassEquations::fitted(data, present, solution.equations)?;
        let fitting = Fitting {
            lambda,
            has_intercept: self.has_intercept,
        };
        Ok(LogisticModel::new(
            linear,
            Some(fitting),
            solution.report,
            path,
        ))
    }
}

impl Default for LogisticRegression {
    fn default() -> Self {
        Self::new()
    }
}

impl Learner for LogisticRegression {
    type Target = Class;
    type Model = LogisticModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<LogisticModel> {
        self.fit_path(data, &[self.penalty.lambda(data.total_weight())?])?
            .swap_remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<LogisticModel>> {
        let differ_only_in_penalty = |a: &Self, b: &Self| {
            Self {
                penalty: b.penalty,
                ..a.clone()
            } == *b
        };
        let total_weight = data.total_weight();
        for_each_group(candidates, differ_only_in_penalty, |group| {
            let lambdas = group
                .iter()
                .map(|logistic| logistic.penalty.lambda(total_weight))
                .collect();
            along_path(lambdas, |lambdas| group[0].fit_path(data, lambdas))
        })
    }
}
