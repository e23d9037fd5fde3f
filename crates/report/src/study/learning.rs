//! Whether more rows, or another setting, would do better.

use aula_eval::{Diagnosis, LearningCurve};
use aula_workflow::{Recommendation, SettingCurve, StudyResult};
use maud::{Markup, html};

use super::{parts, text};

const CHART_SIZE: (u32, u32) = (440, 400);

pub fn section(result: &StudyResult) -> Markup {
    let honest = result.honest();
    // A doubt about the scores comes first, and the verdict has the one step that clears it up.
    let gives_remedy = result.answer.recommendation == Recommendation::Usable;
    // Another model's setting is no lever on the chosen one.
    let own_setting = honest.validation_curve.as_ref();
    let own_setting = own_setting.filter(|curve| curve.family == honest.chosen);
    let evidence = html! {
        @if let Some(diagnosis) = &honest.diagnosis {
            ul { @for step in &diagnosis.evidence { li { (text::prose(step)) } } }
        }
        div.pair {
            @if let Some(curve) = &honest.learning_curve { (rows(curve)) }
            @if let Some(curve) = own_setting { (setting(curve)) }
        }
    };
    html! {
        @if let Some(diagnosis) = &honest.diagnosis {
            p {
                strong { "Would more rows help? " (would_rows_help(diagnosis)) }
                @if gives_remedy { " " (text::prose(&diagnosis.remedy)) }
            }
        }
        @if honest.learning_curve.is_some() { (parts::folded("The learning curve, and the evidence", evidence)) }
    }
}

fn would_rows_help(diagnosis: &Diagnosis) -> &'static str {
    if diagnosis.more_rows_help {
        "Probably."
    } else {
        "Probably not much."
    }
}

fn rows(curve: &LearningCurve) -> Markup {
    let chart = aula_plots::learning_curve(curve).size(CHART_SIZE.0, CHART_SIZE.1);
    let reading = html! {
        "The model, fitted to more and more rows. “Training” is its score on those rows, and “validation” on others. The \
         steeper the validation line is at the right, the more that new rows would add."
    };
    parts::figure(chart, reading)
}

fn setting(setting: &SettingCurve) -> Markup {
    let curve = &setting.curve;
    let mut chart =
        aula_plots::validation_curve(curve, &setting.setting).size(CHART_SIZE.0, CHART_SIZE.1);
    let best = curve.best().and_then(|best| curve.values.get(best));
    let is_best_chosen = best == Some(&setting.chosen);
    if !is_best_chosen {
        chart = chart.vertical_line("Chosen", setting.chosen);
    }
    let reading = html! {
        "The " (setting.family) " at each value of its setting “" (setting.setting) "”"
        @if setting.setting == "λ" { ", the penalty that holds the model back" }
        ". Where the two lines part, it is fitting noise; where both are poor, it is too simple."
        @if !is_best_chosen { " The chosen value scores about as well as the best." }
    };
    parts::figure(chart, reading)
}
