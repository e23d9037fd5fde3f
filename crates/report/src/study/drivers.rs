//! What the model relies on, and where it goes most wrong.

use aula_workflow::{ClassTerms, Coefficients, StudyResult, Term, WorstRow};
use maud::{Markup, html};

use super::{parts, text};

const MOST_TERMS: usize = 40;
const MOST_EQUATIONS: usize = 20;
const MOST_REFERENCES: usize = 20;
const MOST_ROWS: usize = 20;

pub fn section(result: &StudyResult) -> Markup {
    html! {
        @if result.importances.is_empty() && result.coefficients.is_none() {
            p { "The chosen model gives every row the same answer, so no column drives it." }
        }
        div.pair {
            @if !result.importances.is_empty() { (importances(result)) }
            @if let Some(coefficients) = &result.coefficients { div { (self::coefficients(coefficients)) } }
        }
        h3 { "The worst predictions" }
        (worst_rows(&result.worst_rows, if result.design.reading.is_some() { "Line in the file" } else { "Row" }))
    }
}

fn importances(result: &StudyResult) -> Markup {
    let change = if result.design.higher_is_better {
        "Fall"
    } else {
        "Rise"
    };
    let losses = result
        .importances
        .iter()
        .map(|importance| (text::short_name(&importance.column), importance.loss));
    let chart = aula_plots::importances(
        format!("{change} in {}", result.design.metric_label),
        losses,
    );
    let reading = html! {
        "How much worse the test score gets when one column is shuffled. Columns that say the same thing share their \
         credit, and a column that predicts the target need not cause it."
    };
    parts::figure(chart.title("Columns that it relies on"), reading)
}

fn coefficients(coefficients: &Coefficients) -> Markup {
    let Coefficients {
        equations,
        references,
        are_log_odds,
        ..
    } = coefficients;
    html! {
        h3.first { "Coefficients" }
        p.quiet {
            "How much one unit more of a term, with the others held still, adds to "
            @match &equations[..] {
                [ClassTerms { class: None, .. }] => "the prediction.",
                [ClassTerms { class: Some(class), .. }] => {
                    @if *are_log_odds {
                        "the log-odds of " (text::name(class)) ". The odds ratio is what it multiplies the odds by."
                    } @else { "the score for " (text::name(class)) "." }
                }
                _ => "a class's score. The class with the highest score is predicted.",
            }
            " Sizes depend on each column's units, so they do not rank the columns."
            @if !references.is_empty() {
                " Categories are measured from"
                @for (position, level) in references.iter().take(MOST_REFERENCES).enumerate() {
                    (if position > 0 { ", " } else { " " }) (text::name(level))
                }
                @if references.len() > MOST_REFERENCES { " and others" } "."
            }
        }
        @for (position, equation) in equations.iter().take(MOST_EQUATIONS).enumerate() {
            @match equation.class.as_ref().filter(|_| equations.len() > 1) {
                Some(class) => details open[position == 0] { summary { (text::name(class)) } (terms(equation, false)) },
                None => (terms(equation, *are_log_odds)),
            }
        }
        (parts::left_out(equations.len(), MOST_EQUATIONS, "equation"))
    }
}

fn terms(equation: &ClassTerms, with_odds: bool) -> Markup {
    let row = |label: Markup, term: &Term, odds: String| {
        [label, parts::number(term.value)]
            .into_iter()
            .chain(with_odds.then(|| parts::plain(odds)))
            .collect()
    };
    let rows = equation
        .terms
        .iter()
        .take(MOST_TERMS)
        .map(|term| row(text::name(&term.name), term, odds_ratio(term)));
    let intercept = row(
        parts::plain("Intercept"),
        &equation.intercept,
        String::new(),
    );
    let headings = ["Term", "Coefficient", "Odds ratio"];
    html! {
        (parts::table(&headings[..if with_odds { 3 } else { 2 }], rows.chain([intercept])))
        (parts::left_out(equation.terms.len(), MOST_TERMS, "term"))
    }
}

/// A ratio near 1 needs more digits to show that it is not 1.
fn odds_ratio(term: &Term) -> String {
    match term.odds_ratio() {
        ratio if (ratio - 1.0).abs() < 0.05 => format!("{ratio:.4}"),
        f64::INFINITY => "vast".into(),
        ratio => text::number(ratio),
    }
}

fn worst_rows(rows: &[WorstRow], place: &str) -> Markup {
    let Some(first) = rows.first() else {
        return html! { p { "The model made no mistake on the test rows." } };
    };
    let mut headings = vec![place, "Actual", "Predicted"];
    headings.extend(first.error.map(|_| "Actual − predicted"));
    headings.extend(first.probability.map(|_| "Chance it gave the truth"));
    let line = |row: &WorstRow| {
        let value = |value: &str| {
            if row.error.is_some() {
                parts::plain(value.replace('-', "−"))
            } else {
                text::name(value)
            }
        };
        let mut cells = vec![
            html! { (row.line) },
            value(&row.actual),
            value(&row.predicted),
        ];
        cells.extend(row.error.map(parts::number));
        cells.extend(
            row.probability
                .map(|probability| parts::plain(text::percent(Some(probability)))),
        );
        cells
    };
    html! {
        p { "These test rows are worth a look: they may be mistyped, or show something that no column records." }
        div.listing { (parts::table(&headings, rows.iter().take(MOST_ROWS).map(line))) }
    }
}
