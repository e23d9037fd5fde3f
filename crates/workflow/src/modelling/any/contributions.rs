//! What a model is asked, and what it answers, when its predictions are shared out among its columns.

use aula_base::{Error, Features, Result};
use aula_models::ContributionScale;
use ndarray::{Array2, Axis};

/// Rows whose predictions are to be explained.
#[derive(Clone, Copy)]
pub(crate) struct Explained<'a> {
    pub features: &'a Features,
    /// One row to measure from, for a model that keeps no average of its own.
    pub typical: &'a Features,
    /// The position of the class whose score is explained. `None` for a quantity.
    pub class: Option<usize>,
}

/// The base and a row's values add up to its quantity, or to the class's column of `Predictions::scores`.
pub(crate) struct Contributions {
    pub base: f64,
    /// A row for each row, and a column for each of the model's.
    pub values: Array2<f64>,
    /// They are not estimates from a sample.
    pub is_exact: bool,
}

impl Contributions {
    /// From TreeSHAP's. `None` for trees of the first release, which lack the leaves' weights that it needs.
    pub fn of_trees(
        shap: Result<aula_models::Contributions>,
        rows: &Explained,
    ) -> Option<Result<Self>> {
        let shap = match shap {
            Ok(shap) => shap,
            Err(Error::Unsupported(_)) => return None,
            Err(error) => return Some(Err(error)),
        };
        let is_log_of_quantity = rows.class.is_none() && shap.scale == ContributionScale::Logarithm;
        let found = Self {
            base: shap.base,
            values: shap.values,
            is_exact: true,
        };
        Some(Ok(if is_log_of_quantity {
            found.mapped(f64::exp)
        } else {
            found
        }))
    }

    /// Carries them through a rising function, such as the exponential. Each row keeps its proportions.
    pub fn mapped(mut self, function: impl Fn(f64) -> f64) -> Self {
        const SMALL: f64 = 1e-9;

        let base = function(self.base);
        for mut row in self.values.axis_iter_mut(Axis(0)) {
            // Where the values cancel, a short step gives the function's slope.
            let sum = row.sum();
            let step = if sum.abs() < SMALL { SMALL } else { sum };
            row *= (function(self.base + step) - base) / step;
        }
        Self { base, ..self }
    }
}
