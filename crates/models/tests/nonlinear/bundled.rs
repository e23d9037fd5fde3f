//! Learners that draw random numbers, against scikit-learn's scores over many seeds.

use aula_base::{Class, Dataset, Learner, Model, Target};
use aula_models::*;
use ndarray::Array1;

use crate::common::*;

/// The two means must agree within three standard errors of their difference.
fn assert_within_sampling_error(name: &str, score: impl Fn(u32) -> f64) {
    let ours = (0..12).map(score).collect::<Array1<f64>>();
    let theirs = &FIXTURES["bundled"][name];
    let variance = ours.var(1.0) / ours.len() as f64
        + number(&theirs["sd"]).powi(2) / number(&theirs["seeds"]);
    let (mean, expected) = (ours.mean().unwrap(), number(&theirs["mean"]));
    assert!(
        (mean - expected).abs() <= 3.0 * variance.sqrt(),
        "{name}: {mean} against {expected}"
    );
}

fn even_and_odd<T: Target>(data: &Dataset<T>) -> [Dataset<T>; 2] {
    [0, 1].map(|first| {
        data.select_rows(&(first..data.n_rows()).step_by(2).collect::<Vec<_>>())
            .unwrap()
    })
}

fn accuracy(learner: impl Learner<Target = Class>) -> f64 {
    let [train, test] = even_and_odd(&aula_data::breast_cancer());
    let predicted = learner.fit(&train).unwrap().predict(&test).unwrap();
    predicted
        .iter()
        .zip(test.target().iter())
        .filter(|(a, b)| a == b)
        .count() as f64
        / test.n_rows() as f64
}

fn r2(learner: impl Learner<Target = f64>) -> f64 {
    let [train, test] = even_and_odd(&aula_data::diabetes());
    let errors = learner.fit(&train).unwrap().predict(&test).unwrap() - test.target();
    1.0 - errors.dot(&errors) / (test.target().var(0.0) * test.n_rows() as f64)
}

#[test]
fn trees_score_as_scikit_learns() {
    assert_within_sampling_error("tree_accuracy", |seed| {
        accuracy(DecisionTreeClassifier::new().seed(seed))
    });
    assert_within_sampling_error(
        "tree_r2",
        |seed| r2(DecisionTreeRegressor::new().seed(seed)),
    );
}

#[test]
fn forests_score_as_scikit_learns() {
    assert_within_sampling_error("forest_accuracy", |seed| {
        accuracy(RandomForestClassifier::new().seed(seed))
    });
    assert_within_sampling_error("forest_r2", |seed| {
        r2(RandomForestRegressor::new().seed(seed))
    });
}

#[test]
fn extra_trees_score_as_scikit_learns() {
    assert_within_sampling_error("extra_trees_accuracy", |seed| {
        accuracy(ExtraTreesClassifier::new().seed(seed))
    });
    assert_within_sampling_error("extra_trees_r2", |seed| {
        r2(ExtraTreesRegressor::new().seed(seed))
    });
}

#[test]
fn k_means_reaches_scikit_learns_inertia() {
    let data = aula_data::diabetes();
    assert_within_sampling_error("inertia", |seed| {
        KMeans::new(6)
            .starts(1)
            .seed(seed)
            .fit(&data)
            .unwrap()
            .inertia()
    });
}
