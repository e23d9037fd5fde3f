//! Dropping hopeless candidates after the first folds, so that the budget goes where it pays.

use aula_base::{Result, Target};
use aula_eval::{Fold, Metric};

use super::blend::{Pool, fit_weights};
use super::family_search::{FamilySearch, Scored, validation_scores};
use super::training::Training;
use crate::Family;
use crate::study::Skipped;
use crate::study::context::Context;
use crate::study::problem::Problem;

/// With fewer rows scored than this, the best point of a path may well lie two steps further on.
const MANY_ROWS: usize = 1_000;

/// Drops what cannot win or help, judged on `folds`. Returns the families that are gone.
pub(super) fn drop_hopeless<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    folds: &[Fold],
    families: &mut Vec<FamilySearch<P::Target>>,
) -> Result<Vec<Skipped>> {
    let metric = context.problem.metric();
    let n_rows: usize = folds.iter().map(|fold| fold.test().len()).sum();
    let in_blend = members_of_the_blend(context, training, folds, families)?;
    let Some(bar) = Bar::new(metric, families, n_rows) else {
        return Ok(Vec::new());
    };

    for (position, searched) in families.iter_mut().enumerate() {
        let family = searched.family;
        // The report shows the baseline, the best readable model, and whatever the user asked for.
        let is_wanted = family.description().is_readable
            || family == Family::Custom
            || context.study.families.contains(&family);
        let best_path = searched.best_path(metric);
        let mut kept = Vec::new();
        for (path_position, path) in searched.paths.iter().enumerate() {
            let is_best = best_path.is_some_and(|best| std::ptr::eq(best, path));
            let may_win =
                !path.is_for_blend_only && !bar.is_missed_by(searched.best_of(path, metric));
            kept.push(
                may_win || (is_wanted && is_best) || in_blend.contains(&(position, path_position)),
            );
        }
        let mut kept = kept.into_iter();
        searched.paths.retain(|_| kept.next() == Some(true));

        // A linear model's whole path is cheap, and makes the validation curve.
        if !family.description().is_readable || training.shape.stored_per_row.is_some() {
            cut_paths_short(searched, metric, if n_rows < MANY_ROWS { 2 } else { 1 });
        }
    }
    let gone = families.extract_if(.., |searched| searched.paths.is_empty());
    let skipped = gone.map(|searched| Skipped {
        family: searched.family,
        reason: format!("it was clearly behind after {} folds", folds.len()),
    });
    Ok(skipped.collect())
}

/// The position of each family and path that a blend would use.
fn members_of_the_blend<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    folds: &[Fold],
    families: &[FamilySearch<P::Target>],
) -> Result<Vec<(usize, usize)>> {
    let pool = Pool::new(families, context.problem.metric());
    if !context.study.blends() || pool.results.is_empty() {
        return Ok(Vec::new());
    }
    let (kept, _) = fit_weights(context.problem, training, folds, &pool.results, None)?;
    Ok(kept.into_iter().map(|member| pool.places[member]).collect())
}

/// Drops the candidates that lie more than `steps` past the best. They are the slowest, and overfit.
fn cut_paths_short<T: Target>(searched: &mut FamilySearch<T>, metric: &Metric<T>, steps: usize) {
    for position in 0..searched.paths.len() {
        let candidates = Vec::from_iter(&searched.paths[position].candidates);
        let length = searched.best_position(&candidates, metric) + 1 + steps;
        let path = &mut searched.paths[position];
        path.was_cut_short = length < path.candidates.len();
        path.candidates.truncate(length);
    }
}

/// The leader's scores, and how far behind them luck could put an equal.
struct Bar {
    /// Signed so that higher is better.
    scores: Vec<f64>,
    sign: f64,
    margin: f64,
}

impl Bar {
    fn new<T: Target>(
        metric: &Metric<T>,
        families: &[FamilySearch<T>],
        n_rows: usize,
    ) -> Option<Self> {
        let sign = metric.direction().sign();
        let (_, leader) = leader(families, metric)?;
        let scores = leader
            .folds
            .iter()
            .map(|fold| Some(sign * fold.validation?));
        let scores: Vec<f64> = scores.collect::<Option<_>>()?;
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        let (lowest, highest) = metric.range();
        // A metric with no known best value has an infinite margin, and nothing is dropped by it.
        let error = (sign * lowest).max(sign * highest) - mean;
        Some(Self {
            scores,
            sign,
            margin: error / (n_rows as f64).sqrt(),
        })
    }

    /// Whether the candidate is behind by more than the margin on every fold.
    fn is_missed_by<T: Target>(&self, candidate: &Scored<T>) -> bool {
        candidate
            .folds
            .iter()
            .zip(&self.scores)
            .all(|(fold, leaders)| {
                let score = fold.validation.map(|score| self.sign * score);
                score.is_some_and(|score| score < leaders - self.margin)
            })
    }
}

/// The family and the candidate with the best mean so far.
pub(super) fn leader<'a, T: Target>(
    families: &'a [FamilySearch<T>],
    metric: &Metric<T>,
) -> Option<(Family, &'a Scored<T>)> {
    let with_mean = |searched: &'a FamilySearch<T>| {
        let best = searched.best_of(searched.best_path(metric)?, metric);
        let mean = validation_scores(metric, &best.folds).mean()?;
        Some((metric.direction().sign() * mean, searched.family, best))
    };
    let means = families.iter().filter_map(with_mean);
    let (_, family, best) = means.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((family, best))
}
