//! The answer, and what a decision rests on.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Column, Dataset, Features, FindingCode, Random, Schema};
use aula_data::synthetic::{linear_classification, linear_regression, pure_noise};
use aula_eval::Top;
use aula_workflow::{Details, Recommendation};

use crate::{quick, with_column};

/// Prices that rise with the area, fall with the age and are highest in Reus, where they are also far noisier.
fn homes() -> Dataset<f64> {
    let mut random = Random::new(1);
    let values = Array2::from_shape_fn((600, 3), |(row, column)| match column {
        0 => 1_000.0 * random.normal(),
        1 => random.normal(),
        _ => (row % 2) as f64,
    });
    let rows = values.rows().into_iter();
    let prices: Array1<f64> = rows
        .map(|row| 0.003 * row[0] - 2.0 * row[1] + 3.0 * row[2] + (0.3 + row[2]) * random.normal())
        .collect();
    let columns = [
        Column::number("area"),
        Column::number("age"),
        Column::category("town", ["Olot", "Reus"]),
    ];
    let features = Features::new(values)
        .with_schema(Schema::new(columns).unwrap())
        .unwrap();
    Dataset::regression(features, prices).unwrap()
}

#[test]
fn the_drivers_come_with_their_directions_and_sizes() {
    let result = quick().run(&homes()).unwrap();
    assert_eq!(result.answer.recommendation, Recommendation::Usable);
    assert_eq!(
        result.answer.drivers.unwrap(),
        "The prediction is higher when `area` is high, `age` is low and `town` is `Reus`."
    );
    for (size, expected) in result.effects.term_sizes[0].iter().zip([3.0, 2.0, 1.5]) {
        assert!(
            (size - expected).abs() < 0.3,
            "{:?}",
            result.effects.term_sizes
        );
    }
}

#[test]
fn a_noisier_group_is_named() {
    let result = quick().by("town").run(&homes()).unwrap();
    let levels = &result.by.as_ref().unwrap().levels;
    assert_eq!(levels[0].rows + levels[1].rows, 120);
    assert!(!levels[0].is_worse && levels[1].is_worse && result.has(FindingCode::WeakGroup));
    assert!(
        quick()
            .by("age")
            .run(&homes())
            .unwrap_err()
            .to_string()
            .contains("no categories")
    );
}

#[test]
fn one_row_that_makes_most_of_the_error_is_named() {
    let (train, test) = linear_regression(300, 3, 2).unwrap().split_at(200).unwrap();
    assert!(
        !quick()
            .run_split(&train, &test)
            .unwrap()
            .has(FindingCode::OutlyingErrors)
    );
    let mut target = test.target().clone();
    target[7] += 100.0;
    let result = quick()
        .run_split(&train, &test.with_target(target).unwrap())
        .unwrap();
    let finding = result
        .findings
        .iter()
        .find(|each| each.code == FindingCode::OutlyingErrors);
    assert!(
        finding
            .unwrap()
            .message
            .starts_with("One test row, on line 207, makes")
    );
}

#[test]
fn the_top_rows_and_the_costs_follow_from_the_test_rows() {
    let study = quick().costs(1.0, 4.0).top(Top::Rows(10));
    let result = study
        .run(&linear_classification(400, 4, 3).unwrap())
        .unwrap();
    let Details::Classes(details) = &result.details else {
        panic!("the target is a class")
    };
    let counts = details.confusion.counts();
    let expected = 1_000.0 * (counts[[0, 1]] + 4.0 * counts[[1, 0]]) / 80.0;
    assert!((details.costs.as_ref().unwrap().model.value.unwrap() - expected).abs() < 1e-9);
    let top = details.top.as_ref().unwrap();
    assert!(top.rows == 10.0 && top.lift.value > Some(1.0) && details.gains.is_some());
}

#[test]
fn a_leak_is_answered_by_the_model_without_it_and_noise_by_nothing() {
    let clean = linear_classification(300, 4, 4).unwrap();
    let answers = clean.target().codes().iter().map(|&code| f64::from(code));
    let leaky = quick()
        .run(&with_column(&clean, "answer", answers))
        .unwrap();
    assert_eq!(leaky.answer.recommendation, Recommendation::SuspectedLeak);
    assert_eq!(leaky.honest().test, quick().run(&clean).unwrap().test);
    assert_eq!(
        leaky.answer.next_setting.unwrap(),
        "`ColumnChoice::drop([\"answer\"])`"
    );
    assert!(!leaky.answer.drivers.unwrap().contains("`answer`"));

    let noise = quick().run(&pure_noise(300, 4, 4).unwrap()).unwrap().answer;
    assert_eq!(
        (noise.recommendation, noise.drivers, noise.quality),
        (Recommendation::NoSignal, None, None)
    );
}

#[test]
fn a_text_is_learnt_from_and_is_no_leak_in_a_file_sorted_by_class() {
    let mut random = Random::new(5);
    let is_spam: Vec<bool> = (0..200).map(|row| row < 80).collect();
    let texts = is_spam.iter().map(|&is_spam| {
        let word = if is_spam ^ (random.below(10) == 0) {
            "prize"
        } else {
            "lunch"
        };
        format!("about the {word} number {}", random.below(10_000))
    });
    let text = Features::from_texts("message", texts).unwrap();
    let other = linear_regression(200, 1, 5).unwrap().features().clone();
    let data = Dataset::classification(Features::join(&[text, other]).unwrap(), is_spam).unwrap();
    let result = quick().run(&data).unwrap();
    assert!(!result.has(FindingCode::TargetLeak) && result.score().value > Some(0.8));
    assert!(
        result
            .answer
            .drivers
            .unwrap()
            .contains("the words in `message`")
    );
}
