//! Missing cells, categories, bins and constraints.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Classifier, Dataset, Learner, Model, Random};
use aula_boosting::{
    BoostingLoss, GradientBoostingClassifier, GradientBoostingRegressor, Monotone,
};

use crate::common::*;

fn one_stump() -> GradientBoostingRegressor {
    GradientBoostingRegressor::new()
        .trees(1)
        .leaves(2)
        .learning_rate(1.0)
        .l2(0.0)
}

#[test]
fn missing_cells_join_the_side_that_they_resemble_or_stand_alone() {
    let features = one_column(&[1.0, 2.0, 3.0, 4.0, f64::NAN]);
    for target in [
        [0.0, 0.0, 8.0, 8.0, 0.0],
        [0.0, 0.0, 8.0, 8.0, 8.0],
        [0.0, 0.0, 0.0, 0.0, 8.0],
    ] {
        let data = Dataset::regression(&features, target.to_vec()).unwrap();
        assert_close(
            &one_stump().fit(&data).unwrap().predict(&data).unwrap(),
            &target,
            1e-5,
        );
    }
}

#[test]
fn what_training_never_saw_follows_most_rows() {
    let cells = [0.0, 1.0, 2.0, 3.0];
    for target in [
        [8.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 8.0],
        [0.0, 8.0, 8.0, 8.0],
    ] {
        let fit = |features| {
            one_stump()
                .fit(&Dataset::regression(features, target.to_vec()).unwrap())
                .unwrap()
        };
        let missing_number = fit(one_column(&cells))
            .predict(one_column(&[f64::NAN]))
            .unwrap();
        assert_close(&missing_number, &[target[1]], 1e-5);
        let new_levels = fit(one_category(&cells, 5))
            .predict(one_category(&[f64::NAN, 4.0, 300.0], 400))
            .unwrap();
        assert_close(&new_levels, &[target[1]; 3], 1e-5);
    }
}

#[test]
fn one_split_parts_any_subset_of_levels() {
    let codes: Vec<f64> = (0..2000).map(|row| f64::from(row % 200)).collect();
    let target: Array1<f64> = codes
        .iter()
        .map(|code| f64::from(code % 3.0 == 1.0))
        .collect();
    let data = Dataset::regression(one_category(&codes, 200), target).unwrap();
    assert_close(
        &one_stump().fit(&data).unwrap().predict(&data).unwrap(),
        data.target(),
        1e-6,
    );
}

#[test]
fn thousands_of_levels_are_told_apart() {
    let mut random = Random::new(1);
    let effects: Vec<f64> = (0..2000).map(|_| random.normal()).collect();
    let codes: Vec<f64> = (0..12_000).map(|row| f64::from(row % 2000)).collect();
    let target: Array1<f64> = codes.iter().map(|&code| effects[code as usize]).collect();
    let data = Dataset::regression(one_category(&codes, 2000), target).unwrap();
    let model = GradientBoostingRegressor::new()
        .trees(30)
        .learning_rate(0.3)
        .fit(&data)
        .unwrap();
    assert!(rmse(&model.predict(&data).unwrap(), data.target()) < 0.1);
}

#[test]
fn a_value_in_most_rows_leaves_the_bins_to_the_others() {
    let cells: Vec<f64> = (0..5000)
        .map(|row| f64::from((row - 4000).max(0)))
        .collect();
    let data = Dataset::regression(one_column(&cells), cells).unwrap();
    let model = one_stump()
        .trees(3)
        .leaves(256)
        .min_leaf(1)
        .fit(&data)
        .unwrap();
    // 254 bins share 999 values, so none is more than 2 from its bin's mean.
    assert_close(&model.predict(&data).unwrap(), data.target(), 2.0);
}

#[test]
fn neighbouring_floats_and_extreme_values_are_told_apart() {
    let cells = [
        f64::MIN,
        -1.0,
        0.0,
        5e-324,
        1.0,
        1_f64.next_up(),
        1e308,
        f64::MAX,
    ];
    let data = Dataset::regression(one_column(&cells), Array1::range(0.0, 8.0, 1.0)).unwrap();
    assert_close(
        &one_stump()
            .leaves(8)
            .fit(&data)
            .unwrap()
            .predict(&data)
            .unwrap(),
        data.target(),
        1e-5,
    );
}

#[test]
fn no_leaf_is_lighter_than_the_minimum() {
    let data = mixed(500, 1);
    for symmetric in [false, true] {
        let model = one_stump()
            .leaves(64)
            .min_leaf(30)
            .symmetric(symmetric)
            .fit(&data)
            .unwrap();
        let mut predicted = model.predict(&data).unwrap().to_vec();
        predicted.sort_by(f64::total_cmp);
        let sizes: Vec<usize> = predicted
            .chunk_by(|a, b| a == b)
            .map(<[f64]>::len)
            .collect();
        assert!(
            sizes.len() > 5 && sizes.iter().all(|&size| size >= 30),
            "{sizes:?}"
        );
    }
}

#[test]
fn a_constrained_prediction_moves_one_way_only() {
    let data = quantities(800, 1);
    let starts = quantities(30, 2);
    // Each start is repeated 40 times, as the first column rises.
    let paths = Array2::from_shape_fn((30 * 40, 4), |(row, column)| match column {
        0 => (row % 40) as f64 / 8.0 - 2.5,
        _ => starts.values()[[row / 40, column]],
    });
    let never_falls = |values: Array1<f64>| values.to_vec().chunks(40).all(|path| path.is_sorted());
    let plain = GradientBoostingRegressor::new().trees(40);
    assert!(!never_falls(
        plain.fit(&data).unwrap().predict(&paths).unwrap()
    ));
    for learner in [
        plain.clone(),
        plain.clone().symmetric(true),
        plain.clone().loss(BoostingLoss::Absolute),
    ] {
        let rising = learner
            .clone()
            .monotone("x1", Monotone::Increasing)
            .fit(&data)
            .unwrap();
        assert!(never_falls(rising.predict(&paths).unwrap()));
        assert!(rising.importances()[0] > 0.2);
        let falling = learner
            .monotone("x1", Monotone::Decreasing)
            .fit(&data)
            .unwrap();
        assert!(never_falls(-falling.predict(&paths).unwrap()));
    }
    let classifier = GradientBoostingClassifier::new()
        .trees(40)
        .monotone("x1", Monotone::Increasing);
    let model = classifier.fit(&classes(&data, &[0.0])).unwrap();
    assert!(never_falls(model.probability_of(&paths, "1").unwrap()));
}

#[test]
fn importances_find_the_columns_that_matter() {
    let importances = GradientBoostingRegressor::new()
        .trees(30)
        .fit(&mixed(1000, 1))
        .unwrap()
        .importances();
    assert_close(&[importances.iter().sum()], &[1.0], 1e-12);
    assert!(
        importances[..3]
            .iter()
            .all(|&used| used > 3.0 * importances[3]),
        "{importances:?}"
    );
}

#[test]
fn each_of_many_columns_is_found_whether_or_not_columns_are_sampled() {
    let mut random = Random::new(1);
    let values = Array2::from_shape_simple_fn((2500, 19), || random.below(3) as f64);
    for (column, fraction) in [
        (3, 1.0),
        (12, 1.0),
        (18, 1.0),
        (3, 0.7),
        (13, 0.7),
        (18, 0.7),
    ] {
        let data = Dataset::regression(&values, values.column(column).to_owned()).unwrap();
        let model = one_stump()
            .trees(12)
            .leaves(3)
            .column_fraction(fraction)
            .fit(&data)
            .unwrap();
        assert_close(&model.predict(&data).unwrap(), data.target(), 1e-4);
    }
}
