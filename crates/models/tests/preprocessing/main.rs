//! The transformers of texts, dates, categories and sparse features, against scikit-learn and worked answers.

mod categories;
mod composition;
mod cross_fitting;
mod dates;
mod limits;
mod numbers;
mod storage;
mod texts;

use std::sync::LazyLock;

use aula_base::ndarray::{Array2, ArrayView2};
use aula_base::{Class, Column, Dataset, Features, Result, Schema, SparseMatrix};
use serde::de::DeserializeOwned;
use serde_json::Value;

static FIXTURES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../fixtures/preprocessing.json")).unwrap());

fn parsed<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

/// The numbers of a list, or of a list of lists, in order. A null is NaN.
fn flattened(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(flattened).collect(),
        None => vec![value.as_f64().unwrap_or(f64::NAN)],
    }
}

/// A list of rows as a matrix, or a list of numbers as a column.
fn matrix(value: &Value) -> Array2<f64> {
    let cells = flattened(value);
    let n_rows = value.as_array().unwrap().len();
    Array2::from_shape_vec((n_rows, cells.len() / n_rows), cells).unwrap()
}

fn one_column(column: Column, cells: &[f64]) -> Features {
    let values = Array2::from_shape_vec((cells.len(), 1), cells.to_vec()).unwrap();
    let schema = Schema::new([column]).unwrap();
    Features::new(values).with_schema(schema).unwrap()
}

/// A category whose levels are named `0`, `1` and so on.
fn category(name: &str, n_levels: usize, codes: &[f64]) -> Features {
    let levels = (0..n_levels).map(|level| level.to_string());
    one_column(Column::category(name, levels), codes)
}

fn sparse_copy(dense: &Features) -> Features {
    let matrix = SparseMatrix::from_dense(dense.values());
    dense.with_sparse_values(matrix).unwrap()
}

fn table_numbers() -> Features {
    matrix(&FIXTURES["table"]["x"]).into()
}

fn table_category() -> Features {
    category("town", 6, &flattened(&FIXTURES["table"]["level"]))
}

fn with_quantity(features: Features) -> Dataset<f64> {
    Dataset::regression(features, flattened(&FIXTURES["table"]["quantity"])).unwrap()
}

fn with_classes(features: Features, target: &str) -> Dataset<Class> {
    Dataset::classification(features, parsed::<Vec<u8>>(&FIXTURES["table"][target])).unwrap()
}

#[track_caller]
fn assert_close(found: ArrayView2<'_, f64>, expected: &Array2<f64>, tolerance: f64) {
    assert_eq!(found.dim(), expected.dim());
    for ((cell, expected), found) in expected.indexed_iter().zip(found) {
        let is_close = (found - expected).abs() <= tolerance * expected.abs().max(1.0);
        assert!(
            is_close || (found.is_nan() && expected.is_nan()),
            "cell {cell:?} is {found}, and should be {expected}"
        );
    }
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, words: &str) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(message.contains(words), "{message}");
}
