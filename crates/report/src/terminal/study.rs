//! What `aula evaluate` prints.

use aula_base::wording::listed_names;
use aula_base::{Finding, FindingCode};
use aula_eval::{Estimate, Scorecard};
use aula_workflow::{Candidate, Details, StudyResult};

use super::decisions;
use super::grid::Grid;
use super::metrics::{interval, value};
use super::text::{counted, findings, paragraph, sections, shortened};
use crate::study::honest_findings;

/// A screen has 40 lines, and the command adds a few of its own.
const MOST_LINES: usize = 36;
/// The findings shown, most serious first. The report and the JSON hold them all.
const MOST_FINDINGS: usize = 3;
const WIDEST_SETTING: usize = 30;
const HEADLINE_METRICS: [&str; 8] = [
    "rmse",
    "mae",
    "r2",
    "accuracy",
    "precision",
    "recall",
    "f1_macro",
    "roc_auc",
];

/// A study on one screen: the answer, the candidates, the scores, the most serious findings and, last, the next step.
///
/// Under a suspected leak, the tables are those of the model without the column. The top rows, costs and levels that
/// were asked for come on top of the one screen.
pub fn study(result: &StudyResult) -> String {
    let honest = result.honest();
    let summary = sections([answer(result), candidates(result), scores(honest)]);
    let next_step = result.next_steps.first();
    let next_step = next_step.map_or_else(String::new, |step| paragraph("Next: ", step));
    let blank_lines = 2;
    let used = summary.lines().count() + next_step.lines().count() + blank_lines;
    let remarks = remarks(&honest_findings(result), MOST_LINES.saturating_sub(used));
    sections([summary, asked_for(honest), remarks, next_step])
}

fn answer(result: &StudyResult) -> String {
    let answer = &result.answer;
    let sentences = [&answer.decision].into_iter();
    let sentences = sentences.chain(&answer.quality).chain(&answer.drivers);
    let paragraphs: Vec<String> = sentences.map(|sentence| paragraph("", sentence)).collect();
    paragraphs.join("\n")
}

/// As many of the findings as fit in `room` lines, but always the most serious one.
fn remarks(all: &[Finding], room: usize) -> String {
    let text = |n_shown: usize| {
        let mut text = findings(&all[..n_shown]);
        if n_shown < all.len() {
            let rest = counted(all.len() - n_shown, "more finding");
            text += &format!("\n  The report has {rest}.");
        }
        text
    };
    let mut n_shown = all.len().min(MOST_FINDINGS);
    while n_shown > 1 && text(n_shown).lines().count() > room {
        n_shown -= 1;
    }
    text(n_shown)
}

fn candidates(result: &StudyResult) -> String {
    let honest = result.honest();
    let design = &honest.design;
    let rows = counted(design.training_rows, "row");
    let title = format!("{} folds of {rows}", design.folds);
    let mut grid = Grid::new([&title, "setting", &design.metric_label, "95% interval", ""])
        .with_words_in([1, 3, 4]);
    for candidate in &honest.candidates {
        let setting = candidate.setting.as_deref().unwrap_or_default();
        grid.add([
            candidate.family.to_string(),
            shortened(setting, WIDEST_SETTING),
            value(candidate.estimate.value),
            interval(&candidate.estimate),
            standing(candidate, honest).into(),
        ]);
    }

    let mut lines = Vec::new();
    if let Some(without) = &result.without_leak {
        let columns = listed_names(&without.columns);
        lines.push(paragraph("", &format!("Without {columns}:")));
    }
    lines.push(grid.text());
    if !honest.skipped.is_empty() {
        let names: Vec<String> = honest
            .skipped
            .iter()
            .map(|skipped| skipped.family.to_string())
            .collect();
        let list = format!("{}. The report says why.", names.join(", "));
        lines.push(paragraph("Skipped: ", &list));
    }
    lines.join("\n")
}

fn standing(candidate: &Candidate, result: &StudyResult) -> &'static str {
    if candidate.family == result.chosen {
        "<- chosen"
    } else if candidate.is_best {
        "best mean"
    } else if result.readable == Some(candidate.family) {
        "readable"
    } else {
        ""
    }
}

fn scores(result: &StudyResult) -> String {
    let design = &result.design;
    let title = counted(design.test_rows, "held-out row");
    let mut grid = Grid::new([&title, "chosen", "95% interval", "baseline"]).with_words_in([2]);
    for score in &result.test.scores {
        if score.name == design.metric || HEADLINE_METRICS.contains(&score.name.as_str()) {
            grid.add([
                score.label.clone(),
                value(score.estimate.value),
                interval(&score.estimate),
                value(value_in(&result.baseline, &score.name)),
            ]);
        }
    }
    let Some(nested) = &result.nested else {
        return grid.text();
    };
    let lead = format!(
        "Best estimate of the {}, from nested folds of {}: {}",
        design.metric_label,
        counted(nested.rows, "row"),
        with_interval(&nested.score)
    );
    format!("{}\n{}", paragraph("", &lead), grid.text())
}

fn value_in(card: &Scorecard, metric: &str) -> Option<f64> {
    card.get(metric)?.value
}

fn with_interval(estimate: &Estimate) -> String {
    match estimate.interval() {
        Some(_) => format!("{} ({})", value(estimate.value), interval(estimate)),
        None => value(estimate.value),
    }
}

/// The top rows, the costs and the levels of a column. They mean nothing for a model that has learnt nothing.
fn asked_for(result: &StudyResult) -> String {
    if result.has(FindingCode::NoBetterThanBaseline) {
        return String::new();
    }
    let mut tables = Vec::new();
    if let Details::Classes(details) = &result.details {
        tables.extend(details.top.as_ref().map(decisions::top));
        tables.extend(details.costs.as_ref().map(decisions::costs));
    }
    tables.extend(result.by.as_ref().map(decisions::breakdown));
    sections(tables)
}
