//! The first screen: use it or not, how good it is, what drives it, and the one next step.

use aula_base::FindingCode;
use aula_eval::{Estimate, Scorecard};
use aula_workflow::{Recommendation, StudyResult};
use maud::{Markup, html};

use super::{StudyPage, glossary, parts, text};

pub fn section(page: &StudyPage) -> Markup {
    let result = page.result;
    let answer = &result.answer;
    let later_steps = result.next_steps.get(1..).unwrap_or_default();
    html! {
        div.verdict.doubtful[answer.recommendation != Recommendation::Usable] {
            p.decision { (text::prose(&answer.decision)) }
            @for sentence in answer.quality.iter().chain(&answer.drivers) { p { (text::prose(sentence)) } }
            @if let Some(step) = result.next_steps.first() { p { strong { "Next: " } (text::prose(step)) } }
            @if let Some(command) = &page.next_command { (parts::command(command)) }
        }
        @if !result.honest().has(FindingCode::NoBetterThanBaseline) { (headline(result)) }
        @if let Some(without) = &result.without_leak {
            p.quiet {
                "With every column, the " (result.design.metric_label) " on the test rows is "
                (text::estimate(&score_in(&result.test, result)).0) ". Every other score of a model on this page, and \
                 every chart, is without " (text::names(&without.columns)) "."
            }
        }
        (parts::folded("The verdict in full", html! { @for sentences in &result.honest().verdict { p { (text::prose(sentences)) } } }))
        @if !later_steps.is_empty() {
            (parts::folded("What else to try", html! { ul { @for step in later_steps { li { (text::prose(step)) } } } }))
        }
    }
}

/// The study's metric: its best estimate first, and then what to judge that by.
fn headline(result: &StudyResult) -> Markup {
    let honest = result.honest();
    let design = &honest.design;

    let test_rows = text::counted(design.test_rows, "test row");

    html! {
        h3 {
            (text::capitalised(&design.metric_label))
            @if let Some(without) = &result.without_leak { " without " (text::names(&without.columns)) }
        }
        div.tiles {
            @if let Some(nested) = &honest.nested {
                (tile(&format!("Best estimate, from {}", text::counted(nested.rows, "row")), &nested.score))
            }
            (tile(&format!("The model on {test_rows}"), &score_in(&honest.test, honest)))
            (tile("A constant guess on them", &score_in(&honest.baseline, honest)))
        }
        p.quiet {
            (glossary::meaning(&design.metric).unwrap_or_default())
            @if honest.nested.is_some() {
                " The best estimate comes from nested folds: each row is predicted by a model that was chosen and \
                 fitted without it."
            } @else {
                " The test rows played no part in choosing or fitting the model that they score."
            }
            " The score on many more such rows is likely to lie in the 95% interval."
        }
    }
}

fn score_in(card: &Scorecard, result: &StudyResult) -> Estimate {
    card.get(&result.design.metric).unwrap_or_default()
}

fn tile(title: &str, estimate: &Estimate) -> Markup {
    let (value, interval) = text::estimate(estimate);
    html! {
        p.tile {
            span { (title) }
            strong { (value) }
            small { @if let Some(interval) = interval { "95% interval " (interval) } }
        }
    }
}
