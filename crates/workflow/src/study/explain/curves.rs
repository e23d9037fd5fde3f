//! The chosen model's score against the number of rows, and against its setting.

use aula_base::{Finding, FindingCode, Result, Target};
use aula_eval::{Diagnosis, LearningCurve, Metric, ValidationCurve, Verdict};

use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::study::search::{
    CrossValidation, FamilySearch, Finalist, Training, training_scores, validation_scores,
};
use crate::study::select::Selection;
use crate::study::{SettingCurve, wording};

/// The learning curve's smaller sizes, as shares of a fold's training rows. A slow model does without the first.
const SHARES: [f64; 4] = [0.75, 0.5, 0.25, 0.1];
const FEWEST_ROWS: usize = 4;

/// The chosen finalist on ever fewer rows, until there are too few to fit or score. It uses the folds from `first_fold`.
pub(super) fn learning_curve<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    chosen: &Finalist<P::Target>,
    first_fold: usize,
) -> Result<LearningCurve> {
    let metric = context.problem.metric();
    let predicts_quickly = chosen.family.description().predicts_quickly;
    let shares = &SHARES[usize::from(!predicts_quickly)..];
    let context = context.part(1.0 / shares.len() as f64);
    let budgets = chosen
        .members
        .iter()
        .map(|member| member.budget.rows_in_a_fold);
    let full_size = budgets.fold(training.rows_in_a_fold(), usize::min);
    let at_full_size = &chosen.folds[first_fold..];
    let mut points = vec![(
        full_size,
        training_scores(metric, at_full_size),
        validation_scores(metric, at_full_size),
    )];
    for share in shares {
        let size = (share * full_size as f64) as usize;
        if size < FEWEST_ROWS {
            break;
        }
        let cross_validation = CrossValidation {
            data: &training.data,
            folds: &training.folds[first_fold..],
            most_rows: size,
            predicts_quickly,
            stage: "drawing the learning curve",
        };
        let mut results = cross_validation.run(&context, &|rows| {
            let members = chosen.fit_members(&context, rows);
            Ok(vec![members.map(|members| chosen.join(members))])
        })?;
        let Ok(folds) = results.remove(0) else {
            break;
        };
        let on_training = training_scores(metric, &folds);
        let on_validation = validation_scores(metric, &folds);
        if on_training.defined().mean().is_none() || on_validation.defined().mean().is_none() {
            break;
        }
        points.push((size, on_training, on_validation));
    }
    LearningCurve::new(points.into_iter().rev())
}

/// The search of the chosen family or, for a blend, of its heaviest member.
fn chosen_search<T: Target>(selection: &Selection<T>) -> Option<&FamilySearch<T>> {
    let chosen = selection.chosen();
    let weights = chosen
        .stacking
        .iter()
        .flat_map(|stacking| &stacking.weights);
    let heaviest = weights.enumerate().max_by(|a, b| a.1.total_cmp(b.1));
    let family = chosen.members[heaviest.map_or(0, |(position, _)| position)].family;
    let mut families = selection.searched.families.iter();
    families.find(|searched| searched.family == family)
}

/// The chosen family's validation curve or, if it has nothing to set, the simplest one that has.
pub(super) fn validation_curve<T: Target>(
    selection: &Selection<T>,
    metric: &Metric<T>,
) -> Option<SettingCurve> {
    let curve_of = |searched: &FamilySearch<T>| {
        let path = searched
            .best_path(metric)
            .filter(|path| path.candidates.len() > 1)?;
        let mut points = Vec::new();
        for candidate in &path.candidates {
            let on_training = training_scores(metric, &candidate.folds);
            let on_validation = validation_scores(metric, &candidate.folds);
            points.push((candidate.point.value, on_training, on_validation));
        }
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(SettingCurve {
            family: searched.family,
            setting: searched.axis.as_ref()?.label.into(),
            chosen: searched.best_of(path, metric).point.value,
            curve: ValidationCurve::new(points).ok()?,
        })
    };
    let others = &selection.searched.families;
    chosen_search(selection)
        .into_iter()
        .chain(others)
        .find_map(curve_of)
}

/// Says so if the chosen setting ends its path, and the score was still improving there.
///
/// It says nothing where the diagnosis points the other way, so that the advice never conflicts.
pub(super) fn grid_edge<T: Target>(
    selection: &Selection<T>,
    metric: &Metric<T>,
    diagnosis: Option<&Diagnosis>,
) -> Option<Finding> {
    let searched =
        chosen_search(selection).filter(|each| each.family == selection.chosen().family)?;
    let axis = searched.axis.as_ref()?;
    let path = searched.best_path(metric)?;
    let best = searched.best_of(path, metric);
    let [first, second, .., last] = &path.candidates[..] else {
        return None;
    };
    let (neighbour, agreeing) = if std::ptr::eq(best, first) {
        (second, Verdict::HighVariance)
    } else if std::ptr::eq(best, last) && !path.was_cut_short {
        (
            &path.candidates[path.candidates.len() - 2],
            Verdict::HighBias,
        )
    } else {
        return None;
    };
    let conflicts =
        |diagnosis: &Diagnosis| ![Verdict::GoodFit, agreeing].contains(&diagnosis.verdict);
    if Some(best.point.value) == axis.limit || diagnosis.is_some_and(conflicts) {
        return None;
    }

    let at_edge = validation_scores(metric, &best.folds).defined();
    let mean = at_edge.mean()?;
    let neighbours_mean = validation_scores(metric, &neighbour.folds)
        .defined()
        .mean()?;
    let gain = metric.direction().sign() * (mean - neighbours_mean);
    let beyond = if best.point.value > neighbour.point.value {
        "higher"
    } else {
        "lower"
    };
    let message = format!(
        "The best setting of the {} ({}) is at the edge of those tried, and the {} was still improving there, from {} \
         to {}. A {beyond} `{}` may do better: fit one and compare.",
        searched.family,
        best.point.name,
        at_edge.metric(),
        wording::beside(neighbours_mean, 10.0 * gain),
        wording::beside(mean, 10.0 * gain),
        axis.option,
    );
    (gain > at_edge.standard_error()?).then(|| Finding::new(FindingCode::GridEdge, message))
}
