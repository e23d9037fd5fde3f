//! The seventh stage: why the chosen model does as it does.

mod curves;
mod effects;
mod importance;

use aula_base::{Dataset, Finding, Result};
use aula_eval::{Diagnosis, FoldScores, Leaderboard, LearningCurve, Reference};

use super::audit::ColumnStrength;
use super::context::Context;
use super::problem::Problem;
use super::refit::Refitted;
use super::search::{Finalist, Training, search_family, validation_scores};
use super::select::Selection;
use super::{Effects, Family, Importance, SettingCurve};

/// A small table's folds are noisy and cheap, so its learning curve uses them all, whatever the model.
const FEW_ROWS: usize = 1_000;
const FOLDS_OF_A_SLOW_CURVE: usize = 2;

pub(super) struct Explanation {
    pub learning_curve: LearningCurve,
    pub validation_curve: Option<SettingCurve>,
    pub grid_edge: Option<Finding>,
    pub diagnosis: Option<Diagnosis>,
    pub importances: Vec<Importance>,
    pub effects: Effects,
    pub notes: Vec<String>,
}

pub(super) fn explain<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    selection: &Selection<P::Target>,
    refitted: &Refitted<P::Target>,
    test: &Dataset<P::Target>,
    strengths: &[ColumnStrength],
) -> Result<Explanation> {
    let metric = context.problem.metric();
    let chosen = selection.chosen();
    let mut notes = Vec::new();
    let is_quick =
        chosen.family.description().predicts_quickly && training.shape.stored_per_row.is_none();
    let is_cheap = is_quick || training.shape.rows < FEW_ROWS;
    let first_fold = if is_cheap {
        0
    } else {
        training.folds.len() - FOLDS_OF_A_SLOW_CURVE
    };
    if first_fold > 0 {
        notes.push(format!(
            "To save time, the learning curve and the diagnosis rest on {FOLDS_OF_A_SLOW_CURVE} of the folds."
        ));
    }
    let learning_curve = curves::learning_curve(&context.part(0.7), training, chosen, first_fold)?;

    let scores =
        |finalist: &Finalist<P::Target>| validation_scores(metric, &finalist.folds[first_fold..]);
    let mut reachable = scores(selection.best());
    if let Some(flexible) = flexible_model(context, training).as_ref().map(scores)
        && is_better(&flexible, &reachable)
    {
        notes.push(
            "A random forest, which was not a candidate, set the score that can be reached.".into(),
        );
        reachable = flexible;
    }
    let reference = match context.study.reference {
        Some(score) => Reference::from(score),
        None => Reference::from(&reachable),
    };
    let diagnosis = Diagnosis::new(&learning_curve, &scores(selection.baseline()), reference).ok();

    context.advance(0.0, "weighing the columns");
    let importances =
        importance::importances(context, chosen.family, &refitted.model, test, strengths)?;
    if !importances.is_empty() && test.n_columns() > importance::MOST_COLUMNS {
        notes.push(format!(
            "Importance was measured for the {} columns that predict best alone.",
            importance::MOST_COLUMNS
        ));
    }
    let effects = effects::effects(context.problem, &training.data, refitted, &importances)?;
    context.advance(0.3, "weighing the columns");
    Ok(Explanation {
        learning_curve,
        validation_curve: curves::validation_curve(selection, metric),
        grid_edge: curves::grid_edge(selection, metric, diagnosis.as_ref()),
        diagnosis,
        importances,
        effects,
        notes,
    })
}

/// A forest, if the user left every such model out: bias shows only beside a flexible model.
fn flexible_model<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
) -> Option<Finalist<P::Target>> {
    const FLEXIBLE: [Family; 3] = [Family::Forest, Family::ExtraTrees, Family::Boosting];

    let study = context.study;
    let was_tried = matches!(study.families[..], [] | [Family::Blend])
        || FLEXIBLE
            .iter()
            .any(|family| study.families.contains(family));
    if was_tried || study.reference.is_some() {
        return None;
    }
    search_family(&context.part(0.0), training, Family::Forest)
}

fn is_better(scores: &FoldScores, other: &FoldScores) -> bool {
    Leaderboard::new([other, scores]).is_ok_and(|leaderboard| leaderboard.best() == 1)
}
