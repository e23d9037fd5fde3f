//! The seventh stage: why the chosen model does as it does.

mod curves;
mod importance;

use aula_base::{Dataset, Result};
use aula_eval::{Diagnosis, FoldScores, Leaderboard, LearningCurve, Reference};

use super::audit::ColumnStrength;
use super::context::Context;
use super::problem::Problem;
use super::search::{Training, search_family};
use super::select::Selection;
use super::{Family, Importance, SettingCurve};
use crate::AnyModel;

pub(super) struct Explanation {
    pub learning_curve: LearningCurve,
    pub validation_curve: Option<SettingCurve>,
    pub diagnosis: Option<Diagnosis>,
    pub importances: Vec<Importance>,
    pub notes: Vec<String>,
}

pub(super) fn explain<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    selection: &Selection<P::Target>,
    model: &AnyModel<P::Target>,
    test: &Dataset<P::Target>,
    strengths: &[ColumnStrength],
) -> Result<Explanation> {
    let chosen = selection.chosen();
    let mut notes = Vec::new();
    let learning_curve = curves::learning_curve(&context.part(0.7), training, chosen)?;

    let best = &selection.best().best().validation;
    let flexible = flexible_reference(context, training, best);
    if flexible.is_some() {
        notes.push(
            "A random forest, which was not a candidate, set the score that can be reached.".into(),
        );
    }
    let reference = match context.study.reference {
        Some(score) => Reference::from(score),
        None => Reference::from(flexible.as_ref().unwrap_or(best)),
    };
    let baseline = &selection.baseline().best().validation;
    let diagnosis = Diagnosis::new(&learning_curve, baseline, reference).ok();

    context.advance(0.0, "weighing the columns");
    let importances = importance::importances(context, chosen.family, model, test, strengths)?;
    if !importances.is_empty() && test.n_columns() > importance::MOST_COLUMNS {
        notes.push(format!(
            "Importance was measured for the {} columns that predict best alone.",
            importance::MOST_COLUMNS
        ));
    }
    Ok(Explanation {
        learning_curve,
        validation_curve: curves::validation_curve(selection),
        diagnosis,
        importances,
        notes,
    })
}

/// A forest's scores, if the user left it out and it beats the `best` candidate: bias shows only beside a flexible model.
fn flexible_reference<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    best: &FoldScores,
) -> Option<FoldScores> {
    let study = context.study;
    let was_tried = study.families.is_empty() || study.families.contains(&Family::Forest);
    if was_tried || study.reference.is_some() {
        return None;
    }
    let forest = search_family(&context.part(0.0), training, Family::Forest);
    let scores = forest.ok()?.ok()?.best().validation.clone();
    let is_better = Leaderboard::new([best, &scores]).ok()?.best() == 1;
    is_better.then_some(scores)
}
