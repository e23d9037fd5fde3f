//! What differs between a study of classes and one of quantities.

use aula_base::{Dataset, Finding, Predictions, Result, Target};
use aula_data::Task;
use aula_eval::{Intervals, Metric, OutOfFold};

use super::signal::Signal;
use super::{Details, Family, ThresholdDetails, WorstRow};
use crate::AnyModel;

/// The number of worst rows that a study lists.
pub(super) const WORST_ROWS: usize = 10;

/// A value, or else the reason why a family is not tried.
pub(super) type OrSkipped<Value> = std::result::Result<Value, String>;

pub(super) trait Problem: Sync {
    type Target: Target;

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

    /// A loss that settles the choice among settings that the metric cannot tell apart.
    fn second_opinion(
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

    /// Findings about the target alone.
    fn findings(&self, _data: &Dataset<Self::Target>) -> Vec<Finding> {
        Vec::new()
    }

    /// Gives the refitted model whatever is chosen on out-of-fold predictions.
    fn finish(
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
