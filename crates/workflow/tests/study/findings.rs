use aula_base::ndarray::{Array1, Array2};
use aula_base::{Dataset, FindingCode, Random};
use aula_data::synthetic::{
    fraud, linear_classification, linear_regression, nonlinear_classification, pure_noise,
};
use aula_workflow::{Family, StudyResult};

use crate::{quick, with_column};

fn columns(result: &StudyResult, code: FindingCode) -> Vec<&str> {
    let findings = result
        .findings
        .iter()
        .filter(|finding| finding.code == code);
    findings
        .flat_map(|finding| &finding.columns)
        .map(String::as_str)
        .collect()
}

#[test]
fn a_leak_opens_the_verdict_with_the_score_without_it() {
    let clean = linear_classification(300, 8, 1).unwrap();
    let fees = clean
        .target()
        .codes()
        .iter()
        .enumerate()
        .map(|(row, &code)| f64::from(code) * (row + 1) as f64);
    let result = quick().run(&with_column(&clean, "fee", fees)).unwrap();
    assert_eq!(
        (
            result.findings[0].code,
            columns(&result, FindingCode::TargetLeak)
        ),
        (FindingCode::TargetLeak, vec!["fee"])
    );
    assert!(
        result.verdict[0].starts_with("Warning: `fee`") && result.importances[0].column == "fee"
    );
    assert_eq!(
        Some(result.without_leak.unwrap().score),
        quick().run(&clean).unwrap().test.get("roc_auc")
    );
}

#[test]
fn a_total_of_its_parts_is_a_leak() {
    let data = linear_regression(200, 6, 2).unwrap();
    let total = data
        .with_target::<f64>(&data.values().column(0) + &data.values().column(5))
        .unwrap();
    let result = quick().run(&total).unwrap();
    let mut leaks = columns(&result, FindingCode::TargetLeak);
    leaks.sort_unstable();
    assert_eq!(leaks, [data.schema().names()[0], data.schema().names()[5]]);
}

#[test]
fn strong_honest_predictors_raise_no_alarm() {
    let result = quick().run(&aula_data::breast_cancer()).unwrap();
    assert!(!result.has(FindingCode::TargetLeak) && !result.has(FindingCode::NoBetterThanBaseline));
    assert!(result.test.get("roc_auc").unwrap().value.unwrap() > 0.98);
}

#[test]
fn noise_is_called_noise() {
    let result = quick().run(&pure_noise(300, 8, 3).unwrap()).unwrap();
    assert_eq!(result.findings[0].code, FindingCode::NoBetterThanBaseline);
    assert!(result.verdict[0].starts_with("No model clearly beats"));
}

#[test]
fn noise_is_called_noise_by_metrics_that_reward_guessing() {
    let noise = pure_noise(600, 8, 3).unwrap();
    let three_classes = noise
        .with_target::<aula_base::Class>((0..600).map(|row| row % 3).collect())
        .unwrap();
    for (data, metric) in [(&three_classes, "f1_macro"), (&noise, "geometric_mean")] {
        let result = quick().metric(metric).run(data).unwrap();
        assert!(
            result.has(FindingCode::NoBetterThanBaseline),
            "{metric}: {:?}",
            result.verdict
        );
    }
}

#[test]
fn a_narrowed_list_is_still_measured_against_a_flexible_model() {
    let data = nonlinear_classification(1000, 4, 4).unwrap();
    let result = quick().run(&data).unwrap();
    assert!(result.has(FindingCode::HighBias), "{:?}", result.diagnosis);
    assert_eq!(result.candidates.len(), 2);
    assert_eq!(result.skipped[0].family, Family::Linear);
}

#[test]
fn ids_constants_gaps_and_redundant_columns_are_named() {
    let data = linear_regression(100, 4, 5).unwrap();
    let data = with_column(
        &data,
        "sum",
        &data.values().column(0) + &data.values().column(3),
    );
    let data = with_column(&data, "customer_id", (0..100).map(f64::from));
    let data = with_column(
        &data,
        "year",
        (0..100).map(|row| {
            if row == 7 {
                f64::NAN
            } else {
                f64::from(1900 + row)
            }
        }),
    );
    let result = quick()
        .run(&with_column(&data, "version", [2.0; 100]))
        .unwrap();
    assert_eq!(columns(&result, FindingCode::IdColumn), ["customer_id"]);
    assert_eq!(columns(&result, FindingCode::ConstantColumn), ["version"]);
    assert_eq!(columns(&result, FindingCode::MissingValues), ["year"]);
    assert_eq!(
        columns(&result, FindingCode::Collinear),
        [data.schema().names()[0], data.schema().names()[3], "sum"]
    );
    assert!(!result.design.features.contains(&"customer_id".into()));
}

#[test]
fn copies_are_found_unless_repeats_are_natural() {
    let data = linear_classification(100, 4, 6).unwrap();
    let copies = data
        .select_rows(&(0..110).map(|row| row % 100).collect::<Vec<_>>())
        .unwrap();
    assert!(
        quick()
            .run(&copies)
            .unwrap()
            .has(FindingCode::DuplicateRows)
    );
    let (train, test) = copies.split_at(90).unwrap();
    assert!(
        quick()
            .run_split(&train, &test)
            .unwrap()
            .has(FindingCode::DuplicateRows)
    );

    let mut random = Random::new(6);
    let answers = Array2::from_shape_simple_fn((400, 4), || random.below(3) as f64);
    let classes: Vec<bool> = answers
        .column(0)
        .iter()
        .map(|answer| answer + random.normal() > 1.0)
        .collect();
    assert!(
        !quick()
            .run(&Dataset::classification(answers, classes).unwrap())
            .unwrap()
            .has(FindingCode::DuplicateRows)
    );
}

#[test]
fn rare_positives_are_judged_by_average_precision() {
    let result = quick().run(&fraud(3000, 7).unwrap()).unwrap();
    assert!(result.has(FindingCode::Imbalance));
    assert_eq!(result.design.metric, "average_precision");
}

#[test]
fn a_few_extreme_targets_do_not_hide_a_steady_lead_over_the_baseline() {
    let data = linear_regression(2_000, 10, 3).unwrap();
    let outliers = (0..2_000).map(|row| {
        if row % 300 == 0 {
            40.0 + row as f64 / 40.0
        } else {
            0.0
        }
    });
    let data = data
        .with_target::<f64>(data.target() + &outliers.collect::<Array1<f64>>())
        .unwrap();
    let result = quick().metric("mse").run(&data).unwrap();
    let [baseline, linear] = [0, 1].map(|at| &result.candidates[at].scores);
    assert!(baseline.mean().unwrap() - linear.mean().unwrap() < linear.standard_error().unwrap());
    assert!(result.chosen == Family::Linear && !result.has(FindingCode::NoBetterThanBaseline));
}
