//! Constant predictions: the scores that any useful model must beat.

use aula_base::{
    Class, Dataset, Features, Labels, Learner, Model, Predictions, Result, Schema, Validate, check,
};
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use crate::limits::check_scores;

/// Predicts the training rows' mean, the constant with the least squared error. It ignores the features.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, ndarray::array};
///
/// let data = Dataset::regression(array![[1.0], [2.0]], array![10.0, 20.0])?;
/// assert_eq!(aula::models::MeanBaseline::new().fit(&data)?.mean(), 15.0);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct MeanBaseline;

impl MeanBaseline {
    /// The baseline, which has no settings.
    pub fn new() -> Self {
        Self
    }
}

impl Learner for MeanBaseline {
    type Target = f64;
    type Model = MeanBaselineModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<MeanBaselineModel> {
        let total = data.total_weight();
        let mean_from = |origin: f64| {
            origin
                + data
                    .target()
                    .iter()
                    .enumerate()
                    .map(|(row, value)| data.weight(row) / total * (value - origin))
                    .sum::<f64>()
        };
        // The second pass removes the rounding of the first.
        let mean = mean_from(mean_from(0.0));
        check::finite("the target's mean", [&mean])?;
        Ok(MeanBaselineModel {
            schema: data.schema().clone(),
            mean,
        })
    }
}

/// The model of [`MeanBaseline`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MeanBaselineModel {
    schema: Schema,
    mean: f64,
}

impl MeanBaselineModel {
    /// The prediction for every row.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The columns of the training rows.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }
}

impl Model for MeanBaselineModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        Ok(Predictions::new(Array1::from_elem(
            features.n_rows(),
            self.mean,
        )))
    }
}

impl Validate for MeanBaselineModel {
    fn validate(&self) -> Result<()> {
        check::consistent(self.mean.is_finite(), "the mean")
    }
}

/// Predicts the commonest class, the constant with the fewest errors. Its probabilities are the classes' shares of the
/// training rows. It ignores the features.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
///
/// let data = Dataset::classification(array![[1.0], [2.0], [3.0]], ["no", "yes", "no"])?;
/// assert_eq!(aula::models::MajorityBaseline::new().fit(&data)?.predict(array![[2.0]])?.get(0), Some("no"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct MajorityBaseline;

impl MajorityBaseline {
    /// The baseline, which has no settings.
    pub fn new() -> Self {
        Self
    }
}

impl Learner for MajorityBaseline {
    type Target = Class;
    type Model = MajorityBaselineModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<MajorityBaselineModel> {
        let total = data.total_weight();
        let shares = data
            .class_totals()
            .into_iter()
            .map(|weight| (weight / total).min(1.0))
            .collect();
        Ok(MajorityBaselineModel {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            shares,
        })
    }
}

/// The model of [`MajorityBaseline`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MajorityBaselineModel {
    schema: Schema,
    classes: Vec<String>,
    shares: Vec<f64>,
}

impl MajorityBaselineModel {
    /// The classes, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each class's share of the training rows.
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    /// The columns of the training rows.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }
}

impl Model for MajorityBaselineModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let probabilities =
            Array2::from_shape_fn((features.n_rows(), self.shares.len()), |(_, class)| {
                self.shares[class]
            });
        Predictions::from_probabilities(&self.classes, probabilities)
    }
}

impl Validate for MajorityBaselineModel {
    fn validate(&self) -> Result<()> {
        let are_shares = self.shares.iter().all(|share| (0.0..=1.0).contains(share))
            && (self.shares.iter().sum::<f64>() - 1.0).abs() < 1e-6;
        check::consistent(
            are_shares && self.shares.len() == self.classes.len(),
            "the classes' shares",
        )?;
        check::consistent(
            Labels::sort_names(self.classes.clone()) == self.classes,
            "the classes",
        )
    }
}
