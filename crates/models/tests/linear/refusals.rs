use aula_base::ndarray::array;
use aula_base::{Error, Learner};
use aula_models::{
    GradientDescent, LinearModel, LinearSvm, LogisticModel, LogisticRegression, Ridge,
};

use crate::*;

#[test]
fn a_bad_penalty_is_named() {
    let is_named = |error: Error, wanted: &str| matches!(error, Error::InvalidSetting { name, .. } if name == wanted);
    for value in [-1.0, f64::NAN] {
        assert!(is_named(
            Ridge::new()
                .alpha(value)
                .fit(&quantities("tall"))
                .unwrap_err(),
            "alpha"
        ));
        assert!(is_named(
            LogisticRegression::new()
                .lambda(value)
                .fit(&classes("tall", "binary"))
                .unwrap_err(),
            "lambda"
        ));
        assert!(is_named(
            LinearSvm::new()
                .c(value)
                .fit(&classes("tall", "binary"))
                .unwrap_err(),
            "c"
        ));
    }
}

#[test]
fn a_bad_cell_is_found_wherever_it_lies() {
    for (shape, cell) in [
        ((30_000, 3), (17_003, 1)),
        ((5, 9), (0, 8)),
        ((5, 9), (4, 0)),
    ] {
        let classes = awkward_classes(0, shape, 2, 0.0);
        let mut x = classes.values().to_owned();
        x[cell] = f64::NAN;
        let expected = Error::MissingValue {
            column: format!("x{}", cell.1 + 1),
            row: cell.0,
        };
        let classes = classes.with_features(x).unwrap();
        assert_eq!(
            LogisticRegression::new().fit(&classes).unwrap_err(),
            expected
        );
        assert_eq!(
            LogisticRegression::new()
                .no_penalty()
                .fit(&classes)
                .unwrap_err(),
            expected
        );
        assert_eq!(LinearSvm::new().fit(&classes).unwrap_err(), expected);
        assert_eq!(
            Ridge::new()
                .fit(&classes.with_target(Array1::zeros(shape.0)).unwrap())
                .unwrap_err(),
            expected
        );
    }
}

#[test]
fn the_extremes_of_a_penalty_give_a_fit_or_an_error() {
    let data = classes("tall", "binary");
    for c in [1e-300, 1e300] {
        assert!(
            LogisticRegression::new()
                .c(c)
                .fit(&data)
                .unwrap()
                .mean_loss(&data)
                .unwrap()
                < 0.7
        );
        assert!(
            LinearSvm::new()
                .c(c)
                .fit(&data)
                .unwrap()
                .mean_loss(&data)
                .unwrap()
                < 1.0
        );
    }
}

#[test]
fn what_suits_two_classes_refuses_three() {
    let data = classes("tall", "three");
    let by_descent = LogisticRegression::new().gradient_descent(GradientDescent::new(0.1));
    assert!(matches!(
        by_descent.fit(&data),
        Err(Error::NotBinary { found: 3, .. })
    ));
    assert!(matches!(
        LogisticRegression::new().fit(&data).unwrap().weights(),
        Err(Error::NotBinary { .. })
    ));
}

#[test]
fn given_weights_must_be_finite_and_their_classes_sorted() {
    assert!(matches!(
        LinearModel::from_weights(f64::NAN, [1.0]),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        LogisticModel::from_weights(0.0, [1.0], ["yes", "no"]),
        Err(Error::InvalidSetting { .. })
    ));
    let data = Dataset::classification(array![[1.0], [2.0]], ["no", "maybe"]).unwrap();
    let model = LogisticModel::from_weights(0.0, [1.0], ["no", "yes"]).unwrap();
    assert!(
        model
            .mean_loss(&data)
            .unwrap_err()
            .to_string()
            .contains("`maybe`")
    );
}

#[test]
fn sizes_past_a_limit_are_refused_before_they_are_allocated() {
    let one_long_row = Dataset::regression(Array2::ones((1, 200_000)), vec![1.0]).unwrap();
    assert!(matches!(
        Ridge::new().fit(&one_long_row),
        Err(Error::TooLarge { .. })
    ));

    let labels: Vec<usize> = (0..1_000).collect();
    let many_classes = Dataset::classification(Array2::ones((1_000, 400)), labels).unwrap();
    let unpenalised = LogisticRegression::new().no_penalty().fit(&many_classes);
    assert!(matches!(unpenalised, Err(Error::TooLarge { .. })));
}

#[test]
fn descent_blames_a_huge_target_and_not_its_rate() {
    let data = Dataset::regression(array![[1.0], [2.0]], array![1e170, 3e170]).unwrap();
    let learner = Ridge::new().gradient_descent(GradientDescent::new(0.1));
    assert!(
        learner
            .fit(&data)
            .unwrap_err()
            .to_string()
            .contains("this target")
    );
}
