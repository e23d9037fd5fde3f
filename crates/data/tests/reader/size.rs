//! Files of many chunks, and the limits.

use std::fmt::Write;

use aula_data::{ColumnChoice, ColumnKind, Reader, limits};

use crate::{assert_refused, numbers, read};

#[test]
fn a_file_on_disk_is_read_in_chunks_that_quoted_line_breaks_straddle() {
    const ROWS: usize = 45_000;
    let mut text = "\u{feff}\"x\";note;g;code\r\n".to_owned();
    for row in 0..ROWS {
        let (padding, level) = ("é".repeat(row % 90), ["b", "c", "a"][row * 3 / ROWS]);
        write!(
            text,
            "{row},5;\"one;\r\n1;2;3;4\r\n{padding}\";{level};0{}\r\n",
            row % 3
        )
        .unwrap();
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, (text + "Source: a test\r\n").as_bytes()).unwrap();

    let table = Reader::new().read(file.path()).unwrap();
    assert!(
        table
            .lines()
            .iter()
            .copied()
            .eq((0..ROWS).map(|row| 2 + 3 * row))
    );
    let choice = ColumnChoice::new()
        .target("x")
        .features(["g", "code"])
        .categorical(["code"]);
    let data = table.into_regression(&choice).unwrap().data;
    assert_eq!(
        data.schema().columns()[1].levels().unwrap(),
        ["00", "01", "02"]
    );
    for row in 0..ROWS {
        assert_eq!(data.target()[row], row as f64 + 0.5);
        assert_eq!(
            data.values().row(row).to_vec(),
            [[1.0, 2.0, 0.0][row * 3 / ROWS], (row % 3) as f64]
        );
    }
}

#[test]
fn the_last_rows_count_as_much_as_the_first() {
    let start = "1.250\t5\t\n\n".repeat(100_000);
    let table = read(&format!("x\ty\tg\n{start}2,5\toops\ta\n3\t6\tb\n"));
    assert_eq!(numbers(&table, "x").unwrap()[99_999..], [1250.0, 2.5, 3.0]);
    assert_refused(numbers(&table, "y"), &["line 200002", "`oops`"]);
    assert_eq!(table.column("g").unwrap().kind(), ColumnKind::Category);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let wide = |columns: usize| "1,".repeat(columns - 1) + "1\n";
    let short_rows = |count| {
        Reader::new()
            .separator(',')
            .header_row(1)
            .read_bytes(wide(10_000) + &"1\n".repeat(count))
    };
    assert_refused(
        Reader::new().read_bytes(wide(limits::COLUMNS + 1)),
        &["columns", "limit"],
    );
    assert_refused(short_rows(60_000), &["cells", "limit"]);
    assert_refused(short_rows(6_000), &["almost empty"]);
    assert_refused(
        Reader::new().read_bytes("x".repeat(limits::ROW_BYTES + 1_000_000)),
        &["one line", "limit"],
    );

    let table = read(&(0..=limits::LEVELS).fold("g,y\n".to_owned(), |text, row| {
        text + &format!("g{row},{}\n", row % 7)
    }));
    assert_refused(
        table
            .clone()
            .into_regression(&ColumnChoice::new().target("y").features(["g"])),
        &["levels", "`g`"],
    );
    assert_refused(
        table.into_classification(&ColumnChoice::new().target("g")),
        &["classes", "`g`"],
    );
}

#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert_refused(
        Reader::new().read(file.path()),
        &["bytes in the file", "limit"],
    );
}
