//! The models that were tried, and whether they can be told apart.

use aula_base::FindingCode;
use aula_eval::{Estimate, Winner};
use aula_workflow::{BlendMember, Candidate, Family, Skipped, StudyResult};
use maud::{Markup, html};

use super::{StudyPage, parts, text};

pub fn section(page: &StudyPage) -> Markup {
    let result = page.result.honest();
    let design = &result.design;
    let metric = text::capitalised(&design.metric_label);
    let better = if design.higher_is_better {
        "higher"
    } else {
        "lower"
    };
    let candidates = result.candidates.iter();
    let estimates = candidates.map(|candidate| (title(candidate.family), candidate.estimate));
    let chart = aula_plots::intervals(format!("{metric} ({better} is better)"), estimates)
        .title("Scores on the folds");
    let rows = result.candidates.iter().map(|each| row(each, result));
    let comparison = html! {
        div.pair {
            (parts::figure(chart, html! { "Mean scores over the folds, with 95% intervals. The simplest model is at the top." }))
            div { (parts::table(&["Model", &metric, "Against the chosen one"], rows)) }
        }
        @if !result.blend.is_empty() { (parts::folded("What is in the blend", blend(&result.blend))) }
        @if !result.skipped.is_empty() { (parts::folded("Models not tried, or dropped early", skipped(&result.skipped))) }
        (parts::folded("How the choice is made", method(design.folds)))
    };
    html! {
        p { (choice(result)) }
        @if result.has(FindingCode::NoBetterThanBaseline) {
            (parts::folded("The scores on the folds", comparison))
        } @else {
            @if let Some(readable) = readable(page) { p { (readable) } }
            (comparison)
        }
    }
}

fn title(family: Family) -> String {
    text::capitalised(&family.to_string())
}

fn choice(result: &StudyResult) -> String {
    let chosen = result.chosen;
    let best = result.candidates.iter().find(|each| each.is_best);
    match best.map(|best| best.family).filter(|&best| best != chosen) {
        _ if chosen == Family::Baseline => {
            "No model is clearly ahead of the baseline, which gives every row the same answer."
                .into()
        }
        _ if result.has(FindingCode::NoBetterThanBaseline) => {
            format!(
                "The {chosen} led the baseline on the folds, but that lead does not show a pattern that new rows will follow."
            )
        }
        Some(best) => {
            format!(
                "The {chosen} was chosen: it is simpler than the {best}, which has the best mean, and about as good."
            )
        }
        None => format!("The {chosen} was chosen: it has the best mean score over the folds."),
    }
}

/// The best model that a person can read, and what choosing it would cost.
fn readable(page: &StudyPage) -> Option<Markup> {
    let result = page.result.honest();

    let family = result.readable?;
    let candidate = result
        .candidates
        .iter()
        .find(|each| each.family == family)?;
    let difference = candidate.against_chosen?.difference;
    let cost = if result.design.higher_is_better {
        negated(difference)?
    } else {
        difference
    };
    let (value, interval) = text::estimate(&cost);
    let setting = page.setting(
        format!("--model {}", family.name()),
        format!("Study::families([Family::{family:?}])"),
    );
    Some(html! {
        "The best model that you can read is the " (family) ". Choosing it, with " code.option[page.command.is_some()] { (setting) }
        @if page.command.is_some() { " alone" } ", would "
        @if cost.value? > 0.0 {
            (if result.design.higher_is_better { "lower" } else { "raise" }) " the " (result.design.metric_label) " by " (value)
            @if let Some(interval) = interval { " (95% interval " (interval) ")" } "."
        } @else {
            "cost nothing on these folds."
        }
    })
}

fn negated(estimate: Estimate) -> Option<Estimate> {
    let value = -estimate.value?;
    Some(match estimate.interval() {
        Some((low, high)) => Estimate::new(value, -high, -low),
        None => Estimate::point(Some(value)),
    })
}

fn row(candidate: &Candidate, result: &StudyResult) -> Vec<Markup> {
    let remark = if candidate.is_best {
        Some("best mean")
    } else {
        (result.readable == Some(candidate.family)).then_some("best readable")
    };
    let standing = match candidate.against_chosen.map(|comparison| comparison.winner) {
        _ if candidate.family == result.chosen => {
            html! { strong.chosen { (parts::remarked("chosen", remark)) } }
        }
        Some(Winner::First) => parts::remarked("better", remark),
        Some(Winner::Second) => parts::remarked("worse", remark),
        Some(Winner::CannotTell) | None => parts::remarked("cannot tell", remark),
    };
    vec![
        parts::remarked(&title(candidate.family), candidate.setting.as_deref()),
        parts::estimate(&candidate.estimate),
        standing,
    ]
}

fn blend(members: &[BlendMember]) -> Markup {
    let row = |member: &BlendMember| {
        let setting = Some(member.setting.as_str()).filter(|setting| !setting.is_empty());
        vec![
            parts::remarked(&title(member.family), setting),
            parts::plain(text::percent(Some(member.share))),
        ]
    };
    html! {
        p { "The blend weighs these models' predictions. Each fold scores it with weights that were fitted without that fold." }
        div.listing { (parts::table(&["Member", "Share of the weight"], members.iter().map(row))) }
    }
}

fn skipped(skipped: &[Skipped]) -> Markup {
    html! { ul { @for each in skipped { li { (title(each.family)) ": " (text::prose(&each.reason)) "." } } } }
}

fn method(n_folds: usize) -> Markup {
    html! {
        p {
            "The training rows were cut into " (n_folds) " folds. Each model was scored on each fold after being fitted \
             without it, and set against the best model's score on the same fold. The choice is the simplest model \
             whose mean shortfall is within its standard error, which allows for the rows that folds share: a smaller \
             lead could well be luck. The best of many models leads a little even on noise, so the baseline is also \
             chosen when its mean is within one standard error of the best mean, unless it is clearly beaten."
        }
        p {
            "The table's last column is a stricter test, the corrected resampled t-test at 5%. It too goes fold by \
             fold, so it can tell two models apart even where their intervals overlap. “Cannot tell” does not mean that \
             they are equal."
        }
    }
}
