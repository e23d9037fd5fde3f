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

/// The folders of committed files, of which the last is in today's format.
const FORMATS: [&str; 2] = ["format-1", "format-2"];

fn recorded_answers(format: &str) -> BTreeMap<String, Answers> {
    fixture(&format!("{format}-answers.json"))
}

fn is_recorded(name: &str) -> bool {
    FORMATS
        .iter()
        .any(|format| fixture_path(&format!("{format}/{name}.json")).exists())
}

/// The committed files stand for those that users have saved, so they are never rewritten. For a new kind of model,
/// run the tests with `AULA_ADD_FIXTURES=1`.
#[test]
fn every_kind_has_a_committed_file_that_still_loads_and_predicts() {
    if std::env::var_os("AULA_ADD_FIXTURES").is_some() {
        add_missing_fixtures(FORMATS[FORMATS.len() - 1]);
    }
    assert!(every_kind().iter().all(|kind| is_recorded(kind.name)));
    for format in FORMATS {
        check_files(format);
    }
}

fn check_files(format: &str) {
    for (name, expected) in recorded_answers(format) {
        let saved = SavedModel::load(fixture_path(&format!("{format}/{name}.json"))).unwrap();
        let saved_again = SavedModel::from_json(saved.to_json().unwrap()).unwrap();
        assert_eq!(
            Answers::of(&saved_again, &new_rows()),
            Answers::of(&saved, &new_rows()),
            "{name}"
        );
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

fn add_missing_fixtures(format: &str) {
    let mut recorded = recorded_answers(format);
    for kind in every_kind() {
        if !is_recorded(kind.name) {
            let path = fixture_path(&format!("{format}/{}.json", kind.name));
            kind.saved.save(path).unwrap();
            recorded.insert(kind.name.into(), kind.answers);
        }
    }
    // A line for each kind keeps the file's history readable.
    let lines: Vec<String> = recorded
        .iter()
        .map(|(name, answers)| format!("{}: {}", json!(name), json!(answers)))
        .collect();
    let index = fixture_path(&format!("{format}-answers.json"));
    std::fs::write(index, format!("{{\n{}\n}}\n", lines.join(",\n"))).unwrap();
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
            edited(|file| *file = json!({"format": "aula model", "format_version": 3, "model": 7})),
            "format version 3",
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
