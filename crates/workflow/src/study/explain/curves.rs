//! The chosen model's score against the number of rows, and against its setting.

use aula_base::{Result, Target};
use aula_eval::{FoldScores, LearningCurve, ValidationCurve};

use crate::study::SettingCurve;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::study::search::{FamilySearch, FoldResult, Training, cross_validate};
use crate::study::select::Selection;

/// The learning curve's smaller sizes, as shares of a fold's training rows.
const SHARES: [f64; 4] = [0.75, 0.5, 0.25, 0.1];
const FEWEST_ROWS: usize = 4;

/// The chosen candidate on ever fewer rows, until there are too few to fit or score.
pub(super) fn learning_curve<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    chosen: &FamilySearch<P::Target>,
) -> Result<LearningCurve> {
    const STAGE: &str = "drawing the learning curve";

    let context = context.part(1.0 / SHARES.len() as f64);
    let best = chosen.best();
    let full_size = training.rows_in_a_fold().min(chosen.most_rows);
    let mut points = vec![(full_size, best.training.clone(), best.validation.clone())];
    for share in SHARES {
        let size = (share * full_size as f64) as usize;
        if size < FEWEST_ROWS {
            break;
        }
        let learners = [&best.learner];
        let mut results =
            cross_validate(&context, training, chosen.family, &learners, size, STAGE)?;
        let Ok(folds) = results.remove(0) else {
            break;
        };
        let scores = |side: fn(&FoldResult<P::Target>) -> Option<f64>| {
            FoldScores::new(context.problem.metric(), folds.iter().map(side))
        };
        let on_training = scores(|fold| fold.training);
        let on_validation = scores(|fold| fold.validation);
        if on_training.defined().mean().is_none() || on_validation.defined().mean().is_none() {
            break;
        }
        points.push((size, on_training, on_validation));
    }
    LearningCurve::new(points.into_iter().rev())
}

/// The chosen family's validation curve or, if it has nothing to set, the simplest one that has.
pub(super) fn validation_curve<T: Target>(selection: &Selection<T>) -> Option<SettingCurve> {
    let searched = [selection.chosen()]
        .into_iter()
        .chain(&selection.families)
        .find(|searched| searched.candidates.len() > 1)?;
    let mut points: Vec<_> = searched
        .candidates
        .iter()
        .map(|each| (each.value, each.training.clone(), each.validation.clone()))
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(SettingCurve {
        family: searched.family,
        setting: searched.setting_name.into(),
        chosen: searched.best().value,
        curve: ValidationCurve::new(points).ok()?,
    })
}
