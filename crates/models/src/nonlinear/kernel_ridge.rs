//! Ridge regression in its dual form.

use aula_base::{
    Dataset, Error, Features, Learner, Model, Predictions, Result, Schema, Validate, check,
};
use aula_numeric::algebra::Cholesky;
use aula_numeric::distance::{Points, rows_of};
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::guard;
use super::kernel::{FittedKernel, Kernel};
use super::rows::DistinctRows;

const MOST_ROWS: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Strength {
    Alpha(f64),
    Lambda(f64),
}

/// Ridge regression with a kernel: f(x) = Σ aᵢK(xᵢ, x), which minimises Σ weight × (y − f(x))² + α‖f‖².
///
/// It solves (K + α/weight) a = y directly, so it takes 8n² bytes, and time that grows with n³. The limit is 20,000
/// distinct rows. As in scikit-learn there is no intercept unless you ask for one. With one, and the linear kernel, it
/// predicts as `Ridge` does.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::{Array2, array}};
/// use aula::models::{Kernel, KernelRidge};
///
/// let inputs = Array2::from_shape_fn((30, 1), |(row, _)| row as f64 / 5.0);
/// let data = Dataset::regression(&inputs, inputs.column(0).mapv(f64::sin))?;
/// let model = KernelRidge::new().kernel(Kernel::Rbf).alpha(1e-4).fit(&data)?;
/// assert!((model.predict(array![[2.5]])?[0] - 2.5_f64.sin()).abs() < 0.01);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct KernelRidge {
    kernel: Kernel,
    gamma: Option<f64>,
    strength: Strength,
    intercept: bool,
}

impl Default for KernelRidge {
    fn default() -> Self {
        Self::new()
    }
}

impl KernelRidge {
    /// The linear kernel, with α = 1 and no intercept.
    pub fn new() -> Self {
        Self {
            kernel: Kernel::Linear,
            gamma: None,
            strength: Strength::Alpha(1.0),
            intercept: false,
        }
    }

    /// Sets the kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets the kernel's γ. [`Kernel`] gives the default, which on standardised columns is 1 / their number.
    pub fn gamma(self, gamma: f64) -> Self {
        Self {
            gamma: Some(gamma),
            ..self
        }
    }

    /// Sets the penalty α, which must be above 0.
    pub fn alpha(self, alpha: f64) -> Self {
        Self {
            strength: Strength::Alpha(alpha),
            ..self
        }
    }

    /// Sets the penalty as λ = α/n, where n is the total weight.
    pub fn lambda(self, lambda: f64) -> Self {
        Self {
            strength: Strength::Lambda(lambda),
            ..self
        }
    }

    /// Sets whether to add an intercept, which is not penalised.
    pub fn intercept(self, intercept: bool) -> Self {
        Self { intercept, ..self }
    }
}

impl Learner for KernelRidge {
    type Target = f64;
    type Model = KernelRidgeModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<KernelRidgeModel> {
        let alpha = match self.strength {
            Strength::Alpha(alpha) => check::positive("alpha", alpha).map(|()| alpha)?,
            Strength::Lambda(lambda) => {
                check::positive("lambda", lambda).map(|()| lambda * data.total_weight())?
            }
        };
        guard::measurable(data.features())?;
        let rows = DistinctRows::of(data)?;
        check::limit(
            "the rows of a kernel ridge",
            rows.len(),
            MOST_ROWS,
            "fit a sample, or use a forest",
        )?;
        let kernel = FittedKernel::new(self.kernel, self.gamma, &rows, self.intercept)?;
        let factor = factorise(&kernel, &rows, alpha)?;

        let mut coefficients = rows.targets;
        factor.solve(&mut coefficients);
        let mut intercept = 0.0;
        if self.intercept {
            // A free intercept is the one that makes the coefficients add up to 0.
            let mut per_unit = vec![1.0; coefficients.len()];
            factor.solve(&mut per_unit);
            intercept = coefficients.iter().sum::<f64>() / per_unit.iter().sum::<f64>();
            for (coefficient, unit) in coefficients.iter_mut().zip(per_unit) {
                *coefficient -= intercept * unit;
            }
        }
        if !coefficients
            .iter()
            .all(|coefficient| coefficient.is_finite())
        {
            return Err(too_weak(alpha));
        }
        let schema = data.schema().clone();
        Ok(KernelRidgeModel {
            schema,
            kernel,
            rows: rows.values,
            dual_coefficients: coefficients,
            intercept,
        })
    }
}

/// Factorises K + α/weight.
fn factorise(kernel: &FittedKernel, rows: &DistinctRows, alpha: f64) -> Result<Cholesky> {
    // A penalty below this share of the diagonal is mostly lost in its rounding.
    const LEAST_SHARE: f64 = 1e-14;
    let inputs = kernel.inputs(&rows.values);
    let queries = rows_of(&inputs);
    kernel.check_range(&queries)?;
    let mut matrix = Array2::zeros((rows.len(), rows.len()));
    let mut matrix_rows: Vec<&mut [f64]> = matrix
        .rows_mut()
        .into_iter()
        .filter_map(|row| row.into_slice())
        .collect();
    kernel
        .function()
        .fill_rows(&queries, &Points::new(inputs.view()), &mut matrix_rows);
    for (cell, weight) in matrix.diag_mut().into_iter().zip(&rows.weights) {
        let penalty = (alpha / weight).min(f64::MAX / 2.0);
        if penalty < LEAST_SHARE * *cell {
            return Err(too_weak(alpha));
        }
        *cell += penalty;
    }
    Cholesky::new(matrix).ok_or_else(|| too_weak(alpha))
}

fn too_weak(alpha: f64) -> Error {
    Error::InvalidData(format!(
        "alpha = {alpha:e} is lost in rounding beside this kernel's values; put `StandardScaler` first in a pipeline, or raise alpha"
    ))
}

/// What [`KernelRidge`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KernelRidgeModel {
    schema: Schema,
    kernel: FittedKernel,
    rows: Array2<f64>,
    dual_coefficients: Vec<f64>,
    intercept: f64,
}

impl KernelRidgeModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The γ that was given or worked out.
    pub fn gamma(&self) -> f64 {
        self.kernel.gamma
    }

    /// The training rows, sorted by value. Rows with equal features and targets appear once.
    pub fn rows(&self) -> ArrayView2<'_, f64> {
        self.rows.view()
    }

    /// The coefficient a of each of the [rows](Self::rows).
    pub fn dual_coefficients(&self) -> &[f64] {
        &self.dual_coefficients
    }

    /// The intercept, or 0 if there is none. With the linear kernel it is the prediction at the training mean.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }
}

impl Model for KernelRidgeModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let values = guard::queries(&self.schema, features)?;
        let sums = self
            .kernel
            .expansion(&self.dual_coefficients, &self.rows, &values);
        guard::quantities(sums + self.intercept)
    }
}

impl Validate for KernelRidgeModel {
    fn validate(&self) -> Result<()> {
        guard::stored_rows(self.rows.view(), &self.schema, "the training rows")?;
        guard::stored_numbers(
            &self.dual_coefficients,
            self.rows.nrows(),
            "the dual coefficients",
        )?;
        check::consistent(self.intercept.is_finite(), "the intercept")?;
        self.kernel.validate(self.schema.n_columns())
    }
}
