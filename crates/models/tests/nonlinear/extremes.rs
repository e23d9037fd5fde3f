//! Numbers and sizes at the edge of what can be computed, and stored numbers that no fit could give.

use aula_base::{Dataset, Error, Learner, Model, Transformer, Validate};
use aula_models::*;
use ndarray::Array2;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::common::*;

#[test]
fn a_tiny_or_huge_target_scales_the_predictions() {
    fn check(learner: impl Learner<Target = f64>, factors: &[f64]) {
        let data = sample_quantities(60);
        let predict = |factor: f64| {
            let scaled: Dataset<f64> = data.with_target(data.target() * factor).unwrap();
            learner.fit(&scaled).unwrap().predict(&data).unwrap() / factor
        };
        for &factor in factors {
            assert_close(&predict(factor), &predict(1.0).to_vec(), 1e-9);
        }
    }
    const BOTH: &[f64] = &[1e-170, 1e170];
    check(MeanBaseline::new(), BOTH);
    check(LinearRegression::new(), BOTH);
    check(Ridge::new(), BOTH);
    check(
        Ridge::new().gradient_descent(GradientDescent::new(0.2)),
        &[1e-170],
    );
    check(KernelRidge::new().kernel(Kernel::Rbf).intercept(true), BOTH);
    check(KNeighboursRegressor::new(3), BOTH);
    check(MlpRegressor::new().hidden_layers([5]).max_epochs(10), BOTH);
}

#[test]
fn features_too_small_to_square_are_standardised_or_refused() {
    let data = sample_quantities(40);
    let tiny = data.with_features(&data.values() * 1e-170).unwrap();
    let network = MlpRegressor::new().hidden_layers([5]).max_epochs(10);
    let predict = |data: &Dataset<f64>| network.fit(data).unwrap().predict(data).unwrap();
    assert_close(&predict(&tiny), &predict(&data).to_vec(), 1e-9);

    for error in [
        KNeighboursRegressor::new(3).fit(&tiny).unwrap_err(),
        KernelRidge::new().fit(&tiny).unwrap_err(),
        KMeans::new(2).fit(&tiny).unwrap_err(),
        Pca::new(2).fit(&tiny).unwrap_err(),
    ] {
        assert!(error.to_string().contains("too small"), "{error}");
    }
}

#[test]
fn scores_and_activations_past_their_limits_are_refused() {
    const N_ROWS: usize = 12_000;
    let rows = Array2::from_shape_fn((N_ROWS, 1), |(row, _)| row as f64);
    let data = Dataset::classification(rows, (0..N_ROWS).collect::<Vec<_>>()).unwrap();
    let wide_network = MlpRegressor::new().hidden_layers([5_000_000]);
    for error in [
        MajorityBaseline::new()
            .fit(&data)
            .unwrap()
            .predict(&data)
            .err(),
        KNeighboursClassifier::new(1)
            .fit(&data)
            .unwrap()
            .predict(&data)
            .err(),
        wide_network.fit(&sample_quantities(200)).err(),
    ] {
        assert!(matches!(error, Some(Error::TooLarge { .. })), "{error:?}");
    }
}

#[test]
fn edited_numbers_that_no_fit_could_give_are_refused() {
    #[track_caller]
    fn check<M: Serialize + DeserializeOwned + Validate>(model: &M, path: &str, edit: Value) {
        assert_eq!(model.validate(), Ok(()));
        let mut stored = json!(model);
        *stored.pointer_mut(path).unwrap() = edit;
        let edited: M = serde_json::from_value(stored).unwrap();
        assert!(
            matches!(edited.validate(), Err(Error::InvalidModel(_))),
            "{path}"
        );
    }
    let classes = sample_classes(40, &[-0.5, 0.5]);
    let quantities = sample_quantities(40);

    let baseline = MajorityBaseline::new().fit(&classes).unwrap();
    check(&baseline, "/shares", json!([1.000_000_5, 0.0, 0.0]));
    check(
        &Ridge::new().fit(&quantities).unwrap(),
        "/fitting/lambda",
        json!(-1.0),
    );
    let neighbours = KNeighboursClassifier::new(3).fit(&classes).unwrap();
    check(&neighbours, "/voters/k", json!(41));
    check(&neighbours, "/voters/weights/0", json!(1e308));
    check(&neighbours, "/voters/rows/data/0", json!(1e200));
    let centres = NearestCentre::new(3).fit(&classes).unwrap();
    check(&centres, "/shares/data", json!(vec![0.9; 9]));
    check(&centres, "/clusters/inertia", json!(-1.0));
    let svm = KernelSvm::new().fit(&classes).unwrap();
    check(&svm, "/machines/1/classes", json!([0, 1]));
    check(&svm, "/machines/0/dual_coefficients/0", json!(1e308));
    let network = MlpRegressor::new().max_epochs(1).fit(&quantities).unwrap();
    check(&network, "/target_scale", json!(-1.0));
    let pca = Pca::new(2).fit(&quantities).unwrap();
    check(&pca, "/total_variance", json!(0.1));
    check(&pca, "/components/data/0", json!(3.0));
}
