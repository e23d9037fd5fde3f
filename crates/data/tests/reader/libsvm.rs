use aula_base::{Column, Schema};
use aula_data::{ColumnChoice, Reader};
use ndarray::array;

use crate::{assert_all_read, assert_refused, read};

#[test]
fn absent_indices_are_zero() {
    assert_all_read([
        (
            "+1 1:0.5 3:1.234 \n-1 2:2\n",
            "label=1,-1 x1=0.5,0 x2=0,2 x3=1.234,0",
        ),
        (
            "# made by hand\n1\n\n0 qid:3 1:2 0:7 # a remark\r\n",
            "label=1,0 x0=0,7 x1=0,2",
        ),
        (
            "1 10:30:00\n2 11:45:00\n",
            "column_1=1,2 column_2=10:30:00,11:45:00",
        ),
    ]);
    assert_eq!(read("# one\n1 1:1\n\n0 2:1\n").lines(), [2, 4]);
}

#[test]
fn new_rows_need_not_reach_the_last_index() {
    let schema = Schema::new(["x1", "x2", "x3"].map(Column::number)).unwrap();
    assert_eq!(
        read("0 2:5\n").features_for(&schema).unwrap().data.values(),
        array![[0.0, 5.0, 0.0]]
    );
}

#[test]
fn bad_lines_are_named() {
    for (line, word) in [
        ("1 2:x", "`2:x`"),
        ("1 2", "`2`"),
        ("1 2:1 2:3", "twice"),
        ("1,2 1:1", "`1,2`"),
        ("1 -1:1", "`-1:1`"),
    ] {
        assert_refused(
            Reader::new().read_bytes(format!("1 1:1\n{line}\n")),
            &["line 2", word],
        );
    }
}

#[test]
fn a_huge_index_is_refused() {
    assert_refused(
        Reader::new().read_bytes("1 18446744073709551615:1\n"),
        &["largest index", "limit"],
    );
}

#[test]
fn a_wide_file_stays_sparse_in_training_and_in_new_rows() {
    let table = read("1 5:2 900000:3\n\n0 7:0 8:-4\n1\n");
    assert_eq!(table.column("x8").unwrap().mean(), Some(-4.0 / 3.0));
    assert_eq!(table.text("x5").unwrap(), ["2", "0", "0"]);
    let choice = ColumnChoice::new().target("label");
    let as_levels = table
        .clone()
        .into_classification(&choice.clone().categorical(["x5"]));
    assert_refused(as_levels, &["`x5`", "only be numbers"]);

    let data = table.into_classification(&choice).unwrap().data;
    assert_eq!(data.schema().names(), ["x5", "x8", "x900000"]);
    assert_eq!(data.features().sparse().unwrap().n_stored(), 3);
    assert_eq!(
        data.values(),
        array![[2.0, 0.0, 3.0], [0.0, -4.0, 0.0], [0.0, 0.0, 0.0]]
    );
    assert_eq!(data.origin(1), 3);

    let new = read("0 6:1 900000:7\n")
        .features_for(data.schema())
        .unwrap();
    assert!(new.data.sparse().is_some());
    assert_eq!(new.data.values(), array![[0.0, 0.0, 7.0]]);
    assert_eq!(new.findings[0].columns, ["x6"]);
}
