//! The linear support vector machine.

use aula_base::{
    Class, Dataset, Error, Features, FitReport, Learner, Result, check, for_each_group,
};

use super::class_equations::{ClassEquations, PresentClasses, solver_setters};
use super::penalty::{Penalty, along_path, penalty_setters};
use crate::design::{RowWeights, is_wide};
use crate::solvers::{
    DescentProblem, LabelledRows, Loss, Solution, Stopping, check_shape, dense_for, descend,
    hard_margin, in_smallest_space, soft_margin,
};
use crate::{Equation, GradientDescent, LinearSvmModel};

/// The linear SVM: minimises the mean hinge loss + λ‖w‖². With more than two classes it fits each against the rest.
///
/// The intercept is not penalised, so this is scikit-learn's `SVC(kernel="linear")` and not its `LinearSVC`. The default
/// solver converges on unscaled columns. Its stopping measure is the duality gap, which bounds how far the cost is above
/// its minimum, as a share of the cost; the tolerance is 1e-9.
///
/// Past 1,000 sparse columns the solver is coordinate descent, which does need columns of about one size. A hard margin,
/// or no penalty, then takes a dense copy.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let data = Dataset::classification(array![[50.0], [90.0], [110.0], [140.0]], ["no", "no", "yes", "yes"])?;
/// let model = aula::models::LinearSvm::new().hard_margin().fit(&data)?;
/// assert!((model.boundary(0.0)? - 100.0).abs() < 1e-6 && (model.margin()? - 10.0).abs() < 1e-6);
/// assert_eq!(model.support_rows(&data)?, [1, 2]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LinearSvm {
    penalty: Penalty,
    has_intercept: bool,
    is_hard: bool,
    stopping: Stopping,
    descent: Option<GradientDescent>,
}

impl LinearSvm {
    /// A soft margin with C = 1, and an intercept.
    pub fn new() -> Self {
        let stopping = Stopping {
            tolerance: 1e-9,
            max_iterations: 300,
        };
        Self {
            penalty: Penalty::C(1.0),
            has_intercept: true,
            is_hard: false,
            stopping,
            descent: None,
        }
    }

    /// Finds the widest margin with no row inside it, whatever the penalty. Classes that overlap are then refused with
    /// [`Error::NotSeparable`].
    #[must_use]
    pub fn hard_margin(mut self) -> Self {
        self.is_hard = true;
        self
    }

    penalty_setters!();
    solver_setters!();

    /// Fits each favoured class against the rest, for each λ.
    fn solve(
        &self,
        features: &Features,
        present: &PresentClasses<'_>,
        weights: &RowWeights<'_>,
        lambdas: &[f64],
    ) -> Result<Vec<Solution>> {
        let against_rest = |class: usize| {
            let codes: Vec<u32> = present
                .codes
                .iter()
                .map(|&code| u32::from(code as usize == class))
                .collect();
            let rows = LabelledRows::new(features, &codes, 2, weights.clone(), self.has_intercept);
            if self.is_hard {
                Ok(vec![
                    hard_margin(features, &rows, self.stopping)?;
                    lambdas.len()
                ])
            } else {
                soft_margin(features, &rows, lambdas, self.stopping)
            }
        };
        if present.classes.len() == 2 {
            return against_rest(1);
        }
        let mut by_lambda = vec![Vec::new(); lambdas.len()];
        for class in 0..present.classes.len() {
            for (of_classes, solution) in by_lambda.iter_mut().zip(against_rest(class)?) {
                of_classes.push(solution);
            }
        }
        Ok(by_lambda.into_iter().map(joined).collect())
    }

    fn fit_path(
        &self,
        data: &Dataset<Class>,
        lambdas: &[f64],
    ) -> Result<Vec<Result<LinearSvmModel>>> {
        check::positive("tolerance", self.stopping.tolerance)?;
        if self.is_hard && self.descent.is_some() {
            return Err(Error::Unsupported(
                "gradient descent cannot hold a hard margin; use the default solver, or a large C"
                    .into(),
            ));
        }
        let mut features = data.features().clone();
        if is_wide(&features) && (self.is_hard || lambdas.contains(&0.0)) {
            let method = "an SVM with a hard margin or no penalty";
            features = dense_for(&features, method, "use a soft margin, by setting C")?;
        }
        check_shape(&features, self.has_intercept)?;
        let present = PresentClasses::of(data)?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let solve = |features: &Features| self.solve(features, &present, &weights, lambdas);
        let solutions = in_smallest_space(&features, self.has_intercept, lambdas, solve)?;

        let model = |solution: Solution, path: Vec<Equation>| {
            let linear = ClassEquations::fitted(data, &present, solution.equations)?;
            LinearSvmModel::fitted(linear, solution.report, path, data)
        };
        let finish = |(solution, &lambda): (Solution, &f64)| {
            let exact = model(solution, Vec::new())?;
            let Some(descent) = &self.descent else {
                return Ok(exact);
            };
            let target = present.binary_targets()?;
            let lowest_cost = exact.mean_loss(data)? + lambda * exact.margin()?.powi(-2);
            let problem = DescentProblem {
                features: &features,
                target: &target,
                weights: &weights,
                loss: Loss::Hinge { lowest_cost },
                lambda,
                has_intercept: self.has_intercept,
            };
            let (solution, path) = descend(&problem, descent)?;
            model(solution, path)
        };
        Ok(solutions.into_iter().zip(lambdas).map(finish).collect())
    }
}

/// The classes' solutions as one, with all their findings and the widest of their gaps.
fn joined(of_classes: Vec<Solution>) -> Solution {
    let mut equations = Vec::with_capacity(of_classes.len());
    let mut report = FitReport::new();
    let mut widest_gap: f64 = 0.0;
    for solution in of_classes {
        equations.extend(solution.equations);
        report = report.with_findings(solution.report.findings().to_vec());
        widest_gap = widest_gap.max(solution.report.stopping_measure().unwrap_or(0.0));
    }
    let report = report.with_stopping_measure(widest_gap);
    Solution { equations, report }
}

impl Default for LinearSvm {
    fn default() -> Self {
        Self::new()
    }
}

impl Learner for LinearSvm {
    type Target = Class;
    type Model = LinearSvmModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<LinearSvmModel> {
        self.fit_path(data, &[self.penalty.lambda(data.total_weight())?])?
            .swap_remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<LinearSvmModel>> {
        // A fit with no penalty may be refused where the others are not, so it goes alone.
        let share_a_path = |a: &Self, b: &Self| {
            let penalty = b.penalty;
            a.has_penalty() == b.has_penalty()
                && Self {
                    penalty,
                    ..a.clone()
                } == *b
        };
        let total_weight = data.total_weight();
        for_each_group(candidates, share_a_path, |group| {
            let lambdas = group.iter().map(|svm| svm.penalty.lambda(total_weight));
            along_path(lambdas.collect(), |lambdas| {
                group[0].fit_path(data, lambdas)
            })
        })
    }
}
