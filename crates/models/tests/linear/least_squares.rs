use aula_base::ndarray::{Axis, ShapeBuilder, array, concatenate};
use aula_base::{FindingCode, Learner, Model, Pipeline};
use aula_models::{LinearRegression, Ridge, StandardScaler};

use crate::*;

#[test]
fn ill_conditioned_fits_have_twelve_digits_of_the_exact_answer() {
    for (name, case) in FIXTURES["ill_conditioned"].as_object().unwrap() {
        // Repeating every row leaves the answer as it is, and takes the path of large data.
        for copies in [1, 700] {
            let data = Dataset::regression(matrix(&case["x"]), numbers(&case["y"])).unwrap();
            let rows: Vec<usize> = (0..data.n_rows() * copies)
                .map(|row| row / copies)
                .collect();
            let model = LinearRegression::new()
                .fit(&data.select_rows(&rows).unwrap())
                .unwrap();
            let ratios: Vec<f64> = flat(model.equation())
                .iter()
                .zip(numbers(&case["equation"]))
                .map(|(a, b)| a / b)
                .collect();
            assert_close(
                &ratios,
                &vec![1.0; ratios.len()],
                1e-12,
                format!("{name} × {copies}"),
            );
            assert!(model.report().findings().is_empty(), "{name}");
        }
    }
}

#[test]
fn a_column_repeated_in_other_units_is_named_and_shares_the_weight() {
    let x = array![
        [0.1, 273.25, 1.0],
        [0.2, 273.35, 0.0],
        [0.3, 273.45, 0.0],
        [0.4, 273.55, 2.0],
        [0.5, 273.65, 7.0]
    ];
    let y = x.column(0).mapv(|celsius| 8.0 * celsius) + x.column(2);
    let data = Dataset::regression(x, y)
        .unwrap()
        .with_names(["celsius", "kelvin", "wind"])
        .unwrap();
    let model = LinearRegression::new().fit(&data).unwrap();
    assert_close(model.weights(), &[4.0, 4.0, 1.0], 1e-9, "weights");
    assert_eq!(model.report().findings()[0].columns, ["celsius", "kelvin"]);

    let scaled = Pipeline::new(StandardScaler::new(), LinearRegression::new())
        .fit(&data)
        .unwrap();
    assert_eq!(scaled.report().findings()[0].columns, ["celsius", "kelvin"]);
}

#[test]
fn a_constant_column_gets_no_weight_even_if_rounding_varies_it() {
    let x = array![[0.3, 1.0], [0.1 + 0.2, 2.0], [0.3, 3.0], [0.1 + 0.2, 4.0]];
    let model = LinearRegression::new()
        .fit(&Dataset::regression(x, array![1.0, 3.0, 2.0, 4.0]).unwrap())
        .unwrap();
    assert_close(
        &flat(model.equation()),
        &[0.5, 0.0, 0.8],
        1e-12,
        "Sxy/Sxx = 4/5",
    );
    assert_eq!(model.report().findings()[0].columns, ["x1"]);
}

#[test]
fn a_full_set_of_indicators_gives_the_group_means() {
    let x = Array2::from_shape_fn((30_000, 3), |(row, level)| f64::from(row % 3 == level));
    let y: Array1<f64> = (0..30_000)
        .map(|row| [1.0, 2.0, 6.0][row % 3] + [-0.5, 0.5][row % 2])
        .collect();
    let model = LinearRegression::new()
        .fit(&Dataset::regression(x, y).unwrap())
        .unwrap();
    assert_close(
        &flat(model.equation()),
        &[3.0, -2.0, -1.0, 3.0],
        1e-12,
        "the smallest weights sum to 0",
    );
    assert!(model.report().has(FindingCode::Collinear));
}

#[test]
fn extreme_units_change_only_the_units_of_the_answer() {
    let data = quantities("tall");
    let plain = flat(LinearRegression::new().fit(&data).unwrap().equation());
    for unit in [1e-200, 1e200] {
        let model = LinearRegression::new()
            .fit(&data.with_features(&data.values() * unit).unwrap())
            .unwrap();
        let weights: Vec<f64> = model.weights().iter().map(|weight| weight * unit).collect();
        assert_close(&weights, &plain[1..], 1e-12, unit);
    }
}

#[test]
fn the_memory_layout_does_not_matter() {
    let data = quantities("tall");
    let mut by_columns = Array2::zeros(data.values().raw_dim().f());
    by_columns.assign(&data.values());
    let fit = |data: &Dataset<f64>| Ridge::new().fit(data).unwrap();
    assert_eq!(fit(&data), fit(&data.with_features(by_columns).unwrap()));
}

#[test]
fn wide_data_with_a_timestamp_meets_the_normal_equations() {
    let data = quantities("wide");
    let seconds = Array2::from_shape_fn((data.n_rows(), 1), |(row, _)| {
        1.7e9 + 1e6 * (row * row) as f64
    });
    let data = data
        .with_features(concatenate![Axis(1), data.values(), seconds])
        .unwrap();
    let model = Ridge::new().alpha(2.0).fit(&data).unwrap();
    let errors = data.target() - &model.predict(&data).unwrap();
    let pulls = data.values().t().dot(&errors) / 2.0;
    assert_close(
        &model.weights()[..22],
        &pulls.to_vec()[..22],
        1e-6,
        "αw = Xᵀ(y − ŷ)",
    );
}

#[test]
fn one_row_or_no_column_gives_the_mean() {
    let one_row = Dataset::regression(array![[1.0, 2.0]], array![5.0]).unwrap();
    assert_eq!(
        flat(LinearRegression::new().fit(&one_row).unwrap().equation()),
        [5.0, 0.0, 0.0]
    );
    let no_column = Dataset::regression(Array2::zeros((2, 0)), array![1.0, 2.0]).unwrap();
    assert_eq!(
        LinearRegression::new()
            .fit(&no_column)
            .unwrap()
            .predict(&no_column)
            .unwrap(),
        array![1.5, 1.5]
    );
}

#[test]
fn folds_that_share_their_sums_equal_folds_fitted_alone() {
    let data = quantities("tall").with_weights(weights("tall")).unwrap();
    let rows_where = |keep: &dyn Fn(usize) -> bool| {
        let rows: Vec<usize> = (0..data.n_rows()).filter(|&row| keep(row % 3)).collect();
        data.select_rows(&rows).unwrap()
    };
    let parts = [0, 1, 2].map(|fold| rows_where(&|part| part == fold));
    let ridge = aula_models::Ridge::new;
    let learners = [ridge().lambda(0.5), ridge().alpha(0.1)];
    let by_fold = Learner::fit_folds(&learners.each_ref(), &data, &parts).unwrap();
    assert_eq!(by_fold.len(), 3);
    for (fold, models) in by_fold.iter().enumerate() {
        for (learner, model) in learners.iter().zip(models) {
            let alone = learner.fit(&rows_where(&|part| part != fold)).unwrap();
            assert_close(
                &flat(model.equation()),
                &flat(alone.equation()),
                1e-11,
                fold,
            );
        }
    }
}
