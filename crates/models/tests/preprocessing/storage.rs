use aula_base::{DateOrder, FeatureKind, Transform, Transformer, Validate};
use aula_models::{
    ByColumn, DateParts, MissingIndicator, OneHot, OutOfFoldScore, Ridge, RobustScaler, Splines,
    TargetEncoder, Tfidf,
};
use serde::Serialize;

use crate::*;

fn every_kind() -> Dataset<f64> {
    let days: Vec<f64> = (0..40).map(|row| f64::from(row) * 11.3).collect();
    let gaps = flattened(&FIXTURES["table"]["level"]);
    let notes = (0..40).map(|row| ["secret plan", "plan b", "no plan"][row % 3]);
    let parts = [
        table_category(),
        one_column(Column::date("at", DateOrder::DayFirst), &days),
        one_column(Column::number("gaps"), &gaps),
        Features::from_texts("note", notes).unwrap(),
    ];
    with_quantity(Features::join(&parts).unwrap())
}

/// Copies of a document, each with one list cut short or one whole number made too large.
fn damaged(value: &Value) -> Vec<Value> {
    let mut copies = Vec::new();
    if value.is_u64() {
        copies.push(Value::from(1_000));
    }
    if let Some(items) = value.as_array() {
        copies.extend(items.split_last().map(|(_, rest)| Value::from(rest)));
        for (position, item) in items.iter().enumerate().take(4) {
            for changed in damaged(item) {
                let mut copy = value.clone();
                copy[position] = changed;
                copies.push(copy);
            }
        }
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        for changed in damaged(field) {
            let mut copy = value.clone();
            copy[key] = changed;
            copies.push(copy);
        }
    }
    copies
}

/// A saved transform gives the same cells, and a damaged one is refused or else runs without a panic.
fn check_storage<T>(transformer: T)
where
    T: Transformer<Transform: Serialize + DeserializeOwned + Validate>,
{
    let data = every_kind();
    let fitted = transformer.fit(&data).unwrap();
    let saved = serde_json::to_value(&fitted).unwrap();
    assert!(!saved.to_string().contains("secret plan"));
    let loaded: T::Transform = parsed(&saved);
    loaded.validate().unwrap();
    let expected = fitted.transform(&data).unwrap().values().to_owned();
    assert_close(loaded.transform(&data).unwrap().values(), &expected, 0.0);

    let mut n_refused = 0;
    for copy in damaged(&saved) {
        let Ok(loaded) = serde_json::from_value::<T::Transform>(copy) else {
            continue;
        };
        match loaded.validate() {
            Ok(()) => drop(loaded.transform(&data)),
            Err(_) => n_refused += 1,
        }
    }
    assert!(n_refused > 0);
}

#[test]
fn transforms_survive_saving_and_refuse_damage() {
    check_storage(DateParts::levels());
    check_storage(MissingIndicator::new());
    check_storage(OneHot::new().sparse(true).reference_level("town", "2"));
    check_storage(RobustScaler::new());
    check_storage(Splines::new());
    check_storage(TargetEncoder::new());
    check_storage(Tfidf::characters().categories(true));
    let text_score = (Tfidf::words(), OutOfFoldScore::new(Ridge::new()));
    check_storage(ByColumn::new(FeatureKind::Text, text_score).and("at", DateParts::cycles()));
}
