//! Fitting learners on each fold, and scoring them on both of its sides.

use aula_base::{Dataset, Learner, Model, Predictions, Result, Target};
use aula_eval::{Fold, map_folds};

use super::training::Training;
use crate::study::audit::spaced;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::{AnyLearner, Family};

/// A model that is slow to predict is scored on this many of its training rows.
const TRAINING_ROWS_SCORED: usize = 2_000;

/// One learner on one fold.
pub(in crate::study) struct FoldResult<T: Target> {
    pub training: Option<f64>,
    pub validation: Option<f64>,
    /// On the fold's test rows, for classes with probabilities.
    pub log_loss: Option<f64>,
    /// For the fold's test rows.
    pub predictions: Predictions<T>,
}

/// One learner on every fold, or the first reason why it failed on one.
pub(in crate::study) type FoldResults<T> = Result<Vec<FoldResult<T>>>;

/// Each learner's results, when it trains on at most `most_rows` of each fold's training rows.
pub(in crate::study) fn cross_validate<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    family: Family,
    learners: &[&AnyLearner<P::Target>],
    most_rows: usize,
    stage: &str,
) -> Result<Vec<FoldResults<P::Target>>> {
    let Training { data, folds, .. } = training;
    context.advance(0.0, stage);
    let by_fold = map_folds(data, folds, |fold: &Fold| {
        let train = data.select_rows(&fold.sample(data, most_rows, context.study.seed)?)?;
        let test = data.select_rows(fold.test())?;
        let results = fit_and_score(context.problem, family, learners, &train, &test);
        context.advance(1.0 / folds.len() as f64, stage);
        results
    })?;
    let mut by_learner: Vec<Vec<_>> = learners.iter().map(|_| Vec::new()).collect();
    for of_fold in by_fold {
        for (of_learner, result) in by_learner.iter_mut().zip(of_fold) {
            of_learner.push(result);
        }
    }
    Ok(by_learner.into_iter().map(Result::from_iter).collect())
}

fn fit_and_score<P: Problem>(
    problem: &P,
    family: Family,
    learners: &[&AnyLearner<P::Target>],
    train: &Dataset<P::Target>,
    test: &Dataset<P::Target>,
) -> Result<Vec<Result<FoldResult<P::Target>>>> {
    let most_scored = if family.description().predicts_quickly {
        TRAINING_ROWS_SCORED.max(4 * test.n_rows())
    } else {
        TRAINING_ROWS_SCORED
    };
    let seen = if train.n_rows() <= most_scored {
        train.clone()
    } else {
        train.select_rows(&spaced(train.n_rows(), most_scored))?
    };

    let models = AnyLearner::fit_each(learners, &problem.for_training(family, train)?);
    let fitted: Vec<_> = models.iter().flatten().collect();
    let on_seen = Model::predictions_each(&fitted, seen.features());
    let on_test = Model::predictions_each(&fitted, test.features());
    let mut both = on_seen.into_iter().zip(on_test);
    let score = |model: &Result<_>| {
        model.as_ref().map_err(Clone::clone)?;
        let (on_seen, on_test) = both.next().expect("each fitted model predicted");
        let predictions = on_test?;
        Ok(FoldResult {
            training: problem.score(&seen, &on_seen?)?,
            validation: problem.score(test, &predictions)?,
            log_loss: problem.log_loss(test, &predictions),
            predictions,
        })
    };
    Ok(models.iter().map(score).collect())
}
