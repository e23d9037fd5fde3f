use aula_base::{Classifier, Dataset, FindingCode, Learner, Model};
use aula_models::{Kernel, KernelRidge, KernelSvm};
use ndarray::{Array1, array};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::*;

fn kernel(case: &Value) -> Kernel {
    match case["kernel"].as_str().unwrap() {
        "linear" => Kernel::Linear,
        "poly" => Kernel::Polynomial {
            degree: count(&case["degree"]) as u32,
            coef0: number(&case["coef0"]),
        },
        _ => Kernel::Rbf,
    }
}

fn svm(case: &Value) -> KernelSvm {
    let weights = case["second_class_weight"]
        .as_f64()
        .map(|weight| ("1", weight));
    let learner = KernelSvm::new()
        .kernel(kernel(case))
        .c(number(&case["c"]))
        .class_weights(weights);
    case["gamma"]
        .as_f64()
        .into_iter()
        .fold(learner, KernelSvm::gamma)
}

#[test]
fn the_default_svm_reaches_scikit_learns_dual_objective_and_classes() {
    for case in cases("svm")
        .iter()
        .filter(|case| case["dual_objective"].is_number())
    {
        let model = svm(case).fit(&classes(case)).unwrap();
        assert!(model.report().converged());
        assert_close(
            [&model.dual_objective()],
            &[number(&case["dual_objective"])],
            1e-5,
        );
        assert_close(
            model.report().costs().last(),
            &[-model.dual_objective()],
            1e-9,
        );
        for (vector, &row) in model
            .support_vectors()
            .rows()
            .into_iter()
            .zip(model.support_rows())
        {
            assert_eq!(vector, classes(case).values().row(row));
        }
        let predicted = model.predict(new_rows(case)).unwrap();
        for (&code, score) in predicted.codes().iter().zip(numbers(&case["scores"])) {
            assert!(score.abs() < 0.01 || (code == 1) == (score > 0.0));
        }
    }
}

#[test]
fn a_tight_svm_has_scikit_learns_scores() {
    for case in cases("svm") {
        let model = svm(case).tolerance(1e-8).fit(&classes(case)).unwrap();
        let (scores, expected) = (
            model.scores(new_rows(case)).unwrap(),
            numbers(&case["scores"]),
        );
        // scikit-learn rounds its kernel values to single precision.
        if scores.ncols() == 2 {
            assert_close(scores.column(1), &expected, 1e-4);
            assert_eq!(model.n_support_vectors(), count(&case["n_support_vectors"]));
        } else {
            assert_close(&scores, &expected, 1e-4);
        }
        let predicted = model.predict(new_rows(case)).unwrap();
        assert_eq!(
            predicted
                .codes()
                .iter()
                .map(|&code| f64::from(code))
                .collect::<Vec<_>>(),
            numbers(&case["classes"])
        );
    }
}

#[test]
fn two_points_give_the_solution_worked_by_hand() {
    // The margin is 1, so w = 1, α = ½ each and the objective is ½.
    let data = Dataset::classification(
        array![[7.0], [5.0], [3.0], [5.0]],
        ["yes", "yes", "no", "yes"],
    )
    .unwrap();
    let model = KernelSvm::new()
        .kernel(Kernel::Linear)
        .c(100.0)
        .fit(&data)
        .unwrap();
    assert_eq!(model.support_vectors(), array![[3.0], [5.0]]);
    assert_eq!(model.support_rows(), [2, 1, 3]);
    assert_close(model.machines()[0].dual_coefficients(), &[-0.5, 0.5], 1e-12);
    assert_close([&model.dual_objective()], &[0.5], 1e-12);
    assert_close(
        &model.score_of(array![[4.0], [10.0]], "yes").unwrap(),
        &[0.0, 6.0],
        1e-12,
    );
}

#[test]
fn the_cache_size_does_not_change_the_answer() {
    let data = classes(&json!({"rows": 1200, "columns": 70, "cuts": [0.0]}));
    let objective = |size| {
        KernelSvm::new()
            .c(20.0)
            .tolerance(1e-7)
            .cache_megabytes(size)
            .fit(&data)
            .unwrap()
            .dual_objective()
    };
    assert_close(&[objective(0), objective(1)], &[objective(200); 2], 1e-10);
}

#[test]
fn the_iteration_limit_is_reported() {
    let model = KernelSvm::new()
        .max_iterations(5)
        .fit(&sample_classes(900, &[0.0]))
        .unwrap();
    assert!(model.report().has(FindingCode::NotConverged));
    assert!(model.report().stopping_measure() > Some(1e-3));
    assert!(model.n_support_vectors() <= 10);
}

#[test]
fn lambda_is_another_spelling_of_c() {
    let data = sample_classes(64, &[0.0]);
    assert_eq!(
        KernelSvm::new().lambda(1.0 / 256.0).fit(&data),
        KernelSvm::new().c(2.0).fit(&data)
    );
}

#[test]
fn rows_that_differ_only_in_class_cancel() {
    let data = Dataset::classification(array![[1.0], [1.0], [1.0]], ["no", "no", "yes"]).unwrap();
    let model = KernelSvm::new().fit(&data).unwrap();
    assert_close(
        &model.score_of(array![[1.0]], "yes").unwrap(),
        &[-1.0],
        1e-12,
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    /// A duality gap of 0 proves the optimum without another solver.
    #[test]
    fn the_primal_cost_meets_the_dual(n_rows in 20..1300usize, log_c in -2.0..2.0, gamma in 0.05..2.0, cut in -1.0..1.0) {
let data = sample_classes(n_rows, &[cut]);
let c = 10_f64.powf(log_c);
        let model = KernelSvm::new().c(c).gamma(gamma).tolerance(1e-9).fit(&data).unwrap();
        let signs = data.target().indicator("1").unwrap() * 2.0 - 1.0;
        let hinge = (signs * model.score_of(&data, "1").unwrap()).mapv(|margin| (1.0 - margin).max(0.0)).sum();
        let machine = &model.machines()[0];
        let coefficients = Array1::from(machine.dual_coefficients().to_vec());
        let norm = coefficients.dot(&(model.score_of(model.support_vectors(), "1").unwrap() - machine.intercept()));
        assert_close([&(norm / 2.0 + c * hinge)], &[model.dual_objective()], 1e-7);
        prop_assert!(coefficients.sum().abs() < 1e-9 && coefficients.iter().all(|each| each.abs() <= c));
    }
}

#[test]
fn kernel_ridge_equals_scikit_learns() {
    for case in cases("kernel_ridge") {
        let learner = KernelRidge::new()
            .kernel(kernel(case))
            .alpha(number(&case["alpha"]));
        let model = case["gamma"]
            .as_f64()
            .into_iter()
            .fold(learner, KernelRidge::gamma)
            .fit(&quantities(case))
            .unwrap();
        assert_close(
            &model.predict(new_rows(case)).unwrap(),
            &numbers(&case["outputs"]),
            1e-9,
        );
    }
}

#[test]
fn linear_kernel_ridge_with_an_intercept_is_ridge_even_on_timestamps() {
    // Centred, Σx² = 2 and Σxy = 4, so the slope is 4 / (2 + α) = 1.
    let data =
        Dataset::regression(array![[0.0], [1.0], [2.0]] + 1.7e9, array![1.0, 3.0, 5.0]).unwrap();
    let model = KernelRidge::new()
        .alpha(2.0)
        .intercept(true)
        .fit(&data)
        .unwrap();
    assert_close(
        &model.predict(array![[1.0], [11.0]] + 1.7e9).unwrap(),
        &[3.0, 13.0],
        1e-12,
    );
}

#[test]
fn weights_that_add_up_to_a_population_take_few_steps_to_the_optimum() {
    const WEIGHT: f64 = 2e5;
    let data = sample_classes(300, &[0.0]);
    // Two columns alone leave the classes mixed, so that many variables have to climb to their bounds.
    let data = data
        .with_features(data.features().select_columns(&[0, 1]).unwrap())
        .unwrap();
    let data = data.with_weights(vec![WEIGHT; 300]).unwrap();
    let model = KernelSvm::new()
        .max_iterations(1_000_000)
        .fit(&data)
        .unwrap();
    assert!(model.report().converged());

    let signs = data.target().indicator("1").unwrap() * 2.0 - 1.0;
    let margins = signs * model.score_of(&data, "1").unwrap();
    let hinge = margins.mapv(|margin| (1.0 - margin).max(0.0)).sum();
    let machine = &model.machines()[0];
    let kernel_part = model.score_of(model.support_vectors(), "1").unwrap() - machine.intercept();
    let norm = Array1::from(machine.dual_coefficients().to_vec()).dot(&kernel_part);
    assert_close(
        [&(norm / 2.0 + WEIGHT * hinge)],
        &[model.dual_objective()],
        1e-4,
    );
}
