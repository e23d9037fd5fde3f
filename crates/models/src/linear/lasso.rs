//! The lasso and the elastic net, for a quantity and for classes.

use aula_base::{Class, Dataset, Error, Learner, Result, Target, check, for_each_group};

use super::class_equations::{ClassEquations, PresentClasses};
use super::fitting::Fitting;
use super::penalty::along_path;
use crate::design::RowWeights;
use crate::solvers::{LikelihoodProblem, SquaredProblem, Stopping, check_shape};
use crate::{LinearModel, LogisticModel};

/// The lasso: minimises half the mean of (y − b − w·x)² + α‖w‖₁, which sets the weights of weak columns to exactly 0.
///
/// With an [`l1_ratio`](Self::l1_ratio) below 1 it is the elastic net. Both are as in scikit-learn. The penalty applies
/// in the columns' own units, so put a [`StandardScaler`](crate::StandardScaler) first to treat them alike.
///
/// The stopping measure is the duality gap, which bounds how far the cost is above its minimum, as a share of the cost.
/// The tolerance is 1e-9. In a search over the penalty, each fit starts from the last.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let x = array![[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
/// let data = Dataset::regression(x, array![3.2, 2.8, -2.8, -3.2])?; // 3·x₁ + 0.2·x₂
/// let model = aula::models::Lasso::new().alpha(0.5).fit(&data)?;
/// assert!((model.weights()[0] - 2.5).abs() < 1e-9 && model.weights()[1] == 0.0);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[doc(alias = "ElasticNet")]
pub struct Lasso(Settings);

/// Logistic or softmax regression with the penalty of the [`Lasso`]: minimises the mean cross-entropy + α‖w‖₁.
///
/// With [`c`](Self::c) and [`l1_ratio`](Self::l1_ratio) it is scikit-learn's `LogisticRegression` with the same settings,
/// by the solver `saga`: the intercept is not penalised. It stops as the [`Lasso`] does.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let x = array![[-2.0, 0.1], [-1.0, -0.1], [1.0, 0.1], [2.0, -0.1]];
/// let data = Dataset::classification(x, ["no", "no", "yes", "yes"])?;
/// let model = aula::models::LogisticLasso::new().fit(&data)?;
/// assert!(model.weights()?[0] > 0.0 && model.weights()?[1] == 0.0);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LogisticLasso(Settings);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Settings {
    strength: Strength,
    l1_ratio: f64,
    has_intercept: bool,
    stopping: Stopping,
}

/// The three spellings of α.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Strength {
    Alpha(f64),
    C(f64),
    Share(f64),
}

impl Settings {
    fn new(strength: Strength) -> Self {
        let stopping = Stopping {
            tolerance: 1e-9,
            max_iterations: 1_000,
        };
        Self {
            strength,
            l1_ratio: 1.0,
            has_intercept: true,
            stopping,
        }
    }

    fn check<T: Target>(&self, data: &Dataset<T>) -> Result<()> {
        if !(0.0..=1.0).contains(&self.l1_ratio) {
            return Err(Error::setting(
                "l1_ratio",
                self.l1_ratio,
                "a number from 0 to 1",
            ));
        }
        check::positive("tolerance", self.stopping.tolerance)?;
        check_shape(data.features(), self.has_intercept)
    }

    fn differs_only_in_strength(&self, other: &Self) -> bool {
        let strength = other.strength;
        Self { strength, ..*self } == *other
    }

    /// No α brings a weight to 0 without an L1 penalty, so a ratio near 0 stands for it.
    fn largest_alpha(&self, steepest_slope: f64) -> f64 {
        (steepest_slope / self.l1_ratio.max(1e-3)).min(f64::MAX)
    }

    fn alpha(&self, total_weight: f64, steepest_slope: f64) -> Result<f64> {
        let alpha = match self.strength {
            Strength::Alpha(alpha) => check::positive("alpha", alpha).map(|()| alpha),
            Strength::C(c) => check::positive("c", c).map(|()| 1.0 / total_weight / c),
            Strength::Share(share) => check::positive("alpha_share", share)
                .map(|()| share * self.largest_alpha(steepest_slope)),
        };
        Ok(alpha?.clamp(f64::MIN_POSITIVE, f64::MAX))
    }

    fn fitting(&self, alpha: f64) -> Fitting {
        Fitting {
            lambda: alpha,
            has_intercept: self.has_intercept,
        }
    }
}

/// All that the two learners share. Each has the methods `new`, `problem` and `fit_group`.
macro_rules! lasso_learner {
    ($Learner:ident, $Target:ty, $Model:ty) => {
        impl $Learner {
            /// Sets the penalty's strength, which must be above 0.
            #[must_use]
            pub fn alpha(mut self, alpha: f64) -> Self {
                self.0.strength = Strength::Alpha(alpha);
                self
            }

            /// Sets the penalty as C, where α = 1/(nC). A larger C is a weaker penalty.
            #[must_use]
            pub fn c(mut self, c: f64) -> Self {
                self.0.strength = Strength::C(c);
                self
            }

            /// Sets α as a share of the training rows' [`largest_alpha`](Self::largest_alpha), which suits any units.
            #[must_use]
            pub fn alpha_share(mut self, share: f64) -> Self {
                self.0.strength = Strength::Share(share);
                self
            }

            /// Mixes in an L2 penalty: α·(r‖w‖₁ + ½(1 − r)‖w‖²), for a ratio r from 0 to 1. The default is 1.
            #[must_use]
            pub fn l1_ratio(mut self, ratio: f64) -> Self {
                self.0.l1_ratio = ratio;
                self
            }

            /// Whether to fit an intercept, as by default. It is never penalised.
            #[must_use]
            pub fn intercept(mut self, has_intercept: bool) -> Self {
                self.0.has_intercept = has_intercept;
                self
            }

            /// The duality gap that counts as converged, as a share of the cost.
            #[must_use]
            pub fn tolerance(mut self, tolerance: f64) -> Self {
                self.0.stopping.tolerance = tolerance;
                self
            }

            /// The most working sets that the solver tries. A fit that reaches them says so in its report.
            #[must_use]
            pub fn max_iterations(mut self, max_iterations: usize) -> Self {
                self.0.stopping.max_iterations = max_iterations;
                self
            }

            /// One model for each α, in their order. This is much quicker than fitting each alone.
            pub fn path(&self, data: &Dataset<$Target>, alphas: &[f64]) -> Result<Vec<$Model>> {
                let with_alpha = |&alpha: &f64| self.clone().alpha(alpha);
                let learners: Vec<Self> = alphas.iter().map(with_alpha).collect();
                let models = self.fit_group(&Vec::from_iter(&learners), data)?;
                models.into_iter().collect()
            }
        }

        impl Default for $Learner {
            fn default() -> Self {
                Self::new()
            }
        }

        impl Learner for $Learner {
            type Target = $Target;
            type Model = $Model;

            fn fit(&self, data: &Dataset<$Target>) -> Result<$Model> {
                self.fit_group(&[self], data)?.swap_remove(0)
            }

            fn fit_each(candidates: &[&Self], data: &Dataset<$Target>) -> Vec<Result<$Model>> {
                let alike = |a: &Self, b: &Self| a.0.differs_only_in_strength(&b.0);
                for_each_group(candidates, alike, |group| group[0].fit_group(group, data))
            }
        }
    };
}

lasso_learner!(Lasso, f64, LinearModel);
lasso_learner!(LogisticLasso, Class, LogisticModel);

impl Lasso {
    /// The lasso with α = 1 and an intercept.
    pub fn new() -> Self {
        Self(Settings::new(Strength::Alpha(1.0)))
    }

    /// The least α at which every weight is 0: where a [`path`](Self::path) starts. An L1 ratio counts as at least 0.001.
    pub fn largest_alpha(&self, data: &Dataset<f64>) -> Result<f64> {
        Ok(self.0.largest_alpha(self.problem(data)?.steepest_slope()))
    }

    fn problem<'a>(&self, data: &'a Dataset<f64>) -> Result<SquaredProblem<'a>> {
        self.0.check(data)?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let target = data.target().to_vec();
        SquaredProblem::new(data.features(), &target, weights, self.0.has_intercept)
    }

    /// Fits learners that differ from this one only in their strength.
    fn fit_group(&self, group: &[&Self], data: &Dataset<f64>) -> Result<Vec<Result<LinearModel>>> {
        let problem = self.problem(data)?;
        let total_weight = data.total_weight();
        let steepest_slope = problem.steepest_slope();
        let alphas = group
            .iter()
            .map(|one| one.0.alpha(total_weight, steepest_slope));
        along_path(alphas.collect(), |alphas| {
            let solutions = problem.solve(alphas, self.0.l1_ratio, self.0.stopping)?;
            let mut models = Vec::with_capacity(alphas.len());
            for (solution, &alpha) in solutions.into_iter().zip(alphas) {
                let fitting = self.0.fitting(alpha);
                models.push(LinearModel::fitted(
                    data.schema(),
                    solution,
                    Vec::new(),
                    fitting,
                ));
            }
            Ok(models)
        })
    }
}

impl LogisticLasso {
    /// The lasso with C = 1 and an intercept.
    pub fn new() -> Self {
        Self(Settings::new(Strength::C(1.0)))
    }

    /// The least α at which every weight is 0: where a [`path`](Self::path) starts. An L1 ratio counts as at least 0.001.
    pub fn largest_alpha(&self, data: &Dataset<Class>) -> Result<f64> {
        let present = PresentClasses::of(data)?;
        let steepest_slope = self.problem(data, &present)?.steepest_slope();
        Ok(self.0.largest_alpha(steepest_slope))
    }

    fn problem<'a>(
        &self,
        data: &'a Dataset<Class>,
        present: &'a PresentClasses<'_>,
    ) -> Result<LikelihoodProblem<'a>> {
        self.0.check(data)?;
        LikelihoodProblem::new(
            data.features(),
            &present.codes,
            present.classes.len(),
            RowWeights::new(data.weights(), data.n_rows()),
            self.0.has_intercept,
        )
    }

    /// Fits learners that differ from this one only in their strength.
    fn fit_group(
        &self,
        group: &[&Self],
        data: &Dataset<Class>,
    ) -> Result<Vec<Result<LogisticModel>>> {
        let present = PresentClasses::of(data)?;
        let problem = self.problem(data, &present)?;
        let total_weight = data.total_weight();
        let steepest_slope = problem.steepest_slope();
        let alphas = group
            .iter()
            .map(|one| one.0.alpha(total_weight, steepest_slope));
        along_path(alphas.collect(), |alphas| {
            let solutions = problem.solve(alphas, self.0.l1_ratio, self.0.stopping)?;
            let mut models = Vec::with_capacity(alphas.len());
            for (solution, &alpha) in solutions.into_iter().zip(alphas) {
                let fitting = Some(self.0.fitting(alpha));
                let linear = ClassEquations::fitted(data, &present, solution.equations);
                let report = solution.report;
                models.push(
                    linear.map(|linear| LogisticModel::new(linear, fitting, report, Vec::new())),
                );
            }
            Ok(models)
        })
    }
}
