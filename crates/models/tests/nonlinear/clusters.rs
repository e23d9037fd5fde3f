use aula_base::{Classifier, Dataset, Learner};
use aula_models::{KMeans, NearestCentre};
use ndarray::{Axis, array};

use crate::common::*;

#[test]
fn each_centre_is_the_mean_of_its_rows_and_the_inertia_never_rises() {
    let data = sample_quantities(500);
    let model = KMeans::new(7).tolerance(0.0).fit(&data).unwrap();
    let clusters = model.predict(&data).unwrap();
    let mut inertia = 0.0;
    for (cluster, centre) in model.centres().outer_iter().enumerate() {
        let members: Vec<usize> = (0..500).filter(|&row| clusters[row] == cluster).collect();
        let rows = data.values().select(Axis(0), &members);
        assert_close(centre, &rows.mean_axis(Axis(0)).unwrap().to_vec(), 1e-12);
        inertia += (rows - centre).mapv(|offset| offset * offset).sum();
    }
    assert_close([&model.inertia()], &[inertia], 1e-12);
    assert!(model.report().converged() && model.report().costs().is_sorted_by(|a, b| a >= b));
}

#[test]
fn weights_pull_a_centre() {
    let data = Dataset::regression(array![[0.0], [4.0]], array![0.0, 0.0]).unwrap();
    let model = KMeans::new(1)
        .fit(&data.with_weights(array![3.0, 1.0]).unwrap())
        .unwrap();
    assert_eq!((model.centres()[[0, 0]], model.inertia()), (1.0, 12.0));
}

#[test]
fn as_many_centres_as_distinct_rows_leave_no_inertia() {
    assert_eq!(
        KMeans::new(3)
            .fit(array![[1.0], [2.0], [1.0], [9.0]])
            .unwrap()
            .inertia(),
        0.0
    );
}

#[test]
fn the_iteration_limit_is_reported() {
    assert!(
        !KMeans::new(7)
            .max_iterations(1)
            .fit(&sample_quantities(500))
            .unwrap()
            .report()
            .converged()
    );
}

#[test]
fn a_centre_gives_its_clusters_shares() {
    let data = Dataset::classification(
        array![[1.0], [2.0], [3.0], [4.0], [50.0]],
        ["a", "a", "b", "a", "b"],
    )
    .unwrap();
    let model = NearestCentre::new(2).fit(&data).unwrap();
    assert_eq!(
        model.probability_of(array![[0.0], [40.0]], "b").unwrap(),
        array![0.25, 1.0]
    );
}
