//! The check of new rows against a model's summary of its training rows.

use aula_base::ndarray::{Array2, ArrayViewMut1};
use aula_base::{Column, Dataset, Features, Random, Result, Schema};
use aula_models::LinearRegression;
use aula_workflow::{Fitting, SavedModel};

/// A normal column that matters, a skewed one that matters little, and a shop, after `change` has had each row.
fn rows(count: usize, seed: u32, change: fn(usize, ArrayViewMut1<f64>)) -> Features {
    let mut random = Random::new(seed);
    let mut values = Array2::from_shape_fn((count, 3), |(_, column)| match column {
        0 => random.normal(),
        1 => -random.uniform().ln(),
        _ => random.below(3) as f64,
    });
    for (number, row) in values.rows_mut().into_iter().enumerate() {
        change(number, row);
    }
    let shop = Column::category("shop", ["a", "b", "c", "new"]);
    let schema = Schema::new([Column::number("major"), Column::number("minor"), shop]);
    Features::new(values).with_schema(schema.unwrap()).unwrap()
}

fn model() -> Result<SavedModel> {
    let features = rows(1_000, 0, |_, _| {});
    let target = &features.column("major")? * 10.0 + features.column("minor")?;
    let data = Dataset::regression(features, target)?;
    Fitting::new(LinearRegression::new())
        .run(&data)?
        .model
        .with_training(&data)
}

#[test]
fn rows_like_the_training_rows_seldom_raise_an_alarm() -> Result<()> {
    let model = model()?;
    let mut alarms = 0;
    for seed in 1..=100 {
        alarms += usize::from(model.check(&rows(300, seed, |_, _| {}))?.has_drift());
    }
    assert!(alarms <= 5, "{alarms}");
    Ok(())
}

#[test]
fn each_kind_of_change_is_found_in_its_own_column() -> Result<()> {
    type Change = fn(usize, ArrayViewMut1<f64>);
    let cases: [(Change, &str, &str); 6] = [
        (|_, mut row| row[0] += 0.5, "major", "the mean is 0."),
        (|_, mut row| row[1] -= 0.5, "minor", "in training"),
        (|_, mut row| row[0] *= 2.0, "major", "in training"),
        (
            |at, mut row| row[1] *= [f64::NAN, 1.0][(at % 20).min(1)],
            "minor",
            "5.0% are missing, against 0%",
        ),
        (|at, mut row| row[2] *= (at % 2) as f64, "shop", "are `a`"),
        (
            |at, mut row| row[2] = [3.0, row[2]][(at % 10).min(1)],
            "shop",
            "10% have a level that training never saw",
        ),
    ];
    let model = model()?;
    for (change, column, words) in cases {
        let report = model.check(&rows(500, 1, change))?;
        assert_eq!(report.findings[0].columns, [column]);
        let found = report.columns[0].change.as_ref().unwrap();
        assert!(found.contains(words), "{found}");
    }
    Ok(())
}

#[test]
fn a_small_shift_that_matters_comes_before_a_large_one_that_does_not() -> Result<()> {
    let shifted = rows(500, 1, |_, mut row| {
        row[0] += 0.5;
        row[1] += 2.0;
    });
    let report = model()?.check(&shifted)?;
    assert_eq!(report.findings[0].columns, ["major", "minor"]);
    assert!(report.columns[0].shift < report.columns[1].shift);
    Ok(())
}
