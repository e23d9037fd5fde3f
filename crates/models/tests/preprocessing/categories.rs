use aula_base::ndarray::array;
use aula_base::{Transform, Transformer};
use aula_models::{Interactions, OneHot};

use crate::*;

#[test]
fn sparse_coding_gives_the_dense_cells_and_zeros_for_an_unknown_level() {
    let towns = category("town", 4, &[3.0, 0.0, 3.0, 1.0]);
    let (_, dense) = OneHot::new().fit_transform(&towns).unwrap();
    let (fitted, sparse) = OneHot::new().sparse(true).fit_transform(&towns).unwrap();
    assert_eq!(sparse.sparse().unwrap().n_stored(), 4);
    assert_eq!(sparse.schema(), dense.schema());
    assert_eq!(sparse.values(), dense.values());

    let unknown = category("town", 5, &[2.0, 4.0, f64::NAN]);
    let coded = fitted.transform(&unknown).unwrap();
    assert_eq!(coded.sparse().unwrap().n_stored(), 0);
    let findings = fitted.unseen_levels(unknown).unwrap();
    assert!(findings[0].message.contains("none of the known levels"));
}

#[test]
fn the_chosen_reference_level_is_left_out_even_if_it_is_rare() {
    let ranks = category("rank", 4, &[0.0, 0.0, 1.0, 1.0, 1.0, 2.0]);
    let from = |level: &str| {
        OneHot::new()
            .drop_first(true)
            .reference_level("rank", level)
    };
    let (fitted, coded) = from("2").fit_transform(&ranks).unwrap();
    assert_eq!(coded.schema().names(), ["rank=0", "rank=1"]);
    assert_eq!(coded.values().row(5), array![0.0, 0.0]);
    assert_eq!(fitted.reference(0), Some(2));
    let (_, fewer) = from("2").max_levels(2).fit_transform(&ranks).unwrap();
    assert_eq!(fewer.schema().names(), ["rank=1"]);

    assert_refused(from("3").fit(&ranks), "no training row has `3`");
    assert_refused(from("9").fit(&ranks), "level `9`");
    let numbers = one_column(Column::number("rank"), &[1.0]);
    assert_refused(from("1").fit(numbers), "is not a category");
}

#[test]
fn an_interaction_with_a_category_has_a_term_for_each_coded_level() {
    let marks = one_column(Column::number("gpa"), &[2.0, 3.0, 4.0]);
    let table = Features::join(&[marks, category("rank", 3, &[0.0, 1.0, 2.0])]).unwrap();
    let with = |products: &[&str]| {
        let interactions = Interactions::new(products.to_vec());
        (OneHot::new().drop_first(true), interactions).fit_transform(&table)
    };
    let (_, terms) = with(&["rank * gpa", "gpa*rank"]).unwrap();
    assert_eq!(
        terms.schema().names(),
        ["gpa", "rank=1", "rank=2", "rank=1*gpa", "rank=2*gpa"]
    );
    assert_eq!(terms.values().row(2), array![4.0, 0.0, 1.0, 0.0, 4.0]);
    assert_refused(with(&["gpa"]), "names one column");
    assert_refused(with(&["gpa*gre"]), "no column `gre`");
}
