//! Blending and calibrating candidates, on their out-of-fold predictions.
//!
//! A fold is scored with weights that were fitted to the other folds, so the score is not the one they were fitted to.

use aula_base::{Predictions, Result, Target};
use aula_eval::{Fold, Metric};

use super::family_search::FamilySearch;
use super::finalist::Member;
use super::fold::{FoldResult, TRAINING_ROWS_SCORED};
use super::training::Training;
use crate::Family;
use crate::modelling::blend::Stacking;
use crate::study::context::Context;
use crate::study::problem::Problem;

/// The candidates that a blend chooses from: the best of each path.
pub(super) struct Pool<'a, T: Target> {
    /// The position of each one's family, and of its path there.
    pub places: Vec<(usize, usize)>,
    pub members: Vec<Member<T>>,
    pub results: Vec<&'a [FoldResult<T>]>,
}

impl<'a, T: Target> Pool<'a, T> {
    pub fn new(families: &'a [FamilySearch<T>], metric: &Metric<T>) -> Self {
        let mut pool = Self {
            places: Vec::new(),
            members: Vec::new(),
            results: Vec::new(),
        };
        for (position, searched) in families.iter().enumerate() {
            // A blend has a constant of its own, and a program's own model could not be saved.
            if matches!(searched.family, Family::Baseline | Family::Custom) {
                continue;
            }
            for (path_position, path) in searched.paths.iter().enumerate() {
                let best = searched.best_of(path, metric);
                pool.places.push((position, path_position));
                pool.members.push(Member::new(searched, best));
                pool.results.push(&best.folds);
            }
        }
        pool
    }
}

/// The members that are worth keeping and their weights, fitted to every fold but the one `left_out`.
pub(super) fn fit_weights<P: Problem>(
    problem: &P,
    training: &Training<P::Target>,
    folds: &[Fold],
    members: &[&[FoldResult<P::Target>]],
    left_out: Option<usize>,
) -> Result<(Vec<usize>, Stacking)> {
    let used: Vec<usize> = (0..folds.len())
        .filter(|&fold| Some(fold) != left_out)
        .collect();
    let rows: Vec<usize> = used
        .iter()
        .flat_map(|&fold| folds[fold].test())
        .copied()
        .collect();
    let rows = problem.for_training(Family::Blend, &training.targets.select_rows(&rows)?)?;
    let mut predictions = Vec::new();
    for member in members {
        let parts: Vec<_> = used
            .iter()
            .map(|&fold| member[fold].predictions.clone())
            .collect();
        predictions.push(Predictions::concatenate(&parts)?);
    }
    Stacking::fit(&rows, &Vec::from_iter(&predictions))
}

/// The blend's result on each fold, with the members and weights that `stacking_for` gives for that fold.
pub(super) fn blended_results<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    members: &[&[FoldResult<P::Target>]],
    stacking_for: &dyn Fn(usize) -> Result<(Vec<usize>, Stacking)>,
) -> Result<Vec<FoldResult<P::Target>>> {
    let targets = &training.targets;
    let mut results = Vec::new();
    for (position, fold) in training.folds.iter().enumerate() {
        let (kept, stacking) = stacking_for(position)?;
        let parts = || kept.iter().map(|&member| &members[member][position]);
        let fitted: Vec<_> = parts().map(|part| &part.fitted).collect();
        let predictions: Vec<_> = parts().map(|part| &part.predictions).collect();
        let seen = fold.sample(targets, TRAINING_ROWS_SCORED, context.study.seed)?;
        results.push(FoldResult::new(
            context.problem,
            (&targets.select_rows(&seen)?, stacking.combine(&fitted)?),
            (
                &targets.select_rows(fold.test())?,
                stacking.combine(&predictions)?,
            ),
        )?);
    }
    Ok(results)
}
