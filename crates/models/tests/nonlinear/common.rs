//! The fixtures of `scripts/nonlinear_fixtures.py`, and the rows that they were made from.

use std::sync::LazyLock;

use aula_base::{Class, Dataset, Labels, Random};
use ndarray::{Array1, Array2};
use serde_json::{Value, json};

pub static FIXTURES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../fixtures/nonlinear.json")).unwrap());

pub fn cases(name: &str) -> &'static [Value] {
    FIXTURES[name].as_array().unwrap()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn count(value: &Value) -> usize {
    number(value) as usize
}

pub fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(number).collect()
}

pub fn normal_rows(n_rows: usize, n_columns: usize, random: &mut Random) -> Array2<f64> {
    Array2::from_shape_simple_fn((n_rows, n_columns), || random.normal())
}

pub fn new_rows(case: &Value) -> Array2<f64> {
    normal_rows(25, count(&case["columns"]), &mut Random::new(8))
}

pub fn quantities(case: &Value) -> Dataset<f64> {
    let mut random = Random::new(7);
    let values = normal_rows(count(&case["rows"]), count(&case["columns"]), &mut random);
    let curve = values
        .outer_iter()
        .map(|x| x[0] * x[1] + (2.0 * x[2]).sin() + (x[3] * x[3] - 1.0) / 2.0);
    let target: Array1<f64> = curve.map(|value| value + 0.3 * random.normal()).collect();
    let weights: Array1<f64> = (0..target.len())
        .map(|row| 0.5 + 0.5 * (row % 4) as f64)
        .collect();
    let data = Dataset::regression(values, target).unwrap();
    if case["weighted"] == true {
        data.with_weights(weights).unwrap()
    } else {
        data
    }
}

pub fn classes(case: &Value) -> Dataset<Class> {
    let data = quantities(case);
    let cuts = numbers(&case["cuts"]);
    data.with_target(Labels::new(
        data.target()
            .iter()
            .map(|value| cuts.partition_point(|cut| cut <= value)),
    ))
    .unwrap()
}

pub fn sample_quantities(n_rows: usize) -> Dataset<f64> {
    quantities(&json!({"rows": n_rows, "columns": 4}))
}

pub fn sample_classes(n_rows: usize, cuts: &[f64]) -> Dataset<Class> {
    classes(&json!({"rows": n_rows, "columns": 4, "cuts": cuts}))
}

/// Compares relatively above 1, and absolutely below.
#[track_caller]
pub fn assert_close<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    expected: &[f64],
    tolerance: f64,
) {
    let found: Vec<f64> = found.into_iter().copied().collect();
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance * expected.abs().max(1.0),
            "at {at}: {found}, not {expected}"
        );
    }
}
