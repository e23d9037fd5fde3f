use std::fmt::Debug;

use aula_base::{Dataset, Learner, Model, Result, Target, Transformer};
use aula_models::*;
use ndarray::{Array1, Array2};

use crate::common::*;

#[track_caller]
fn assert_names(result: Result<impl Debug>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn bad_settings_are_named() {
    let classes = sample_classes(20, &[0.0]);
    let quantities = sample_quantities(20);
    assert_names(KernelSvm::new().c(0.0).fit(&classes), "`c`");
    assert_names(KernelSvm::new().gamma(f64::NAN).fit(&classes), "`gamma`");
    assert_names(KernelSvm::new().tolerance(5.0).fit(&classes), "`tolerance`");
    assert_names(
        KernelSvm::new().kernel(Kernel::polynomial(0)).fit(&classes),
        "`degree`",
    );
    assert_names(
        KernelSvm::new()
            .kernel(Kernel::polynomial(60))
            .gamma(1e6)
            .fit(&classes),
        "overflows",
    );
    assert_names(
        KernelSvm::new()
            .class_weights([("maybe", 2.0)])
            .fit(&classes),
        "no class `maybe`",
    );
    assert_names(
        KernelRidge::new().alpha(1e-300).fit(&quantities),
        "raise alpha",
    );
    assert_names(
        KNeighboursClassifier::new(21).fit(&classes),
        "training rows, which is 20",
    );
    assert_names(KNeighboursRegressor::new(0).fit(&quantities), "`k`");
    assert_names(
        DecisionTreeClassifier::new().max_depth(0).fit(&classes),
        "`max_depth`",
    );
    assert_names(
        RandomForestRegressor::new()
            .trees(usize::MAX)
            .fit(&quantities),
        "past the limit",
    );
    assert_names(
        RandomForestRegressor::new()
            .max_features(MaxFeatures::Fraction(2.0))
            .fit(&quantities),
        "`max_features`",
    );
    assert_names(KMeans::new(21).fit(&classes), "distinct rows, 20");
    assert_names(Pca::new(5).fit(&classes), "from 1 to 4");
    assert_names(Pca::new(1).fit(Array2::ones((1, 3))), "more than one row");
    assert_names(
        MlpClassifier::new()
            .hidden_layers([usize::MAX, 2])
            .fit(&classes),
        "past the limit",
    );
    assert_names(
        MlpRegressor::new().learning_rate(1e200).fit(&quantities),
        "`learning_rate`",
    );
}

/// Odd data gives an error or a usable model, and no rows give no predictions.
fn check<T: Target>(learner: impl Learner<Target = T>, data: &Dataset<T>) {
    let with_cell = |value: f64| {
        let mut values = data.values().to_owned();
        values[[3, 1]] = value;
        data.with_features(values).unwrap()
    };
    let model = learner.fit(data).unwrap();
    assert_names(
        learner.fit(&with_cell(f64::NAN)).map(drop),
        "column `x2` has a missing value",
    );
    assert_names(model.predict(&with_cell(f64::INFINITY)), "column `x2`");
    assert_names(
        learner
            .fit(
                &data
                    .with_features(Array2::zeros((data.n_rows(), 0)))
                    .unwrap(),
            )
            .map(drop),
        "no feature",
    );
    assert_eq!(
        model
            .predictions(&Array2::zeros((0, 4)).into())
            .unwrap()
            .n_rows(),
        0
    );

    let scaled = [0.0, 1e-300, 1e-160, 1e99, 1e300]
        .map(|factor| data.with_features(&data.values() * factor).unwrap());
    let weight_of = |row: usize, extreme: f64| if row.is_multiple_of(3) { extreme } else { 1.0 };
    let weighted = [1e-320, 1e-30, 1e30, 1e300].map(|extreme| {
        data.clone()
            .with_weights(Array1::from_shape_fn(data.n_rows(), |row| {
                weight_of(row, extreme)
            }))
            .unwrap()
    });
    for odd in scaled.iter().chain(&weighted) {
        if let Ok(model) = learner.fit(odd) {
            assert_eq!(
                model.predictions(odd.features()).unwrap().n_rows(),
                data.n_rows()
            );
        }
    }
}

#[test]
fn odd_data_never_panics() {
    let classes = sample_classes(30, &[-0.5, 0.5]);
    let quantities = sample_quantities(30);
    check(KernelSvm::new().max_iterations(2000), &classes);
    check(
        KernelSvm::new().kernel(Kernel::Linear).max_iterations(2000),
        &classes,
    );
    check(
        KNeighboursClassifier::new(3).weight_by_distance(true),
        &classes,
    );
    check(
        DecisionTreeClassifier::new().impurity(Impurity::Entropy),
        &classes,
    );
    check(RandomForestClassifier::new().trees(3), &classes);
    check(ExtraTreesClassifier::new().trees(3), &classes);
    check(NearestCentre::new(3), &classes);
    check(MlpClassifier::new().max_epochs(2), &classes);
    check(
        KernelRidge::new().kernel(Kernel::Rbf).intercept(true),
        &quantities,
    );
    check(KNeighboursRegressor::new(3), &quantities);
    check(DecisionTreeRegressor::new(), &quantities);
    check(MlpRegressor::new().max_epochs(2), &quantities);
}
