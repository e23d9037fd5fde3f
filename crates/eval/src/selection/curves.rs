//! Training and validation scores against the number of rows, and against a setting.

use std::borrow::Borrow;

use aula_base::{Dataset, Error, Learner, Result, Target, check};
use serde::{Deserialize, Serialize};

use super::cross_validation::{Scored, fit_and_score, fold_scores_of};
use super::split::DEFAULT_SEED;
use super::{Fold, FoldScores, Folds, Leaderboard, Setting, Splitter, map_folds};
use crate::Metric;

/// The default sizes, as shares of a fold's training rows.
const SHARES: [f64; 8] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1.0];

/// Scores against the number of training rows. It shows whether more rows would help.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LearningCurve {
    /// The metric's name.
    pub metric: String,
    /// The numbers of training rows, rising.
    pub sizes: Vec<usize>,
    /// For each size, the scores on the rows that were trained on.
    pub training: Vec<FoldScores>,
    /// For each size, the scores on the folds' test rows.
    pub validation: Vec<FoldScores>,
}

impl LearningCurve {
    /// A curve from its points: a size, with its training and validation scores.
    pub fn new(points: impl IntoIterator<Item = (usize, FoldScores, FoldScores)>) -> Result<Self> {
        let (sizes, training, validation): (Vec<usize>, Vec<FoldScores>, Vec<FoldScores>) =
            points.into_iter().collect();
        check::at_least("the number of sizes", sizes.len(), 1)?;
        Ok(Self {
            metric: validation[0].metric().into(),
            sizes,
            training,
            validation,
        })
    }
}

/// Scores against one setting. It shows where underfitting turns into overfitting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ValidationCurve {
    /// The metric's name.
    pub metric: String,
    /// The setting's values, as given.
    pub values: Vec<f64>,
    /// For each value, the scores on the rows that were trained on.
    pub training: Vec<FoldScores>,
    /// For each value, the scores on the folds' test rows.
    pub validation: Vec<FoldScores>,
}

impl ValidationCurve {
    /// A curve from its points: a value, with its training and validation scores.
    pub fn new(points: impl IntoIterator<Item = (f64, FoldScores, FoldScores)>) -> Result<Self> {
        let (values, training, validation): (Vec<f64>, Vec<FoldScores>, Vec<FoldScores>) =
            points.into_iter().collect();
        check::at_least("the number of values", values.len(), 1)?;
        Ok(Self {
            metric: validation[0].metric().into(),
            values,
            training,
            validation,
        })
    }

    /// The position of the value with the best mean validation score, if any has one.
    pub fn best(&self) -> Option<usize> {
        Leaderboard::new(&self.validation)
            .ok()
            .map(|leaderboard| leaderboard.best())
    }
}

/// Cross-validates `learner(value)` for each value, scoring the training rows too.
///
/// As in a [`GridSearch`](super::GridSearch), the values share their work within each fold.
pub fn validation_curve<L: Learner, V: Setting>(
    values: impl IntoIterator<Item = V>,
    learner: impl Fn(V) -> L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
    metric: impl Borrow<Metric<L::Target>>,
) -> Result<ValidationCurve> {
    let (values, learners): (Vec<_>, Vec<L>) = values
        .into_iter()
        .map(|value| (value.coordinates(), learner(value)))
        .unzip();
    values.iter().try_for_each(|value| {
        check::length(
            "the settings that a validation curve varies",
            1,
            value.len(),
        )
    })?;
    let candidates = learners.iter().collect::<Vec<&L>>();
    let metric = metric.borrow();
    let folds = folds.split(data)?;
    let by_fold = map_folds(data, &folds, |fold| {
        let (train, test) = fold.datasets(data)?;
        fit_and_score(&candidates, &train, &[&train, &test], metric)
    })?;
    ValidationCurve::new(points(values.concat(), &by_fold, &folds, metric))
}

/// A learning curve at eight sizes, from a tenth of a fold's training rows to all of them.
///
/// A small size that the learner cannot fit, as when it has fewer rows than neighbours, is left out.
pub fn learning_curve<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
    metric: impl Borrow<Metric<L::Target>>,
) -> Result<LearningCurve> {
    let folds = folds.split(data)?;
    let most = most_rows(&folds);
    let mut sizes: Vec<usize> = SHARES
        .iter()
        .map(|share| ((share * most as f64).round() as usize).max(2).min(most))
        .collect();
    sizes.dedup();
    let mut points = Vec::new();
    for &size in sizes.iter().rev() {
        match point(learner, data, &folds, metric.borrow(), size) {
            Ok(point) => points.push(point),
            Err(error) if points.is_empty() => return Err(error),
            Err(_) => break,
        }
    }
    LearningCurve::new(points.into_iter().rev())
}

/// A learning curve at the given numbers of training rows.
///
/// Each size adds rows to the one before, by [`Fold::sample`]. A fold with fewer training rows than a size uses them all.
pub fn learning_curve_at<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
    metric: impl Borrow<Metric<L::Target>>,
    sizes: &[usize],
) -> Result<LearningCurve> {
    let folds = folds.split(data)?;
    let most = most_rows(&folds);
    if let Some(size) = sizes.iter().find(|size| !(1..=most).contains(size)) {
        return Err(Error::setting(
            "a training size",
            size,
            format!("between 1 and a fold's {most} training rows"),
        ));
    }
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable();
    sizes.dedup();
    let points = sizes
        .into_iter()
        .map(|size| point(learner, data, &folds, metric.borrow(), size));
    LearningCurve::new(points.collect::<Result<Vec<_>>>()?)
}

fn most_rows(folds: &Folds) -> usize {
    folds.iter().map(Fold::n_train).max().unwrap_or(0)
}

fn point<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: &Folds,
    metric: &Metric<L::Target>,
    size: usize,
) -> Result<(usize, FoldScores, FoldScores)> {
    let by_fold = map_folds(data, folds, |fold| {
        let train = data.select_rows(&fold.sample(data, size, DEFAULT_SEED)?)?;
        fit_and_score(
            &[learner],
            &train,
            &[&train, &data.select_rows(fold.test())?],
            metric,
        )
    })?;
    Ok(points(vec![size], &by_fold, folds, metric).remove(0))
}

/// Pairs each position with its training and validation scores, which `by_fold` holds by fold, side and position.
fn points<X, T: Target>(
    positions: Vec<X>,
    by_fold: &[Vec<Vec<Scored>>],
    folds: &Folds,
    metric: &Metric<T>,
) -> Vec<(X, FoldScores, FoldScores)> {
    let scores = |side: usize, at: usize| {
        fold_scores_of(
            metric,
            folds,
            by_fold.iter().map(move |sides| &sides[side][at]),
        )
    };
    positions
        .into_iter()
        .enumerate()
        .map(|(at, position)| (position, scores(0, at), scores(1, at)))
        .collect()
}
