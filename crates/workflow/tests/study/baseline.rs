use aula_base::{Class, Dataset, FindingCode};
use aula_data::synthetic::{linear_classification, pure_noise};
use aula_eval::ThresholdRule;
use aula_workflow::{Family, StudyResult};

use crate::{quick, with_column};

/// Noise in which one row in ten is `true`.
fn rare_noise() -> Dataset<Class> {
    let classes = (0..500).map(|row| row % 10 == 0).collect();
    pure_noise(500, 4, 1).unwrap().with_target(classes).unwrap()
}

fn all_advice(result: &StudyResult) -> String {
    format!(
        "{:?}",
        (&result.verdict, &result.next_steps, &result.diagnosis)
    )
}

#[test]
fn class_weights_leave_the_baseline_guessing_the_commonest_class() {
    let result = quick()
        .balanced(true)
        .metric("accuracy")
        .run(&rare_noise())
        .unwrap();
    assert!((result.candidates[0].estimate.value.unwrap() - 0.9).abs() < 1e-12);
    assert_eq!(result.chosen, Family::Baseline);
}

#[test]
fn a_constant_answer_scores_as_guessing_where_its_metric_is_undefined() {
    for (metric, of_guessing) in [("mcc", 0.0), ("precision", 0.1)] {
        let result = quick().metric(metric).run(&rare_noise()).unwrap();
        let of_baseline = result.candidates[0].estimate.value.unwrap();
        assert!(
            (of_baseline - of_guessing).abs() < 1e-12,
            "{metric}: {of_baseline}"
        );
        assert_eq!(result.chosen, Family::Baseline, "{metric}");
    }
}

#[test]
fn a_baseline_with_a_threshold_is_described_by_what_it_answers() {
    let study = quick()
        .metric("accuracy")
        .threshold(ThresholdRule::min_recall(0.9));
    let result = study.run(&rare_noise()).unwrap();
    assert_eq!(result.test.get("recall").unwrap().value, Some(1.0));
    assert!(
        result.verdict[0].contains("always guessing `true`"),
        "{:?}",
        result.verdict
    );
}

#[test]
fn no_advice_says_to_keep_a_model_with_a_leak_or_with_no_signal() {
    let clean = linear_classification(2_000, 8, 1).unwrap();
    assert!(all_advice(&quick().run(&clean).unwrap()).contains("Keep this model"));
    let answers = clean.target().codes().iter().map(|&code| f64::from(code));
    for data in [with_column(&clean, "answer", answers), rare_noise()] {
        let result = quick().run(&data).unwrap();
        assert!(
            result.has(FindingCode::TargetLeak) || result.has(FindingCode::NoBetterThanBaseline)
        );
        assert!(!all_advice(&result).contains("Keep this model"));
    }
}

#[test]
fn weights_that_add_up_to_a_population_count_as_shares_of_the_rows() {
    let data = linear_classification(300, 4, 2).unwrap();
    let study = |unit: f64| {
        let weights: Vec<f64> = (0..300).map(|row| unit * f64::from(1 + row % 3)).collect();
        quick()
            .run(&data.clone().with_weights(weights).unwrap())
            .unwrap()
    };
    let population = study(131_072.0);
    let sample = study(0.5);
    assert!(population.has(FindingCode::LargeWeights) && !sample.has(FindingCode::LargeWeights));
    assert_eq!(population.test.get("roc_auc"), sample.test.get("roc_auc"));
}
