//! New rows are read as the training rows were, and checked against their range.

use aula_base::FindingCode::{Assumption, MissingValues, OutOfRange, UnusedColumn};
use aula_base::{Column, Features, Random, Schema};
use aula_data::{ColumnChoice, Extract, Missing, Reader};

use crate::{assert_finds, assert_refused, read};

/// The schema of every column of a training file, after a trip through JSON as in a model file.
fn trained(reader: Reader, text: impl Into<Vec<u8>>) -> Schema {
    let table = reader.read_bytes(text).unwrap();
    let names: Vec<String> = table
        .columns()
        .iter()
        .map(|column| column.name().into())
        .collect();
    let features = table
        .into_features(&ColumnChoice::new().features(names))
        .unwrap()
        .data;
    serde_json::from_str(&serde_json::to_string(features.schema()).unwrap()).unwrap()
}

fn new_rows(schema: &Schema, text: impl Into<Vec<u8>>) -> Extract<Features> {
    let table = Reader::new().as_trained(schema).read_bytes(text).unwrap();
    table.features_for(schema).unwrap()
}

/// The cells, row after row, with `_` for a missing one.
fn cells(schema: &Schema, text: impl Into<Vec<u8>>) -> String {
    let cells = new_rows(schema, text).data.values().map(f64::to_string);
    cells
        .into_raw_vec_and_offset()
        .0
        .join(" ")
        .replace("NaN", "_")
}

fn column_of(values: impl IntoIterator<Item = f64>) -> String {
    values
        .into_iter()
        .fold("x,k\n".into(), |text, value| text + &format!("{value},1\n"))
}

fn is_out_of_range(schema: &Schema, text: &str) -> bool {
    new_rows(schema, text)
        .findings
        .iter()
        .any(|finding| finding.code == OutOfRange)
}

#[test]
fn the_marks_for_a_missing_cell_carry_over() {
    let reader = Reader::new().missing_marks(["-1", "unknown"]);
    let schema = trained(reader, "age,town\n20,Vic\n-1,NA\n40,Vic\n");
    let text = "age,town\n-1.0,NA\n30,unknown\n";
    assert_eq!(cells(&schema, text), "_ 0 30 _");
    assert_eq!(
        cells(&schema, "age,town\nunknown,Vic\nunknown,Vic\n"),
        "_ 1 _ 1"
    );
    assert_finds(
        &new_rows(&schema, text).findings,
        MissingValues,
        &["1 in `age`"],
    );
}

#[test]
fn the_decimal_mark_carries_over_unless_the_new_file_shows_another() {
    let comma = trained(Reader::new(), "a;b\n950,5;1\n2.400;2\n");
    assert_eq!(
        cells(&comma, "a;b\n1.300;1\n900;1,250\n"),
        "1300 1 900 1.25"
    );
    assert_eq!(cells(&comma, "a,b\n1.300,1\n950.5,2\n"), "1.3 1 950.5 2");
    let by_others = new_rows(&comma, "a,b\n1.300,1.5\n");
    assert_finds(
        &by_others.findings,
        Assumption,
        &["`a`", "training's was `,`"],
    );

    let point = trained(Reader::new(), "a;b\n950.5;1\n2,400;2\n");
    assert_eq!(cells(&point, "a;b\n1,300;1\n"), "1300 1");
    let stated = Reader::new()
        .decimal(',')
        .read_bytes("a;b\n1,300;1\n")
        .unwrap();
    assert_eq!(
        stated.features_for(&point).unwrap().data.values()[[0, 0]],
        1.3
    );

    let unknown = trained(Reader::new(), "a;b\n950;1\n2400;2\n");
    assert_refused(
        read("a;b\n1.300;1\n").features_for(&unknown),
        &["`1.300`", "Reader::decimal"],
    );
}

#[test]
fn the_accounting_dash_and_the_currency_carry_over() {
    let schema = trained(Reader::new(), "fee;k\n$5;1\n$7;2\n");
    assert_eq!(cells(&schema, "fee;k\n-;-\n6;1\n"), "0 _ 6 1");
    assert_finds(
        &new_rows(&schema, "fee;k\n€6;1\n").findings,
        Assumption,
        &["`€`", "`$`"],
    );
}

#[test]
fn the_layout_carries_over_where_it_fits() {
    let reader = Reader::new()
        .separator(':')
        .header_row(2)
        .encoding("windows-1252");
    let schema = trained(reader, b"z:z\nband:n\n\xa3a:1\n\xa3b:2\n");
    assert_eq!(cells(&schema, b"z:z\nband:n\n\xa3b:1\n"), "1 1");
    assert_eq!(cells(&schema, "band,n\n£b,1\n£a,2\n"), "1 1 0 2");

    let schema = trained(Reader::new().no_header(), "a,x\nb,y\n");
    assert_eq!(cells(&schema, "b,x\na,y\n"), "1 0 0 1");
}

#[test]
fn a_blank_category_is_a_level() {
    let text = "offer,k\nmail,1\n,2\nNA,3\ncall,4\n";
    let schema = trained(Reader::new(), text);
    assert_eq!(
        schema.columns()[0].levels().unwrap(),
        ["call", "mail", "(blank)"]
    );
    assert_eq!(cells(&schema, text), "1 1 2 2 2 3 0 4");

    let dropped = read(text).into_features(&ColumnChoice::new().missing(Missing::Drop));
    assert_eq!(dropped.unwrap().data.n_rows(), 2);

    // A model that does not record such a level fills the cell in, whatever its levels are called.
    let older = Schema::new([Column::category("offer", ["(blank)", "mail"])]).unwrap();
    assert_eq!(cells(&older, "offer,k\n,1\nmail,2\n"), "_ 1");
}

#[test]
fn absent_columns_are_all_named_and_advice_is_about_reading_only() {
    let schema = trained(Reader::new(), "a,b,c,d,e,f,g,h\n1,2,3,4,5,6,7,8\n");
    assert_refused(
        read("a,z\n1,2\n").features_for(&schema),
        &["7 columns", "`b`", "`h`", "`z`"],
    );

    let schema = trained(Reader::new(), "x,k\n1,1\n900,2\n");
    let error = read("x,k\n1,1\noops,2\n3,1\n")
        .features_for(&schema)
        .unwrap_err();
    assert!(
        error.to_string().ends_with("`Reader::missing_marks`"),
        "{error}"
    );
    assert_eq!(new_rows(&schema, "x,k\n007,1\n500,2\n").findings, []);
}

#[test]
fn another_unit_is_out_of_range() {
    let months = trained(Reader::new(), column_of((0..=72).map(f64::from)));
    assert!(is_out_of_range(&months, &column_of([1.0, 2.0, 5.0, 3.0])));
    assert!(is_out_of_range(&months, &column_of([1200.0])));
    assert!(is_out_of_range(&months, &column_of([30.0, 40.0, -999.0])));
    assert!(!is_out_of_range(&months, &column_of([1.0])));
    assert!(!is_out_of_range(&months, &column_of([80.0, 3.0, 40.0])));

    let grams = trained(Reader::new(), column_of([2900.0, 3500.0, 6300.0]));
    let findings = new_rows(&grams, column_of([4.2])).findings;
    assert_finds(
        &findings,
        OutOfRange,
        &["`x`", "2900 to 6300", "line 2", "4.2"],
    );
}

#[test]
fn time_may_move_on() {
    let schema = trained(
        Reader::new(),
        "day,year\n2021-03-01,2020\n2021-03-09,2021\n",
    );
    assert!(!is_out_of_range(&schema, "day,year\n2029-01-01,2029\n"));
    assert!(is_out_of_range(&schema, "day,year\n1900-01-01,2021\n"));
    assert!(is_out_of_range(&schema, "day,year\n2021-03-02,21\n"));
}

#[test]
fn ordinary_rows_seldom_raise_the_alarm_and_cents_always_do() {
    let mut random = Random::new(7);
    let shapes: [fn(f64) -> f64; 4] = [|z| z, |z| 50.0 + 9.0 * z, f64::exp, |z| (z - 1.0).max(0.0)];
    let mut false_alarms = 0;
    for shape in shapes.repeat(5) {
        let mut draw =
            |rows, scale: f64| column_of((0..rows).map(|_| scale * shape(random.normal())));
        let schema = trained(Reader::new(), draw(300, 1.0));
        for rows in [1, 3, 10, 30, 200] {
            false_alarms += usize::from(is_out_of_range(&schema, &draw(rows, 1.0)));
        }
        assert!(is_out_of_range(&schema, &draw(100, 100.0)));
        assert!(is_out_of_range(&schema, &draw(100, 1.0 / 12.0)));
    }
    assert!(false_alarms <= 1, "{false_alarms} of 100");
}

#[test]
fn libsvm_indices_that_training_never_saw_are_named() {
    let schema = Schema::new(["x1", "x2"].map(Column::number)).unwrap();
    assert_finds(
        &new_rows(&schema, "1 1:2 5:1\n").findings,
        UnusedColumn,
        &["ignored: `x5`;"],
    );
    assert_eq!(new_rows(&schema, "1 1:2\n").findings, []);
}
