//! Empty, constant, huge and non-finite data, and awkward names.

use aula_base::{Error, Random};
use aula_plots::{Chart, Surface};
use proptest::prelude::*;

use crate::picture::{BLUE, Picture, assert_says, texts};

#[test]
fn nothing_to_draw_is_an_error() {
    let none: [f64; 0] = [];
    let charts = [
        Chart::new("A"),
        Chart::new("A").line("", none, none),
        Chart::new("A").points("", [1.0], [f64::NAN]),
        Chart::new("A").log_y().line("", [1.0, 2.0], [0.0, -1.0]),
    ];
    for chart in charts {
        assert!(
            chart
                .svg()
                .unwrap_err()
                .to_string()
                .contains("`A` has nothing to draw")
        );
    }
}

#[test]
fn mistakes_are_named() {
    let chart = || Chart::new("").points("", [1.0], [1.0]);
    assert!(matches!(
        chart().line("", [1.0, 2.0], [1.0]).svg(),
        Err(Error::LengthMismatch { .. })
    ));
    assert!(matches!(
        chart().x_range(2.0, 1.0).svg(),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        chart().log_y().y_range(0.0, 1.0).svg(),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        chart().size(10, 10).png(),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        chart().size(u32::MAX, 400).png(),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn constant_and_extreme_data_is_drawn() {
    let pairs = [
        [0.0, 0.0],
        [5.0, 5.0],
        [f64::MIN, f64::MAX],
        [f64::MAX, f64::MAX],
        [0.0, 5e-324],
        [1e15, 1e15 + 0.125],
    ];
    for values in pairs {
        let picture = Picture::of(&Chart::new("").points("", values, values));
        assert!(
            !picture.places_of(BLUE).is_empty() && picture.has_clear_border(),
            "{values:?}"
        );
    }
}

#[test]
fn points_left_out_are_counted() {
    let chart = Chart::new("").points("", [1.0, 2.0, f64::INFINITY], [1.0, f64::NAN, 3.0]);
    assert_says(&chart, &["Points left out (not finite): 2."]);
}

#[test]
fn a_million_values_make_a_small_file() {
    let mut random = Random::new(42);
    let noise: Vec<f64> = (0..1_000_001).map(|_| random.normal()).collect();
    let x = &noise[1..];
    let y = &noise[..1_000_000];
    let steps = || (0..1_000_000).map(f64::from);
    let chart = || Chart::new("");
    for chart in [
        chart().points("", x, y),
        chart().line("", x, y).dashed(),
        chart().line("", steps(), y),
        chart().bars("", steps(), y),
    ] {
        assert!(chart.svg().unwrap().len() < 200_000);
    }
}

#[test]
fn markup_stays_text() {
    let name = "</svg><script>&amp;\"'";
    let chart = Chart::new(name)
        .axes(name, "a\0b\u{ffff}c")
        .points(name, [0.0], [0.0])
        .x_categories([name]);
    assert!(!chart.svg().unwrap().contains("<script"));
    assert_eq!(texts(&chart).iter().filter(|text| *text == name).count(), 4);
    assert_says(&chart, &["a b c"]);
}

#[test]
fn text_that_the_font_lacks_is_left_to_the_viewer() {
    let svg = Chart::new("分類").points("", [0.0], [0.0]).svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document
        .descendants()
        .find(|node| node.has_tag_name("text") && node.text() == Some("分類"))
        .unwrap();
    assert_eq!(title.attribute("fill-opacity"), None);
}

#[test]
fn long_names_leave_room_for_the_data() {
    for name in ["W".repeat(10_000), "many words ".repeat(1000)] {
        for width in [360, 680] {
            let chart = Chart::new(&name)
                .axes(&name, &name)
                .note(&name)
                .x_categories([&name; 8])
                .y_categories([&name; 8]);
            let chart = (0..30).fold(chart.width(width), |chart, _| {
                chart.points(&name, [3.0], [3.0])
            });
            let picture = Picture::of(&chart);
            assert!(picture.has_clear_border());
            assert!(
                texts(&chart)
                    .iter()
                    .any(|text| text.starts_with("and ") && text.ends_with(" more"))
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(42), ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_give_a_well_formed_chart_or_an_error(
        rows in prop::collection::vec([prop::num::f64::ANY; 3], 1..6),
        logs in any::<[bool; 2]>(),
    ) {
        let column = |at: usize| rows.iter().map(move |row| row[at]);
        let [a, b, c] = rows[0];
        let mut chart = Chart::new("")
            .line("line", column(0), column(1))
            .dashed()
            .band("band", column(0), column(1), column(2))
            .bars("bars", column(1), column(2))
            .horizontal_line("", a)
            .vertical_band("", b, c)
            .text(b, a, "text")
            .region("", &Surface::sample(a..=b, b..=c, |x, y| x * y), c);
        chart = if logs[0] { chart.log_x() } else { chart };
        chart = if logs[1] { chart.log_y() } else { chart };
        match chart.png() {
            Ok(_) => prop_assert!(texts(&chart).iter().all(|text| !text.contains("NaN") && !text.contains("inf"))),
            Err(error) => prop_assert!(error.to_string().contains("nothing to draw")),
        }
    }
}
