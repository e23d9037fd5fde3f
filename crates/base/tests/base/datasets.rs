use aula_base::ndarray::{Array2, array};
use aula_base::{Dataset, Error, Labels, Random};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn bad_input_gets_its_own_error() {
    let two_rows = || Dataset::regression(array![[1.0], [2.0]], array![1.0, 2.0]).unwrap();
    assert!(matches!(
        Dataset::regression(array![[1.0], [2.0]], array![1.0]),
        Err(Error::LengthMismatch {
            expected: 2,
            found: 1,
            ..
        })
    ));
    assert!(matches!(
        Dataset::regression(array![[1.0]], array![f64::NAN]),
        Err(Error::NotFinite { row: 0, .. })
    ));
    assert!(matches!(
        Dataset::regression(Array2::zeros((0, 1)), Vec::new()),
        Err(Error::NoRows)
    ));
    assert!(matches!(
        two_rows().with_weights(array![1.0, -1.0]),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        two_rows().with_weights(array![0.0, 0.0]),
        Err(Error::NoRows)
    ));
    assert!(matches!(
        two_rows().with_groups(["a"]),
        Err(Error::LengthMismatch { .. })
    ));
    assert!(matches!(
        two_rows().select_rows(&[2]),
        Err(Error::InvalidSetting { .. })
    ));
}

#[test]
fn an_array_is_moved_in_and_shared() {
    let values = array![[1.0], [2.0]];
    let address = values.as_ptr();
    let data = Dataset::regression(values, array![1.0, 2.0]).unwrap();
    assert_eq!(data.clone().values().as_ptr(), address);
}

#[test]
fn classes_that_are_numbers_sort_as_numbers() {
    assert_eq!(Labels::from([10, 2, -1]).classes(), ["-1", "2", "10"]);
    assert_eq!(Labels::from(["10", "2", "b"]).classes(), ["10", "2", "b"]);
}

#[test]
fn the_random_stream_is_numpys() {
    // r = numpy.random.RandomState(7); r.rand(2); r.randn(3); r.permutation(6)
    let mut random = Random::new(7);
    assert_eq!(
        [random.uniform(), random.uniform()],
        [0.07630828937395717, 0.7799187922401146]
    );
    for expected in [1.690525703800356, -0.4659373705408328, 0.0328201636785844] {
        assert!((random.normal() - expected).abs() < 1e-15);
    }
    assert_eq!(random.permutation(6), [4, 5, 3, 2, 1, 0]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() })]

    #[test]
    fn selected_rows_keep_all_that_belongs_to_them(first in prop::collection::vec(0..6usize, 3..9), second in 0..3usize) {
        let numbers: Vec<f64> = (1..=6).map(f64::from).collect();
        let (classes, groups) = (["a", "b", "c", "a", "b", "c"], ["p", "p", "q", "q", "r", "r"]);
        let data = Dataset::classification(Array2::from_shape_vec((6, 1), numbers.clone())?, classes)?
            .with_weights(numbers.clone())?
            .with_times(numbers.clone())?
            .with_groups(groups)?;

        let (one, row) = (data.select_rows(&first)?.select_rows(&[second])?, first[second]);
        prop_assert_eq!(one.origin(0), row);
        prop_assert_eq!([one.values()[[0, 0]], one.weight(0), one.times().unwrap()[0]], [numbers[row]; 3]);
        prop_assert_eq!((one.target().get(0), one.groups().unwrap().get(0)), (Some(classes[row]), Some(groups[row])));
        prop_assert_eq!(one.classes(), ["a", "b", "c"]);
    }
}
