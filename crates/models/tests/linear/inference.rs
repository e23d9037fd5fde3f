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
        let alone = errors(&data);
        let with_copy = errors(&repeated);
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

#[test]
fn a_tiny_or_huge_target_scales_the_errors_and_keeps_the_p_values() {
    let infer = |factor: f64| {
        let data = quantities("tall").with_weights(weights("tall")).unwrap();
        let data: Dataset<f64> = data.with_target(data.target() * factor).unwrap();
        let model = LinearRegression::new().fit(&data).unwrap();
        model.inference(&data).unwrap()
    };
    let expected = &FIXTURES["inference"]["linear"];
    for factor in [1e-170, 1e170] {
        let inference = infer(factor);
        let values = parts(&inference, |one| vec![Some(one.value / factor)]);
        let errors = parts(&inference, |one| {
            vec![one.standard_error.map(|error| error / factor)]
        });
        let p_values = parts(&inference, |one| vec![one.p_value]);
        assert_close(&values, &numbers(&expected["values"]), 1e-9, factor);
        assert_close(&errors, &numbers(&expected["errors"]), 1e-9, factor);
        assert_close(&p_values, &numbers(&expected["p_values"]), 1e-9, factor);
    }
}

#[test]
fn very_many_degrees_of_freedom_give_the_normal_limit_with_its_first_correction() {
    const Z: f64 = 1.959_963_984_540_054;
    for degrees in [9e4, 2e5, 9e6, 1e12] {
        // Two groups with errors of ±1. The slope's t is Z, to within 1e-11.
        let n: f64 = degrees + 2.0;
        let slope = 2.0 * Z / degrees.sqrt();
        let x = column(&[0.0, 0.0, 1.0, 1.0]);
        let data = Dataset::regression(x, array![-1.0, 1.0, slope - 1.0, slope + 1.0]).unwrap();
        let data = data.with_weights(vec![n / 4.0; 4]).unwrap();
        let inference = LinearRegression::new()
            .fit(&data)
            .unwrap()
            .inference(&data)
            .unwrap();
        let found = inference.equations[0].weights[0];

        let excess = (Z.powi(3) + Z) / (4.0 * degrees);
        let density = (-Z * Z / 2.0).exp() / std::f64::consts::TAU.sqrt();
        let critical_value = (found.high.unwrap() - found.value) / found.standard_error.unwrap();
        assert_close(&[critical_value], &[Z + excess], 1e-9, degrees);
        assert_close(
            &[found.p_value.unwrap()],
            &[0.05 + 2.0 * density * excess],
            1e-9,
            degrees,
        );
    }
}
