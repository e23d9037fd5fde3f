//! Numbers, dates, categories and missing cells.

use aula_base::FindingCode::{Assumption, MissingValues, UnreadableCell};
use aula_data::{ColumnKind, CsvWriter, DateOrder, Reader};

use crate::{assert_all_read, assert_finds, assert_refused, numbers, read, shown};

/// One column `x` of these cells, beside another so that the separator is plain.
fn column(cells: &[&str]) -> String {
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
        "", " ", "NA", "n/a", "NaN", "NULL", "None", "?", "-", "..", "#N/A", "#DIV/0!",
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
fn every_spelling_of_a_date_gives_the_same_day() {
    // 2024-02-13 is Unix time 1,707,782,400: day 19,766.
    let midnight = [
        "2024-02-13",
        "2024/2/13",
        "13/02/2024",
        "2/13/24",
        "13.02.2024",
        "13-Feb-24",
        "February 13th, 2024",
        "Tue, 13 Feb 2024",
        "13 de febrero de 2024",
    ];
    let evening = [
        "2024-02-13 18:00",
        "2024-02-13T20:00:00.000+02:00",
        "2/13/2024 6:00:00 PM",
        "2024-02-13T18:00:00Z",
    ];
    for (cell, day) in midnight
        .map(|cell| (cell, 19_766.0))
        .into_iter()
        .chain(evening.map(|cell| (cell, 19_766.75)))
    {
        let table = read(&column(&[cell, cell]));
        assert_eq!(
            (table.columns()[0].kind(), numbers(&table, "x")),
            (ColumnKind::Date, Ok(vec![day; 2])),
            "{cell}"
        );
    }
    assert_eq!(
        numbers(&read(&column(&["1900-03-01", "2000-02-29"])), "x"),
        Ok(vec![-25_508.0, 11_016.0])
    );
}

#[test]
fn day_and_month_are_never_guessed() {
    let doubtful = column(&["01/02/1970", "01/03/1970"]);
    assert_refused(
        numbers(&read(&doubtful), "x"),
        &["line 2", "`01/02/1970`", "Reader::date_order"],
    );
    for (order, days) in [
        (DateOrder::DayFirst, [31.0, 59.0]),
        (DateOrder::MonthFirst, [1.0, 2.0]),
    ] {
        assert_eq!(
            numbers(
                &Reader::new()
                    .date_order(order)
                    .read_bytes(&*doubtful)
                    .unwrap(),
                "x"
            )
            .unwrap(),
            days
        );
    }
    assert_eq!(
        numbers(&read(&column(&["01/02/1970", "01/13/1970"])), "x"),
        Ok(vec![1.0, 12.0])
    );
    assert_refused(
        numbers(&read(&column(&["13/02/1970", "01/13/1970"])), "x"),
        &["line 3"],
    );
    assert_refused(
        numbers(
            &read(&column(&["2023-02-27", "2023-02-28", "2023-02-29"])),
            "x",
        ),
        &["line 4", "not a date"],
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
