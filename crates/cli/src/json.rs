//! Results as JSON. Scripts rely on these keys, so add to them and never rename one.

mod study;

use std::time::Duration;

use aula::Finding;
use aula::data::{Table, Task};
use aula::eval::{Breakdown, ConfusionMatrix, Estimate, Scorecard, TopRows};
use aula::ndarray::Array2;
use aula::workflow::{
    ClassTerms, Coefficients, DriftReport, FittingResult, ModelComparison, Predicted,
    PredictionResult, ScoringResult, Term,
};
use serde_json::{Map, Value, json};

pub use study::study;

/// `fields`, between the two keys that every result has.
fn result(rows: usize, fields: Value, findings: &[Finding]) -> Value {
    let mut whole = Map::from_iter([("rows".into(), rows.into())]);
    if let Value::Object(fields) = fields {
        whole.extend(fields);
    }
    whole.insert("findings".into(), json!(findings));
    whole.into()
}

/// Every metric of the task. One that the predictions cannot give is there too, with null parts.
fn metrics(card: &Scorecard, task: Task) -> Value {
    let mut metrics: Map<_, _> = card
        .scores
        .iter()
        .map(|score| (score.name.clone(), json!(score.estimate)))
        .collect();
    if task != Task::Regression {
        for name in ["roc_auc", "average_precision", "log_loss", "brier"] {
            metrics.entry(name).or_insert(json!(Estimate::default()));
        }
    }
    metrics.into()
}

fn confusion(matrix: &ConfusionMatrix) -> Value {
    let counts: Vec<Vec<f64>> = matrix
        .counts()
        .rows()
        .into_iter()
        .map(|row| row.to_vec())
        .collect();
    json!({ "classes": matrix.classes(), "counts": counts })
}

pub fn table(table: &Table, findings: &[Finding]) -> Value {
    let mut columns = Vec::new();
    for (column, used_as) in table.columns().iter().zip(table.uses()) {
        let mut fields = json!(column);
        fields["use"] = json!(used_as);
        columns.push(fields);
    }
    let fields = json!({ "layout": table.layout(), "columns": columns });
    result(table.n_rows(), fields, findings)
}

/// A part of the one equation or, with more than two classes, of each class's.
fn by_class(coefficients: Option<&Coefficients>, part: impl Fn(&ClassTerms) -> Value) -> Value {
    match coefficients.map(|coefficients| &coefficients.equations[..]) {
        None => Value::Null,
        Some([only]) => part(only),
        Some(each) => each
            .iter()
            .map(|equation| (equation.class.clone().unwrap_or_default(), part(equation)))
            .collect(),
    }
}

fn by_term<'a>(terms: impl IntoIterator<Item = &'a Term>, part: fn(&Term) -> Value) -> Value {
    terms
        .into_iter()
        .map(|term| (term.name.as_str(), part(term)))
        .collect()
}

fn intercept(coefficients: Option<&Coefficients>) -> Value {
    by_class(coefficients, |equation| json!(equation.intercept.value))
}

fn term_values(coefficients: Option<&Coefficients>) -> Value {
    by_class(coefficients, |equation| {
        by_term(&equation.terms, |term| json!(term.value))
    })
}

/// A part of each term, the intercept included.
fn every_term(coefficients: Option<&Coefficients>, part: fn(&Term) -> Value) -> Value {
    by_class(coefficients, |equation| {
        by_term(
            [&equation.intercept].into_iter().chain(&equation.terms),
            part,
        )
    })
}

fn interval(ends: Option<(f64, f64)>) -> Value {
    ends.map_or(
        Value::Null,
        |(low, high)| json!({ "low": low, "high": high }),
    )
}

pub fn fitting(model: &str, fit: &FittingResult, reading_time: Duration) -> Value {
    let coefficients = fit.coefficients.as_ref();
    let mut fields = json!({
        "task": fit.task,
        "model": model,
        "target": fit.model.target(),
        "features": fit.model.schema().names(),
        "classes": fit.model.classes(),
        "positive": fit.model.positive(),
        "threshold": fit.model.threshold(),
        "intercept": intercept(coefficients),
        "coefficients": term_values(coefficients),
    });
    if fit.has_inference {
        fields["standard_errors"] = every_term(coefficients, |term| json!(term.standard_error));
        fields["p_values"] = every_term(coefficients, |term| json!(term.p_value));
        fields["intervals"] = every_term(coefficients, |term| interval(term.interval));
        fields["robust"] = fit.is_robust.into();
    }
    let ratio_intervals = || every_term(coefficients, |term| interval(term.ratio_interval()));
    if coefficients.is_some_and(|coefficients| coefficients.are_log_odds) {
        fields["odds_ratios"] = every_term(coefficients, |term| json!(term.ratio()));
        if fit.has_inference {
            fields["odds_ratio_intervals"] = ratio_intervals();
        }
    }
    if coefficients.is_some_and(|coefficients| coefficients.are_log_ratios) {
        fields["ratios"] = every_term(coefficients, |term| json!(term.ratio()));
        if fit.has_inference {
            fields["ratio_intervals"] = ratio_intervals();
        }
    }
    if let Some(exposure) = coefficients.and_then(|coefficients| coefficients.exposure.as_ref()) {
        fields["exposure"] = json!(exposure);
    }
    if let Some(dispersion) = fit.dispersion {
        fields["dispersion"] = json!(dispersion);
    }
    if fit.log_target {
        fields["log_target"] = true.into();
    }
    if let Some(count) = fit.rounds {
        fields["rounds"] = count.into();
    }
    if let Some(rules) = &fit.rules {
        fields["rules"] = rules.as_str().into();
    }
    if let Some(count) = fit.support_vectors {
        fields["support_vectors"] = count.into();
    }
    fields["converged"] = fit.converged.into();
    fields["training"] = metrics(&fit.training, fit.task);
    fields["seconds"] =
        json!({ "read": reading_time.as_secs_f64(), "fit": fit.duration.as_secs_f64() });
    result(fit.rows, fields, &fit.findings)
}

fn column_by_class(classes: &[String], numbers: &Array2<f64>) -> Value {
    let columns = classes.iter().zip(numbers.columns());
    columns
        .map(|(class, column)| (class, column.to_vec()))
        .collect()
}

pub fn prediction(prediction: &PredictionResult, kept: &[(String, Vec<String>)]) -> Value {
    let mut fields = json!({});
    if !kept.is_empty() {
        fields["kept"] = kept
            .iter()
            .map(|(name, cells)| (name, json!(cells)))
            .collect();
    }
    match &prediction.predicted {
        Predicted::Quantities(values) => fields["prediction"] = values.to_vec().into(),
        Predicted::Classes(predictions) => {
            fields["prediction"] = predictions.values().iter().collect();
            if let Ok(probabilities) = predictions.probabilities() {
                fields["probability"] = column_by_class(predictions.classes(), probabilities);
            } else if let Ok(scores) = predictions.scores() {
                fields["score"] = column_by_class(predictions.classes(), scores);
            }
        }
    }
    if let Some(intervals) = &prediction.intervals {
        fields["low"] = intervals.low.to_vec().into();
        fields["high"] = intervals.high.to_vec().into();
    }
    if let Some(reasons) = &prediction.reasons {
        let rows = || reasons.rows.iter();
        fields["reasons"] = rows().map(|row| json!(row.largest)).collect();
        fields["reasons_base"] = rows().map(|row| row.base).collect();
        fields["reasons_rest"] = rows().map(|row| row.rest).collect();
        fields["reasons_scale"] = json!(reasons.scale);
        if rows().any(|row| row.class.is_some()) {
            fields["reasons_class"] = rows().map(|row| json!(row.class)).collect();
        }
    }
    result(prediction.n_rows(), fields, &prediction.findings)
}

fn top(top: &TopRows) -> Value {
    let mut fields = json!(top);
    if top.rows.fract() == 0.0 {
        fields["rows"] = (top.rows as u64).into();
    }
    fields
}

fn by(breakdown: &Breakdown, task: Task) -> Value {
    let mut levels = Map::new();
    for level in &breakdown.levels {
        let fields = json!({
            "rows": level.rows,
            "metrics": metrics(&level.metrics, task),
            "worse": level.is_worse,
        });
        levels.insert(level.level.clone(), fields);
    }
    levels.into()
}

fn comparison(both: &ModelComparison, task: Task) -> Value {
    let mut differences = Map::new();
    for (name, comparison) in &both.differences {
        let mut fields = json!(comparison.difference);
        fields["p_value"] = json!(comparison.p_value);
        fields["winner"] = json!(comparison.winner);
        differences.insert(name.clone(), fields);
    }
    json!({
        "first": both.first,
        "second": both.second,
        "metric": both.metric,
        "difference": differences.get(&both.metric),
        "differences": differences,
        "second_metrics": metrics(&both.second_metrics, task),
    })
}

pub fn drift(report: &DriftReport) -> Value {
    let by_name = |card: &Scorecard| -> Value {
        let scores = card.scores.iter();
        scores
            .map(|score| (&score.name, json!(score.estimate)))
            .collect()
    };
    let training = report.training_metrics.iter();
    let fields = json!({
        "drift": report.has_drift(),
        "columns": report.columns,
        "metrics": report.metrics.as_ref().map(by_name),
        "training_metrics": training.map(|(name, estimate)| (name, json!(estimate))).collect::<Value>(),
    });
    result(report.rows, fields, &report.findings)
}

pub fn scoring(scored: &ScoringResult) -> Value {
    let mut fields = json!({
        "task": scored.task,
        "positive": scored.positive,
        "threshold": scored.threshold,
        "metrics": metrics(&scored.metrics, scored.task),
        "confusion": scored.confusion.as_ref().map(confusion),
    });
    if let Some(rows) = &scored.top {
        fields["top"] = top(rows);
    }
    if let Some(costs) = &scored.costs {
        fields["costs"] = json!(costs);
    }
    if let Some(breakdown) = &scored.by {
        fields["by"] = by(breakdown, scored.task);
    }
    if let Some(both) = &scored.comparison {
        fields["comparison"] = comparison(both, scored.task);
    }
    result(scored.rows, fields, &scored.findings)
}
