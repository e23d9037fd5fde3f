//! Filling missing cells.

use aula_base::{
    FeatureKind, Features, Result, Schema, SparseMatrix, TrainingRows, Transform, Transformer,
    Validate, check,
};
use serde::{Deserialize, Serialize};

use super::output::map_rows;
use super::statistics::{column_moments, known_cells, level_totals, refuse_infinite, weights_of};

/// Fills each missing cell (NaN) with its column's mean in the training rows, or a category's commonest level.
///
/// A column of numbers with no value at all is filled with 0. A missing text stays missing, and sparse features stay
/// sparse.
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
        let features = rows.features();
        let weights = weights_of(rows)?;
        let typical_values = if !self.by_median && features.is_finite() {
            // With nothing missing, one quick pass gives every mean.
            column_moments(features, &weights)?.means
        } else {
            self.typical_values(rows, weights.total())?
        };
        let mut fills = Vec::new();
        for (position, column) in features.schema().columns().iter().enumerate() {
            fills.push(match column.levels() {
                Some(levels) => commonest_level(&level_totals(rows, position, levels.len())),
                None if column.kind() == FeatureKind::Text => None,
                None => Some(typical_values[position]),
            });
        }
        Ok(ImputeTransform {
            schema: features.schema().clone(),
            fills,
        })
    }

    fn typical_values(&self, rows: &TrainingRows<'_>, total_weight: f64) -> Result<Vec<f64>> {
        let features = rows.features();
        let by_column = features.sparse().map(SparseMatrix::transposed);
        let by_column = by_column.transpose()?;
        let mut values = Vec::new();
        for column in 0..features.n_columns() {
            let known = match &by_column {
                Some(by_column) => known_sparse_cells(rows, by_column, column, total_weight)?,
                None => known_cells(rows, column)?,
            };
            values.push(if known.is_empty() {
                0.0
            } else if self.by_median {
                median(known)
            } else {
                mean(&known)
            });
        }
        Ok(values)
    }
}

/// The same as [`known_cells`], with all of a sparse column's zeros as one cell.
fn known_sparse_cells(
    rows: &TrainingRows<'_>,
    by_column: &SparseMatrix,
    column: usize,
    total_weight: f64,
) -> Result<Vec<(f64, f64)>> {
    let mut known = Vec::new();
    let mut weight_of_zeros = total_weight;
    for (row, value) in by_column.cells(column) {
        refuse_infinite(rows.features(), column, row, value)?;
        weight_of_zeros -= rows.weight(row);
        if !value.is_nan() && rows.weight(row) > 0.0 {
            known.push((value, rows.weight(row)));
        }
    }
    if weight_of_zeros > 0.0 {
        known.push((0.0, weight_of_zeros));
    }
    Ok(known)
}

/// A tie goes to the first level.
fn commonest_level(totals: &[f64]) -> Option<f64> {
    let last_first = (0..totals.len()).rev();
    let commonest = last_first.max_by(|&a, &b| totals[a].total_cmp(&totals[b]))?;
    Some(commonest as f64)
}

/// The mean of some values, each with its weight.
fn mean(known: &[(f64, f64)]) -> f64 {
    let total: f64 = known.iter().map(|(_, weight)| weight).sum();
    // Measured from a value of the column, the mean of a constant one is exact.
    let (first, _) = known[0];
    let mut shift = 0.0;
    for (value, weight) in known {
        let share = weight / total;
        shift += share * value - share * first;
    }
    first + shift
}

/// The median of some values, each with its weight.
fn median(mut known: Vec<(f64, f64)>) -> f64 {
    let total: f64 = known.iter().map(|(_, weight)| weight).sum();
    known.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let from_below = value_reaching(total / 2.0, known.iter());
    let from_above = value_reaching(total / 2.0, known.iter().rev());
    from_below.midpoint(from_above)
}

/// The value at which the running sum of the weights reaches `goal`.
fn value_reaching<'a>(goal: f64, cells: impl Iterator<Item = &'a (f64, f64)>) -> f64 {
    let mut passed = 0.0;
    let mut reached = 0.0;
    for &(value, weight) in cells {
        passed += weight;
        reached = value;
        if passed >= goal {
            break;
        }
    }
    reached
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

    /// What fills each column: a number, or a level's position. A text, or a category with no level, has none.
    pub fn fills(&self) -> &[Option<f64>] {
        &self.fills
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        if features.is_finite() {
            return Ok(features);
        }
        if let Some(matrix) = features.sparse() {
            let filled = matrix.map_stored(|column, value| self.filled(column, value));
            return features.with_sparse_values(filled);
        }
        let filled = map_rows(&features, features.n_columns(), |row, filled| {
            for (column, &value) in row.iter().enumerate() {
                filled[column] = self.filled(column, value);
            }
        })?;
        features.with_values(filled)
    }

    #[inline]
    fn filled(&self, column: usize, value: f64) -> f64 {
        if value.is_nan() {
            self.fills[column].unwrap_or(value)
        } else {
            value
        }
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
