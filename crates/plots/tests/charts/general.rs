//! The general chart.

use aula_plots::{Chart, Colour, Panels, Surface};

use crate::picture::{BLUE, ORANGE, Picture, assert_says};

fn sample() -> Chart {
    Chart::new("Cooling")
        .axes("Time (min)", "Temperature (°C)")
        .line("Tea", [0.0, 10.0, 20.0], [90.0, 55.0, 36.0])
}

#[test]
fn a_chart_has_its_title_axes_ticks_and_legend() {
    assert_says(
        &sample(),
        &[
            "Cooling",
            "Time (min)",
            "Temperature (°C)",
            "Tea",
            "20",
            "90",
        ],
    );
}

#[test]
fn a_bar_twice_as_high_covers_twice_the_pixels() {
    let picture = Picture::of(&Chart::new("").bars("", [0.0], [1.0]).bars("", [1.0], [2.0]));
    let ratio = picture.places_of(ORANGE).len() as f64 / picture.places_of(BLUE).len() as f64;
    assert!((ratio - 2.0).abs() < 0.02, "{ratio}");
}

#[test]
fn equal_ratios_are_equal_steps_on_a_log_axis() {
    let chart = Chart::new("")
        .log_x()
        .points("", [1.0], [0.0])
        .points("", [1e4], [0.0])
        .colour(Colour::Green);
    let picture = Picture::of(&chart.points("", [100.0], [0.0]).colour(Colour::Orange));
    let centre = |colour| {
        let places = picture.places_of(colour);
        places.iter().map(|place| place.0 as f64).sum::<f64>() / places.len() as f64
    };
    assert!((centre(ORANGE) - (centre(BLUE) + centre([0, 158, 115])) / 2.0).abs() < 1.0);
}

#[test]
fn a_region_keeps_its_hole() {
    let ring = Surface::sample(-1.0..=1.0, -1.0..=1.0, |x, y| {
        0.2 - (x.hypot(y) - 0.7).abs()
    });
    let disc = Surface::sample(-1.0..=1.0, -1.0..=1.0, |x, y| 0.9 - x.hypot(y));
    let area = |surface| {
        Picture::of(&Chart::new("").region("", surface, 0.0))
            .places_of([212, 231, 242])
            .len() as f64
    };
    // Radii 0.5 to 0.9, against 0 to 0.9.
    assert!((area(&ring) / area(&disc) - (1.0 - 0.25 / 0.81)).abs() < 0.01);
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join("new").join(name);
    sample().save(path("a.SVG")).unwrap();
    sample().save(path("a.png")).unwrap();
    assert_eq!(
        std::fs::read_to_string(path("a.SVG")).unwrap(),
        sample().svg().unwrap()
    );
    let picture = Picture::decode(std::fs::read(path("a.png")).unwrap());
    assert_eq!((picture.width, picture.height), (1360, 880));
    assert!(
        sample()
            .save(path("a.jpg"))
            .unwrap_err()
            .to_string()
            .contains(".svg or .png")
    );
    assert!(!path("a.jpg").exists());
}

#[test]
fn an_svg_is_small_and_needs_no_other_file() {
    let svg = sample().svg().unwrap();
    assert!(svg.len() < 15_000, "{}", svg.len());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let links: Vec<&str> = document
        .descendants()
        .filter_map(|node| node.attribute("href"))
        .collect();
    assert!(links.len() > 30);
    for link in links {
        assert!(
            document
                .descendants()
                .any(|node| node.attribute("id") == link.strip_prefix('#')),
            "{link}"
        );
    }
}

#[test]
fn panels_fill_rows() {
    let picture = Picture::decode(
        Panels::new(vec![sample().size(300, 250); 5])
            .columns(2)
            .png()
            .unwrap(),
    );
    assert_eq!((picture.width, picture.height), (1200, 1500));
    assert!(Panels::new([]).svg().is_err());
    assert!(Panels::new([sample()]).columns(0).svg().is_err());
}
