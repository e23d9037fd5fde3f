//! The number of rounds.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Dataset, FindingCode, Labels, Learner, Model, Random};
use aula_boosting::{GradientBoostingClassifier, GradientBoostingRegressor};

use crate::common::*;

#[test]
fn the_rounds_asked_for_are_all_run() {
    let data = quantities(100, 1);
    let learner = GradientBoostingRegressor::new()
        .trees(300)
        .learning_rate(0.5);
    for model in [
        learner.fit(&data),
        learner.fit_with_validation(&data, &quantities(50, 2)),
    ] {
        let model = model.unwrap();
        assert_eq!(model.n_rounds(), 300);
        assert_eq!(model.report().costs().len(), 300);
        assert!(model.report().converged());
    }
}

#[test]
fn the_model_ends_at_the_round_that_did_best_on_the_validation_rows() {
    let training = mixed(300, 1);
    let validation = mixed(200, 2);
    let learner = GradientBoostingRegressor::new().learning_rate(0.3);
    let model = learner.fit_with_validation(&training, &validation).unwrap();
    let losses = model.validation_losses();
    let long = learner.clone().trees(losses.len()).fit(&training).unwrap();
    let error_after = |n_rounds| {
        rmse(
            &long.truncated(n_rounds).predict(&validation).unwrap(),
            validation.target(),
        )
    };
    let errors: Vec<f64> = (1..=losses.len()).map(error_after).collect();
    assert_close(losses, &errors, 1e-6);
    assert!(losses.len() < 200 && model.n_rounds() < losses.len());
    assert!(
        errors
            .iter()
            .all(|&error| error >= errors[model.n_rounds() - 1])
    );

    let refitted = learner.trees(model.n_rounds()).fit(&training).unwrap();
    assert_eq!(refitted.predict(&validation), model.predict(&validation));
}

#[test]
fn a_plain_fit_ends_by_using_every_row() {
    let data = quantities(300, 1);
    let model = GradientBoostingRegressor::new().fit(&data).unwrap();
    let on_all_rows = GradientBoostingRegressor::new()
        .trees(model.n_rounds())
        .fit(&data)
        .unwrap();
    assert_eq!(model.predict(&data), on_all_rows.predict(&data));
    assert!(model.validation_losses().len() > model.n_rounds());
}

/// Forty subjects of ten rows each, in order. The column names the subject, and the target is the subject's own noise,
/// so a held-out row is easy exactly when its subject is among the training rows.
fn subjects() -> Dataset<f64> {
    let mut random = Random::new(1);
    let effects: Vec<f64> = (0..40).map(|_| random.normal()).collect();
    let values = Array2::from_shape_fn((400, 1), |(row, _)| (row / 10) as f64);
    Dataset::regression(values, Array1::from_shape_fn(400, |row| effects[row / 10])).unwrap()
}

#[test]
fn the_held_out_rows_are_whole_groups_or_the_latest() {
    let held_out_error = |data: Dataset<f64>| {
        let model = GradientBoostingRegressor::new()
            .min_leaf(1)
            .fit(&data)
            .unwrap();
        model.report().stopping_measure().unwrap()
    };
    let groups = Labels::new((0..400).map(|row| row / 10));
    let times = Array1::from_shape_fn(400, |row| (row / 10) as f64);
    let grouped = subjects().with_groups(groups).unwrap();
    assert!(held_out_error(subjects()) < 0.01);
    assert!(held_out_error(grouped.clone()) > 0.5);
    assert!(held_out_error(subjects().with_times(times.clone()).unwrap()) > 0.5);
    assert!(held_out_error(grouped.with_times(times.clone()).unwrap()) > 0.5);

    let timed = subjects().with_times(times).unwrap();
    let (earlier, latest) = timed.split_at(320).unwrap();
    let learner = GradientBoostingRegressor::new();
    let by_hand = learner.fit_with_validation(&earlier, &latest).unwrap();
    assert_eq!(
        learner.fit(&timed).unwrap().validation_losses(),
        by_hand.validation_losses()
    );
}

#[test]
fn a_fit_says_when_it_ran_out_of_rounds_rows_or_splits() {
    let data = quantities(300, 1);
    let learner = GradientBoostingRegressor::new();
    assert!(learner.fit(&data).unwrap().report().findings().is_empty());
    assert!(
        !learner
            .clone()
            .max_trees(5)
            .fit(&data)
            .unwrap()
            .report()
            .converged()
    );
    assert!(
        learner
            .clone()
            .min_leaf(200)
            .fit(&data)
            .unwrap()
            .report()
            .has(FindingCode::HighBias)
    );

    let one_group = data.with_groups(Labels::new(vec![0; 300])).unwrap();
    for data in [quantities(12, 1), one_group] {
        let model = learner.fit(&data).unwrap();
        assert!(model.report().has(FindingCode::Assumption));
        assert_eq!(model.n_rounds(), 100);
    }
}

#[test]
fn a_class_that_only_the_latest_rows_have_is_still_learnt() {
    let cells: Vec<f64> = (0..200).map(f64::from).collect();
    for cuts in [&[180.0][..], &[60.0, 180.0], &[60.0, 160.0]] {
        let data = Dataset::regression(one_column(&cells), cells.clone()).unwrap();
        let data = classes(&data, cuts).with_times(cells.clone()).unwrap();
        let model = GradientBoostingClassifier::new().fit(&data).unwrap();
        assert_eq!(&model.predict(&data).unwrap(), data.target());
    }
}
