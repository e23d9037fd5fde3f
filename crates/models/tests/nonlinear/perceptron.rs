use aula_base::{Classifier, Dataset, Learner, Model};
use aula_models::{MlpClassifier, MlpRegressor};
use ndarray::array;

use crate::common::*;

#[test]
fn training_follows_scikit_learns_epoch_by_epoch() {
    macro_rules! configured {
        ($Learner:ident, $case:expr) => {
            $Learner::new()
                .hidden_layers([8, 5])
                .alpha(0.1)
                .batch_size(32)
                .learning_rate(0.01)
                .seed(3)
                .max_epochs(count(&$case["epochs"]))
                .tolerance(number(&$case["tolerance"]))
        };
    }
    let [of_classes, of_quantities] = cases("perceptron") else {
        panic!("there are two cases")
    };

    let model = configured!(MlpClassifier, of_classes)
        .fit(&classes(of_classes))
        .unwrap();
    assert_close(model.report().costs(), &numbers(&of_classes["costs"]), 1e-9);
    assert_close(
        &model.probabilities(new_rows(of_classes)).unwrap(),
        &numbers(&of_classes["outputs"]),
        1e-8,
    );
    assert!(!model.report().converged());

    let model = configured!(MlpRegressor, of_quantities)
        .fit(&quantities(of_quantities))
        .unwrap();
    assert_close(
        model.report().costs(),
        &numbers(&of_quantities["costs"]),
        1e-9,
    );
    assert_close(
        &model.predict(new_rows(of_quantities)).unwrap(),
        &numbers(&of_quantities["outputs"]),
        1e-8,
    );
    assert!(model.report().converged());
}

#[test]
fn weights_set_the_probabilities_of_equal_rows() {
    let data = Dataset::classification(array![[1.0], [1.0]], ["no", "yes"]).unwrap();
    let learner = MlpClassifier::new()
        .hidden_layers([4])
        .max_epochs(5000)
        .tolerance(0.0);
    let model = learner
        .fit(&data.with_weights(array![1.0, 3.0]).unwrap())
        .unwrap();
    assert_close(
        &model.probability_of(array![[1.0]], "yes").unwrap(),
        &[0.75],
        0.01,
    );
}
