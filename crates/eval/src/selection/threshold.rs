//! A classifier with a threshold of its own.

use aula_base::{
    Class, Dataset, Features, FitReport, Learner, Model, Predictions, Result, Validate, check,
    for_each_group,
};
use serde::{Deserialize, Serialize};

use super::out_of_fold::out_of_fold_each;
use super::threshold_rule::positive_of_two;
use super::{AutoFolds, OutOfFold, Splitter, ThresholdRule};

/// Fits a two-class learner, and chooses its threshold on out-of-fold scores.
///
/// The threshold applies to the positive class's probability, or to its decision value if the model gives no
/// probabilities. A score equal to the threshold is positive. To choose on validation rows instead, give a
/// [`Holdout`](super::Holdout) as the folds. Either way the model is then fitted on all the rows.
#[derive(Debug, Clone, PartialEq)]
pub struct TunedThreshold<L, S = AutoFolds> {
    learner: L,
    positive: String,
    rule: ThresholdRule,
    folds: S,
}

impl<L: Learner<Target = Class>> TunedThreshold<L> {
    /// Chooses the threshold for the class `positive` by `rule`, over five [`AutoFolds`].
    pub fn new(learner: L, positive: impl Into<String>, rule: ThresholdRule) -> Self {
        Self {
            learner,
            positive: positive.into(),
            rule,
            folds: AutoFolds::default(),
        }
    }
}

impl<L, S> TunedThreshold<L, S> {
    /// The folds whose test rows the threshold is chosen on.
    pub fn folds<Other: Splitter>(self, folds: Other) -> TunedThreshold<L, Other> {
        TunedThreshold {
            learner: self.learner,
            positive: self.positive,
            rule: self.rule,
            folds,
        }
    }

    /// The learner inside.
    pub fn learner(&self) -> &L {
        &self.learner
    }
}

impl<L: Learner<Target = Class>, S: Splitter + PartialEq> Learner for TunedThreshold<L, S> {
    type Target = Class;
    type Model = TunedThresholdModel<L::Model>;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        Self::fit_each(&[self], data).remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<Self::Model>> {
        let same_tuning =
            |a: &Self, b: &Self| a.positive == b.positive && a.rule == b.rule && a.folds == b.folds;
        for_each_group(candidates, same_tuning, |group| {
            let learners: Vec<&L> = group.iter().map(|tuned| &tuned.learner).collect();
            group[0].fit_and_tune(&learners, data)
        })
    }
}

impl<L: Learner<Target = Class>, S: Splitter> TunedThreshold<L, S> {
    /// Fits each of `learners`, and gives it a threshold by these settings.
    fn fit_and_tune(
        &self,
        learners: &[&L],
        data: &Dataset<Class>,
    ) -> Result<Vec<Result<TunedThresholdModel<L::Model>>>> {
        let positive = &data.classes()[positive_of_two(data.classes(), &self.positive)?];
        self.rule.check()?;
        let thresholds = self.thresholds(learners, data, positive)?;
        let fits = L::fit_each(learners, data).into_iter().zip(thresholds);
        let tuned = fits
            .map(|(model, threshold)| Ok(TunedThresholdModel::new(model?, positive, threshold?)));
        Ok(tuned.collect())
    }

    fn thresholds(
        &self,
        learners: &[&L],
        data: &Dataset<Class>,
        positive: &str,
    ) -> Result<Vec<Result<f64>>> {
        if let Some(threshold) = self.rule.fixed_value() {
            return Ok(vec![Ok(threshold); learners.len()]);
        }
        let choose = |held_out: OutOfFold<Class>| {
            let scores = ThresholdRule::scores(&held_out.predictions, positive)?;
            self.rule.choose(&held_out.data, &scores, positive)
        };
        let held_out = out_of_fold_each(learners, data, &self.folds.split(data)?)?;
        Ok(held_out.into_iter().map(|each| choose(each?)).collect())
    }
}

/// A two-class model that predicts the positive class from a threshold up. Its scores and probabilities are unchanged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TunedThresholdModel<M> {
    model: M,
    positive: String,
    threshold: f64,
}

impl<M> TunedThresholdModel<M> {
    /// Puts a threshold on a fitted model. The class and the threshold are checked when it predicts.
    pub fn new(model: M, positive: impl Into<String>, threshold: f64) -> Self {
        Self {
            model,
            positive: positive.into(),
            threshold,
        }
    }

    /// The model inside.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The positive class.
    pub fn positive(&self) -> &str {
        &self.positive
    }

    /// The lowest probability, or else decision value, that counts as positive.
    pub fn threshold(&self) -> f64 {
        self.threshold
    }

    fn apply(&self, predictions: Predictions<Class>) -> Result<Predictions<Class>> {
        ThresholdRule::apply(predictions, &self.positive, self.threshold)
    }
}

impl<M: Model<Target = Class>> Model for TunedThresholdModel<M> {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        self.apply(self.model.predictions(features)?)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<Class>>> {
        let inner: Vec<&M> = models.iter().map(|tuned| &tuned.model).collect();
        let predictions = M::predictions_each(&inner, features);
        models
            .iter()
            .zip(predictions)
            .map(|(tuned, predictions)| tuned.apply(predictions?))
            .collect()
    }
}

impl<M: Validate> Validate for TunedThresholdModel<M> {
    fn validate(&self) -> Result<()> {
        check::consistent(self.threshold.is_finite(), "the threshold")?;
        self.model.validate()
    }
}
