//! Support vector regression with a kernel.

use aula_base::{
    Dataset, Features, FitReport, Learner, Model, Predictions, Result, Schema, Validate, check,
};
use aula_numeric::distance::rows_of;
use aula_numeric::smo::DualVariable;
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::settings::{DualSettings, MOST_ROWS, dual_setters};
use super::solver::{Limits, Solution, solve};
use crate::design::RowWeights;
use crate::nonlinear::guard;
use crate::nonlinear::kernel::{FittedKernel, Kernel};
use crate::nonlinear::rows::{DistinctRows, select_rows};
use crate::tube::{Standardised, Tube, tube_setters};

/// Support vector regression with a kernel. scikit-learn calls it `SVR`.
///
/// It minimises ½‖f‖² + C × Σ weight × max(0, |y − f(x)| − ε), where f(x) = Σ βᵢK(xᵢ, x) + b. An error within ε costs
/// nothing, so only the rows on or outside that tube are support vectors. C and ε are in the target's units, unless you
/// set [`scale_target`](Self::scale_target).
///
/// The solver and its limit of 1,000,000 rows are those of [`KernelSvm`](crate::KernelSvm). Its stopping measure is in
/// standard deviations of the target; without `scale_target`, in the target's units if those are smaller. A kernel mixes
/// all the columns, so scale them first.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::{Array2, array}};
/// use aula::models::KernelSvr;
///
/// let inputs = Array2::from_shape_fn((30, 1), |(row, _)| row as f64 / 5.0);
/// let data = Dataset::regression(&inputs, inputs.column(0).mapv(f64::sin))?;
/// let model = KernelSvr::new().c(100.0).epsilon(0.01).fit(&data)?;
/// assert!((model.predict(array![[2.5]])?[0] - 2.5_f64.sin()).abs() < 0.02);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct KernelSvr {
    dual: DualSettings,
    tube: Tube,
}

impl Default for KernelSvr {
    fn default() -> Self {
        Self::new()
    }
}

impl KernelSvr {
    /// The RBF kernel, with C = 1 and ε = 0.1.
    pub fn new() -> Self {
        Self {
            dual: DualSettings::USUAL,
            tube: Tube::USUAL,
        }
    }

    dual_setters!();
    tube_setters!();

    /// The solver's limits, with the tolerance in units of the standardised target.
    fn limits(&self, problem: &Standardised) -> Result<Limits> {
        const ABOVE_ROUNDING: f64 = 1e-12;
        let mut limits = self.dual.limits(2 * problem.targets.len())?;
        if !self.tube.scales_target {
            limits.tolerance = (limits.tolerance / problem.spread.max(1.0)).max(ABOVE_ROUNDING);
        }
        Ok(limits)
    }
}

impl Learner for KernelSvr {
    type Target = f64;
    type Model = KernelSvrModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<KernelSvrModel> {
        let c = self.dual.c(data.total_weight())?;
        check::limit(
            "the rows of a kernel SVM",
            data.n_rows(),
            MOST_ROWS,
            "fit a sample, or use `LinearSvr`",
        )?;
        guard::measurable(data.features())?;
        let rows = DistinctRows::of(data)?;
        let weights = RowWeights::from_vec(rows.weights.clone());
        let problem = self.tube.standardise(c, &rows.targets, &weights)?;
        let limits = self.limits(&problem)?;
        let kernel = FittedKernel::new(self.dual.kernel, self.dual.gamma, &rows, true)?;
        let inputs = kernel.inputs(&rows.values);
        kernel.check_range(&rows_of(&inputs))?;

        let twice: Vec<usize> = (0..rows.len()).flat_map(|row| [row, row]).collect();
        let solution = solve(
            &select_rows(inputs.view(), &twice),
            kernel.function(),
            &dual_variables(&problem, &rows.weights),
            limits,
        );
        let mut model = assemble(data.schema(), &rows, kernel, &problem, &solution)?;
        let of_units = problem.check_units("KernelSvr", &model, data)?;
        model.report = FitReport::new()
            .with_stopping_measure(solution.violation)
            .with_findings(limits.shortfall(solution.violation))
            .with_findings(of_units)
            .with_costs(solution.costs);
        Ok(model)
    }
}

/// Each row has two variables: one pulls the fit up to y − ε, and the other pulls it down to y + ε.
fn dual_variables(problem: &Standardised, weights: &[f64]) -> Vec<DualVariable> {
    let mut variables = Vec::with_capacity(2 * weights.len());
    for (target, weight) in problem.targets.iter().zip(weights) {
        for side in [1.0, -1.0] {
            variables.push(DualVariable {
                value: 0.0,
                low: (side * problem.c * weight).min(0.0),
                high: (side * problem.c * weight).max(0.0),
                gradient: target - side * problem.epsilon,
            });
        }
    }
    variables
}

/// Keeps the support vectors, with their coefficients in the target's units.
fn assemble(
    schema: &Schema,
    rows: &DistinctRows,
    kernel: FittedKernel,
    problem: &Standardised,
    solution: &Solution,
) -> Result<KernelSvrModel> {
    let mut support = Vec::new();
    let mut dual_coefficients = Vec::new();
    for (row, pair) in solution.coefficients.chunks(2).enumerate() {
        let coefficient = pair[0] + pair[1];
        if coefficient != 0.0 {
            support.push(row);
            dual_coefficients.push(problem.spread * coefficient);
        }
    }
    check::finite("a support vector's coefficient", &dual_coefficients)?;
    Ok(KernelSvrModel {
        schema: schema.clone(),
        kernel,
        support_vectors: select_rows(rows.values.view(), &support),
        dual_coefficients,
        intercept: problem.centre + problem.spread * solution.intercept,
        report: FitReport::new(),
    })
}

/// What [`KernelSvr`] gives: f(x) = Σ coefficient × K(support vector, x) + intercept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KernelSvrModel {
    schema: Schema,
    kernel: FittedKernel,
    support_vectors: Array2<f64>,
    dual_coefficients: Vec<f64>,
    intercept: f64,
    report: FitReport,
}

impl KernelSvrModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The γ that was given or worked out.
    pub fn gamma(&self) -> f64 {
        self.kernel.gamma
    }

    /// The training rows on or outside the tube, sorted by value. Rows with equal features and targets appear once.
    pub fn support_vectors(&self) -> ArrayView2<'_, f64> {
        self.support_vectors.view()
    }

    /// The coefficient β of each of the [support vectors](Self::support_vectors).
    pub fn dual_coefficients(&self) -> &[f64] {
        &self.dual_coefficients
    }

    /// The intercept b. With the linear kernel it is the prediction at the training mean.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }
}

impl Model for KernelSvrModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let values = guard::queries(&self.schema, features)?;
        let sums = self
            .kernel
            .expansion(&self.dual_coefficients, &self.support_vectors, &values);
        guard::quantities(sums + self.intercept)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl Validate for KernelSvrModel {
    fn validate(&self) -> Result<()> {
        let vectors = self.support_vectors.view();
        // A tube that holds every row needs no support vector.
        if vectors.dim() != (0, self.schema.n_columns()) {
            guard::stored_rows(vectors, &self.schema, "the support vectors")?;
        }
        guard::stored_numbers(
            &self.dual_coefficients,
            vectors.nrows(),
            "the dual coefficients",
        )?;
        check::consistent(self.intercept.is_finite(), "the intercept")?;
        self.kernel.validate(self.schema.n_columns())
    }
}
