use aula_numeric::algebra::{Cholesky, gram, product, symmetric_eigen, thin_svd};
use ndarray::{Array1, Array2, array, s};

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
        Cholesky::new(matrix.clone()).unwrap().solve(&mut solution);
        assert_close(&matrix.dot(&Array1::from(solution)), &random_vector(size));
    }
    assert!(Cholesky::new(array![[1.0, 2.0], [2.0, 1.0]]).is_none());
    assert!(Cholesky::stabilised(array![[1.0, 1.0], [1.0, 1.0]]).is_some());
    assert!(Cholesky::stabilised(array![[f64::NAN]]).is_none());
}

#[test]
fn the_sensitivity_is_the_inverse_of_the_smallest_scaled_eigenvalue() {
    let matrix = array![[100.0, 9.99], [9.99, 1.0]];
    let sensitivity = Cholesky::new(matrix.clone())
        .unwrap()
        .sensitivity(&[100.0, 1.0]);
    assert!((sensitivity - 1.0 / (1.0 - 0.999)).abs() < 1.0);
}

/// Matrices of each shape, of full rank and not, with repeated, zero and graded columns.
fn awkward_matrices() -> Vec<Array2<f64>> {
    let mut matrices = vec![
        Array2::eye(5),
        Array2::zeros((3, 4)),
        Array2::ones((6, 9)),
        array![[-2.0]],
    ];
    for (n_rows, width) in [(40, 7), (7, 40), (30, 30), (1, 5), (5, 1), (70, 90)] {
        let matrix = random_matrix(n_rows, width);
        let grades = Array1::from_shape_fn(width, |column| 0.1_f64.powi(column as i32 % 20));
        let low_rank = random_matrix(n_rows, 2).dot(&random_matrix(2, width));
        matrices.extend([&matrix * &grades, matrix, low_rank]);
    }
    matrices
}

#[test]
fn eigenvectors_are_orthonormal_and_multiply_back() {
    for matrix in awkward_matrices() {
        let square = gram(matrix.view()) / matrix.nrows() as f64;
        for square in [&square - &Array2::<f64>::eye(square.nrows()), square] {
            let eigen = symmetric_eigen(square.view()).unwrap();
            assert_close(
                &(&eigen.vectors * &eigen.values).dot(&eigen.vectors.t()),
                &square,
            );
            assert_close(&gram(eigen.vectors.view()), &Array2::eye(square.nrows()));
            assert!(eigen.values.iter().is_sorted());
        }
    }
}

#[test]
fn singular_vectors_span_the_rows_and_have_orthogonal_images() {
    for matrix in awkward_matrices() {
        let matrix = &matrix / (matrix.len() as f64).sqrt();
        let svd = thin_svd(matrix.view()).unwrap();
        let images = matrix.dot(&svd.right);
        assert_close(&gram(svd.right.view()), &Array2::eye(svd.values.len()));
        assert_close(&images.dot(&svd.right.t()), &matrix);
        assert_close(&gram(images.view()), &Array2::from_diag(&svd.values.pow2()));
        assert!(svd.values.iter().rev().is_sorted());
    }
    assert!(thin_svd(array![[f64::INFINITY]].view()).is_none());
}

#[test]
fn singular_values_survive_where_their_squares_would_not() {
    // Läuchli's matrix has the singular values √(2 + ε²) and ε.
    let epsilon = 1e-10;
    let matrix = array![[1.0, 1.0], [epsilon, 0.0], [0.0, epsilon]];
    for scale in [1.0, 1e-170, 1e170] {
        let values = thin_svd((&matrix * scale).view()).unwrap().values / scale;
        assert_close(&[values[0], values[1] / epsilon], &[2.0_f64.sqrt(), 1.0]);
    }
}

#[test]
fn a_factor_that_was_sliced_in_place_keeps_its_own_cells() {
    let upper = array![[9.0, 9.0], [2.0, 1.0], [0.0, 3.0]].slice_move(ndarray::s![1.., ..]);
    assert_eq!(
        Cholesky::from_upper(upper).upper(),
        array![[2.0, 1.0], [0.0, 3.0]]
    );
}

#[test]
fn a_growing_factor_solves_for_the_unknowns_that_remain() {
    let square = gram(random_matrix(60, 12).view());
    let mut factor = aula_numeric::algebra::GrowingCholesky::default();
    let mut members: Vec<usize> = (0..12).collect();
    for at in 0..12 {
        factor.push(square.row(at).to_vec()[..at].to_vec(), square[[at, at]]);
    }
    for position in [4, 0, 9] {
        factor.remove(position);
        members.remove(position);
        let expected = random_vector(members.len());
        let product = |&row: &usize| {
            let terms = members.iter().zip(&expected);
            terms.map(|(&column, x)| square[[row, column]] * x).sum()
        };
        let mut values: Vec<f64> = members.iter().map(product).collect();
        factor.solve(&mut values);
        // The factor raises its diagonal by one part in 1e11.
        for (found, expected) in values.iter().zip(&expected) {
            assert!((found - expected).abs() < 1e-10);
        }
    }
}
