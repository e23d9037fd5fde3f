//! The findings that rest on the study's scores, and the order of all findings.

use aula_base::{Finding, FindingCode};
use aula_eval::Estimate;

use super::steps::{FIND_FEATURES, remedy};
use crate::study::audit::Leak;
use crate::study::signal::rewards_guessing;
use crate::study::wording::{self, quoted};
use crate::study::{Family, Study, StudyResult};

/// The findings' order, most serious first. Others come last.
const BY_SERIOUSNESS: [FindingCode; 24] = [
    FindingCode::TargetLeak,
    FindingCode::NoBetterThanBaseline,
    FindingCode::UngroupedRows,
    FindingCode::MissingCode,
    FindingCode::LargeWeights,
    FindingCode::DuplicateRows,
    FindingCode::NotConverged,
    FindingCode::OutOfRange,
    FindingCode::WeakGroup,
    FindingCode::OutlyingErrors,
    FindingCode::HighBias,
    FindingCode::HighVariance,
    FindingCode::RareClass,
    FindingCode::Imbalance,
    FindingCode::UnreadableCell,
    FindingCode::IdColumn,
    FindingCode::MissingValues,
    FindingCode::Collinear,
    FindingCode::UndefinedMetric,
    FindingCode::NarrowInterval,
    FindingCode::SkewedTarget,
    FindingCode::Assumption,
    FindingCode::SkippedRows,
    FindingCode::GridEdge,
];

pub(super) fn sort(findings: &mut Vec<Finding>) {
    findings.sort_by_key(|finding| {
        let rank = BY_SERIOUSNESS.iter().position(|&code| code == finding.code);
        rank.unwrap_or(usize::MAX)
    });
    findings.dedup();
}

/// The diagnosis's findings, each with the chosen family's own remedy.
pub(in crate::study) fn faults(study: &Study, result: &StudyResult) -> Vec<Finding> {
    let Some(diagnosis) = &result.diagnosis else {
        return Vec::new();
    };
    let remedy = remedy(result.chosen, diagnosis.verdict);
    // A flexible model that has beaten all the others fits its own rows closely by design.
    let gap_is_no_fault = study.families.is_empty() && !result.chosen.description().is_readable;
    let mut findings = Vec::new();
    for finding in diagnosis.findings() {
        let (title, evidence) = match finding.code {
            FindingCode::HighBias => ("The model is too simple for the data (high bias).", 0),
            _ if gap_is_no_fault => continue,
            _ => ("The model overfits (high variance).", 1),
        };
        let message = format!("{title} {} {remedy}", diagnosis.evidence[evidence]);
        findings.push(Finding::new(finding.code, message));
    }
    findings
}

/// The finding about columns that give the target away.
pub(in crate::study) fn leak(leaks: &[Leak]) -> Finding {
    const MOST_EXPLAINED: usize = 3;

    let columns: Vec<&str> = leaks.iter().map(|leak| leak.name.as_str()).collect();
    let mut sentences: Vec<String> = leaks
        .iter()
        .take(MOST_EXPLAINED)
        .map(|leak| format!("{} {}.", quoted(&leak.name), leak.evidence))
        .collect();
    if columns.len() > MOST_EXPLAINED {
        sentences.push(format!(
            "The same goes for {}.",
            wording::names(&columns[MOST_EXPLAINED..])
        ));
    }
    let message = format!(
        "{} A column that good is often recorded after the outcome, or worked out from it. If it will not be known \
         when you need the prediction, drop it.",
        sentences.join(" ")
    );
    Finding::new(FindingCode::TargetLeak, message).with_columns(columns)
}

pub(in crate::study) fn no_gain(result: &StudyResult) -> Finding {
    let label = &result.design.metric_label;
    let number = |value: Option<f64>| value.map_or("undefined".into(), wording::number);
    let evidence = if result.chosen != Family::Baseline && result.is_worse_than_baseline() {
        let (own, baseline) = result.test_scores();
        format!(
            "On the test rows the {}'s {label} is {}, worse than the baseline's {}, though it led in cross-validation. \
             The test rows may differ from the rest.",
            result.chosen,
            number(own.value),
            number(baseline.value)
        )
    } else {
        let sign = if result.design.higher_is_better {
            1.0
        } else {
            -1.0
        };
        let merit = |estimate: &Estimate| {
            estimate
                .value
                .map_or(f64::NEG_INFINITY, |value| sign * value)
        };
        let best = result.candidates[1..]
            .iter()
            .map(|candidate| candidate.estimate)
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let cause = if rewards_guessing(&result.design.metric) {
            "guessing at random"
        } else {
            "chance"
        };
        format!(
            "No model clearly beats guessing: the best cross-validated {label} is {}, against the baseline's {}, and \
             {cause} can explain any lead.",
            number(best.and_then(|best| best.value)),
            number(result.candidates[0].estimate.value)
        )
    };
    Finding::new(
        FindingCode::NoBetterThanBaseline,
        format!("{evidence} {FIND_FEATURES}"),
    )
}
