//! The models that were tried, and whether they can be told apart.

use aula_eval::Winner;
use aula_workflow::{Candidate, StudyResult};
use maud::{Markup, html};

use super::{parts, text};

pub fn section(result: &StudyResult) -> Markup {
    let design = &result.design;
    let metric = text::capitalised(&design.metric_label);
    let direction = if design.higher_is_better {
        "higher"
    } else {
        "lower"
    };
    let estimates = result
        .candidates
        .iter()
        .map(|candidate| (title(candidate), candidate.estimate));
    let chart =
        aula_plots::intervals(format!("{metric} ({direction} is better)"), estimates).title("");
    let row = |candidate: &Candidate| {
        vec![
            parts::remarked(
                &title(candidate),
                candidate.setting.as_deref().unwrap_or_default(),
            ),
            parts::estimate(&candidate.estimate),
            standing(candidate),
        ]
    };
    html! {
        p {
            "The training rows were cut into " (design.folds) " folds. Each model was scored on each fold after being \
             fitted without it. The choice is the simplest model whose mean score is within one standard error of the \
             best: a smaller lead is as likely to be luck."
        }
        div.pair {
            (parts::figure(chart, html! { "Mean scores over the folds, with 95% intervals. The simplest model is at the top." }))
            div {
                (parts::table(&["Model", &metric, "Against the chosen one"], result.candidates.iter().map(row)))
                p.quiet {
                    "The last column compares two models fold by fold, with the corrected resampled t-test, so it can \
                     tell them apart even where their intervals overlap. “Cannot tell” does not mean that they are equal."
                }
            }
        }
        @if !result.skipped.is_empty() {
            h3 { "Not tried" }
            ul {
                @for skipped in &result.skipped {
                    li { (text::capitalised(&skipped.family.to_string())) ": " (text::prose(&skipped.reason)) "." }
                }
            }
        }
    }
}

fn title(candidate: &Candidate) -> String {
    text::capitalised(&candidate.family.to_string())
}

fn standing(candidate: &Candidate) -> Markup {
    let remark = if candidate.is_best { "best mean" } else { "" };
    match candidate.against_chosen.map(|comparison| comparison.winner) {
        None => html! { strong.chosen { (parts::remarked("chosen", remark)) } },
        Some(Winner::First) => parts::remarked("better", remark),
        Some(Winner::Second) => parts::remarked("worse", remark),
        Some(Winner::CannotTell) => parts::remarked("cannot tell", remark),
    }
}
