//! Each loss gives scikit-learn's answer, or one worked by hand.

use aula_base::ndarray::Array1;
use aula_base::{Classifier, Dataset, Learner, Model, Random};
use aula_boosting::{BoostingLoss, GradientBoostingClassifier, GradientBoostingRegressor};
use serde::Deserialize;

use crate::common::*;

#[derive(Deserialize)]
struct Case {
    cuts: Vec<f64>,
    missing: bool,
    l2: f64,
    outputs: Vec<f64>,
}

fn with_missing_cells(data: &Dataset<f64>) -> Dataset<f64> {
    let mut values = data.values().to_owned();
    for row in (0..data.n_rows()).step_by(7) {
        values[[row, 0]] = f64::NAN;
    }
    values
        .column_mut(2)
        .mapv_inplace(|cell| if cell > 0.5 { f64::NAN } else { cell });
    data.with_features(values).unwrap()
}

#[test]
fn twelve_rounds_equal_scikit_learns() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("scikit_learn.json")).unwrap();
    for case in cases {
        let mut data = quantities(600, 7);
        if case.missing {
            data = with_missing_cells(&data);
        }
        let outputs = if case.cuts.is_empty() {
            let learner = GradientBoostingRegressor::new()
                .trees(12)
                .learning_rate(0.3)
                .leaves(6)
                .min_leaf(25)
                .l2(case.l2);
            learner
                .fit(&data)
                .unwrap()
                .predict(&data)
                .unwrap()
                .into_dyn()
        } else {
            let learner = GradientBoostingClassifier::new()
                .trees(12)
                .learning_rate(0.3)
                .leaves(6)
                .min_leaf(25)
                .l2(case.l2);
            learner
                .fit(&classes(&data, &case.cuts))
                .unwrap()
                .probabilities(&data)
                .unwrap()
                .into_dyn()
        };
        assert_close(outputs.iter().take(case.outputs.len()), &case.outputs, 1e-5);
    }
}

#[test]
fn one_full_step_reaches_each_sides_mean_median_or_quantile() {
    let features = one_column(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
    let data = Dataset::regression(
        features,
        vec![0.0, 1.0, 2.0, 3.0, 9.0, 20.0, 21.0, 22.0, 23.0, 64.0],
    )
    .unwrap();
    let cases = [
        (BoostingLoss::Squared, [3.0, 30.0]),
        (BoostingLoss::Poisson, [3.0, 30.0]),
        (BoostingLoss::Absolute, [2.0, 22.0]),
        (BoostingLoss::Quantile(0.7), [3.0, 23.0]),
    ];
    for (loss, expected) in cases {
        let learner = GradientBoostingRegressor::new()
            .loss(loss)
            .trees(1)
            .learning_rate(1.0)
            .l2(0.0);
        let predicted = learner
            .fit(&data)
            .unwrap()
            .predict(one_column(&[0.0, 1.0]))
            .unwrap();
        assert_close(&predicted, &expected, 1e-4);
    }
}

#[test]
fn the_reported_loss_is_that_of_the_predictions() {
    let data = quantities(300, 1);
    let counts = data
        .with_target::<f64>(data.target().mapv(|value| value.max(0.0).round()))
        .unwrap();
    let deviance =
        |y: f64, mean: f64| 2.0 * (mean - y + if y > 0.0 { y * (y / mean).ln() } else { 0.0 });
    let mean_of = |loss, row_loss: &dyn Fn(f64, f64) -> f64| {
        let model = GradientBoostingRegressor::new()
            .loss(loss)
            .trees(9)
            .fit(&counts)
            .unwrap();
        let predicted = model.predict(&counts).unwrap();
        let total: f64 = counts
            .target()
            .iter()
            .zip(predicted)
            .map(|(&y, p)| row_loss(y, p))
            .sum();
        [model.report().costs()[8], total / 300.0]
    };
    let [root, square] = mean_of(BoostingLoss::Squared, &|y, p| (y - p).powi(2));
    let mut pairs = vec![
        [root * root, square],
        mean_of(BoostingLoss::Absolute, &|y, p| (y - p).abs()),
        mean_of(BoostingLoss::Quantile(0.9), &|y, p| {
            (0.9 * (y - p)).max(0.1 * (p - y))
        }),
        mean_of(BoostingLoss::Poisson, &deviance),
    ];
    for cuts in [&[0.0][..], &[-1.0, 0.0, 1.0]] {
        let data = classes(&data, cuts);
        let model = GradientBoostingClassifier::new()
            .trees(9)
            .fit(&data)
            .unwrap();
        let probabilities = model.probabilities(&data).unwrap();
        let rows = data.target().codes().iter().enumerate();
        let total: f64 = rows
            .map(|(row, &class)| -probabilities[[row, class as usize]].ln())
            .sum();
        pairs.push([model.report().costs()[8], total / 300.0]);
    }
    for [reported, expected] in pairs {
        assert_close(&[reported], &[expected], 1e-5);
    }
}

#[test]
fn a_quantile_covers_its_share_of_new_rows() {
    let sample = |seed| {
        let mut random = Random::new(seed);
        let cells: Vec<f64> = (0..4000).map(|_| random.uniform()).collect();
        let target: Array1<f64> = cells
            .iter()
            .map(|cell| 5.0 * cell + cell * random.normal())
            .collect();
        Dataset::regression(one_column(&cells), target).unwrap()
    };
    let new_rows = sample(2);
    for quantile in [0.1, 0.9] {
        let learner = GradientBoostingRegressor::new()
            .loss(BoostingLoss::Quantile(quantile))
            .leaves(4);
        let predicted = learner.fit(&sample(1)).unwrap().predict(&new_rows).unwrap();
        let n_below = new_rows
            .target()
            .iter()
            .zip(&predicted)
            .filter(|(y, p)| y <= p)
            .count();
        assert_close(&[n_below as f64 / 4000.0], &[quantile], 0.03);
    }
}

#[test]
fn every_kind_of_tree_learns_the_curve() {
    let training = quantities(2000, 1);
    let new_rows = quantities(500, 2);
    let plain = GradientBoostingRegressor::new().trees(200);
    let variants = [
        plain.clone().symmetric(true),
        plain.clone().random_splits(true),
        plain.clone().split_noise(1.0),
        plain.clone().row_fraction(0.5),
        plain.clone().column_fraction(0.6),
        plain.clone().bins(20),
    ];
    let usual = plain.fit(&training).unwrap().predict(&new_rows).unwrap();
    for learner in variants {
        let predicted = learner.fit(&training).unwrap().predict(&new_rows).unwrap();
        assert_ne!(predicted, usual, "{learner:?}");
        // The noise alone gives 0.3, and a constant 1.6.
        assert!(rmse(&predicted, new_rows.target()) < 0.55, "{learner:?}");
    }
}

#[test]
fn classes_that_share_a_tree_are_all_learnt() {
    for n_classes in [3, 12] {
        let cells: Vec<f64> = (0..600).map(|row| f64::from(row % n_classes)).collect();
        let labels: Vec<u32> = (0..600).map(|row| row % n_classes).collect();
        let data =
            Dataset::classification(one_column(&cells), aula_base::Labels::new(labels)).unwrap();
        let model = GradientBoostingClassifier::new()
            .shared_trees(true)
            .trees(60)
            .fit(&data)
            .unwrap();
        assert_eq!(&model.predict(&data).unwrap(), data.target());
        assert!(model.report().costs()[59] < 0.05);
    }
}
