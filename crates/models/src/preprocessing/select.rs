//! Keeping the columns that, each on its own, say most about the target.

use aula_base::{
    Error, Features, Labels, Result, Schema, TargetView, TrainingRows, Transform, Transformer,
    Validate, check,
};
use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};

use super::weights_of;
use crate::design::{Moments, RowWeights};
use crate::solvers::not_finite;

/// Keeps the columns with the highest F statistics against the target, in their first order.
///
/// The statistic is one-way ANOVA's for classes, and a simple regression's for a quantity: scikit-learn's `SelectKBest`
/// with `f_classif` or `f_regression`. It reads the target, so cross-validate it inside a pipeline.
///
/// ```
/// use aula_base::{Dataset, Transformer, ndarray::array};
///
/// let data = Dataset::regression(array![[5.0, 1.0], [1.0, 2.0], [4.0, 3.1]], array![1.0, 2.0, 3.0])?;
/// assert_eq!(aula_models::SelectBest::new(1).fit(&data)?.kept(), [1]);
/// # Ok::<(), aula_base::Error>(())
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
        let (features, weights) = (rows.features(), weights_of(rows)?);
        features.require_numbers()?;
        let moments = Moments::of(features, &weights);
        let (explained, degrees) = match rows.target() {
            Some(TargetView::Classes(labels)) => {
                explained_by_classes(features, &moments, labels, &weights)
            }
            Some(TargetView::Quantities(target)) => {
                (explained_by_line(features, &moments, target, &weights), 1.0)
            }
            None => {
                return Err(Error::InvalidData(
                    "selecting columns needs a target; fit `SelectBest` to a `Dataset`".into(),
                ));
            }
        };
        if !explained
            .iter()
            .chain(&moments.deviations)
            .all(|value| value.is_finite())
        {
            return Err(not_finite(features));
        }
        let share = |(explained, &deviation): (&f64, &f64)| {
            if deviation > 0.0 {
                (explained / deviation).powi(2).min(1.0)
            } else {
                0.0
            }
        };
        let shares: Vec<f64> = explained
            .iter()
            .zip(&moments.deviations)
            .map(share)
            .collect();

        let mut worst_first: Vec<usize> = (0..shares.len()).collect();
        worst_first.sort_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        let mut kept = worst_first.split_off(shares.len().saturating_sub(self.count));
        kept.sort_unstable();
        let degrees_ratio = (weights.total() - degrees - 1.0).max(0.0) / degrees.max(1.0);
        let statistics = shares
            .iter()
            .map(|share| share / (1.0 - share).max(f64::EPSILON) * degrees_ratio)
            .collect();
        Ok(SelectBestTransform {
            schema: features.schema().clone(),
            statistics,
            kept,
        })
    }
}

/// The standard deviation of each column's class means, and their degrees of freedom.
fn explained_by_classes(
    features: &Features,
    moments: &Moments,
    labels: &Labels,
    weights: &RowWeights<'_>,
) -> (Vec<f64>, f64) {
    let mut sums = Array2::<f64>::zeros((labels.n_classes(), features.n_columns()));
    let mut totals = vec![0.0; labels.n_classes()];
    for (row, (cells, &class)) in features
        .values()
        .rows()
        .into_iter()
        .zip(labels.codes())
        .enumerate()
    {
        totals[class as usize] += weights.of_row(row);
        for ((sum, cell), mean) in sums
            .row_mut(class as usize)
            .iter_mut()
            .zip(cells)
            .zip(&moments.means)
        {
            *sum += weights.of_row(row) * (cell - mean);
        }
    }
    let present: Vec<usize> = (0..totals.len())
        .filter(|&class| totals[class] > 0.0)
        .collect();
    let deviation = |column: usize| {
        let parts = present
            .iter()
            .map(|&class| sums[[class, column]] / (totals[class] * weights.total()).sqrt());
        parts.fold(0.0, f64::hypot)
    };
    (
        (0..features.n_columns()).map(deviation).collect(),
        present.len() as f64 - 1.0,
    )
}

/// Each column's covariance with the standardised target.
fn explained_by_line(
    features: &Features,
    moments: &Moments,
    target: &Array1<f64>,
    weights: &RowWeights<'_>,
) -> Vec<f64> {
    let of_target = Moments::of(&Features::from(target.view().insert_axis(Axis(1))), weights);
    let mut covariances = vec![0.0; features.n_columns()];
    if of_target.deviations[0] == 0.0 {
        return covariances;
    }
    for (row, cells) in features.values().rows().into_iter().enumerate() {
        let factor = weights.of_row(row) / weights.total() * (target[row] - of_target.means[0])
            / of_target.deviations[0];
        for ((covariance, cell), mean) in covariances.iter_mut().zip(cells).zip(&moments.means) {
            *covariance += factor * (cell - mean);
        }
    }
    covariances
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
