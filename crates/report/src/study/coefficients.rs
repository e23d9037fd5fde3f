//! A linear model's terms, those that move the prediction most first.

use aula_base::wording::beside;
use aula_workflow::{ClassTerms, Coefficients, Term};
use maud::{Markup, html};

use super::{parts, text};

const MOST_TERMS: usize = 25;
const MOST_EQUATIONS: usize = 20;
const MOST_REFERENCES: usize = 20;

/// `sizes` holds each equation's standardised effects, in the order of its terms.
pub fn part(coefficients: &Coefficients, sizes: &[Vec<f64>]) -> Markup {
    let equations = &coefficients.equations;
    let ratio = if coefficients.are_log_odds {
        Some("Odds ratio")
    } else {
        coefficients.are_log_ratios.then_some("Ratio")
    };
    html! {
        p.quiet { (reading(coefficients)) }
        @for (position, equation) in equations.iter().take(MOST_EQUATIONS).enumerate() {
            @let table = terms(equation, sizes.get(position).map_or(&[], Vec::as_slice), ratio);
            @match equation.class.as_ref().filter(|_| equations.len() > 1) {
                Some(class) => details.of-class open[position == 0] { summary { (text::name(class)) } (table) },
                None => (table),
            }
        }
        (parts::left_out(equations.len(), MOST_EQUATIONS, "equation"))
    }
}

fn reading(coefficients: &Coefficients) -> Markup {
    let references = &coefficients.references;
    html! {
        "A coefficient is what one unit more of a term, with the others held still, adds to "
        @match &coefficients.equations[..] {
            [ClassTerms { class: None, .. }] => {
                @if coefficients.are_log_ratios {
                    "the log of the prediction. The ratio is what it multiplies the prediction by."
                } @else { "the prediction." }
            }
            [ClassTerms { class: Some(class), .. }] => {
                @if coefficients.are_log_odds {
                    "the log-odds of " (text::name(class)) ". The odds ratio is what it multiplies the odds by."
                } @else { "the score for " (text::name(class)) "." }
            }
            _ => "a class's score. The class with the highest score is predicted.",
        }
        " Coefficients depend on their columns' units, so the terms are ranked by size: what one standard deviation of \
         the term adds or takes away."
        @if !references.is_empty() {
            " Categories are measured from"
            @for (position, level) in references.iter().take(MOST_REFERENCES).enumerate() {
                (if position > 0 { ", " } else { " " }) (text::name(level))
            }
            @if references.len() > MOST_REFERENCES { " and others" } "."
        }
    }
}

fn terms(equation: &ClassTerms, sizes: &[f64], ratio_heading: Option<&str>) -> Markup {
    let size_of = |term: usize| sizes.get(term).copied();
    let mut order: Vec<usize> = (0..equation.terms.len()).collect();
    let rank = |term: usize| size_of(term).unwrap_or(0.0);
    order.sort_by(|&first, &second| rank(second).total_cmp(&rank(first)));

    let row = |&position: &usize| {
        let term = &equation.terms[position];
        let mut cells = vec![text::name(&term.name), parts::number(term.value)];
        cells.extend(ratio_heading.map(|_| html! { span.number { (ratio(term)) } }));
        cells.push(size_of(position).map_or(parts::plain("–"), parts::number));
        cells
    };
    let mut headings = vec!["Term", "Coefficient"];
    headings.extend(ratio_heading);
    headings.push("Size");
    let mut intercept = vec![
        parts::plain("Intercept"),
        parts::number(equation.intercept.value),
    ];
    intercept.resize(headings.len(), html! {});
    let rows = order.iter().take(MOST_TERMS).map(row).chain([intercept]);
    html! {
        div.listing { (parts::table(&headings, rows)) }
        (parts::left_out(order.len(), MOST_TERMS, "term"))
    }
}

/// A ratio near 1 needs more digits to show that it is not 1.
fn ratio(term: &Term) -> String {
    match term.ratio() {
        ratio if ratio != 1.0 && (ratio - 1.0).abs() < 0.1 => beside(ratio, 10.0 * (ratio - 1.0)),
        ratio => text::number(ratio),
    }
}
