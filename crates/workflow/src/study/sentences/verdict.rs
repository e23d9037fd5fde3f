//! The verdict: any warning, what was chosen, and how good it is.

use aula_base::FindingCode;
use aula_eval::{Scorecard, Winner};

use crate::study::advise::FEW_ROWS;
use crate::study::wording::{self, quoted};
use crate::study::{Details, Family, StudyResult};

pub(super) fn verdict(result: &StudyResult) -> Vec<String> {
    let has_signal = result.has_signal();
    let no_signal = (!has_signal && result.chosen != Family::Baseline)
        .then(|| "No model clearly beats guessing.".into());
    let sentences = [
        leak_warning(result),
        subjects_warning(result),
        no_signal,
        Some(choice(result)),
        Some(score(result)),
        in_practice(result).filter(|_| has_signal),
        readable(result).filter(|_| has_signal),
    ];
    sentences.into_iter().flatten().collect()
}

fn leak_warning(result: &StudyResult) -> Option<String> {
    let without = result.without_leak.as_ref()?;
    let (seem, them) = if without.columns.len() == 1 {
        ("seems", "it")
    } else {
        ("seem", "them")
    };
    let score = wording::estimate(&result.honest().score()).unwrap_or("undefined".into());
    Some(format!(
        "Warning: {} {seem} to give the target away, so the scores here may be too good to be true. Without {them}, the \
         {} is {score}.",
        wording::names(&without.columns),
        result.design.metric_label
    ))
}

fn subjects_warning(result: &StudyResult) -> Option<String> {
    let column = quoted(
        result
            .subjects()
            .filter(|_| !result.has(FindingCode::NoBetterThanBaseline))?,
    );
    Some(format!(
        "Warning: rows of the same {column} were on both sides of the split, so the scores here may not hold for a new one."
    ))
}

/// What the chosen baseline answers. The user's rule for the threshold can make that the rarer class.
fn constant_answer(result: &StudyResult) -> String {
    let Details::Classes(details) = &result.details else {
        return "the mean".into();
    };
    let Some(threshold) = details
        .threshold
        .as_ref()
        .filter(|threshold| threshold.is_users_rule)
    else {
        return "the commonest class".into();
    };
    let (_, rates) = threshold
        .steps
        .iter()
        .find(|(step, _)| *step == threshold.value)
        .expect("the value is a step");
    let is_positive = rates.true_positives + rates.false_positives > 0.0;
    let class = if is_positive {
        &threshold.positive
    } else {
        &threshold.negative
    };
    format!(
        "{}, the answer that suits the threshold's rule",
        quoted(class)
    )
}

fn choice(result: &StudyResult) -> String {
    let chosen = result.chosen_candidate();
    if chosen.family == Family::Baseline {
        let guess = constant_answer(result);
        return format!(
            "No model clearly beats always guessing {guess}, so that baseline was chosen."
        );
    }
    let name = match &chosen.setting {
        _ if chosen.family == Family::Blend => format!("blend ({})", shares_by_family(result)),
        Some(setting) => format!("{} ({setting})", chosen.family),
        None => chosen.family.to_string(),
    };
    let mut rivals = result.candidates[1..]
        .iter()
        .filter_map(|candidate| candidate.against_chosen.as_ref());
    let why = match result.candidates.iter().find(|candidate| candidate.is_best) {
        Some(best) if best.family != chosen.family => {
            format!(
                "it is simpler than the {}, which scored best in cross-validation, and about as good",
                best.family
            )
        }
        _ if rivals.any(|comparison| comparison.winner == Winner::CannotTell) => {
            "it scored best in cross-validation, though its lead over some others could be chance"
                .into()
        }
        _ => "it scored best in cross-validation".into(),
    };
    format!("The {name} was chosen: {why}.")
}

fn score(result: &StudyResult) -> String {
    let (own, baseline) = result.test_scores();
    let label = &result.design.metric_label;
    let rows = wording::rows(result.design.test_rows);
    let Some(own_text) = wording::estimate(&own) else {
        if result.chosen == Family::Baseline {
            return format!(
                "Its {label} on the {rows} held out is undefined, since it gives them all one answer."
            );
        }
        let on_folds =
            wording::estimate(&result.chosen_candidate().estimate).unwrap_or("undefined".into());
        return format!(
            "The {rows} held out cannot measure its {label}. In cross-validation it was {on_folds}."
        );
    };
    let better = if result.design.higher_is_better {
        "higher"
    } else {
        "lower"
    };
    let beside = match baseline.value.filter(|_| result.chosen != Family::Baseline) {
        Some(value) => format!(
            ", against {} for a constant guess; {better} is better",
            wording::number(value)
        ),
        None => String::new(),
    };
    let caution = if result.scored_rows() < FEW_ROWS {
        " With so few rows, that is only a rough guide."
    } else {
        ""
    };
    let nested = result
        .nested
        .as_ref()
        .and_then(|nested| Some((wording::estimate(&nested.score)?, nested.rows)));
    match nested {
        Some((nested, n_rows)) => format!(
            "In nested folds, which test {}, its {label} is {nested}{beside}. On the {rows} held out it is {}.",
            wording::rows(n_rows),
            own.value.map(wording::number).unwrap_or_default()
        ),
        None => format!("On {rows} that it never saw, its {label} is {own_text}{beside}.{caution}"),
    }
}

/// `70% boosting and 30% extra trees`.
fn shares_by_family(result: &StudyResult) -> String {
    let mut shares: Vec<(Family, f64)> = Vec::new();
    for member in &result.blend {
        match shares
            .iter_mut()
            .find(|(family, _)| *family == member.family)
        {
            Some((_, share)) => *share += member.share,
            None => shares.push((member.family, member.share)),
        }
    }
    if let [(family, _)] = shares[..] {
        return format!("{} kinds of {family}", result.blend.len());
    }
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    wording::list(
        shares
            .iter()
            .map(|(family, share)| format!("{:.0}% {family}", 100.0 * share)),
    )
}

/// What it would cost to choose the best model that a person can read.
fn readable(result: &StudyResult) -> Option<String> {
    let readable = result.candidate(result.readable?)?;
    let own = readable.estimate.value?;
    let chosen = result.chosen_candidate().estimate.value?;
    Some(format!(
        "The best model that you can read is the {}: its {} over the folds is {}, against {}.",
        readable.family,
        result.design.metric_label,
        wording::beside(own, 10.0 * (own - chosen)),
        wording::beside(chosen, 10.0 * (own - chosen)),
    ))
}

/// What the score means to someone who does not know the metric.
pub(super) fn in_practice(result: &StudyResult) -> Option<String> {
    match &result.nested {
        Some(nested) => {
            let clause = in_plain_terms(result, &nested.scores, &nested.baseline)?;
            Some(format!("The best estimate is that {clause}."))
        }
        None => {
            let clause = in_plain_terms(result, &result.test, &result.baseline)?;
            Some(format!("On the test rows, {clause}."))
        }
    }
}

fn in_plain_terms(
    result: &StudyResult,
    scores: &Scorecard,
    baseline: &Scorecard,
) -> Option<String> {
    let value = |name: &str| scores.get(name)?.value;
    match &result.details {
        _ if result.chosen == Family::Baseline => None,
        Details::Quantities(_) => {
            let explained = value("r2").filter(|&r2| r2 >= 0.005).map(|r2| {
                let share = if r2 > 0.999 {
                    "over 99.9%".into()
                } else {
                    wording::percent(r2)
                };
                format!(", and it explains {share} of the target's variation")
            });
            Some(format!(
                "its predictions are off by {} on average{}",
                wording::number(value("mae")?),
                explained.unwrap_or_default()
            ))
        }
        Details::Classes(details) => Some(match &details.threshold {
            Some(threshold) => format!(
                "it finds {} of the `{}` rows at a threshold of {}, and {} of the rows that it flags are `{}`",
                wording::percent(value("recall")?),
                threshold.positive,
                wording::number(threshold.value),
                wording::percent(value("precision")?),
                threshold.positive
            ),
            None => format!(
                "it gets {} right, where guessing the commonest class gets {}",
                wording::percent(value("accuracy")?),
                wording::percent(baseline.get("accuracy")?.value?)
            ),
        }),
    }
}
