//! Standardising columns.

use aula_base::{Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check};
use serde::{Deserialize, Serialize};

use super::output::{check_width, map_rows};
use super::statistics::{column_moments, weights_of};

/// Replaces each value by (value − mean)/sd, with the training rows' mean and population standard deviation.
///
/// A constant column has a scale of 1. Sparse features stay sparse if [`centre`](Self::centre) is off; centring
/// fills in their zeros, and so is refused past the cell limit.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, ndarray::array};
///
/// let (_, scaled) = aula::models::StandardScaler::new().fit_transform(array![[10.0], [30.0]])?;
/// assert_eq!(scaled.values(), array![[-1.0], [1.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct StandardScaler {
    centre: bool,
}

impl StandardScaler {
    /// A scaler that centres and scales.
    pub fn new() -> Self {
        Self { centre: true }
    }

    /// Whether to subtract the means, as by default. A model with no intercept needs its zeros left in place.
    #[must_use]
    pub fn centre(mut self, centre: bool) -> Self {
        self.centre = centre;
        self
    }
}

impl Default for StandardScaler {
    fn default() -> Self {
        Self::new()
    }
}

impl Transformer for StandardScaler {
    type Transform = StandardScalerTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<StandardScalerTransform> {
        StandardScalerTransform::fitted(&rows.into(), self.centre)
    }
}

/// A fitted [`StandardScaler`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StandardScalerTransform {
    schema: Schema,
    means: Vec<f64>,
    scales: Vec<f64>,
}

impl StandardScalerTransform {
    fn fitted(rows: &TrainingRows<'_>, centre: bool) -> Result<Self> {
        let features = rows.features();
        let weights = weights_of(rows)?;
        features.require_finite()?;
        let moments = column_moments(features, &weights)?;
        let mut scales = moments.deviations;
        for (scale, mean) in scales.iter_mut().zip(&moments.means) {
            // A spread within the rounding of the values is no spread, and must not be magnified.
            if *scale <= 8.0 * f64::EPSILON * mean.abs() {
                *scale = 1.0;
            }
        }
        let mut means = moments.means;
        if !centre {
            means.fill(0.0);
        }
        Ok(Self {
            schema: features.schema().clone(),
            means,
            scales,
        })
    }

    /// What is subtracted from each column: its mean, or 0 without centring.
    pub fn means(&self) -> &[f64] {
        &self.means
    }

    /// What each column is then divided by.
    pub fn scales(&self) -> &[f64] {
        &self.scales
    }

    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        features.require_finite()?;
        if let Some(matrix) = features.sparse()
            && self.means.iter().all(|&mean| mean == 0.0)
        {
            let scaled = matrix.map_stored(|column, value| value / self.scales[column]);
            return Features::from_sparse(scaled, self.schema.clone());
        }
        check_width(
            &features,
            "the centred columns",
            features.n_columns(),
            "keep them sparse with `StandardScaler::centre(false)`",
        )?;
        let scaled = map_rows(&features, features.n_columns(), |row, scaled| {
            let moments = self.means.iter().zip(&self.scales);
            for ((scaled, value), (mean, scale)) in scaled.iter_mut().zip(row).zip(moments) {
                *scaled = (value - mean) / scale;
            }
        })?;
        features.with_values(scaled)
    }
}

impl Transform for StandardScalerTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for StandardScalerTransform {
    fn validate(&self) -> Result<()> {
        let count = self.schema.n_columns();
        check::consistent(
            self.means.len() == count && self.scales.len() == count,
            "the scaler's size",
        )?;
        check::consistent(
            self.scales.iter().all(|scale| *scale > 0.0),
            "the scaler's scales",
        )
    }
}
