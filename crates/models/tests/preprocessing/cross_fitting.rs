use aula_base::{Learner, Pipeline, Random, Target, Transform, Transformer};
use aula_models::{
    ByColumn, LinearRegression, LogisticRegression, OutOfFoldScore, StandardScaler, TargetEncoder,
};

use crate::*;

/// There are as many groups as folds, so each fold is one group.
fn grouped<T: Target>(data: Dataset<T>) -> Dataset<T> {
    let groups: Vec<u8> = parsed(&FIXTURES["table"]["group"]);
    data.with_groups(groups).unwrap()
}

fn check_encoding<T: Target>(encoder: TargetEncoder, data: Dataset<T>, expected: &Value) {
    let (fitted, cross_fitted) = encoder.fit_transform(&grouped(data)).unwrap();
    let new_rows = category("town", 7, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, f64::NAN]);
    let encodings = fitted.transform(new_rows).unwrap();
    assert_close(encodings.values(), &matrix(&expected["encodings"]), 1e-13);
    let expected = matrix(&expected["cross_fitted"]);
    assert_close(cross_fitted.values(), &expected, 1e-13);
}

#[test]
fn target_encoding_agrees_with_scikit_learn() {
    let expected = &FIXTURES["target_encoding"];
    let quantities = with_quantity(table_category());
    check_encoding(
        TargetEncoder::new(),
        quantities.clone(),
        &expected["quantity"],
    );
    for target in ["two", "three"] {
        let classes = with_classes(table_category(), target);
        check_encoding(TargetEncoder::new(), classes, &expected[target]);
    }
    let smoothed = TargetEncoder::new().smoothing(10.0);
    check_encoding(smoothed, quantities, &FIXTURES["smoothed_target_encoding"]);
}

#[test]
fn out_of_fold_scores_agree_with_scikit_learn() {
    let expected = &FIXTURES["out_of_fold_scores"];
    let quantities = grouped(with_quantity(table_numbers()));
    let scorer = OutOfFoldScore::new(LinearRegression::new());
    let (_, scores) = scorer.fit_transform(&quantities).unwrap();
    assert_close(scores.values(), &matrix(&expected["quantity"]), 1e-10);

    let scorer = OutOfFoldScore::new(LogisticRegression::new());
    for target in ["two", "three"] {
        let classes = grouped(with_classes(table_numbers(), target));
        let (_, scores) = scorer.fit_transform(&classes).unwrap();
        assert_close(scores.values(), &matrix(&expected[target]), 1e-5);
    }
    assert_refused(scorer.fit(&quantities), "no target of the kind");
}

#[test]
fn no_row_sees_its_own_target_inside_any_wrapper() {
    let data = with_quantity(table_category());
    let steps = (
        Some(ByColumn::new("town", TargetEncoder::new()).and("town", None::<StandardScaler>)),
        None::<StandardScaler>,
    );
    let encoded = |data: &Dataset<f64>| steps.fit_transform(data).unwrap().1.values().to_owned();
    let before = encoded(&data);
    for row in 0..data.n_rows() {
        let mut target = data.target().clone();
        target[row] += 1_000.0;
        let after = encoded(&data.with_target(target).unwrap());
        assert_eq!(after[[row, 0]], before[[row, 0]]);
        assert_ne!(after.column(0), before.column(0));
    }
}

#[test]
fn an_id_gives_a_learner_nothing_to_fit() {
    let mut random = Random::new(1);
    let codes: Vec<f64> = (0..300).map(f64::from).collect();
    let noise: Vec<f64> = codes.iter().map(|_| random.normal()).collect();
    let data = Dataset::regression(category("id", 300, &codes), noise).unwrap();
    let pipeline = Pipeline::new(TargetEncoder::new(), aula_models::Ridge::new());
    let model = pipeline.fit(&data).unwrap();
    // Without cross-fitting the column would be the target, with a weight of 1.
    assert!(model.model().equation().weights()[0] <= 0.0);
}

#[test]
fn rows_with_times_are_encoded_from_other_stretches_of_time() {
    let data = Dataset::regression(category("town", 1, &[0.0; 4]), vec![1.0, 10.0, 3.0, 30.0]);
    let data = data.unwrap().with_times(vec![1.0, 8.0, 2.0, 9.0]).unwrap();
    let (_, encoded) = TargetEncoder::new().folds(2).fit_transform(&data).unwrap();
    let expected = aula_base::ndarray::array![[20.0], [2.0], [20.0], [2.0]];
    assert_close(encoded.values(), &expected, 1e-14);
}

#[test]
fn the_encoding_follows_the_weights_and_the_target_s_units() {
    let data = with_quantity(table_category());
    let encodings = |data: &Dataset<f64>| {
        let fitted = TargetEncoder::new().fit(data).unwrap();
        fitted
            .transform(table_category())
            .unwrap()
            .values()
            .to_owned()
    };
    let weights: Vec<f64> = (0..40).map(|row| f64::from(row % 3)).collect();
    let repeats: Vec<usize> = (0..40).flat_map(|row| vec![row; row % 3]).collect();
    let weighted = encodings(&data.clone().with_weights(weights).unwrap());
    let repeated = encodings(&data.select_rows(&repeats).unwrap());
    assert_close(weighted.view(), &repeated, 1e-13);

    for unit in [1e-170, 1e170] {
        let rescaled = encodings(&data.with_target(data.target() * unit).unwrap()) / unit;
        assert_close(rescaled.view(), &encodings(&data), 1e-13);
    }
}

#[test]
fn cross_fitting_needs_a_target_and_two_rows() {
    let encoder = TargetEncoder::new();
    assert_refused(encoder.fit(table_category()), "needs a target");
    let one_row = with_quantity(table_category()).select_rows(&[1]).unwrap();
    assert_refused(encoder.fit_transform(&one_row), "two or more rows");
}
