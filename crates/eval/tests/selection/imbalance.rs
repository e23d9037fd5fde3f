use std::collections::HashSet;

use aula_eval::*;

use crate::learners::{Spy, of_classes, origins};
use crate::validation::fixture;

fn skewed() -> aula_base::Dataset<aula_base::Class> {
    of_classes(
        (0..100)
            .map(|row| if row % 10 == 0 { "yes" } else { "no" })
            .collect::<Vec<_>>(),
    )
}

#[test]
fn balanced_weights_match_scikit_learn() {
    let classes: Vec<usize> = fixture("classes");
    let weights: Vec<f64> = fixture("weights");
    let balanced: Vec<f64> = fixture("balanced");
    let data = of_classes(&classes).with_weights(weights.clone()).unwrap();
    let weighted = ClassWeighted::balanced(&Spy::default())
        .reweigh(&data)
        .unwrap();
    for row in 0..classes.len() {
        assert!((weighted.weight(row) - weights[row] * balanced[classes[row]]).abs() < 1e-12);
    }
}

#[test]
fn given_weights_multiply_their_class_only() {
    let spy = Spy::default();
    assert_eq!(
        ClassWeighted::new(&spy, [("yes", 3.0)])
            .reweigh(&skewed())
            .unwrap()
            .class_totals(),
        [90.0, 30.0]
    );
    assert!(
        ClassWeighted::new(&spy, [("yse", 3.0)])
            .reweigh(&skewed())
            .is_err()
    );
    assert!(
        ClassWeighted::new(&spy, [("yes", -3.0)])
            .reweigh(&skewed())
            .is_err()
    );
}

#[test]
fn resampling_reaches_the_ratio() {
    let spy = Spy::default();
    let totals = |resampled: Resampled<&Spy>| resampled.resample(&skewed()).unwrap().class_totals();
    assert_eq!(totals(Resampled::oversample(&spy)), [90.0, 90.0]);
    assert_eq!(totals(Resampled::oversample(&spy).ratio(0.5)), [90.0, 45.0]);
    assert_eq!(totals(Resampled::undersample(&spy)), [10.0, 10.0]);
    assert_eq!(
        totals(Resampled::undersample(&spy).ratio(0.25)),
        [40.0, 10.0]
    );
    assert!(
        Resampled::oversample(&spy)
            .ratio(0.0)
            .resample(&skewed())
            .is_err()
    );
}

#[test]
fn resampling_sees_training_rows_only() {
    let spy = Spy::default();
    let folds = Holdout::new(0.3).split(&skewed()).unwrap();
    cross_validate(
        &Resampled::oversample(&spy),
        &skewed(),
        &folds,
        Metric::accuracy(),
    )
    .unwrap();
    let trained: HashSet<usize> = origins(&spy.0.lock().unwrap()[0]).into_iter().collect();
    assert_eq!(trained, folds[0].train().into_iter().collect());
}

#[test]
fn an_inner_split_keeps_the_copies_of_a_row_together() {
    let resampled = Resampled::oversample(&Spy::default())
        .resample(&skewed())
        .unwrap();
    for fold in &AutoFolds::new(5).split(&resampled).unwrap() {
        let (train, test) = fold.datasets(&resampled).unwrap();
        assert!(
            origins(&test)
                .iter()
                .all(|row| !origins(&train).contains(row))
        );
    }
}
