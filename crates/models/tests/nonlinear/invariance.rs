//! What must not change a model.

use aula_base::{Classifier, Dataset, Learner, Random, Target};
use aula_models::*;
use ndarray::{Array1, ShapeBuilder};

use crate::common::*;

/// Order, repeats in place of weights, and the matrix's layout change nothing, to the last bit.
fn assert_sees_only_content<T: Target>(learner: impl Learner<Target = T>, data: &Dataset<T>) {
    use aula_base::Model;
    let weights: Array1<f64> = (0..data.n_rows())
        .map(|row| [1.0, 0.0, 3.0, 2.0][row % 4])
        .collect();
    let mut repeats: Vec<usize> = (0..data.n_rows())
        .flat_map(|row| vec![row; weights[row] as usize])
        .collect();
    Random::new(1).shuffle(&mut repeats);
    let mut by_columns = ndarray::Array2::zeros(data.values().raw_dim().f());
    by_columns.assign(&data.values());
    let weighted = data
        .with_features(by_columns)
        .unwrap()
        .with_weights(weights)
        .unwrap();
    let first = learner
        .fit(&weighted)
        .unwrap()
        .predictions(weighted.features());
    assert_eq!(
        first,
        learner
            .fit(&data.select_rows(&repeats).unwrap())
            .unwrap()
            .predictions(data.features())
    );
}

#[test]
fn only_the_content_of_the_rows_matters() {
    // Rounding makes many ties.
    let classes = sample_classes(160, &[-0.5, 0.5]);
    let quantities = sample_quantities(160);
    let classes = classes
        .with_features(classes.values().mapv(f64::round))
        .unwrap();
    let quantities = quantities.with_features(classes.features()).unwrap();
    assert_sees_only_content(KernelSvm::new(), &classes);
    assert_sees_only_content(KNeighboursClassifier::new(4), &classes);
    assert_sees_only_content(DecisionTreeClassifier::new(), &classes);
    assert_sees_only_content(RandomForestClassifier::new().trees(5).min_leaf(3), &classes);
    assert_sees_only_content(NearestCentre::new(5), &classes);
    assert_sees_only_content(KernelRidge::new().kernel(Kernel::Rbf), &quantities);
    assert_sees_only_content(
        KNeighboursRegressor::new(4).weight_by_distance(true),
        &quantities,
    );
    assert_sees_only_content(RandomForestRegressor::new().trees(5), &quantities);
}

#[test]
fn a_timestamps_offset_changes_nothing() {
    fn check(learner: impl Learner<Target = aula_base::Class>) {
        // Sixty-fourths stay exact beside the offset.
        let data = sample_classes(200, &[0.0]);
        let values = data.values().mapv(|value| (value * 64.0).round() / 64.0);
        let [plain, shifted] = [0.0, 1.7e9].map(|offset| {
            let data = data.with_features(&values + offset).unwrap();
            learner.fit(&data).unwrap().scores(&data).unwrap()
        });
        assert_close(&shifted, plain.as_slice().unwrap(), 1e-5);
    }
    check(KernelSvm::new().tolerance(1e-8));
    check(KernelSvm::new().kernel(Kernel::Linear).tolerance(1e-8));
    check(KNeighboursClassifier::new(3));
    check(NearestCentre::new(4));
    check(RandomForestClassifier::new().trees(5));
    check(MlpClassifier::new().hidden_layers([5]).max_epochs(10));
}

#[test]
fn fits_large_enough_to_be_parallel_repeat_at_any_thread_count() {
    fn check<L: Learner<Target = aula_base::Class, Model: PartialEq>>(learner: L, n_rows: usize) {
        let data = sample_classes(n_rows, &[0.0]);
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| learner.fit(&data).map(|model| (model.scores(&data), model)))
        });
        assert!(one.is_ok() && one == three);
    }
    check(KernelSvm::new().c(10.0), 3000);
    check(RandomForestClassifier::new().trees(8), 3000);
    check(KNeighboursClassifier::new(5), 3000);
    check(
        NearestCentre::from(KMeans::new(5).max_iterations(5)),
        40_000,
    );
}

#[test]
fn a_class_without_rows_is_never_favoured() {
    fn check(learner: impl Learner<Target = aula_base::Class>, expected: f64) {
        let data = sample_classes(90, &[-0.5, 0.5]);
        let weights = 1.0 - data.target().indicator("1").unwrap();
        let scores = learner
            .fit(&data.clone().with_weights(weights).unwrap())
            .unwrap()
            .scores(&data)
            .unwrap();
        assert!(scores.column(1).iter().all(|&score| score == expected));
        assert!(scores.column(2).iter().all(|score| score.is_finite()));
    }
    check(KernelSvm::new(), f64::NEG_INFINITY);
    check(KNeighboursClassifier::new(3), 0.0);
    check(NearestCentre::new(4), 0.0);
    check(RandomForestClassifier::new().trees(5), 0.0);
    check(MlpClassifier::new().max_epochs(2), 0.0);
}
