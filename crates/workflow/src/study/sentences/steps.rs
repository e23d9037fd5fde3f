//! Each step of advice, as a sentence and as a setting to run again with.

use aula_eval::Verdict;

use crate::study::advise::Step;
use crate::study::wording::{names, quoted};
use crate::study::{Family, StudyResult};

pub(super) const FIND_FEATURES: &str = "Look for columns that bear on the target, or collect many more rows; do not rely on this model.";

pub(super) fn sentence(step: &Step, result: &StudyResult) -> String {
    let setting = setting(step).unwrap_or_default();
    match step {
        Step::CheckLeak(columns) => format!(
            "Check that you will know {} when you need the prediction. If not, run again without {}.",
            names(columns),
            if columns.len() == 1 { "it" } else { "them" }
        ),
        Step::FindFeatures => FIND_FEATURES.into(),
        Step::Group(column) => {
            format!("Run again with {setting}, to see how the model does on a new {}.", quoted(column))
        }
        Step::CollectEvidence => "Collect more rows, and run again.".into(),
        Step::TryFlexibleModel => format!("A more flexible model does clearly better here. Try one with {setting}."),
        Step::Remedy(verdict) => remedy(result.chosen, *verdict),
        Step::Refit => format!("Keep this model. For real use, refit it on all the rows with {setting}."),
        Step::Use => "Keep this model, and check from time to time that new rows still resemble these.".into(),
        Step::CollectRows => "More rows should help: the score was still improving as rows were added.".into(),
        Step::CollectRareClasses => "Collect more rows of the rare classes, or merge them.".into(),
        Step::CheckOutlyingRows => {
            "Check the few rows that make most of the error: they may be mistyped, or of another kind.".into()
        }
        Step::TryLogTarget => format!("If errors in per cent matter more to you than errors in units, try {setting}."),
        Step::SetThreshold => {
            "If one kind of error costs more than the other, set the threshold with `Study::costs` or \
             `ThresholdRule::min_recall`."
                .into()
        }
    }
}

/// The setting that takes the step, if one does.
pub(super) fn setting(step: &Step) -> Option<String> {
    match step {
        // A comma or a quote in a name would not survive the way to a command line.
        Step::CheckLeak(columns)
            if columns
                .iter()
                .any(|name| name.contains([',', '"', '`', '\\'])) =>
        {
            None
        }
        Step::CheckLeak(columns) => Some(format!("`ColumnChoice::drop({columns:?})`")),
        Step::Group(column) => Some(format!("`ColumnChoice::group({column:?})`")),
        Step::TryFlexibleModel => Some("`Study::families([Family::Boosting])`".into()),
        Step::Refit => Some("`Study::refit(true)`".into()),
        Step::TryLogTarget => Some("`Study::log_target(true)`".into()),
        Step::FindFeatures
        | Step::CollectEvidence
        | Step::Remedy(_)
        | Step::Use
        | Step::CollectRows
        | Step::CollectRareClasses
        | Step::CheckOutlyingRows
        | Step::SetThreshold => None,
    }
}

/// What to do about a diagnosis, in terms of the settings that this family has.
pub(super) fn remedy(family: Family, verdict: Verdict) -> String {
    let description = family.description();
    match verdict {
        Verdict::HighBias => description.for_bias,
        Verdict::HighVariance => description.for_variance,
        Verdict::Both => {
            "Change the features: drop those that only add noise, and add ones that carry the missing pattern."
        }
        _ => "To do better, look for features that carry new information.",
    }
    .into()
}
