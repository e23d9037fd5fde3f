use std::sync::atomic::{AtomicUsize, Ordering};

use aula_base::{Class, Classifier, Dataset, Labels, Learner, Result};
use aula_data::synthetic;
use aula_eval::StratifiedKFold;
use aula_models::{LinearSvm, LogisticRegression, MajorityBaseline};
use aula_workflow::Calibrated;
use ndarray::{Array2, Axis, array};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    features: Vec<[f64; 3]>,
    classes: Vec<u32>,
    weights: Option<Vec<f64>>,
    new_rows: Vec<[f64; 3]>,
    sigmoid: Vec<Vec<f64>>,
    isotonic: Vec<Vec<f64>>,
}

#[test]
fn both_curves_agree_with_scikit_learn() {
    for case in crate::fixture::<Vec<Case>>("calibration.json") {
        let mut data = Dataset::classification(Array2::from(case.features), case.classes).unwrap();
        if let Some(weights) = case.weights {
            data = data.with_weights(weights).unwrap();
        }
        let learner = LogisticRegression::new().c(0.02);
        let methods = [
            (Calibrated::sigmoid(learner.clone()), case.sigmoid),
            (Calibrated::isotonic(learner), case.isotonic),
        ];
        for (calibrated, expected) in methods {
            let model = calibrated
                .folds(StratifiedKFold::new(5).shuffle(42))
                .fit(&data)
                .unwrap();
            let found = model
                .probabilities(Array2::from(case.new_rows.clone()))
                .unwrap();
            assert_eq!(found.len(), expected.concat().len());
            for (found, expected) in found.iter().zip(expected.concat()) {
                assert!(
                    (found - expected).abs() < 1e-6,
                    "found {found}, expected {expected}"
                );
            }
        }
    }
}

#[test]
fn separated_scores_give_platts_softened_probabilities() {
    // Every fold scores the two values −1 and 1, so the curve meets its targets 1/(10 + 2) and (10 + 1)/(10 + 2).
    let features = Array2::from_shape_fn((20, 1), |(row, _)| (row % 2) as f64);
    let data = Dataset::classification(features, Labels::new((0..20).map(|row| row % 2))).unwrap();
    let model = Calibrated::sigmoid(LinearSvm::new().hard_margin())
        .fit(&data)
        .unwrap();
    let probabilities = model.probability_of(array![[0.0], [1.0]], "1").unwrap();
    crate::assert_close(probabilities[0], 1.0 / 12.0, 1e-6);
    crate::assert_close(probabilities[1], 11.0 / 12.0, 1e-6);
}

#[test]
fn a_constant_score_gives_the_share_of_the_class() {
    let data = Dataset::classification(
        Array2::zeros((20, 1)),
        Labels::new((0..20).map(|row| row % 4 == 0)),
    )
    .unwrap();
    let isotonic = Calibrated::isotonic(MajorityBaseline::new())
        .fit(&data)
        .unwrap();
    assert_eq!(
        isotonic.probability_of(array![[0.0]], "true").unwrap()[0],
        0.25
    );
    let sigmoid = Calibrated::sigmoid(MajorityBaseline::new())
        .fit(&data)
        .unwrap();
    let softened = (5.0 * 6.0 / 7.0 + 15.0 / 17.0) / 20.0;
    crate::assert_close(
        sigmoid.probability_of(array![[0.0]], "true").unwrap()[0],
        softened,
        1e-12,
    );
}

fn flowers_with(rows_of_first_class: usize) -> Dataset<Class> {
    let data = synthetic::flowers(90, 1).unwrap();
    let (first, others): (Vec<usize>, Vec<usize>) =
        (0..90).partition(|&row| data.target().codes()[row] == 0);
    data.select_rows(&[&first[..rows_of_first_class], &others].concat())
        .unwrap()
}

#[test]
fn a_class_with_no_rows_gets_no_probability() {
    let data = flowers_with(0);
    for calibrated in [
        Calibrated::sigmoid(LinearSvm::new()),
        Calibrated::isotonic(LinearSvm::new()),
    ] {
        let probabilities = calibrated.fit(&data).unwrap().probabilities(&data).unwrap();
        assert!(
            probabilities
                .column(0)
                .iter()
                .all(|&probability| probability == 0.0)
        );
        assert!(
            probabilities
                .sum_axis(Axis(1))
                .iter()
                .all(|total| (total - 1.0).abs() < 1e-12)
        );
    }
}

#[test]
fn a_class_with_one_row_is_named() {
    let data = flowers_with(1);
    let message = Calibrated::sigmoid(LinearSvm::new())
        .fit(&data)
        .unwrap_err()
        .to_string();
    assert!(
        message.contains(&format!("`{}` has too few rows", data.classes()[0])),
        "{message}"
    );
}

/// A linear SVM that counts the calls to fit it, for any number of candidates.
struct Counting<'a>(LinearSvm, &'a AtomicUsize);

impl Learner for Counting<'_> {
    type Target = Class;
    type Model = <LinearSvm as Learner>::Model;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        Self::fit_each(&[self], data).remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<Self::Model>> {
        candidates[0].1.fetch_add(1, Ordering::Relaxed);
        candidates.iter().map(|each| each.0.fit(data)).collect()
    }
}

#[test]
fn candidates_with_the_same_folds_are_fitted_together() {
    let data = synthetic::linear_classification(60, 2, 3).unwrap();
    let calls = AtomicUsize::new(0);
    let svm = |c| Counting(LinearSvm::new().c(c), &calls);
    let candidates = [
        Calibrated::sigmoid(svm(0.01)).folds(3),
        Calibrated::sigmoid(svm(1.0)).folds(4),
        Calibrated::isotonic(svm(10.0)).folds(3),
    ];
    let together = Calibrated::fit_each(&candidates.each_ref(), &data);
    // Each of the two groups fits its folds, and then all the rows.
    assert_eq!(calls.load(Ordering::Relaxed), (3 + 1) + (4 + 1));
    for (candidate, model) in candidates.iter().zip(together) {
        assert_eq!(model.unwrap(), candidate.fit(&data).unwrap());
    }
}
