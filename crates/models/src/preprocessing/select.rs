//! Keeping the columns that, each on its own, say most about the target.

use aula_base::{
    Error, Features, Labels, Result, Schema, TargetView, TrainingRows, Transform, Transformer,
    Validate, check,
};
use ndarray::{Array1, Axis};
use serde::{Deserialize, Serialize};

use super::statistics::{column_moments, weights_of};
use crate::design::{Moments, RowWeights};
use crate::solvers::not_finite;

/// Keeps the columns with the highest F statistics against the target, in their first order.
///
/// The statistic is one-way ANOVA's for classes, and a simple regression's for a quantity: scikit-learn's `SelectKBest`
/// with `f_classif` or `f_regression`. It reads the target, so cross-validate it inside a pipeline.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Transformer, ndarray::array};
///
/// let data = Dataset::regression(array![[5.0, 1.0], [1.0, 2.0], [4.0, 3.1]], array![1.0, 2.0, 3.0])?;
/// assert_eq!(aula::models::SelectBest::new(1).fit(&data)?.kept(), [1]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SelectBest {
    count: usize,
}

impl SelectBest {
    /// Keeps `count` columns, or all if there are fewer.
    pub fn new(count: usize) -> Self {
        Self { count }
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<SelectBestTransform> {
        check::at_least("count", self.count, 1)?;
        let features = rows.features();
        let weights = weights_of(rows)?;
        features.require_finite()?;
        let moments = column_moments(features, &weights)?;
        let explained = match rows.target() {
            Some(TargetView::Classes(labels)) => {
                explained_by_classes(features, &moments, labels, &weights)
            }
            Some(TargetView::Quantities(target)) => {
                explained_by_line(features, &moments, target, &weights)?
            }
            None => {
                return Err(Error::InvalidData(
                    "selecting columns needs a target; fit `SelectBest` to a `Dataset`".into(),
                ));
            }
        };
        let mut deviations = explained.deviations.iter().chain(&moments.deviations);
        if !deviations.all(|value| value.is_finite()) {
            return Err(not_finite(features));
        }
        let shares = explained.shares_of_variance(&moments);

        let mut worst_first: Vec<usize> = (0..shares.len()).collect();
        worst_first.sort_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        let mut kept = worst_first.split_off(shares.len().saturating_sub(self.count));
        kept.sort_unstable();

        let residual_degrees = (weights.total() - explained.degrees_of_freedom - 1.0).max(0.0);
        let degrees_ratio = residual_degrees / explained.degrees_of_freedom.max(1.0);
        let f_statistic = |share: &f64| share / (1.0 - share).max(f64::EPSILON) * degrees_ratio;
        Ok(SelectBestTransform {
            schema: features.schema().clone(),
            statistics: shares.iter().map(f_statistic).collect(),
            kept,
        })
    }
}

/// The part of each column's spread that goes with the target.
struct Explained {
    /// Each column's standard deviation of that part, with either sign.
    deviations: Vec<f64>,
    degrees_of_freedom: f64,
}

impl Explained {
    /// Each column's R² against the target; 0 for a constant column.
    fn shares_of_variance(&self, moments: &Moments) -> Vec<f64> {
        let mut shares = vec![0.0; self.deviations.len()];
        for (column, &deviation) in moments.deviations.iter().enumerate() {
            if deviation > 0.0 {
                shares[column] = (self.deviations[column] / deviation).powi(2).min(1.0);
            }
        }
        shares
    }
}

/// The standard deviation of each column's class means.
fn explained_by_classes(
    features: &Features,
    moments: &Moments,
    labels: &Labels,
    weights: &RowWeights<'_>,
) -> Explained {
    let mut rows_of_classes = vec![Vec::new(); labels.n_classes()];
    for (row, &class) in labels.codes().iter().enumerate() {
        rows_of_classes[class as usize].push((row, weights.of_row(row)));
    }
    let mut deviations = vec![0.0_f64; features.n_columns()];
    let mut n_present = 0.0;
    for rows in rows_of_classes {
        let class_total: f64 = rows.iter().map(|(_, weight)| weight).sum();
        if class_total == 0.0 {
            continue;
        }
        n_present += 1.0;
        let divisor = (class_total * weights.total()).sqrt();
        let sums = sum_centred_rows(features, &moments.means, &rows);
        for (deviation, sum) in deviations.iter_mut().zip(sums) {
            *deviation = deviation.hypot(sum / divisor);
        }
    }
    Explained {
        deviations,
        degrees_of_freedom: n_present - 1.0,
    }
}

/// Each column's covariance with the standardised target.
fn explained_by_line(
    features: &Features,
    moments: &Moments,
    target: &Array1<f64>,
    weights: &RowWeights<'_>,
) -> Result<Explained> {
    let target_column = Features::from(target.view().insert_axis(Axis(1)));
    let of_target = column_moments(&target_column, weights)?;
    let target_mean = of_target.means[0];
    let target_deviation = of_target.deviations[0];
    let mut rows = Vec::new();
    if target_deviation != 0.0 {
        for (row, value) in target.iter().enumerate() {
            let share = weights.of_row(row) / weights.total();
            rows.push((row, share * (value - target_mean) / target_deviation));
        }
    }
    Ok(Explained {
        deviations: sum_centred_rows(features, &moments.means, &rows),
        degrees_of_freedom: 1.0,
    })
}

/// The sum of factor × (row − means) over some pairs of a row and its factor.
fn sum_centred_rows(features: &Features, means: &[f64], rows: &[(usize, f64)]) -> Vec<f64> {
    let mut sums = vec![0.0; features.n_columns()];
    let Some(matrix) = features.sparse() else {
        let values = features.values();
        for &(row, factor) in rows {
            for (column, cell) in values.row(row).iter().enumerate() {
                sums[column] += factor * (cell - means[column]);
            }
        }
        return sums;
    };
    // Centring each row would fill in its zeros, so the means come off at the end.
    for &(row, factor) in rows {
        for (column, cell) in matrix.cells(row) {
            sums[column] += factor * cell;
        }
    }
    let total: f64 = rows.iter().map(|(_, factor)| factor).sum();
    for (sum, mean) in sums.iter_mut().zip(means) {
        *sum -= total * mean;
    }
    sums
}

impl Transformer for SelectBest {
    type Transform = SelectBestTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<SelectBestTransform> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`SelectBest`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SelectBestTransform {
    schema: Schema,
    statistics: Vec<f64>,
    kept: Vec<usize>,
}

impl SelectBestTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Each column's F statistic; 0 for a constant one.
    pub fn statistics(&self) -> &[f64] {
        &self.statistics
    }

    /// The positions of the columns that it keeps.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }
}

impl Transform for SelectBestTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.schema
            .align(&features.into())?
            .select_columns(&self.kept)
    }
}

impl Validate for SelectBestTransform {
    fn validate(&self) -> Result<()> {
        check::consistent(
            self.kept
                .iter()
                .all(|&column| column < self.schema.n_columns()),
            "the selected columns",
        )
    }
}
