//! The kernels that the dual-form learners share.

use std::borrow::Cow;

use aula_base::{Error, Result, check};
use aula_numeric::distance::{KernelFunction, Points, rows_of};
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::guard;
use super::rows::DistinctRows;

const HIGHEST_DEGREE: u32 = 64;

/// How alike two rows x and z are: the dot product of their images in some larger space.
///
/// γ is a setting of the learner. By default it is 1 / (columns × the variance of all the cells), which scikit-learn
/// calls `"scale"`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kernel {
    /// x·z.
    Linear,
    /// (γ x·z + `coef0`)^`degree`.
    Polynomial {
        /// From 1 to 64.
        degree: u32,
        /// 0 or more. At 0 only the terms of exactly this degree are present.
        coef0: f64,
    },
    /// exp(−γ‖x − z‖²), the radial basis function.
    Rbf,
}

impl Kernel {
    /// (γ x·z + 1)^`degree`: every product of up to `degree` columns.
    pub fn polynomial(degree: u32) -> Self {
        Self::Polynomial { degree, coef0: 1.0 }
    }

    fn check(self) -> Result<()> {
        let Self::Polynomial { degree, coef0 } = self else {
            return Ok(());
        };
        if !(1..=HIGHEST_DEGREE).contains(&degree) {
            return Err(Error::setting(
                "degree",
                degree,
                format!("a whole number from 1 to {HIGHEST_DEGREE}"),
            ));
        }
        check::non_negative("coef0", coef0)
    }
}

/// A kernel with its γ settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct FittedKernel {
    pub kind: Kernel,
    pub gamma: f64,
    /// Subtracted from every row. With a free intercept this leaves a linear kernel's answer as it is, and keeps a
    /// column's offset from swamping its differences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Array1<f64>>,
}

impl FittedKernel {
    pub fn new(
        kind: Kernel,
        gamma: Option<f64>,
        rows: &DistinctRows,
        has_intercept: bool,
    ) -> Result<Self> {
        kind.check()?;
        gamma.map_or(Ok(()), |gamma| check::positive("gamma", gamma))?;
        let (means, variances) = rows.moments();
        let variance_of_cells = variances.mean().unwrap_or(0.0) + means.var(0.0);
        let scaled = 1.0 / (means.len() as f64 * variance_of_cells);
        let gamma = gamma.unwrap_or(if scaled.is_finite() { scaled } else { 1.0 });
        Ok(Self {
            kind,
            gamma,
            origin: (kind == Kernel::Linear && has_intercept).then_some(means),
        })
    }

    pub fn function(&self) -> KernelFunction {
        let gamma = self.gamma;
        match self.kind {
            Kernel::Linear => KernelFunction::Linear,
            Kernel::Polynomial { degree, coef0 } => KernelFunction::Polynomial {
                gamma,
                coef0,
                degree,
            },
            Kernel::Rbf => KernelFunction::Rbf { gamma },
        }
    }

    pub fn origin(&self) -> Option<&Array1<f64>> {
        self.origin.as_ref()
    }

    /// Rows as [`function`](Self::function) takes them.
    pub fn inputs<'a>(&self, values: &'a Array2<f64>) -> Cow<'a, Array2<f64>> {
        self.origin
            .as_ref()
            .map_or(Cow::Borrowed(values), |origin| Cow::Owned(values - origin))
    }

    /// Σ coefficient × K(row, query), for each of the queries.
    pub fn expansion(
        &self,
        coefficients: &[f64],
        rows: &Array2<f64>,
        queries: &Array2<f64>,
    ) -> Array1<f64> {
        if coefficients.is_empty() {
            return Array1::zeros(queries.nrows());
        }
        let rows = self.inputs(rows);
        let terms: Vec<(f64, &[f64])> = coefficients.iter().copied().zip(rows_of(&rows)).collect();
        let queries = Points::new(self.inputs(queries).view());
        self.function().expansion(&terms, &queries).into()
    }

    /// Refuses rows on which the kernel is too large to compute with. No pair's value exceeds both rows' own.
    pub fn check_range(&self, inputs: &[&[f64]]) -> Result<()> {
        let function = self.function();
        if inputs
            .iter()
            .all(|row| function.with_itself(row) <= guard::LARGEST_VALUE)
        {
            return Ok(());
        }
        Err(Error::InvalidData(
            "the kernel overflows on these rows; put `StandardScaler` first in a pipeline, or lower gamma or the degree"
                .into(),
        ))
    }

    pub fn validate(&self, n_columns: usize) -> Result<()> {
        check::consistent(
            self.kind.check().is_ok() && self.gamma.is_finite() && self.gamma > 0.0,
            "the kernel",
        )?;
        self.origin
            .iter()
            .try_for_each(|origin| guard::stored_numbers(origin, n_columns, "the kernel's origin"))
    }
}
