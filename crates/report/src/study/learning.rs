//! Whether more rows, or another setting, would do better.

use aula_eval::Diagnosis;
use aula_workflow::{SettingCurve, StudyResult};
use maud::{Markup, html};

use super::{parts, text};

pub fn section(result: &StudyResult) -> Markup {
    html! {
        @match &result.diagnosis {
            Some(diagnosis) => (answer(diagnosis)),
            None => p { strong { "Would more rows help?" } " This study cannot say: it has no learning curve to judge by." },
        }
        div.pair {
            @if let Some(curve) = &result.learning_curve {
                (parts::figure(aula_plots::learning_curve(curve).size(440, 400), html! {
                    "The chosen model, fitted to more and more rows. “Training” is its score on those rows, and \
                     “validation” on others. If the validation line is still improving at the right, more rows help."
                }))
            }
            @if let Some(curve) = &result.validation_curve { (setting(curve)) }
        }
    }
}

fn answer(diagnosis: &Diagnosis) -> Markup {
    html! {
        p.answer {
            strong { "Would more rows help? " @if diagnosis.more_rows_help { "Probably." } @else { "Probably not much." } }
            " " (text::prose(&diagnosis.remedy))
        }
        ul { @for step in &diagnosis.evidence { li { (text::prose(step)) } } }
    }
}

fn setting(curve: &SettingCurve) -> Markup {
    let mut chart = aula_plots::validation_curve(&curve.curve, &curve.setting).size(440, 400);
    let best = curve
        .curve
        .best()
        .and_then(|best| curve.curve.values.get(best));
    if best != Some(&curve.chosen) {
        chart = chart.vertical_line("Chosen", curve.chosen);
    }
    let reading = html! {
        (text::capitalised(&curve.family.to_string())) " at each value of " (curve.setting)
        @if curve.setting == "λ" { ", the penalty that holds the model back" }
        ". Where the two lines part, it is fitting noise; where both are poor, it is too simple."
        @if best != Some(&curve.chosen) { " The chosen value scores about as well as the best, and gives truer probabilities." }
    };
    parts::figure(chart, reading)
}
