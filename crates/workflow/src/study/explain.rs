//! Why the chosen model does as it does: its curves, its diagnosis and the columns that it relies on.

use aula_base::{Dataset, Features, Model, Random, Result};
use aula_eval::{
    Diagnosis, Fold, FoldScores, Leaderboard, LearningCurve, Reference, ValidationCurve,
    sample_rows,
};
use rayon::prelude::*;

use super::audit::ColumnStrength;
use super::contest::{Contest, Standings};
use super::problem::Problem;
use super::progress::Tracker;
use super::trial::Trial;
use super::{Family, Importance, SettingCurve};
use crate::AnyModel;

/// The learning curve's smaller sizes, as shares of a fold's training rows.
const SHARES: [f64; 4] = [0.75, 0.5, 0.25, 0.1];
const FEWEST_ROWS_ON_THE_CURVE: usize = 4;

/// Permutation importance is measured for this many columns, the strongest alone, on about this many rows each.
pub(super) const MOST_COLUMNS_SHUFFLED: usize = 100;
const ROWS_SHUFFLED: usize = 4_000;

impl<P: Problem> Contest<'_, P> {
    /// The trial's setting on ever fewer rows, until there are too few to fit or score. It is `share` of the work.
    pub(super) fn learning_curve(
        &self,
        trial: &Trial<P::Target>,
        tracker: &Tracker,
        share: f64,
    ) -> Result<LearningCurve> {
        let setting = trial.setting();
        let full = self
            .folds
            .iter()
            .map(Fold::n_train)
            .max()
            .unwrap_or(0)
            .min(trial.most_rows);
        let mut points = vec![(full, setting.training.clone(), setting.validation.clone())];
        let sizes = SHARES.map(|share| (share * full as f64) as usize);
        for size in sizes
            .into_iter()
            .filter(|&size| size >= FEWEST_ROWS_ON_THE_CURVE)
        {
            let step = share / (SHARES.len() * self.folds.len()) as f64;
            let after_each = || tracker.advance(step, "drawing the learning curve");
            let by_fold = self.attempts(trial.family, &[&setting.contender], size, after_each)?;
            let Ok(attempts) = by_fold.into_iter().flatten().collect::<Result<Vec<_>>>() else {
                break;
            };
            let training = FoldScores::new(
                self.problem.metric(),
                attempts.iter().map(|attempt| attempt.training),
            );
            let validation = FoldScores::new(
                self.problem.metric(),
                attempts.iter().map(|attempt| attempt.validation),
            );
            if training
                .defined()
                .mean()
                .and(validation.defined().mean())
                .is_none()
            {
                break;
            }
            points.push((size, training, validation));
        }
        LearningCurve::new(points.into_iter().rev())
    }

    /// Diagnoses the chosen model against the user's reference, or else the best candidate.
    ///
    /// If the user left the forest out, one is cross-validated here all the same: bias shows only beside a flexible model.
    pub(super) fn diagnose(
        &self,
        standings: &Standings<P::Target>,
        curve: &LearningCurve,
        tracker: &Tracker,
        notes: &mut Vec<String>,
    ) -> Option<Diagnosis> {
        let mut best = standings.trials[standings.leaderboard.best()]
            .setting()
            .validation
            .clone();
        let lacks_forest =
            !self.study.families.is_empty() && !self.study.families.contains(&Family::Forest);
        if lacks_forest
            && self.study.reference.is_none()
            && let Ok(Ok(forest)) = self.try_family(Family::Forest, tracker, 0.0)
            && Leaderboard::new([&best, &forest.setting().validation])
                .is_ok_and(|leaderboard| leaderboard.best() == 1)
        {
            best = forest.setting().validation.clone();
            notes.push(
                "A random forest, which was not a candidate, set the score that can be reached."
                    .into(),
            );
        }
        let reference = self
            .study
            .reference
            .map_or(Reference::from(&best), Reference::from);
        Diagnosis::new(curve, &standings.trials[0].setting().validation, reference).ok()
    }

    /// What the test score loses when each column is shuffled in turn, most first.
    pub(super) fn importances(
        &self,
        model: &AnyModel<P::Target>,
        family: Family,
        test: &Dataset<P::Target>,
        strengths: &[ColumnStrength],
    ) -> Result<Vec<Importance>> {
        let (metric, seed) = (self.problem.metric(), self.study.seed);
        let most_rows = ROWS_SHUFFLED
            * if family.description().predicts_quickly {
                5
            } else {
                1
            };
        let test = test.select_rows(&sample_rows(test, most_rows, seed))?;
        let score = |features: &Features| metric.score(&test, &model.predictions(features)?);
        let Some(intact) = score(test.features())?.filter(|_| family != Family::Baseline) else {
            return Ok(Vec::new());
        };

        let mut columns: Vec<usize> = (0..test.n_columns()).collect();
        columns.sort_by(|&a, &b| {
            strengths[a]
                .unexplained
                .total_cmp(&strengths[b].unexplained)
        });
        columns.truncate(MOST_COLUMNS_SHUFFLED);
        let repeats = (ROWS_SHUFFLED / 2 / test.n_rows())
            .clamp(1, 10)
            .min((200 / columns.len()).max(1));
        let of_column = |&column: &usize| {
            let (mut random, mut losses) = (Random::stream(seed, column), Vec::new());
            for _ in 0..repeats {
                let mut cells = test.values().column(column).to_vec();
                random.shuffle(&mut cells);
                let mut values = test.values().to_owned();
                values.column_mut(column).assign(&ndarray::aview1(&cells));
                let shuffled = score(&Features::new(values).with_schema(test.schema().clone())?)?;
                losses.extend(
                    shuffled.map(|shuffled| metric.direction().sign() * (intact - shuffled)),
                );
            }
            let (column, loss) = (
                test.schema().columns()[column].name().into(),
                losses.iter().sum::<f64>() / losses.len() as f64,
            );
            Ok((!losses.is_empty()).then_some(Importance { column, loss }))
        };
        let importances = columns
            .par_iter()
            .map(of_column)
            .collect::<Result<Vec<_>>>()?;
        let mut importances: Vec<Importance> = importances.into_iter().flatten().collect();
        importances.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        Ok(importances)
    }
}

/// The chosen family's validation curve or, if it has nothing to set, the simplest one that has.
pub(super) fn validation_curve<T: aula_base::Target>(
    standings: &Standings<T>,
) -> Option<SettingCurve> {
    let trial = [standings.winner()]
        .into_iter()
        .chain(&standings.trials)
        .find(|trial| trial.settings.len() > 1)?;
    let mut points: Vec<_> = trial
        .settings
        .iter()
        .map(|setting| {
            (
                setting.value,
                setting.training.clone(),
                setting.validation.clone(),
            )
        })
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let curve = ValidationCurve::new(points).ok()?;
    Some(SettingCurve {
        family: trial.family,
        setting: trial.setting_name.into(),
        chosen: trial.setting().value,
        curve,
    })
}
