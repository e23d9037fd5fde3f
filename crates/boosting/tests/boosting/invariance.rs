//! What must not change a model.

use aula_base::ndarray::Array1;
use aula_base::{Classifier, Learner, Model, Random};
use aula_boosting::{BoostingLoss, GradientBoostingClassifier, GradientBoostingRegressor};

use crate::common::*;

#[test]
fn the_thread_count_changes_no_tree() {
    // These rows make four blocks.
    let data = mixed(40_000, 1);
    let three_classes = classes(&data, &[-1.0, 1.0]);
    let fit = || {
        let regressor = GradientBoostingRegressor::new()
            .max_trees(3)
            .row_fraction(0.7)
            .split_noise(1.0);
        let classifier = GradientBoostingClassifier::new()
            .trees(2)
            .random_splits(true)
            .column_fraction(0.7);
        let shared = classifier.clone().shared_trees(true).symmetric(true);
        (
            regressor.fit(&data).unwrap(),
            classifier.fit(&three_classes).unwrap(),
            shared.fit(&three_classes).unwrap(),
        )
    };
    let with_threads = |count| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .unwrap()
            .install(fit)
    };
    let alone = with_threads(1);
    assert!(alone == with_threads(2) && alone == with_threads(5));
}

#[test]
fn a_weight_is_a_repeated_row_in_any_order() {
    for seed in 0..5 {
        let data = mixed(400, seed);
        let data = data.with_target::<f64>(data.target().abs()).unwrap();
        let mut random = Random::new(seed);
        let counts: Vec<usize> = (0..400).map(|_| random.below(4)).collect();
        let mut rows: Vec<usize> = (0..400).flat_map(|row| vec![row; counts[row]]).collect();
        random.shuffle(&mut rows);
        let repeated = data.select_rows(&rows).unwrap();
        let weights: Array1<f64> = counts.iter().map(|&count| count as f64).collect();
        let weighted = data.clone().with_weights(weights).unwrap();

        for loss in [
            BoostingLoss::Squared,
            BoostingLoss::Quantile(0.25),
            BoostingLoss::Poisson,
        ] {
            let learner = GradientBoostingRegressor::new()
                .loss(loss)
                .trees(20)
                .bins(16);
            let predict = |training| learner.fit(training).unwrap().predict(&data).unwrap();
            assert_close(&predict(&weighted), &predict(&repeated), 1e-6);
        }
        let learner = GradientBoostingClassifier::new().trees(20);
        let predict = |training| {
            learner
                .fit(&classes(training, &[0.5, 1.5]))
                .unwrap()
                .probabilities(&data)
                .unwrap()
        };
        assert_close(&predict(&weighted), &predict(&repeated), 1e-6);
    }
}

#[test]
fn the_size_of_the_target_or_of_the_weights_changes_nothing() {
    let data = quantities(300, 1);
    let learner = GradientBoostingRegressor::new().trees(10).leaves(5).l2(0.0);
    let usual = learner.fit(&data).unwrap().predict(&data).unwrap();
    for unit in [1e-300, 1e-170, 1e170, 1e300] {
        let scaled = data.with_target::<f64>(data.target() * unit).unwrap();
        assert_close(
            &(learner.fit(&scaled).unwrap().predict(&data).unwrap() / unit),
            &usual,
            1e-5,
        );
    }
    let shifted = data.with_target::<f64>(data.target() + 1e9).unwrap();
    assert_close(
        &(learner.fit(&shifted).unwrap().predict(&data).unwrap() - 1e9),
        &usual,
        1e-5,
    );

    let learner = learner.leaves(2);
    let usual = learner.fit(&data).unwrap().predict(&data).unwrap();
    for weight in [1e-30, 1e30] {
        let weighted = data.clone().with_weights(vec![weight; 300]).unwrap();
        assert_close(
            &learner.fit(&weighted).unwrap().predict(&data).unwrap(),
            &usual,
            1e-5,
        );
    }
}

#[test]
fn a_shared_fit_equals_each_candidates_own() {
    let data = mixed(300, 1);
    let plain = GradientBoostingRegressor::new().max_trees(30);
    let candidates = [
        plain.clone(),
        plain.clone().leaves(1),
        plain.clone().leaves(4),
        plain.clone().seed(1),
        plain.clone().trees(5),
        plain.clone().trees(9),
        plain.clone().trees(4).leaves(3),
        plain.clone().trees(2),
        plain.clone().trees(5).bins(8),
        plain.clone().trees(7).loss(BoostingLoss::Absolute),
    ];
    let own: Vec<_> = candidates
        .iter()
        .map(|candidate| candidate.fit(&data))
        .collect();
    let shared = Learner::fit_each(&candidates.each_ref(), &data);
    assert_eq!(shared, own);

    // These rows make two blocks.
    let new_rows = mixed(2100, 2);
    let models: Vec<_> = shared.iter().flatten().collect();
    let alone: Vec<_> = models
        .iter()
        .map(|model| model.predictions(new_rows.features()))
        .collect();
    assert_eq!(Model::predictions_each(&models, new_rows.features()), alone);
}
