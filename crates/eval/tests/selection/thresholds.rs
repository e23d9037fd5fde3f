use aula_base::ndarray::{Array1, array};
use aula_base::{Dataset, Error, Labels, Learner, Model, Predictions, Random};
use aula_eval::*;

use crate::learners::{Spy, column, of_classes};

fn truth() -> Labels {
    Labels::from(["yes", "yes", "no", "yes", "no", "no", "yes", "no"])
}

fn choose(rule: ThresholdRule) -> aula_base::Result<f64> {
    rule.choose(
        &truth(),
        &array![8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0],
        "yes",
    )
}

#[test]
fn each_rule_gives_the_threshold_worked_by_hand() {
    assert_eq!(choose(ThresholdRule::best(Metric::f1("yes"))), Ok(4.5));
    assert_eq!(choose(ThresholdRule::min_recall(0.75)), Ok(4.5));
    assert_eq!(choose(ThresholdRule::min_recall(0.76)), Ok(1.5));
    assert_eq!(choose(ThresholdRule::min_recall(0.1)), Ok(6.5));
    assert_eq!(choose(ThresholdRule::min_precision(0.75)), Ok(4.5));
    assert_eq!(choose(ThresholdRule::min_precision(0.9)), Ok(6.5));
    assert_eq!(choose(ThresholdRule::costs(1.0, 10.0)), Ok(1.5));
    assert_eq!(choose(ThresholdRule::costs(10.0, 1.0)), Ok(6.5));
}

#[test]
fn the_sweep_finds_what_trying_every_threshold_finds() {
    let mut random = Random::new(5);
    for metric in [
        Metric::f1("1"),
        Metric::accuracy(),
        Metric::balanced_accuracy(),
    ]
    .iter()
    .cycle()
    .take(60)
    {
        let truth: Labels = (0..30)
            .map(|row| if row < 2 { row } else { random.below(2) })
            .collect();
        let scores: Array1<f64> = truth
            .codes()
            .iter()
            .map(|&code| (random.below(8) + code as usize) as f64)
            .collect();
        let weights: Array1<f64> = (0..30).map(|_| 1.0 + random.below(3) as f64).collect();
        let at = |threshold: f64| {
            let codes = scores
                .iter()
                .map(|&score| u32::from(score >= threshold))
                .collect();
            let predicted = Predictions::new(Labels::from_codes(truth.classes(), codes).unwrap());
            metric
                .score((&truth, &weights), &predicted)
                .unwrap()
                .unwrap_or(0.0)
        };
        let chosen = ThresholdRule::best(metric.clone())
            .choose((&truth, &weights), &scores, "1")
            .unwrap();
        assert_eq!(
            at(chosen),
            (0..10)
                .map(|threshold| at(f64::from(threshold)))
                .fold(0.0, f64::max)
        );
    }
}

#[test]
fn the_first_class_can_be_the_positive_one() {
    let data = Dataset::classification(
        column(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
        ["a", "a", "a", "a", "b", "b"],
    )
    .unwrap();
    let spy = Spy::default();
    let model = TunedThreshold::new(&spy, "a", ThresholdRule::min_recall(1.0))
        .folds(2)
        .fit(&data)
        .unwrap();
    assert_eq!(model.threshold(), -4.5);
    assert_eq!(&model.predict(&data).unwrap(), data.target());
}

#[test]
fn a_fixed_threshold_fits_once_and_counts_an_equal_score_as_positive() {
    let spy = Spy::default();
    let data = of_classes([0, 1, 0, 1]);
    let model = TunedThreshold::new(&spy, "1", ThresholdRule::fixed(2.0))
        .fit(&data)
        .unwrap();
    assert_eq!(model.predict(&data).unwrap().codes(), [0, 0, 1, 1]);
    assert_eq!(spy.0.lock().unwrap().len(), 1);
}

#[test]
fn impossible_thresholds_are_refused() {
    for rule in [
        ThresholdRule::min_recall(1.5),
        ThresholdRule::min_precision(f64::NAN),
        ThresholdRule::costs(0.0, 0.0),
        ThresholdRule::costs(-1.0, 2.0),
        ThresholdRule::fixed(f64::INFINITY),
    ] {
        assert!(matches!(choose(rule), Err(Error::InvalidSetting { .. })));
    }
    assert!(
        choose(ThresholdRule::best(Metric::roc_auc("yes")))
            .unwrap_err()
            .to_string()
            .contains("every threshold")
    );
    let unreachable = ThresholdRule::min_precision(0.9).choose(&truth(), &Array1::zeros(8), "yes");
    assert!(
        unreachable
            .unwrap_err()
            .to_string()
            .contains("the highest is 0.500")
    );
    let three = TunedThreshold::new(&Spy::default(), "1", ThresholdRule::fixed(0.0))
        .fit(&of_classes([0, 1, 2]));
    assert!(matches!(three, Err(Error::NotBinary { .. })));
}
