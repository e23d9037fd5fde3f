//! One family's candidates, with their results on the folds so far.

use aula_base::{Learner, Result, Target};
use aula_eval::{Fold, FoldScores, Leaderboard, Metric};

use super::budget::Budget;
use super::fold::{CrossValidation, FoldResult};
use super::training::Training;
use crate::families::{Axis, Grid, GridPoint};
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::{AnyLearner, Family};

pub(in crate::study) struct FamilySearch<T: Target> {
    pub family: Family,
    /// What varies along each path.
    pub axis: Option<Axis>,
    pub budget: Budget,
    pub paths: Vec<PathSearch<T>>,
}

pub(in crate::study) struct PathSearch<T: Target> {
    pub is_for_blend_only: bool,
    /// Whether its most flexible candidates were dropped as hopeless.
    pub was_cut_short: bool,
    /// Those that could be fitted on every fold so far, simplest first. There is at least one.
    pub candidates: Vec<Scored<T>>,
}

/// One candidate, with its result on each fold so far.
pub(in crate::study) struct Scored<T: Target> {
    pub point: GridPoint<T>,
    pub folds: Vec<FoldResult<T>>,
}

impl<T: Target> FamilySearch<T> {
    pub(super) fn new(family: Family, grid: Grid<T>, budget: Budget) -> Self {
        let unscored = |point| Scored {
            point,
            folds: Vec::new(),
        };
        let paths = grid.paths.into_iter().map(|path| PathSearch {
            is_for_blend_only: path.is_for_blend_only,
            was_cut_short: false,
            candidates: path.points.into_iter().map(unscored).collect(),
        });
        Self {
            family,
            axis: grid.axis,
            budget,
            paths: paths.collect(),
        }
    }

    /// Scores every candidate on these folds, which come before those already scored. It fails if every candidate does.
    pub(super) fn cross_validate<P: Problem<Target = T>>(
        &mut self,
        context: &Context<P>,
        training: &Training<T>,
        folds: &[Fold],
        stage: &str,
    ) -> Result<()> {
        if folds.is_empty() {
            return Ok(());
        }
        let candidates = self.paths.iter().flat_map(|path| &path.candidates);
        let learners: Vec<&AnyLearner<T>> = candidates.map(|each| &each.point.learner).collect();
        let cross_validation = CrossValidation {
            data: &training.data,
            folds,
            most_rows: self.budget.rows_in_a_fold,
            predicts_quickly: self.family.description().predicts_quickly,
            stage,
        };
        let results = cross_validation.run(context, &|rows| {
            let rows = context.problem.for_training(self.family, rows)?;
            Ok(AnyLearner::fit_each(&learners, &rows))
        })?;

        let mut results = results.into_iter();
        let mut failure = None;
        for path in &mut self.paths {
            path.candidates.retain_mut(|candidate| {
                match results.next().expect("each candidate has a result") {
                    Ok(earlier) => drop(candidate.folds.splice(..0, earlier)),
                    Err(error) => {
                        failure = Some(error);
                        return false;
                    }
                }
                true
            });
        }
        self.paths.retain(|path| !path.candidates.is_empty());
        let has_own_path = self.paths.iter().any(|path| !path.is_for_blend_only);
        match failure {
            Some(error) if !has_own_path => Err(error),
            _ => Ok(()),
        }
    }

    /// The best candidate of a path.
    pub fn best_of<'a>(&self, path: &'a PathSearch<T>, metric: &Metric<T>) -> &'a Scored<T> {
        &path.candidates[self.best_position(&Vec::from_iter(&path.candidates), metric)]
    }

    /// The path that holds the family's best candidate. `None` if the family is left only for the blend's sake.
    pub fn best_path(&self, metric: &Metric<T>) -> Option<&PathSearch<T>> {
        let own = self.paths.iter().filter(|path| !path.is_for_blend_only);
        let paths: Vec<&PathSearch<T>> = own.collect();
        let leaders: Vec<_> = paths
            .iter()
            .map(|path| self.best_of(path, metric))
            .collect();
        paths.get(self.best_position(&leaders, metric)).copied()
    }

    /// The position of the candidate with the best mean.
    ///
    /// A heavy penalty or too few trees can leave the ranking of rows as it is and flatten the probabilities. So for
    /// some families the log loss decides among the candidates that the metric cannot tell apart.
    pub(super) fn best_position(&self, candidates: &[&Scored<T>], metric: &Metric<T>) -> usize {
        let scores: Vec<FoldScores> = candidates
            .iter()
            .map(|candidate| validation_scores(metric, &candidate.folds))
            .collect();
        let Ok(leaderboard) = Leaderboard::new(&scores) else {
            return 0;
        };
        if !self.family.description().breaks_ties_by_log_loss {
            return leaderboard.best();
        }
        let close = leaderboard.within_one_standard_error().into_iter();
        close
            .filter_map(|position| Some((position, candidates[position].log_loss()?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(leaderboard.best(), |(position, _)| position)
    }
}

impl<T: Target> Scored<T> {
    /// The sum over the folds.
    pub fn log_loss(&self) -> Option<f64> {
        self.folds.iter().map(|fold| fold.log_loss).sum()
    }
}

pub(in crate::study) fn validation_scores<T: Target>(
    metric: &Metric<T>,
    folds: &[FoldResult<T>],
) -> FoldScores {
    FoldScores::new(metric, folds.iter().map(|fold| fold.validation))
}

pub(in crate::study) fn training_scores<T: Target>(
    metric: &Metric<T>,
    folds: &[FoldResult<T>],
) -> FoldScores {
    FoldScores::new(metric, folds.iter().map(|fold| fold.training))
}
