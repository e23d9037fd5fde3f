//! What `aula evaluate` prints.

use aula_workflow::StudyResult;

use super::grid::Grid;
use super::metrics::{interval, value};
use super::text::{counted, findings, paragraph, sections};

/// The findings shown, most serious first. The report and the JSON hold them all.
const MOST_FINDINGS: usize = 3;

/// A study on one screen: the verdict, the candidates, the test scores and the most serious findings.
pub fn study(result: &StudyResult) -> String {
    sections([
        paragraph("", &result.verdict.join(" ")),
        candidates(result),
        test_scores(result),
        remarks(result),
    ])
}

/// The most serious findings that the verdict has not already given, and the first next step.
fn remarks(result: &StudyResult) -> String {
    let verdict = result.verdict.join(" ");
    let mut unsaid = result.findings.clone();
    unsaid.retain(|finding| !verdict.contains(&finding.message));
    let (shown, rest) = unsaid.split_at(unsaid.len().min(MOST_FINDINGS));

    let mut lines = Vec::new();
    if !shown.is_empty() {
        lines.push(findings(shown));
    }
    if !rest.is_empty() {
        lines.push(format!(
            "  The report has {}.",
            counted(rest.len(), "more finding")
        ));
    }
    if let Some(step) = result.next_steps.first() {
        lines.push(paragraph("Next: ", step));
    }
    lines.join("\n")
}

fn candidates(result: &StudyResult) -> String {
    let design = &result.design;
    let title = format!(
        "{} folds of {}",
        design.folds,
        counted(design.training_rows, "row")
    );
    let mut grid = Grid::new([&title, "setting", &design.metric_label, "95% interval", ""])
        .with_words_in([1, 3, 4]);
    for candidate in &result.candidates {
        let remark = match (candidate.family == result.chosen, candidate.is_best) {
            (true, _) => "<- chosen",
            (false, true) => "best mean",
            (false, false) => "",
        };
        grid.add([
            candidate.family.to_string(),
            candidate.setting.clone().unwrap_or_default(),
            value(candidate.estimate.value),
            interval(&candidate.estimate),
            remark.into(),
        ]);
    }
    let skipped = result
        .skipped
        .iter()
        .map(|skipped| format!("{} ({})", skipped.family, skipped.reason));
    match skipped.collect::<Vec<_>>().join("; ") {
        none if none.is_empty() => grid.text(),
        list => format!("{}\n{}", grid.text(), paragraph("Skipped: ", &list)),
    }
}

fn test_scores(result: &StudyResult) -> String {
    const HEADLINES: [&str; 8] = [
        "rmse",
        "mae",
        "r2",
        "accuracy",
        "precision",
        "recall",
        "f1_macro",
        "roc_auc",
    ];

    let title = counted(result.design.test_rows, "held-out row");
    let mut grid = Grid::new([&title, "chosen", "95% interval", "baseline"]).with_words_in([2]);
    for score in &result.test.scores {
        if score.name == result.design.metric || HEADLINES.contains(&score.name.as_str()) {
            let baseline = result
                .baseline
                .get(&score.name)
                .and_then(|baseline| baseline.value);
            grid.add([
                score.label.clone(),
                value(score.estimate.value),
                interval(&score.estimate),
                value(baseline),
            ]);
        }
    }
    grid.text()
}
