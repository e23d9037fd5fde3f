use aula_base::ndarray::array;
use aula_base::{DateOrder, Transform, Transformer};
use aula_models::{DateParts, OneHot};

use crate::*;

fn dates(days: &[f64]) -> Features {
    one_column(Column::date("at", DateOrder::YearFirst), days)
}

#[test]
fn the_parts_agree_with_pandas() {
    let times = dates(&flattened(&FIXTURES["dates"]["days"]));
    let (_, parts) = DateParts::numbers().fit_transform(times).unwrap();
    assert_close(parts.values(), &matrix(&FIXTURES["dates"]["parts"]), 1e-14);
}

#[test]
fn a_cycle_goes_round_the_clock_and_a_missing_date_stays_missing() {
    let fitted = DateParts::cycles().fit(dates(&[10.0, 10.5])).unwrap();
    let parts = fitted.transform(dates(&[10.25, 11.5, f64::NAN])).unwrap();
    assert_eq!(
        parts.schema().names(),
        ["at (days elapsed)", "at (hour, sine)", "at (hour, cosine)"]
    );
    let expected = array![
        [0.25, 1.0, 0.0],
        [1.5, 0.0, -1.0],
        [f64::NAN, f64::NAN, f64::NAN]
    ];
    assert_close(parts.values(), &expected, 0.0);
}

#[test]
fn the_yearly_cycle_needs_a_year_of_dates() {
    // Whole weeks, so that the weekday never changes.
    let names = |last_day: f64| {
        let fitted = DateParts::cycles().fit_transform(dates(&[0.0, last_day]));
        fitted.unwrap().1.schema().names().join("; ")
    };
    assert_eq!(names(70.0), "at (days elapsed)");
    assert_eq!(
        names(350.0),
        "at (days elapsed); at (day of year, sine); at (day of year, cosine)"
    );
}

#[test]
fn levels_are_named_and_can_be_coded() {
    // 07:00 on Saturday 1 January 2011, a hair early as rounding may leave it, and 23:59 on Sunday.
    let times = dates(&[14_975.0 + 7.0 / 24.0 - 1e-11, 14_977.0 - 1.0 / 1_440.0]);
    let (_, coded) = (DateParts::levels(), OneHot::new())
        .fit_transform(times)
        .unwrap();
    assert_eq!(coded.column("at (hour)=7").unwrap(), array![1.0, 0.0]);
    assert_eq!(coded.column("at (hour)=23").unwrap(), array![0.0, 1.0]);
    assert_eq!(coded.column("at (weekday)=Sun").unwrap(), array![0.0, 1.0]);
}

#[test]
fn a_number_that_is_no_date_is_refused() {
    for days in [1.7e9, f64::INFINITY] {
        assert_refused(DateParts::numbers().fit(dates(&[days])), "which is no date");
    }
}
