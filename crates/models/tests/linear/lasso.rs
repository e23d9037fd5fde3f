use aula_base::{Error, Features, Learner, Model, SparseMatrix};
use aula_models::{Lasso, LogisticLasso, Ridge};
use ndarray::Axis;

use crate::*;

#[test]
fn fits_agree_with_scikit_learn_and_have_its_zeros() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/lasso.json")).unwrap();
    assert_eq!(cases.len(), 64);
    for (case, is_sparse) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        let table = case["table"].as_str().unwrap();
        let penalty = case["penalty"].as_f64().unwrap();
        let l1_ratio = case["l1_ratio"].as_f64().unwrap();
        let has_intercept = case["intercept"] == true;
        let mut data = quantities(table);
        if is_sparse {
            data = data
                .with_features(SparseMatrix::from_dense(data.values()))
                .unwrap();
        }
        if case["weighted"] == true {
            data = data.with_weights(weights(table)).unwrap();
        }
        let found = match case["target"].as_str().unwrap() {
            "quantity" => {
                let lasso = Lasso::new().alpha(penalty).l1_ratio(l1_ratio);
                let model = lasso.intercept(has_intercept).fit(&data).unwrap();
                assert!(model.report().converged(), "{case}");
                flat(model.equation())
            }
            target => {
                let data = data
                    .with_target(classes(table, target).target().clone())
                    .unwrap();
                let lasso = LogisticLasso::new().c(penalty).l1_ratio(l1_ratio);
                let model = lasso.intercept(has_intercept).fit(&data).unwrap();
                assert!(model.report().converged(), "{case}");
                flat_all(model.equations())
            }
        };
        let expected = numbers(&case["equations"]);
        assert_close(&found, &expected, 1e-6, case);
        let zeros = |values: &[f64]| Vec::from_iter(values.iter().map(|&value| value == 0.0));
        assert_eq!(zeros(&found), zeros(&expected), "{case}");
    }
}

/// At a minimum, the mean of error · x is the penalty's slope for each weight, or within ±α·r for a weight of 0.
#[track_caller]
fn assert_is_minimum(
    equation: &Equation,
    x: &Features,
    weighted_errors: &Array1<f64>,
    penalty: [f64; 2],
) {
    let [alpha, l1_ratio] = penalty;
    let l1 = alpha * l1_ratio;
    assert!(weighted_errors.sum().abs() < 1e-8);
    for (pull, &weight) in weighted_errors
        .dot(&x.values())
        .iter()
        .zip(equation.weights())
    {
        let miss = if weight == 0.0 {
            pull.abs() - l1
        } else {
            (pull - l1.copysign(weight) - (alpha - l1) * weight).abs()
        };
        assert!(
            miss <= 1e-5 * l1,
            "{:?} {penalty:?}: {miss}",
            x.values().dim()
        );
    }
}

#[test]
fn every_point_of_a_path_is_a_minimum() {
    let shapes = [(200, 30), (40, 300), (400, 1_100)];
    for (shape, l1_ratio) in shapes
        .into_iter()
        .flat_map(|shape| [(shape, 1.0), (shape, 0.3)])
    {
        let data = sparse_quantities(7, shape);
        let lasso = Lasso::new().l1_ratio(l1_ratio);
        let largest = lasso.largest_alpha(&data).unwrap();
        let alphas = [0.1, 1.0, 0.999, 0.01, 0.001].map(|share| share * largest);
        let models = lasso.path(&data, &alphas).unwrap();
        let n_weights = |at: usize| {
            models[at]
                .weights()
                .iter()
                .filter(|&&weight| weight != 0.0)
                .count()
        };
        assert_eq!((n_weights(1), n_weights(2)), (0, 1));
        for (model, alpha) in models.iter().zip(alphas) {
            assert!(model.report().converged(), "{shape:?} {:?}", model.report());
            let errors = (data.target() - model.predict(&data).unwrap()) * data.weights().unwrap();
            let errors = errors / data.total_weight();
            assert_is_minimum(
                model.equation(),
                data.features(),
                &errors,
                [alpha, l1_ratio],
            );
        }
    }
}

#[test]
fn every_point_of_a_path_for_classes_is_a_minimum() {
    for (shape, n_classes, l1_ratio) in [
        ((200, 30), 2, 1.0),
        ((200, 30), 4, 1.0),
        ((150, 1_100), 2, 1.0),
        ((150, 1_100), 3, 0.5),
        ((60, 200), 4, 1.0),
    ] {
        let mut data = sparse_classes(8, shape, n_classes);
        if shape.1 == 200 {
            data = data
                .with_features(data.features().to_dense().unwrap())
                .unwrap();
        }
        let lasso = LogisticLasso::new().l1_ratio(l1_ratio);
        let largest = lasso.largest_alpha(&data).unwrap();
        let alphas = [1.0, 0.1, 0.003].map(|share| share * largest);
        for (model, alpha) in lasso.path(&data, &alphas).unwrap().iter().zip(alphas) {
            assert!(model.report().converged(), "{shape:?} {:?}", model.report());
            let predictions = model.predictions(data.features()).unwrap();
            for (class, equation) in model.equations() {
                let truth =
                    Array1::from_iter(data.target().iter().map(|own| f64::from(own == class)));
                let errors =
                    (truth - predictions.probability_of(class).unwrap()) * data.weights().unwrap();
                let errors = errors / data.total_weight();
                assert_is_minimum(equation, data.features(), &errors, [alpha, l1_ratio]);
                assert!(alpha < largest || equation.weight_norm() == 0.0);
            }
        }
    }
}

#[test]
fn the_ends_of_the_penalty_are_ridge_and_least_squares() {
    let data = quantities("tall");
    for (lasso, ridge) in [
        (
            Lasso::new().alpha(0.3).l1_ratio(0.0),
            Ridge::new().lambda(0.3),
        ),
        (Lasso::new().alpha(1e-12), Ridge::new().lambda(0.0)),
        (Lasso::new().alpha(1e-300), Ridge::new().lambda(0.0)),
        (Lasso::new().alpha(1e300), Ridge::new().lambda(1e300)),
    ] {
        let model = lasso.fit(&data).unwrap();
        assert!(model.report().converged(), "{lasso:?}");
        assert_close(
            &flat(model.equation()),
            &flat(ridge.fit(&data).unwrap().equation()),
            1e-8,
            "ends",
        );
    }
}

#[test]
fn copied_and_constant_columns_and_the_targets_units_change_no_prediction() {
    let data = quantities("tall");
    let lasso = Lasso::new().alpha_share(0.01);
    let expected = lasso.fit(&data).unwrap().predict(&data).unwrap().to_vec();
    let mut x = data.values().select(Axis(1), &[0, 1, 2, 3, 0, 2, 1]);
    x.column_mut(6).fill(0.1);
    for unit in [1e-170, 1.0, 1e170] {
        let data = Dataset::regression(&x, data.target() * unit).unwrap();
        let model = lasso.fit(&data).unwrap();
        assert!(model.report().converged() && model.weights()[6] == 0.0);
        assert_close(
            &(model.predict(&data).unwrap() / unit).to_vec(),
            &expected,
            1e-8,
            unit,
        );
    }
    let constant = Dataset::regression(x, vec![0.3; 90]).unwrap();
    assert_eq!(
        lasso.fit(&constant).unwrap().predict(&constant).unwrap()[0],
        0.3
    );
}

#[test]
fn bad_settings_inference_and_too_few_iterations_are_told() {
    let data = quantities("wide");
    for (lasso, setting) in [
        (Lasso::new().alpha(0.0), "alpha"),
        (Lasso::new().c(f64::NAN), "c"),
        (Lasso::new().alpha_share(-1.0), "alpha_share"),
        (Lasso::new().l1_ratio(1.5), "l1_ratio"),
    ] {
        assert!(
            matches!(lasso.fit(&data), Err(Error::InvalidSetting { name, .. }) if name == setting)
        );
    }
    let model = Lasso::new().alpha(0.1).fit(&data).unwrap();
    assert!(
        model
            .inference(&data)
            .unwrap_err()
            .to_string()
            .contains("penalty")
    );
    let hurried = LogisticLasso::new()
        .max_iterations(1)
        .fit(&classes("tall", "three"));
    assert!(!hurried.unwrap().report().converged());
}
