//! Which columns are features, and of what kind.

use aula_base::FindingCode::{IdColumn, UnusedColumn};
use aula_base::{FeatureKind, Features};
use aula_data::{ColumnChoice, ColumnUse, Table};

use crate::{assert_finds, assert_refused, read};

/// A table of `n_rows`, with this column first, then a measurement and a target.
fn table(name: &str, n_rows: usize, cell: impl Fn(usize) -> String) -> Table {
    let rows = (0..n_rows).map(|row| format!("{},{}.5,{}\n", cell(row), row % 7, row % 3));
    read(&format!("{name},m,y\n{}", rows.collect::<String>()))
}

fn use_of(name: &str, n_rows: usize, cell: impl Fn(usize) -> String) -> ColumnUse {
    table(name, n_rows, cell).uses()[0]
}

fn documents(features: &Features) -> Vec<&str> {
    let texts = features.texts(0).unwrap();
    let text_of = |&cell: &f64| {
        if cell.is_nan() {
            ""
        } else {
            texts[cell as usize].as_str()
        }
    };
    features.cells_of(0).iter().map(text_of).collect()
}

#[test]
fn counters_and_parcel_numbers_are_ids() {
    let counter = |row: usize| (row + 1).to_string();
    let parcel = |row: usize| (526_301_100 + 1_999_993 * row).to_string();
    assert_eq!(
        use_of("Order", 30, |row| (3 * row + 2).to_string()),
        ColumnUse::LeftOut
    );
    assert_eq!(use_of("instant", 120, counter), ColumnUse::LeftOut);
    assert_eq!(use_of("PID", 30, parcel), ColumnUse::LeftOut);
    assert_eq!(use_of("cadastre", 120, parcel), ColumnUse::LeftOut);
    assert_eq!(
        use_of("plot", 120, |row| format!("{:06}", 37 * row)),
        ColumnUse::LeftOut
    );
    assert_eq!(
        use_of("customer_id", 1_800, |row| format!("c{}", row / 3)),
        ColumnUse::LeftOut
    );
}

#[test]
fn measurements_that_never_repeat_are_not_ids() {
    let counter = |row: usize| (row + 1).to_string();
    assert_eq!(use_of("day", 120, counter), ColumnUse::Number);
    assert_eq!(use_of("x1", 120, counter), ColumnUse::Number);
    assert_eq!(use_of("rooms", 20, counter), ColumnUse::Number);
    assert_eq!(
        use_of("built", 120, |row| (1900 + row).to_string()),
        ColumnUse::Number
    );
    let unix_time = |row: usize| (1_700_000_000 + 3_600 * row).to_string();
    assert_eq!(use_of("seen", 120, unix_time), ColumnUse::Number);
    let revenue = |row: usize| (100_000_000 * (row + 1) + 7).to_string();
    assert_eq!(use_of("revenue", 120, revenue), ColumnUse::Number);
}

#[test]
fn texts_are_told_apart_by_their_length_and_their_repeats() {
    let postcode = |row: usize| format!("Z{}", row % 600);
    assert_eq!(use_of("zip code", 1_800, postcode), ColumnUse::ManyLevels);
    let title = |row: usize| format!("senior clerk {}", row % 90);
    assert_eq!(use_of("job", 270, title), ColumnUse::Phrases);
    let review = |row: usize| format!("it came late and the box was open too {}", row % 90);
    assert_eq!(use_of("review", 270, review), ColumnUse::Text);
    let unspaced = |row: usize| format!("商品は遅れて届きました{row}");
    assert_eq!(use_of("review", 30, unspaced), ColumnUse::Text);
    let flag = |row: usize| ["x", ""][row % 2].to_owned();
    assert_eq!(use_of("ticked", 30, flag), ColumnUse::Levels);

    let names = table("who", 30, |row| format!("Ann Puig{row}")).findings();
    assert_finds(&names, IdColumn, &["`who`", "ColumnChoice::text"]);
}

#[test]
fn a_column_named_as_text_keeps_its_cells_in_training_and_in_new_rows() {
    let table = read("note,y\nLate,1\n,2\nlate,\n12 boxes,4\nLate,5\n");
    let choice = ColumnChoice::new().target("y").text(["note"]);
    let data = table.into_regression(&choice).unwrap().data;
    assert_eq!(data.schema().columns()[0].kind(), FeatureKind::Text);
    assert_eq!(documents(data.features()), ["Late", "", "12 boxes", "Late"]);

    let new = read("k,note\n1,007\n2,NA\n3,5\n")
        .features_for(data.schema())
        .unwrap();
    assert_eq!(new.data.schema(), data.schema());
    assert_eq!(documents(&new.data), ["007", "", "5"]);
    assert_eq!(new.findings, []);

    let marks = read("note,y\n!,1\n?!,2\n").into_regression(&choice);
    assert_refused(marks, &["`note`", "no words"]);
    let twice = read("note,y\na,1\nb,2\n").into_regression(&choice.categorical(["note"]));
    assert_refused(twice, &["`note`", "ColumnChoice::text"]);
}

#[test]
fn the_dates_that_order_the_rows_are_a_feature_too() {
    let table = read("when,step,x,y\n2024-01-05,1,7,1\n2024-01-06,2,9,2\n");
    let names = |time: &str| {
        let choice = ColumnChoice::new().target("y").time(time);
        let data = table.clone().into_regression(&choice).unwrap().data;
        data.schema().names().join(" ")
    };
    assert_eq!(names("when"), "when step x");
    assert_eq!(names("step"), "when x");
}

#[test]
fn dates_of_unknown_order_are_left_out_with_the_remedy() {
    let table = read("when,x,y\n01/02/2024,7,1\n03/04/2024,9,2\n");
    let extract = table
        .into_regression(&ColumnChoice::new().target("y"))
        .unwrap();
    assert_eq!(extract.data.schema().names(), ["x"]);
    assert_finds(
        &extract.findings,
        UnusedColumn,
        &["`when`", "Reader::date_order"],
    );
}

#[test]
fn an_exposure_is_always_a_feature() {
    let table = read("years,x,y\n1,7,1\n1,9,2\n");
    let choice = ColumnChoice::new().target("y").exposure("years");
    let data = table.clone().into_regression(&choice).unwrap().data;
    assert_eq!(data.schema().names(), ["years", "x"]);
    let data = table.into_regression(&choice.features(["x"])).unwrap().data;
    assert_eq!(data.schema().names(), ["x", "years"]);
}
