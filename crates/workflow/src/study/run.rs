//! A study's stages, in order.

use aula_base::Result;

use super::advise::advise;
use super::audit::{self, ColumnStrength, Leak, Rows};
use super::context::Context;
use super::explain::explain;
use super::problem::Problem;
use super::progress::Tracker;
use super::refit::refit;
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
    context.advance(0.05, "checking the data");

    let context = context.part(if leaks.is_empty() { 0.95 } else { 0.475 });
    let outcome = evaluate(&context, &split, &strengths)?;
    if leaks.is_empty() {
        leaks = outcome.terms_of_a_formula(&problem)?;
    }
    let mut result = outcome.into_result(&context, &split)?;
    if !leaks.is_empty() {
        let without = evaluate_without(&context, &split, &leaks)?;
        result.record_leaks(&leaks, without);
    }

    let advice = advise(&result);
    sentences::write(&mut result, &advice);
    tracker.advance(1.0, "done");
    Ok(result)
}

/// From the search to the explanation. Only `test` and `explain` are given the test rows.
fn evaluate<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    strengths: &[ColumnStrength],
) -> Result<Outcome<P::Target>> {
    let training = Training::new(context, split.train.clone())?;
    let searched = search(&context.part(0.75), &training)?;
    let selection = select(context.problem, &training, searched)?;
    let refitted = refit(&context.part(0.05), &training, &selection)?;
    let tested = test(&context.part(0.05), &refitted, &split.test)?;
    let explanation = explain(
        &context.part(0.15),
        &training,
        &selection,
        &refitted.model,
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

/// The same stages again, without the columns that seem to give the target away.
fn evaluate_without<P: Problem>(
    context: &Context<P>,
    split: &Split<P::Target>,
    leaks: &[Leak],
) -> Result<StudyResult> {
    let columns: Vec<usize> = leaks.iter().map(|leak| leak.column).collect();
    let split = split.without_columns(&columns)?;
    let strengths = audit::column_strengths(&split.train, context.study.seed);
    evaluate(context, &split, &strengths)?.into_result(context, &split)
}
