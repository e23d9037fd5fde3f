//! What differs between a study of classes and one of quantities.

mod classes;
mod quantities;

use aula_base::{Dataset, Finding, Predictions, Result, Target};
use aula_data::Task;
use aula_eval::{Intervals, Metric, OutOfFold};

pub(super) use classes::Classes;
pub(super) use quantities::Quantities;

use super::signal::Signal;
use super::{Details, Family, Study, ThresholdDetails, WorstRow};
use crate::{AnyLearner, AnyModel, SavedModel};

/// The number of worst rows that a study lists.
const WORST_ROWS: usize = 10;

pub(super) trait Problem: Sync + Sized {
    type Target: Target;

    /// Everything in it is decided from the training rows alone.
    fn new(study: &Study, train: &Dataset<Self::Target>) -> Result<Self>;

    /// A program's own learner, if it gave one.
    fn custom_learner(&self) -> Option<&AnyLearner<Self::Target>>;

    fn task(&self) -> Task;

    /// The metric that chooses the model.
    fn metric(&self) -> &Metric<Self::Target>;

    /// 0 for a quantity.
    fn n_classes(&self) -> usize {
        0
    }

    /// The positive one of two classes.
    fn positive(&self) -> Option<&str> {
        None
    }

    /// The metric's value, by which candidates are ranked.
    fn score(
        &self,
        data: &Dataset<Self::Target>,
        predictions: &Predictions<Self::Target>,
    ) -> Result<Option<f64>> {
        self.metric().score(data, predictions)
    }

    /// Training rows as a family's learner should see them.
    fn for_training(
        &self,
        _family: Family,
        train: &Dataset<Self::Target>,
    ) -> Result<Dataset<Self::Target>> {
        Ok(train.clone())
    }

    /// The most folds that can each be scored.
    fn most_folds(&self, train: &Dataset<Self::Target>) -> usize;

    /// Whether these rows of `data` can be learnt from.
    fn can_train_on(&self, _data: &Dataset<Self::Target>, _rows: &[usize]) -> bool {
        true
    }

    /// The log loss, if the predictions have probabilities.
    fn log_loss(
        &self,
        _data: &Dataset<Self::Target>,
        _predictions: &Predictions<Self::Target>,
    ) -> Option<f64> {
        None
    }

    fn signal(
        &self,
        data: &Dataset<Self::Target>,
        predictions: &Predictions<Self::Target>,
    ) -> Result<Signal>;

    /// Whether quantities were predicted to within rounding.
    fn is_exact(&self, _held_out: &OutOfFold<Self::Target>) -> bool {
        false
    }

    /// Whether the target is above 0, has a long tail, and is not fitted by its log already.
    fn suits_log_target(&self, _data: &Dataset<Self::Target>) -> bool {
        false
    }

    /// The class whose probability the effect curves follow.
    fn followed_class(&self, _train: &Dataset<Self::Target>) -> Option<String> {
        None
    }

    /// Says so if a few rows make most of the error.
    fn outlying_errors(
        &self,
        _test: &Dataset<Self::Target>,
        _predictions: &Predictions<Self::Target>,
    ) -> Option<Finding> {
        None
    }

    /// Gives a model of a quantity the held-out errors that its prediction intervals come from.
    fn with_residuals(
        &self,
        model: SavedModel,
        _held_out: &Dataset<Self::Target>,
        _predictions: &Predictions<Self::Target>,
    ) -> Result<SavedModel> {
        Ok(model)
    }

    /// Findings about the target alone.
    fn findings(&self, _data: &Dataset<Self::Target>) -> Vec<Finding> {
        Vec::new()
    }

    /// Gives a model of two classes its threshold, chosen on out-of-fold predictions.
    fn with_threshold(
        &self,
        _family: Family,
        model: AnyModel<Self::Target>,
        _held_out: &OutOfFold<Self::Target>,
    ) -> Result<(AnyModel<Self::Target>, Option<ThresholdDetails>)> {
        Ok((model, None))
    }

    fn details(
        &self,
        test: &Dataset<Self::Target>,
        predictions: &Predictions<Self::Target>,
        threshold: Option<ThresholdDetails>,
        intervals: &Intervals,
    ) -> Result<Details>;

    fn worst_rows(
        &self,
        test: &Dataset<Self::Target>,
        predictions: &Predictions<Self::Target>,
    ) -> Result<Vec<WorstRow>>;
}
