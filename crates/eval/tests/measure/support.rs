use aula_base::ndarray::{Array1, Array2};
use aula_base::{Class, Labels, Predictions, Random};
use aula_eval::Estimate;
use serde_json::Value;

pub fn metric_fixtures(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../fixtures/metrics.json")).unwrap();
    all[kind].as_array().unwrap().clone()
}

pub fn uncertainty_fixture(kind: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../fixtures/uncertainty.json")).unwrap()[kind]
        .take()
}

pub fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

pub fn labels(list: &Value) -> Labels {
    numbers(list).iter().map(|&class| class as u32).collect()
}

pub fn weights(case: &Value) -> Option<Array1<f64>> {
    case["weights"]
        .is_array()
        .then(|| numbers(&case["weights"]).into())
}

/// Predictions of the classes 0 and 1, from the probability of 1.
pub fn from_probabilities(probabilities: &[f64]) -> Predictions<Class> {
    let cell = |(row, class): (usize, usize)| {
        if class == 1 {
            probabilities[row]
        } else {
            1.0 - probabilities[row]
        }
    };
    let matrix = Array2::from_shape_fn((probabilities.len(), 2), cell);
    Predictions::from_probabilities(&["0".into(), "1".into()], matrix).unwrap()
}

/// Rows of the classes 0 and 1, with probabilities that tell them apart fairly well.
pub fn sample(n_rows: usize, seed: u32) -> (Labels, Vec<f64>) {
    let mut random = Random::new(seed);
    let classes: Vec<u8> = (0..n_rows)
        .map(|_| u8::from(random.uniform() < 0.3))
        .collect();
    let probability =
        |&class: &u8| 1.0 / (1.0 + (1.0 - 1.5 * f64::from(class) - random.normal()).exp());
    (
        Labels::from(&classes),
        classes.iter().map(probability).collect(),
    )
}

pub fn parts(estimate: Estimate) -> [f64; 3] {
    [estimate.value, estimate.low, estimate.high].map(Option::unwrap)
}

pub fn width(estimate: Estimate) -> f64 {
    estimate.high.unwrap() - estimate.low.unwrap()
}

pub fn on_threads<Output: Send>(threads: usize, work: impl FnOnce() -> Output + Send) -> Output {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(work)
}

#[track_caller]
pub fn assert_within(tolerance: f64, what: &str, found: &[f64], expected: &[f64]) {
    assert_eq!(
        found.len(),
        expected.len(),
        "{what}: found {found:?}, expected {expected:?}"
    );
    for (found, expected) in found.iter().zip(expected) {
        let close = (found - expected).abs() <= tolerance * expected.abs().max(1.0);
        assert!(close, "{what}: found {found}, expected {expected}");
    }
}

#[track_caller]
pub fn assert_close(what: &str, found: &[f64], expected: &[f64]) {
    assert_within(1e-12, what, found, expected);
}

#[track_caller]
pub fn assert_refused<Output: std::fmt::Debug>(result: aula_base::Result<Output>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "`{message}` lacks `{words}`");
}
