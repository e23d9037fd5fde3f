use aula_base::{Classifier, Dataset, Labels, Learner, Model, Validate};
use aula_models::*;
use ndarray::{Array1, Array2, array};
use serde_json::json;

use crate::common::*;

#[test]
fn shallow_trees_equal_scikit_learns() {
    for case in cases("tree") {
        let depth = count(&case["depth"]);
        let min_leaf = count(&case["min_leaf"]);
        let (outputs, importances, n_leaves, explained) = if case["cuts"].is_array() {
            let impurity = if case["criterion"] == "gini" {
                Impurity::Gini
            } else {
                Impurity::Entropy
            };
            let learner = DecisionTreeClassifier::new()
                .impurity(impurity)
                .max_depth(depth)
                .min_leaf(min_leaf);
            let model = learner.fit(&classes(case)).unwrap();
            assert_eq!(model.depth(), depth);
            (
                model.probabilities(new_rows(case)).unwrap().into_dyn(),
                model.importances().to_vec(),
                model.n_leaves(),
                model
                    .contributions(new_rows(case), model.classes().last().unwrap())
                    .unwrap(),
            )
        } else {
            let model = DecisionTreeRegressor::new()
                .max_depth(depth)
                .min_leaf(min_leaf)
                .fit(&quantities(case))
                .unwrap();
            (
                model.predict(new_rows(case)).unwrap().into_dyn(),
                model.importances().to_vec(),
                model.n_leaves(),
                model.contributions(new_rows(case)).unwrap(),
            )
        };
        assert_close(&outputs, &numbers(&case["outputs"]), 1e-12);
        assert_close(&importances, &numbers(&case["importances"]), 1e-10);
        assert_eq!(n_leaves, count(&case["leaves"]));
        let shap_values = numbers(&case["shap_values"]);
        assert_close(
            explained.values.iter().take(shap_values.len()),
            &shap_values,
            1e-10,
        );
        assert_close(&[explained.base], &[number(&case["shap_base"])], 1e-10);
    }
}

#[test]
fn a_full_tree_fits_its_rows_however_few_columns_a_split_sees() {
    let data = classes(&json!({"rows": 300, "columns": 60, "cuts": [-0.5, 0.5]}));
    for max_features in [
        MaxFeatures::Count(1),
        MaxFeatures::Sqrt,
        MaxFeatures::Fraction(0.5),
        MaxFeatures::All,
    ] {
        let model = DecisionTreeClassifier::new()
            .max_features(max_features)
            .fit(&data)
            .unwrap();
        assert_eq!(&model.predict(&data).unwrap(), data.target());
    }
}

#[test]
fn a_split_that_gains_nothing_at_first_is_still_taken() {
    let data = Dataset::classification(
        array![[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]],
        [0, 0, 1, 1],
    )
    .unwrap();
    assert_eq!(
        &DecisionTreeClassifier::new()
            .fit(&data)
            .unwrap()
            .predict(&data)
            .unwrap(),
        data.target()
    );
}

#[test]
fn neighbouring_floats_and_extreme_values_are_told_apart() {
    let cells = [
        f64::MIN,
        -1.0,
        0.0,
        5e-324,
        1.0,
        1_f64.next_up(),
        1_f64.next_up().next_up(),
        1e308,
        f64::MAX,
    ];
    let values = Array2::from_shape_fn((cells.len(), 1), |(row, _)| cells[row]);
    let data = Dataset::regression(values, Array1::range(0.0, 9.0, 1.0)).unwrap();
    assert_eq!(
        &DecisionTreeRegressor::new()
            .fit(&data)
            .unwrap()
            .predict(&data)
            .unwrap(),
        data.target()
    );
}

#[test]
fn a_target_with_a_large_offset_is_split_as_without_it() {
    let data = sample_quantities(200);
    let rounded = data.target().mapv(|value| (value * 64.0).round());
    let fit = |offset: f64| {
        let data = data.with_target::<f64>(&rounded + offset).unwrap();
        DecisionTreeRegressor::new()
            .max_depth(3)
            .fit(&data)
            .unwrap()
            .predict(&data)
            .unwrap()
            - offset
    };
    assert_close(&fit(1.7e12), &fit(0.0).to_vec(), 1e-3);
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    const ROWS: usize = 3000;
    let work = || {
        let values = Array2::from_shape_fn((ROWS, 1), |(row, _)| row as f64);
        let data =
            Dataset::classification(values, Labels::new((0..ROWS).map(|row| row % 2))).unwrap();
        let model = DecisionTreeClassifier::new().fit(&data).unwrap();
        let copy: DecisionTreeClassifierModel =
            serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
        assert_eq!(copy.depth(), ROWS - 1);
        assert_eq!(copy.to_string().lines().count(), 2 * (ROWS - 1));
        assert_eq!(&copy.predict(&data).unwrap(), data.target());
        let explained = copy.contributions(array![[7.0]], "1").unwrap();
        assert_close(&explained.values, &[0.5], 1e-9);
    };
    std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn rules_show_nesting_and_mixed_leaves() {
    let data = Dataset::classification(
        array![[1.0], [2.0], [3.0], [3.0], [4.0]],
        ["a", "a", "b", "c", "c"],
    )
    .unwrap();
    let rules = DecisionTreeClassifier::new()
        .fit(&data)
        .unwrap()
        .to_string();
    assert_eq!(
        rules,
        "if x1 <= 2.5: a\nif x1 > 2.5:\n  if x1 <= 3.5: b 50.0%, c 50.0%\n  if x1 > 3.5: c\n"
    );
}

#[test]
fn a_forest_finds_the_columns_that_matter_and_varies_with_its_seed() {
    let data = quantities(&json!({"rows": 500, "columns": 8}));
    let model = RandomForestRegressor::new().trees(20).fit(&data).unwrap();
    let (used, unused) = model.importances().split_at(4);
    assert!(
        used.iter()
            .all(|used| unused.iter().all(|unused| used > unused))
    );
    assert_ne!(
        model,
        RandomForestRegressor::new()
            .trees(20)
            .seed(1)
            .fit(&data)
            .unwrap()
    );
}

#[test]
fn a_tiny_or_huge_target_is_split_as_an_ordinary_one() {
    let data = sample_quantities(200);
    let forest = RandomForestRegressor::new().trees(3).min_leaf(10);
    let ordinary = forest.fit(&data).unwrap();
    for unit in [1e-300, 1e-170, 1e170, 1e300] {
        let scaled = data.with_target::<f64>(data.target() * unit).unwrap();
        let model = forest.fit(&scaled).unwrap();
        assert_close(
            &(model.predict(&data).unwrap() / unit),
            &ordinary.predict(&data).unwrap().to_vec(),
            1e-12,
        );
        assert_close(model.importances(), ordinary.importances(), 1e-12);
    }
}

/// A stump over one column and three classes, as format 1 holds it.
fn stump() -> serde_json::Value {
    json!({
        "schema": {"columns": [{"name": "x"}], "named": true},
        "classes": ["a", "b", "c"],
        "ensemble": {
            "trees": [{
                "columns": [0],
                "thresholds": [1.5],
                "left": [-1],
                "right": [-2],
                "leaves": [[[0, 1.0]], [[1, 0.25], [2, 0.75]]],
            }],
            "importances": [1.0],
        },
    })
}

#[test]
fn a_tree_of_format_1_is_packed_when_saved_again_but_cannot_be_explained() {
    let old: DecisionTreeClassifierModel = serde_json::from_value(stump()).unwrap();
    let file = json!(old);
    assert!(file["ensemble"]["trees"].is_string());
    let new: DecisionTreeClassifierModel = serde_json::from_value(file).unwrap();
    let rows = array![[1.5], [1.6]];
    assert_eq!(
        new.probabilities(&rows).unwrap(),
        array![[1.0, 0.0, 0.0], [0.0, 0.25, 0.75]]
    );
    let refusal = new.contributions(&rows, "a").unwrap_err().to_string();
    assert!(refusal.contains("save the model again"), "{refusal}");
}

#[test]
fn stored_shares_must_add_up_to_one() {
    let is_accepted = |file| {
        serde_json::from_value::<RandomForestClassifierModel>(file)
            .is_ok_and(|model| model.validate().is_ok())
    };
    assert!(is_accepted(stump()));
    let edits = [
        ("/trees/0/leaves/1", json!([[1, 0.75], [1, 0.75]])),
        ("/trees/0/leaves/1", json!([[1, 0.75], [2, 0.75]])),
        ("/trees/0/leaves/1", json!([[1, 0.25], [2, 0.25]])),
        ("/trees/0/leaves/1", json!([[1, -0.5], [2, 1.5]])),
        ("/importances/0", json!(1.5)),
        ("/importances/0", json!(-1.0)),
    ];
    for (place, value) in edits {
        let mut file = stump();
        *file["ensemble"].pointer_mut(place).unwrap() = value;
        assert!(!is_accepted(file.clone()), "{file}");
    }
}
