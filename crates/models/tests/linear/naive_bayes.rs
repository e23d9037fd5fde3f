use aula_base::ndarray::{Array2, array, s};
use aula_base::{Classifier, Dataset, Features, FindingCode, Learner, Model, SparseMatrix};
use aula_models::NaiveBayes;

use crate::{LIKELIHOOD, assert_close, matrix, numbers};

#[test]
fn probabilities_equal_scikit_learns_in_either_layout() {
    let case = &LIKELIHOOD["naive_bayes"];
    let x = matrix(&case["x"]);
    let classes: Vec<u8> = numbers(&case["classes"])
        .iter()
        .map(|&class| class as u8)
        .collect();
    for (name, learner, columns) in [
        ("gaussian", NaiveBayes::gaussian(), 0..4),
        ("gaussian", NaiveBayes::new(), 0..4),
        ("multinomial", NaiveBayes::multinomial(), 4..11),
        ("multinomial", NaiveBayes::new(), 4..11),
        ("both", NaiveBayes::new(), 0..11),
    ] {
        for is_sparse in [false, true] {
            let features = |rows: std::ops::Range<usize>| {
                let cells = x.slice(s![rows, columns.clone()]);
                if is_sparse {
                    Features::from(SparseMatrix::from_dense(cells))
                } else {
                    Features::from(cells)
                }
            };
            let data = Dataset::classification(features(0..42), classes.clone()).unwrap();
            let data = data.with_weights(numbers(&case["weights"])).unwrap();
            let model = learner
                .clone()
                .smoothing(1e-6)
                .pseudo_count(0.5)
                .fit(&data)
                .unwrap();
            let found: Vec<f64> = model
                .probabilities(features(42..50))
                .unwrap()
                .into_iter()
                .collect();
            assert_close(&found, &numbers(&case[name]), 1e-10, name);
            let has_guessed = learner == NaiveBayes::new() && name != "gaussian";
            assert_eq!(model.report().has(FindingCode::Assumption), has_guessed);
        }
    }
}

#[test]
fn features_too_wide_for_a_dense_copy_are_fitted() {
    const SIZE: usize = 12_000;
    let cells = (0..SIZE).map(|row| [(row % 2, 3.0), (2 + row % (SIZE - 2), 1.0)]);
    let x = SparseMatrix::from_rows(SIZE, cells).unwrap();
    let labels: Vec<usize> = (0..SIZE).map(|row| row % 2).collect();
    let data = Dataset::classification(x, labels).unwrap();
    assert!(data.features().try_values().is_err());
    for learner in [
        NaiveBayes::multinomial(),
        NaiveBayes::gaussian().smoothing(0.01),
    ] {
        let model = learner.fit(&data).unwrap();
        assert_eq!(&model.predict(&data).unwrap(), data.target());
    }
}

#[test]
fn a_large_offset_costs_no_digits_and_a_zero_there_still_counts() {
    let probability = |offset: f64, at: f64| {
        let x = array![[-1.0], [1.0], [1.0], [3.0]] + offset;
        let model = NaiveBayes::gaussian().fit(&Dataset::classification(x, [0, 0, 1, 1]).unwrap());
        model.unwrap().probability_of(array![[at]], "1").unwrap()[0]
    };
    // The means are 0 and 2 and the variances 1, so the log-odds are 2x − 2.
    let expected = 1.0 / (1.0 + f64::exp(1.0));
    assert_close(&[probability(1e9, 1e9 + 0.5)], &[expected], 1e-8, "offset");
    assert!(probability(100.0, 0.0) < 1e-80);
}

#[test]
fn ratings_and_a_few_flags_are_not_taken_as_counts() {
    let ratings = Array2::from_shape_fn((20, 8), |(row, column)| (1 + row * column % 5) as f64);
    let flags = Array2::from_shape_fn((20, 3), |(row, column)| (row >> column & 1) as f64);
    for x in [ratings, flags] {
        let labels: Vec<usize> = (0..20).map(|row| row % 2).collect();
        let model = NaiveBayes::new().fit(&Dataset::classification(x, labels).unwrap());
        assert!(!model.unwrap().is_count().contains(&true));
    }
}

#[test]
fn negative_counts_and_unsquarable_measurements_are_refused() {
    let rows =
        |cell: f64| Dataset::classification(array![[1.0, 2.0], [3.0, cell]], [0, 1]).unwrap();
    let model = NaiveBayes::multinomial().fit(&rows(0.0)).unwrap();
    let tiny = rows(1.0)
        .with_features(&rows(1.0).values() * 1e-170)
        .unwrap();
    for (error, words) in [
        (NaiveBayes::multinomial().fit(&rows(-4.0)).err(), "holds -4"),
        (model.predict(&rows(-4.0)).err(), "holds -4"),
        (NaiveBayes::gaussian().fit(&tiny).err(), "rescale"),
    ] {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
}
