//! The loss's Hessian H, in the form that coordinate descent needs.
//!
//! A move d of the coefficients changes their slopes by H·d. The solver keeps an *image* of d, which is cheap to update
//! when one coefficient moves, and from which one slope is cheap to read.

use aula_numeric::simd::add_scaled;
use ndarray::Array2;

use crate::design::Columns;

pub(super) enum Hessian<'a> {
    /// The matrix itself, stored by rows. The image is H·d.
    Whole(Array2<f64>),
    /// XᵀX. The image is X·d.
    Squared(&'a Columns),
    /// XᵀDX, given each row's curvature D. The image is D·X·d.
    Logistic(&'a Columns, Vec<f64>),
    /// Given each class's probabilities. The image is X·d for each class, and then their mean by those probabilities.
    Softmax(&'a Columns, Vec<Vec<f64>>),
}

impl Hessian<'_> {
    /// The image of no move at all.
    pub fn empty_image(&self) -> Vec<f64> {
        let length = match self {
            Self::Whole(matrix) => matrix.nrows(),
            Self::Squared(columns) | Self::Logistic(columns, _) => columns.n_rows(),
            Self::Softmax(columns, by_class) => (by_class.len() + 1) * columns.n_rows(),
        };
        vec![0.0; length]
    }

    /// Adds a move of one coefficient to an image.
    pub fn add_move(&self, at: usize, amount: f64, image: &mut [f64]) {
        match self {
            Self::Whole(matrix) => {
                let row = matrix.row(at).to_slice().expect("it is stored by rows");
                add_scaled(image, amount, row);
            }
            Self::Squared(columns) => columns.add_to(at, image, amount),
            Self::Logistic(columns, curvatures) => {
                columns.for_each(at, |row, x| image[row] += amount * x * curvatures[row]);
            }
            Self::Softmax(columns, by_class) => {
                let class = at / columns.width();
                let p = &by_class[class];
                let (scores, means) = image.split_at_mut(by_class.len() * p.len());
                let scores = &mut scores[class * p.len()..];
                columns.for_each(at % columns.width(), |row, x| {
                    scores[row] += amount * x;
                    means[row] += amount * x * p[row];
                });
            }
        }
    }

    /// One cell of H·d, from the image of d.
    pub fn slope_change(&self, at: usize, image: &[f64]) -> f64 {
        match self {
            Self::Whole(_) => image[at],
            Self::Squared(columns) | Self::Logistic(columns, _) => columns.dot(at, image),
            Self::Softmax(columns, by_class) => {
                let class = at / columns.width();
                let p = &by_class[class];
                let scores = &image[class * p.len()..];
                let means = &image[by_class.len() * p.len()..];
                let mut sum = 0.0;
                columns.for_each(at % columns.width(), |row, x| {
                    sum += x * p[row] * (scores[row] - means[row]);
                });
                sum
            }
        }
    }

    /// One cell of the diagonal.
    pub fn curvature(&self, at: usize) -> f64 {
        let mut sum = 0.0;
        match self {
            Self::Whole(matrix) => sum = matrix[[at, at]],
            Self::Squared(columns) => columns.for_each(at, |_, x| sum += x * x),
            Self::Logistic(columns, curvatures) => {
                columns.for_each(at, |row, x| sum += x * x * curvatures[row]);
            }
            Self::Softmax(columns, by_class) => {
                let p = &by_class[at / columns.width()];
                columns.for_each(at % columns.width(), |row, x| {
                    sum += x * x * (p[row] * (1.0 - p[row])).max(LEAST_CURVATURE);
                });
            }
        }
        sum
    }
}

/// A row that the model is sure of keeps this much curvature, so that no step is endless.
pub(super) const LEAST_CURVATURE: f64 = 1e-14;
