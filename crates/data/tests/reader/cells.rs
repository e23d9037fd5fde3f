//! Numbers, dates, categories and missing cells.

use aula_base::FindingCode::{Assumption, MissingCode, MissingValues, UnreadableCell};
use aula_data::{ColumnKind, CsvWriter, Reader};

use crate::{assert_all_read, assert_finds, assert_refused, numbers, read, shown};

/// One column `x` of these cells, beside another so that the separator is plain.
pub fn column(cells: &[&str]) -> String {
    cells
        .iter()
        .fold("x;y\n".to_owned(), |text, cell| text + cell + ";1\n")
}

#[test]
fn numbers_are_read_however_they_are_dressed() {
    let cases = [
        ("1.250,75", 1250.75),
        ("1,250.75", 1250.75),
        ("1\u{202f}250,75", 1250.75),
        ("1'250.75", 1250.75),
        ("12,34,567", 1_234_567.0),
        ("1.234.567", 1_234_567.0),
        ("0,125", 0.125),
        ("-$5.50", -5.5),
        ("$ -5.50", -5.5),
        ("($1,200.00)", -1200.0),
        ("12,5 €", 12.5),
        ("EUR 12", 12.0),
        ("−3", -3.0),
        ("12.50-", -12.5),
        ("7%", 0.07),
        ("1,5E-03", 0.0015),
        ("+.5", 0.5),
        ("5.", 5.0),
        ("007", 7.0),
    ];
    for (cell, value) in cases {
        assert_eq!(
            numbers(&read(&column(&[cell, cell])), "x"),
            Ok(vec![value; 2]),
            "{cell}"
        );
    }
}

#[test]
fn a_number_with_two_readings_follows_the_evidence() {
    assert_all_read([
        ("x;y\n1.250;1\n2,5;1\n", "x=1250,2.5 y=1,1"),
        ("x;y\n1,250;1\n2,5;1\n", "x=1.25,2.5 y=1,1"),
        ("x;y\n1.250;0,5\n980;1\n", "x=1250,980 y=0.5,1"),
        ("x;y\n1.250;0.5\n980;1\n", "x=1.25,980 y=0.5,1"),
        ("x,y\n1.250,1\n2.125,1\n", "x=1.25,2.125 y=1,1"),
        ("x\ty\n1.250\t1\n2.125\t1\n", "x=1.25,2.125 y=1,1"),
        ("x,y\n\"1,250\",1\n980,1\n", "x=1250,980 y=1,1"),
        ("x\ty\n1.250\t1\n980\t1\n", "x=! y=1,1"),
    ]);
    assert_finds(
        &read("x,y\n\"1,250\",1\n980,1\n").findings(),
        Assumption,
        &["line 2", "1250", "Reader::decimal"],
    );
    let doubtful = column(&["980", "1.250"]);
    assert_refused(
        numbers(&read(&doubtful), "x"),
        &["line 3", "`1.250`", "`x`", "Reader::decimal"],
    );
    for (mark, value) in [('.', 1.25), (',', 1250.0)] {
        assert_eq!(
            numbers(
                &Reader::new().decimal(mark).read_bytes(&*doubtful).unwrap(),
                "x"
            ),
            Ok(vec![980.0, value])
        );
    }
}

#[test]
fn a_bad_cell_is_named_and_does_not_make_categories() {
    for cell in [
        "about 80",
        "<5",
        "1O",
        "inf",
        "1e999",
        "1.2.3",
        "12 kg",
        "2024-01-01",
        "3,5",
        "5%",
    ] {
        let table = read(&column(&["1.5", "2", cell, "4"]));
        assert_eq!(
            (table.columns()[0].kind(), table.columns()[0].mean()),
            (ColumnKind::Number, None)
        );
        assert_finds(&table.findings(), UnreadableCell, &["line 4", cell, "`x`"]);
        assert_refused(numbers(&table, "x"), &["line 4", cell]);
    }
    assert_refused(
        numbers(&read(&column(&["$5", "€6"])), "x"),
        &["line 3", "one unit"],
    );
}

#[test]
fn levels_and_codes_may_be_partly_numbers() {
    let table = read(&column(&["0", "1", "3+", "0", "1", "3+", "0"]));
    assert_eq!(table.columns()[0].levels().unwrap(), ["0", "1", "3+"]);
    assert_finds(
        &table.findings(),
        Assumption,
        &["`3+`", "Reader::missing_marks"],
    );
    let tickets: Vec<String> = (0..60)
        .map(|number| format!("{}{number}", if number % 4 == 0 { "PC " } else { "3" }))
        .collect();
    let table = read(&column(
        &tickets.iter().map(String::as_str).collect::<Vec<_>>(),
    ));
    assert_eq!(table.columns()[0].kind(), ColumnKind::Text);
}

#[test]
fn marks_are_missing_unless_they_are_levels() {
    for mark in [
        "",
        " ",
        "NA",
        "n/a",
        "NaN",
        "NULL",
        "None",
        "?",
        "-",
        "..",
        "#N/A",
        "#DIV/0!",
        "#CALC!",
        "#SPILL!",
        "#¡VALOR!",
        "Err:502",
    ] {
        assert_eq!(
            shown(&read(&column(&["1", mark, "3"]))),
            "x=1,_,3 y=1,1,1",
            "{mark}"
        );
    }
    assert_all_read([
        (
            &*column(&["male", "NA", "female"]),
            "x=male,_,female y=1,1,1",
        ),
        (&*column(&["SI", "NA", "NO"]), "x=SI,_,NO y=1,1,1"),
        (&*column(&["EU", "NA", "AS"]), "x=EU,NA,AS y=1,1,1"),
        (&*column(&["Mild", "None", "Na"]), "x=Mild,None,Na y=1,1,1"),
        (&*column(&["+", "-", "?"]), "x=+,-,_ y=1,1,1"),
    ]);
    assert_finds(
        &read(&column(&["EU", "NA", "AS"])).findings(),
        Assumption,
        &["line 3", "Reader::missing_marks"],
    );
    assert_finds(
        &read(&column(&["Asia", "NA"])).findings(),
        MissingValues,
        &["`NA`", "Reader::missing_marks"],
    );
    let table = Reader::new()
        .missing_marks(["-999"])
        .read_bytes("x,g\n-999,NA\n-999.0,a\n3,\n")
        .unwrap();
    assert_eq!(shown(&table), "x=_,_,3 g=NA,a,_");
}

#[test]
fn letter_case_splits_short_codes_but_not_words() {
    assert_all_read([
        (
            &*column(&["yes", "No", "YES", "no", "yes", "no"]),
            "x=yes,no,yes,no,yes,no y=1,1,1,1,1,1",
        ),
        (&*column(&["AA", "Aa", "aa"]), "x=AA,Aa,aa y=1,1,1"),
    ]);
    assert_finds(
        &read(&column(&["red", "Red", "red"])).findings(),
        Assumption,
        &["`Red`", "`red`"],
    );
}

#[test]
fn written_text_cannot_become_a_formula() {
    let mut csv = CsvWriter::new(Vec::new());
    for text in [
        "=A1", "+x", "-1+2", "@SUM(1)", " =1", "\t=1", "a;=1", "a,b", "-1.5", "-2,5", "+3%", "-$4",
    ] {
        csv.text(text).unwrap();
    }
    [f64::NAN, 1e-300, -2.5]
        .into_iter()
        .for_each(|value| csv.number(value).unwrap());
    csv.end_row().unwrap();
    let written = String::from_utf8(csv.finish().unwrap()).unwrap();
    assert_eq!(
        written,
        "'=A1,'+x,'-1+2,'@SUM(1),' =1,\t'=1,a;'=1,\"a,b\",-1.5,\"-2,5\",+3%,-$4,,1e-300,-2.5\n"
    );
}

#[test]
fn a_word_is_one_category_however_it_was_typed() {
    assert_all_read([
        (
            "x,g\n1,Móra\n2,Mo\u{301}ra\n3,Móra.\n4,Vic\n5,Ｖｉｃ\n",
            "x=1,2,3,4,5 g=Móra,Móra,Móra,Vic,Vic",
        ),
        ("a\u{300}rea,g\n1,a\n2,b\n", "àrea=1,2 g=a,b"),
    ]);
}

#[test]
fn a_dash_is_zero_in_the_accounting_format() {
    assert_all_read([
        (
            &*column(&[" $1,200.50 ", " $-   ", " $(30.00)"]),
            "x=1200.5,0,-30 y=1,1,1",
        ),
        (&*column(&["12,5 €", "- €", "-"]), "x=12.5,0,0 y=1,1,1"),
        (&*column(&["12", "–", "(30)"]), "x=12,0,-30 y=1,1,1"),
        (
            &*column(&[" 12.50 ", " -   ", " 3.00 "]),
            "x=12.5,0,3 y=1,1,1",
        ),
    ]);
    let text = column(&["$5", "-", "$7"]);
    assert_finds(
        &read(&text).findings(),
        Assumption,
        &["line 3", "read as 0"],
    );
    let stated = Reader::new().missing_marks(["-"]).read_bytes(text).unwrap();
    assert_eq!(shown(&stated), "x=5,_,7 y=1,1,1");
}

#[test]
fn a_footnote_mark_is_not_part_of_a_number() {
    let table = read(&column(&["8.4", "2.7*", "55.1#"]));
    assert_eq!(shown(&table), "x=8.4,2.7,55.1 y=1,1,1");
    assert_finds(&table.findings(), Assumption, &["`2.7*`", "2 cells"]);
    assert_eq!(
        read(&column(&["3*", "4*", "3*"])).columns()[0].kind(),
        ColumnKind::Category
    );
}

#[test]
fn a_code_for_a_missing_reading_is_named() {
    for (cells, code) in [
        ("700 1900 -200 1200 -200", "-200"),
        ("-3.5 21 -999.9 14", "-999.9"),
        ("12 9999 80 45", "9999"),
        ("12 9999 80 -999 45", "9999"),
        ("3 -1 -1 -1 -1 200 40", "-1"),
    ] {
        let table = read(&column(&cells.split(' ').collect::<Vec<_>>()));
        assert_finds(
            &table.findings(),
            MissingCode,
            &["`x`", &format!("missing_marks([\"{code}\"])")],
        );
    }
    for cells in [
        "-1 0 1 -1 0",
        "-200 -150 30 180",
        "20 99 64 85",
        "499 999 150 799",
        "-1 0 3 25 14",
    ] {
        let findings = read(&column(&cells.split(' ').collect::<Vec<_>>())).findings();
        assert!(
            findings.iter().all(|finding| finding.code != MissingCode),
            "{cells}"
        );
    }
}

#[test]
fn the_columns_with_most_missing_cells_are_named_first() {
    let table = read("few,many,y\n,1,1\n2,,2\n3,,3\n4,4,4\n");
    assert_finds(
        &table.findings(),
        MissingValues,
        &["2 in `many` and 1 in `few`"],
    );
}
