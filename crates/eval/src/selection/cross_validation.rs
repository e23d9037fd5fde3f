//! Fitting on each fold's training rows, and scoring on its test rows.

use std::borrow::Borrow;

use aula_base::{Dataset, Finding, Learner, Model, Result, Target};
use rayon::prelude::*;

use super::{Fold, FoldScores, Folds, Splitter};
use crate::Metric;

/// Folds run side by side while their copies of the data hold at most this many cells: 128 MB.
const CELLS_AT_ONCE: usize = 1 << 24;

/// A grid is fitted in batches of this many candidates, so that its models need not all be in memory.
const CANDIDATES_AT_ONCE: usize = 64;

/// Sharing work across folds keeps every fold's models in memory, which leave-one-out could not afford.
const MOST_FOLDS_TO_SHARE: usize = 20;

/// Fits `learner` on each fold's training rows and scores it on the fold's test rows, in parallel.
///
/// `folds` is any [`Splitter`], or a number of folds. Weights count in both the fit and the score.
pub fn cross_validate<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
    metric: impl Borrow<Metric<L::Target>>,
) -> Result<FoldScores> {
    let metrics = std::slice::from_ref(metric.borrow());
    Ok(cross_validate_metrics(learner, data, folds, metrics)?.remove(0))
}

/// [`cross_validate`] with several metrics, and still one fit for each fold. The results are in the metrics' order.
pub fn cross_validate_metrics<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
    metrics: &[Metric<L::Target>],
) -> Result<Vec<FoldScores>> {
    let folds = folds.split(data)?;
    let by_fold = map_folds(data, &folds, |fold| {
        let model = learner.fit(&data.select_rows(&fold.train())?)?;
        let test = data.select_rows(fold.test())?;
        let predictions = model.predictions(test.features())?;
        let scored = |metric: &Metric<L::Target>| {
            Ok(Scored::new(metric.score(&test, &predictions)?, &model))
        };
        metrics.iter().map(scored).collect::<Result<Vec<_>>>()
    })?;
    let of_metric = |(at, metric)| {
        fold_scores_of(
            metric,
            &folds,
            by_fold.iter().map(|scored: &Vec<Scored>| &scored[at]),
        )
    };
    Ok(metrics.iter().enumerate().map(of_metric).collect())
}

/// Runs `work` on each fold, and returns the results in order, or the first fold's error.
///
/// As many folds run side by side as keeps their copies of `data` within 128 MB. Larger folds run one at a time, and
/// leave the cores to the learner.
pub fn map_folds<T: Target, Output: Send>(
    data: &Dataset<T>,
    folds: &[Fold],
    work: impl Fn(&Fold) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    let at_once = copies_at_once(data);
    let mut outputs = Vec::with_capacity(folds.len());
    // A few folds for each thread keep the cores busy, and an error still ends a long run early.
    for wave in folds.chunks(at_once.min(16 * rayon::current_num_threads())) {
        let results: Vec<Result<Output>> = wave.par_iter().with_max_len(1).map(&work).collect();
        for result in results {
            outputs.push(result?);
        }
    }
    Ok(outputs)
}

/// How many copies of `data` may be in memory together.
pub(super) fn copies_at_once<T: Target>(data: &Dataset<T>) -> usize {
    let cells = match data.features().sparse() {
        // A stored cell also has its column.
        Some(matrix) => 2 * matrix.n_stored(),
        None => data.n_rows() * data.n_columns(),
    };
    (CELLS_AT_ONCE / (cells + data.n_rows())).max(1)
}

/// One model's score on one set of rows, with the findings of its fit.
pub(super) struct Scored {
    score: Option<f64>,
    findings: Vec<Finding>,
}

impl Scored {
    fn new(score: Option<f64>, model: &impl Model) -> Self {
        Self {
            score,
            findings: model.report().findings().to_vec(),
        }
    }
}

/// Each candidate's score on each fold's test rows: by fold, and then by candidate.
pub(super) fn score_candidates<L: Learner>(
    candidates: &[&L],
    data: &Dataset<L::Target>,
    folds: &Folds,
    metric: &Metric<L::Target>,
) -> Result<Vec<Vec<Scored>>> {
    if let Some(parts) = parts_to_share(data, folds)
        && let Some(by_fold) = L::fit_folds(candidates, data, &parts)
    {
        let score_fold = |(models, part): (&Vec<L::Model>, &Dataset<L::Target>)| {
            score_each(&Vec::from_iter(models), part, metric)
        };
        let results: Vec<_> = by_fold.par_iter().zip(&parts).map(score_fold).collect();
        return results.into_iter().collect();
    }
    // Scanned once here, the answer passes to every fold's copy.
    data.features().is_finite();
    map_folds(data, folds, |fold| {
        let (train, test) = fold.datasets(data)?;
        Ok(fit_and_score(candidates, &train, &[&test], metric)?.remove(0))
    })
}

/// Each fold's test rows, if a learner could share work across these folds.
fn parts_to_share<T: Target>(data: &Dataset<T>, folds: &Folds) -> Option<Vec<Dataset<T>>> {
    if folds.len() > MOST_FOLDS_TO_SHARE || !folds.is_partition(data.n_rows()) {
        return None;
    }
    folds
        .iter()
        .map(|fold| data.select_rows(fold.test()).ok())
        .collect()
}

/// Fits every candidate to `train`, sharing what work they can, and scores each on each of `scored_on`.
pub(super) fn fit_and_score<L: Learner>(
    candidates: &[&L],
    train: &Dataset<L::Target>,
    scored_on: &[&Dataset<L::Target>],
    metric: &Metric<L::Target>,
) -> Result<Vec<Vec<Scored>>> {
    let mut by_set: Vec<Vec<Scored>> = scored_on
        .iter()
        .map(|_| Vec::with_capacity(candidates.len()))
        .collect();
    for batch in candidates.chunks(CANDIDATES_AT_ONCE) {
        let models = L::fit_each(batch, train)
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let models: Vec<&L::Model> = models.iter().collect();
        for (rows, scored) in scored_on.iter().zip(&mut by_set) {
            scored.extend(score_each(&models, rows, metric)?);
        }
    }
    Ok(by_set)
}

/// Each model's score on `rows`.
fn score_each<M: Model>(
    models: &[&M],
    rows: &Dataset<M::Target>,
    metric: &Metric<M::Target>,
) -> Result<Vec<Scored>> {
    // Predictions are a number or more for each row and model, so tall data takes fewer models at a time.
    // Their predictions then stay in the cache until they are scored.
    const PREDICTIONS_AT_ONCE: usize = 1 << 17;
    // Linear models predict eight at a time.
    let at_once = (PREDICTIONS_AT_ONCE / rows.n_rows())
        .max(1)
        .next_multiple_of(8);
    let mut scored = Vec::with_capacity(models.len());
    for batch in models.chunks(at_once) {
        let predictions = M::predictions_each(batch, rows.features());
        for (&model, predictions) in batch.iter().zip(predictions) {
            scored.push(Scored::new(metric.score(rows, &predictions?)?, model));
        }
    }
    Ok(scored)
}

/// Joins one candidate's results over the folds.
pub(super) fn fold_scores_of<'a, T: Target>(
    metric: &Metric<T>,
    folds: &Folds,
    by_fold: impl Iterator<Item = &'a Scored> + Clone,
) -> FoldScores {
    // Each fold words a finding with its own numbers; the first of each kind stands for the rest.
    let mut of_fits: Vec<&Finding> = Vec::new();
    for finding in by_fold.clone().flat_map(|scored| &scored.findings) {
        if !of_fits
            .iter()
            .any(|kept| kept.code == finding.code && kept.columns == finding.columns)
        {
            of_fits.push(finding);
        }
    }
    FoldScores::new(metric, by_fold.map(|scored| scored.score))
        .with_findings(folds.findings())
        .with_findings(of_fits)
}
