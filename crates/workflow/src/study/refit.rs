//! The fifth stage: fitting the chosen candidate on the training rows.

use aula_base::{Learner, Result, Target};
use aula_eval::{OutOfFold, sample_rows};

use super::context::Context;
use super::problem::Problem;
use super::search::{FamilySearch, Training};
use super::select::Selection;
use super::{ThresholdDetails, wording};
use crate::AnyModel;

pub(super) struct Refitted<T: Target> {
    /// With its threshold, which was chosen out of fold.
    pub model: AnyModel<T>,
    pub threshold: Option<ThresholdDetails>,
    pub baseline: AnyModel<T>,
    /// A note for each family that trained on a sample.
    pub notes: Vec<String>,
}

pub(super) fn refit<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    selection: &Selection<P::Target>,
) -> Result<Refitted<P::Target>> {
    let Context { study, problem, .. } = *context;
    let chosen = selection.chosen();
    let data = &training.data;
    let stage = format!("refitting the {}", chosen.family);
    context.advance(0.0, &stage);

    let n_rows = final_rows(training, chosen);
    let sample = if n_rows < data.n_rows() {
        data.select_rows(&sample_rows(data, n_rows, study.seed))?
    } else {
        data.clone()
    };
    let sample = problem.for_training(chosen.family, &sample)?;
    let model = chosen.best().learner.fit(&sample)?;
    let held_out = OutOfFold::new(data, &training.folds, &chosen.predictions)?;
    let (model, threshold) = problem.with_threshold(chosen.family, model, &held_out)?;
    context.advance(1.0, &stage);
    Ok(Refitted {
        model,
        threshold,
        baseline: selection.baseline().best().learner.fit(data)?,
        notes: sampling_notes(training, selection),
    })
}

/// The rows of a final fit: all of them, or twice what a fold could afford.
fn final_rows<T: Target>(training: &Training<T>, searched: &FamilySearch<T>) -> usize {
    (2 * searched.most_rows).min(training.data.n_rows())
}

fn sampling_notes<T: Target>(training: &Training<T>, selection: &Selection<T>) -> Vec<String> {
    let mut notes = Vec::new();
    for searched in &selection.families {
        if searched.most_rows >= training.rows_in_a_fold() {
            continue;
        }
        let ending = if searched.family == selection.chosen().family {
            let n_rows = final_rows(training, searched);
            format!("and in the end on {}", wording::count(n_rows))
        } else {
            "so its score understates it".into()
        };
        notes.push(format!(
            "To save time, the {} trained on {} in each fold, {ending}.",
            searched.family,
            wording::rows(searched.most_rows)
        ));
    }
    notes
}
