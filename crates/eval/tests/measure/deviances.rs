//! The Poisson and gamma deviances.

use aula_base::ndarray::{Array1, array};
use aula_base::{Predictions, Result, Truth};
use aula_eval::*;

use crate::support::*;

#[test]
fn values_match_scikit_learn_and_intervals_numpy() -> Result<()> {
    for case in metric_fixtures("deviance") {
        let metric = Metric::regression(case["name"].as_str().unwrap())?;
        let actual = Array1::from(numbers(&case["truth"]));
        let weights = weights(&case);
        let truth = Truth::new(&actual, weights.as_ref());
        let predictions = Predictions::new(numbers(&case["predicted"]).into());
        let intervals = Intervals::new().resamples(20_000);
        let [value, low, high] = parts(intervals.estimate(truth, &predictions, &metric)?);
        assert_close(metric.name(), &[value], &[case["value"].as_f64().unwrap()]);
        if weights.is_none() {
            // One per cent allows for the resampling's noise.
            assert_within(
                0.01,
                metric.name(),
                &[low, high],
                &numbers(&case["interval"]),
            );
        }
    }
    Ok(())
}

#[test]
fn an_impossible_target_is_refused_and_an_impossible_prediction_has_no_value() -> Result<()> {
    assert_refused(
        metrics::poisson_deviance(&array![1.0, -2.0], &[1.0, 1.0]),
        "holds -2",
    );
    assert_refused(
        metrics::gamma_deviance(&array![1.0, 0.0], &[1.0, 1.0]),
        "more than 0",
    );
    for impossible in [0.0, -1.0] {
        assert_eq!(
            metrics::poisson_deviance(&array![2.0], &[impossible])?,
            None
        );
        assert_eq!(metrics::gamma_deviance(&array![2.0], &[impossible])?, None);
    }
    assert_eq!(metrics::poisson_deviance(&array![0.0], &[-1.0])?, None);
    // A count of 0 costs twice its prediction.
    assert_eq!(
        metrics::poisson_deviance(&array![0.0, 0.0], &[0.0, 3.0])?,
        Some(3.0)
    );
    Ok(())
}
