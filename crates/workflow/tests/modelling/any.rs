use aula_base::{Class, Column, Features, Learner, Model, Pipeline, Schema, Transformer};
use aula_data::{breast_cancer, diabetes};
use aula_models::*;
use aula_workflow::{AnyLearner, AnyModel, Preprocessing, Savable};
use ndarray::{Array2, array};

#[test]
fn a_mixed_list_keeps_its_order_and_shares_work_as_the_typed_learners_do() {
    let data = diabetes();
    let (weak, strong, tree) = (
        Ridge::new().alpha(0.1),
        Ridge::new().alpha(1e4),
        DecisionTreeRegressor::new(),
    );
    let learners: [AnyLearner<f64>; 4] = [
        weak.clone().into(),
        tree.clone().into(),
        Ridge::new().alpha(-1.0).into(),
        strong.clone().into(),
    ];
    let mut fitted = AnyLearner::fit_each(&learners.each_ref(), &data);
    assert!(fitted.remove(2).unwrap_err().to_string().contains("alpha"));

    let models: Vec<AnyModel<f64>> = fitted.into_iter().map(Result::unwrap).collect();
    let ridges: Vec<LinearModel> = Ridge::fit_each(&[&weak, &strong], &data)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        models,
        [
            ridges[0].to_any(),
            tree.fit(&data).unwrap().to_any(),
            ridges[1].to_any()
        ]
    );

    let together = AnyModel::predictions_each(&models.iter().collect::<Vec<_>>(), data.features());
    for (model, predictions) in models.iter().zip(together) {
        let differences = predictions.unwrap().into_values() - model.predict(&data).unwrap();
        assert!(differences.iter().all(|difference| difference.abs() < 1e-9));
    }
}

#[test]
fn models_that_predict_together_keep_their_own_preprocessing_and_threshold() {
    let data = breast_cancer();
    let scaled = Pipeline::new(StandardScaler::new(), LogisticRegression::new())
        .fit(&data)
        .unwrap();
    let cautious = aula_eval::TunedThresholdModel::new(scaled.clone(), &data.classes()[1], 0.999);
    let models: [AnyModel<Class>; 3] = [
        scaled.to_any(),
        LogisticRegression::new().fit(&data).unwrap().to_any(),
        cautious.to_any(),
    ];
    let together = AnyModel::predictions_each(&models.each_ref(), data.features());
    for (model, predictions) in models.iter().zip(together) {
        assert_eq!(
            predictions.unwrap().into_values(),
            model.predict(&data).unwrap()
        );
    }
    assert_eq!(
        models[2].predict(&data).unwrap(),
        cautious.predict(&data).unwrap()
    );
    assert_ne!(
        models[2].predict(&data).unwrap(),
        scaled.predict(&data).unwrap()
    );
}

#[test]
fn a_clean_matrix_is_not_copied() {
    let data = diabetes();
    let (_, terms) = Preprocessing::new()
        .scale(false)
        .fit_transform(&data)
        .unwrap();
    assert_eq!(terms.values().as_ptr(), data.values().as_ptr());
}

fn towns(codes: Array2<f64>) -> Features {
    let columns = [
        Column::category("town", ["a", "b", "c"]),
        Column::category("sex", ["f", "m"]),
    ];
    Features::new(codes)
        .with_schema(Schema::new(columns).unwrap())
        .unwrap()
}

#[test]
fn levels_of_one_category_are_never_multiplied() {
    let features = towns(array![[0.0, 0.0], [1.0, 1.0], [2.0, 1.0]]);
    let (_, terms) = Preprocessing::new()
        .degree(3)
        .fit_transform(features)
        .unwrap();
    assert_eq!(
        terms.schema().names(),
        ["town=b", "town=c", "sex=m", "town=b*sex=m", "town=c*sex=m"]
    );
}

#[test]
fn levels_past_the_limit_count_as_an_average_of_the_commonest() {
    let features = towns(array![
        [0.0, 0.0],
        [0.0, 0.0],
        [0.0, 0.0],
        [1.0, 0.0],
        [2.0, 0.0],
        [2.0, 0.0]
    ]);
    let (_, terms) = Preprocessing::new()
        .max_levels(2)
        .scale(false)
        .fit_transform(features)
        .unwrap();
    assert_eq!(terms.schema().names(), ["town=c"]);
    assert_eq!(
        terms.values().column(0),
        array![0.0, 0.0, 0.0, 0.4, 1.0, 1.0]
    );
}

#[test]
fn a_column_that_is_empty_or_constant_in_the_training_rows_is_harmless() {
    let (_, terms) = Preprocessing::new()
        .degree(2)
        .fit_transform(array![[f64::NAN, 3.0], [f64::NAN, 3.0]])
        .unwrap();
    assert_eq!(terms.values(), Array2::<f64>::zeros((2, 5)));
}
