//! The chosen model's predictions for the test rows.

use aula_eval::Score;
use aula_workflow::{ClassDetails, Details, QuantityDetails, StudyResult};
use maud::{Markup, html};

use super::{StudyPage, breakdown, classes, glossary, parts, text};

/// The metrics that most readers want. The others are a click away.
const MAIN_METRICS: [&str; 7] = [
    "mae",
    "rmse",
    "r2",
    "accuracy",
    "precision",
    "recall",
    "f1_macro",
];

pub fn section(page: &StudyPage) -> Markup {
    let result = page.result.honest();
    html! {
        p {
            "How the " (result.chosen) " did on the " (text::counted(result.design.test_rows, "test row")) "."
            @if let Details::Classes(ClassDetails { threshold: Some(threshold), .. }) = &result.details {
                " “Positive” means " (text::name(&threshold.positive)) ", and “negative” " (text::name(&threshold.negative)) "."
            }
            " Below each of its scores is a 95% interval."
        }
        (scores(result))
        @match &result.details {
            Details::Classes(details) => (classes::part(page, details)),
            Details::Quantities(details) => (quantities(details, result.design.test_rows)),
            _ => {}
        }
        @if let Some(by) = &result.by { (breakdown::part(by, &result.design.metric)) }
    }
}

fn scores(result: &StudyResult) -> Markup {
    let is_main = |score: &&Score| {
        score.name == result.design.metric || MAIN_METRICS.contains(&score.name.as_str())
    };
    let (main, mut others): (Vec<&Score>, Vec<&Score>) =
        result.test.scores.iter().partition(is_main);
    others.retain(|score| glossary::meaning(&score.name).is_some());
    let row = |score: &&Score| {
        let baseline = result.baseline.get(&score.name).and_then(|each| each.value);
        let own = score.estimate.value.unwrap_or_default();
        let baseline = baseline.map(|value| text::beside(value, own));
        vec![
            parts::remarked(
                &text::capitalised(&score.label),
                glossary::meaning(&score.name),
            ),
            html! { strong { (parts::estimate(&score.estimate)) } },
            html! { span.number { (baseline.as_deref().unwrap_or("–")) } },
        ]
    };
    let table =
        |scores: &[&Score]| parts::table(&["Metric", "Model", "Baseline"], scores.iter().map(row));
    html! {
        div.scores {
            (table(&main))
            @if !others.is_empty() { (parts::folded(&text::counted(others.len(), "more metric"), table(&others))) }
        }
    }
}

fn quantities(details: &QuantityDetails, test_rows: usize) -> Markup {
    let actual = &details.actual;
    let predicted = &details.predicted;
    html! {
        div.pair {
            (parts::figure(aula_plots::predicted_against_actual(actual, predicted).size(440, 440), html! {
                "Each point is a test row. The nearer the diagonal, the better its prediction."
            }))
            (parts::figure(aula_plots::residuals(actual, predicted).size(440, 440), html! {
                "The errors should form an even band around zero. A curve means that the model misses a pattern, and a \
                 funnel that it is less sure of some rows than of others."
            }))
        }
        @if actual.len() < test_rows { p.quiet { "The charts show a sample of " (text::counted(actual.len(), "test row")) "." } }
    }
}
