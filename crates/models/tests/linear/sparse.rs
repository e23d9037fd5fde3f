//! Sparse features give the answers of their dense copies, which other tests compare with scikit-learn's.

use aula_base::{Error, FindingCode, Learner, Model, SparseMatrix, Target};
use aula_models::{GradientDescent, Lasso, LinearRegression, LinearSvm, LogisticRegression, Ridge};

use crate::*;

/// Narrow enough for a Gram matrix, and too wide for one.
const SHAPES: [(usize, usize); 3] = [(300, 40), (30, 60), (120, 1_100)];

fn densely<T: Target>(data: &Dataset<T>) -> Dataset<T> {
    let features = data.features().to_dense().unwrap();
    data.with_features(features).unwrap()
}

/// One column for each level of a category, but the first.
fn indicators(n_rows: usize, n_levels: usize) -> SparseMatrix {
    let cell = |row: usize| (row % n_levels).checked_sub(1).map(|column| (column, 1.0));
    SparseMatrix::from_rows(n_levels - 1, (0..n_rows).map(cell)).unwrap()
}

#[test]
fn a_ridge_path_equals_the_dense_one() {
    for (shape, has_intercept) in SHAPES
        .into_iter()
        .flat_map(|shape| [(shape, true), (shape, false)])
    {
        let data = sparse_quantities(1, shape);
        let learners =
            [0.01, 30.0, 1.0].map(|alpha| Ridge::new().alpha(alpha).intercept(has_intercept));
        for (learner, model) in learners
            .iter()
            .zip(Ridge::fit_each(&learners.each_ref(), &data))
        {
            let model = model.unwrap();
            let dense = learner.fit(&densely(&data)).unwrap();
            assert!(model.report().converged());
            assert_close(
                &flat(model.equation()),
                &flat(dense.equation()),
                1e-6,
                shape.1,
            );
            let predicted = model.predict(&data).unwrap().to_vec();
            let expected = model.predict(&densely(&data)).unwrap().to_vec();
            assert_close(&predicted, &expected, 1e-12, "predictions");
        }
    }
}

#[test]
fn logistic_and_softmax_paths_equal_the_dense_ones() {
    for (shape, n_classes) in SHAPES
        .into_iter()
        .flat_map(|shape| [(shape, 2), (shape, 3)])
    {
        for has_intercept in [true, false] {
            let data = sparse_classes(2, shape, n_classes);
            let learners =
                [0.03, 100.0].map(|c| LogisticRegression::new().c(c).intercept(has_intercept));
            let models = LogisticRegression::fit_each(&learners.each_ref(), &data);
            for (learner, model) in learners.iter().zip(models) {
                let model = model.unwrap();
                let dense = learner.fit(&densely(&data)).unwrap();
                let context = format!("{shape:?} {learner:?}");
                assert!(model.report().converged(), "{context}");
                assert_close(
                    &flat_all(model.equations()),
                    &flat_all(dense.equations()),
                    1e-5,
                    context,
                );
            }
        }
    }
}

#[test]
fn an_svm_path_equals_the_dense_one() {
    for (shape, n_classes) in SHAPES
        .into_iter()
        .flat_map(|shape| [(shape, 2), (shape, 3)])
    {
        for has_intercept in [true, false] {
            let data = sparse_classes(3, shape, n_classes);
            let learners =
                [1e-4, 0.05, 30.0].map(|c| LinearSvm::new().c(c).intercept(has_intercept));
            let models = LinearSvm::fit_each(&learners.each_ref(), &data);
            for (learner, model) in learners.iter().zip(models) {
                let model = model.unwrap();
                let dense = learner.fit(&densely(&data)).unwrap();
                let context = format!("{shape:?} {learner:?} {:?}", model.report());
                assert!(model.report().converged(), "{context}");
                assert_close(
                    &flat_all(model.equations()),
                    &flat_all(dense.equations()),
                    1e-5,
                    context,
                );
            }
        }
    }
}

#[test]
fn standard_errors_equal_the_dense_ones() {
    let data = sparse_quantities(4, (400, 12));
    let errors = |data: &Dataset<f64>| -> Vec<f64> {
        let inference = LinearRegression::new()
            .fit(data)
            .unwrap()
            .inference(data)
            .unwrap();
        let weights = inference.equations[0].weights.iter();
        weights
            .map(|weight| weight.standard_error.unwrap())
            .collect()
    };
    assert_close(&errors(&data), &errors(&densely(&data)), 1e-9, "errors");
}

/// 13,000 rows of 13,000 columns are past the limit of a dense copy.
#[test]
fn many_levels_give_their_means_and_what_needs_a_dense_copy_says_so() {
    let n_levels = 13_000;
    let target = Array1::from_shape_fn(2 * n_levels, |row| (row % 7) as f64 * 1e-170);
    let data = Dataset::regression(indicators(2 * n_levels, n_levels), target.clone()).unwrap();
    let model = LinearRegression::new().fit(&data).unwrap();
    assert_eq!(model.report().findings(), []);
    for (row, predicted) in model
        .predict(&data)
        .unwrap()
        .iter()
        .enumerate()
        .take(n_levels)
    {
        let mean = (target[row] + target[row + n_levels]) / 2.0;
        assert!((predicted - mean).abs() < 1e-176, "{row}");
    }
    assert!(
        Lasso::new()
            .alpha_share(0.9)
            .fit(&data)
            .unwrap()
            .report()
            .converged()
    );

    let classes = data
        .with_target::<Class>((0..2 * n_levels).map(|row| row % 2).collect())
        .unwrap();
    let descent = Ridge::new().gradient_descent(GradientDescent::new(0.1).standardise(true));
    for (error, remedy) in [
        (
            LinearSvm::new().hard_margin().fit(&classes).unwrap_err(),
            "soft margin",
        ),
        (descent.fit(&data).unwrap_err(), "default solver"),
    ] {
        assert!(
            matches!(error, Error::TooLarge { .. }) && error.to_string().contains(remedy),
            "{error}"
        );
    }
}

#[test]
fn a_wide_fit_with_no_penalty_gives_each_levels_odds_or_names_the_level_that_separates() {
    let n_levels = 1_200;
    let is_positive = |row: usize| row / n_levels <= row % n_levels % 3;
    let labels: Vec<bool> = (0..4 * n_levels).map(is_positive).collect();
    let data = Dataset::classification(indicators(4 * n_levels, n_levels), labels.clone()).unwrap();
    let learner = LogisticRegression::new().no_penalty();
    let model = learner.fit(&data).unwrap();
    assert_eq!(model.report().findings(), []);
    let expected = [3f64.ln(), 9f64.ln(), 0.0];
    assert_close(
        &model.weights().unwrap()[..3],
        &expected,
        1e-7,
        "log odds ratios",
    );

    let mut labels = labels;
    labels[3 * n_levels + 2] = true;
    let model = learner
        .fit(&data.with_target(labels.into()).unwrap())
        .unwrap();
    let [finding] = model.report().findings() else {
        panic!("{:?}", model.report());
    };
    assert_eq!(finding.code, FindingCode::Separation);
    assert_eq!(finding.columns, ["x2"]);
}

#[test]
fn a_repeated_sparse_column_is_named() {
    // The narrower design has too many rows for reflections, so its triangle comes from the Gram matrix.
    for (n_rows, n_levels) in [(3_000, 1_200), (120_000, 300)] {
        let cells = |row: usize| match row % n_levels {
            0 => vec![],
            5 => vec![(4, 1.0), (n_levels - 1, 3.0)],
            level => vec![(level - 1, 1.0)],
        };
        let x = SparseMatrix::from_rows(n_levels, (0..n_rows).map(cells)).unwrap();
        let target = Array1::from_shape_fn(n_rows, |row| (row % n_levels % 11) as f64);
        let data = Dataset::regression(x, target.clone()).unwrap();
        let model = LinearRegression::new().fit(&data).unwrap();
        assert_eq!(
            model.report().findings()[0].columns,
            ["x5".into(), format!("x{n_levels}")]
        );
        assert_close(
            &model.predict(&data).unwrap().to_vec(),
            &target.to_vec(),
            1e-7,
            n_levels,
        );
    }
}

#[test]
fn a_bad_sparse_cell_is_named() {
    let data = sparse_classes(5, (50, 1_100), 2);
    let model = LogisticRegression::new().fit(&data).unwrap();
    let cells = |row: usize| [(1_050, if row == 7 { f64::NAN } else { 1.0 })];
    let bad = SparseMatrix::from_rows(1_100, (0..50).map(cells)).unwrap();
    let bad = data.with_features(bad).unwrap();
    let expected = Error::MissingValue {
        column: "x1051".into(),
        row: 7,
    };
    assert_eq!(model.predict(&bad).unwrap_err(), expected);
    assert_eq!(LinearSvm::new().fit(&bad).unwrap_err(), expected);
}

#[test]
fn a_wide_fit_repeats_at_any_thread_count() {
    let data = sparse_classes(6, (7_000, 1_100), 2);
    let with_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        pool.unwrap()
            .install(|| LogisticRegression::new().c(0.01).fit(&data).unwrap())
    };
    assert_eq!(with_threads(1), with_threads(3));
}
