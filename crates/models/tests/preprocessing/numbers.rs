use aula_base::ndarray::{Axis, array};
use aula_base::{Learner, Model, Random, Transform, Transformer};
use aula_models::{
    Impute, LinearRegression, LogTarget, MissingIndicator, Ridge, RobustScaler, SelectBest,
    Splines, StandardScaler,
};

use crate::*;

/// Three cells in four are 0.
fn mostly_zeros(seed: u32) -> Array2<f64> {
    let mut random = Random::new(seed);
    Array2::from_shape_simple_fn((30, 4), || {
        random.normal() * f64::from(random.below(4) == 0)
    })
}

#[test]
fn scalers_give_the_same_in_any_unit() {
    // So few cells are not 0 that a sample of the rows misses them.
    let mut values = Array2::from_shape_fn((1_000, 2), |(row, column)| (row * column) as f64);
    values[[1, 0]] = 3.0;
    values[[2, 0]] = -1.0;
    let (_, standard) = StandardScaler::new().fit_transform(&values).unwrap();
    let (_, robust) = RobustScaler::new().fit_transform(&values).unwrap();
    // The first column has a mean of 0.002 and a mean square of 0.01.
    let expected = 2.998 / (0.01 - 0.002 * 0.002_f64).sqrt();
    assert!((standard.values()[[1, 0]] - expected).abs() < 1e-12);

    for unit in [1e-300, 1e-170, 1e-160, 1e170, 1e300] {
        let dense = Features::new(&values * unit);
        for features in [sparse_copy(&dense), dense] {
            let (_, scaled) = StandardScaler::new().fit_transform(&features).unwrap();
            assert_close(scaled.values(), &standard.values().to_owned(), 1e-12);
            let (_, scaled) = RobustScaler::new().fit_transform(&features).unwrap();
            assert_close(scaled.values(), &robust.values().to_owned(), 1e-12);
        }
    }
}

#[test]
fn a_constant_column_scales_to_zero_under_any_weights() {
    for value in [0.0, 0.1, -1e170, 1e-170] {
        let data = Dataset::regression(Array2::from_elem((3, 1), value), vec![0.0; 3]).unwrap();
        let data = data.with_weights(vec![0.1, 0.7, 0.3]).unwrap();
        let (_, scaled) = StandardScaler::new().fit_transform(&data).unwrap();
        assert_eq!(scaled.values(), Array2::<f64>::zeros((3, 1)));
    }
}

#[test]
fn filling_and_scaling_keep_sparse_features_sparse_and_change_no_value() {
    for seed in 0..10 {
        let mut values = mostly_zeros(seed);
        values[[seed as usize, 1]] = f64::NAN;
        let weights: Vec<f64> = (0..30).map(|row| f64::from((row + seed) % 3)).collect();
        let dense = Dataset::regression(values, vec![0.0; 30]).unwrap();
        let dense = dense.with_weights(weights).unwrap();
        let sparse = dense.with_features(sparse_copy(dense.features())).unwrap();
        for impute in [Impute::new(), Impute::new().median()] {
            let scaler = StandardScaler::new().centre(false);
            let steps = (MissingIndicator::new(), impute, scaler);
            let (_, expected) = steps.fit_transform(&dense).unwrap();
            let (_, found) = steps.fit_transform(&sparse).unwrap();
            assert!(found.sparse().is_some());
            assert_close(found.values(), &expected.values().to_owned(), 1e-13);
        }
    }
}

#[test]
fn selection_ranks_sparse_columns_as_it_does_dense_ones() {
    let dense = Features::new(mostly_zeros(0));
    let statistics = |features: &Features| {
        let select = SelectBest::new(2);
        let classes: Vec<u8> = (0..30).map(|row| row % 3).collect();
        let quantities: Vec<f64> = (0..30).map(f64::from).collect();
        let of_classes = select.fit(&Dataset::classification(features, classes).unwrap());
        let of_quantities = select.fit(&Dataset::regression(features, quantities).unwrap());
        let both = [of_classes.unwrap(), of_quantities.unwrap()];
        Array2::from_shape_fn((2, 4), |(at, column)| both[at].statistics()[column])
    };
    let of_sparse = statistics(&sparse_copy(&dense));
    assert_close(of_sparse.view(), &statistics(&dense), 1e-12);
}

#[test]
fn only_a_column_with_a_training_gap_gets_an_indicator() {
    let fitted = MissingIndicator::new().fit(array![[1.0, f64::NAN], [2.0, 5.0]]);
    let new_rows = array![[f64::NAN, 1.0], [1.0, f64::NAN]];
    let marked = fitted.unwrap().transform(new_rows).unwrap();
    assert_eq!(marked.schema().names(), ["x1", "x2", "x2 is missing"]);
    assert_eq!(marked.cells_of(2), array![0.0, 1.0]);
}

#[test]
fn robust_scaling_agrees_with_scikit_learn_and_bounds_any_outlier() {
    let (fitted, scaled) = RobustScaler::new().fit_transform(table_numbers()).unwrap();
    assert_close(scaled.values(), &matrix(&FIXTURES["robust_scaler"]), 1e-14);
    let wild = fitted.transform(array![[1e308, -1e200], [f64::NAN, 1e15]]);
    let expected = array![[3.0, -3.0], [f64::NAN, 3.0]];
    assert_close(wild.unwrap().values(), &expected, 0.0);
}

#[test]
fn quantiles_count_a_weight_as_repeated_rows() {
    let data = with_quantity(table_numbers());
    let weights: Vec<f64> = (0..40).map(|row| f64::from(row % 3)).collect();
    let repeats: Vec<usize> = (0..40).flat_map(|row| vec![row; row % 3]).collect();
    let fitted = |data: Result<Dataset<f64>>| RobustScaler::new().fit(&data.unwrap()).unwrap();
    assert_eq!(
        fitted(data.clone().with_weights(weights)),
        fitted(data.select_rows(&repeats))
    );
    assert_eq!(
        fitted(data.clone().with_weights(vec![0.001; 40])),
        fitted(Ok(data))
    );
}

#[test]
fn splines_agree_with_scikit_learn() {
    let expected = &FIXTURES["splines"];
    let cases = [
        ("even", Splines::new()),
        ("at_quantiles", Splines::new().knots(4).at_quantiles(true)),
    ];
    for (name, splines) in cases {
        let fitted = splines.fit(table_numbers()).unwrap();
        let found = fitted.transform(matrix(&expected["new_rows"])).unwrap();
        assert_close(found.values(), &matrix(&expected[name]), 1e-13);
    }
}

#[test]
fn splines_leave_a_flag_alone_and_survive_tied_quantiles() {
    let values = Array2::from_shape_fn((100, 2), |(row, column)| match column {
        0 => (row % 2) as f64,
        _ => row.saturating_sub(90) as f64,
    });
    let splines = Splines::new().at_quantiles(true);
    let (_, expanded) = splines.fit_transform(values).unwrap();
    assert_eq!(
        expanded.schema().names(),
        ["x1", "x2 (spline 1)", "x2 (spline 2)", "x2 (spline 3)"]
    );
    assert!(expanded.is_finite());
}

#[test]
fn a_log_target_is_undone_with_the_smearing_estimate() {
    let data = with_quantity(table_numbers());
    let model = LogTarget::new(LinearRegression::new()).fit(&data).unwrap();
    let predictions = model.predict(&data).unwrap().insert_axis(Axis(1));
    assert_close(predictions.view(), &matrix(&FIXTURES["log_target"]), 1e-12);
    assert_refused(model.predict(array![[1e9, 0.0]]), "too large to hold");
}

#[test]
fn a_grid_of_log_targets_keeps_each_result_with_its_candidate() {
    let data = with_quantity(table_numbers());
    let candidates = [100.0, -1.0, 0.1].map(|alpha| LogTarget::new(Ridge::new().alpha(alpha)));
    let models = LogTarget::fit_each(&candidates.each_ref(), &data);
    assert!(models[1].is_err());
    for at in [0, 2] {
        let alone = candidates[at].fit(&data).unwrap().correction();
        assert!((models[at].as_ref().unwrap().correction() - alone).abs() < 1e-12);
    }
}

#[test]
fn a_zero_under_a_log_is_refused() {
    let data = Dataset::regression(array![[1.0], [2.0], [3.0]], vec![5.0, 0.0, -2.0]).unwrap();
    let fitted = LogTarget::new(Ridge::new()).fit(&data);
    assert_refused(fitted, "0 or less in 2 rows (the first holds 0)");
}
