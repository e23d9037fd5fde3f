use aula_base::ndarray::array;
use aula_base::{Error, Learner, Model};
use aula_models::{GradientDescent, LinearRegression, LinearSvm, LogisticRegression, Ridge};

use crate::*;

#[test]
fn one_step_on_raw_columns_is_the_textbook_update() {
    let data = Dataset::regression(array![[1.0], [3.0]], array![2.0, 4.0]).unwrap();
    let descent = GradientDescent::new(0.1)
        .standardise(false)
        .iterations(1)
        .start(1.0, [0.0]);
    let model = LinearRegression::new()
        .gradient_descent(descent)
        .fit(&data)
        .unwrap();
    // The errors are −1 and −3, so the gradient is (−4, −10).
    assert_close(&flat(&model.path()[1]), &[1.4, 1.0], 1e-15, "step");
    assert_close(model.report().costs(), &[5.0, 0.16], 1e-14, "costs");
    assert!(!model.report().converged());
}

#[test]
fn each_descent_reaches_its_exact_solver_s_answer() {
    let quantities = quantities("tall").with_weights(weights("tall")).unwrap();
    let fit = |ridge: Ridge| flat(ridge.lambda(0.3).fit(&quantities).unwrap().equation());
    assert_close(
        &fit(Ridge::new().gradient_descent(GradientDescent::new(0.2))),
        &fit(Ridge::new()),
        1e-6,
        "ridge",
    );

    let classes = classes("tall", "binary")
        .with_weights(weights("tall"))
        .unwrap();
    let fit = |logistic: LogisticRegression| flat_all(logistic.fit(&classes).unwrap().equations());
    let descended = fit(LogisticRegression::new().gradient_descent(GradientDescent::new(1.0)));
    assert_close(
        &descended,
        &fit(LogisticRegression::new()),
        1e-6,
        "logistic",
    );

    let svm = LinearSvm::new()
        .gradient_descent(GradientDescent::new(1.0).tolerance(1e-6))
        .fit(&classes)
        .unwrap();
    assert!(
        svm.report().converged(),
        "{:?}",
        svm.report().stopping_measure()
    );
    assert_close(
        &flat_all(svm.equations()),
        &flat_all(LinearSvm::new().fit(&classes).unwrap().equations()),
        1e-2,
        "svm",
    );
}

#[test]
fn a_rate_that_diverges_is_named() {
    let error = LinearRegression::new()
        .gradient_descent(GradientDescent::new(50.0))
        .fit(&quantities("tall"))
        .unwrap_err();
    assert!(matches!(error, Error::InvalidSetting { name, .. } if name == "learning_rate"));
}
