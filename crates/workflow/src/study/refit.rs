//! The fifth stage: fitting the chosen finalist on the training rows.

use aula_base::{Result, Target};
use aula_eval::OutOfFold;

use super::context::Context;
use super::problem::Problem;
use super::search::Training;
use super::select::Selection;
use super::{ThresholdDetails, wording};
use crate::AnyModel;

pub(super) struct Refitted<T: Target> {
    /// With its threshold, which was chosen out of fold.
    pub model: AnyModel<T>,
    /// The models inside it.
    pub members: Vec<AnyModel<T>>,
    pub threshold: Option<ThresholdDetails>,
    pub baseline: AnyModel<T>,
    /// The chosen finalist's predictions for the training rows that the folds tested.
    pub held_out: OutOfFold<T>,
    /// A note for each family that trained on a sample.
    pub notes: Vec<String>,
}

pub(super) fn refit<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    selection: &Selection<P::Target>,
) -> Result<Refitted<P::Target>> {
    let chosen = selection.chosen();
    let data = &training.data;
    let stage = format!("refitting the {}", chosen.family);
    context.advance(0.0, &stage);

    let members = chosen.fit_members(context, data)?;
    let held_out = OutOfFold::new(data, &training.folds, &chosen.predictions())?;
    let (model, threshold) =
        context
            .problem
            .with_threshold(chosen.family, chosen.join(members.clone()), &held_out)?;
    let baseline = selection.baseline();
    context.advance(1.0, &stage);
    Ok(Refitted {
        model,
        members,
        threshold,
        baseline: baseline.join(baseline.fit_members(context, data)?),
        held_out,
        notes: sampling_notes(training, selection),
    })
}

fn sampling_notes<T: Target>(training: &Training<T>, selection: &Selection<T>) -> Vec<String> {
    let mut notes = Vec::new();
    for searched in &selection.searched.families {
        let budget = searched.budget;
        if budget.rows_in_a_fold >= training.rows_in_a_fold() {
            continue;
        }
        let mut members = selection.chosen().members.iter();
        let ending = if members.any(|member| member.family == searched.family) {
            let n_rows = budget.rows_in_the_end.min(training.data.n_rows());
            format!("and in the end on {}", wording::count(n_rows))
        } else {
            "so its score understates it".into()
        };
        notes.push(format!(
            "To save time, the {} trained on {} in each fold, {ending}.",
            searched.family,
            wording::rows(budget.rows_in_a_fold)
        ));
    }
    notes
}
