use std::collections::BTreeMap;

use aula_base::{Class, Dataset, Error, Learner, Model};
use aula_models::{LinearRegression, LogisticModel};
use aula_workflow::{AnyModel, Savable, SavedModel};
use ndarray::array;
use serde_json::{Value, json};

use crate::kinds::{Answers, every_kind, new_rows};
use crate::{fixture, fixture_path};

#[test]
fn every_kind_reloads_to_the_same_bits() {
    let bits = |answers: &Answers| {
        answers
            .numbers
            .iter()
            .map(|number| number.to_bits())
            .collect::<Vec<_>>()
    };
    for kind in every_kind() {
        let json = kind.saved.to_json().unwrap();
        let loaded = SavedModel::from_json(&json).unwrap();
        let answers = Answers::of(&loaded, &new_rows()).unwrap();
        assert_eq!(
            (&answers.classes, bits(&answers)),
            (&kind.answers.classes, bits(&kind.answers)),
            "{}",
            kind.name
        );
        assert_eq!(loaded.to_json().unwrap(), json, "{}", kind.name);
    }
}

/// The files in `format-1` stand for those that users have saved, so they are never rewritten. For a new kind of model,
/// run the tests with `AULA_ADD_FIXTURES=1`.
#[test]
fn every_kind_has_a_committed_file_that_still_loads_and_predicts() {
    if std::env::var_os("AULA_ADD_FIXTURES").is_some() {
        add_missing_fixtures();
    }
    let recorded: BTreeMap<String, Answers> = fixture("format-1-answers.json");
    assert!(
        every_kind()
            .iter()
            .all(|kind| recorded.contains_key(kind.name))
    );
    for (name, expected) in recorded {
        let saved = SavedModel::load(fixture_path(&format!("format-1/{name}.json"))).unwrap();
        let found = Answers::of(&saved, &new_rows()).unwrap();
        assert_eq!(
            (found.classes, found.numbers.len()),
            (expected.classes, expected.numbers.len()),
            "{name}"
        );
        // Another processor may round a sum or an exponential differently.
        for (found, expected) in found.numbers.into_iter().zip(expected.numbers) {
            assert!(
                (found - expected).abs() <= 1e-11 * expected.abs().max(1.0),
                "{name}: {found}, not {expected}"
            );
        }
    }
}

fn add_missing_fixtures() {
    let index = fixture_path("format-1-answers.json");
    let mut recorded: BTreeMap<String, Answers> = if index.exists() {
        fixture("format-1-answers.json")
    } else {
        BTreeMap::new()
    };
    for kind in every_kind() {
        if !recorded.contains_key(kind.name) {
            kind.saved
                .save(fixture_path(&format!("format-1/{}.json", kind.name)))
                .unwrap();
            recorded.insert(kind.name.into(), kind.answers);
        }
    }
    std::fs::write(index, serde_json::to_string(&recorded).unwrap() + "\n").unwrap();
}

#[test]
fn a_model_of_a_bare_array_saves_in_one_line_and_keeps_its_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.json");
    let data = Dataset::regression(array![[1.0], [2.0], [3.0]], array![3.0, 5.0, 7.0]).unwrap();
    LinearRegression::new()
        .fit(&data)
        .unwrap()
        .save(&path)
        .unwrap();

    crate::assert_close(
        AnyModel::<f64>::load(&path)
            .unwrap()
            .predict(array![[10.0]])
            .unwrap()[0],
        21.0,
        1e-12,
    );
    assert!(
        AnyModel::<Class>::load(&path)
            .unwrap_err()
            .to_string()
            .contains("predicts a quantity")
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn even_odds() -> SavedModel {
    SavedModel::new(&LogisticModel::from_weights(0.0, [1.0], ["ill", "well"]).unwrap())
}

#[test]
fn a_score_at_the_threshold_is_positive_whichever_class_that_is() {
    for positive in ["ill", "well"] {
        let json = even_odds()
            .with_threshold(positive, 0.5)
            .unwrap()
            .to_json()
            .unwrap();
        let model: AnyModel<Class> = SavedModel::from_json(json).unwrap().model().unwrap();
        assert_eq!(
            model
                .predict(array![[-1.0], [0.0], [1.0]])
                .unwrap()
                .iter()
                .collect::<Vec<_>>(),
            ["ill", positive, "well"]
        );
    }
    assert!(even_odds().with_threshold("ill", 50.0).is_err());
    assert!(
        even_odds()
            .with_threshold("ill", 0.5)
            .unwrap()
            .with_positive("well")
            .is_err()
    );
}

#[test]
fn a_model_that_could_not_be_loaded_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    std::fs::write(&path, "earlier").unwrap();
    let model = LogisticModel::from_weights(0.0, [1.0], ["ill", "well"]).unwrap();
    assert!(
        aula_eval::TunedThresholdModel::new(model, "ill", f64::NAN)
            .save(&path)
            .is_err()
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "earlier");
}

#[test]
fn each_fault_of_a_file_is_named() {
    let whole = even_odds()
        .with_threshold("ill", 0.3)
        .unwrap()
        .to_json()
        .unwrap();
    let edited = |edit: fn(&mut Value)| {
        let mut file: Value = serde_json::from_str(&whole).unwrap();
        edit(&mut file);
        file.to_string()
    };
    let faults = [
        (String::new(), "not a model file"),
        ("area,price\n50,100\n".into(), "not a model file"),
        (r#"{"rows": 3}"#.into(), "not a model file"),
        (whole[..whole.len() / 2].into(), "ends early"),
        (
            edited(|file| *file = json!({"format": "aula model", "format_version": 2, "model": 7})),
            "format version 2",
        ),
        (
            edited(|file| file["model"] = json!({"boosted_trees": {}})),
            "upgrade aula",
        ),
        (
            edited(|file| drop(file.as_object_mut().unwrap().remove("threshold"))),
            "missing field `threshold`",
        ),
        (
            edited(|file| file["positive"] = json!("dead")),
            "positive class",
        ),
        (
            edited(|file| file["classes"] = json!(["a", "b"])),
            "classes",
        ),
        (edited(|file| file["columns"] = json!([])), "columns"),
        (
            edited(|file| file["model"]["logistic"]["equations"][0]["weights"] = json!([1.0, 2.0])),
            "weights",
        ),
    ];
    for (text, words) in faults {
        let error = SavedModel::from_json(&text).unwrap_err();
        assert!(
            matches!(&error, Error::InvalidModel(message) if message.contains(words)),
            "{error}, for {text}"
        );
    }
}
