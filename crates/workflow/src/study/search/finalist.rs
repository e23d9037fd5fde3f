//! Each family's best candidate, and the blend: what `select` chooses among.

use aula_base::{Dataset, Learner, Predictions, Result, Target};
use aula_eval::{Intervals, sample_rows};

use super::blend::{Pool, blended_results, fit_weights};
use super::budget::Budget;
use super::family_search::{FamilySearch, Scored};
use super::fold::FoldResult;
use super::training::Training;
use crate::modelling::blend::Stacking;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::{AnyLearner, AnyModel, Family};

/// Calibration must lower the log loss by this share, or it is not worth losing the log-odds for.
const LEAST_GAIN: f64 = 0.01;

pub(in crate::study) struct Finalist<T: Target> {
    pub family: Family,
    /// One, unless it is a blend.
    pub members: Vec<Member<T>>,
    /// How the members are blended, or how a lone one is calibrated or bounded.
    pub stacking: Option<Stacking>,
    pub is_calibrated: bool,
    pub folds: Vec<FoldResult<T>>,
}

#[derive(Clone)]
pub(in crate::study) struct Member<T: Target> {
    pub family: Family,
    pub setting: String,
    pub budget: Budget,
    learner: AnyLearner<T>,
}

impl<T: Target> Member<T> {
    pub(super) fn new(searched: &FamilySearch<T>, candidate: &Scored<T>) -> Self {
        Self {
            family: searched.family,
            setting: candidate.point.name.clone(),
            budget: searched.budget,
            learner: candidate.point.learner.clone(),
        }
    }
}

impl<T: Target> Finalist<T> {
    /// A family's best candidate. It is calibrated if that helps, and bounded if it could be wild on an outlying row.
    pub(super) fn of_family<P: Problem<Target = T>>(
        context: &Context<P>,
        training: &Training<T>,
        searched: &FamilySearch<T>,
    ) -> Result<Option<Self>> {
        let metric = context.problem.metric();
        let Some(path) = searched.best_path(metric) else {
            return Ok(None);
        };
        let best = searched.best_of(path, metric);
        let plain = Self {
            family: searched.family,
            members: vec![Member::new(searched, best)],
            stacking: None,
            is_calibrated: false,
            folds: best.folds.clone(),
        };
        let finalist = match searched.family {
            Family::Baseline => plain,
            _ if training.shape.has_classes() => plain.calibrated(context, training)?,
            Family::Degree2 | Family::Mlp => plain.bounded(context, training)?,
            _ => plain,
        };
        Ok(Some(finalist))
    }

    /// The blend of the families' best candidates, if two or more of them are worth having.
    pub(super) fn blend<P: Problem<Target = T>>(
        context: &Context<P>,
        training: &Training<T>,
        families: &[FamilySearch<T>],
    ) -> Result<Option<Self>> {
        let pool = Pool::new(families, context.problem.metric());
        if pool.members.len() < 2 {
            return Ok(None);
        }
        let weights = |left_out| {
            fit_weights(
                context.problem,
                training,
                &training.folds,
                &pool.results,
                left_out,
            )
        };
        let (kept, stacking) = weights(None)?;
        if kept.len() < 2 {
            return Ok(None);
        }
        Ok(Some(Self {
            family: Family::Blend,
            members: kept
                .iter()
                .map(|&member| pool.members[member].clone())
                .collect(),
            stacking: Some(stacking),
            is_calibrated: false,
            folds: blended_results(context, training, &pool.results, &|fold| {
                weights(Some(fold))
            })?,
        }))
    }

    /// A blend of one member is a calibration. A model with no probabilities always gets it.
    fn calibrated<P: Problem<Target = T>>(
        self,
        context: &Context<P>,
        training: &Training<T>,
    ) -> Result<Self> {
        let has_probabilities = self.folds.iter().all(|fold| fold.log_loss.is_some());
        let has_scores = self.folds[0].predictions.class_columns().is_some();
        // Class weights tilt the probabilities on purpose.
        if !has_scores || (has_probabilities && context.study.balanced) {
            return Ok(self);
        }
        let member = [&self.folds[..]];
        let weights = |left_out| {
            fit_weights(
                context.problem,
                training,
                &training.folds,
                &member,
                left_out,
            )
        };
        let folds = blended_results(context, training, &member, &|fold| weights(Some(fold)))?;
        if has_probabilities && !lowers_log_loss(&self.folds, &folds) {
            return Ok(self);
        }
        let (_, stacking) = weights(None)?;
        Ok(Self {
            stacking: Some(stacking),
            is_calibrated: true,
            folds,
            ..self
        })
    }

    fn bounded<P: Problem<Target = T>>(
        self,
        context: &Context<P>,
        training: &Training<T>,
    ) -> Result<Self> {
        let Some(bounds) = Stacking::bounds(&training.targets) else {
            return Ok(self);
        };
        let same_bounds = |_| Ok((vec![0], bounds.clone()));
        let folds = blended_results(context, training, &[&self.folds], &same_bounds)?;
        Ok(Self {
            stacking: Some(bounds),
            folds,
            ..self
        })
    }

    /// Its setting, such as `λ = 0.01`, if it has one.
    pub fn setting(&self) -> Option<String> {
        let setting = match &self.members[..] {
            [only] if self.is_calibrated && only.setting.is_empty() => "calibrated".into(),
            [only] if self.is_calibrated => format!("{}, calibrated", only.setting),
            [only] => only.setting.clone(),
            several => format!("{} models", several.len()),
        };
        Some(setting).filter(|setting| !setting.is_empty())
    }

    /// Its predictions for each fold's test rows.
    pub fn predictions(&self) -> Vec<Predictions<T>> {
        self.folds
            .iter()
            .map(|fold| fold.predictions.clone())
            .collect()
    }

    /// Fits each member to as many of the rows as it can afford.
    pub fn fit_members<P: Problem<Target = T>>(
        &self,
        context: &Context<P>,
        data: &Dataset<T>,
    ) -> Result<Vec<AnyModel<T>>> {
        let mut models = Vec::new();
        // The members of one family share their preprocessing, which for text is most of the work.
        for alike in self.members.chunk_by(|a, b| a.family == b.family) {
            let Member { family, budget, .. } = alike[0];
            let sample = if budget.rows_in_the_end < data.n_rows() {
                data.select_rows(&sample_rows(
                    data,
                    budget.rows_in_the_end,
                    context.study.seed,
                ))?
            } else {
                data.clone()
            };
            let learners: Vec<_> = alike.iter().map(|member| &member.learner).collect();
            models.extend(AnyLearner::fit_each(
                &learners,
                &context.problem.for_training(family, &sample)?,
            ));
        }
        models.into_iter().collect()
    }

    /// The model that these fitted members make.
    pub fn join(&self, mut members: Vec<AnyModel<T>>) -> AnyModel<T> {
        match &self.stacking {
            Some(stacking) => stacking.clone().into_model(members),
            None => members.remove(0),
        }
    }
}

/// Whether the gain, fold by fold, is both worth having and more than its standard error.
fn lowers_log_loss<T: Target>(before: &[FoldResult<T>], after: &[FoldResult<T>]) -> bool {
    let gain = |(before, after): (&FoldResult<T>, &FoldResult<T>)| {
        Some(1.0 - after.log_loss? / before.log_loss?)
    };
    let gains: Option<Vec<f64>> = before.iter().zip(after).map(gain).collect();
    // A 68% interval reaches about one standard error.
    let estimate = gains.and_then(|gains| Intervals::new().level(0.68).mean(&gains).ok());
    estimate.is_some_and(|gain| gain.value > Some(LEAST_GAIN) && gain.low > Some(0.0))
}
