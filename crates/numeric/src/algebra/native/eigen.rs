//! A symmetric matrix's eigenvectors: Householder's reduction to a tridiagonal matrix, then implicit QL steps.

use ndarray::{Array2, ArrayView2, Axis};

use super::reflection::Reflection;
use super::{cells, normalised, two_rows};
use crate::algebra::SymmetricEigen;
use crate::simd::{add_scaled, dot, rotate};

/// Two or three steps are usual for each eigenvalue.
const MOST_STEPS: usize = 60;

/// The matrix as BᵀTB, where T is tridiagonal and B orthogonal.
struct Tridiagonal {
    diagonal: Vec<f64>,
    /// The cell to the right of each diagonal one. The last is 0.
    beside: Vec<f64>,
    basis: Array2<f64>,
}

pub(in crate::algebra) fn symmetric_eigen(matrix: ArrayView2<'_, f64>) -> Option<SymmetricEigen> {
    let (matrix, scale) = normalised(matrix);
    let mut form = Tridiagonal::new(matrix);
    let size = form.diagonal.len();
    for first in 0..size {
        form.isolate(first)?;
    }
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| form.diagonal[a].total_cmp(&form.diagonal[b]));
    let vectors = form.basis.select(Axis(0), &order).reversed_axes();
    Some(SymmetricEigen {
        values: order.iter().map(|&at| scale * form.diagonal[at]).collect(),
        vectors: vectors.as_standard_layout().into_owned(),
    })
}

impl Tridiagonal {
    fn new(mut matrix: Array2<f64>) -> Self {
        let size = matrix.nrows();
        let mut reflections = Vec::new();
        for row in 1..size {
            let (above, below) = cells(&mut matrix).split_at_mut(row * size);
            let reflection = Reflection::new(&above[(row - 1) * size + row..]);
            reflect_both_sides(below, size, &reflection.normal);
            reflections.push(reflection);
        }
        let mut basis = Array2::eye(size);
        for (at, row) in cells(&mut basis).chunks_mut(size).enumerate() {
            for reflection in reflections[..at].iter().rev() {
                reflection.apply(row);
            }
        }
        let beside = reflections
            .iter()
            .map(|reflection| reflection.image)
            .chain([0.0])
            .collect();
        Self {
            diagonal: matrix.diag().to_vec(),
            beside,
            basis,
        }
    }

    /// Takes QL steps until the diagonal cell at `first` is an eigenvalue.
    fn isolate(&mut self, first: usize) -> Option<()> {
        for _ in 0..MOST_STEPS {
            // The largest cell was scaled to 1, so anything below this is rounding.
            let is_negligible = |&at: &usize| {
                let around = self.diagonal[at].abs()
                    + self.diagonal.get(at + 1).map_or(0.0, |next| next.abs());
                self.beside[at].abs() <= f64::EPSILON * around.max(1e-3)
            };
            let last = (first..self.diagonal.len()).find(is_negligible)?;
            if last == first {
                return Some(());
            }
            self.step(first, last);
        }
        None
    }

    /// One QL step with Wilkinson's shift: plane rotations chase a bulge from `last` up to `first`.
    fn step(&mut self, first: usize, last: usize) {
        let Self {
            diagonal,
            beside,
            basis,
        } = self;
        let half_gap = (diagonal[first + 1] - diagonal[first]) / (2.0 * beside[first]);
        let shift =
            diagonal[first] - beside[first] / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
        let mut lead = diagonal[last] - shift;
        let mut sine = 1.0;
        let mut cosine = 1.0;
        let mut moved = 0.0;
        for at in (first..last).rev() {
            let bulge = sine * beside[at];
            let coupling = cosine * beside[at];
            let length = bulge.hypot(lead);
            beside[at + 1] = length;
            (sine, cosine) = if length > 0.0 {
                (bulge / length, lead / length)
            } else {
                (0.0, 1.0)
            };
            let lower = diagonal[at + 1] - moved;
            let turn = (diagonal[at] - lower) * sine + 2.0 * cosine * coupling;
            moved = sine * turn;
            diagonal[at + 1] = lower + moved;
            lead = cosine * turn - coupling;
            let (upper_row, lower_row) = two_rows(basis, at, at + 1);
            rotate(upper_row, lower_row, cosine, sine);
        }
        diagonal[first] -= moved;
        beside[first] = lead;
        beside[last] = 0.0;
    }
}

/// Replaces the symmetric square A, at the right end of these rows, by (I − vvᵀ)·A·(I − vvᵀ).
fn reflect_both_sides(rows: &mut [f64], width: usize, normal: &[f64]) {
    let start = width - normal.len();
    // With w = Av − (vᵀAv / 2)·v, the result is A − vwᵀ − wvᵀ.
    let mut change: Vec<f64> = rows
        .chunks(width)
        .map(|row| dot(&row[start..], normal))
        .collect();
    let along_normal = dot(&change, normal) / 2.0;
    add_scaled(&mut change, -along_normal, normal);
    for (at, row) in rows.chunks_mut(width).enumerate() {
        add_scaled(&mut row[start..], -normal[at], &change);
        add_scaled(&mut row[start..], -change[at], normal);
    }
}
