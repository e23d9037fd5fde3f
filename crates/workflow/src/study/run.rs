//! A study's stages, in order.

use aula_base::{FindingCode, Result};

use super::advise::advise;
use super::audit::{self, ColumnStrength, Leak, Rows};
use super::context::Context;
use super::explain::explain;
use super::nested::{self, OuterResult};
use super::problem::Problem;
use super::progress::Tracker;
use super::refit::refit;
use super::save::model_to_save;
use super::search::{Training, search};
use super::select::select;
use super::split::{Split, split};
use super::summary::Outcome;
use super::test::test;
use super::{Study, StudyResult, sentences};

pub(super) fn run<P: Problem>(study: &Study, rows: Rows<P::Target>) -> Result<StudyResult> {
    let tracker = Tracker::new(study.listener.as_ref());
    tracker.advance(0.0, "checking the data");
    let audited = audit::audit(rows)?;
    let split = split(study, audited)?;
    let problem = P::new(study, &split.train)?;
    let context = Context::new(study, &problem, &tracker);
    let strengths = audit::column_strengths(&split.train, study.seed);
    let mut leaks = audit::single_column_leaks(&split.train, &strengths, &split.findings);
    context.advance(0.02, "checking the data");

    // Nested folds are four more runs, and a suspected leak is one more.
    let is_nested = split.is_nested(study);
    let runs = 1 + usize::from(!leaks.is_empty()) + 3 * usize::from(is_nested);
    let one_run = context.part(0.88 / runs as f64);
    let outcome = evaluate(&one_run, &split, &strengths)?;
    if leaks.is_empty() {
        leaks = outcome.terms_of_a_formula(&problem)?;
    }
    let mut result = if leaks.is_empty() {
        conclude(&one_run, &split, &outcome)?
    } else {
        let mut result = outcome.result(&one_run, &split)?;
        result.record_leaks(&leaks, run_without(&one_run, &split, &leaks)?);
        result
    };
    let chosen = outcome.selection.chosen();
    result.model = model_to_save(&context.part(0.1), &split, chosen, &outcome.refitted)?;
    add_advice(study, &mut result);
    tracker.advance(1.0, "done");
    Ok(result)
}

/// From the search to the explanation. Only `test` and `explain` are given the test rows.
fn evaluate<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    strengths: &[ColumnStrength],
) -> Result<Outcome<P::Target>> {
    let training = Training::new(context, split.train.clone(), context.study.n_folds())?;
    let searched = search(&context.part(0.7), &training)?;
    let selection = select(context.problem, &training, searched)?;
    let refitted = refit(&context.part(0.08), &training, &selection)?;
    let tested = test(
        &context.part(0.02),
        &refitted,
        &split.test,
        split.levels.as_ref(),
    )?;
    let explanation = explain(
        &context.part(0.2),
        &training,
        &selection,
        &refitted,
        &split.test,
        strengths,
    )?;
    Ok(Outcome {
        training,
        selection,
        refitted,
        tested,
        explanation,
    })
}

/// The result, with the nested estimate if the table is small and there is a signal to measure.
fn conclude<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    outcome: &Outcome<P::Target>,
) -> Result<StudyResult> {
    let mut result = outcome.result(context, split)?;
    let is_wanted =
        split.is_nested(context.study) && !result.has(FindingCode::NoBetterThanBaseline);
    if let Some(whole) = split.whole.as_ref().filter(|_| is_wanted) {
        let own = OuterResult {
            chosen: result.chosen,
            predictions: outcome.tested.predictions.clone(),
            of_baseline: outcome.tested.of_baseline.clone(),
        };
        match nested::nested_estimate(&context.part(3.0), split, whole, own) {
            Ok(estimate) => {
                result.nested = Some(estimate).filter(|each| each.score.value.is_some())
            }
            Err(error) => result
                .design
                .notes
                .push(format!("There are no nested folds: {error}.")),
        }
    }
    Ok(result)
}

/// The same stages again, without the columns that seem to give the target away.
fn run_without<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    leaks: &[Leak],
) -> Result<StudyResult> {
    let columns: Vec<usize> = leaks.iter().map(|leak| leak.column).collect();
    let split = split.without_columns(&columns)?;
    let strengths = audit::column_strengths(&split.train, context.study.seed);
    let outcome = evaluate(context, &split, &strengths)?;
    let mut result = conclude(context, &split, &outcome)?;
    add_advice(context.study, &mut result);
    Ok(result)
}

fn add_advice(study: &Study, result: &mut StudyResult) {
    let advice = advise(study, result);
    sentences::write(result, &advice);
}
