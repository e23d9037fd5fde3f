//! Whatever a file holds, loading it and predicting with it give an answer or an error, and never a panic.

use std::sync::LazyLock;

use aula_workflow::SavedModel;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::kinds::{Answers, every_kind, new_rows};

static FILES: LazyLock<Vec<String>> = LazyLock::new(|| {
    every_kind()
        .iter()
        .map(|kind| kind.saved.to_json().unwrap())
        .collect()
});

/// Uses the file in every way, if it loads.
fn survives(bytes: &[u8]) {
    let Ok(saved) = SavedModel::from_json(bytes) else {
        return;
    };
    drop(saved.coefficients());
    if let Ok(answers) = Answers::of(&saved, &new_rows()) {
        assert_eq!(
            answers.classes.len(),
            if saved.classes().is_some() {
                new_rows().n_rows()
            } else {
                0
            }
        );
    }
}

/// The JSON pointers of the values within `value`. Of a long list, only the ends.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, child)| (key.clone(), child))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .filter(|(at, _)| *at == 0 || at + 1 == items.len())
            .map(|(at, item)| (at.to_string(), item))
            .collect(),
        _ => Vec::new(),
    };
    let within = |(key, child): (String, &Value)| {
        let path = format!("{path}/{key}");
        pointers(child, &path).into_iter().chain([path])
    };
    children.into_iter().flat_map(within).collect()
}

/// Wrong values of the right type, since those get past the parser.
fn replacements(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) if number.is_f64() => {
            vec![json!(0.0), json!(-1.0), json!(f64::MAX), json!(5e-324)]
        }
        Value::Number(_) => vec![
            json!(0),
            json!(1),
            json!(7),
            json!(u32::MAX),
            json!(u64::MAX),
        ],
        Value::String(_) => vec![json!("area")],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Array(items) if !items.is_empty() => {
            vec![
                json!([]),
                json!(items[1..]),
                json!([&items[..], &items[..1]].concat()),
            ]
        }
        Value::Object(_) => vec![Value::Null],
        _ => vec![json!([1.0])],
    }
}

#[test]
fn no_wrong_value_in_any_field_panics() {
    for (position, text) in FILES.iter().enumerate() {
        let mut file: Value = serde_json::from_str(text).unwrap();
        // The later files repeat the preprocessing of the first few.
        let is_new = |pointer: &String| position < 4 || !pointer.starts_with("/preprocessing");
        for pointer in pointers(&file, "").into_iter().filter(is_new) {
            let original = file.pointer(&pointer).unwrap().clone();
            for replacement in replacements(&original) {
                *file.pointer_mut(&pointer).unwrap() = replacement.clone();
                let outcome = std::panic::catch_unwind(|| survives(file.to_string().as_bytes()));
                assert!(outcome.is_ok(), "{pointer} = {replacement}");
            }
            *file.pointer_mut(&pointer).unwrap() = original;
        }
    }
}

#[test]
fn endless_nesting_is_refused() {
    let heading = r#"{"format": "aula model", "format_version": 1, "model": "#;
    let (opening, closing) = (
        r#"{"calibrated": {"model": {"model": "#.repeat(100_000),
        "}}}".repeat(100_000),
    );
    assert!(SavedModel::from_json(format!("{heading}{opening}0{closing}}}")).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arbitrary_bytes_are_refused(bytes: Vec<u8>) {
        prop_assert!(SavedModel::from_json(bytes).is_err());
    }

    #[test]
    fn a_file_cut_short_is_refused(file: Index, end: Index) {
        let text = file.get(&FILES[..]).trim_end();
        prop_assert!(SavedModel::from_json(&text.as_bytes()[..end.index(text.len())]).is_err());
    }

    #[test]
    fn changed_bytes_never_panic(file: Index, changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = file.get(&FILES[..]).clone().into_bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        survives(&bytes);
    }

    #[test]
    fn several_wrong_values_at_once_never_panic(file: Index, changes in prop::collection::vec(any::<(Index, Index)>(), 2..5)) {
        let mut file: Value = serde_json::from_str(&FILES[file.index(FILES.len())]).unwrap();
        for (place, choice) in changes {
            let pointer = place.get(&pointers(&file, "")).clone();
            let value = file.pointer_mut(&pointer).unwrap();
            *value = choice.get(&replacements(value)).clone();
        }
        survives(file.to_string().as_bytes());
    }
}
