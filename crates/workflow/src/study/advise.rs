//! The last stage: what the user should do, as data. `sentences` puts it into words.

use aula_base::FindingCode;
use aula_eval::Verdict;

use super::{Details, Family, Recommendation, Study, StudyResult};

/// With fewer rows scored than this, a score is only a rough guide.
pub(super) const FEW_ROWS: usize = 30;

pub(super) struct Advice {
    pub recommendation: Recommendation,
    /// Most useful first. There is at least one.
    pub steps: Vec<Step>,
}

pub(super) enum Step {
    /// Check that these columns are known in time.
    CheckLeak(Vec<String>),
    /// Nothing was learnt, so look for better columns.
    FindFeatures,
    /// Run again with this column as the group.
    Group(String),
    CollectEvidence,
    /// A model that the user left out does better.
    TryFlexibleModel,
    /// The chosen family's remedy for this fault.
    Remedy(Verdict),
    Refit,
    Use,
    CollectRows,
    CollectRareClasses,
    CheckOutlyingRows,
    TryLogTarget,
    SetThreshold,
}

pub(super) fn advise(study: &Study, result: &StudyResult) -> Advice {
    // The first case that holds decides, and all but the last leave one step.
    let (recommendation, steps) = if let Some(without) = &result.without_leak {
        let step = Step::CheckLeak(without.columns.clone());
        (Recommendation::SuspectedLeak, vec![step])
    } else if result.has(FindingCode::NoBetterThanBaseline) {
        (Recommendation::NoSignal, vec![Step::FindFeatures])
    } else if let Some(column) = result.subjects() {
        (
            Recommendation::UngroupedRows,
            vec![Step::Group(column.into())],
        )
    } else if has_little_evidence(result) {
        (
            Recommendation::TooLittleEvidence,
            vec![Step::CollectEvidence],
        )
    } else {
        (Recommendation::Usable, improvements(study, result))
    };
    Advice {
        recommendation,
        steps,
    }
}

/// Whether too few rows were scored, or the score's interval holds the baseline's.
fn has_little_evidence(result: &StudyResult) -> bool {
    let (_, baseline) = result.test_scores();
    // By some metrics, such as accuracy on a rare class, a useful model scores as a constant does.
    let holds_baseline = baseline
        .value
        .is_some_and(|value| result.score().contains(value));
    let ranks_rows = result
        .test
        .get("roc_auc")
        .is_some_and(|auc| auc.low > Some(0.5));
    result.scored_rows() < FEW_ROWS
        || (holds_baseline && !ranks_rows && !result.has(FindingCode::OutlyingErrors))
}

fn improvements(study: &Study, result: &StudyResult) -> Vec<Step> {
    let mut steps = Vec::new();
    let has_bias = result.has(FindingCode::HighBias);
    let has_fault = has_bias || result.has(FindingCode::HighVariance);
    let could_widen = !study.families.is_empty()
        && !study.families.contains(&Family::Boosting)
        && study.reference.is_none();
    match &result.diagnosis {
        Some(_) if has_bias && could_widen => steps.push(Step::TryFlexibleModel),
        Some(diagnosis) if has_fault => steps.push(Step::Remedy(diagnosis.verdict)),
        _ => {}
    }
    if result.has(FindingCode::OutlyingErrors) {
        steps.push(Step::CheckOutlyingRows);
    }
    steps.push(if result.design.could_refit {
        Step::Refit
    } else {
        Step::Use
    });
    if !has_fault
        && result
            .diagnosis
            .as_ref()
            .is_some_and(|each| each.more_rows_help)
    {
        steps.push(Step::CollectRows);
    }
    if result.has(FindingCode::RareClass) {
        steps.push(Step::CollectRareClasses);
    }
    if result.has(FindingCode::SkewedTarget) {
        steps.push(Step::TryLogTarget);
    }
    if let Details::Classes(details) = &result.details
        && let Some(threshold) = &details.threshold
        && !threshold.is_users_rule
    {
        steps.push(Step::SetThreshold);
    }
    steps
}
