//! One suite of checks over every transformer.

use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use aula::workflow::{Preprocessing, SavableTransform};
use aula::{Column, DateOrder, FeatureKind, Random, Schema};

const N_ROWS: usize = 40;

/// Two numbers, then a number with gaps, a date, a category and a text.
fn table() -> Dataset<f64> {
    let mut random = Random::new(4);
    let values = Array2::from_shape_fn((N_ROWS, 5), |(row, column)| match column {
        2 if row % 7 == 0 => f64::NAN,
        3 => 19_000.0 + 11.25 * row as f64,
        4 => random.below(3) as f64,
        _ => random.normal(),
    });
    let target: Array1<f64> = values.column(0).mapv(|x| x + random.normal());
    let schema = Schema::new([
        Column::number("a"),
        Column::number("b"),
        Column::number("gaps"),
        Column::date("day", DateOrder::YearFirst),
        Column::category("town", ["Olot", "Reus", "Vic"]),
    ]);
    let notes = (0..N_ROWS).map(|row| ["came late", "came broken", "all well"][row % 3]);
    let parts = [
        Features::new(values).with_schema(schema.unwrap()).unwrap(),
        Features::from_texts("note", notes).unwrap(),
    ];
    Dataset::regression(Features::join(&parts).unwrap(), target).unwrap()
}

/// The first two columns of the table.
fn numbers() -> Dataset<f64> {
    let data = table();
    data.with_features(data.features().select_columns(&[0, 1]).unwrap())
        .unwrap()
}

#[track_caller]
fn assert_same(found: &Features, expected: &Features, check: &str) {
    assert_eq!(found.schema(), expected.schema(), "{check}");
    assert_eq!(found.n_rows(), expected.n_rows(), "{check}");
    for (found, expected) in found.values().iter().zip(expected.values()) {
        let is_close = (found - expected).abs() <= 1e-8 * expected.abs().max(1.0);
        assert!(
            is_close || (found.is_nan() && expected.is_nan()),
            "{check}: {found}, not {expected}"
        );
    }
}

#[track_caller]
fn check<T: Transformer>(transformer: &T, data: &Dataset<f64>) {
    let transform_with =
        |training: &Dataset<f64>| transformer.fit(training).unwrap().transform(data).unwrap();
    let fitted = transformer.fit(data).unwrap();
    let output = fitted.transform(data).unwrap();
    assert_same(&transform_with(data), &output, "a second fit repeats");

    let lone = fitted
        .transform(data.select_rows(&[7]).unwrap().features())
        .unwrap();
    assert_same(
        &lone,
        &output.select_rows(&[7]).unwrap(),
        "a row does not depend on its neighbours",
    );

    let backwards: Vec<usize> = (0..data.n_columns()).rev().collect();
    let reordered = data.features().select_columns(&backwards).unwrap();
    assert_same(
        &fitted.transform(reordered).unwrap(),
        &output,
        "columns match by name",
    );
    let lacking = data.features().select_columns(&backwards[1..]).unwrap();
    assert!(
        fitted.transform(lacking).is_err(),
        "an absent column is refused"
    );

    let last_first: Vec<usize> = (0..N_ROWS).rev().collect();
    let reversed = data.select_rows(&last_first).unwrap();
    assert_same(
        &transform_with(&reversed),
        &output,
        "the order of the rows is irrelevant",
    );

    let counts: Vec<usize> = (0..N_ROWS).map(|row| 1 + row % 4).collect();
    let weights: Array1<f64> = counts.iter().map(|&count| count as f64).collect();
    let repeats: Vec<usize> = (0..N_ROWS).flat_map(|row| vec![row; counts[row]]).collect();
    let weighted = transform_with(&data.clone().with_weights(weights).unwrap());
    let repeated = transform_with(&data.select_rows(&repeats).unwrap());
    assert_same(&weighted, &repeated, "weights are repeats");
}

/// Those checks, and that a model behind the transformer survives its file.
#[track_caller]
fn check_savable<T: Transformer<Transform: SavableTransform>>(transformer: T, data: &Dataset<f64>) {
    check(&transformer, data);
    let learner = Pipeline::new((transformer, Preprocessing::new()), Ridge::new());
    let model = learner.fit(data).unwrap();
    let loaded = SavedModel::from_json(SavedModel::new(&model).to_json().unwrap()).unwrap();
    assert_eq!(
        loaded.model::<f64>().unwrap().predict(data),
        model.predict(data)
    );
}

#[test]
fn transformers_of_numbers() {
    let data = numbers();
    check_savable(StandardScaler::new(), &data);
    check_savable(PolynomialFeatures::new(2), &data);
    check_savable(Interactions::new(["a*b"]), &data);
    check_savable(SelectBest::new(1), &data);
    check_savable(Pca::new(1), &data);
    check_savable(OutOfFoldScore::new(Ridge::new()), &data);
    // A model file holds no code, so this one cannot be saved.
    check(&FunctionTransformer::each_number(f64::exp), &data);
}

#[test]
fn transformers_of_mixed_tables() {
    let data = table();
    check_savable(Impute::new(), &data);
    check_savable(MissingIndicator::new(), &data);
    check_savable(RobustScaler::new(), &data);
    check_savable(Splines::new(), &data);
    check_savable(OneHot::new(), &data);
    check_savable(TargetEncoder::new(), &data);
    check_savable(DateParts::levels(), &data);
    check_savable(Tfidf::words(), &data);
    check_savable(
        ByColumn::new("a", Splines::new()).and(FeatureKind::Text, Tfidf::characters()),
        &data,
    );
}

#[test]
fn the_usual_recipes() {
    let data = table();
    check_savable(Preprocessing::new().sparse(), &data);
    check_savable(Preprocessing::for_trees(), &data);
    check_savable(Preprocessing::native(), &data);

    // These are exempt for text: they fit a scaler to its cross-fitted score, whose folds go by position.
    let without_text = data.features().select_columns(&[0, 1, 2, 3, 4]).unwrap();
    let data = data.with_features(without_text).unwrap();
    check_savable(Preprocessing::new(), &data);
    check_savable(Preprocessing::new().robust(), &data);
}
