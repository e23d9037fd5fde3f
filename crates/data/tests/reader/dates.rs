//! Dates and times. Expected days are counted from 2024-02-13, which is Unix time 1,707,782,400: day 19,766.

use aula_base::FindingCode::Assumption;
use aula_data::{ColumnChoice, ColumnKind, DateOrder, Reader};

use crate::cells::column;
use crate::{assert_finds, assert_refused, numbers, read};

/// Checks columns, each with its cells between bars, and lists every one that does not give these days.
#[track_caller]
fn assert_days(columns: &[&str], days: &[f64]) {
    let mut misread = Vec::new();
    for cells in columns {
        let table = read(&column(&cells.split('|').collect::<Vec<_>>()));
        let found = numbers(&table, "x");
        if table.columns()[0].kind() != ColumnKind::Date || found.as_deref() != Ok(days) {
            misread.push(format!("{cells}: {found:?}"));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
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
fn months_have_names_in_many_languages() {
    assert_days(
        &[
            "dimarts, 13 de febrer de 2024",
            "mar, 13 feb 2024",
            "mardi 13 févr. 2024",
            "13. Februar 2024",
            "Tue 13/02/2024",
            "13. 2. 2024",
            "2024年2月13日",
        ],
        &[19_766.0],
    );
    assert_days(
        &[
            "1 d’abril de 2024|1 ag. 2024|1 des. 2024",
            "1 abr 2024|1 ago 2024|1 dic 2024",
        ],
        &[19_814.0, 19_936.0, 20_058.0],
    );
}

#[test]
fn time_stamps_may_name_their_zone_in_many_ways() {
    let evening = [
        "2024/02/13 7:00:00 PM GMT+1",
        "2024/02/13 7:00:00 p. m. CET",
        "2024/02/13 1:00:00 PM EST",
        "2024-02-13 23:30:00 UTC+5:30",
        "February 13, 2024 at 6:00 PM",
        "13 de febrero de 2024 a las 18:00 h",
        "Tue Feb 13 2024 19:00:00 GMT+0100 (Central European Standard Time)",
        "Tue Feb 13 18:00:00 +0000 2024",
        "13/Feb/2024:10:00:00 -0800",
        "2024-02-13T19:00+01:00[Europe/Madrid]",
        "13/02/2024 18.00.00",
        "13/02/2024 18h00",
        "18:00 13/02/2024",
        "20240213T180000Z",
        "2024-02-13 6 PM",
    ];
    assert_days(&evening, &[19_766.75]);
    assert_days(
        &[
            "2024-02-12 24:00",
            "2024-02-12T24:00:00",
            "2/13/2024 12:00 AM",
        ],
        &[19_766.0],
    );
}

#[test]
fn a_period_is_its_first_day() {
    let columns = [
        "2023-Q4|2024-Q1|2024-Q2",
        "Q4 2023|Q1 2024|Q2 2024",
        "4Q23|1Q24|2Q24",
        "2023T4|2024T1|2024T2",
        "4º trimestre 2023|1er trimestre 2024|2º trimestre 2024",
        "Oct-23|Jan-24|Apr-24",
        "oct.-23|ene.-24|abr.-24",
        "23-Oct|24-Jan|24-Apr",
        "10.2023|01.2024|04.2024",
        "10/2023|1/2024|4/2024",
        "10/23|01/24|04/24",
        "2023M10|2024M01|2024M04",
        "2023-W39-7|2024-W01|2024-W14",
    ];
    assert_days(&columns, &[19_631.0, 19_723.0, 19_814.0]);
    assert_refused(
        numbers(&read(&column(&["Jan-29", "Jan-30", "Feb-01"])), "x"),
        &["no year"],
    );
}

#[test]
fn numbers_and_codes_that_resemble_dates_are_none() {
    for cells in [
        ["1.2", "2.2", "3.2"],
        ["1.2021", "2.5013", "3.2021"],
        ["20240213", "20240214", "20240215"],
        ["S1-24", "S2-24", "S1-24"],
        ["1.2.10", "1.3.10", "1.2.10"],
    ] {
        assert_ne!(
            read(&column(&cells)).columns()[0].kind(),
            ColumnKind::Date,
            "{cells:?}"
        );
    }
    assert_days(
        &["31012024|1022024|13022024"],
        &[19_753.0, 19_754.0, 19_766.0],
    );
}

#[test]
fn a_two_digit_year_may_come_first_or_last() {
    assert_days(
        &["31/01/24|01/02/24|13/02/24", "31-01-24|01-02-24|13-02-24"],
        &[19_753.0, 19_754.0, 19_766.0],
    );
    assert_days(&["99-12-31|00-01-01"], &[10_956.0, 10_957.0]);
    for cells in [
        ["24-01-31", "24-02-01", "24-02-13"],
        ["24/01/31", "24/02/01", "24/02/13"],
    ] {
        assert_refused(
            numbers(&read(&column(&cells)), "x"),
            &["line 2", "year first", "Reader::date_order"],
        );
        let table = Reader::new()
            .date_order(DateOrder::YearFirst)
            .read_bytes(column(&cells))
            .unwrap();
        assert_eq!(numbers(&table, "x"), Ok(vec![19_753.0, 19_754.0, 19_766.0]));

        let trained = table
            .into_features(&ColumnChoice::new().features(["x"]))
            .unwrap()
            .data;
        let new = read(&column(&["24/02/14"]))
            .features_for(trained.schema())
            .unwrap()
            .data;
        assert_eq!(new.values()[[0, 0]], 19_767.0);
    }
    assert_refused(
        numbers(&read(&column(&["19-11-01", "19-12-01", "20-01-01"])), "x"),
        &["Reader::date_order"],
    );
}

#[test]
fn two_digit_years_stay_together_across_1969() {
    assert_days(&["Jan-65|Jan-70|Jan-00"], &[-1826.0, 0.0, 10_957.0]);
}

#[test]
fn serial_numbers_are_reported() {
    let named = read("Order date,y\n45335,1\n45336.5,2\n");
    assert_finds(
        &named.findings(),
        Assumption,
        &["`Order date`", "serial", "2024-02-13"],
    );
    let unnamed = read(&column(&["45335", "45342", "45349", "45356", "45363"]));
    assert_finds(&unnamed.findings(), Assumption, &["serial"]);
    assert_eq!(
        read("salary\n45000\n38500\n41000\n47250\n39000\n").findings(),
        []
    );
}
