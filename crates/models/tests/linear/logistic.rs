use aula_base::ndarray::{Axis, array, concatenate};
use aula_base::{Classifier, FindingCode, Learner, Model};
use aula_models::{LogisticModel, LogisticRegression, hypotheses, losses};

use crate::*;

/// At the minimum the errors sum to 0, and their pull on each weight equals the penalty's.
#[track_caller]
fn assert_stationary(model: &LogisticModel, data: &Dataset<Class>, c: f64, context: &str) {
    assert!(
        model.report().converged(),
        "{context}: {:?}",
        model.report().findings()
    );
    let centred = &data.values() - &data.values().mean_axis(Axis(0)).unwrap();
    let spreads = centred.std_axis(Axis(0), 0.0);
    let n = data.n_rows() as f64;
    for (class, equation) in model.equations() {
        let errors =
            data.target().indicator(class).unwrap() - model.probability_of(data, class).unwrap();
        let imbalance = (centred.t().dot(&errors) - Array1::from(equation.weights().to_vec()) / c)
            / &spreads
            / n;
        assert!(
            imbalance
                .iter()
                .chain([&(errors.sum() / n)])
                .all(|slope| slope.abs() < 1e-6),
            "{context}: {imbalance}"
        );
    }
}

#[test]
fn any_shape_scale_and_penalty_reaches_the_minimum() {
    let shapes = [(6, 2), (40, 3), (300, 12), (20, 45), (9_000, 4), (700, 260)];
    for seed in 0..72 {
        let shape = shapes[seed as usize % 6];
        let n_classes = if seed % 5 == 0 { 4 } else { 2 };
        let c = [1e-3, 1.0, 1e4][seed as usize / 6 % 3];
        let decades = [0.0, 9.0][seed as usize / 18 % 2];
        let data = awkward_classes(seed, shape, n_classes, decades);
        assert_stationary(
            &LogisticRegression::new().c(c).fit(&data).unwrap(),
            &data,
            c,
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn a_costly_hessian_that_leaves_out_faint_rows_reaches_the_minimum() {
    let data = awkward_classes(2, (2_500, 260), 2, 3.0);
    for c in [1.0, 1e4] {
        assert_stationary(
            &LogisticRegression::new().c(c).fit(&data).unwrap(),
            &data,
            c,
            &format!("C = {c}"),
        );
    }
}

#[test]
fn rare_values_that_a_sample_would_miss_are_fitted() {
    let data = awkward_classes(1, (40_000, 3), 2, 0.0);
    let mut x = concatenate![Axis(1), data.values(), Array2::zeros((40_000, 1))];
    for row in 1..30 {
        x[[row * 1_001, 3]] = 1.0;
    }
    x[[777, 0]] = 99_999_999.0;
    x[[778, 1]] = -99_999.0;
    let data = data.with_features(x).unwrap();
    for c in [1.0, f64::INFINITY] {
        assert_stationary(
            &LogisticRegression::new().c(c).fit(&data).unwrap(),
            &data,
            c,
            "rare values",
        );
    }
}

#[test]
fn a_two_by_two_table_gives_its_log_odds() {
    let data = Dataset::classification(column(&[0.0, 0.0, 1.0, 1.0]), [0, 1, 0, 1]).unwrap();
    let model = LogisticRegression::new()
        .no_penalty()
        .fit(&data.with_weights(vec![30.0, 10.0, 5.0, 20.0]).unwrap())
        .unwrap();
    assert_close(
        &flat_all(model.equations()),
        &[(1.0f64 / 3.0).ln(), 12f64.ln()],
        1e-12,
        "odds of 1/3 and 4",
    );
}

#[test]
fn complete_and_partial_separation_are_told_apart_and_name_their_columns() {
    let finding = |data: &Dataset<Class>| {
        let model = LogisticRegression::new().no_penalty().fit(data).unwrap();
        assert!(!model.report().converged() && model.inference(data).is_err());
        model
            .report()
            .findings()
            .iter()
            .find(|finding| finding.code == FindingCode::Separation)
            .unwrap()
            .clone()
    };
    for labels in [[0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2]] {
        let data =
            Dataset::classification(column(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), labels).unwrap();
        assert!(finding(&data).message.starts_with("Complete"));
    }
    let tied = Dataset::classification(column(&[1.0, 2.0, 3.0, 3.0, 4.0, 5.0]), [0, 0, 0, 1, 1, 1])
        .unwrap();
    assert!(finding(&tied).message.starts_with("Partial"));

    for (target, n_rows) in [("binary", 90), ("three", 90), ("binary", 45_000)] {
        let data = classes("tall", target)
            .select_rows(&(0..n_rows).map(|row| row % 90).collect::<Vec<_>>())
            .unwrap();
        let flag = Array2::from_shape_fn((n_rows, 1), |(row, _)| {
            f64::from(row < 20 && data.target().codes()[row] == 1)
        });
        let found = finding(
            &data
                .with_features(concatenate![Axis(1), data.values(), flag])
                .unwrap(),
        );
        assert!(
            found.message.starts_with("Partial") && found.columns == ["x5"],
            "{found}"
        );
    }
}

#[test]
fn a_narrow_overlap_is_not_separation() {
    let x: Vec<f64> = (0..200).map(f64::from).collect();
    let labels: Vec<bool> = (0..200).map(|row| row == 99 || row > 100).collect();
    let data = Dataset::classification(column(&x), labels).unwrap();
    assert_stationary(
        &LogisticRegression::new().no_penalty().fit(&data).unwrap(),
        &data,
        f64::INFINITY,
        "overlap",
    );
}

#[test]
fn a_repeated_column_shares_its_weight() {
    let data = classes("tall", "binary");
    let alone = LogisticRegression::new().no_penalty().fit(&data).unwrap();
    let repeated = data
        .with_features(data.values().select(Axis(1), &[0, 1, 2, 3, 0]))
        .unwrap();
    let model = LogisticRegression::new()
        .no_penalty()
        .fit(&repeated)
        .unwrap();
    let [first, second, third, fourth] = alone.weights().unwrap().try_into().unwrap();
    assert_close(
        model.weights().unwrap(),
        &[first / 2.0, second, third, fourth, first / 2.0],
        1e-9,
        "halves",
    );
    assert_eq!(model.report().findings()[0].columns, ["x1", "x5"]);
}

#[test]
fn running_out_of_iterations_is_reported() {
    let model = LogisticRegression::new()
        .max_iterations(1)
        .fit(&aula_data::breast_cancer())
        .unwrap();
    assert!(model.report().has(FindingCode::NotConverged));
}

#[test]
fn given_weights_predict_by_the_formula() {
    let model = LogisticModel::from_weights(-2.0, [0.5], ["no", "yes"]).unwrap();
    let data = Dataset::classification(array![[4.0], [6.0]], ["no", "yes"]).unwrap();
    assert_close(
        &model.probability_of(&data, "yes").unwrap().to_vec(),
        &[0.5, 0.731_058_578_630_004_9],
        1e-15,
        "σ",
    );
    assert_eq!(
        model.predict(&data).unwrap().get(0),
        Some("yes"),
        "a tie is positive"
    );
    assert_close(
        &[
            model.mean_loss(&data).unwrap(),
            model.boundary(0.5).unwrap(),
        ],
        &[0.503_204_434_039_084, 4.0],
        1e-14,
        "cost",
    );
}

#[test]
fn the_hypotheses_and_losses_match_their_formulas() {
    use std::f64::consts::LN_2;
    let hypotheses = [
        hypotheses::logistic(LN_2),
        hypotheses::step(0.0),
        hypotheses::arctangent(1.0),
        hypotheses::log_odds(0.2),
    ];
    assert_close(
        &hypotheses,
        &[2.0 / 3.0, 1.0, 0.75, -2.0 * LN_2],
        1e-15,
        "hypotheses",
    );
    let losses = [
        losses::squared(1.0, 4.0),
        losses::cross_entropy(0.0, 0.75),
        losses::cross_entropy(1.0, 1.0),
        losses::logistic(-1e4),
        losses::hinge(0.25),
        losses::zero_one(-0.1),
    ];
    assert_close(
        &losses,
        &[9.0, 2.0 * LN_2, 0.0, 1e4, 0.75, 1.0],
        1e-15,
        "losses",
    );
}

#[test]
fn many_classes_with_no_penalty_give_each_groups_shares() {
    // With one column of 0 and 1, the best probabilities are the classes' shares within each of the two groups.
    const N_CLASSES: usize = 100;
    let count = |group: usize, class: usize| (1 + (class + 3 * group) % (4 + group)) as f64;
    let rows = 0..2 * N_CLASSES;
    let x: Vec<f64> = rows.clone().map(|row| (row % 2) as f64).collect();
    let labels: Vec<usize> = rows.clone().map(|row| row / 2).collect();
    let counts: Vec<f64> = rows.map(|row| count(row % 2, row / 2)).collect();
    let data = Dataset::classification(column(&x), labels)
        .unwrap()
        .with_weights(counts)
        .unwrap();
    let model = LogisticRegression::new().no_penalty().fit(&data).unwrap();
    assert!(model.report().converged());
    let probabilities = model.probabilities(column(&[0.0, 1.0])).unwrap();
    for (group, total) in [(0, 250.0), (1, 300.0)] {
        let shares: Vec<f64> = (0..N_CLASSES)
            .map(|class| count(group, class) / total)
            .collect();
        assert_close(&probabilities.row(group).to_vec(), &shares, 1e-10, group);
    }
}

#[test]
fn the_scale_of_the_weights_does_not_change_the_steps_taken() {
    let data = awkward_classes(5, (9_000, 3), 2, 1.0);
    let costs = |scale: f64| {
        let weights: Vec<f64> = (0..9_000)
            .map(|row| scale * f64::from(1 + row % 3))
            .collect();
        let data = data.clone().with_weights(weights).unwrap();
        let logistic = LogisticRegression::new().lambda(0.01).fit(&data).unwrap();
        let svm = aula_models::LinearSvm::new()
            .lambda(0.01)
            .fit(&data)
            .unwrap();
        [logistic.report().costs(), svm.report().costs()].concat()
    };
    for scale in [2f64.powi(-20), 2f64.powi(20)] {
        assert_close(&costs(scale), &costs(1.0), 1e-9, scale);
    }
}
