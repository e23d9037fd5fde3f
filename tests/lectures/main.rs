//! The course: its figures, its text in three languages, and its lessons rerun with other settings and tables.

#[path = "../../examples/course/mod.rs"]
mod course;
#[cfg(feature = "files")]
mod reruns;
mod text;

use std::fs::read_to_string;

#[test]
fn every_figure_of_the_lectures_is_reproduced() {
    let folder = tempfile::tempdir().unwrap();
    let front_page = course::course(aula::plots::Language::English)
        .unwrap()
        .write(&folder)
        .unwrap();

    // The comparison is made here from the written files, so that it does not rest on the lessons' own.
    let mut misses = Vec::new();
    for row in include_str!("../../examples/figures.csv").lines().skip(1) {
        let [example, figure, value, tolerance, _] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let figures = read_to_string(folder.path().join(example).join("figures.json")).unwrap();
        let computed =
            serde_json::from_str::<serde_json::Value>(&figures).unwrap()[figure].as_f64();
        let (value, tolerance): (f64, f64) = (value.parse().unwrap(), tolerance.parse().unwrap());
        if !computed.is_some_and(|computed| (computed - value).abs() <= tolerance) {
            misses.push(format!(
                "{example} {figure}: expected {value}, computed {computed:?}"
            ));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");

    let front_page = read_to_string(front_page).unwrap();
    assert!(
        front_page.contains(
            "111 of 111 lecture figures reproduced, and 19 of 19 reference values matched."
        )
    );
    for example in course::examples() {
        let name = example.name();
        assert!(front_page.contains(&format!("href=\"{name}/index.html\"")));
        let page = read_to_string(folder.path().join(name).join("index.html")).unwrap();
        assert!(page.contains("<math") && page.contains("<pre>"), "{name}");
        assert!(!page.contains("<merror"), "{name}");
        if name == "garage_logistic" {
            assert!(page.contains("end on the same weights as the library"));
        }
        let exercises = page.matches("<summary>Answer<").count();
        assert!((3..=5).contains(&exercises), "{name} has {exercises}");
    }
}
