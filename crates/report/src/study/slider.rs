//! The threshold slider. Every position's text is written here, and the script only swaps it in.

use aula_eval::Rates;
use aula_workflow::ThresholdDetails;
use maud::{Markup, PreEscaped, html};

use super::{parts, text};

type Rate = fn(&Rates) -> Option<f64>;

/// Each rate's key, label, meaning and formula.
const RATES: [(&str, &str, &str, Rate); 5] = [
    ("recall", "Recall", "positive rows found", Rates::recall),
    (
        "precision",
        "Precision",
        "alarms that are real",
        Rates::precision,
    ),
    (
        "specificity",
        "Specificity",
        "negative rows left alone",
        Rates::specificity,
    ),
    ("f1", "F1", "recall and precision together", Rates::f1),
    (
        "accuracy",
        "Accuracy",
        "all rows called right",
        Rates::accuracy,
    ),
];

pub fn section(details: &ThresholdDetails) -> Markup {
    let Some(last) = details.steps.len().checked_sub(1) else {
        return html! {};
    };
    let chosen = details
        .steps
        .partition_point(|(threshold, _)| *threshold < details.value)
        .min(last);
    let (threshold, rates) = &details.steps[chosen];
    let steps: Vec<serde_json::Value> = details
        .steps
        .iter()
        .map(|(threshold, rates)| shown(*threshold, rates))
        .collect();
    let value = |key: &str| html! { span data-shows=(key) { (steps[chosen][key].as_str().unwrap_or_default()) } };
    let cell = |key: &str, meaning: &str, right: bool| html! { td.right[right].wrong[!right] { (value(key)) small { (meaning) } } };
    let (positive, negative) = (text::name(&details.positive), text::name(&details.negative));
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
            "A row is called " (positive) " when its " (score) " is at least " (text::number(*threshold)) ". "
            (text::prose(&details.reason)) " A lower threshold misses fewer, at the price of more false alarms."
        }
        div.pair {
            div #explorer data-steps=(serde_json::Value::from(steps.clone())) {
                p.control {
                    label for="slider" { "Threshold " strong { (value("threshold")) } }
                    button #reset type="button" hidden disabled { "Back to the chosen one" }
                }
                input #slider type="range" min="0" max=(last) value=(chosen) autocomplete="off" hidden;
                table.matrix {
                    tr { td {} th scope="col" { "Called " (positive) } th scope="col" { "Called " (negative) } }
                    tr { th scope="row" { "Truly " (positive) } (cell("tp", "found", true)) (cell("fn", "missed", false)) }
                    tr { th scope="row" { "Truly " (negative) } (cell("fp", "false alarms", false)) (cell("tn", "left alone", true)) }
                }
                table.rates {
                    @for (key, label, meaning, _) in RATES {
                        tr { th scope="row" { (label) " " span.quiet { (meaning) } } td { (value(key)) } }
                    }
                }
            }
            (parts::figure(chart, html! {
                "The counts and the lines come from " (text::count(rates.total())) " training rows, each scored by a \
                 model fitted without it. They differ from the test figures above, and trying thresholds here leaves \
                 the test rows untouched."
            }))
        }
        script { (PreEscaped(include_str!("slider.js"))) }
    }
}

/// What the page shows at one threshold.
fn shown(threshold: f64, rates: &Rates) -> serde_json::Value {
    let counts = [
        ("tp", rates.true_positives),
        ("fn", rates.false_negatives),
        ("fp", rates.false_positives),
        ("tn", rates.true_negatives),
    ];
    let counts = counts.map(|(key, count)| (key, text::count(count)));
    let shares = RATES.map(|(key, _, _, rate)| (key, text::percent(rate(rates))));
    [("threshold", text::number(threshold))]
        .into_iter()
        .chain(counts)
        .chain(shares)
        .collect()
}
