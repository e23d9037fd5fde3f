//! The usual preprocessing, on dates, text and many levels.

use aula_base::{
    Class, Classifier, Column, Dataset, DateOrder, Features, Labels, Learner, Model, Pipeline,
    Random, Schema, Transformer,
};
use aula_eval::metrics::roc_auc;
use aula_models::{DecisionTreeClassifier, LinearRegression, LogTarget, LogisticRegression, Ridge};
use aula_workflow::{AnyLearner, Fitting, Preprocessing, Savable, SavedModel};
use ndarray::{Array1, Array2, array};

use crate::assert_close;

/// A number with a gap, a date, a small category, 70 shops named by phrases, and a note that tells odd rows from even.
fn tickets(n_rows: usize) -> Features {
    let mut random = Random::new(3);
    let mut values = Array2::from_shape_fn((n_rows, 4), |(row, column)| match column {
        0 => 100.0 + 10.0 * random.normal(),
        1 => 19_000.0 + row as f64,
        2 => random.below(2) as f64,
        _ => (row / 2 % 70) as f64,
    });
    values[[1, 0]] = f64::NAN;
    let schema = Schema::new([
        Column::number("size"),
        Column::date("day", DateOrder::YearFirst),
        Column::category("plan", ["a", "b"]),
        Column::category("shop", (0..70).map(|shop| format!("old shop {shop}"))),
    ]);
    let note = |row| format!("{} {}", ["thanks", "refund"][row % 2], random.below(30));
    let notes = Features::from_texts("note", (0..n_rows).map(note)).unwrap();
    let table = Features::new(values).with_schema(schema.unwrap()).unwrap();
    Features::join(&[table, notes]).unwrap()
}

fn complaints(n_rows: usize) -> Dataset<Class> {
    let labels = Labels::new((0..n_rows).map(|row| ["no", "yes"][row % 2]));
    Dataset::classification(tickets(n_rows), labels).unwrap()
}

fn terms(recipe: Preprocessing) -> Features {
    recipe.fit_transform(&complaints(40)).unwrap().1
}

fn has(terms: &Features, name: &str) -> bool {
    terms.schema().names().contains(&name)
}

#[test]
fn each_recipe_gives_its_own_columns() {
    let dense = terms(Preprocessing::new());
    assert!(dense.sparse().is_none() && dense.n_columns() < 12);
    for name in [
        "shop (share of yes)",
        "note (score)",
        "day (weekday, sine)",
        "plan=b",
    ] {
        assert!(has(&dense, name), "{name}");
    }

    let native = terms(Preprocessing::native());
    assert!(native.column("size").unwrap()[1].is_nan());
    for name in ["shop (score)", "day (weekday)", "plan"] {
        assert!(has(&native, name), "{name}");
    }
    let for_trees = terms(Preprocessing::for_trees());
    assert!(for_trees.is_finite() && has(&for_trees, "plan=b") && has(&for_trees, "shop (score)"));

    let recipe = Preprocessing::new().sparse();
    let (_, sparse) = recipe.fit_transform(&complaints(140)).unwrap();
    assert!(sparse.sparse().is_some());
    for name in [
        "note:refund",
        "note~ref",
        "shop~old",
        "plan=a",
        "size is missing",
    ] {
        assert!(has(&sparse, name), "{name}");
    }
    assert_eq!(sparse.column("shop=old shop 3").unwrap().sum(), 2.0);
}

#[test]
fn a_narrow_table_is_the_same_in_the_sparse_recipe() {
    let narrow = tickets(40).select_columns(&[0, 2]).unwrap();
    let (usual, _) = Preprocessing::new().fit_transform(&narrow).unwrap();
    assert_eq!(Preprocessing::new().sparse().fit(&narrow).unwrap(), usual);
}

#[test]
fn robust_products_are_bounded() {
    let wild = array![[1.0], [2.0], [3.0], [f64::NAN], [4.0], [1e9]];
    let (_, terms) = Preprocessing::new()
        .robust()
        .degree(2)
        .fit_transform(wild)
        .unwrap();
    assert_eq!(terms.column("x1 is missing").unwrap().sum(), 1.0);
    assert_close(terms.column("x1^2").unwrap()[5], 9.0, 1e-9);
}

#[test]
fn every_recipe_learns_from_text_and_reloads_to_the_same_bits() {
    let (train, test) = complaints(60).split_at(40).unwrap();
    let linear = AnyLearner::from(LogisticRegression::new().c(10.0));
    let tree = AnyLearner::from(DecisionTreeClassifier::new().max_depth(1));
    for (recipe, learner) in [
        (Preprocessing::new(), &linear),
        (Preprocessing::new().sparse(), &linear),
        (Preprocessing::new().robust(), &linear),
        (Preprocessing::for_trees(), &tree),
    ] {
        let model = Pipeline::new(recipe, learner.clone()).fit(&train).unwrap();
        let scores = model.probability_of(&test, "yes").unwrap();
        assert!(roc_auc(&test, &scores, "yes").unwrap() > Some(0.95));

        let loaded = SavedModel::from_json(SavedModel::new(&model).to_json().unwrap()).unwrap();
        let loaded = loaded.model::<Class>().unwrap();
        assert_eq!(loaded.probability_of(&test, "yes").unwrap(), scores);
    }
}

#[test]
fn a_score_of_noise_has_not_seen_its_own_labels() {
    let mut random = Random::new(8);
    let notes = Features::from_texts("note", (0..100).map(|row| format!("w{row} v{}", 7 * row)));
    let labels = Labels::new((0..100).map(|_| ["no", "yes"][random.below(2)]));
    let data = Dataset::classification(notes.unwrap(), labels).unwrap();
    let (_, score) = Preprocessing::native().fit_transform(&data).unwrap();
    let score = score.column("note (score)").unwrap().to_owned();
    // The standard error of an AUC of 0.5 is 0.06 here.
    assert!(roc_auc(&data, &score, "yes").unwrap() < Some(0.65));
}

#[test]
fn a_lone_class_or_a_blank_text_in_a_fold_is_harmless() {
    let notes = Features::from_texts("note", ["", "", "", "one remark"]).unwrap();
    for labels in [["a", "b", "a", "b"], ["a", "a", "b", "a"]] {
        let data = Dataset::classification(&notes, labels).unwrap();
        assert!(
            Preprocessing::new()
                .fit_transform(&data)
                .unwrap()
                .1
                .is_finite()
        );
    }
}

#[test]
fn coefficients_of_a_wide_table_are_in_the_columns_own_units() {
    let features = tickets(40);
    let sizes = features
        .column("size")
        .unwrap()
        .mapv(|size| size.max(100.0));
    let data = Dataset::regression(&features, sizes).unwrap();
    let model = Pipeline::new(Preprocessing::new().sparse(), Ridge::new())
        .fit(&data)
        .unwrap();
    let equation = &model.to_any().coefficients().unwrap().equations[0];

    let unscaled = Preprocessing::new().sparse().scale(false);
    let (_, terms) = unscaled.fit_transform(&data).unwrap();
    let weights: Array1<f64> = equation.terms.iter().map(|term| term.value).collect();
    let by_hand = terms.values().dot(&weights) + equation.intercept.value;
    for (found, expected) in by_hand.into_iter().zip(model.predict(&data).unwrap()) {
        assert_close(found, expected, 1e-9);
    }
}

#[test]
fn chosen_terms_and_an_untouched_column() {
    let recipe = Preprocessing::new()
        .reference_level("plan", "b")
        .interactions(["plan*day (days elapsed)"])
        .pass_through("size");
    let terms = terms(recipe);
    assert!(has(&terms, "plan=a*day (days elapsed)") && !has(&terms, "plan=b"));
    assert_eq!(
        terms.column("size").unwrap()[0],
        tickets(40).values()[[0, 0]]
    );
}

#[test]
fn a_log_target_is_fitted_and_saved_like_any_learner() {
    let doubling = Dataset::regression(array![[0.0], [1.0], [2.0]], array![1.0, 2.0, 4.0]).unwrap();
    let result = Fitting::new(LogTarget::new(LinearRegression::new()))
        .run(&doubling)
        .unwrap();
    let loaded = SavedModel::from_json(result.model.to_json().unwrap()).unwrap();
    let predicted = loaded
        .model::<f64>()
        .unwrap()
        .predict(array![[5.0]])
        .unwrap();
    assert_close(predicted[0], 32.0, 1e-9);
}
