//! Seeded rows, and comparisons.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Class, Column, Dataset, Features, Labels, Random, Schema};

/// Four columns in steps of an eighth, and a curved target. With seed 7, these are `scripts/boosting_fixtures.py`'s.
pub fn quantities(n_rows: usize, seed: u32) -> Dataset<f64> {
    let mut random = Random::new(seed);
    let values =
        Array2::from_shape_simple_fn((n_rows, 4), || (8.0 * random.normal()).floor() / 8.0);
    let target: Array1<f64> = values
        .outer_iter()
        .map(|x| x[0] * x[1] + (2.0 * x[2]).sin() + x[0] + 0.3 * random.normal())
        .collect();
    Dataset::regression(values, target).unwrap()
}

/// The same rows, with the target cut into classes.
pub fn classes(data: &Dataset<f64>, cuts: &[f64]) -> Dataset<Class> {
    let class = |value: &f64| cuts.partition_point(|cut| cut <= value);
    data.with_target(Labels::new(data.target().iter().map(class)))
        .unwrap()
}

pub fn one_column(cells: &[f64]) -> Features {
    Features::new(Array2::from_shape_fn((cells.len(), 1), |(row, _)| {
        cells[row]
    }))
}

/// One column of categories, whose levels are named by their positions.
pub fn one_category(codes: &[f64], n_levels: usize) -> Features {
    let levels = (0..n_levels).map(|level| level.to_string());
    let schema = Schema::new([Column::category("town", levels)]).unwrap();
    one_column(codes).with_schema(schema).unwrap()
}

/// Three columns of numbers, one with missing cells, and a column of categories.
pub fn mixed(n_rows: usize, seed: u32) -> Dataset<f64> {
    let data = quantities(n_rows, seed);
    let mut values = data.values().to_owned();
    values
        .column_mut(1)
        .mapv_inplace(|cell| if cell > 1.0 { f64::NAN } else { cell });
    values
        .column_mut(2)
        .mapv_inplace(|cell| (2.0 * cell).floor().rem_euclid(7.0));
    let town = Column::category("town", ["a", "b", "c", "d", "e", "f", "g"]);
    let schema = Schema::new([
        Column::number("area"),
        Column::number("age"),
        town,
        Column::number("noise"),
    ])
    .unwrap();
    data.with_features(Features::new(values).with_schema(schema).unwrap())
        .unwrap()
}

pub fn rmse(predicted: &Array1<f64>, truth: &Array1<f64>) -> f64 {
    (predicted - truth).pow2().mean().unwrap().sqrt()
}

#[track_caller]
pub fn assert_close<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    expected: impl IntoIterator<Item = &'a f64>,
    tolerance: f64,
) {
    let found = Vec::from_iter(found);
    let expected = Vec::from_iter(expected);
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.into_iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance,
            "at {at}: {found}, not {expected}"
        );
    }
}
