use std::sync::{Arc, Mutex};

use aula_base::{Class, Dataset, Labels, Random};
use aula_data::synthetic::{linear_classification, linear_regression, nonlinear_classification};
use aula_eval::{ThresholdRule, stratified_split};
use aula_workflow::{Details, Family, Study, StudyResult, ThresholdDetails};

use crate::quick;

fn threshold(result: &StudyResult) -> &ThresholdDetails {
    let Details::Classes(details) = &result.details else {
        panic!("the target is a class")
    };
    details.threshold.as_ref().unwrap()
}

#[test]
fn held_out_targets_change_neither_the_model_nor_its_threshold() {
    let (train, test) =
        stratified_split(&nonlinear_classification(300, 4, 1).unwrap(), 0.25, 1).unwrap();
    let honest = Study::new().run_split(&train, &test).unwrap();
    let flipped: Labels = test
        .target()
        .iter()
        .map(|class| if class == "yes" { "no" } else { "yes" })
        .collect();
    for target in [flipped, Labels::from(vec!["no"; test.n_rows()])] {
        let changed = Study::new()
            .run_split(&train, &test.with_target::<Class>(target).unwrap())
            .unwrap();
        assert_eq!(changed.model, honest.model);
        assert_eq!(
            (&changed.candidates, threshold(&changed)),
            (&honest.candidates, threshold(&honest))
        );
        assert_ne!(changed.test, honest.test);
    }
}

#[test]
fn held_out_quantities_do_not_change_the_model() {
    let (train, test) = stratified_split(&linear_regression(150, 5, 1).unwrap(), 0.25, 1).unwrap();
    let changed = test.with_target::<f64>(test.target() * -100.0).unwrap();
    let [honest, changed] =
        [test, changed].map(|test| Study::new().run_split(&train, &test).unwrap());
    assert_eq!(
        (honest.model, honest.candidates),
        (changed.model, changed.candidates)
    );
}

#[test]
fn one_seed_gives_one_result_at_any_thread_count() {
    let data = nonlinear_classification(150, 4, 2).unwrap();
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| format!("{:?}", Study::new().run(&data).unwrap()))
    });
    assert!(alone == shared);
}

#[test]
fn the_simplest_adequate_model_is_chosen() {
    // A given split has no nested folds, which would take four times as long.
    let study = |data| {
        let (train, test) = stratified_split(&data, 0.2, 3).unwrap();
        Study::new().run_split(&train, &test).unwrap()
    };
    // On any one table a rival may lead by luck, by more than its standard error.
    let straight = [1, 2, 3, 4, 5].map(|seed| study(linear_classification(400, 8, seed).unwrap()));
    let simple = Vec::from_iter(
        straight
            .iter()
            .filter(|result| result.chosen == Family::Logistic),
    );
    assert!(
        simple.len() >= 3,
        "{:?}",
        straight.each_ref().map(|result| result.chosen)
    );
    for result in simple {
        assert!(
            result.coefficients.is_some() && result.chosen_candidate().against_chosen.is_none()
        );
    }
    let curved = study(nonlinear_classification(400, 4, 3).unwrap());
    assert!(curved.chosen >= Family::Degree2, "{:?}", curved.verdict);
}

#[test]
fn the_threshold_keeps_the_users_promise_out_of_fold() {
    let result = quick()
        .threshold(ThresholdRule::min_recall(0.95))
        .run(&linear_classification(400, 8, 4).unwrap())
        .unwrap();
    let details = threshold(&result);
    let (_, rates) = details
        .steps
        .iter()
        .find(|(threshold, _)| *threshold == details.value)
        .unwrap();
    assert!(rates.recall().unwrap() >= 0.95 && rates.total() == 320.0);
    assert_eq!(result.model.threshold(), Some(details.value));
}

#[test]
fn a_model_cannot_score_by_recalling_copies_or_groups() {
    let mut random = Random::new(5);
    let noise = linear_regression(60, 4, 5).unwrap();
    let noise: Dataset<f64> = noise
        .with_target((0..60).map(|_| random.normal()).collect())
        .unwrap();
    let rows: Vec<usize> = (0..300).map(|row| row % 60).collect();
    let copies = noise.select_rows(&rows).unwrap();
    let jittered = copies
        .with_features(copies.values().mapv(|cell| cell + 1e-3 * random.normal()))
        .unwrap();
    let r2 = |data: &Dataset<f64>| {
        let result = Study::new().families([Family::Knn]).run(data).unwrap();
        result.test.get("r2").unwrap().value.unwrap()
    };
    assert!(
        r2(&jittered) > 0.9,
        "near copies are recalled, which is what groups are for"
    );
    assert!(r2(&copies) < 0.3 && r2(&jittered.with_groups(rows).unwrap()) < 0.3);
}

#[test]
fn with_times_the_latest_rows_are_tested() {
    let data = linear_regression(100, 3, 6)
        .unwrap()
        .with_times((0..100).map(|row| -f64::from(row)).collect::<Vec<_>>());
    let result = quick().run(&data.unwrap()).unwrap();
    assert!(result.worst_rows.len() == 10 && result.worst_rows.iter().all(|row| row.line < 20));
}

#[test]
fn progress_rises_to_one() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&seen);
    let study = quick().on_progress(move |progress| record.lock().unwrap().push(progress.done));
    study.run(&linear_regression(100, 3, 7).unwrap()).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 10 && seen.is_sorted() && (seen[0], seen[seen.len() - 1]) == (0.0, 1.0));
}
