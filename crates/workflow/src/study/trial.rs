//! Fitting and scoring one family's settings on the folds.

use aula_base::{Dataset, Finding, Learner, Model, Predictions, Result, Target};
use aula_eval::{Fold, FoldScores, Leaderboard};

use super::audit::spaced;
use super::problem::Problem;
use super::{Family, words};
use crate::AnyLearner;
use crate::families::{Grid, GridPoint};

/// A model that is slow to predict is scored on this many of its training rows.
const TRAINING_ROWS_SCORED: usize = 2_000;

pub(super) type Contender<T> = AnyLearner<T>;

/// One fold's attempts, in the order of the contenders.
pub(super) type Attempts<T> = Vec<Result<Attempt<T>>>;

/// One setting on one fold.
pub(super) struct Attempt<T: Target> {
    pub training: Option<f64>,
    pub validation: Option<f64>,
    pub second_opinion: Option<f64>,
    pub predictions: Predictions<T>,
}

/// Fits each contender on at most `most_rows` of the fold's training rows, and scores it on both sides.
pub(super) fn attempt<P: Problem>(
    problem: &P,
    family: Family,
    contenders: &[&Contender<P::Target>],
    (data, fold): (&Dataset<P::Target>, &Fold),
    (most_rows, seed): (usize, u32),
) -> Result<Attempts<P::Target>> {
    let (train, test) = (
        data.select_rows(&fold.sample(data, most_rows, seed)?)?,
        data.select_rows(fold.test())?,
    );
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

    let models = Contender::fit_each(contenders, &problem.for_training(family, &train)?);
    let fitted: Vec<_> = models.iter().flatten().collect();
    let mut on_seen = Model::predictions_each(&fitted, seen.features()).into_iter();
    let mut on_test = Model::predictions_each(&fitted, test.features()).into_iter();
    let score = |model: &Result<_>| {
        model.as_ref().map_err(Clone::clone)?;
        let (of_seen, predictions) = on_seen
            .next()
            .zip(on_test.next())
            .expect("each fitted model predicted");
        let predictions = predictions?;
        Ok(Attempt {
            training: problem.score(&seen, &of_seen?)?,
            validation: problem.score(&test, &predictions)?,
            second_opinion: problem.second_opinion(&test, &predictions),
            predictions,
        })
    };
    Ok(models.iter().map(score).collect())
}

/// One setting on every fold.
pub(super) struct Setting<T: Target> {
    pub value: f64,
    pub contender: Contender<T>,
    pub training: FoldScores,
    pub validation: FoldScores,
    second_opinion: Option<f64>,
}

/// One family, cross-validated along its grid.
pub(super) struct Trial<T: Target> {
    pub family: Family,
    pub setting_name: &'static str,
    limit: Option<f64>,
    /// The most rows that it trained on in a fold.
    pub most_rows: usize,
    /// The settings that could be fitted on every fold, simplest first.
    pub settings: Vec<Setting<T>>,
    pub chosen: usize,
    /// The chosen setting's predictions for each fold's test rows.
    pub predictions: Vec<Predictions<T>>,
}

impl<T: Target> Trial<T> {
    /// Sums up `by_fold`, which holds each fold's attempts in the grid's order. It fails if every setting did.
    pub fn new<P: Problem<Target = T>>(
        problem: &P,
        family: Family,
        most_rows: usize,
        grid: Grid<T>,
        by_fold: Vec<Attempts<T>>,
    ) -> Result<Self> {
        let axis = grid.axes.first();
        let setting_name = axis.map_or("", |axis| axis.label);
        let limit = axis.and_then(|axis| axis.limit);
        let mut by_fold: Vec<_> = by_fold.into_iter().map(Vec::into_iter).collect();
        let (mut settings, mut predictions, mut failure) = (Vec::new(), Vec::new(), None);
        for GridPoint { values, learner } in grid.points {
            let attempts: Vec<Result<Attempt<T>>> =
                by_fold.iter_mut().filter_map(Iterator::next).collect();
            let attempts = match attempts.into_iter().collect::<Result<Vec<_>>>() {
                Ok(attempts) => attempts,
                Err(error) => {
                    failure = Some(error);
                    continue;
                }
            };
            settings.push(Setting {
                value: values.first().copied().unwrap_or_default(),
                contender: learner,
                training: FoldScores::new(
                    problem.metric(),
                    attempts.iter().map(|attempt| attempt.training),
                ),
                validation: FoldScores::new(
                    problem.metric(),
                    attempts.iter().map(|attempt| attempt.validation),
                ),
                second_opinion: attempts.iter().map(|attempt| attempt.second_opinion).sum(),
            });
            predictions.push(
                attempts
                    .into_iter()
                    .map(|attempt| attempt.predictions)
                    .collect(),
            );
        }
        if let Some(error) = failure.filter(|_| settings.is_empty()) {
            return Err(error);
        }
        let chosen = choose(family, &settings);
        Ok(Self {
            family,
            setting_name,
            limit,
            most_rows,
            settings,
            chosen,
            predictions: predictions.swap_remove(chosen),
        })
    }

    pub fn setting(&self) -> &Setting<T> {
        &self.settings[self.chosen]
    }

    /// `λ = 0.01`, unless the family has nothing to set.
    pub fn describe_setting(&self) -> Option<String> {
        let value = self.setting().value;
        let value = if value > 0.0 && value < 1e-4 {
            format!("{value:e}")
        } else {
            value.to_string()
        };
        (!self.setting_name.is_empty()).then(|| format!("{} = {value}", self.setting_name))
    }

    /// Says so if the chosen setting ends the grid, and the score was still improving there.
    pub fn grid_edge(&self) -> Option<Finding> {
        let last = self.settings.len() - 1;
        let (neighbour, beyond) = match self.chosen {
            _ if last < 2 || Some(self.setting().value) == self.limit => {
                return None;
            }
            0 => (1, "simpler"),
            chosen if chosen == last => (last - 1, "more flexible"),
            _ => return None,
        };
        let (here, there) = (
            self.setting().validation.defined(),
            self.settings[neighbour].validation.defined(),
        );
        let (mean, other_mean) = (here.mean()?, there.mean()?);
        let gain = if here.higher_is_better() {
            mean - other_mean
        } else {
            other_mean - mean
        };
        let message = format!(
            "The {}'s best setting, {}, is at the edge of those tried, and the {} was still improving there, from {} to \
             {}. A {beyond} setting may do better: fit one and compare.",
            self.family,
            self.describe_setting()?,
            here.metric(),
            words::beside(other_mean, 10.0 * gain),
            words::beside(mean, 10.0 * gain),
        );
        (gain > here.standard_error()?)
            .then(|| Finding::new(aula_base::FindingCode::GridEdge, message))
    }
}

/// The setting with the best mean. Where a penalty barely moves the metric, the problem's second opinion decides.
fn choose<T: Target>(family: Family, settings: &[Setting<T>]) -> usize {
    let Ok(leaderboard) = Leaderboard::new(settings.iter().map(|setting| &setting.validation))
    else {
        return 0;
    };
    if !family.description().breaks_ties_by_log_loss {
        return leaderboard.best();
    }
    let close = leaderboard.within_one_standard_error().into_iter();
    let opinions = close.filter_map(|at| Some((at, settings[at].second_opinion?)));
    opinions
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(leaderboard.best(), |(at, _)| at)
}
