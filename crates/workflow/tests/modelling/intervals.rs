//! Conformal prediction intervals.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Dataset, FindingCode, Learner, Model, Random, Result};
use aula_models::{LinearRegression, MeanBaseline};
use aula_workflow::{Fitting, SavedModel};

/// The target follows the first column, and its noise is five times as large where the second is above 0.
fn uneven(n_rows: usize, seed: u32) -> Dataset<f64> {
    let mut random = Random::new(seed);
    let values = Array2::from_shape_fn((n_rows, 3), |_| random.normal());
    let target = Array1::from_shape_fn(n_rows, |row| {
        let noise = if values[[row, 1]] > 0.0 { 5.0 } else { 1.0 };
        10.0 * values[[row, 0]] + noise * random.normal()
    });
    Dataset::regression(values, target).unwrap()
}

#[test]
fn intervals_cover_their_share_of_the_quiet_rows_and_of_the_noisy_ones() -> Result<()> {
    let train = uneven(2_000, 1);
    let fitting = Fitting::new(LinearRegression::new());
    let model = fitting.summarised(fitting.run(&train)?.model, &train, 42)?;
    let model = SavedModel::from_json(model.to_json()?)?;
    let test = uneven(6_000, 2);
    let found = model.prediction_intervals(test.features(), 0.9)?;
    assert_eq!(found.findings, []);
    for (sign, noise) in [(-1.0, 1.0), (1.0, 5.0)] {
        let mut rows: Vec<usize> = (0..test.n_rows()).collect();
        rows.retain(|&row| sign * test.values()[[row, 1]] > 0.3);
        let mean = |of: &dyn Fn(usize) -> f64| {
            rows.iter().map(|&row| of(row)).sum::<f64>() / rows.len() as f64
        };
        let coverage = mean(&|row| {
            f64::from((found.low[row]..=found.high[row]).contains(&test.target()[row]))
        });
        assert!((0.86..0.94).contains(&coverage), "{coverage}");
        // Nine tenths of normal errors lie within 1.645 standard deviations.
        crate::assert_close(
            mean(&|row| found.high[row] - found.low[row]),
            3.29 * noise,
            0.15,
        );
    }
    Ok(())
}

/// A model that always predicts 0, whose held-out errors are these.
fn with_errors(errors: Array1<f64>, has_times: bool) -> Result<(SavedModel, Dataset<f64>)> {
    let count = errors.len();
    let zeros = Dataset::regression(Array2::zeros((count, 1)), Array1::zeros(count))?;
    let model = MeanBaseline::new().fit(&zeros)?;
    let mut data = zeros.with_target(errors)?;
    if has_times {
        data = data.with_times(Array1::range(0.0, count as f64, 1.0))?;
    }
    Ok((
        SavedModel::new(&model).with_residuals(&data, &model.predict(&data)?)?,
        data,
    ))
}

#[test]
fn the_ends_are_the_conformal_order_statistics() -> Result<()> {
    // A twentieth error is as likely to fall in each of the 20 gaps that 19 leave.
    let (model, data) = with_errors(Array1::range(-9.0, 10.0, 1.0), false)?;
    for (level, end) in [(0.9, 9.0), (0.85, 9.0), (0.8, 8.0), (0.5, 5.0)] {
        let found = model.prediction_intervals(data.features(), level)?;
        assert_eq!((found.low[0], found.high[0]), (-end, end));
        assert_eq!(found.findings[0].code, FindingCode::NarrowInterval);
    }
    let refusal = model
        .prediction_intervals(data.features(), 0.95)
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("39 held-out rows, and this model has 19")
    );
    Ok(())
}

#[test]
fn errors_that_grow_with_time_are_reported() -> Result<()> {
    let error = |row: usize| {
        if row < 300 {
            (row % 7) as f64 - 3.0
        } else {
            50.0 * (row % 2) as f64
        }
    };
    let (model, data) = with_errors(Array1::from_shape_fn(400, error), true)?;
    let found = model.prediction_intervals(data.features(), 0.9)?;
    assert!(
        found.findings[0]
            .message
            .contains("covered 50% of the latest quarter")
    );
    Ok(())
}

#[test]
fn a_damaged_summary_is_refused() -> Result<()> {
    let (model, data) = with_errors(Array1::range(-9.0, 10.0, 1.0), false)?;
    let whole: serde_json::Value =
        serde_json::from_str(&model.with_training(&data)?.to_json()?).unwrap();
    for path in [
        "residuals/scaled_errors/values",
        "features/columns",
        "features/columns/0/counts/bins",
    ] {
        let mut file = whole.clone();
        *file["training"].pointer_mut(&format!("/{path}")).unwrap() = serde_json::json!([]);
        let refusal = SavedModel::from_json(file.to_string()).unwrap_err();
        assert!(refusal.to_string().contains("the summary of"), "{path}");
    }
    Ok(())
}
