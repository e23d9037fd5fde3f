//! The singular value decomposition, by Jacobi's one-sided method: rotate pairs of columns until all are orthogonal.
//!
//! The Gram matrix's eigenvectors are a close start. The rotations then restore the small singular values, which
//! squaring loses.

use ndarray::{Array2, ArrayView2, Axis, s};

use super::reflection::Reflection;
use super::{cells, normalised, symmetric_eigen, two_rows};
use crate::algebra::{ThinSvd, gram, product};
use crate::simd::{dot, rotate};

const MOST_SWEEPS: usize = 60;

pub(in crate::algebra) fn thin_svd(matrix: ArrayView2<'_, f64>) -> Option<ThinSvd> {
    let (matrix, scale) = normalised(matrix);
    let width = matrix.ncols();
    let (narrow, reflections) = narrowed(matrix);

    // Each row of `directions` is a right singular vector, and each row of `images` the matrix times that vector.
    let start = symmetric_eigen(gram(narrow.view()).view())?.vectors;
    let mut directions = start.t().as_standard_layout().into_owned();
    let mut images = product(directions.view(), narrow.t());
    (0..MOST_SWEEPS).find(|_| sweep(&mut images, &mut directions) == 0)?;

    let lengths = squared_lengths(&mut images);
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    order.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
    let mut vectors = Array2::zeros((order.len(), width));
    vectors
        .slice_mut(s![.., ..order.len()])
        .assign(&directions.select(Axis(0), &order));
    for vector in cells(&mut vectors).chunks_mut(width) {
        for reflection in reflections.iter().rev() {
            reflection.apply(vector);
        }
    }
    Some(ThinSvd {
        values: order.iter().map(|&at| scale * lengths[at].sqrt()).collect(),
        right: vectors.t().as_standard_layout().into_owned(),
    })
}

/// Reflects the rows of a wide matrix into its leftmost square. A tall matrix stays as it is.
fn narrowed(mut matrix: Array2<f64>) -> (Array2<f64>, Vec<Reflection>) {
    let (n_rows, width) = matrix.dim();
    let mut reflections: Vec<Reflection> = Vec::new();
    if width <= n_rows {
        return (matrix, reflections);
    }
    for (at, row) in cells(&mut matrix).chunks_mut(width).enumerate() {
        for reflection in &reflections {
            reflection.apply(row);
        }
        let reflection = Reflection::new(&row[at..]);
        row[at..].fill(0.0);
        row[at] = reflection.image;
        reflections.push(reflection);
    }
    (matrix.slice(s![.., ..n_rows]).to_owned(), reflections)
}

/// Rotates each pair of images that is not orthogonal, with their directions. Returns how many there were.
fn sweep(images: &mut Array2<f64>, directions: &mut Array2<f64>) -> usize {
    let tolerance = 4.0 * f64::EPSILON * (images.ncols() as f64).sqrt();
    let mut lengths = squared_lengths(images);
    // An image this short is rounding error, and has no direction worth settling.
    let negligible = lengths.iter().sum::<f64>() * (f64::EPSILON / 16.0).powi(2);
    let mut rotations = 0;
    for second in 1..lengths.len() {
        for first in 0..second {
            let (a, b) = two_rows(images, first, second);
            let overlap = dot(a, b);
            let is_orthogonal =
                overlap.abs() <= tolerance * (lengths[first] * lengths[second]).sqrt();
            if is_orthogonal || lengths[first].min(lengths[second]) <= negligible {
                continue;
            }
            let half_gap = (lengths[second] - lengths[first]) / (2.0 * overlap);
            let tangent = 1.0 / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
            let cosine = 1.0 / tangent.hypot(1.0);
            rotate(a, b, cosine, cosine * tangent);
            lengths[first] = dot(a, a);
            lengths[second] = dot(b, b);
            let (a, b) = two_rows(directions, first, second);
            rotate(a, b, cosine, cosine * tangent);
            rotations += 1;
        }
    }
    rotations
}

fn squared_lengths(rows: &mut Array2<f64>) -> Vec<f64> {
    let width = rows.ncols();
    cells(rows).chunks(width).map(|row| dot(row, row)).collect()
}
