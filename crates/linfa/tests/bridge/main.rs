//! The bridge, and each trap of linfa's that it guards against.

use aula_base::{Class, Classifier, Dataset, Error, Labels, Learner, Model, Pipeline};
use aula_data::synthetic;
use aula_eval::{ConfusionMatrix, Metric, cross_validate, metrics};
use aula_linfa::linear::{LinearRegression, TweedieRegressor};
use aula_linfa::logistic::{LogisticRegression, MultiLogisticRegression};
use aula_linfa::svm::Svm;
use aula_linfa::*;
use aula_models::{Kernel, KernelSvm, StandardScaler};
use ndarray::{Array1, Array2, array};

#[track_caller]
fn assert_close<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    expected: impl IntoIterator<Item = &'a f64>,
    tolerance: f64,
) {
    for (found, expected) in found.into_iter().zip(expected) {
        assert!(
            (found - expected).abs() <= tolerance,
            "{found}, not {expected}"
        );
    }
}

fn curved() -> Dataset<Class> {
    synthetic::nonlinear_classification(120, 4, 1).unwrap()
}

fn line() -> Dataset<f64> {
    let values = Array2::from_shape_fn((20, 1), |(row, _)| row as f64 / 10.0);
    Dataset::regression(&values, values.column(0).mapv(|value| 3.0 * value + 1.0)).unwrap()
}

#[test]
fn each_learner_is_cross_validated_in_a_line() {
    fn accuracy(learner: impl Learner<Target = Class>) -> Option<f64> {
        let pipeline = Pipeline::new(StandardScaler::new(), learner);
        cross_validate(
            &pipeline,
            &aula_data::breast_cancer(),
            3,
            Metric::accuracy(),
        )
        .unwrap()
        .mean()
    }
    assert!(accuracy(Linfa::new(LogisticRegression::new())) > Some(0.95));
    assert!(accuracy(Linfa::new(MultiLogisticRegression::new())) > Some(0.95));
    assert!(accuracy(Linfa::rbf_svm(1.0, 0.03)) > Some(0.95));
    assert!(accuracy(LinfaClassifier::new(LogisticRegression::new())) > Some(0.95));
}

#[test]
fn regressors_find_a_line() {
    let model = Linfa::new(LinearRegression::new()).fit(&line()).unwrap();
    assert_close(
        [&model.weights()[0], &model.intercept()],
        &[3.0, 1.0],
        1e-12,
    );
    let model = Linfa::new(Svm::<f64, f64>::params().c_svr(100.0, Some(1e-3)))
        .fit(&line())
        .unwrap();
    assert_close(
        [&model.weights().unwrap()[0], &model.intercept()],
        &[3.0, 1.0],
        0.01,
    );
    let model = LinfaRegressor::new(TweedieRegressor::params().power(0.0).alpha(0.0))
        .fit(&line())
        .unwrap();
    assert_close(&model.predict(array![[1.0]]).unwrap(), &[4.0], 1e-3);
}

#[test]
fn probabilities_follow_the_sorted_classes_whichever_is_commoner() {
    // Without a penalty, the probabilities at each of two values are the shares there.
    for (labels, shares) in [
        ([0, 0, 0, 1, 0, 0, 1, 1], [0.25, 0.5]),
        ([1, 1, 1, 0, 1, 1, 0, 0], [0.75, 0.5]),
    ] {
        let data = Dataset::classification(
            Array2::from_shape_fn((8, 1), |(row, _)| (row / 4) as f64),
            labels,
        )
        .unwrap();
        let model = Linfa::new(LogisticRegression::new().alpha(0.0))
            .fit(&data)
            .unwrap();
        assert_close(
            &model.probability_of(array![[0.0], [1.0]], "1").unwrap(),
            &shares,
            1e-4,
        );
        assert_close(
            [&model.intercept()],
            &[f64::ln(shares[0] / (1.0 - shares[0]))],
            1e-3,
        );
    }
}

#[test]
fn an_early_stop_is_reported() {
    let data = aula_data::breast_cancer();
    let learner = Linfa::new(LogisticRegression::new());
    assert!(!learner.fit(&data).unwrap().report().converged());
    for params in [
        LogisticRegression::new().alpha(7.5),
        LogisticRegression::new().with_intercept(false),
    ] {
        assert!(
            Pipeline::new(StandardScaler::new(), Linfa::new(params))
                .fit(&data)
                .unwrap()
                .report()
                .converged()
        );
    }
    let softmax = |iterations| {
        Linfa::new(MultiLogisticRegression::new().max_iterations(iterations)).fit(&curved())
    };
    assert!(
        !softmax(1).unwrap().report().converged() && softmax(100).unwrap().report().converged()
    );
}

#[test]
fn weights_and_missing_cells_are_refused() {
    let weighted = curved()
        .with_weights(Array1::linspace(1.0, 2.0, 120))
        .unwrap();
    assert!(matches!(
        Linfa::new(LogisticRegression::new()).fit(&weighted),
        Err(Error::Unsupported(_))
    ));
    assert!(matches!(
        Linfa::linear_svm(1.0).fit(&weighted),
        Err(Error::Unsupported(_))
    ));
    let learner = Linfa::new(LinearRegression::new());
    assert!(matches!(
        learner.fit(&line().with_weights(vec![2.0; 20]).unwrap()),
        Err(Error::Unsupported(_))
    ));
    let missing = line()
        .with_features(Array2::from_elem((20, 1), f64::NAN))
        .unwrap();
    assert!(matches!(
        learner.fit(&missing),
        Err(Error::MissingValue { .. })
    ));
}

#[test]
fn its_svms_agree_with_ours() {
    let data = curved();
    let ours = KernelSvm::new().c(2.0).tolerance(1e-8);
    for (theirs, ours) in [
        (Linfa::rbf_svm(2.0, 0.3), ours.clone().gamma(0.3)),
        (Linfa::linear_svm(2.0), ours.kernel(Kernel::Linear)),
    ] {
        assert_close(
            &theirs.fit(&data).unwrap().scores(&data).unwrap(),
            &ours.fit(&data).unwrap().scores(&data).unwrap(),
            1e-5,
        );
    }
}

#[test]
fn a_linear_nu_svm_puts_its_margin_at_one() {
    use aula_linfa::linfa::traits::Fit;
    let data = Dataset::classification(
        array![[0.0], [2.0], [6.0], [9.0]],
        [false, false, true, true],
    )
    .unwrap();
    let params = Svm::<f64, bool>::params().nu_weight(0.25);
    let model = Linfa::new(params.clone()).fit(&data).unwrap();
    assert_close(
        &model.score_of(array![[2.0], [6.0]], "true").unwrap(),
        &[-1.0, 1.0],
        1e-6,
    );
    let unguarded = params
        .fit(&linfa::Dataset::new(
            data.values().to_owned(),
            array![false, false, true, true],
        ))
        .unwrap();
    assert!((unguarded.weighted_sum(&array![2.0]) - unguarded.rho + 1.0).abs() > 0.5);
}

#[test]
fn what_its_svm_mishandles_is_refused() {
    let refusal = |learner: Linfa<svm::SvmParams<f64, bool>>, data: &Dataset<Class>| {
        learner.fit(data).unwrap_err().to_string()
    };
    assert!(refusal(Linfa::new(Svm::params().shrinking(true)), &curved()).contains("`shrinking`"));
    assert!(
        refusal(
            Linfa::new(Svm::params().nu_weight(1.0)),
            &aula_data::breast_cancer()
        )
        .contains("`nu`")
    );
    assert!(refusal(Linfa::linear_svm(f64::NAN), &curved()).contains("C or nu"));
    assert!(refusal(Linfa::rbf_svm(1.0, -1.0), &curved()).contains("gamma"));
    assert!(
        refusal(Linfa::linear_svm(1.0), &synthetic::garage(20_001).unwrap())
            .contains("`KernelSvm`")
    );
    assert!(
        refusal(Linfa::linear_svm(1.0), &synthetic::flowers(30, 1).unwrap())
            .contains("`OneVsRest`")
    );
    assert!(
        Linfa::new(Svm::<f64, f64>::params().nu_svr(0.5, None))
            .fit(&line())
            .is_err()
    );
}

#[test]
fn a_class_without_rows_keeps_its_column() {
    let data = curved();
    let codes = data.target().codes().iter().map(|code| 2 * code).collect();
    let data = data
        .with_target::<Class>(Labels::from_codes(&["a", "b", "c"], codes).unwrap())
        .unwrap();
    let logistic = Linfa::new(LogisticRegression::new()).fit(&data).unwrap();
    let softmax = Linfa::new(MultiLogisticRegression::new().alpha(2.0))
        .fit(&data)
        .unwrap();
    assert_eq!(logistic.probability_of(&data, "b").unwrap().sum(), 0.0);
    // Two opposed rows of weights, each half as large, pay half the penalty.
    assert_close(
        &logistic.probabilities(&data).unwrap(),
        &softmax.probabilities(&data).unwrap(),
        1e-3,
    );
    assert_eq!(
        Linfa::linear_svm(1.0)
            .fit(&data)
            .unwrap()
            .score_of(&data, "b")
            .unwrap()[0],
        f64::NEG_INFINITY
    );
}

#[test]
fn converted_labels_get_the_right_precision_and_auc() {
    let theirs = linfa::Dataset::new(Array2::zeros((4, 1)), array![true, true, true, false]);
    let data = classification_from_linfa(&theirs).unwrap();
    let rates = ConfusionMatrix::new(&data, &Labels::from([true, false, false, false]))
        .unwrap()
        .rates("true")
        .unwrap();
    assert_eq!(
        (rates.precision(), rates.recall()),
        (Some(1.0), Some(1.0 / 3.0))
    );
    assert_eq!(
        metrics::roc_auc(&data, &array![3e-12, 2e-12, 1e-12, 0.0], "true").unwrap(),
        Some(1.0)
    );
}

#[test]
fn datasets_convert_both_ways() {
    let data = aula_data::breast_cancer()
        .with_weights(Array1::range(1.0, 570.0, 1.0))
        .unwrap();
    let back = classification_from_linfa(&classification_to_linfa(&data).unwrap()).unwrap();
    assert_eq!(
        (back.values(), back.target(), back.schema()),
        (data.values(), data.target(), data.schema())
    );
    assert_eq!(back.weights(), data.weights());

    let back = regression_from_linfa(&regression_to_linfa(&line()).unwrap().view()).unwrap();
    assert_eq!(
        (back.values(), back.target(), back.schema()),
        (line().values(), line().target(), line().schema())
    );
    assert_eq!(back.weights(), None);
    assert!(regression_to_linfa(&line().with_weights(vec![1e300; 20]).unwrap()).is_err());
}
