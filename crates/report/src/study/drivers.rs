//! What the model relies on, and where it goes most wrong.

use aula_base::FindingCode;
use aula_base::wording::true_minus;
use aula_workflow::{StudyResult, WorstRow};
use maud::{Markup, html};

use super::labels::ShortLabels;
use super::{coefficients, effects, parts, text};

const MOST_BARS: usize = 12;
const MOST_ROWS: usize = 20;

pub fn section(result: &StudyResult) -> Markup {
    html! {
        div.pair {
            @if !result.importances.is_empty() { (importances(result)) }
            (effects::figures(result))
        }
        @if !result.effects.curves.is_empty() { (effects::reading(result)) }
        @if let Some(equations) = &result.coefficients {
            (parts::folded("Coefficients", coefficients::part(equations, &result.effects.term_sizes)))
        }
        @if !result.worst_rows.is_empty() {
            details open[result.has(FindingCode::OutlyingErrors)] {
                summary { "The worst predictions" }
                (worst_rows(result))
            }
        }
    }
}

fn importances(result: &StudyResult) -> Markup {
    let change = if result.design.higher_is_better {
        "Fall"
    } else {
        "Rise"
    };
    let all = &result.importances;
    let shown = &all[..all.len().min(MOST_BARS)];
    let labels = ShortLabels::of(shown.iter().map(|each| &each.column));
    let losses = shown
        .iter()
        .map(|each| (labels.get(&each.column), each.loss));
    let measure = format!("{change} in {}", result.design.metric_label);
    let chart = aula_plots::importances(measure, losses).title("Columns that it relies on");
    let reading = html! {
        "How much worse the test score gets when one column is shuffled"
        @if shown.len() < all.len() { ", for the " (shown.len()) " that matter most" }
        ". Columns that say the same thing share their credit."
    };
    parts::figure(chart, reading)
}

fn worst_rows(result: &StudyResult) -> Markup {
    let rows = &result.worst_rows;
    let is_from_file = result.design.reading.is_some();
    let place = if is_from_file { "Line" } else { "Row" };
    let mut headings = vec![place, "Actual", "Predicted"];
    headings.extend(rows[0].error.map(|_| "Actual − predicted"));
    headings.extend(rows[0].probability.map(|_| "Chance it gave the truth"));

    let is_quantity = rows[0].error.is_some();
    let value = |value: &str| {
        if is_quantity {
            html! { span.number { (true_minus(value)) } }
        } else {
            text::name(value)
        }
    };
    let line = |row: &WorstRow| {
        let mut cells = vec![
            html! { span.number { (row.line) } },
            value(&row.actual),
            value(&row.predicted),
        ];
        cells.extend(row.error.map(parts::number));
        cells.extend(
            row.probability
                .map(|chance| parts::plain(text::percent(Some(chance)))),
        );
        cells
    };
    html! {
        p { "These test rows are worth a look: they may be mistyped, or show something that no column records." }
        div.listing { (parts::table(&headings, rows.iter().take(MOST_ROWS).map(line))) }
    }
}
