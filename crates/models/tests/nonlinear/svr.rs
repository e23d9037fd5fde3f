//! Support vector regression, with a kernel and without.

use aula_base::{Classifier, Dataset, FindingCode, Learner, Model, Validate};
use aula_models::{Kernel, KernelSvm, KernelSvr, LinearSvr};
use serde_json::Value;

use crate::common::*;

#[test]
fn predictions_equal_scikit_learns() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/svr.json")).unwrap();
    for case in &cases {
        let data = quantities(case);
        let c = number(&case["c"]);
        let epsilon = number(&case["epsilon"]);
        let expected = numbers(&case["outputs"]);
        let mut learner = KernelSvr::new().c(c).epsilon(epsilon);
        if let Some(gamma) = case["gamma"].as_f64() {
            learner = learner.gamma(gamma);
        }
        if case["kernel"] == "linear" {
            learner = learner.kernel(Kernel::Linear);
            let line = LinearSvr::new().c(c).epsilon(epsilon).fit(&data).unwrap();
            assert!(line.report().converged(), "{case}");
            assert_close(&line.predict(new_rows(case)).unwrap(), &expected, 1e-5);
        }
        // scikit-learn keeps its kernel in single precision.
        let model = learner.tolerance(1e-8).fit(&data).unwrap();
        assert_close(&model.predict(new_rows(case)).unwrap(), &expected, 1e-4);
        assert_eq!(
            model.support_vectors().nrows(),
            count(&case["n_support_vectors"])
        );
    }
}

#[test]
fn with_a_scaled_target_its_units_do_not_matter() {
    fn check<L: Learner<Target = f64>>(scaled: L, in_own_units: impl Fn(f64) -> L) {
        let data = sample_quantities(60);
        let plain = in_own_units(data.target().std(0.0)).fit(&data).unwrap();
        let expected = plain.predict(&data).unwrap().to_vec();
        for factor in [1e-170, 1.0, 3e5, 1e170] {
            let moved: Dataset<f64> = data.with_target((data.target() + 40.0) * factor).unwrap();
            let predicted = scaled.fit(&moved).unwrap().predict(&data).unwrap();
            assert_close(&(predicted / factor - 40.0), &expected, 1e-6);
        }
    }
    let kernel = KernelSvr::new().tolerance(1e-9);
    check(kernel.clone().scale_target(true), |spread| {
        kernel.clone().c(spread).epsilon(0.1 * spread)
    });
    check(LinearSvr::new().scale_target(true), |spread| {
        LinearSvr::new().c(spread).epsilon(0.1 * spread)
    });
}

#[test]
fn a_fit_that_the_targets_units_flatten_says_so() {
    fn check(learner: impl Learner<Target = f64, Model: Validate>) {
        let data = sample_quantities(50);
        let fit = |factor: f64| {
            let model = learner.fit(&data.with_target(data.target() * factor).unwrap());
            let model = model.unwrap();
            assert_eq!(model.validate(), Ok(()));
            assert!(model.report().converged() && model.predict(&data).is_ok());
            model.report().findings().to_vec()
        };
        for (factor, advice) in [
            (1e-3, "::epsilon"),
            (1e-170, "::epsilon"),
            (1e5, "::c`"),
            (1e170, "::c`"),
        ] {
            let findings = fit(factor);
            assert_eq!(findings[0].code, FindingCode::HighBias);
            assert!(findings[0].message.contains(advice), "{findings:?}");
        }
        assert_eq!([fit(1.0), fit(0.0)].concat(), []);
    }
    check(KernelSvr::new());
    check(LinearSvr::new());
}

#[test]
fn bad_settings_are_refused_and_an_early_stop_is_reported() {
    let data = sample_quantities(50);
    assert!(KernelSvr::new().epsilon(-1.0).fit(&data).is_err());
    assert!(LinearSvr::new().lambda(0.0).fit(&data).is_err());
    let kernel = KernelSvr::new().max_iterations(3).fit(&data).unwrap();
    let line = LinearSvr::new().max_iterations(1).fit(&data).unwrap();
    assert!(!kernel.report().converged() && !line.report().converged());
}

#[test]
fn a_margin_score_is_the_least_of_a_classs_decision_values() {
    let data = sample_classes(60, &[-0.5, 0.5]);
    let learner = KernelSvm::new().gamma(0.3).tolerance(1e-9);
    let against = |other: u32| {
        let codes = data.target().codes();
        let rows: Vec<usize> = (0..60)
            .filter(|&row| [0, other].contains(&codes[row]))
            .collect();
        let pair = learner.fit(&data.select_rows(&rows).unwrap()).unwrap();
        pair.score_of(&data, "0").unwrap()
    };
    let pairs = against(1).into_iter().zip(against(2));
    let expected: Vec<f64> = pairs.map(|(first, second)| first.min(second)).collect();
    let model = learner.clone().margin_scores(true).fit(&data).unwrap();
    assert_close(&model.score_of(&data, "0").unwrap(), &expected, 1e-7);
}
