use aula_base::ndarray::array;
use aula_base::{Error, FindingCode, Learner, Model};
use aula_models::{LinearSvm, LinearSvmModel};

use crate::*;

fn cost(model: &LinearSvmModel, data: &Dataset<Class>, c: f64) -> f64 {
    0.5 * model.margin().unwrap().powi(-2)
        + c * data.total_weight() * model.mean_loss(data).unwrap()
}

#[test]
fn any_shape_scale_and_penalty_reaches_a_cost_that_no_nudge_lowers() {
    let shapes = [
        (6, 2),
        (40, 3),
        (300, 12),
        (20, 45),
        (6_000, 4),
        (2_000, 30),
    ];
    for seed in 0..108 {
        let c = [1e-3, 1.0, 1e4][seed as usize / 6 % 3];
        let decades = [0.0, 9.0][seed as usize / 18 % 2];
        let data = awkward_classes(seed, shapes[seed as usize % 6], 2, decades);
        let model = LinearSvm::new().c(c).fit(&data).unwrap();
        assert!(
            model.report().converged(),
            "seed {seed}: gap {:?}",
            model.report().stopping_measure()
        );
        let lowest = cost(&model, &data, c);
        let mut random = Random::new(seed);
        for size in [1e-2, 1e-4, 1e-6] {
            let mut nudged = flat_all(model.equations())
                .into_iter()
                .map(|value| value * (1.0 + size * random.normal()));
            let other =
                LinearSvmModel::from_weights(nudged.next().unwrap(), nudged, ["0", "1"]).unwrap();
            // The margins themselves are rounded, and C multiplies that.
            assert!(
                cost(&other, &data, c) >= lowest * (1.0 - 1e-8) - 1e-10 * c,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn working_near_the_margin_gives_the_answer_of_all_the_rows() {
    let small = awkward_classes(3, (400, 5), 2, 2.0);
    let repeated = small
        .select_rows(&(0..20_000).map(|row| row % 400).collect::<Vec<_>>())
        .unwrap();
    let weighted = small.with_weights(vec![50.0; 400]).unwrap();
    let fit = |data: &Dataset<Class>| flat_all(LinearSvm::new().fit(data).unwrap().equations());
    assert_close(
        &fit(&repeated),
        &fit(&weighted),
        1e-7,
        "repeats and weights",
    );
}

#[test]
fn rare_positives_inside_the_other_class_give_no_weights() {
    let data = awkward_classes(4, (8_000, 3), 2, 0.0);
    let data = data
        .with_target((0..8_000).map(|row| row % 100 == 0).collect())
        .unwrap();
    let model = LinearSvm::new().fit(&data).unwrap();
    assert!(model.report().converged());
    assert_close(
        &flat_all(model.equations()),
        &[-1.0, 0.0, 0.0, 0.0],
        1e-7,
        "always the common class",
    );
}

#[test]
fn the_hard_margin_bisects_the_nearest_points_in_any_units() {
    for unit in [1e-6, 1.0, 1e6] {
        let x = array![[0.0, 0.0], [3.0, 4.0], [-2.0, 0.0], [9.0, 9.0]] * unit;
        let data = Dataset::classification(x, [0, 1, 0, 1]).unwrap();
        let model = LinearSvm::new().hard_margin().fit(&data).unwrap();
        let found = [
            model.intercept().unwrap(),
            model.weights().unwrap()[0] * unit,
            model.margin().unwrap() / unit,
        ];
        assert_close(&found, &[-1.0, 6.0 / 25.0, 2.5], 1e-8, unit);
        assert_eq!(model.support_rows(&data).unwrap(), [0, 1]);
    }
}

#[test]
fn a_hard_margin_takes_the_narrowest_gap_and_refuses_an_overlap() {
    let fit = |x: &[f64]| {
        LinearSvm::new()
            .hard_margin()
            .fit(&Dataset::classification(column(x), [0, 0, 1, 1]).unwrap())
    };
    assert_close(
        &[fit(&[0.0, 1.0, 1.000_001, 2.0]).unwrap().margin().unwrap() * 2e6],
        &[1.0],
        1e-6,
        "gap",
    );
    assert_eq!(fit(&[0.0, 1.0, 1.0, 2.0]).unwrap_err(), Error::NotSeparable);
    assert_eq!(
        LinearSvm::new()
            .hard_margin()
            .fit(&classes("tall", "binary"))
            .unwrap_err(),
        Error::NotSeparable
    );
}

#[test]
fn large_values_with_a_large_or_no_penalty_limit_are_solved() {
    let data = Dataset::classification(column(&[1e4, 2e4, 3e4, 4e4, 5e4, 6e4]), [0, 1, 0, 1, 0, 1])
        .unwrap();
    for c in [1e3, f64::INFINITY] {
        let model = LinearSvm::new().c(c).fit(&data).unwrap();
        // The line through (10,000, −1) and (60,000, 1) loses 1.6 + 0.8 + 0.8 + 1.6.
        assert_close(&[model.mean_loss(&data).unwrap()], &[0.8], 1e-9, c);
        assert!(model.report().converged());
    }
}

#[test]
fn running_out_of_iterations_is_reported() {
    let model = LinearSvm::new()
        .max_iterations(2)
        .fit(&classes("tall", "binary"))
        .unwrap();
    assert!(model.report().has(FindingCode::NotConverged));
}
