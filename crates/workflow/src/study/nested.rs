//! Nested cross-validation: the search, the selection and the refit again, on each of several outer folds.
//!
//! A small table's test rows are too few to score a model well. Here every row is tested once, by a model that was
//! chosen and fitted without it. The study's own split is one of the outer folds.

use aula_base::{Dataset, Model, Predictions, Result, Target};
use aula_eval::{AutoFolds, Estimate, Fold, Splitter, map_folds};

use super::context::Context;
use super::problem::Problem;
use super::refit::refit;
use super::search::{Training, search};
use super::select::{select, within_range};
use super::split::{Split, Whole};
use super::test::{intervals, scorecard};
use super::{Family, NestedEstimate};

/// Beside the study's own split.
const OTHER_FOLDS: usize = 4;
/// The folds of each one's own search. Three take about half the time of five.
const INNER_FOLDS: usize = 3;
/// The folds' models share most of their rows, so their errors are not independent, and the usual interval is too
/// narrow. `cargo bench --bench nested` measures the coverage with this factor.
const WIDENING: f64 = 1.25;

/// One outer fold's choice, and its predictions for its test rows.
pub(super) struct OuterResult<T: Target> {
    pub chosen: Family,
    pub predictions: Predictions<T>,
    pub of_baseline: Predictions<T>,
}

/// The estimate from the study's `own` result and the other outer folds. It is an error if a fold cannot be studied.
pub(super) fn nested_estimate<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    whole: &Whole<P::Target>,
    own: OuterResult<P::Target>,
) -> Result<NestedEstimate> {
    let folds = other_folds(context.study.seed, &split.train, &whole.holdout)?;
    let of_fold = context
        .part(1.0 / folds.len() as f64)
        .within("nested folds");
    let mut results = map_folds(&whole.data, &folds, |fold| {
        let (train, test) = fold.datasets(&whole.data)?;
        choose_and_predict(&of_fold, train, &test)
    })?;
    results.push(own);

    let tested = folds.iter().chain([&whole.holdout]).flat_map(Fold::test);
    let tested = whole.data.select_rows(&Vec::from_iter(tested.copied()))?;
    let chosen: Vec<Family> = results.iter().map(|result| result.chosen).collect();
    let (of_chosen, of_baseline): (Vec<_>, Vec<_>) = results
        .into_iter()
        .map(|result| (result.predictions, result.of_baseline))
        .unzip();
    let intervals = intervals(context.study.seed, &tested);
    let score_together = |parts: &[Predictions<P::Target>]| {
        scorecard(
            context.problem,
            &intervals,
            &tested,
            &Predictions::concatenate(parts)?,
        )
    };
    let scores = score_together(&of_chosen)?;
    let metric = context.problem.metric();
    let pooled = scores
        .get(metric.name())
        .expect("a study's scorecard has its metric");
    Ok(NestedEstimate {
        score: within_range(widened(pooled), metric),
        rows: tested.n_rows(),
        chosen,
        scores,
        baseline: score_together(&of_baseline)?,
    })
}

/// Folds of the training rows, as positions in the whole. Each also trains on the test rows, unless those are later.
fn other_folds<T: Target>(seed: u32, train: &Dataset<T>, holdout: &Fold) -> Result<Vec<Fold>> {
    let in_whole = holdout.train();
    let placed = |rows: &[usize]| Vec::from_iter(rows.iter().map(|&row| in_whole[row]));
    let mut folds = Vec::new();
    for fold in &AutoFolds::new(OTHER_FOLDS).seed(seed).split(train)? {
        let mut trained = placed(&fold.train());
        if train.times().is_none() {
            trained.extend(holdout.test());
        }
        folds.push(Fold::new(trained, placed(fold.test()))?);
    }
    Ok(folds)
}

fn choose_and_predict<P: Problem>(
    context: &Context<P>,
    train: Dataset<P::Target>,
    test: &Dataset<P::Target>,
) -> Result<OuterResult<P::Target>> {
    let training = Training::new(context, train, INNER_FOLDS.min(context.study.n_folds()))?;
    let searched = search(&context.part(0.9), &training)?;
    let selection = select(context.problem, &training, searched)?;
    let refitted = refit(&context.part(0.1), &training, &selection)?;
    Ok(OuterResult {
        chosen: selection.chosen().family,
        predictions: refitted.model.predictions(test.features())?,
        of_baseline: refitted.baseline.predictions(test.features())?,
    })
}

fn widened(mut estimate: Estimate) -> Estimate {
    if let Some(value) = estimate.value {
        let widen = |end: f64| value + WIDENING * (end - value);
        estimate.low = estimate.low.map(widen);
        estimate.high = estimate.high.map(widen);
    }
    estimate
}
