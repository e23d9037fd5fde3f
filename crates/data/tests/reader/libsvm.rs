use aula_base::{Column, Schema};
use aula_data::Reader;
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
fn a_huge_dense_size_is_refused() {
    assert_refused(
        Reader::new().read_bytes("1 18446744073709551615:1\n"),
        &["largest index", "limit"],
    );
    assert_refused(
        Reader::new().read_bytes("1 90000:1\n".repeat(3000)),
        &["rows times", "limit"],
    );
}
