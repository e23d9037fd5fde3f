//! What a reader needs first: the conclusion, and anything that casts doubt on it.

use aula_base::Finding;
use aula_eval::Estimate;
use aula_workflow::StudyResult;
use maud::{Markup, html};

use super::glossary::{self, Seriousness};
use super::{parts, text};

const MOST_FINDINGS: usize = 40;

pub fn verdict(result: &StudyResult) -> Markup {
    let design = &result.design;
    let doubtful = result
        .findings
        .iter()
        .any(|finding| glossary::heading(finding.code).0 == Seriousness::Serious);
    let score = |card: &aula_eval::Scorecard| card.get(&design.metric).unwrap_or_default();
    let chosen = text::capitalised(&result.chosen.to_string());
    html! {
        div.verdict.doubtful[doubtful] { @for sentences in &result.verdict { p { (text::prose(sentences)) } } }
        h3 { (text::capitalised(&design.metric_label)) " on " (text::counted(design.test_rows, "test row")) }
        div.tiles {
            @if let Some(without) = &result.without_leak {
                (tile("With every column", &score(&result.test)))
                (tile(if without.columns.len() == 1 { "Without the suspect column" } else { "Without the suspect columns" }, &without.score))
            } @else if result.chosen != result.candidates[0].family {
                (tile(&chosen, &score(&result.test)))
            }
            (tile("A constant guess", &score(&result.baseline)))
        }
        p.quiet {
            (glossary::meaning(&design.metric).unwrap_or_default())
            " The test rows played no part in choosing or fitting the model. A 95% interval is the range in which the \
             score on many more such rows is likely to lie."
        }
        @if !result.next_steps.is_empty() {
            h3 { "What to do next" }
            @for step in &result.next_steps { p { (text::prose(step)) } }
        }
    }
}

fn tile(title: &str, estimate: &Estimate) -> Markup {
    let (value, interval) = text::estimate(estimate);
    html! { p.tile { (title) strong { (value) } @if !interval.is_empty() { small { "95% interval " (interval) } } } }
}

pub fn findings(findings: &[Finding]) -> Markup {
    html! {
        @if findings.is_empty() {
            p {
                "Nothing to report. The checks found no column that gives the answer away, no identifiers, repeated \
                 rows or missing cells, and no fault in the fit."
            }
        }
        @for finding in findings.iter().take(MOST_FINDINGS) {
            @let (seriousness, heading) = glossary::heading(finding.code);
            div.finding.(seriousness.word()) {
                h3 { span.badge { (seriousness.word()) } " " (heading) }
                p { (text::prose(&finding.message)) }
            }
        }
        (parts::left_out(findings.len(), MOST_FINDINGS, "finding"))
    }
}
