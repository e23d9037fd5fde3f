//! The conclusion and the advice, in plain words. They are all made here, so that they cannot contradict each other.

use aula_base::{Finding, FindingCode};
use aula_eval::{Estimate, Winner};

use super::advise::{Advice, Step};
use super::audit::Leak;
use super::signal::rewards_guessing;
use super::wording::quoted;
use super::{Details, Family, StudyResult, wording};

/// With fewer test rows than this, the verdict warns that the score is rough.
const FEW_TEST_ROWS: usize = 30;

/// The findings' order, most serious first. Others come last.
const BY_SERIOUSNESS: [FindingCode; 20] = [
    FindingCode::TargetLeak,
    FindingCode::NoBetterThanBaseline,
    FindingCode::UngroupedRows,
    FindingCode::MissingCode,
    FindingCode::LargeWeights,
    FindingCode::DuplicateRows,
    FindingCode::NotConverged,
    FindingCode::HighBias,
    FindingCode::HighVariance,
    FindingCode::RareClass,
    FindingCode::Imbalance,
    FindingCode::UnreadableCell,
    FindingCode::IdColumn,
    FindingCode::MissingValues,
    FindingCode::Collinear,
    FindingCode::UndefinedMetric,
    FindingCode::NarrowInterval,
    FindingCode::Assumption,
    FindingCode::SkippedRows,
    FindingCode::GridEdge,
];

/// Orders the findings, and writes the verdict and the next steps.
pub(super) fn write(result: &mut StudyResult, advice: &Advice) {
    let rank = |finding: &Finding| {
        BY_SERIOUSNESS
            .iter()
            .position(|&code| code == finding.code)
            .unwrap_or(usize::MAX)
    };
    result.findings.sort_by_key(rank);
    result.findings.dedup();
    let has_gain = !result.has(FindingCode::NoBetterThanBaseline);
    result.next_steps = advice.steps.iter().map(step).collect();
    if let Some(diagnosis) = result
        .diagnosis
        .as_mut()
        .filter(|_| advice.overrides_diagnosis)
    {
        diagnosis.remedy = result.next_steps[0].clone();
    }
    let warning = (!has_gain && result.chosen != Family::Baseline)
        .then(|| "No model clearly beats guessing.".into());
    let sentences = [
        leak_warning(result),
        subjects_warning(result),
        warning,
        Some(choice(result)),
        Some(score(result)),
        in_practice(result),
    ];
    result.verdict = sentences.into_iter().flatten().collect();
}

const FIND_FEATURES: &str = "Look for columns that bear on the target, or collect many more rows; do not rely on this model.";

/// The finding about columns that give the target away.
pub(super) fn leak(leaks: &[Leak]) -> Finding {
    const MOST_EXPLAINED: usize = 3;

    let columns: Vec<&str> = leaks.iter().map(|leak| leak.name.as_str()).collect();
    let mut sentences: Vec<String> = leaks
        .iter()
        .take(MOST_EXPLAINED)
        .map(|leak| format!("{} {}.", quoted(&leak.name), leak.evidence))
        .collect();
    if columns.len() > MOST_EXPLAINED {
        sentences.push(format!(
            "The same goes for {}.",
            wording::names(&columns[MOST_EXPLAINED..])
        ));
    }
    let message = format!(
        "{} A column that good is often recorded after the outcome, or worked out from it. If it will not be known \
         when you need the prediction, drop it.",
        sentences.join(" ")
    );
    Finding::new(FindingCode::TargetLeak, message).with_columns(columns)
}

pub(super) fn no_gain(result: &StudyResult) -> Finding {
    let label = &result.design.metric_label;
    let number = |value: Option<f64>| value.map_or("undefined".into(), wording::number);
    let evidence = if result.chosen != Family::Baseline && result.is_worse_than_baseline() {
        let (own, baseline) = result.test_scores();
        format!(
            "On the test rows the {}'s {label} is {}, worse than the baseline's {}, though it led in cross-validation. \
             The test rows may differ from the rest.",
            result.chosen,
            number(own.value),
            number(baseline.value)
        )
    } else {
        let sign = if result.design.higher_is_better {
            1.0
        } else {
            -1.0
        };
        let merit = |estimate: &Estimate| {
            estimate
                .value
                .map_or(f64::NEG_INFINITY, |value| sign * value)
        };
        let best = result.candidates[1..]
            .iter()
            .map(|candidate| candidate.estimate)
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let cause = if rewards_guessing(&result.design.metric) {
            "guessing at random"
        } else {
            "chance"
        };
        format!(
            "No model clearly beats guessing: the best cross-validated {label} is {}, against the baseline's {}, and \
             {cause} can explain any lead.",
            number(best.and_then(|best| best.value)),
            number(result.candidates[0].estimate.value)
        )
    };
    Finding::new(
        FindingCode::NoBetterThanBaseline,
        format!("{evidence} {FIND_FEATURES}"),
    )
}

fn leak_warning(result: &StudyResult) -> Option<String> {
    let without = result.without_leak.as_ref()?;
    let (seem, them) = if without.columns.len() == 1 {
        ("seems", "it")
    } else {
        ("seem", "them")
    };
    let score = wording::estimate(&without.score).unwrap_or("undefined".into());
    Some(format!(
        "Warning: {} {seem} to give the target away, so the scores here may be too good to be true. Without {them}, the \
         test {} is {score}.",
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
    let name = chosen
        .setting
        .as_ref()
        .map_or(chosen.family.to_string(), |setting| {
            format!("{} ({setting})", chosen.family)
        });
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
    let caution = if result.design.test_rows < FEW_TEST_ROWS {
        " With so few rows, that is only a rough guide."
    } else {
        ""
    };
    format!("On {rows} that it never saw, its {label} is {own_text}{beside}.{caution}")
}

/// What the score means to someone who does not know the metric.
fn in_practice(result: &StudyResult) -> Option<String> {
    let value = |name: &str| result.test.get(name)?.value;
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
                "Its predictions are off by {} on average{}.",
                wording::number(value("mae")?),
                explained.unwrap_or_default()
            ))
        }
        Details::Classes(details) => Some(match &details.threshold {
            Some(threshold) => format!(
                "At a threshold of {}, it finds {} of the `{}` rows, and {} of the rows that it flags are `{}`.",
                wording::number(threshold.value),
                wording::percent(value("recall")?),
                threshold.positive,
                wording::percent(value("precision")?),
                threshold.positive
            ),
            None => format!(
                "It gets {} of the rows right, where guessing the commonest class gets {}.",
                wording::percent(value("accuracy")?),
                wording::percent(result.baseline.get("accuracy")?.value?)
            ),
        }),
    }
}

fn step(step: &Step) -> String {
    match step {
Step::CheckLeak(columns) => format!("Check that you will know {} when you need the prediction. If not, run again without.", wording::names(columns)),
Step::FindFeatures => FIND_FEATURES.into(),
Step::Group(column) => format!("Run again with `ColumnChoice::group({column:?})`, to see how the model does on a new {}.", quoted(column)),
Step::Remedy(remedy) => remedy.clone(),
Step::CollectRows => "More rows should help too: the score was still improving as rows were added.".into(),
Step::CollectRareClasses => "Collect more rows of the rare classes, or merge them.".into(),
Step::SetThreshold => "If one kind of error costs more than the other, set the threshold by costs or by a minimum recall.".into(),
Step::LookAtWorstRows => "Look at the worst-predicted rows for mistakes in the data, or for a missing column.".into(),
}
}
