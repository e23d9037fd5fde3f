//! Saved models come back whole, and damaged ones cannot panic or give impossible probabilities.

use aula_base::{Classifier, Learner, Validate};
use aula_boosting::packed::{compress, decompress};
use aula_boosting::{GradientBoostingClassifier, GradientBoostingClassifierModel};
use serde_json::{Value, json};

use crate::common::*;

fn load(file: Value) -> Option<GradientBoostingClassifierModel> {
    serde_json::from_value(file)
        .ok()
        .filter(|model: &GradientBoostingClassifierModel| model.validate().is_ok())
}

/// Copies of a saved model, each with one byte of a packed field changed, or one other field.
fn damaged(file: &Value) -> Vec<Value> {
    let mut edits = vec![
        ("/trained", json!([0, 1])),
        ("/trained", json!([0, 1, 7])),
        ("/classes", json!(["0"])),
        ("/predictor/loss", json!("logistic")),
        ("/predictor/loss", json!({"softmax": u64::MAX})),
        ("/predictor/initial_scores", json!([])),
        ("/predictor/initial_scores", json!([1.7e308, -1.7e308, 0.0])),
        ("/predictor/rounds", json!("")),
        ("/schema/columns", json!([])),
    ];
    for place in ["/predictor/rounds", "/predictor/binning"] {
        let text = file.pointer(place).unwrap().as_str().unwrap();
        let bytes = decompress(text).unwrap();
        for at in 0..bytes.len() {
            for other in [0, 7, 255] {
                let edited = [&bytes[..at], &[other], &bytes[at + 1..]].concat();
                edits.push((place, json!(compress(&edited))));
            }
        }
    }
    let edit = |(place, value): (&str, Value)| {
        let mut copy = file.clone();
        *copy.pointer_mut(place).unwrap() = value;
        copy
    };
    edits.into_iter().map(edit).collect()
}

#[test]
fn a_file_is_read_back_whole_or_refused_or_harmless() {
    let data = classes(&mixed(60, 1), &[-0.5, 0.5]);
    for shared_trees in [false, true] {
        let learner = GradientBoostingClassifier::new()
            .trees(1)
            .leaves(6)
            .bins(4)
            .shared_trees(shared_trees);
        let model = learner.fit(&data).unwrap();
        let file: Value = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
        assert_eq!(load(file.clone()), Some(model));

        let copies = damaged(&file);
        let n_copies = copies.len();
        let accepted: Vec<_> = copies.into_iter().filter_map(load).collect();
        assert!(accepted.len() < n_copies);
        for model in accepted {
            drop(model.contributions(&data, "0"));
            let probabilities = model.probabilities(&data).unwrap();
            assert!(
                probabilities
                    .iter()
                    .chain(&model.importances())
                    .all(|share| (0.0..=1.0).contains(share))
            );
        }
    }
}
