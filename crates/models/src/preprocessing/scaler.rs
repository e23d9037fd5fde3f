//! Standardising columns.

use aula_base::{Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check};
use serde::{Deserialize, Serialize};

use super::{map_rows, weights_of};
use crate::design::Moments;
use crate::solvers::not_finite;

/// Replaces each value by (value − mean)/sd, with the training rows' mean and population standard deviation.
///
/// A constant column has a scale of 1.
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
        features.require_no_categories()?;
        let Moments { means, deviations } = Moments::of(features, &weights_of(rows)?);
        if !means
            .iter()
            .chain(&deviations)
            .all(|value| value.is_finite())
        {
            return Err(not_finite(features));
        }
        // A spread within the rounding of the values is no spread, and must not be magnified.
        let scale = |(mean, &deviation): (&f64, &f64)| {
            if deviation > 8.0 * f64::EPSILON * mean.abs() {
                deviation
            } else {
                1.0
            }
        };
        let scales: Vec<f64> = means.iter().zip(&deviations).map(scale).collect();
        Ok(Self {
            schema: features.schema().clone(),
            means: if centre {
                means
            } else {
                vec![0.0; scales.len()]
            },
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
        map_rows(
            &self.schema.align_numbers(features)?,
            self.schema.clone(),
            |row, scaled| {
                for ((scaled, value), (mean, scale)) in scaled
                    .iter_mut()
                    .zip(row)
                    .zip(self.means.iter().zip(&self.scales))
                {
                    *scaled = (value - mean) / scale;
                }
            },
        )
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
