//! Acting on two classes: which rows to take first, and what the errors cost.

use aula_base::wording::percent;
use aula_eval::{Costs, Estimate, GainsCurve, TopRows};
use aula_workflow::ClassDetails;
use maud::{Markup, html};

use super::classes::Totals;
use super::{parts, text};

/// The share of the rows that the gains chart is read at, unless the user gave one.
const USUAL_SHARE: f64 = 0.2;

pub fn gains(curve: &GainsCurve, details: &ClassDetails, positive: &str) -> Markup {
    let top = details.top.as_ref();
    let share = top.map_or(USUAL_SHARE, |top| top.rows / details.confusion.total());
    // The curve is thinned, so the exact figure is used where there is one.
    let found = top.and_then(|top| top.recall.value);
    let found = found.unwrap_or_else(|| curve.at(share));
    let chart = aula_plots::gains(curve)
        .size(440, 440)
        .vertical_line(format!("Top {}", percent(share)), share)
        .dotted();
    let reading = html! {
        "Take the rows in order, the likeliest first. The first " (percent(share)) " hold " (percent(found)) " of the "
        (text::name(positive)) " rows."
    };
    parts::figure(chart, reading)
}

pub fn top(top: &TopRows, positive: &str, totals: Totals) -> Markup {
    let rows = [
        line(
            "Precision",
            "Of these rows, the share that are positive.",
            &top.precision,
        ),
        line(
            "Recall",
            "Of all the positive rows, the share that are among these.",
            &top.recall,
        ),
        line(
            "Lift",
            "How many times as many positives they hold as rows taken at random.",
            &top.lift,
        ),
    ];
    html! {
        h3 { "If you act on only the likeliest rows" }
        p {
            @match totals {
                Totals::Rows => { "These are the " (text::total(top.rows)) " test rows" }
                Totals::Weights => { "These are the test rows, of total weight " (text::total(top.rows)) "," }
            }
            " that the model finds likeliest to be " (text::name(positive)) "."
        }
        div.scores { (parts::table(&["Metric", "Value"], rows)) }
    }
}

pub fn costs(costs: &Costs, totals: Totals) -> Markup {
    let rows = [
        line(
            "Follow the model",
            "Act on the rows that it calls positive.",
            &costs.model,
        ),
        line(
            "Do nothing",
            "Every positive row is missed.",
            &costs.calling_nobody,
        ),
        line(
            "Act on every row",
            "Every negative row is a false alarm.",
            &costs.calling_everyone,
        ),
    ];
    let each = match totals {
        Totals::Rows => "each 1,000 rows",
        Totals::Weights => "each 1,000 of weight",
    };
    html! {
        h3 { "What the errors cost" }
        @if let Some(saving) = saving(costs, each) { p { (saving) } }
        div.scores { (parts::table(&["Policy", &format!("Cost of {each}")], rows)) }
    }
}

/// The model against the cheaper of the two policies that need none.
fn saving(costs: &Costs, each: &str) -> Option<String> {
    let of_nobody = costs.calling_nobody.value?;
    let of_everyone = costs.calling_everyone.value?;
    let policy = if of_nobody <= of_everyone {
        "doing nothing"
    } else {
        "acting on every row"
    };
    let saving = of_nobody.min(of_everyone) - costs.model.value?;
    let rival = format!("{policy}, the cheaper way to do without it");
    Some(if saving > 0.0 {
        let saving = text::number(saving);
        format!("On the test rows, the model saves {saving} in {each} over {rival}.")
    } else {
        format!("On the test rows, the model saves nothing over {rival}.")
    })
}

fn line(label: &str, meaning: &str, estimate: &Estimate) -> Vec<Markup> {
    vec![
        parts::remarked(label, Some(meaning)),
        html! { strong { (parts::estimate(estimate)) } },
    ]
}
