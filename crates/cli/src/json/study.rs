//! What `aula evaluate --json` prints.

use std::path::Path;

use aula::workflow::{
    BlendMember, Candidate, Details, Effects, NestedEstimate, Skipped, StudyResult, WorstRow,
};
use serde_json::{Value, json};

use super::{by, confusion, intercept, metrics, result, term_values, top};

pub fn study(study: &StudyResult, next_command: Option<&str>, report: &Path) -> Value {
    let design = &study.design;
    let coefficients = study.coefficients.as_ref();
    let classes = match &study.details {
        Details::Classes(details) => Some(details),
        _ => None,
    };
    let importances = study.importances.iter();
    let importances: Value = importances.map(|one| (&one.column, one.loss)).collect();
    let mut answer = json!(study.answer);
    answer["next_command"] = json!(next_command);
    let fields = json!({
        "task": study.task,
        "target": study.target,
        "features": design.features,
        "classes": study.model.classes(),
        "positive": study.model.positive(),
        "threshold": study.model.threshold(),
        "training_rows": design.training_rows,
        "test_rows": design.test_rows,
        "folds": design.folds,
        "metric": design.metric,
        "seed": design.seed,
        "effort": design.effort,
        "refit": design.is_refitted,
        "answer": answer,
        "verdict": study.verdict,
        "next_steps": study.next_steps,
        "chosen": study.chosen,
        "readable": study.readable,
        "candidates": study.candidates.iter().map(candidate).collect::<Value>(),
        "blend": study.blend.iter().map(blend_member).collect::<Value>(),
        "skipped": study.skipped.iter().map(skipped).collect::<Value>(),
        "nested": study.nested.as_ref().map(nested),
        "test": metrics(&study.test, study.task),
        "baseline": metrics(&study.baseline, study.task),
        "without_leak": without_leak(study),
        "confusion": classes.map(|details| confusion(&details.confusion)),
        "top": classes.and_then(|details| details.top.as_ref()).map(top),
        "costs": classes.and_then(|details| details.costs),
        "by": study.by.as_ref().map(|breakdown| by(breakdown, study.task)),
        "diagnosis": study.diagnosis,
        "intercept": intercept(coefficients),
        "coefficients": term_values(coefficients),
        "importances": importances,
        "effects": effects(&study.effects),
        "worst_rows": study.worst_rows.iter().map(worst_row).collect::<Value>(),
        "notes": design.notes,
        "report": report.display().to_string(),
    });
    result(design.rows, fields, &study.findings)
}

fn candidate(candidate: &Candidate) -> Value {
    json!({
        "name": candidate.family,
        "setting": candidate.setting,
        "score": candidate.estimate,
        "folds": candidate.scores.scores(),
        "best": candidate.is_best,
        "against_chosen": candidate.against_chosen,
    })
}

fn blend_member(member: &BlendMember) -> Value {
    let setting = Some(&member.setting).filter(|setting| !setting.is_empty());
    json!({ "name": member.family, "setting": setting, "share": member.share })
}

fn skipped(skipped: &Skipped) -> Value {
    json!({ "name": skipped.family, "reason": skipped.reason })
}

fn nested(nested: &NestedEstimate) -> Value {
    json!({ "score": nested.score, "rows": nested.rows, "chosen": nested.chosen })
}

fn without_leak(study: &StudyResult) -> Option<Value> {
    let without = study.without_leak.as_ref()?;
    Some(json!({
        "columns": without.columns,
        "chosen": without.chosen,
        "score": without.score,
        "nested": study.honest().nested.as_ref().map(nested),
    }))
}

fn effects(effects: &Effects) -> Value {
    json!({ "class": effects.class, "curves": effects.curves })
}

fn worst_row(row: &WorstRow) -> Value {
    json!({ "line": row.line, "actual": row.actual, "predicted": row.predicted })
}
