//! A small course of its own, to check how text files, settings and links become a page.

use std::fs::read_to_string;

use aula_base::{Result, write_atomically};
use aula_plots::{Chart, Language};
use aula_report::{Course, Example, Lesson, Settings, rounded, significant};
use tempfile::TempDir;

const MESSAGES: &str = "introduction = Roots.
objectives = - take a **root**, $x$
summary = It is { $root }.
setting-number = The number
section-root = The root
    .text =
        { $large ->
            [yes] A large one.
           *[no] A small one.
        } Its name is { $name }.

        @root
chart-powers = Powers.
    .slider = Power
    .frame = At { $at }.
exercise-1 = And of 9?
    .answer = Three.
";

fn package() -> TempDir {
    let package = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        write_atomically(package.path().join("examples").join(path), text).unwrap();
    };
    write("figures.csv", "example,figure,value,tolerance,source\n");
    write("text/course/outline.txt", "part\nfirst k=3\nsecond\n");
    write(
        "text/course/formulas.tex",
        "%% root\n#{number}^{0.5} = #{root}\n+ #(debt)\n",
    );
    for code in ["en", "es", "ca"] {
        let titles =
            "course = Sums\n    .text = Two.\npart = All\nfirst = First\nsecond = Second\n";
        write(&format!("text/course/{code}.ftl"), titles);
        for name in ["first", "second"] {
            write(&format!("text/{name}/{code}.ftl"), MESSAGES);
            write(&format!("text/{name}/formulas.tex"), "");
            let source =
                "skipped\n    // ANCHOR: root\n    // Why.\n    a < b\n    // ANCHOR_END\n";
            write(&format!("{name}.rs"), source);
        }
    }
    package
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let number = settings.number("number")?;
    lesson.set("root", rounded(number.sqrt(), 2));
    lesson.set("debt", significant(-1200.0, 3));
    lesson.set("large", number > 100.0);
    lesson.set("name", "$x$ **<i>**");
    lesson.begin("root")?;
    lesson.slider("powers", [3.0, 1.0], 1.5, |_, power| {
        Ok(Chart::new("").curve("", 0.0..=1.0, |x| x.powf(power)))
    })?;
    lesson.code("root")
}

fn example(package: &TempDir, name: &'static str) -> Example {
    Example::new(package, name, teach).number("number", 2.0, 0.0..=1000.0)
}

#[test]
fn slots_formulas_code_and_frames_reach_the_page() {
    let lesson = example(&package(), "first").lesson(&["--language", "es"]);
    let page = lesson.unwrap().html().unwrap();
    for part in [
        "It is 1,41.",
        "A small one. Its name is $x$ **&lt;i&gt;**.",
        "<strong>root</strong>",
        "<mn>0,5</mn>",
        "<mn>1,41</mn>",
        "<code><span>a &lt; b\n</span></code>",
        "<h2 id=\"section-root\">",
        "max=\"2\" value=\"1\"",
        "data-value=\"1\" hidden>",
        "data-value=\"1,5\">",
        "data-value=\"3\" hidden>",
        "<summary>Solución</summary><p>Three.</p>",
    ] {
        assert!(page.contains(part), "no `{part}`");
    }
}

#[test]
fn a_setting_chooses_the_sentence() {
    let lesson = example(&package(), "first").lesson(&["--number", "400"]);
    let page = lesson.unwrap().html().unwrap();
    assert!(page.contains("A large one.") && page.contains("It is 20.00."));
}

#[test]
fn a_fault_in_the_text_is_an_error_that_names_it() {
    for (from, to, cause) in [
        (
            "summary =",
            "sumary =",
            "`summary` cannot be used: it is missing",
        ),
        ("$root", "$rot", "$rot"),
        ("@root", "@rot", "no formula `rot`"),
        ("$x$", "$x", "a $ is never closed"),
        ("$x$", r"$\nonsense$", "cannot be set"),
        ("setting-number =", "setting number =", "line 4"),
    ] {
        let package = package();
        let path = package.path().join("examples/text/first/ca.ftl");
        write_atomically(path, MESSAGES.replace(from, to)).unwrap();
        let lesson = example(&package, "first").lesson(&["--language", "ca"]);
        let error = lesson.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_lesson_that_takes_no_table_says_so() {
    let refusal = example(&package(), "first").lesson(&["--data", "class.csv"]);
    assert!(refusal.unwrap_err().to_string().contains("takes no table"));
}

#[test]
fn a_page_links_only_to_pages_that_exist() {
    let package = package();
    let site = tempfile::tempdir().unwrap();
    let lesson = |name, code| {
        example(&package, name)
            .lesson(&["--language", code])
            .unwrap()
    };

    let alone = read_to_string(lesson("first", "en").write(&site).unwrap()).unwrap();
    assert!(alone.contains("cargo run --example second") && !alone.contains("index.html"));

    assert!(!alone.contains("playground.html"));

    write_atomically(site.path().join("playground.html"), "").unwrap();
    let lessons = vec![lesson("second", "ca"), lesson("first", "ca")];
    let course = Course::from_outline(&package, Language::Catalan, lessons).unwrap();
    assert_eq!(
        course.write(&site).unwrap(),
        site.path().join("ca/index.html")
    );
    let page = read_to_string(site.path().join("ca/first/index.html")).unwrap();
    for link in [
        "href=\"../../ca/second/index.html\" rel=\"next\"",
        "href=\"../../ca/index.html\"",
        "href=\"../../playground.html#lang=ca&amp;k=3\"",
        "href=\"../../first/index.html\" lang=\"en\"",
    ] {
        assert!(page.contains(link), "no `{link}`");
    }
    assert!(!page.contains("hreflang=\"es\"") && !page.contains("rel=\"prev\""));
}
