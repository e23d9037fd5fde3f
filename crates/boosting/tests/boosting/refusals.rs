//! Bad settings and bad rows get an error that names the cause.

use aula_base::{Dataset, Learner, Model};
use aula_boosting::{
    BoostingLoss, GradientBoostingClassifier, GradientBoostingRegressor, Monotone,
};

use crate::common::*;

#[test]
fn a_bad_setting_is_named() {
    let data = mixed(60, 1);
    let new = GradientBoostingRegressor::new;
    let cases = [
        (new().trees(0), "`trees` is 0"),
        (new().trees(usize::MAX), "`trees`"),
        (new().leaves(257), "from 2 to 256"),
        (new().bins(1), "`bins`"),
        (new().min_leaf(0), "`min_leaf`"),
        (new().learning_rate(f64::NAN), "`learning_rate`"),
        (new().row_fraction(0.0), "`row_fraction`"),
        (new().column_fraction(1.5), "`column_fraction`"),
        (new().l2(-1.0), "`l2`"),
        (new().loss(BoostingLoss::Quantile(1.0)), "`quantile`"),
        (new().loss(BoostingLoss::Poisson), "no negative target"),
        (
            new().monotone("aera", Monotone::Increasing),
            "did you mean `area`",
        ),
        (new().monotone("town", Monotone::Increasing), "no order"),
    ];
    for (learner, expected) in cases {
        let message = learner.fit(&data).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let constrained = GradientBoostingClassifier::new().monotone("area", Monotone::Increasing);
    let message = constrained
        .fit(&classes(&data, &[-1.0, 1.0]))
        .unwrap_err()
        .to_string();
    assert!(message.contains("takes two classes"), "{message}");
}

#[test]
fn an_infinite_cell_is_named() {
    let dataset = |cell| {
        Dataset::regression(one_column(&[f64::NAN, 1.0, cell]), vec![1.0, 2.0, 3.0]).unwrap()
    };
    let learner = GradientBoostingRegressor::new().trees(1);
    let model = learner.fit(&dataset(2.0)).unwrap();
    let infinite = dataset(f64::INFINITY);
    for error in [
        learner.fit(&infinite).unwrap_err(),
        model.predict(&infinite).unwrap_err(),
    ] {
        assert!(
            error.to_string().contains("column `x1` holds inf in row 2"),
            "{error}"
        );
    }
}

#[test]
fn free_text_is_refused() {
    let notes = aula_base::Features::from_texts("note", ["good", "bad"]).unwrap();
    let data = Dataset::regression(notes, vec![1.0, 2.0]).unwrap();
    let error = GradientBoostingRegressor::new().fit(&data).unwrap_err();
    assert!(
        error.to_string().contains("`note` holds free text"),
        "{error}"
    );
}

#[test]
fn rows_with_nothing_to_learn_give_their_mean() {
    let cases = [
        (one_column(&[5.0]), vec![2.0]),
        (one_column(&[1.0, 2.0]), vec![0.0, 0.0]),
        (one_column(&[f64::NAN; 2]), vec![1.0, 3.0]),
        (one_category(&[f64::NAN; 2], 3), vec![1.0, 3.0]),
        (one_category(&[1.0; 2], 3), vec![1.0, 3.0]),
    ];
    for (features, target) in cases {
        let data = Dataset::regression(features, target).unwrap();
        let predicted = GradientBoostingRegressor::new()
            .fit(&data)
            .unwrap()
            .predict(&data)
            .unwrap();
        assert_close(&[predicted[0]], &data.target().mean(), 1e-9);
    }
}
