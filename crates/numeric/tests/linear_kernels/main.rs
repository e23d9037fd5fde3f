//! Each kernel of the linear solvers against a plain scalar version.

mod algebra;
mod simd;

use aula_base::Random;
use ndarray::Array2;

/// Lengths on both sides of a vector's, a block's and the narrow kernel's.
const LENGTHS: [usize; 10] = [1, 2, 7, 8, 9, 23, 33, 51, 127, 131];

fn random_matrix(n_rows: usize, n_columns: usize) -> Array2<f64> {
    let mut random = Random::new((n_rows * 1_000 + n_columns) as u32);
    Array2::from_shape_simple_fn((n_rows, n_columns), || random.normal())
}

fn random_vector(length: usize) -> Vec<f64> {
    random_matrix(1, length).into_iter().collect()
}

#[track_caller]
fn assert_close<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    expected: impl IntoIterator<Item = &'a f64>,
) {
    let (found, expected): (Vec<_>, Vec<_>) =
        (found.into_iter().collect(), expected.into_iter().collect());
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.into_iter().zip(expected) {
        assert!(
            (found - expected).abs() <= 1e-11 * expected.abs().max(1.0),
            "{found} is not {expected}"
        );
    }
}
