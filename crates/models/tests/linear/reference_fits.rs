use aula_base::{Dataset, Learner, Model, Target};
use aula_models::{LinearSvm, LogisticRegression, OneVsRest, Ridge};

use crate::*;

fn weighted<T: Target>(data: Dataset<T>, case: &Value) -> Dataset<T> {
    if case["weighted"] == true {
        data.with_weights(weights(case["table"].as_str().unwrap()))
            .unwrap()
    } else {
        data
    }
}

fn check_cases(model: &str, tolerance: f64, fit: impl Fn(&Value, &str, f64, bool) -> Vec<f64>) {
    let cases: Vec<&Value> = FIXTURES["fits"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["model"] == model)
        .collect();
    assert!(cases.len() >= 12);
    for case in cases {
        let penalty = case["penalty"].as_f64().unwrap_or(f64::INFINITY);
        let found = fit(
            case,
            case["table"].as_str().unwrap(),
            penalty,
            case["intercept"] == true,
        );
        assert_close(
            &found,
            &numbers(&case["equations"]),
            tolerance,
            format!("{:.110}", case.to_string()),
        );
    }
}

#[test]
fn least_squares_and_ridge_agree_with_scikit_learn() {
    check_cases("ridge", 1e-10, |case, table, alpha, intercept| {
        flat(
            Ridge::new()
                .alpha(alpha)
                .intercept(intercept)
                .fit(&weighted(quantities(table), case))
                .unwrap()
                .equation(),
        )
    });
}

#[test]
fn logistic_and_softmax_agree_with_scikit_learn() {
    check_cases("logistic", 1e-6, |case, table, c, intercept| {
        let data = weighted(classes(table, case["target"].as_str().unwrap()), case);
        let model = LogisticRegression::new()
            .c(c)
            .intercept(intercept)
            .fit(&data)
            .unwrap();
        assert!(model.report().converged(), "{case}");
        flat_all(model.equations())
    });
}

#[test]
fn the_svm_agrees_with_scikit_learn() {
    check_cases("svm", 1e-6, |case, table, c, _| {
        let model = LinearSvm::new()
            .c(c)
            .fit(&weighted(classes(table, "binary"), case))
            .unwrap();
        assert!(model.report().converged(), "{case}");
        flat_all(model.equations())
    });
}

#[test]
fn logistic_regression_converges_on_the_unscaled_tumours() {
    let model = LogisticRegression::new()
        .fit(&aula_data::breast_cancer())
        .unwrap();
    // scikit-learn's second class is benign, and ours malignant.
    let expected: Vec<f64> = numbers(&FIXTURES["unscaled_tumours"])
        .iter()
        .map(|value| -value)
        .collect();
    assert_close(&flat_all(model.equations()), &expected, 1e-6, "tumours");
}

#[test]
fn one_vs_rest_agrees_with_scikit_learn() {
    let data = classes("tall", "three");
    let predictions = OneVsRest::new(LogisticRegression::new())
        .fit(&data)
        .unwrap()
        .predictions(data.features())
        .unwrap();
    let found = predictions.probabilities().unwrap().as_slice().unwrap();
    assert_close(
        &found[..15],
        &numbers(&FIXTURES["transformers"]["one_vs_rest"]),
        1e-7,
        "probabilities",
    );
}

#[test]
fn the_three_spellings_of_a_penalty_are_one() {
    let data = quantities("tall");
    let fit = |ridge: Ridge| flat(ridge.fit(&data).unwrap().equation());
    assert_close(
        &fit(Ridge::new().lambda(0.1)),
        &fit(Ridge::new().alpha(9.0)),
        1e-14,
        "α = nλ",
    );
    assert_close(
        &fit(Ridge::new().lambda(0.1)),
        &fit(Ridge::new().c(1.0 / 18.0)),
        1e-14,
        "C = 1/(2nλ)",
    );
}

#[test]
fn a_path_equals_its_separate_fits_and_keeps_each_error_in_place() {
    let data = classes("tall", "three");
    let learners = [1.0, -1.0, 1e4, 1e-3, f64::INFINITY].map(|c| LogisticRegression::new().c(c));
    for (learner, from_path) in learners
        .iter()
        .zip(LogisticRegression::fit_each(&learners.each_ref(), &data))
    {
        match learner.fit(&data) {
            Ok(alone) => assert_close(
                &flat_all(from_path.unwrap().equations()),
                &flat_all(alone.equations()),
                1e-7,
                "path",
            ),
            Err(error) => assert_eq!(from_path.unwrap_err(), error),
        }
    }
}
