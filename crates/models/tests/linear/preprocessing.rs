use aula_base::ndarray::array;
use aula_base::{Column, Error, Features, Schema, Transform, Transformer};
use aula_models::{Impute, OneHot, PolynomialFeatures, SelectBest, StandardScaler};

use crate::*;

fn expected(name: &str) -> Vec<f64> {
    numbers(&FIXTURES["transformers"][name])
}

fn colours(levels: &[&str], codes: &[f64]) -> Features {
    Features::new(column(codes))
        .with_schema(Schema::new([Column::category("colour", levels.to_vec())]).unwrap())
        .unwrap()
}

#[test]
fn the_scaler_agrees_with_scikit_learn_under_weights() {
    let scaler = StandardScaler::new()
        .fit(&quantities("tall").with_weights(weights("tall")).unwrap())
        .unwrap();
    assert_close(scaler.means(), &expected("means"), 1e-14, "means");
    assert_close(scaler.scales(), &expected("scales"), 1e-14, "scales");
}

#[test]
fn the_scaler_keeps_constants_at_zero_and_timestamps_exact() {
    let (_, scaled) = StandardScaler::new()
        .fit_transform(array![[0.1, 1.7e9], [0.1, 1.7e9 + 2.0]])
        .unwrap();
    assert_eq!(scaled.values(), array![[0.0, -1.0], [0.0, 1.0]]);
}

#[test]
fn polynomial_terms_agree_with_scikit_learn() {
    let (_, terms) = PolynomialFeatures::new(3)
        .fit_transform(&quantities("tall"))
        .unwrap();
    assert_eq!(
        serde_json::json!(terms.schema().names()),
        FIXTURES["transformers"]["term_names"]
    );
    assert_close(
        &terms.values().row(0).to_vec(),
        &expected("first_row_terms"),
        1e-14,
        "terms",
    );
}

#[test]
fn too_many_terms_are_refused_before_any_is_built() {
    for degree in [30, usize::MAX] {
        assert!(matches!(
            PolynomialFeatures::new(degree).fit(Array2::zeros((1, 1_000))),
            Err(Error::TooLarge { .. })
        ));
    }
}

#[test]
fn imputed_values_agree_with_scikit_learn() {
    let mut gaps = quantities("tall").values().to_owned();
    gaps.iter_mut().step_by(7).for_each(|cell| *cell = f64::NAN);
    for (impute, name) in [
        (Impute::new(), "mean_fills"),
        (Impute::new().median(), "median_fills"),
    ] {
        let filled = impute
            .fit(&gaps)
            .unwrap()
            .transform(Array2::from_elem((1, 4), f64::NAN))
            .unwrap();
        assert_close(
            &filled.values().row(0).to_vec(),
            &expected(name),
            1e-14,
            name,
        );
    }
}

#[test]
fn a_missing_category_takes_the_commonest_level() {
    let (_, filled) = Impute::new()
        .fit_transform(colours(&["blue", "red"], &[1.0, f64::NAN, 0.0, 1.0]))
        .unwrap();
    assert_eq!(filled.values()[[1, 0]], 1.0);
}

#[test]
fn levels_match_by_name_and_an_unseen_one_is_averaged_and_reported() {
    let one_hot = OneHot::new()
        .fit(colours(&["blue", "green", "red"], &[0.0, 2.0, 2.0, 2.0]))
        .unwrap();
    let new_rows = colours(&["amber", "green", "red"], &[2.0, 0.0, 1.0]);
    let coded = one_hot.transform(&new_rows).unwrap();
    assert_eq!(coded.schema().names(), ["colour=blue", "colour=red"]);
    assert_eq!(
        coded.values(),
        array![[0.0, 1.0], [0.25, 0.75], [0.25, 0.75]]
    );
    assert!(
        one_hot.unseen_levels(&new_rows).unwrap()[0]
            .message
            .contains("`green` and `amber` in 2 rows")
    );
}

#[test]
fn selection_agrees_with_scikit_learn() {
    let by_class = SelectBest::new(1).fit(&classes("tall", "three")).unwrap();
    assert_close(
        by_class.statistics(),
        &expected("f_classes"),
        1e-12,
        "ANOVA",
    );
    let best = expected("f_classes").into_iter().fold(0.0, f64::max);
    assert_close(
        &[by_class.statistics()[by_class.kept()[0]]],
        &[best],
        1e-12,
        "the kept column",
    );
    assert_close(
        SelectBest::new(1)
            .fit(&quantities("tall"))
            .unwrap()
            .statistics(),
        &expected("f_quantity"),
        1e-12,
        "regression",
    );
}
