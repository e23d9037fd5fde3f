use aula_base::{Class, Dataset, Learner};
use aula_models::{Coefficient, Inference, LinearRegression, LogisticRegression};
use serde_json::Value;

use crate::{LIKELIHOOD, assert_close, matrix, numbers};

pub fn column(name: &str) -> Vec<f64> {
    numbers(&LIKELIHOOD["table"][name])
}

pub fn rows(target: &str) -> Dataset<f64> {
    Dataset::regression(matrix(&LIKELIHOOD["table"]["x"]), column(target)).unwrap()
}

pub fn weighted(target: &str) -> Dataset<f64> {
    rows(target).with_weights(column("weights")).unwrap()
}

fn classes(target: &str) -> Dataset<Class> {
    let labels: Vec<u8> = column(target).iter().map(|&class| class as u8).collect();
    weighted(target).with_target(labels.into()).unwrap()
}

fn parts(inference: &Inference, part: fn(&Coefficient) -> Vec<Option<f64>>) -> Vec<f64> {
    let equations = inference.equations.iter();
    let coefficients = equations.flat_map(|one| one.intercept.iter().chain(&one.weights));
    coefficients.flat_map(part).flatten().collect()
}

#[track_caller]
pub fn assert_relative(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let pairs = found.iter().zip(expected);
    let ratios: Vec<f64> = pairs.map(|(found, expected)| found / expected).collect();
    assert_close(&ratios, &vec![1.0; ratios.len()], tolerance, "the ratio");
}

#[track_caller]
pub fn assert_table(inference: &Inference, expected: &Value) {
    for (name, found) in [
        ("values", parts(inference, |one| vec![Some(one.value)])),
        ("errors", parts(inference, |one| vec![one.standard_error])),
        ("p_values", parts(inference, |one| vec![one.p_value])),
        ("intervals", parts(inference, |one| vec![one.low, one.high])),
    ] {
        assert_relative(&found, &numbers(&expected[name]), 1e-6);
    }
}

#[test]
fn robust_errors_equal_statsmodels() {
    let expected = &LIKELIHOOD["robust"];
    let data = weighted("quantity");
    let line = LinearRegression::new().fit(&data).unwrap();
    assert_table(&line.robust_inference(&data).unwrap(), &expected["linear"]);

    let robust = |data: Dataset<Class>| {
        let model = LogisticRegression::new().no_penalty().fit(&data).unwrap();
        model.robust_inference(&data).unwrap()
    };
    assert_table(&robust(classes("binary")), &expected["logistic"]);
    assert_relative(
        &parts(&robust(classes("three")), |one| vec![one.standard_error]),
        &numbers(&expected["softmax_errors"]),
        1e-6,
    );
}

#[test]
fn robust_errors_follow_a_tiny_target_and_skip_a_copied_column() {
    let errors = |data: &Dataset<f64>| {
        let model = LinearRegression::new().fit(data).unwrap();
        let inference = model.robust_inference(data).unwrap();
        parts(&inference, |one| vec![one.standard_error])
    };
    let data = rows("quantity");
    let usual = errors(&data);
    let tiny = errors(&data.with_target(data.target() * 1e-170).unwrap());
    let restored: Vec<f64> = tiny.iter().map(|error| error * 1e170).collect();
    assert_relative(&restored, &usual, 1e-9);

    let copied = data.values().select(ndarray::Axis(1), &[0, 1, 2, 2]);
    assert_relative(
        &errors(&data.with_features(copied).unwrap()),
        &usual[..3],
        1e-9,
    );
}
