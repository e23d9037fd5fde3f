use std::collections::HashMap;

use aula_base::{
    Class, Column, Dataset, Features, FindingCode, Labels, Learner, Model, Pipeline, Schema,
};
use aula_data::{diabetes, synthetic};
use aula_models::*;
use aula_workflow::{ClassTerms, Fitting, FittingResult, Savable};
use ndarray::{Array1, Array2, array, s};
use serde::Deserialize;

use crate::assert_close;

/// Each term's value, standard error, p-value and interval, from statsmodels.
type Table = HashMap<String, [f64; 5]>;

#[derive(Deserialize)]
struct Case {
    /// Age, income, the city's position, spending, and whether the customer buys.
    rows: Vec<[f64; 5]>,
    least_squares: Table,
    logistic: Table,
    ridge: HashMap<String, f64>,
}

fn customers() -> (Case, Dataset<f64>, Dataset<Class>) {
    let case: Case = crate::fixture("coefficients.json");
    let rows = Array2::from(case.rows.clone());
    let columns = [
        Column::number("age"),
        Column::number("income"),
        Column::category("city", ["Girona", "Lleida", "Reus"]),
    ];
    let features = Features::from(rows.slice(s![.., ..3]))
        .with_schema(Schema::new(columns).unwrap())
        .unwrap();
    let spending = Dataset::regression(&features, rows.column(3).to_owned()).unwrap();
    let buying = Dataset::classification(
        &features,
        Labels::new(rows.column(4).iter().map(|&buys| buys as u8)),
    )
    .unwrap();
    (case, spending, buying)
}

fn equation(result: &FittingResult) -> &ClassTerms {
    &result.coefficients.as_ref().unwrap().equations[0]
}

/// `sign` is −1 where the other class is positive.
fn assert_agrees(equation: &ClassTerms, expected: &Table, sign: f64) {
    assert_eq!(equation.terms.len() + 1, expected.len());
    for term in equation.terms.iter().chain([&equation.intercept]) {
        let [value, error, p_value, low, high] = expected[&term.name];
        let (low, high) = if sign > 0.0 {
            (low, high)
        } else {
            (-high, -low)
        };
        let found = [
            term.value,
            term.standard_error.unwrap(),
            term.p_value.unwrap(),
            term.interval.unwrap().0,
            term.interval.unwrap().1,
        ];
        found
            .into_iter()
            .zip([sign * value, error, p_value, low, high])
            .for_each(|(found, expected)| assert_close(found, expected, 1e-6));
    }
}

#[test]
fn unpenalised_fits_agree_with_statsmodels() {
    let (case, spending, buying) = customers();
    let linear = Fitting::new(LinearRegression::new())
        .run(&spending)
        .unwrap();
    assert_agrees(equation(&linear), &case.least_squares, 1.0);
    assert_eq!(linear.coefficients.unwrap().references, ["city=Girona"]);

    let logistic = Fitting::new(LogisticRegression::new().no_penalty());
    assert_agrees(
        equation(&logistic.run(&buying).unwrap()),
        &case.logistic,
        1.0,
    );
    assert_agrees(
        equation(&logistic.positive("0").run(&buying).unwrap()),
        &case.logistic,
        -1.0,
    );
}

#[test]
fn a_penalised_fit_is_in_the_datas_units_and_has_no_standard_errors() {
    let (case, spending, _) = customers();
    let numbers = spending
        .with_features(spending.features().select_columns(&[0, 1]).unwrap())
        .unwrap();
    let result = Fitting::new(Ridge::new().alpha(3.0))
        .degree(2)
        .run(&numbers)
        .unwrap();
    assert!(!result.has_inference);
    for term in equation(&result)
        .terms
        .iter()
        .chain([&equation(&result).intercept])
    {
        assert_close(term.value, case.ridge[&term.name], 1e-9);
        assert_eq!(term.standard_error, None);
    }
}

#[test]
fn scaling_adds_no_intercept_to_a_model_without_one() {
    // Scaled by its deviation of 2, x is 1 and 3. Then w = (1·2 + 3·6)/(1 + 9 + 10) = 1, which is 0.5 a unit of x.
    let data = Dataset::regression(array![[2.0], [6.0]], array![2.0, 6.0]).unwrap();
    let result = Fitting::new(Ridge::new().alpha(10.0).intercept(false))
        .run(&data)
        .unwrap();
    assert_eq!(equation(&result).intercept.value, 0.0);
    assert_close(equation(&result).terms[0].value, 0.5, 1e-12);
}

#[test]
fn class_weights_balance_the_classes_and_rule_out_standard_errors() {
    // A `yes` weighs twice a `no`, so the odds are 2 to 3 at x = 0, and 2 to 1 at x = 1.
    let data = Dataset::classification(
        array![[0.0], [0.0], [0.0], [0.0], [1.0], [1.0]],
        ["no", "no", "no", "yes", "no", "yes"],
    )
    .unwrap();
    let result = Fitting::new(LogisticRegression::new().no_penalty())
        .balanced(true)
        .run(&data)
        .unwrap();
    assert_close(equation(&result).intercept.odds_ratio(), 2.0 / 3.0, 1e-8);
    assert_close(equation(&result).terms[0].odds_ratio(), 3.0, 1e-8);
    assert!(!result.has_inference && equation(&result).terms[0].p_value.is_none());
}

#[test]
fn separation_and_collinearity_are_named() {
    let has =
        |result: &FittingResult, code| result.findings.iter().any(|finding| finding.code == code);
    let separated =
        Dataset::classification(array![[1.0], [2.0], [3.0], [4.0]], [0, 0, 1, 1]).unwrap();
    let result = Fitting::new(LogisticRegression::new().no_penalty())
        .run(&separated)
        .unwrap();
    assert!(has(&result, FindingCode::Separation) && equation(&result).terms[0].p_value.is_none());

    let doubled = Dataset::regression(
        array![[1.0, 2.0], [2.0, 4.0], [3.0, 6.0], [5.0, 10.0]],
        array![1.0, 3.0, 2.0, 5.0],
    )
    .unwrap();
    assert!(has(
        &Fitting::new(LinearRegression::new()).run(&doubled).unwrap(),
        FindingCode::Collinear
    ));
}

#[test]
fn the_coefficients_of_a_typed_pipeline_give_its_predictions() {
    let data = diabetes();
    let model = Pipeline::new((StandardScaler::new(), SelectBest::new(3)), Ridge::new())
        .fit(&data)
        .unwrap();
    let equation = &model.to_any().coefficients().unwrap().equations[0];
    let mut by_hand = Array1::from_elem(data.n_rows(), equation.intercept.value);
    equation.terms.iter().for_each(|term| {
        by_hand.scaled_add(term.value, &data.features().column(&term.name).unwrap())
    });
    by_hand
        .iter()
        .zip(model.predict(&data).unwrap())
        .for_each(|(&found, expected)| assert_close(found, expected, 1e-10));
}

#[test]
fn terms_that_are_not_in_the_datas_units_give_no_coefficients() {
    let data = diabetes();
    let of_scaled = Pipeline::new(
        (StandardScaler::new(), PolynomialFeatures::new(2)),
        Ridge::new(),
    )
    .fit(&data)
    .unwrap();
    assert_eq!(of_scaled.to_any().coefficients(), None);
    assert_eq!(
        Pipeline::new(Pca::new(2), Ridge::new())
            .fit(&data)
            .unwrap()
            .to_any()
            .coefficients(),
        None
    );
}

#[test]
fn many_classes_have_an_equation_each_and_no_positive_class() {
    let data = synthetic::flowers(90, 1).unwrap();
    let fitting = Fitting::new(LinearSvm::new());
    let equations = fitting.run(&data).unwrap().coefficients.unwrap().equations;
    assert_eq!(
        equations
            .into_iter()
            .filter_map(|equation| equation.class)
            .collect::<Vec<_>>(),
        data.classes()
    );
    assert!(fitting.positive(&data.classes()[0]).run(&data).is_err());
}
