use aula_numeric::algebra::{Cholesky, gram, product, symmetric_eigen, thin_svd};
use ndarray::{Array1, array, s};

use crate::*;

#[test]
fn products_take_any_layout() {
    let (matrix, other) = (random_matrix(700, 230), random_matrix(700, 9));
    for view in [
        matrix.view(),
        matrix.slice(s![.., ..;3]),
        matrix.slice(s![..;-1, ..]),
        matrix.slice(s![.., ..0]),
    ] {
        assert_close(&gram(view), &view.t().dot(&view));
        assert_close(&product(view.t(), other.view()), &view.t().dot(&other));
    }
}

#[test]
fn cholesky_solves_and_refuses_an_indefinite_matrix() {
    for size in LENGTHS {
        let (matrix, mut solution) = (
            gram(random_matrix(3 * size, size).view()),
            random_vector(size),
        );
        Cholesky::new(matrix.view()).unwrap().solve(&mut solution);
        assert_close(&matrix.dot(&Array1::from(solution)), &random_vector(size));
    }
    assert!(Cholesky::new(array![[1.0, 2.0], [2.0, 1.0]].view()).is_none());
    assert!(Cholesky::stabilised(array![[1.0, 1.0], [1.0, 1.0]]).is_some());
    assert!(Cholesky::stabilised(array![[f64::NAN]]).is_none());
}

#[test]
fn the_sensitivity_is_the_inverse_of_the_smallest_scaled_eigenvalue() {
    let matrix = array![[100.0, 9.99], [9.99, 1.0]];
    let sensitivity = Cholesky::new(matrix.view())
        .unwrap()
        .sensitivity(&[100.0, 1.0]);
    assert!((sensitivity - 1.0 / (1.0 - 0.999)).abs() < 1.0);
}

#[test]
fn decompositions_multiply_back_in_their_stated_order() {
    for matrix in [random_matrix(40, 7), random_matrix(7, 40)] {
        let svd = thin_svd(matrix.view()).unwrap();
        assert_close(&(&svd.left * &svd.values).dot(&svd.right.t()), &matrix);
        assert!(svd.values.iter().rev().is_sorted());

        let square = gram(matrix.view());
        let eigen = symmetric_eigen(square.view()).unwrap();
        assert_close(
            &(&eigen.vectors * &eigen.values).dot(&eigen.vectors.t()),
            &square,
        );
        assert!(eigen.values.iter().is_sorted());
    }
    assert!(thin_svd(array![[f64::INFINITY]].view()).is_none());
}

#[test]
fn a_factor_that_was_sliced_in_place_keeps_its_own_cells() {
    let upper = array![[9.0, 9.0], [2.0, 1.0], [0.0, 3.0]].slice_move(ndarray::s![1.., ..]);
    assert_eq!(
        Cholesky::from_upper(upper).upper(),
        array![[2.0, 1.0], [0.0, 3.0]]
    );
}
