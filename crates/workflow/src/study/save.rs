//! The model as the study hands it over: refitted on all the rows if asked, and with what later checks need.

use aula_base::{Dataset, Result, Target};
use aula_eval::sample_rows;

use super::context::Context;
use super::problem::Problem;
use super::refit::Refitted;
use super::search::Finalist;
use super::split::Split;
use super::test::intervals;
use crate::SavedModel;

/// The scores that `check` compares with are taken on at most this many rows.
const MOST_ROWS_SCORED: usize = 20_000;

pub(super) fn model_to_save<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    chosen: &Finalist<P::Target>,
    refitted: &Refitted<P::Target>,
) -> Result<SavedModel> {
    let mut saved = SavedModel::new(&refitted.model);
    let mut learnt_from: &Dataset<P::Target> = &split.train;
    if let Some(whole) = split.whole.as_ref().filter(|_| context.study.refit) {
        context.advance(0.0, "refitting on all the rows");
        learnt_from = &whole.data;
        saved = SavedModel::new(&chosen.join(chosen.fit_members(context, learnt_from)?));
        if let Some(threshold) = &refitted.threshold {
            saved = saved.with_threshold(&threshold.positive, threshold.value)?;
        }
    }
    context.advance(1.0, "summing up the training rows");
    with_summaries(context, saved.with_training(learnt_from)?, refitted)
}

/// Adds the out-of-fold scores and residuals. The test rows stay out of the model.
fn with_summaries<T: Target, P: Problem<Target = T>>(
    context: &Context<P>,
    saved: SavedModel,
    refitted: &Refitted<T>,
) -> Result<SavedModel> {
    let held_out = &refitted.held_out;
    let seed = context.study.seed;
    let sample = sample_rows(&held_out.data, MOST_ROWS_SCORED, seed);
    let rows = held_out.data.select_rows(&sample)?;
    let predictions = refitted
        .model
        .chain()
        .decide(held_out.predictions.select_rows(&sample)?)?;
    let scores =
        intervals(seed, &rows).scorecard(&rows, &predictions, context.problem.positive())?;
    context
        .problem
        .with_residuals(saved.with_scores(&scores), &rows, &predictions)
}
