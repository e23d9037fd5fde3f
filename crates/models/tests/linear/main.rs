//! The linear models and the transformers, against scikit-learn, statsmodels and worked answers.

mod descent;
mod inference;
mod lasso;
mod least_squares;
mod log_linear;
mod logistic;
mod naive_bayes;
mod preprocessing;
mod reference_fits;
mod refusals;
mod robust_errors;
mod sparse;
mod svm;

use std::sync::LazyLock;

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Class, Dataset, Random, SparseMatrix};
use aula_models::Equation;
use serde_json::Value;

static FIXTURES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../fixtures/linear.json")).unwrap());

static LIKELIHOOD: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../fixtures/likelihood.json")).unwrap());

/// The numbers of a list, or of a list of lists, in order.
fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(
        || vec![value.as_f64().unwrap()],
        |items| items.iter().flat_map(numbers).collect(),
    )
}

fn matrix(value: &Value) -> Array2<f64> {
    let cells = numbers(value);
    let n_rows = value.as_array().unwrap().len();
    Array2::from_shape_vec((n_rows, cells.len() / n_rows), cells).unwrap()
}

fn quantities(table: &str) -> Dataset<f64> {
    let table = &FIXTURES["tables"][table];
    Dataset::regression(matrix(&table["x"]), numbers(&table["quantity"])).unwrap()
}

fn classes(table: &str, target: &str) -> Dataset<Class> {
    let table = &FIXTURES["tables"][table];
    let labels: Vec<u8> = numbers(&table[target])
        .into_iter()
        .map(|class| class as u8)
        .collect();
    Dataset::classification(matrix(&table["x"]), labels).unwrap()
}

fn weights(table: &str) -> Array1<f64> {
    numbers(&FIXTURES["tables"][table]["weights"]).into()
}

fn column(values: &[f64]) -> Array2<f64> {
    Array2::from_shape_vec((values.len(), 1), values.to_vec()).unwrap()
}

fn flat(equation: &Equation) -> Vec<f64> {
    [&[equation.intercept()], equation.weights()].concat()
}

fn flat_all(equations: Vec<(&str, &Equation)>) -> Vec<f64> {
    equations
        .into_iter()
        .flat_map(|(_, equation)| flat(equation))
        .collect()
}

/// Noisy classes, on columns whose sizes and offsets span `decades` powers of ten.
fn awkward_classes(
    seed: u32,
    shape: (usize, usize),
    n_classes: usize,
    decades: f64,
) -> Dataset<Class> {
    let mut random = Random::new(seed);
    let mut x = Array2::from_shape_simple_fn(shape, || random.normal());
    let noise = 2.0 * random.uniform();
    let class_of = |row: usize| {
        let score = x[[row, 0]] + x[[row, shape.1 - 1]] + noise * random.normal();
        if row < n_classes {
            row
        } else {
            (score + n_classes as f64 / 2.0).clamp(0.0, n_classes as f64 - 1.0) as usize
        }
    };
    let labels: Vec<usize> = (0..shape.0).map(class_of).collect();
    for mut cells in x.columns_mut() {
        let scale = 10f64.powf(decades * (random.uniform() - 0.3));
        let offset = 10f64.powf(decades / 3.0 * random.uniform());
        cells.mapv_inplace(|cell| (cell + offset) * scale);
    }
    Dataset::classification(x, labels).unwrap()
}

/// Weighted rows like those of short texts: a few columns are common and most are rare. Every row stores the first.
fn sparse_quantities(seed: u32, (n_rows, n_columns): (usize, usize)) -> Dataset<f64> {
    let mut random = Random::new(seed);
    let slopes: Vec<f64> = (0..n_columns).map(|_| random.normal()).collect();
    let mut rows = Vec::new();
    let mut target = Vec::new();
    for _ in 0..n_rows {
        let mut cells = std::collections::BTreeMap::from([(0, 3.0 + random.normal())]);
        for _ in 0..12 {
            let column = (n_columns as f64).powf(random.uniform()) as usize;
            cells.insert(column, 0.1 + random.uniform());
        }
        let score: f64 = cells.iter().map(|(&column, x)| slopes[column] * x).sum();
        target.push(score + random.normal());
        rows.push(cells);
    }
    let weights = Array1::from_shape_fn(n_rows, |row| [1.0, 2.0, 0.5, 0.0, 1.0][row % 5]);
    let data = Dataset::regression(SparseMatrix::from_rows(n_columns, rows).unwrap(), target);
    data.unwrap().with_weights(weights).unwrap()
}

/// The same rows, in classes of unequal sizes by their quantity.
fn sparse_classes(seed: u32, shape: (usize, usize), n_classes: usize) -> Dataset<Class> {
    let data = sparse_quantities(seed, shape);
    let mut sorted = data.target().to_vec();
    sorted.sort_by(f64::total_cmp);
    let class_of = |value: &f64| {
        sorted.partition_point(|other| other < value) * (n_classes + 1) / shape.0 % n_classes
    };
    data.with_target(data.target().iter().map(class_of).collect())
        .unwrap()
}

/// Each value is within `tolerance` of the expected one, as a share of that if it is above 1.
#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64, context: impl std::fmt::Display) {
    assert_eq!(found.len(), expected.len(), "{context}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (found - expected).abs() <= tolerance * expected.abs().max(1.0),
            "{context}: {found} is not {expected}"
        );
    }
}
