use aula_base::ndarray::array;
use aula_base::{FeatureKind, Transform, Transformer};
use aula_models::{ByColumn, FunctionTransformer, Impute, OneHot, StandardScaler, Tfidf};

use crate::*;

fn shop() -> Features {
    let parts = [
        Features::from_texts("title", ["red hat", "coat"]).unwrap(),
        one_column(Column::number("price"), &[10.0, 30.0]),
        category("size", 2, &[1.0, 0.0]),
        one_column(Column::number("stock"), &[4.0, f64::NAN]),
    ];
    Features::join(&parts).unwrap()
}

#[test]
fn each_part_gets_its_columns_and_the_rest_follow() {
    let steps = ByColumn::new(FeatureKind::Category, OneHot::new().sparse(true))
        .and(["price"], StandardScaler::new())
        .and(FeatureKind::Date, StandardScaler::new());
    let (fitted, joined) = steps.fit_transform(shop()).unwrap();
    assert_eq!(
        joined.schema().names(),
        ["size=0", "size=1", "price", "title", "stock"]
    );
    assert!(joined.sparse().is_none());
    assert_eq!(joined.values().row(0), array![0.0, 1.0, -1.0, 0.0, 4.0]);
    assert_eq!(joined.texts(3).unwrap(), ["red hat", "coat"]);

    let reordered = shop().select_columns(&[3, 2, 1, 0]).unwrap();
    let again = fitted.transform(reordered).unwrap();
    assert_close(again.values(), &joined.values().to_owned(), 0.0);
    let (_, chosen) = steps.drop_rest().fit_transform(shop()).unwrap();
    assert_eq!(chosen.n_columns(), 3);
}

#[test]
fn a_wide_sparse_part_makes_the_result_sparse() {
    let codes: Vec<f64> = (0..100).map(f64::from).collect();
    let parts = [
        one_column(Column::number("age"), &codes),
        category("town", 100, &codes),
    ];
    let steps = ByColumn::new("town", OneHot::new().sparse(true));
    let (_, joined) = steps
        .fit_transform(Features::join(&parts).unwrap())
        .unwrap();
    assert_eq!(
        joined.sparse().unwrap().row(7),
        (&[7, 100][..], &[1.0, 7.0][..])
    );
}

#[test]
fn a_text_passes_through_the_steps_before_its_own() {
    let steps = (Impute::new(), OneHot::new(), Tfidf::words());
    let fitted = steps.fit(shop()).unwrap();
    let numbers = fitted.transform(shop().select_rows(&[1]).unwrap()).unwrap();
    assert_eq!(
        numbers.values(),
        array![[1.0, 0.0, 0.0, 30.0, 1.0, 0.0, 4.0]]
    );
}

#[test]
fn a_wrong_choice_of_columns_is_refused() {
    let misspelt = ByColumn::new("prize", StandardScaler::new());
    assert_refused(misspelt.fit(shop()), "did you mean `price`");
    let nothing = ByColumn::new(FeatureKind::Date, StandardScaler::new()).drop_rest();
    assert_refused(nothing.fit(shop()), "no column was chosen");
}

#[test]
fn a_function_changes_only_numbers_and_must_keep_the_rows() {
    let doubled = FunctionTransformer::each_number(|value| 2.0 * value);
    let (_, features) = doubled.fit_transform(shop()).unwrap();
    assert_eq!(features.values().row(0), array![0.0, 20.0, 1.0, 8.0]);
    let first_row = FunctionTransformer::new(|features| features.select_rows(&[0]));
    assert_refused(first_row.fit_transform(shop()), "the function returns");
}
