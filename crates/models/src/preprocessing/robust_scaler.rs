//! Scaling that outliers neither steer nor survive.

use aula_base::{
    FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check,
};
use serde::{Deserialize, Serialize};

use super::output::{map_rows, positions_of};
use super::statistics::{SortedCells, weights_of};

const SCALED_KINDS: [FeatureKind; 2] = [FeatureKind::Number, FeatureKind::Date];

/// Scales each number by its column's median and quartiles, then bends large values smoothly towards a limit.
///
/// With z = (value − median)/(upper quartile − lower quartile), as in scikit-learn's `RobustScaler`, the result is
/// z/√(1 + (z/limit)²). Small values hardly move and the order is kept, but one wild cell cannot dominate a distance
/// or a gradient. Where the quartiles are equal the scale is half the range, and a constant column's is 1.
///
/// Missing cells stay missing, categories and texts pass through, and the result is dense.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, models::RobustScaler, ndarray::array};
///
/// let (_, scaled) = RobustScaler::new().fit_transform(array![[1.0], [2.0], [3.0], [4.0], [1e6]])?;
/// assert_eq!(scaled.values()[[2, 0]], 0.0);
/// assert!(scaled.values()[[4, 0]] < 3.0);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct RobustScaler {
    limit: f64,
}

impl RobustScaler {
    /// A scaler whose results lie between −3 and 3.
    pub fn new() -> Self {
        Self { limit: 3.0 }
    }

    /// The size that the results approach and never pass.
    #[must_use]
    pub fn limit(mut self, limit: f64) -> Self {
        self.limit = limit;
        self
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<RobustScalerTransform> {
        check::positive("limit", self.limit)?;
        weights_of(rows)?;
        // The output is dense, so sparse features that are too large for that are refused before the work.
        rows.features().try_values()?;
        let schema = rows.features().schema();
        let mut medians = Vec::new();
        let mut scales = Vec::new();
        for position in positions_of(schema, &SCALED_KINDS) {
            let cells = SortedCells::of(rows, position)?;
            medians.push(cells.as_ref().map_or(0.0, |cells| cells.quantile(0.5)));
            scales.push(cells.as_ref().map_or(1.0, spread));
        }
        Ok(RobustScalerTransform {
            schema: schema.clone(),
            medians,
            scales,
            limit: self.limit,
        })
    }
}

fn spread(cells: &SortedCells) -> f64 {
    let between_quartiles = cells.quantile(0.75) - cells.quantile(0.25);
    let half_range = cells.quantile(1.0) / 2.0 - cells.quantile(0.0) / 2.0;
    // A spread within the rounding of the values is no spread, and must not be magnified.
    let rounding = 8.0 * f64::EPSILON * cells.quantile(0.5).abs();
    [between_quartiles, half_range]
        .into_iter()
        .find(|&spread| spread > rounding && spread.is_finite())
        .unwrap_or(1.0)
}

impl Default for RobustScaler {
    fn default() -> Self {
        Self::new()
    }
}

impl Transformer for RobustScaler {
    type Transform = RobustScalerTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<RobustScalerTransform> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`RobustScaler`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RobustScalerTransform {
    schema: Schema,
    medians: Vec<f64>,
    scales: Vec<f64>,
    limit: f64,
}

impl RobustScalerTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The median of each column of numbers or dates.
    pub fn medians(&self) -> &[f64] {
        &self.medians
    }

    /// What each of those columns is divided by.
    pub fn scales(&self) -> &[f64] {
        &self.scales
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        let positions = positions_of(&self.schema, &SCALED_KINDS);
        let values = map_rows(&features, features.n_columns(), |row, scaled| {
            scaled.copy_from_slice(row);
            for (at, &position) in positions.iter().enumerate() {
                // An infinite cell is a mistake, and stays for the learner to refuse.
                if row[position].is_finite() {
                    let z = (row[position] - self.medians[at]) / self.scales[at];
                    scaled[position] = clip_smoothly(z, self.limit);
                }
            }
        })?;
        features.with_values(values)
    }
}

#[inline]
fn clip_smoothly(z: f64, limit: f64) -> f64 {
    // Beyond this the result is the limit to the last digit, and the square could overflow.
    const FAR: f64 = 1e10;
    let ratio = (z / limit).clamp(-FAR, FAR);
    limit * (ratio / (1.0 + ratio * ratio).sqrt())
}

impl Transform for RobustScalerTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for RobustScalerTransform {
    fn validate(&self) -> Result<()> {
        let count = positions_of(&self.schema, &SCALED_KINDS).len();
        check::consistent(
            self.medians.len() == count && self.scales.len() == count,
            "the robust scaler's size",
        )?;
        check::consistent(
            self.limit > 0.0 && self.scales.iter().all(|&scale| scale > 0.0),
            "the robust scaler's scales",
        )
    }
}
