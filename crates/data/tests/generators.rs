//! Tests of the bundled datasets and the generators.

use aula_base::{Class, Dataset, Error};
use aula_data::synthetic;
use ndarray::{ArrayView1, Axis, s};

fn assert_same_rows(made: &Dataset<Class>, committed: &Dataset<Class>) {
    assert_eq!(made.schema(), committed.schema());
    assert_eq!(made.target(), committed.target());
    // The normal draws take a logarithm, whose last bit depends on the platform.
    assert!(
        (&made.values() - &committed.values())
            .iter()
            .all(|difference| difference.abs() < 1e-12)
    );
}

fn correlation(first: ArrayView1<f64>, second: ArrayView1<f64>) -> f64 {
    let covariance =
        (&first * &second).mean().unwrap() - first.mean().unwrap() * second.mean().unwrap();
    covariance / (first.std(0.0) * second.std(0.0))
}

#[test]
fn the_lecture_generators_give_the_committed_files() {
    assert_same_rows(&synthetic::garage(1000).unwrap(), &aula_data::garage());
    assert_same_rows(&synthetic::vehicle(1000).unwrap(), &aula_data::vehicle());
}

#[test]
fn the_public_datasets_have_their_published_sizes() {
    let (tumours, patients) = (aula_data::breast_cancer(), aula_data::diabetes());
    assert_eq!(tumours.values().dim(), (569, 30));
    assert_eq!(tumours.classes(), ["benign", "malignant"]);
    assert_eq!(tumours.class_totals(), [357.0, 212.0]);
    assert_eq!(patients.values().dim(), (442, 10));
    assert_eq!(patients.target().sum(), 67_243.0);
}

#[test]
fn linear_features_have_the_stated_correlations() {
    let data = synthetic::linear_regression(20_000, 4, 1).unwrap();
    let values = data.values();
    assert!(
        values
            .std_axis(Axis(0), 0.0)
            .iter()
            .all(|spread| (spread - 1.0).abs() < 0.03)
    );
    assert!((correlation(values.column(0), values.column(1)) - 0.7).abs() < 0.03);
    assert!((correlation(values.column(1), values.column(3)) - 0.49).abs() < 0.03);
    assert_eq!(
        values,
        synthetic::linear_classification(20_000, 4, 1)
            .unwrap()
            .values()
    );
}

#[test]
fn the_cubic_has_the_stated_noise() {
    let data = synthetic::noisy_cubic(20_000, 2.0, 1).unwrap();
    let noise = data.target() - data.values().column(0).mapv(synthetic::cubic);
    assert!((noise.std(0.0) - 2.0).abs() < 0.05);
    assert_eq!(synthetic::cubic(2.0), -1.0);
}

#[test]
fn classes_come_in_the_stated_shares() {
    assert_eq!(
        synthetic::fraud(5_000, 1).unwrap().class_totals(),
        [4_950.0, 50.0]
    );
    assert_eq!(
        synthetic::flowers(150, 1).unwrap().class_totals(),
        [50.0; 3]
    );
    assert_eq!(
        synthetic::pure_noise(100, 3, 1).unwrap().class_totals(),
        [50.0; 2]
    );
    let (truth, _) = synthetic::scores(20_000, 1).unwrap();
    assert!((truth.indicator("yes").unwrap().mean().unwrap() - 0.3).abs() < 0.02);
}

#[test]
fn noise_columns_are_nested_and_unrelated_to_data_from_the_same_seed() {
    let data = synthetic::pure_noise(5_000, 1, 7).unwrap();
    let [few, many] = [2, 5].map(|count| synthetic::with_noise_columns(&data, count, 7).unwrap());
    assert_eq!(few.schema().names(), ["x1", "noise_1", "noise_2"]);
    assert_eq!(few.values(), many.values().slice(s![.., ..3]));
    assert!(correlation(few.values().column(0), few.values().column(1)).abs() < 0.06);
}

#[test]
fn impossible_sizes_are_refused() {
    assert!(matches!(
        synthetic::garage(1),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        synthetic::nonlinear_classification(10, 3, 1),
        Err(Error::InvalidSetting { .. })
    ));
    assert!(matches!(
        synthetic::pure_noise(usize::MAX, 9, 1),
        Err(Error::TooLarge { .. })
    ));
}
