use aula_base::{FindingCode, Random};
use aula_data::{ColumnChoice, Reader};
use aula_workflow::{Details, StudyResult};

use crate::quick;

fn study(text: &str, choice: ColumnChoice) -> StudyResult {
    let table = Reader::new().read_bytes(text).unwrap();
    quick().run_table(table, &choice.target("y")).unwrap()
}

fn message(result: &StudyResult, code: FindingCode) -> Option<&str> {
    let finding = result
        .findings
        .iter()
        .find(|finding| finding.code == code)?;
    Some(&finding.message)
}

/// Four visits by each of 50 subjects, whose rows differ by `wobble`.
fn visits(header: &str, name: fn(usize) -> String, wobble: f64) -> String {
    let mut random = Random::new(3);
    let mut text = format!("{header},a,b,y\n");
    for subject in 0..50 {
        let traits = [random.normal(), random.normal(), random.normal()];
        for _ in 0..4 {
            let [a, b, c] = traits.map(|value| value + wobble * random.normal());
            text += &format!("{},{a:.3},{b:.3},{:.3}\n", name(subject), a + c);
        }
    }
    text
}

#[test]
fn subjects_are_noticed_by_their_header_or_by_their_likeness() {
    let tables = [
        (
            "Patient",
            visits("Patient", |subject| subject.to_string(), 5.0),
        ),
        (
            "mouse",
            visits("mouse", |subject| (7 * subject).to_string(), 0.1),
        ),
        (
            "who",
            visits("who", |subject| format!("name {subject}"), 0.1),
        ),
    ];
    for (column, text) in tables {
        for choice in [
            ColumnChoice::new(),
            ColumnChoice::new().features(["a", "b"]),
        ] {
            let result = study(&text, choice);
            let remedy = format!("ColumnChoice::group({column:?})");
            assert!(
                message(&result, FindingCode::UngroupedRows)
                    .unwrap()
                    .contains(&remedy)
            );
            assert!(result.next_steps[0].contains(&remedy) && !result.has(FindingCode::TargetLeak));
        }
        assert!(!study(&text, ColumnChoice::new().group(column)).has(FindingCode::UngroupedRows));
    }
}

#[test]
fn a_whole_measurement_and_an_ordinary_category_are_not_subjects() {
    let mut random = Random::new(4);
    let mut text = String::from("years,months,town,y\n");
    for _ in 0..400 {
        let age = 20.0 + 50.0 * random.uniform();
        let town = random.below(40);
        let y = age + town as f64 + random.normal();
        text += &format!("{age:.0},{:.0},t{town},{y:.2}\n", 12.0 * age);
    }
    assert!(!study(&text, ColumnChoice::new()).has(FindingCode::UngroupedRows));
}

/// 300 people with ids, of whom the last few match earlier ones in everything else.
fn people(n_matches: usize) -> String {
    let mut text = String::from("id,age,height,y\n");
    for person in 0..300 {
        let mut random = Random::new((person % (300 - n_matches)) as u32);
        let age = 20 + random.below(50);
        let height = 150 + random.below(50);
        text += &format!("p{person},{age},{height},{}\n", age + random.below(20));
    }
    text
}

#[test]
fn people_who_match_are_not_called_exact_copies() {
    assert!(!study(&people(1), ColumnChoice::new()).has(FindingCode::DuplicateRows));
    let many = study(&people(60), ColumnChoice::new());
    assert!(
        message(&many, FindingCode::DuplicateRows)
            .unwrap()
            .contains("in all but `id`")
    );
}

#[test]
fn the_choice_of_features_does_not_move_the_test_rows() {
    let tested = |text: &str, features: &[&str]| {
        let result = study(text, ColumnChoice::new().features(features.to_vec()));
        let Details::Quantities(details) = result.details else {
            panic!("the target is a quantity")
        };
        details.actual
    };
    for text in [people(1), people(60)] {
        assert_eq!(tested(&text, &["age", "height"]), tested(&text, &["age"]));
    }
}
