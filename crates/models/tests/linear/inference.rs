use aula_base::Learner;
use aula_base::ndarray::{Axis, array};
use aula_models::{Coefficient, Inference, LinearRegression, LogisticRegression, Ridge};

use crate::*;

fn parts(inference: &Inference, part: impl Fn(&Coefficient) -> Vec<Option<f64>>) -> Vec<f64> {
    let coefficients = inference
        .equations
        .iter()
        .flat_map(|equation| equation.intercept.iter().chain(&equation.weights));
    coefficients.flat_map(part).map(Option::unwrap).collect()
}

fn assert_agrees(inference: &Inference, expected: &Value) {
    assert_close(
        &parts(inference, |one| vec![Some(one.value)]),
        &numbers(&expected["values"]),
        1e-9,
        "values",
    );
    assert_close(
        &parts(inference, |one| vec![one.standard_error]),
        &numbers(&expected["errors"]),
        1e-9,
        "errors",
    );
    assert_close(
        &parts(inference, |one| vec![one.low, one.high]),
        &numbers(&expected["intervals"]),
        1e-9,
        "intervals",
    );
    let logs = |values: Vec<f64>| values.into_iter().map(f64::ln).collect::<Vec<_>>();
    assert_close(
        &logs(parts(inference, |one| vec![one.p_value])),
        &logs(numbers(&expected["p_values"])),
        1e-8,
        "p",
    );
}

#[test]
fn weighted_fits_agree_with_statsmodels_on_repeated_rows() {
    let data = quantities("tall").with_weights(weights("tall")).unwrap();
    assert_agrees(
        &LinearRegression::new()
            .fit(&data)
            .unwrap()
            .inference(&data)
            .unwrap(),
        &FIXTURES["inference"]["linear"],
    );

    let of_classes = |target: &str| {
        let data = classes("tall", target)
            .with_weights(weights("tall"))
            .unwrap();
        LogisticRegression::new()
            .no_penalty()
            .fit(&data)
            .unwrap()
            .inference(&data)
            .unwrap()
    };
    assert_agrees(&of_classes("binary"), &FIXTURES["inference"]["logistic"]);
    let errors = parts(&of_classes("three"), |one| vec![one.standard_error]);
    assert_close(
        &errors,
        &numbers(&FIXTURES["inference"]["softmax_errors"]),
        1e-8,
        "softmax",
    );
}

#[test]
fn collinear_columns_get_no_errors_and_the_others_keep_theirs() {
    fn check<T: aula_base::Target>(data: Dataset<T>, infer: impl Fn(&Dataset<T>) -> Inference) {
        let repeated = data
            .with_features(data.values().select(Axis(1), &[0, 1, 2, 3, 0]))
            .unwrap();
        let errors = |data| {
            infer(data).equations[0]
                .weights
                .iter()
                .map(|one| one.standard_error)
                .collect::<Vec<_>>()
        };
        let (alone, with_copy) = (errors(&data), errors(&repeated));
        assert_eq!((with_copy[0], with_copy[4]), (None, None));
        assert_close(
            &[with_copy[2].unwrap()],
            &[alone[2].unwrap()],
            1e-8,
            "an unrelated column",
        );
    }
    check(quantities("tall"), |data| {
        LinearRegression::new()
            .fit(data)
            .unwrap()
            .inference(data)
            .unwrap()
    });
    for target in ["binary", "three"] {
        check(classes("tall", target), |data| {
            LogisticRegression::new()
                .no_penalty()
                .fit(data)
                .unwrap()
                .inference(data)
                .unwrap()
        });
    }
}

#[test]
fn a_fit_with_no_rows_to_spare_has_no_errors() {
    let data = Dataset::regression(array![[1.0], [2.0]], array![1.0, 3.0]).unwrap();
    let inference = LinearRegression::new()
        .fit(&data)
        .unwrap()
        .inference(&data)
        .unwrap();
    assert_eq!(
        (
            inference.residual_deviation,
            inference.equations[0].weights[0].p_value
        ),
        (None, None)
    );
}

#[test]
fn a_penalised_fit_and_other_rows_are_refused() {
    let data = quantities("tall");
    assert!(
        Ridge::new()
            .fit(&data)
            .unwrap()
            .inference(&data)
            .unwrap_err()
            .to_string()
            .contains("penalty")
    );
    let (training, other) = data.split_at(45).unwrap();
    assert!(
        LinearRegression::new()
            .fit(&training)
            .unwrap()
            .inference(&other)
            .unwrap_err()
            .to_string()
            .contains("fitted to")
    );
}
