//! Lessons and courses: their tables, comparisons and files.

mod examples;

use std::fs::read_to_string;

use aula_plots::Chart;
use aula_report::{Course, Lesson, figure};

const EXPECTED: &str = "example,figure,value,tolerance,source
roots,root_2,1.41,0.005,printed
roots,root_3,1.75,0.005,printed
roots,root_5,2.236068,1e-06,reference
roots,root_7,2.65,0.005,printed
other,root_2,9,0,printed
";

fn chart() -> Chart {
    Chart::new("Root").curve("", 0.0..=9.0, f64::sqrt)
}

fn lesson() -> Lesson {
    let mut lesson = Lesson::new("roots", "Roots <b>")
        .compared_with(EXPECTED)
        .unwrap();
    let table = lesson.table("Square roots", ["Number", "Root"]);
    for number in [2, 3, 5] {
        table.row((
            number,
            figure(format!("root_{number}"), (number as f64).sqrt()),
        ));
    }
    table.row(("−1", figure("root_of_minus_1", None)));
    lesson.chart("root", chart(), "It rises.");
    lesson
}

#[test]
fn a_wrong_or_absent_figure_is_a_miss() {
    assert_eq!(lesson().misses(), ["root_3", "root_7"]);
}

#[test]
fn the_lectures_value_stands_beside_the_computed_one() {
    let text = lesson().to_string();
    let has_row = |cells: &str| {
        text.lines().any(|line| {
            line.split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .contains(cells)
        })
    };
    for row in [
        "Root In the lecture",
        "2 1.414 1.41 ✓",
        "3 1.732 1.75 ✗",
        "2.236068 ref. 2.236068 ✓",
        "−1 undefined",
    ] {
        assert!(has_row(row), "no `{row}` in\n{text}");
    }
    assert!(
        text.contains("1 of 3 lecture figures reproduced, and 1 of 1 reference values matched.")
    );
}

#[test]
fn a_course_writes_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let front_page = Course::new("Sums")
        .part("Part one", [lesson()])
        .write(&folder)
        .unwrap();
    let front_page = read_to_string(front_page).unwrap();
    assert!(
        front_page.contains("href=\"roots/index.html\"")
            && front_page.contains("1 of 3 lecture figures")
    );

    let path = |name: &str| folder.path().join("roots").join(name);
    let page = read_to_string(path("index.html")).unwrap();
    assert!(
        page.contains("Roots &lt;b&gt;")
            && page.contains(&chart().inline_svg().unwrap())
            && !page.contains("src=")
    );
    assert_eq!(
        std::fs::read(path("root.png")).unwrap(),
        chart().png().unwrap()
    );
    assert_eq!(
        read_to_string(path("root.svg")).unwrap(),
        chart().svg().unwrap()
    );
    let figures: serde_json::Value =
        serde_json::from_str(&read_to_string(path("figures.json")).unwrap()).unwrap();
    assert_eq!(figures["root_2"], std::f64::consts::SQRT_2);
    assert_eq!(
        figures.get("root_of_minus_1"),
        Some(&serde_json::Value::Null)
    );
}

#[test]
fn a_faulty_lesson_writes_nothing() {
    type Spoil = fn(&mut Lesson);
    let faults: [(Spoil, &str); 5] = [
        (
            |lesson| lesson.chart("../up", chart(), ""),
            "letters, digits",
        ),
        (|lesson| lesson.chart("root", chart(), ""), "used twice"),
        (
            |lesson| lesson.chart("empty", Chart::new(""), ""),
            "nothing to draw",
        ),
        (|lesson| lesson.cover("rot"), "did you mean `root`"),
        (
            |lesson| _ = lesson.table("Short", ["a", "b", "c"]).row((1, 2)),
            "expected 3, found 2",
        ),
    ];
    for (spoil, message) in faults {
        let (folder, mut lesson) = (tempfile::tempdir().unwrap(), lesson());
        spoil(&mut lesson);
        assert!(
            lesson
                .write(&folder)
                .unwrap_err()
                .to_string()
                .contains(message),
            "{message}"
        );
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    }
    assert!(
        Lesson::new("roots", "")
            .compared_with("example,figure\nroots,a")
            .is_err()
    );
}
