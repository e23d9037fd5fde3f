use aula_numeric::simd::*;
use ndarray::{Array1, ArrayView2, Axis, array, s};

use crate::*;

/// A matrix's cells as a tile's, and their stride.
fn padded(matrix: ArrayView2<f64>) -> (Vec<f64>, usize) {
    let stride = matrix.ncols().next_multiple_of(LANES);
    let mut cells = Array2::zeros((matrix.nrows(), stride));
    cells.slice_mut(s![.., ..matrix.ncols()]).assign(&matrix);
    (cells.into_iter().collect(), stride)
}

#[test]
fn dot_and_add_scaled() {
    for length in LENGTHS.into_iter().chain([0]) {
        let pair = random_matrix(2, length);
        let mut first = pair.row(0).to_vec();
        let second = pair.row(1).to_vec();
        assert_close([&dot(&first, &second)], [&pair.row(0).dot(&pair.row(1))]);
        add_scaled(&mut first, -2.5, &second);
        assert_close(&first, &(&pair.row(0) - &pair.row(1) * 2.5));
    }
}

#[test]
fn exp_is_accurate_over_its_whole_range() {
    let inputs: Vec<f64> = (-7_000..=7_000)
        .map(|step| f64::from(step) * 0.1011)
        .collect();
    let mut values = inputs.clone();
    exp_in_place(&mut values);
    for (x, found) in inputs.iter().zip(values) {
        assert!((found / x.exp() - 1.0).abs() < 4.0 * f64::EPSILON, "{x}");
    }

    let mut extremes = [
        f64::NEG_INFINITY,
        -1e300,
        0.0,
        1e300,
        f64::INFINITY,
        f64::NAN,
    ];
    exp_in_place(&mut extremes);
    assert!(extremes[..5] == [0.0, 0.0, 1.0, f64::INFINITY, f64::INFINITY] && extremes[5].is_nan());
}

#[test]
fn logistic_terms_keep_their_digits_in_both_tails() {
    for score in [
        -1e300, -600.0, -40.0, -1.5, 0.0, 1e-9, 0.3, 35.0, 600.0, 1e300,
    ] {
        for (signed_weight, offset, length) in [(2.0, 0.0, 11), (-0.5, 0.0, 8), (1.0, 4.0, 1)] {
            let mut slopes = vec![0.0; length];
            let mut curvatures = vec![0.0; length];
            let terms = LogisticTerms {
                slopes: &mut slopes,
                curvatures: &mut curvatures,
            };
            let loss = logistic_terms(
                &vec![score; length],
                &vec![signed_weight; length],
                offset,
                terms,
            ) / length as f64;
            let weight = f64::abs(signed_weight);
            let shortfall = offset - f64::signum(signed_weight) * score;
            let wrong = 1.0 / (1.0 + (-shortfall).exp());
            let right = 1.0 / (1.0 + shortfall.exp());
            let plain_loss = weight * (shortfall.max(0.0) + (-shortfall.abs()).exp().ln_1p());
            let found = [loss, slopes[length - 1], curvatures[length - 1]];
            for (found, plain) in
                found
                    .into_iter()
                    .zip([plain_loss, -signed_weight * wrong, weight * wrong * right])
            {
                assert!(
                    (found - plain).abs() <= 2e-15 * plain.abs(),
                    "score {score}: {found} is not {plain}"
                );
            }
        }
    }
}

#[test]
fn the_standardiser_takes_any_layout() {
    for width in LENGTHS {
        let whole = random_matrix(13, 2 * width);
        let by_columns = random_matrix(width, 13);
        let by_rows = random_matrix(13, width);
        let centres = Array1::from(random_vector(width));
        for matrix in [by_rows.view(), by_columns.t(), whole.slice(s![..;-1, ..;2])] {
            let standardiser = Standardiser::new(&centres.to_vec(), &vec![0.25; width], true);
            let mut cells = vec![f64::NAN; 13 * standardiser.stride()];
            standardiser.fill(matrix, 0, &mut cells);
            let plain =
                ndarray::concatenate![Axis(1), Array2::ones((13, 1)), (&matrix - &centres) * 0.25];
            assert_eq!(cells, padded(plain.view()).0);
        }
    }
}

/// Checks `scores_side_by_side` on a tile that holds `matrix`.
fn assert_scores_side_by_side(tile: Tile, matrix: ndarray::ArrayView2<f64>) {
    let weights = random_vector(matrix.ncols() * 8);
    let mut scores = vec![[f64::NAN; 8]; matrix.nrows()];
    tile.scores_side_by_side(weights.as_chunks().0, &mut scores);
    let weights = Array2::from_shape_vec((matrix.ncols(), 8), weights).unwrap();
    assert_close(scores.as_flattened(), &matrix.dot(&weights));
}

#[test]
fn a_tile_s_products_and_factors() {
    for (n_rows, width) in LENGTHS
        .into_iter()
        .flat_map(|width| [(1, width), (7, width), (403, width)])
    {
        let matrix = random_matrix(n_rows, width);
        let (cells, stride) = padded(matrix.view());
        let tile = Tile::new(&cells, stride);
        let coefficients = random_vector(stride);
        let weights: Array1<f64> = random_vector(n_rows)
            .into_iter()
            .map(|value| value.max(0.0))
            .collect();

        let mut scores = vec![0.0; n_rows];
        tile.scores(&coefficients, &mut scores);
        assert_close(
            &scores,
            &matrix.dot(&Array1::from(coefficients[..width].to_vec())),
        );

        assert_scores_side_by_side(tile, matrix.view());

        let mut sums = vec![0.0; stride];
        let mut squares = vec![0.0; stride];
        tile.accumulate(&weights.to_vec(), &mut sums);
        tile.accumulate_squares(&weights.to_vec(), &mut squares);
        let plain_gram = (&matrix.t() * &weights).dot(&matrix);
        assert_close(&sums[..width], &weights.dot(&matrix));
        assert_close(&squares[..width], plain_gram.diag());

        let mut gram = GramSum::new(width);
        let mut factor = TriangularFactor::new(width);
        gram.add(tile, &weights.to_vec());
        assert_close(&GramSum::total(vec![gram]), &plain_gram);
        for (row, &weight) in tile.dense(&mut Vec::new()).rows().zip(&weights) {
            factor.add(row, weight);
        }
        let upper = factor.finish();
        assert_close(&upper.t().dot(&upper), &plain_gram);
    }
}

#[test]
fn a_gram_matrix_wider_than_the_cached_panels() {
    let matrix = random_matrix(9, 283);
    let (cells, stride) = padded(matrix.view());
    let mut gram = GramSum::new(283);
    gram.add(Tile::new(&cells, stride), &[1.0; 9]);
    assert_close(&GramSum::total(vec![gram]), &matrix.t().dot(&matrix));
}

#[test]
fn a_sparse_tile_s_products() {
    // About half of the cells are above 0, and one in ten above 1.3.
    for (width, least) in [(23, 0.0), (23, 1.3), (131, 0.0), (131, 1.3)] {
        let matrix = random_matrix(9, width).mapv(|cell| if cell > least { cell } else { 0.0 });
        let sparse = aula_base::SparseMatrix::from_dense(matrix.view());
        let stride = width.next_multiple_of(8);
        let tile = Tile::Sparse(aula_numeric::simd::SparseTile {
            row_starts: &sparse.row_starts()[2..],
            columns: sparse.columns(),
            values: sparse.values(),
            stride,
        });
        let matrix = matrix.slice(s![2.., ..]);
        let coefficients = Array1::from(random_vector(width));
        let weights = array![1.0, 0.0, 2.0, 0.5, 3.0, 1.0, 4.0];
        let plain_gram = (&matrix.t() * &weights).dot(&matrix);

        let mut scores = [0.0; 7];
        let mut sums = vec![0.0; width];
        let mut squares = vec![0.0; width];
        let mut gram = GramSum::new(width);
        tile.scores(&coefficients.to_vec(), &mut scores);
        tile.accumulate(&weights.to_vec(), &mut sums);
        tile.accumulate_squares(&weights.to_vec(), &mut squares);
        gram.add(tile, &weights.to_vec());
        assert_close(&scores, &matrix.dot(&coefficients));
        assert_scores_side_by_side(tile, matrix);
        assert_close(&sums, &weights.dot(&matrix));
        assert_close(&squares, plain_gram.diag());
        assert_close(&GramSum::total(vec![gram]), &plain_gram);
    }
}

#[test]
fn compensated_residuals_survive_cancellation() {
    // (2³⁰ + 1)² − 2³⁰(2³⁰ + 2) is 1, which plain arithmetic rounds away.
    let big = f64::from(1 << 30);
    let (cells, stride) = padded(array![[big + 1.0, big]].view());
    let mut sums = ResidualSums::new(stride);
    sums.add(
        Tile::new(&cells, stride),
        &padded(array![[big + 1.0, -big - 2.0]].view()).0,
        &[0.0],
        &[3.0],
    );
    assert_eq!(sums.column(1).value(), -3.0 * big);
}
