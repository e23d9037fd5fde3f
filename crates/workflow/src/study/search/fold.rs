//! Fitting models on folds, and scoring them on both sides of each.

use aula_base::{Dataset, Model, Predictions, Result, Target};
use aula_eval::{Fold, map_folds};

use crate::AnyModel;
use crate::study::context::Context;
use crate::study::problem::Problem;

/// Every model predicts this many of a fold's training rows, and the same ones, so that a blend can be scored on them.
pub(super) const TRAINING_ROWS_SCORED: usize = 1_000;

/// One model on one fold.
#[derive(Clone)]
pub(in crate::study) struct FoldResult<T: Target> {
    pub training: Option<f64>,
    pub validation: Option<f64>,
    /// On the fold's test rows, for classes with probabilities.
    pub log_loss: Option<f64>,
    /// For the fold's test rows.
    pub predictions: Predictions<T>,
    /// For the fold's sample of training rows.
    pub fitted: Predictions<T>,
}

/// One model on each fold, or the first reason why it failed on one.
pub(in crate::study) type FoldResults<T> = Result<Vec<FoldResult<T>>>;

/// Fits one or more models to some training rows.
pub(in crate::study) type Fitter<'a, T> =
    &'a (dyn Fn(&Dataset<T>) -> Result<Vec<Result<AnyModel<T>>>> + Sync);

/// How some models are to be cross-validated.
pub(in crate::study) struct CrossValidation<'a, T: Target> {
    pub data: &'a Dataset<T>,
    pub folds: &'a [Fold],
    /// The most of a fold's rows to train on.
    pub most_rows: usize,
    /// Whether the training score can be taken on many rows, at no cost to speak of.
    pub predicts_quickly: bool,
    pub stage: &'a str,
}

impl<T: Target> CrossValidation<'_, T> {
    /// The results of each model that `fit` gives.
    pub fn run<P: Problem<Target = T>>(
        &self,
        context: &Context<P>,
        fit: Fitter<T>,
    ) -> Result<Vec<FoldResults<T>>> {
        context.advance(0.0, self.stage);
        let by_fold = map_folds(self.data, self.folds, |fold| {
            let results = self.fit_and_score(context, fold, fit);
            context.advance(1.0 / self.folds.len() as f64, self.stage);
            results
        })?;
        let mut by_model = vec![Vec::new(); by_fold.first().map_or(0, Vec::len)];
        for of_fold in by_fold {
            for (of_model, result) in by_model.iter_mut().zip(of_fold) {
                of_model.push(result);
            }
        }
        Ok(by_model.into_iter().map(Result::from_iter).collect())
    }

    fn fit_and_score<P: Problem<Target = T>>(
        &self,
        context: &Context<P>,
        fold: &Fold,
        fit: Fitter<T>,
    ) -> Result<Vec<Result<FoldResult<T>>>> {
        let problem = context.problem;
        // With one seed, a smaller sample lies within a larger one.
        let sample = |size: usize| {
            let rows = fold.sample(self.data, size.min(self.most_rows), context.study.seed)?;
            self.data.select_rows(&rows)
        };
        let models = fit(&sample(usize::MAX)?)?;
        let fitted: Vec<&AnyModel<T>> = models.iter().flatten().collect();
        let predict =
            |rows: &Dataset<T>| Model::predictions_each(&fitted, rows.features()).into_iter();

        let test = self.data.select_rows(fold.test())?;
        let seen = sample(TRAINING_ROWS_SCORED)?;
        let many = 4 * test.n_rows();
        let more_seen = (self.predicts_quickly && many > TRAINING_ROWS_SCORED)
            .then(|| sample(many))
            .transpose()?;
        let mut on_test = predict(&test);
        let mut on_seen = predict(&seen);
        let mut on_more_seen = more_seen.iter().flat_map(predict);
        let mut score = || {
            const EACH: &str = "each fitted model predicted";
            let predictions = on_test.next().expect(EACH);
            let fitted = on_seen.next().expect(EACH);
            let more_fitted = on_more_seen.next().transpose()?;
            let mut result = FoldResult::new(problem, (&seen, fitted?), (&test, predictions?))?;
            if let Some((rows, fitted)) = more_seen.as_ref().zip(more_fitted) {
                result.training = problem.score(rows, &fitted)?;
            }
            Ok(result)
        };
        let results = models.iter().map(|model| match model {
            Ok(_) => score(),
            Err(error) => Err(error.clone()),
        });
        Ok(results.collect())
    }
}

/// Some rows, and a model's predictions for them.
type Predicted<'a, T> = (&'a Dataset<T>, Predictions<T>);

impl<T: Target> FoldResult<T> {
    pub(super) fn new<P: Problem<Target = T>>(
        problem: &P,
        (seen, fitted): Predicted<T>,
        (test, predictions): Predicted<T>,
    ) -> Result<Self> {
        Ok(Self {
            training: problem.score(seen, &fitted)?,
            validation: problem.score(test, &predictions)?,
            log_loss: problem.log_loss(test, &predictions),
            predictions,
            fitted,
        })
    }
}
