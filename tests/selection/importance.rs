//! Permutation importance, with real models.

use aula::ndarray::Array2;
use aula::prelude::*;
use aula::{Column, Random, Result, Schema};

/// The target is 3 × `strong` + 2 where `town` is `b`, and `noise` plays no part.
fn homes() -> Result<Dataset<f64>> {
    let mut random = Random::new(3);
    let values = Array2::from_shape_fn((600, 3), |(row, column)| match column {
        1 => (row % 3) as f64,
        _ => random.normal(),
    });
    let rows = values.rows().into_iter();
    let target: Vec<f64> = rows
        .map(|row| 3.0 * row[2] + 2.0 * f64::from(row[1] == 1.0))
        .collect();
    let columns = [
        Column::number("noise"),
        Column::category("town", ["a", "b", "c"]),
        Column::number("strong"),
    ];
    Dataset::regression(
        Features::new(values).with_schema(Schema::new(columns)?)?,
        target,
    )
}

#[test]
fn a_shuffled_term_adds_twice_its_variance_to_the_squared_error() -> Result<()> {
    let data = homes()?;
    let model = Pipeline::new(OneHot::new(), LinearRegression::new()).fit(&data)?;
    let found = PermutationImportance::new(Metric::mse())
        .repeats(30)
        .run(&model, &data)?;
    let expected = [
        ("strong", 2.0 * 9.0 * data.values().column(2).var(0.0)),
        ("town", 2.0 * 4.0 * (1.0 / 3.0) * (2.0 / 3.0)),
        ("noise", 0.0),
    ];
    assert_eq!(found.len(), expected.len());
    for (found, (column, loss)) in found.iter().zip(expected) {
        assert_eq!(found.column, column);
        assert!(
            (found.loss.unwrap() - loss).abs() <= 0.03 * loss + 1e-12,
            "{found:?}"
        );
    }

    // A column gets the same shuffles alone, and a loss is positive whichever way the metric improves.
    let by_r2 = PermutationImportance::new(Metric::r2())
        .repeats(30)
        .columns([1])
        .run(&model, &data)?;
    let as_mse = by_r2[0].loss.unwrap() * data.target().var(0.0);
    assert!((as_mse - found[1].loss.unwrap()).abs() < 1e-9);
    Ok(())
}

#[test]
fn bad_settings_and_an_undefined_metric_are_refused() -> Result<()> {
    let data = homes()?;
    let model = Pipeline::new(OneHot::new(), LinearRegression::new()).fit(&data)?;
    let by_r2 = || PermutationImportance::new(Metric::r2());
    let one_row = data.select_rows(&[0])?;
    for (result, words) in [
        (by_r2().repeats(0).run(&model, &data), "1 or more"),
        (
            by_r2().columns([3]).run(&model, &data),
            "a position below 3",
        ),
        (by_r2().run(&model, &one_row), "R² is undefined"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    Ok(())
}
