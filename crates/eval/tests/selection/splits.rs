use std::collections::HashSet;

use aula_base::ndarray::Array2;
use aula_base::{Class, Dataset, Error, FindingCode};
use aula_eval::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::learners::{of_classes, origins};

fn numbers(value: &Value) -> Vec<usize> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn splits_pick_the_same_rows_as_scikit_learn() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/splits.json")).unwrap();
    assert_eq!(cases.len(), 15);
    for case in cases {
        let data = of_classes(numbers(&case["classes"]));
        let grouped = data.clone().with_groups(numbers(&case["groups"])).unwrap();
        let seed = case["seed"].as_u64().unwrap() as u32;
        let share = case["share"].as_f64().unwrap();
        let k = case["n_folds"].as_u64().unwrap() as usize;

        for (name, split) in [
            ("plain_split", train_test_split(&data, share, seed)),
            ("stratified_split", stratified_split(&data, share, seed)),
            ("group_split", group_split(&grouped, share, seed)),
        ] {
            let (train, test) = split.unwrap();
            assert_eq!(
                json!([[origins(&train), origins(&test)]]),
                case[name],
                "{name}, seed {seed}"
            );
        }
        for (name, folds) in [
            ("k_fold", KFold::new(k).split(&data)),
            (
                "repeated_k_fold",
                KFold::new(k).shuffle(seed).repeats(2).split(&data),
            ),
            ("stratified", StratifiedKFold::new(k).split(&data)),
            (
                "repeated_stratified",
                StratifiedKFold::new(k)
                    .shuffle(seed)
                    .repeats(2)
                    .split(&data),
            ),
            ("group", GroupKFold::new(k).split(&grouped)),
            (
                "shuffled_group",
                GroupKFold::new(k).shuffle(seed).split(&grouped),
            ),
        ] {
            let tests: Value = folds
                .unwrap()
                .iter()
                .map(|fold| json!(fold.test()))
                .collect();
            assert_eq!(tests, case[name], "{name}, seed {seed}");
        }
        let in_time = TimeSeriesFolds::new(k).gap(1).split(&data).unwrap();
        assert_eq!(
            in_time
                .iter()
                .map(|fold| json!([fold.train(), fold.test()]))
                .collect::<Value>(),
            case["time_series"]
        );
    }
}

#[test]
fn a_class_with_fewer_rows_than_folds_is_named() {
    let folds = StratifiedKFold::new(3)
        .split(&of_classes(["a", "a", "a", "a", "rare", "rare"]))
        .unwrap();
    assert_eq!(folds.findings()[0].code, FindingCode::RareClass);
    assert!(
        folds.findings()[0].message.contains("`rare` (2)")
            && !folds.findings()[0].message.contains("`a`")
    );
}

#[test]
fn a_class_of_one_row_is_trained_on() {
    let data = of_classes([vec!["a"; 9], vec!["alone"], vec!["b"; 10]].concat());
    for seed in 0..20 {
        let (train, test) = stratified_split(&data, 0.5, seed).unwrap();
        assert_eq!((train.class_totals()[1], test.n_rows()), (1.0, 10));
    }
}

#[test]
fn quantile_folds_each_hold_the_whole_range() {
    let data = Dataset::regression(
        Array2::zeros((100, 1)),
        (0..100).map(f64::from).collect::<Vec<_>>(),
    )
    .unwrap();
    for fold in &StratifiedKFold::new(5).shuffle(1).split(&data).unwrap() {
        let deciles: Vec<usize> = fold.test().iter().map(|row| row / 10).collect();
        assert_eq!(deciles, (0..20).map(|at| at / 2).collect::<Vec<_>>());
    }
}

#[test]
fn group_folds_share_out_a_rare_class() {
    let classes: Vec<bool> = (0..200).map(|row| row < 20).collect();
    let data = of_classes(classes)
        .with_groups((0..200).map(|row| row / 4).collect::<Vec<_>>())
        .unwrap();
    for fold in &StratifiedGroupKFold::new(5)
        .shuffle(3)
        .split(&data)
        .unwrap()
    {
        assert_eq!(fold.datasets(&data).unwrap().1.class_totals(), [36.0, 4.0]);
    }
    assert_eq!(
        Holdout::new(0.2).split(&data).unwrap()[0]
            .datasets(&data)
            .unwrap()
            .1
            .class_totals(),
        [36.0, 4.0]
    );
}

#[test]
fn three_way_shares_are_of_the_whole() {
    let data = of_classes((0..100).map(|row| row % 2).collect::<Vec<_>>());
    let (train, validation, test) = train_validation_test_split(&data, 0.3, 0.2, 42).unwrap();
    assert_eq!(
        [train.n_rows(), validation.n_rows(), test.n_rows()],
        [50, 30, 20]
    );
    assert_eq!(
        [origins(&train), origins(&validation), origins(&test)]
            .concat()
            .iter()
            .collect::<HashSet<_>>()
            .len(),
        100
    );
}

#[test]
fn with_times_and_groups_only_new_groups_are_tested() {
    let data = of_classes([0; 6])
        .with_times(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
        .unwrap();
    let (_, test) =
        time_split(&data.clone().with_groups([1, 2, 3, 1, 4, 4]).unwrap(), 0.5).unwrap();
    assert_eq!(origins(&test), [4, 5]);
    assert!(time_split(&data.with_groups([1, 2, 3, 1, 2, 3]).unwrap(), 0.5).is_err());
}

#[test]
fn impossible_splits_are_refused() {
    let data = of_classes([0, 1, 0]);
    assert!(matches!(
        KFold::new(4).split(&data),
        Err(Error::TooManyFolds {
            folds: 4,
            available: 3,
            ..
        })
    ));
    assert!(matches!(
        KFold::new(1).split(&data),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        KFold::new(2).repeats(2).split(&data),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        KFold::new(2).shuffle(0).repeats(usize::MAX).split(&data),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        TimeSeriesFolds::new(usize::MAX).split(&data),
        Err(Error::TooManyFolds { .. })
    ));
    assert!(
        GroupKFold::new(2)
            .split(&data)
            .unwrap_err()
            .to_string()
            .contains("with_groups")
    );
    for share in [0.0, 1.0, -0.2, f64::NAN, 0.9] {
        assert!(train_test_split(&data, share, 0).is_err(), "{share}");
    }
    assert!(Fold::new(vec![0, 1], vec![1]).is_err());
    assert!(
        Folds::new([Fold::new(vec![0], vec![7]).unwrap()])
            .split(&data)
            .is_err()
    );
    assert!(
        LeaveOneOut::new()
            .split(&data)
            .unwrap()
            .split(&of_classes([0, 1]))
            .is_err()
    );
}

fn rows() -> impl Strategy<Value = (Dataset<Class>, Vec<u8>)> {
    prop::collection::vec((0..3u8, 0..9u8), 12..60).prop_map(|rows| {
        let (classes, marks): (Vec<u8>, Vec<u8>) = rows.into_iter().unzip();
        (of_classes(classes), marks)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn groups_stay_whole_and_each_row_is_tested_once((data, groups) in rows(), k in 2..5usize, seed: u32) {
        prop_assume!(groups.iter().collect::<HashSet<_>>().len() >= k);
        let data = data.with_groups(&groups).unwrap();
        let folds = AutoFolds::new(k).seed(seed).split(&data).unwrap();
        prop_assert_eq!(folds.len(), k);
        let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.test().to_vec()).collect();
        tested.sort_unstable();
        prop_assert_eq!(tested, (0..data.n_rows()).collect::<Vec<_>>());
        for fold in folds.iter().chain(&Holdout::new(0.2).seed(seed).split(&data).unwrap()) {
            let trained: HashSet<u8> = fold.train().iter().map(|&row| groups[row]).collect();
            prop_assert!(!trained.is_empty() && !fold.test().is_empty());
            prop_assert!(fold.test().iter().all(|&row| !trained.contains(&groups[row])));
        }
    }

    #[test]
    fn tested_rows_are_strictly_later((data, times) in rows(), k in 2..4usize) {
        prop_assume!(times.iter().collect::<HashSet<_>>().len() > k);
        let data = data.with_times(times.iter().map(|&time| f64::from(time)).collect::<Vec<_>>()).unwrap();
        for fold in k.split(&data).unwrap().iter().chain(&Holdout::new(0.2).split(&data).unwrap()) {
            let last_trained = fold.train().iter().map(|&row| times[row]).max().unwrap();
            prop_assert!(fold.test().iter().map(|&row| times[row]).min().unwrap() > last_trained);
        }
    }

    #[test]
    fn samples_nest_and_hold_every_class((data, _) in rows(), seed: u32) {
        let fold = &KFold::new(4).split(&data).unwrap()[0];
let small = fold.sample(&data, 3, seed).unwrap();
let large = fold.sample(&data, 7, seed).unwrap();
        prop_assert!(small.iter().all(|row| large.contains(row)) && large.iter().all(|row| fold.train().contains(row)));
        let classes = |rows: &[usize]| rows.iter().map(|&row| data.target().codes()[row]).collect::<HashSet<_>>();
        prop_assert_eq!(classes(&small), classes(&fold.train()));
    }
}
