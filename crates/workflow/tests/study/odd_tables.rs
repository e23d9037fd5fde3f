use aula_base::ndarray::Array2;
use aula_base::{Class, Column, Dataset, Error, Features, FindingCode, Labels, Random, Schema};
use aula_data::Task;
use aula_data::synthetic::{flowers, linear_classification, linear_regression};
use aula_eval::ThresholdRule;
use aula_workflow::{Family, Study};

use crate::{quick, with_column};

#[test]
fn ten_rows_are_enough_and_the_verdict_says_how_rough_it_is() {
    let result = Study::new()
        .run(&linear_regression(10, 2, 1).unwrap())
        .unwrap();
    assert!(result.verdict.concat().contains("rough guide"));
    assert!(
        quick()
            .run(&linear_regression(9, 2, 1).unwrap())
            .unwrap_err()
            .to_string()
            .contains("at least 10")
    );
}

#[test]
fn a_class_of_one_row_is_named() {
    let data = flowers(90, 2).unwrap();
    let classes: Labels = data
        .target()
        .iter()
        .enumerate()
        .map(|(row, class)| if row == 5 { "odd" } else { class })
        .collect();
    let result = Study::new()
        .run(&data.with_target::<Class>(classes).unwrap())
        .unwrap();
    let rare = result
        .findings
        .iter()
        .find(|finding| finding.code == FindingCode::RareClass)
        .unwrap();
    assert!(
        rare.message.contains("`odd` (1 row)")
            && result.task == Task::Multiclass
            && result.skipped.is_empty()
    );
}

#[test]
fn three_positives_give_fewer_folds_and_one_an_error() {
    let data = linear_classification(60, 3, 3).unwrap();
    let with_positives = |count| {
        data.with_target::<Class>((0..60).map(|row| row < count).collect())
            .unwrap()
    };
    assert!(Study::new().run(&with_positives(3)).unwrap().design.folds <= 3);
    assert!(
        quick()
            .run(&with_positives(1))
            .unwrap_err()
            .to_string()
            .contains("rarer classes")
    );
    assert!(matches!(
        quick().run(&with_positives(0)),
        Err(Error::OneClass { .. })
    ));
}

#[test]
fn a_wide_table_skips_what_it_cannot_afford() {
    let result = Study::new()
        .run(&linear_regression(40, 3000, 4).unwrap())
        .unwrap();
    let skipped = result
        .skipped
        .iter()
        .find(|skipped| skipped.family == Family::Degree2)
        .unwrap();
    assert!(skipped.reason.contains("too costly"));
}

#[test]
fn every_level_of_a_category_is_told_apart() {
    let mut random = Random::new(5);
    let values =
        Array2::from_shape_fn((800, 2), |(_, column)| random.below([3, 80][column]) as f64);
    let target: Vec<f64> = values
        .rows()
        .into_iter()
        .map(|row| row[0] + row[1] % 4.0 + 0.3 * random.normal())
        .collect();
    let levels = |count| (0..count).map(|level: usize| level.to_string());
    let schema = Schema::new([
        Column::category("size", levels(3)),
        Column::category("town", levels(80)),
    ])
    .unwrap();
    let result = quick()
        .run(
            &Dataset::regression(Features::new(values).with_schema(schema).unwrap(), target)
                .unwrap(),
        )
        .unwrap();
    // The town explains 1.25 of a variance of 2, and half of its levels could explain half of that.
    assert!(result.test.get("r2").unwrap().value > Some(0.9));
    assert_eq!(result.importances[0].column, "town");
}

#[test]
fn impossible_requests_are_refused() {
    let (quantities, classes) = (
        linear_regression(50, 2, 6).unwrap(),
        flowers(60, 6).unwrap(),
    );
    let recall = || quick().threshold(ThresholdRule::min_recall(0.9));
    assert!(matches!(
        recall().run(&quantities),
        Err(Error::Unsupported(_))
    ));
    assert!(matches!(
        recall().run(&classes),
        Err(Error::NotBinary { .. })
    ));
    assert!(matches!(
        quick().metric("rsme").run(&quantities),
        Err(Error::UnknownName { .. })
    ));
    assert!(matches!(
        quick().folds(1).run(&quantities),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        Study::new().families([Family::Logistic]).run(&quantities),
        Err(Error::Unsupported(_))
    ));
    assert!(
        quick()
            .run(&quantities.with_target::<f64>(vec![1.0; 50].into()).unwrap())
            .is_err()
    );
    assert!(
        quick()
            .run(&with_column(
                &quantities,
                "endless",
                (0..50).map(|row| 1.0 / f64::from(row % 9))
            ))
            .is_err()
    );
}

/// Tiny tables with ties, gaps, weights, groups and times give a result or an error about the data.
#[test]
fn awkward_tables_never_panic_or_print_nan() {
    let mut studied = 0;
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (n_rows, n_values) = (10 + random.below(25), 2 + random.below(12));
        let cell = |random: &mut Random| {
            if random.below(8) == 0 {
                f64::NAN
            } else {
                random.below(n_values) as f64
            }
        };
        let values =
            Array2::from_shape_simple_fn((n_rows, 1 + seed as usize % 3), || cell(&mut random));
        let mut draw = |bound: usize| {
            (0..n_rows)
                .map(|_| random.below(bound) as f64)
                .collect::<Vec<_>>()
        };
        let data = Dataset::regression(values, draw(2 + seed as usize % 7)).unwrap();
        let data = match seed % 4 {
            0 => data.with_weights(draw(4)).unwrap(),
            1 => data
                .with_groups(draw(6).iter().map(|&group| group as u8).collect::<Labels>())
                .unwrap(),
            2 => data.with_times(draw(9)).unwrap(),
            _ => data,
        };
        let classes = data
            .with_target::<Class>(data.target().iter().map(|&value| value as u8).collect())
            .unwrap();
        for outcome in [Study::new().run(&data), Study::new().run(&classes)] {
            let text = match outcome {
                Ok(result) => format!(
                    "{:?}",
                    (
                        result.verdict,
                        result.findings,
                        result.candidates,
                        result.importances
                    )
                ),
                Err(Error::InvalidData(_) | Error::OneClass { .. }) => continue,
                Err(error) => panic!("seed {seed}: {error}"),
            };
            assert!(
                !text.contains("NaN") && !text.contains("could not be fitted"),
                "seed {seed}: {text}"
            );
            studied += 1;
        }
    }
    assert!(studied > 100, "{studied}");
}
