use aula_base::{Classifier, Dataset, Learner, Model};
use aula_models::{KNeighboursClassifier, KNeighboursRegressor};
use ndarray::{Array2, array};

use crate::common::*;

#[test]
fn neighbours_equal_scikit_learns() {
    for case in cases("neighbours") {
        let k = count(&case["k"]);
        let by_distance = case["by_distance"] == true;
        let expected = numbers(&case["outputs"]);
        if case["cuts"].is_array() {
            let model = KNeighboursClassifier::new(k)
                .weight_by_distance(by_distance)
                .fit(&classes(case))
                .unwrap();
            assert_close(
                &model.probabilities(new_rows(case)).unwrap(),
                &expected,
                1e-12,
            );
        } else {
            let model = KNeighboursRegressor::new(k)
                .weight_by_distance(by_distance)
                .fit(&quantities(case))
                .unwrap();
            assert_close(&model.predict(new_rows(case)).unwrap(), &expected, 1e-12);
        }
    }
}

#[test]
fn tied_rows_share_the_last_place() {
    let data = Dataset::regression(
        array![[0.0], [-1.0], [1.0], [5.0]],
        array![10.0, 20.0, 40.0, 99.0],
    )
    .unwrap();
    let model = KNeighboursRegressor::new(2).fit(&data).unwrap();
    assert_eq!(
        model.predict(array![[0.0]]).unwrap(),
        array![(10.0 + 30.0) / 2.0]
    );
}

#[test]
fn a_weight_fills_that_many_places() {
    let data = Dataset::regression(array![[0.0], [1.0], [2.0]], array![10.0, 40.0, 99.0]).unwrap();
    let model = KNeighboursRegressor::new(3)
        .fit(&data.with_weights(array![2.0, 5.0, 1.0]).unwrap())
        .unwrap();
    assert_eq!(model.predict(array![[0.0]]).unwrap(), array![20.0]);
}

#[test]
fn by_distance_an_exact_match_alone_counts() {
    let data = sample_quantities(30);
    let model = KNeighboursRegressor::new(5)
        .weight_by_distance(true)
        .fit(&data)
        .unwrap();
    assert_eq!(&model.predict(&data).unwrap(), data.target());
}

#[test]
fn rows_that_tie_but_for_rounding_share_the_last_place() {
    // 150 rows fill several leaves of the tree, and ten columns make the search a scan.
    for (start, step, n_columns) in [
        (0.0, 0.1, 1),
        (1_990.3, 0.07, 10),
        (1.7e9, 0.1, 2),
        (-4e-7, 1e-8, 1),
    ] {
        let at = |position: f64| start + step * position;
        let rows = Array2::from_shape_fn((150, n_columns), |(row, _)| at(row as f64));
        let midpoints = Array2::from_shape_fn((149, n_columns), |(row, _)| at(row as f64 + 0.5));
        let targets: Vec<f64> = (0..150).map(f64::from).collect();
        let data = Dataset::regression(rows, targets).unwrap();
        let model = KNeighboursRegressor::new(1).fit(&data).unwrap();
        let expected: Vec<f64> = (0..149).map(|row| f64::from(row) + 0.5).collect();
        assert_close(&model.predict(midpoints).unwrap(), &expected, 1e-12);
    }
}

#[test]
fn a_huge_constant_column_makes_no_ties() {
    let data = Dataset::regression(array![[1e18, 1.0], [1e18, 2.0]], array![10.0, 20.0]).unwrap();
    let model = KNeighboursRegressor::new(1).fit(&data).unwrap();
    assert_eq!(model.predict(array![[1e18, 1.499]]).unwrap(), array![10.0]);
}
