use aula_base::ndarray::array;
use aula_base::{Column, Error, Features, Schema, find_name};

fn fitted() -> Schema {
    Schema::new([
        Column::number("age"),
        Column::category("town", ["Lugo", "Vic"]),
    ])
    .unwrap()
}

#[test]
fn columns_and_levels_are_matched_by_name() {
    let given = Schema::new([
        Column::category("town", ["Reus", "Vic"]),
        Column::number("extra"),
        Column::number("age"),
    ]);
    let features = Features::new(array![[1.0, 9.0, 30.0], [0.0, 9.0, 40.0]])
        .with_schema(given.unwrap())
        .unwrap();
    assert_eq!(
        fitted().align(&features).unwrap().values(),
        array![[30.0, 1.0], [40.0, 2.0]]
    );
}

#[test]
fn a_missing_column_is_named() {
    let features = Features::new(array![[1.0, 2.0]])
        .with_names(["age", "height"])
        .unwrap();
    assert!(
        matches!(fitted().align(&features), Err(Error::UnknownName { name, .. }) if name == "town")
    );
}

#[test]
fn names_match_loosely_only_where_that_is_unambiguous() {
    assert_eq!(find_name("column", " AGE ", &["town", "age"]), Ok(1));
    assert_eq!(find_name("column", "Age", &["age", "Age"]), Ok(1));
    assert!(find_name("column", "AGE", &["age", "Age"]).is_err());
    assert!(
        find_name("column", "incme", &["age", "income"])
            .unwrap_err()
            .to_string()
            .contains("`income`")
    );
}
