//! The four things that a reader needs first: use it or not, how good, why, and what next.

use aula_base::FeatureKind;
use aula_eval::{EffectCurve, Trend};

use super::{steps, verdict};
use crate::study::advise::Advice;
use crate::study::wording::{self, names, quoted};
use crate::study::{Answer, Recommendation, StudyResult};

const MOST_DRIVERS: usize = 3;

pub(super) fn answer(result: &StudyResult, advice: &Advice) -> Answer {
    // Under a suspected leak, what counts is the model without the column.
    let honest = result.honest();
    let has_signal = honest.has_signal();
    let mut quality = verdict::in_practice(honest).filter(|_| has_signal);
    if let Some(without) = &result.without_leak {
        let columns = names(&without.columns);
        quality = Some(match quality {
            Some(quality) => format!("A second model was made without {columns}. {quality}"),
            None => format!("Without {columns}, no model clearly beats guessing."),
        });
    }
    Answer {
        recommendation: advice.recommendation,
        decision: decision(result, advice.recommendation),
        quality,
        drivers: drivers(honest).filter(|_| has_signal),
        next_setting: steps::setting(&advice.steps[0]),
    }
}

fn decision(result: &StudyResult, recommendation: Recommendation) -> String {
    match recommendation {
        Recommendation::SuspectedLeak => {
            let columns = result
                .without_leak
                .as_ref()
                .map_or(&[][..], |without| &without.columns);
            let seem = if columns.len() == 1 { "seems" } else { "seem" };
            format!(
                "Do not use this model yet: {} {seem} to give the answer away.",
                names(columns)
            )
        }
        Recommendation::NoSignal if result.is_worse_than_baseline() => {
            "Do not use this model: on the test rows it is worse than a constant guess.".into()
        }
        Recommendation::NoSignal => "Do not use a model here: none clearly beats guessing.".into(),
        Recommendation::UngroupedRows => format!(
            "Do not trust these scores yet: rows of the same {} were both learnt and tested.",
            quoted(result.subjects().unwrap_or_default())
        ),
        Recommendation::TooLittleEvidence => format!(
            "Do not rely on this model yet: it seems to beat guessing, but {} cannot say by how much.",
            wording::rows(result.scored_rows())
        ),
        Recommendation::Usable => format!(
            "You can use the {}: it clearly beats guessing.",
            result.chosen
        ),
    }
}

/// `The chance of yes is higher when age is high and plan is basic.`
fn drivers(result: &StudyResult) -> Option<String> {
    let effects = &result.effects;
    let mut conditions = Vec::new();
    let mut without_direction = Vec::new();
    for column in effects.columns.iter().take(MOST_DRIVERS) {
        let curve = effects.curves.iter().find(|curve| curve.column == *column);
        let mut columns = result.model.schema().columns().iter();
        let is_date = columns.any(|each| each.name() == column && each.kind() == FeatureKind::Date);
        match curve.map(|curve| where_higher(curve, is_date)) {
            Some(Some(place)) => conditions.push(format!("{} is {place}", quoted(column))),
            Some(None) => without_direction.push(quoted(column)),
            None => without_direction.push(format!("the words in {}", quoted(column))),
        }
    }
    let mut clauses = Vec::new();
    if !conditions.is_empty() {
        clauses.push(format!("is higher when {}", wording::list(conditions)));
    }
    if !without_direction.is_empty() {
        clauses.push(format!("depends on {}", wording::list(without_direction)));
    }
    let subject = match (&effects.class, &result.target) {
        (Some(class), _) => format!("The chance of {}", quoted(class)),
        (None, Some(target)) => format!("The predicted {}", quoted(target)),
        (None, None) => "The prediction".into(),
    };
    (!clauses.is_empty()).then(|| format!("{subject} {}.", clauses.join(", and also ")))
}

/// The values of the column at which the curve is higher, if it has such a shape.
fn where_higher(curve: &EffectCurve, is_date: bool) -> Option<String> {
    Some(match (curve.trend, &curve.levels) {
        (Trend::ByLevel, Some(levels)) => match levels[curve.highest()].as_str() {
            "" => "blank".into(),
            level => quoted(level),
        },
        (Trend::Rises, _) if is_date => "late".into(),
        (Trend::Falls, _) if is_date => "early".into(),
        (Trend::Rises, _) => "high".into(),
        (Trend::Falls, _) => "low".into(),
        (Trend::Peaks, _) => "mid-range".into(),
        (Trend::Dips, _) => "at either extreme".into(),
        _ => return None,
    })
}
