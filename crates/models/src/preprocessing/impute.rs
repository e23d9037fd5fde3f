//! Filling missing cells.

use aula_base::{Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check};
use serde::{Deserialize, Serialize};

use super::{level_totals, map_rows, weights_of};
use crate::design::{Moments, RowWeights};

/// Fills each missing cell (NaN) with its column's mean in the training rows, or a category's commonest level.
///
/// A column of numbers with no value at all is filled with 0.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, ndarray::array};
///
/// let (_, filled) = aula::models::Impute::new().fit_transform(array![[1.0], [f64::NAN], [3.0]])?;
/// assert_eq!(filled.values(), array![[1.0], [2.0], [3.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Impute {
    by_median: bool,
}

impl Impute {
    /// Fills numbers with their mean.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills numbers with their median, which a few extreme values do not move.
    #[must_use]
    pub fn median(mut self) -> Self {
        self.by_median = true;
        self
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<ImputeTransform> {
        let (features, weights) = (rows.features(), weights_of(rows)?);
        // With nothing missing, one quick pass gives every mean.
        let means = (!self.by_median && features.is_finite())
            .then(|| Moments::of(features, &weights).means);
        let fill = |column: usize| {
            let name = features.schema().columns()[column].name();
            if let Some(levels) = features.schema().columns()[column].levels() {
                let totals = level_totals(rows, column, levels.len());
                return Ok((0..levels.len())
                    .rev()
                    .max_by(|&a, &b| totals[a].total_cmp(&totals[b]))
                    .map(|level| level as f64));
            }
            if let Some(mean) = means
                .as_ref()
                .map(|means| means[column])
                .filter(|mean| mean.is_finite())
            {
                return Ok(Some(mean));
            }
            let cells = features.values().column(column).to_vec();
            check::finite(
                &format!("column `{name}`"),
                cells
                    .iter()
                    .map(|cell| if cell.is_nan() { &0.0 } else { cell }),
            )?;
            Ok(Some(self.typical_value(&cells, &weights)))
        };
        Ok(ImputeTransform {
            schema: features.schema().clone(),
            fills: (0..features.n_columns()).map(fill).collect::<Result<_>>()?,
        })
    }

    fn typical_value(&self, cells: &[f64], weights: &RowWeights<'_>) -> f64 {
        let weighted = cells
            .iter()
            .enumerate()
            .map(|(row, &value)| (value, weights.of_row(row)));
        let mut known: Vec<(f64, f64)> = weighted
            .filter(|(value, weight)| !value.is_nan() && *weight > 0.0)
            .collect();
        let Some(&(first, _)) = known.first() else {
            return 0.0;
        };
        let total: f64 = known.iter().map(|(_, weight)| weight).sum();
        if !self.by_median {
            // Measured from a value of the column, the mean of a constant one is exact.
            return first
                + known
                    .iter()
                    .map(|(value, weight)| weight / total * value - weight / total * first)
                    .sum::<f64>();
        }
        known.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let halfway = |values: &mut dyn Iterator<Item = &(f64, f64)>| {
            let mut passed = 0.0;
            let reaches_half = |(_, weight): &&(f64, f64)| {
                passed += weight;
                passed >= total / 2.0
            };
            values
                .filter(reaches_half)
                .map(|(value, _)| *value)
                .next()
                .unwrap_or(first)
        };
        halfway(&mut known.iter()).midpoint(halfway(&mut known.iter().rev()))
    }
}

impl Transformer for Impute {
    type Transform = ImputeTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<ImputeTransform> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`Impute`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ImputeTransform {
    schema: Schema,
    fills: Vec<Option<f64>>,
}

impl ImputeTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// What fills each column: a number, or a level's position. A category with no level has none.
    pub fn fills(&self) -> &[Option<f64>] {
        &self.fills
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        if features.is_finite() {
            return Ok(features);
        }
        map_rows(&features, features.schema().clone(), |row, filled| {
            for ((filled, &value), fill) in filled.iter_mut().zip(row).zip(&self.fills) {
                *filled = fill.filter(|_| value.is_nan()).unwrap_or(value);
            }
        })
    }
}

impl Transform for ImputeTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for ImputeTransform {
    fn validate(&self) -> Result<()> {
        check::consistent(
            self.fills.len() == self.schema.n_columns(),
            "the values that fill missing cells",
        )
    }
}
