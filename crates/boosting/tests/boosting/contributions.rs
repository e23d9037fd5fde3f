//! SHAP values equal the shap package's, and add up to the prediction.

use aula_base::ndarray::{Array1, Axis};
use aula_base::{Classifier, Learner, Model};
use aula_boosting::{
    BoostingLoss, ContributionScale, Contributions, GradientBoostingClassifier,
    GradientBoostingRegressor,
};

use crate::common::*;

fn totals(contributions: &Contributions) -> Array1<f64> {
    contributions.values.sum_axis(Axis(1)) + contributions.base
}

#[test]
fn they_equal_the_shap_packages() {
    let (base, values): (f64, Vec<f64>) = serde_json::from_str(include_str!("shap.json")).unwrap();
    let data = quantities(600, 7);
    let coarse = data.values().mapv(|cell| cell.floor().clamp(-2.0, 1.0));
    let data = data.with_features(coarse).unwrap();
    let learner = GradientBoostingRegressor::new()
        .trees(12)
        .learning_rate(0.3)
        .leaves(8)
        .min_leaf(25);
    let found = learner.fit(&data).unwrap().contributions(&data).unwrap();
    assert_close(&[found.base], &[base], 1e-5);
    assert_close(found.values.iter().take(values.len()), &values, 1e-5);
}

#[test]
fn they_add_up_to_a_quantity_or_its_logarithm() {
    let data = mixed(300, 1);
    let data = data.with_target::<f64>(data.target().abs() * 50.0).unwrap();
    let new_rows = mixed(40, 2);
    let learner = GradientBoostingRegressor::new()
        .trees(8)
        .leaves(60)
        .min_leaf(2);
    let model = learner.fit(&data).unwrap();
    let found = model.contributions(&new_rows).unwrap();
    assert_close(&totals(&found), &model.predict(&new_rows).unwrap(), 1e-9);
    assert_close(&[found.base], &model.predict(&data).unwrap().mean(), 1e-4);
    let no_rows = new_rows.features().select_rows(&[]).unwrap();
    assert_eq!(model.contributions(no_rows).unwrap().values.dim(), (0, 4));

    let model = learner.loss(BoostingLoss::Poisson).fit(&data).unwrap();
    let found = model.contributions(&new_rows).unwrap();
    assert_eq!(found.scale, ContributionScale::Logarithm);
    assert_close(
        &totals(&found).exp(),
        &model.predict(&new_rows).unwrap(),
        1e-9,
    );
}

#[test]
fn they_add_up_to_the_log_odds_of_classes() {
    let data = mixed(300, 1);
    let learner = GradientBoostingClassifier::new().trees(8);
    let model = learner.fit(&classes(&data, &[0.0])).unwrap();
    for class in ["0", "1"] {
        let log_odds = model
            .probability_of(&data, class)
            .unwrap()
            .mapv(|p| (p / (1.0 - p)).ln());
        assert_close(
            &totals(&model.contributions(&data, class).unwrap()),
            &log_odds,
            1e-9,
        );
    }
    for shared_trees in [false, true] {
        let model = learner
            .clone()
            .shared_trees(shared_trees)
            .fit(&classes(&data, &[-1.0, 1.0]))
            .unwrap();
        let score = |class| totals(&model.contributions(&data, class).unwrap());
        let logarithm = |class| model.probability_of(&data, class).unwrap().ln();
        assert_close(
            &(score("2") - score("1")),
            &(logarithm("2") - logarithm("1")),
            1e-9,
        );
    }
}
