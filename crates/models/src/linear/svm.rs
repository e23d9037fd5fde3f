//! The linear support vector machine.

use aula_base::{Class, Dataset, Error, Features, FitReport, Learner, Result, check};

use super::class_equations::{ClassEquations, PresentClasses, solver_setters};
use super::penalty::{Penalty, penalty_setters};
use crate::design::RowWeights;
use crate::solvers::{
    DescentProblem, LabelledRows, Loss, Solution, Stopping, check_shape, descend, hard_margin,
    in_smallest_space, soft_margin,
};
use crate::{GradientDescent, LinearSvmModel};

/// The linear SVM: minimises the mean hinge loss + λ‖w‖². With more than two classes it fits each against the rest.
///
/// The intercept is not penalised, so this is scikit-learn's `SVC(kernel="linear")` and not its `LinearSVC`. The default
/// solver converges on unscaled columns. Its stopping measure is the duality gap, which bounds how far the cost is above
/// its minimum, as a share of the cost; the tolerance is 1e-9.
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

    /// Fits each favoured class against the rest.
    fn solve(
        &self,
        features: &Features,
        present: &PresentClasses<'_>,
        weights: &RowWeights<'_>,
        lambda: f64,
    ) -> Result<Solution> {
        let against_rest = |class: usize| {
            let codes: Vec<u32> = present
                .codes
                .iter()
                .map(|&code| u32::from(code as usize == class))
                .collect();
            let rows = LabelledRows::new(features, &codes, 2, weights.clone(), self.has_intercept);
            if self.is_hard {
                hard_margin(features, &rows, self.stopping)
            } else {
                soft_margin(features, &rows, lambda, self.stopping)
            }
        };
        if present.classes.len() == 2 {
            return against_rest(1);
        }
        let mut equations = Vec::with_capacity(present.classes.len());
        let mut report = FitReport::new();
        let mut widest_gap: f64 = 0.0;
        for class in 0..present.classes.len() {
            let solution = against_rest(class)?;
            equations.extend(solution.equations);
            report = report.with_findings(solution.report.findings().to_vec());
            widest_gap = widest_gap.max(solution.report.stopping_measure().unwrap_or(0.0));
        }
        let report = report.with_stopping_measure(widest_gap);
        Ok(Solution { equations, report })
    }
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
        let lambda = self.penalty.lambda(data.total_weight())?;
        check::positive("tolerance", self.stopping.tolerance)?;
        if self.is_hard && self.descent.is_some() {
            return Err(Error::Unsupported(
                "gradient descent cannot hold a hard margin; use the default solver, or a large C"
                    .into(),
            ));
        }
        check_shape(data.features(), self.has_intercept)?;
        let present = PresentClasses::of(data)?;
        let weights = RowWeights::new(data.weights(), data.n_rows());
        let solve =
            |features: &Features| Ok(vec![self.solve(features, &present, &weights, lambda)?]);
        let exact = in_smallest_space(data.features(), self.has_intercept, &[lambda], solve)?
            .swap_remove(0);
        let model = |solution: Solution, path| {
            let linear = ClassEquations::fitted(data, &present, solution.equations)?;
            LinearSvmModel::fitted(linear, solution.report, path, data)
        };
        let exact = model(exact, Vec::new())?;
        let Some(descent) = &self.descent else {
            return Ok(exact);
        };

        let target = present.binary_targets()?;
        let lowest_cost = exact.mean_loss(data)? + lambda * exact.margin()?.powi(-2);
        let problem = DescentProblem {
            features: data.features(),
            target: &target,
            weights: &weights,
            loss: Loss::Hinge { lowest_cost },
            lambda,
            has_intercept: self.has_intercept,
        };
        let (solution, path) = descend(&problem, descent)?;
        model(solution, path)
    }
}
