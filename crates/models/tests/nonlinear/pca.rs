use aula_base::{Transform, Transformer};
use aula_models::Pca;
use ndarray::{Array1, array, s};

use crate::common::*;

#[test]
fn components_equal_scikit_learns() {
    let data = aula_data::breast_cancer();
    for case in cases("pca") {
        let values = data
            .values()
            .slice(s![..count(&case["rows"]), ..])
            .to_owned();
        let pca = Pca::new(count(&case["components"]))
            .whiten(case["whiten"] == true)
            .fit(&values)
            .unwrap();
        let relative = &pca.explained_variance() / Array1::from(numbers(&case["variances"]));
        assert_close(&relative, &vec![1.0; relative.len()], 1e-9);
        assert_close(
            &pca.explained_variance_ratio(),
            &numbers(&case["ratios"]),
            1e-12,
        );
        assert_close(
            pca.components().row(relative.len() - 1),
            &numbers(&case["last_component"]),
            1e-8,
        );
        assert_close(
            pca.transform(values.slice(s![..3, ..])).unwrap().values(),
            &numbers(&case["projected"]),
            1e-7,
        );
    }
}

#[test]
fn every_component_gives_the_rows_back() {
    let data = aula_data::diabetes();
    let (pca, projected) = Pca::default().whiten(true).fit_transform(&data).unwrap();
    let restored = pca.inverse_transform(projected).unwrap();
    assert_eq!(restored.schema(), data.schema());
    assert_close(
        data.values(),
        &restored.values().iter().copied().collect::<Vec<_>>(),
        1e-10,
    );
}

#[test]
fn a_share_keeps_the_fewest_components_that_reach_it() {
    // The variances are in the ratio 9 : 1.
    let values = array![[3.0, 0.0], [-3.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
    let kept = |share| {
        Pca::explaining(share)
            .fit(&values)
            .unwrap()
            .components()
            .nrows()
    };
    assert_eq!([kept(0.89), kept(0.91), kept(1.0)], [1, 2, 2]);
}

#[test]
fn a_weight_is_a_repeated_row() {
    let data = sample_quantities(6);
    let weighted = Pca::new(3)
        .fit(
            &data
                .clone()
                .with_weights(array![2.0, 0.0, 1.0, 3.0, 1.0, 1.0])
                .unwrap(),
        )
        .unwrap();
    let repeated = Pca::new(3)
        .fit(&data.select_rows(&[0, 0, 2, 3, 3, 3, 4, 5]).unwrap())
        .unwrap();
    assert_close(
        weighted.explained_variance(),
        &repeated.explained_variance().to_vec(),
        1e-12,
    );
    assert_close(
        weighted.components(),
        repeated.components().as_slice().unwrap(),
        1e-10,
    );
}

#[test]
fn constant_columns_whiten_to_zeros() {
    let (pca, projected) = Pca::default()
        .whiten(true)
        .fit_transform(array![[0.1, 7.0], [0.1, 7.0], [0.1, 7.0]])
        .unwrap();
    assert_close(projected.values(), &[0.0; 6], 0.0);
    assert_eq!(pca.explained_variance_ratio(), array![0.0, 0.0]);
}
