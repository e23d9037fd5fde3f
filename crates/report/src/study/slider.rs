//! The threshold slider. Every position's text is written here, and the script only swaps it in.

use aula_eval::Rates;
use aula_workflow::ThresholdDetails;
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::classes::Totals;
use super::{StudyPage, parts, text};

/// One of the rates below the matrix.
struct Rate {
    key: &'static str,
    label: &'static str,
    meaning: &'static str,
    of: fn(&Rates) -> Option<f64>,
}

const RATES: [Rate; 5] = [
    Rate {
        key: "recall",
        label: "Recall",
        meaning: "positive rows found",
        of: Rates::recall,
    },
    Rate {
        key: "precision",
        label: "Precision",
        meaning: "alarms that are real",
        of: Rates::precision,
    },
    Rate {
        key: "specificity",
        label: "Specificity",
        meaning: "negative rows left alone",
        of: Rates::specificity,
    },
    Rate {
        key: "f1",
        label: "F1",
        meaning: "recall and precision together",
        of: Rates::f1,
    },
    Rate {
        key: "accuracy",
        label: "Accuracy",
        meaning: "all rows called right",
        of: Rates::accuracy,
    },
];

pub fn part(page: &StudyPage, details: &ThresholdDetails, totals: Totals) -> Markup {
    let Some(last) = details.steps.len().checked_sub(1) else {
        return html! {};
    };
    let is_below = |(threshold, _): &(f64, Rates)| *threshold < details.value;
    let chosen = details.steps.partition_point(is_below).min(last);
    let (threshold, rates) = &details.steps[chosen];
    let steps = details.steps.iter();
    let steps: Vec<Value> = steps
        .map(|(threshold, rates)| shown(page, *threshold, rates))
        .collect();
    let score = if details.is_probability {
        "probability"
    } else {
        "score"
    };
    let chart = aula_plots::rates_by_threshold(&details.curve)
        .size(440, 440)
        .vertical_line("Chosen", *threshold);
    html! {
        h3 #threshold { "Try another threshold" }
        p {
            "A row is called " (text::name(&details.positive)) " when its " (score) " is at least "
            (text::number(*threshold)) ". " (text::prose(&details.reason))
            " A lower threshold misses fewer, at the price of more false alarms."
        }
        div.pair {
            div #explorer data-steps=(json!(steps)) {
                (control(&steps[chosen], chosen, last))
                (matrix(&steps[chosen], details))
                table.rates {
                    @for rate in RATES {
                        tr {
                            th scope="row" { (rate.label) " " span.quiet { (rate.meaning) } }
                            td { (slot(&steps[chosen], rate.key)) }
                        }
                    }
                }
                p.quiet {
                    "To use this threshold, run again"
                    @if let Some(without) = &page.result.without_leak { " without " (text::names(&without.columns)) " and" }
                    " with " code.command.inline { (slot(&steps[chosen], "option")) }
                }
            }
            (parts::figure(chart, html! {
                @match totals {
                    Totals::Rows => { "The counts and the lines come from " (text::total(rates.total())) " training rows" }
                    Totals::Weights => "The matrix adds up weights. It and the lines come from the training rows",
                }
                ", each scored by a model fitted without it. They differ from the test figures above, and trying \
                 thresholds here leaves the test rows untouched."
            }))
        }
        script { (PreEscaped(include_str!("slider.js"))) }
    }
}

/// A place that the script fills from each step. It starts with this one's text.
fn slot(step: &Value, key: &str) -> Markup {
    html! { span data-shows=(key) { (step[key].as_str().unwrap_or_default()) } }
}

fn control(step: &Value, chosen: usize, last: usize) -> Markup {
    let along = chosen as f64 / last.max(1) as f64;
    html! {
        p.control {
            label for="slider" { "Threshold " strong { (slot(step, "threshold")) } }
            button #reset type="button" hidden disabled { "Back to the chosen one" }
        }
        div #track hidden style={ "--along:" (format!("{along:.4}")) } {
            input #slider type="range" min="0" max=(last) value=(chosen) autocomplete="off";
            span.mark { "chosen" }
        }
    }
}

fn matrix(step: &Value, details: &ThresholdDetails) -> Markup {
    let positive = text::name(&details.positive);
    let negative = text::name(&details.negative);
    let cell = |key: &str, meaning: &str| html! { (slot(step, key)) small { (meaning) } };
    html! {
        table.matrix {
            tr { td {} th scope="col" { "Called " (positive) } th scope="col" { "Called " (negative) } }
            tr {
                th scope="row" { "Truly " (positive) }
                td.right { (cell("tp", "found")) }
                td.wrong { (cell("fn", "missed")) }
            }
            tr {
                th scope="row" { "Truly " (negative) }
                td.wrong { (cell("fp", "false alarms")) }
                td.right { (cell("tn", "left alone")) }
            }
        }
    }
}

/// What the page shows at one threshold.
fn shown(page: &StudyPage, threshold: f64, rates: &Rates) -> Value {
    // The option has every digit, since a rounded threshold could flag other rows.
    let option = page.setting(
        format!("--threshold {threshold:?}"),
        format!("ThresholdRule::fixed({threshold:?})"),
    );
    let mut shown = json!({
        "threshold": text::number(threshold),
        "option": option,
        "tp": text::total(rates.true_positives),
        "fn": text::total(rates.false_negatives),
        "fp": text::total(rates.false_positives),
        "tn": text::total(rates.true_negatives),
    });
    for rate in RATES {
        shown[rate.key] = text::percent((rate.of)(rates)).into();
    }
    shown
}
