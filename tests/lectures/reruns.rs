//! The lessons with other settings and on other tables: they are written, and their sentences follow the results.

use std::fmt::Write;
use std::ops::RangeInclusive;

use aula::data::synthetic::{cubic, noisy_cubic};
use aula::ndarray::{Array1, Axis};
use aula::prelude::*;
use aula::report::Example;
use aula::{Random, Result};
use tempfile::NamedTempFile;

use crate::course;

fn example(name: &str) -> Example {
    let mut examples = course::examples().into_iter();
    examples.find(|example| example.name() == name).unwrap()
}

fn page(example: &Example, arguments: &[&str]) -> Result<String> {
    example.lesson(arguments)?.html()
}

/// Sixty pupils, sorted by whether they passed, with columns of unlike scales and names that look like markup.
fn pupils() -> NamedTempFile {
    let mut random = Random::new(7);
    let mut table = "name,absences $<b>*,family income,mark,passed,grade\n".to_string();
    for row in 0..60 {
        let passed = row < 35;
        let absences = if passed { 4.0 } else { 7.0 } + 2.0 * random.normal();
        let income = 30_000.0 + 8_000.0 * random.normal();
        let mark = 9.0 - 0.6 * absences + random.normal();
        let class = if passed { "Pass" } else { "Resit" };
        let grade = ["A", "B", "C"][row / 20];
        writeln!(
            table,
            "pupil {row},{absences:.2},{income:.0},{mark:.2},{class},{grade}"
        )
        .unwrap();
    }
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, table).unwrap();
    file
}

/// Writes each lesson with all its settings at one end of their ranges.
fn write_at(end: fn(&RangeInclusive<f64>) -> &f64, language: &str, examples: Vec<Example>) {
    let mut faults = Vec::new();
    for example in examples {
        let mut arguments = vec![format!("--language={language}")];
        let settings = example.settings();
        arguments.extend(settings.map(|(name, range)| format!("--{name}={}", end(&range))));
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        if let Err(error) = page(&example, &arguments) {
            faults.push(format!("{} {arguments:?}: {error}", example.name()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_lesson_is_written_at_its_lowest_settings() {
    write_at(RangeInclusive::start, "es", course::examples());
}

#[test]
fn the_quick_lessons_are_written_at_their_highest_settings() {
    // The others take several seconds each there.
    let quick = [
        "confusion_basics",
        "breast_cancer_roc",
        "diabetes_regression",
        "bias_variance",
        "lasso_ridge",
        "trees_boosting",
    ];
    write_at(RangeInclusive::end, "ca", quick.map(example).to_vec());
}

#[test]
fn a_class_table_replaces_the_story_and_stays_text() {
    let file = pupils();
    let path = file.path().to_str().unwrap();
    let one = "absences $<b>*";
    let two = "absences $<b>*,family income";
    for (name, target, features) in [
        ("garage_logistic", "passed", one),
        ("garage_svm", "passed", one),
        ("vehicle_svm", "passed", two),
        ("vehicle_approaches", "passed", two),
        ("segmentation_pca", "passed", two),
        ("data_leakage", "passed", two),
        ("diabetes_regression", "mark", two),
        ("mlp_kfold", "passed", two),
        ("breast_cancer_roc", "passed", two),
        ("fraud_imbalance", "passed", two),
        ("flowers_multiclass", "grade", two),
        ("bias_variance", "mark", one),
        ("lasso_ridge", "mark", two),
        ("trees_boosting", "mark", one),
    ] {
        let arguments = ["--data", path, "--target", target, "--features", features];
        let page =
            page(&example(name), &arguments).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(page.contains(&format!("<code>{target}</code>")), "{name}");
        assert!(!page.contains("<b>"), "{name}");
        if features == one {
            assert!(page.contains("<code>absences $&lt;b&gt;*</code>"), "{name}");
        }
        assert!(!page.contains("id=\"appendix\""), "{name}");
        // The code is the example's own, and keeps its names.
        let prose: String = page.split("<pre>").map(after_code).collect();
        for story in [
            "m²",
            "Garage",
            "Vehicle",
            "Income (",
            "tumour",
            "patient",
            "Petal",
            "synthetic customer",
        ] {
            assert!(!prose.contains(story), "{name} speaks of `{story}`");
        }
    }
}

fn after_code(piece: &str) -> &str {
    piece.split_once("</pre>").map_or(piece, |(_, rest)| rest)
}

#[test]
fn what_a_lesson_cannot_use_is_refused_with_the_remedy() {
    let file = pupils();
    let data = format!("--data={}", file.path().display());
    let data = data.as_str();
    let cases: [(&[&str], &str); 9] = [
        (&["--train=3"], "give a whole number from 4 to 700"),
        (&["--lambda", "-1"], "give a number from 0 to 1000"),
        (&["--threshold=NaN"], "give a number from 0.01 to 0.99"),
        (&["--language=fr"], "en, es, ca"),
        (&[data], "name it with --target"),
        (
            &[data, "--target=passed"],
            "takes 1 numeric feature, and the table gives 3",
        ),
        (&[data, "--target=pased"], "did you mean `passed`"),
        (
            &[data, "--target=passed", "--features=name"],
            "does not hold numbers",
        ),
        (
            &[data, "--target=passed", "--features=mark", "--train=50"],
            "42 or less",
        ),
    ];
    for (arguments, remedy) in cases {
        let refusal = example("garage_logistic").lesson(arguments).unwrap_err();
        assert!(refusal.to_string().contains(remedy), "{refusal}");
    }
}

#[test]
fn a_sentence_follows_the_result() {
    // The first four homes are 143 and 89 m² with a garage, and 91 and 78 m² without. So they overlap.
    let cases: [(&str, &[&str], &str, &str); 3] = [
        (
            "garage_logistic",
            &["--rate=50"],
            "Some steps raise",
            "No step raises",
        ),
        (
            "garage_logistic",
            &["--rate=0,01"],
            "without converging",
            "the descent stops",
        ),
        (
            "garage_svm",
            &["--train=4"],
            "refuses to fit",
            "The lecture's boundary",
        ),
    ];
    for (name, arguments, said, unsaid) in cases {
        let page = page(&example(name), arguments).unwrap();
        assert!(page.contains(said), "{name} {arguments:?} lacks `{said}`");
        assert!(
            !page.contains(unsaid),
            "{name} {arguments:?} says `{unsaid}`"
        );
    }
}

/// The overfitting in `bias_variance` comes from its sample's size and noise, and not from its seed.
#[test]
fn degree_12_strays_from_the_truth_on_most_seeds() {
    let learner = Pipeline::new(PolynomialFeatures::new(12), LinearRegression::new());
    let strays = |&seed: &u32| {
        let points = noisy_cubic(19, 2.0, seed).unwrap();
        let x = points.values();
        let left = x.fold(f64::INFINITY, |least, &x| least.min(x));
        let right = x.fold(f64::NEG_INFINITY, |greatest, &x| greatest.max(x));
        let grid = Array1::linspace(left, right, 200);
        let model = learner.fit(&points).unwrap();
        let fitted = model.predict(grid.view().insert_axis(Axis(1))).unwrap();
        // Five units are a third of the true curve's range.
        (fitted - grid.mapv(cubic))
            .iter()
            .any(|gap| gap.abs() > 5.0)
    };
    let count = (0..100).filter(strays).count();
    assert!(count >= 85, "{count} of 100");
}
