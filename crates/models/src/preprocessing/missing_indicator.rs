//! Columns that say which numbers are missing.

use aula_base::{
    Column, FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate,
    check,
};
use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use super::output::{are_positions, check_width, dense_features, positions_of};

/// Adds a column of 0 and 1, named `age is missing`, for each column of numbers or dates with a missing training cell.
///
/// Put it before [`Impute`](crate::Impute), so that a model can still tell which cells were filled in. The new columns
/// follow the others.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::{Impute, MissingIndicator};
/// use aula::{Transformer, ndarray::array};
///
/// let (_, filled) = (MissingIndicator::new(), Impute::new()).fit_transform(array![[4.0], [f64::NAN]])?;
/// assert_eq!(filled.values(), array![[4.0, 0.0], [4.0, 1.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct MissingIndicator {}

impl MissingIndicator {
    /// It has no settings.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Transformer for MissingIndicator {
    type Transform = MissingIndicatorTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<MissingIndicatorTransform> {
        let rows = rows.into();
        let schema = rows.features().schema();
        let has_gap = columns_with_gaps(&rows);
        let mut marked = positions_of(schema, &[FeatureKind::Number, FeatureKind::Date]);
        marked.retain(|&position| has_gap[position]);
        Ok(MissingIndicatorTransform {
            schema: schema.clone(),
            marked,
        })
    }
}

/// Whether each column has a missing cell in a row with some weight.
fn columns_with_gaps(rows: &TrainingRows<'_>) -> Vec<bool> {
    let features = rows.features();
    let mut has_gap = vec![false; features.n_columns()];
    if features.is_finite() {
        return has_gap;
    }
    let mut note = |(column, value): (usize, f64)| has_gap[column] |= value.is_nan();
    for row in (0..features.n_rows()).filter(|&row| rows.weight(row) > 0.0) {
        match features.sparse() {
            Some(matrix) => matrix.cells(row).for_each(&mut note),
            None => {
                let cells = features.values().index_axis_move(Axis(0), row);
                cells.iter().copied().enumerate().for_each(&mut note);
            }
        }
    }
    has_gap
}

/// A fitted [`MissingIndicator`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MissingIndicatorTransform {
    schema: Schema,
    /// The positions of the columns that get an indicator.
    marked: Vec<usize>,
}

impl MissingIndicatorTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        if self.marked.is_empty() {
            return Ok(features);
        }
        check_width(
            &features,
            "the indicators of missing cells",
            self.marked.len(),
            "leave out some columns that have missing cells",
        )?;
        let mut values = Array2::zeros((features.n_rows(), self.marked.len()));
        let mut columns = Vec::new();
        for (mut indicator, &position) in values.columns_mut().into_iter().zip(&self.marked) {
            let cells = features.cells_of(position);
            indicator.assign(&cells.mapv(|cell| f64::from(cell.is_nan())));
            let name = self.schema.columns()[position].name();
            columns.push(Column::number(format!("{name} is missing")));
        }
        Features::join(&[features, dense_features(values, columns)?])
    }
}

impl Transform for MissingIndicatorTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for MissingIndicatorTransform {
    fn validate(&self) -> Result<()> {
        check::consistent(
            are_positions(&self.marked, &self.schema),
            "the columns whose missing cells are marked",
        )
    }
}
