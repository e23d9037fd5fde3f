use aula_base::Transformer;
use aula_models::{Impute, OneHot, PolynomialFeatures, RobustScaler, Splines, StandardScaler};

use crate::*;

/// 50,000 rows with 5,000 levels: 2 GB if coded densely.
fn many_levels() -> Features {
    let codes: Vec<f64> = (0..50_000).map(|row| f64::from(row % 5_000)).collect();
    category("shop", 5_000, &codes)
}

#[test]
fn dense_coding_of_many_levels_is_refused_with_the_remedy() {
    let coded = OneHot::new().fit_transform(many_levels());
    assert_refused(coded, "`OneHot::sparse(true)`");
}

#[test]
fn sparse_coding_of_many_levels_survives_every_step_that_can_stay_sparse() {
    let steps = (
        OneHot::new().sparse(true),
        Impute::new().median(),
        StandardScaler::new().centre(false),
    );
    let (_, coded) = steps.fit_transform(many_levels()).unwrap();
    assert_eq!(coded.sparse().unwrap().n_stored(), 50_000);

    let centred = StandardScaler::new().fit_transform(&coded);
    assert_refused(centred, "`StandardScaler::centre(false)`");
    assert_refused(RobustScaler::new().fit_transform(&coded), "past the limit");
    assert_refused(Splines::new().fit_transform(&coded), "past the limit");
}

#[test]
fn a_polynomial_is_refused_by_its_rows_times_its_terms() {
    let terms = PolynomialFeatures::new(5).fit_transform(Array2::zeros((50_000, 10)));
    assert_refused(terms, "50000 rows by 3002 columns");
}
