//! The quick searches of forests, their SHAP values, and their packed form.

use aula_base::{Classifier, Dataset, Learner, Model, Validate};
use aula_boosting::packed::{compress, decompress};
use aula_models::*;
use ndarray::{Array1, Array2, Axis};
use serde_json::json;

use crate::common::*;

#[test]
fn extra_trees_fit_their_rows_even_among_constant_columns() {
    let data = classes(&json!({"rows": 300, "columns": 30, "cuts": [-0.5, 0.0, 0.5]}));
    let mostly_zeros = Array2::from_shape_fn((300, 30), |(row, column)| {
        let cell = data.values()[[row, column]];
        if column == 0 || cell > 2.0 { cell } else { 0.0 }
    });
    let data = data.with_features(mostly_zeros).unwrap();
    for impurity in [Impurity::Gini, Impurity::Entropy] {
        let learner = ExtraTreesClassifier::new()
            .trees(1)
            .impurity(impurity)
            .max_features(MaxFeatures::Count(1));
        assert_eq!(
            &learner.fit(&data).unwrap().predict(&data).unwrap(),
            data.target()
        );
    }
}

#[test]
fn rounded_thresholds_part_neighbouring_floats_and_extreme_values() {
    let cells = [
        f64::MIN,
        -1.0,
        -5e-324,
        0.0,
        5e-324,
        1.0,
        1_f64.next_up(),
        1e308,
        f64::MAX,
    ];
    let values = Array2::from_shape_fn((9 * 30, 1), |(row, _)| cells[row % 9]);
    let data = Dataset::regression(
        values,
        Array1::from_shape_fn(9 * 30, |row| (row % 9) as f64),
    )
    .unwrap();
    let forest = RandomForestRegressor::new().trees(1).fit(&data).unwrap();
    let extra = ExtraTreesRegressor::new().trees(1).fit(&data).unwrap();
    assert_eq!(&forest.predict(&data).unwrap(), data.target());
    assert_eq!(&extra.predict(&data).unwrap(), data.target());
}

#[test]
fn a_forest_resolves_far_more_steps_than_a_node_has_bins() {
    let values = Array2::from_shape_fn((5000, 1), |(row, _)| row as f64);
    let data = Dataset::regression(&values, values.column(0).to_owned()).unwrap();
    let predicted = RandomForestRegressor::new()
        .trees(5)
        .fit(&data)
        .unwrap()
        .predict(&data)
        .unwrap();
    // With 256 fixed bins, the mean error would be 5.
    assert!((predicted - data.target()).abs().mean().unwrap() < 1.0);
}

#[test]
fn a_stump_of_a_forest_finds_the_column_that_parts_many_classes() {
    let values = Array2::from_shape_fn((600, 3), |(row, column)| (row % [7, 6, 11][column]) as f64);
    let class = |row: usize| if row % 6 < 4 { row / 300 } else { 2 };
    let data =
        Dataset::classification(values, aula_base::Labels::new((0..600).map(class))).unwrap();
    for impurity in [Impurity::Gini, Impurity::Entropy] {
        let learner = RandomForestClassifier::new()
            .trees(4)
            .max_depth(1)
            .impurity(impurity);
        let model = learner.max_features(MaxFeatures::All).fit(&data).unwrap();
        let expected: Vec<f64> = (0..600).map(|row| f64::from(class(row) == 2)).collect();
        assert_close(&model.probability_of(&data, "2").unwrap(), &expected, 0.0);
    }
}

#[test]
fn no_leaf_of_an_extra_tree_is_lighter_than_the_minimum() {
    let data = sample_quantities(400);
    let model = ExtraTreesRegressor::new()
        .trees(1)
        .min_leaf(15)
        .fit(&data)
        .unwrap();
    let mut predicted = model.predict(&data).unwrap().to_vec();
    predicted.sort_by(f64::total_cmp);
    let sizes: Vec<usize> = predicted
        .chunk_by(|a, b| a == b)
        .map(<[f64]>::len)
        .collect();
    assert!(
        sizes.len() > 10 && sizes.iter().all(|&size| size >= 15),
        "{sizes:?}"
    );
}

#[test]
fn the_shap_values_of_deep_trees_add_up_to_the_prediction() {
    let case = json!({"rows": 400, "columns": 24, "cuts": [-0.5, 0.5], "weighted": true});
    let totals = |explained: Contributions| explained.values.sum_axis(Axis(1)) + explained.base;
    let rows = new_rows(&case);
    let model = ExtraTreesRegressor::new()
        .trees(3)
        .fit(&quantities(&case))
        .unwrap();
    assert_close(
        &totals(model.contributions(&rows).unwrap()),
        &model.predict(&rows).unwrap().to_vec(),
        1e-10,
    );
    let model = RandomForestClassifier::new()
        .trees(3)
        .fit(&classes(&case))
        .unwrap();
    let probabilities = model.probability_of(&rows, "1").unwrap().to_vec();
    assert_close(
        &totals(model.contributions(&rows, "1").unwrap()),
        &probabilities,
        1e-10,
    );
}

#[test]
fn a_saved_forest_takes_a_few_bytes_a_leaf() {
    let model = RandomForestRegressor::new()
        .trees(30)
        .fit(&sample_quantities(1000))
        .unwrap();
    let file = serde_json::to_string(&model).unwrap();
    // Format 1 took over 50.
    assert!(file.len() < 7 * model.n_leaves(), "{}", file.len());
    assert_eq!(
        serde_json::from_str::<RandomForestRegressorModel>(&file).unwrap(),
        model
    );
}

#[test]
fn damaged_packed_trees_are_refused_or_harmless() {
    let data = sample_classes(24, &[-0.5, 0.5]);
    let mut file = json!(
        RandomForestClassifier::new()
            .trees(2)
            .max_depth(3)
            .fit(&data)
            .unwrap()
    );
    let bytes = decompress(file["ensemble"]["trees"].as_str().unwrap()).unwrap();
    let mut n_refused = 0;
    for at in 0..bytes.len() {
        for other in [0, 1, 255] {
            file["ensemble"]["trees"] = json!(compress(
                &[&bytes[..at], &[other], &bytes[at + 1..]].concat()
            ));
            match serde_json::from_value::<RandomForestClassifierModel>(file.clone()) {
                Ok(model) if model.validate().is_ok() => {
                    assert!(model.probabilities(&data).is_ok());
                    drop(model.contributions(&data, "0"));
                }
                Ok(_) | Err(_) => n_refused += 1,
            }
        }
    }
    assert!(n_refused > 0);
}

#[test]
fn small_nodes_of_a_large_table_read_the_right_cells() {
    let data = sample_classes(5000, &[0.0]);
    let extra = ExtraTreesClassifier::new().trees(1).fit(&data).unwrap();
    assert_eq!(&extra.predict(&data).unwrap(), data.target());
    // A bootstrap sample holds 63% of the rows, and chance alone gets half of the others right.
    let forest = RandomForestClassifier::new().trees(1).fit(&data).unwrap();
    let predicted = forest.predict(&data).unwrap();
    let n_right = predicted
        .iter()
        .zip(data.target().iter())
        .filter(|(a, b)| a == b)
        .count();
    assert!(n_right > 4400, "{n_right}");
}
