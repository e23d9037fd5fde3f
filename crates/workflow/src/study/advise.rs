//! The last stage: what the user should do, as data. `sentences` puts it into words.

use aula_base::FindingCode;

use super::{Details, StudyResult};

pub(super) struct Advice {
    /// Whether the first step outweighs whatever the diagnosis says.
    pub overrides_diagnosis: bool,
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
    /// Follow the diagnosis's remedy, which this is.
    Remedy(String),
    CollectRows,
    CollectRareClasses,
    SetThreshold,
    LookAtWorstRows,
}

pub(super) fn advise(result: &StudyResult) -> Advice {
    match overriding_step(result) {
        Some(step) => Advice {
            overrides_diagnosis: true,
            steps: vec![step],
        },
        None => Advice {
            overrides_diagnosis: false,
            steps: improvements(result),
        },
    }
}

/// The one step to take when the scores cannot be taken at their word. The first case that holds decides.
fn overriding_step(result: &StudyResult) -> Option<Step> {
    if let Some(without) = &result.without_leak {
        return Some(Step::CheckLeak(without.columns.clone()));
    }
    if result.has(FindingCode::NoBetterThanBaseline) {
        return Some(Step::FindFeatures);
    }
    result.subjects().map(|column| Step::Group(column.into()))
}

fn improvements(result: &StudyResult) -> Vec<Step> {
    let mut steps = Vec::new();
    if let Some(diagnosis) = &result.diagnosis {
        steps.push(Step::Remedy(diagnosis.remedy.clone()));
        if diagnosis.more_rows_help && diagnosis.findings().is_empty() {
            steps.push(Step::CollectRows);
        }
    }
    if result.has(FindingCode::RareClass) {
        steps.push(Step::CollectRareClasses);
    }
    if let Details::Classes(details) = &result.details
        && let Some(threshold) = &details.threshold
        && !threshold.is_users_rule
    {
        steps.push(Step::SetThreshold);
    }
    if steps.is_empty() {
        steps.push(Step::LookAtWorstRows);
    }
    steps
}
