//! The two learners, and their setters.

use aula_base::{Class, Dataset, Learner, Result};

use crate::fitting::{fit_each, fit_with_validation};
use crate::loss::BoostingLoss;
use crate::models::{GradientBoostingClassifierModel, GradientBoostingRegressorModel};
use crate::monotone::Monotone;
use crate::predictor::Predictor;
use crate::settings::Settings;

/// Gradient-boosted trees for classes, by the log loss: logistic for two classes, and softmax for more.
///
/// It starts from the classes' shares and adds small trees, each fitted to what the earlier ones still get wrong. It
/// takes missing cells and categories as they are, and the columns need no scaling.
///
/// Unless [`trees`](Self::trees) is set, it first finds the best number of rounds on a fifth of the rows that it holds
/// out, and then runs that many on all the rows. The fifth is the latest rows if the dataset has times, and whole
/// groups if it has groups.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_boosting as models; }
/// use aula::models::GradientBoostingClassifier;
/// use aula::{Dataset, Learner, Model, ndarray::Array2};
///
/// let areas = Array2::from_shape_fn((100, 1), |(row, _)| 2.0 * row as f64);
/// let data = Dataset::classification(&areas, areas.column(0).mapv(|area| area > 100.0))?;
/// let model = GradientBoostingClassifier::new().trees(20).fit(&data)?;
/// assert_eq!(model.predict(&data)?.get(70), Some("true"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct GradientBoostingClassifier(Settings);

/// Gradient-boosted trees for quantities, by the squared error or another [`BoostingLoss`].
///
/// It takes its columns and chooses its number of rounds as [`GradientBoostingClassifier`] does. Like any tree, it
/// does not continue a trend past the range of its training rows.
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct GradientBoostingRegressor(Settings);

impl GradientBoostingClassifier {
    /// Sets whether three or more classes share one tree a round, whose leaves hold a value for each. By default each
    /// class has a tree of its own. A shared tree is far quicker with many classes, and wants more leaves and rounds.
    pub fn shared_trees(self, shared_trees: bool) -> Self {
        Self(Settings {
            shared_trees,
            ..self.0
        })
    }

    fn model(
        data: &Dataset<Class>,
        predictor: Predictor,
    ) -> Result<GradientBoostingClassifierModel> {
        Ok(GradientBoostingClassifierModel {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            trained: data.present_classes()?,
            predictor,
        })
    }
}

impl GradientBoostingRegressor {
    /// Sets the loss. The default is the squared error.
    pub fn loss(self, loss: BoostingLoss) -> Self {
        Self(Settings { loss, ..self.0 })
    }

    fn model(data: &Dataset<f64>, predictor: Predictor) -> Result<GradientBoostingRegressorModel> {
        Ok(GradientBoostingRegressorModel {
            schema: data.schema().clone(),
            predictor,
        })
    }
}

macro_rules! of_both_learners {
    ($($Learner:ident: $Target:ty => $Model:ident),*) => {$(
        impl $Learner {
            /// Trees of up to 31 leaves at a learning rate of 0.1, with early stopping.
            pub fn new() -> Self {
                Self::default()
            }

            /// Runs exactly this many rounds, at most 100,000, with no early stopping.
            pub fn trees(self, n_rounds: usize) -> Self {
                Self(Settings { trees: Some(n_rounds), ..self.0 })
            }

            /// Sets the most rounds that early stopping tries. The default is 2,000.
            pub fn max_trees(self, max_trees: usize) -> Self {
                Self(Settings { max_trees, ..self.0 })
            }

            /// Sets how many rounds without progress on the held-out rows end the fit. The default is 4 over the
            /// learning rate, but from 20 to 400.
            pub fn patience(self, n_rounds: usize) -> Self {
                Self(Settings { patience: Some(n_rounds), ..self.0 })
            }

            /// Sets the share of its step that each tree takes: above 0 and at most 1. A lower rate needs more rounds
            /// and usually predicts a little better.
            pub fn learning_rate(self, learning_rate: f64) -> Self {
                Self(Settings { learning_rate, ..self.0 })
            }

            /// Sets the most leaves of a tree, from 2 to 256.
            pub fn leaves(self, leaves: usize) -> Self {
                Self(Settings { leaves, ..self.0 })
            }

            /// Sets the fewest rows in a leaf, counted by weight. The default is 20, or a fiftieth of all the rows if
            /// that is less.
            pub fn min_leaf(self, min_leaf: usize) -> Self {
                Self(Settings { min_leaf: Some(min_leaf), ..self.0 })
            }

            /// Sets λ in a leaf's step, −Σ gradient / (Σ Hessian + λ), which shrinks small leaves most. The default is 1.
            pub fn l2(self, l2: f64) -> Self {
                Self(Settings { l2, ..self.0 })
            }

            /// Sets each row's chance of helping to choose a tree's splits. The default is 1.
            pub fn row_fraction(self, row_fraction: f64) -> Self {
                Self(Settings { row_fraction, ..self.0 })
            }

            /// Sets the share of the columns, rounded up, that is drawn for each tree. The default is 1.
            pub fn column_fraction(self, column_fraction: f64) -> Self {
                Self(Settings { column_fraction, ..self.0 })
            }

            /// Sets the most bins of a column of numbers, from 2 to the default of 255. Fewer are quicker and coarser.
            pub fn bins(self, bins: usize) -> Self {
                Self(Settings { bins, ..self.0 })
            }

            /// Sets whether each column offers one cut at random, instead of its best. That gives a smoother model,
            /// in more rounds.
            pub fn random_splits(self, random_splits: bool) -> Self {
                Self(Settings { random_splits, ..self.0 })
            }

            /// Adds noise to the choice among columns, so that near ties are spread over them. At 1, it is about as
            /// large as a split's score is by chance. The default is 0.
            pub fn split_noise(self, split_noise: f64) -> Self {
                Self(Settings { split_noise, ..self.0 })
            }

            /// Sets whether all the leaves at one depth take the same split, which guards against overfitting a small
            /// table. The most leaves are then rounded down to a power of two.
            pub fn symmetric(self, symmetric: bool) -> Self {
                Self(Settings { symmetric, ..self.0 })
            }

            /// Lets the prediction move one way only as this column of numbers rises. It needs a quantity or two classes.
            pub fn monotone(mut self, column: impl Into<String>, direction: Monotone) -> Self {
                self.0.monotone.push((column.into(), direction));
                self
            }

            /// Sets the seed, which draws the held-out rows and any samples. The default is 42.
            pub fn seed(self, seed: u32) -> Self {
                Self(Settings { seed, ..self.0 })
            }

            /// Fits to `training` alone, and stops early on `validation`. The model keeps the rounds up to the best
            /// one, or all of them if [`trees`](Self::trees) is set.
            ///
            /// The validation rows have chosen the round, so a score on them is slightly flattering.
            pub fn fit_with_validation(&self, training: &Dataset<$Target>, validation: &Dataset<$Target>) -> Result<$Model> {
                Self::model(training, fit_with_validation(&self.0, training, validation)?)
            }
        }

        impl Learner for $Learner {
            type Target = $Target;
            type Model = $Model;

            fn fit(&self, data: &Dataset<$Target>) -> Result<$Model> {
                Self::fit_each(&[self], data).swap_remove(0)
            }

            fn fit_each(candidates: &[&Self], data: &Dataset<$Target>) -> Vec<Result<$Model>> {
                let settings: Vec<&Settings> = candidates.iter().map(|candidate| &candidate.0).collect();
                let predictors = fit_each(&settings, data).into_iter();
                predictors.map(|predictor| Self::model(data, predictor?)).collect()
            }
        }
    )*};
}

of_both_learners!(
    GradientBoostingClassifier: Class => GradientBoostingClassifierModel,
    GradientBoostingRegressor: f64 => GradientBoostingRegressorModel
);
