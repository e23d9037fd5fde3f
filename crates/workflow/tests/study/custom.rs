use aula_base::ndarray::Array1;
use aula_base::{Error, Model};
use aula_data::synthetic::{linear_classification, linear_regression};
use aula_eval::{Direction, Metric, stratified_split};
use aula_models::{LinearRegression, LogisticRegression};
use aula_workflow::{Family, Study};

fn median_size(errors: Array1<f64>) -> f64 {
    let mut sizes = errors.abs().to_vec();
    sizes.sort_by(f64::total_cmp);
    sizes[sizes.len() / 2]
}

fn median_error() -> Metric<f64> {
    Metric::<f64>::custom(
        "median error",
        Direction::LowerIsBetter,
        |truth, predictions| Ok(Some(median_size(truth.values() - predictions.values()))),
    )
}

#[test]
fn a_programs_own_learner_and_metric_take_part() {
    let (train, test) = stratified_split(&linear_regression(200, 4, 1).unwrap(), 0.2, 1).unwrap();
    let result = Study::new()
        .families([Family::Baseline])
        .reference(0.0)
        .custom_learner(LinearRegression::new())
        .custom_metric(median_error())
        .run_split(&train, &test)
        .unwrap();
    assert_eq!(result.chosen, Family::Custom);
    let errors = test.target() - result.model.model::<f64>().unwrap().predict(&test).unwrap();
    assert_eq!(
        result.test.get("median error").unwrap().value,
        Some(median_size(errors))
    );
}

#[test]
fn a_learner_or_metric_of_the_other_kind_of_target_is_refused() {
    let wrong_learner = Study::new()
        .custom_learner(LogisticRegression::new())
        .run(&linear_regression(50, 2, 1).unwrap());
    let wrong_metric = Study::new()
        .custom_metric(median_error())
        .run(&linear_classification(50, 2, 1).unwrap());
    for outcome in [wrong_learner, wrong_metric] {
        assert!(
            matches!(outcome, Err(Error::Unsupported(message)) if message.contains("other kind"))
        );
    }
}
