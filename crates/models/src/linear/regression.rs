//! Least squares and ridge regression.

use aula_base::{Dataset, Features, FitReport, Learner, Result, for_each_group};

use super::fitting::Fitting;
use super::penalty::{Penalty, along_path, penalty_setters};
use crate::design::RowWeights;
use crate::solvers::{
    DescentProblem, Loss, Solution, check_shape, descend, in_smallest_space, least_squares,
    ridge_by_fold,
};
use crate::{Equation, GradientDescent, LinearModel};

/// Least squares: minimises the mean of (y − b − w·x)².
///
/// Columns need no scaling. If some are combinations of others, the report names them and the model has the smallest
/// weights that fit best, as in scikit-learn.
///
/// Past 1,000 sparse columns the solver is iterative: conjugate gradients, until the normal equations hold to 1e-10. Of
/// the weights that fit best it then gives one set, which need not be the smallest.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let data = Dataset::regression(array![[1.0], [2.0], [3.0]], array![3.0, 5.0, 7.0])?;
/// let model = aula::models::LinearRegression::new().fit(&data)?;
/// assert!((model.intercept() - 1.0).abs() < 1e-12 && (model.weights()[0] - 2.0).abs() < 1e-12);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LinearRegression(Ridge);

impl LinearRegression {
    /// Least squares with an intercept, in closed form.
    pub fn new() -> Self {
        Self(Ridge::new().lambda(0.0))
    }

    /// Whether to fit an intercept, as by default.
    #[must_use]
    pub fn intercept(self, has_intercept: bool) -> Self {
        Self(self.0.intercept(has_intercept))
    }

    /// Fits by gradient descent, and records the path.
    #[must_use]
    pub fn gradient_descent(self, descent: GradientDescent) -> Self {
        Self(self.0.gradient_descent(descent))
    }
}

impl Default for LinearRegression {
    fn default() -> Self {
        Self::new()
    }
}

impl Learner for LinearRegression {
    type Target = f64;
    type Model = LinearModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<LinearModel> {
        self.0.fit(data)
    }
}

/// Ridge regression: minimises the mean of (y − b − w·x)² + λ‖w‖².
///
/// The penalty applies in the columns' own units, so put a [`StandardScaler`](crate::StandardScaler) first to treat
/// them alike. A search over the penalty reads the data once for all its values and folds.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let data = Dataset::regression(array![[1.0], [2.0], [3.0]], array![3.0, 5.0, 7.0])?;
/// let model = aula::models::Ridge::new().alpha(2.0).fit(&data)?;
/// assert!((model.weights()[0] - 1.0).abs() < 1e-12); // Sxy/(Sxx + α) = 4/(2 + 2)
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Ridge {
    penalty: Penalty,
    has_intercept: bool,
    descent: Option<GradientDescent>,
}

impl Ridge {
    /// Ridge regression with α = 1 and an intercept, in closed form.
    pub fn new() -> Self {
        Self {
            penalty: Penalty::Alpha(1.0),
            has_intercept: true,
            descent: None,
        }
    }

    penalty_setters!();

    /// Fits by gradient descent, and records the path.
    #[must_use]
    pub fn gradient_descent(mut self, descent: GradientDescent) -> Self {
        self.descent = Some(descent);
        self
    }

    fn fit_path(&self, data: &Dataset<f64>, lambdas: &[f64]) -> Result<Vec<Result<LinearModel>>> {
        check_shape(data.features(), self.has_intercept)?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let target = data.target().as_standard_layout();
        let target = target
            .as_slice()
            .expect("the standard layout is contiguous");
        let mut models = Vec::with_capacity(lambdas.len());
        if let Some(descent) = &self.descent {
            for &lambda in lambdas {
                let problem = DescentProblem {
                    features: data.features(),
                    target,
                    weights: &weights,
                    loss: Loss::Squared,
                    lambda,
                    has_intercept: self.has_intercept,
                };
                let fit = descend(&problem, descent);
                models.push(
                    fit.and_then(|(solution, path)| self.model(data, lambda, solution, path)),
                );
            }
            return Ok(models);
        }
        let alphas: Vec<f64> = lambdas
            .iter()
            .map(|lambda| lambda * weights.total())
            .collect();
        let solve = |features: &Features| {
            least_squares(features, target, &weights, self.has_intercept, &alphas)
        };
        let solutions = in_smallest_space(data.features(), self.has_intercept, lambdas, solve)?;
        for (solution, &lambda) in solutions.into_iter().zip(lambdas) {
            models.push(self.model(data, lambda, solution, Vec::new()));
        }
        Ok(models)
    }

    fn model(
        &self,
        data: &Dataset<f64>,
        lambda: f64,
        solution: Solution,
        path: Vec<Equation>,
    ) -> Result<LinearModel> {
        let fitting = Fitting {
            lambda,
            has_intercept: self.has_intercept,
        };
        LinearModel::fitted(data.schema(), solution, path, fitting)
    }
}

impl Default for Ridge {
    fn default() -> Self {
        Self::new()
    }
}

impl Learner for Ridge {
    type Target = f64;
    type Model = LinearModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<LinearModel> {
        self.fit_path(data, &[self.penalty.lambda(data.total_weight())?])?
            .swap_remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<f64>) -> Vec<Result<LinearModel>> {
        let differ_only_in_penalty =
            |a: &Self, b: &Self| a.has_intercept == b.has_intercept && a.descent == b.descent;
        let total_weight = data.total_weight();
        for_each_group(candidates, differ_only_in_penalty, |group| {
            let lambdas = group
                .iter()
                .map(|ridge| ridge.penalty.lambda(total_weight))
                .collect();
            along_path(lambdas, |lambdas| group[0].fit_path(data, lambdas))
        })
    }

    fn fit_folds(
        candidates: &[&Self],
        data: &Dataset<f64>,
        parts: &[Dataset<f64>],
    ) -> Option<Vec<Vec<LinearModel>>> {
        let has_intercept = candidates.first()?.has_intercept;
        let is_alike = |one: &&Self| one.has_intercept == has_intercept && one.descent.is_none();
        if !candidates.iter().all(is_alike) {
            return None;
        }
        check_shape(data.features(), has_intercept).ok()?;
        let mut lambdas = Vec::new();
        let mut alphas = Vec::new();
        for fold in 0..parts.len() {
            let others = parts[..fold].iter().chain(&parts[fold + 1..]);
            let n: f64 = others.map(Dataset::total_weight).sum();
            let of_fold = candidates.iter().map(|one| one.penalty.lambda(n).ok());
            let of_fold: Vec<f64> = of_fold.collect::<Option<_>>()?;
            alphas.push(of_fold.iter().map(|lambda| lambda * n).collect());
            lambdas.push(of_fold);
        }
        let model = |(equation, lambda): (Equation, f64)| {
            let solution = Solution {
                equations: vec![equation],
                report: FitReport::new(),
            };
            candidates[0].model(data, lambda, solution, Vec::new()).ok()
        };
        let by_fold = ridge_by_fold(parts, &alphas, has_intercept)?.into_iter();
        by_fold
            .zip(lambdas)
            .map(|(equations, lambdas)| equations.into_iter().zip(lambdas).map(model).collect())
            .collect()
    }
}
