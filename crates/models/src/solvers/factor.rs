//! Factorises XᵀWX + diag(p), and finds the columns that are combinations of others.
//!
//! Cholesky on the Gram matrix is quick, but squares the condition number. Where that would cost accuracy, the factor
//! comes from a QR factorisation of the rows instead. It takes the columns in order and skips each that adds nothing.

use aula_base::wording::listed_names;
use aula_base::{Finding, FindingCode, Schema};
use aula_numeric::algebra::{Cholesky, gram};
use aula_numeric::simd::{TriangularFactor, add_scaled, dot};
use ndarray::Array2;

use super::objective::add_to_diagonal;
use crate::design::{Design, RowWeights, Scaling};

/// Below this sensitivity the Gram matrix is accurate enough to refine with, and no column is dependent.
pub(crate) const GRAM_SUFFICES: f64 = 1e9;
/// A column is dependent if the others explain all but this share of its spread.
const UNEXPLAINED_SHARE: f64 = 1e-10;
/// Or all but the rounding of the cells concerned, which is about this share of their size.
const ROUNDING: f64 = 32.0 * f64::EPSILON;

pub(crate) struct Factor {
    width: usize,
    /// The independent columns, which `cholesky` covers.
    kept: Vec<usize>,
    cholesky: Cholesky,
    /// For each dependent column, coefficients that give every row a score of 0.
    null_vectors: Vec<Vec<f64>>,
    sensitivity: f64,
}

impl Factor {
    /// From the Gram matrix, if solving would magnify errors by no more than `most_sensitivity`.
    pub fn from_gram(gram: &Array2<f64>, penalties: &[f64], most_sensitivity: f64) -> Option<Self> {
        let width = penalties.len();
        let mut matrix = gram.clone();
        add_to_diagonal(&mut matrix, penalties);
        let diagonal = matrix.diag().to_vec();
        let cholesky = Cholesky::new(matrix)?;
        let sensitivity = cholesky.sensitivity(&diagonal);
        let factor = Self {
            width,
            kept: (0..width).collect(),
            cholesky,
            null_vectors: Vec::new(),
            sensitivity,
        };
        (sensitivity <= most_sensitivity).then_some(factor)
    }

    /// With no penalty, by the quickest way that is accurate enough. `None` if a cell is not finite.
    pub fn of(design: &Design, weights: &RowWeights<'_>, most_sensitivity: f64) -> Option<Self> {
        let gram = design.weighted_gram(weights);
        let penalties = vec![0.0; design.width()];
        if !gram.iter().all(|cell| cell.is_finite()) {
            return None;
        }
        Self::from_gram(&gram, &penalties, most_sensitivity).or_else(|| {
            let triangle = Self::triangle(design, weights);
            Some(Self::from_triangle(
                &triangle,
                &penalties,
                design.scaling(),
                weights.total(),
            ))
        })
    }

    /// The R of a QR factorisation of the weighted rows.
    pub fn triangle(design: &Design, weights: &RowWeights<'_>) -> Array2<f64> {
        // Reflections fill sparse rows in, and would take minutes where the Gram matrix takes one quick pass.
        const MOST_WORK_ON_SPARSE_ROWS: f64 = 1e10;
        let work = design.n_rows() as f64 * (design.width() as f64).powi(2);
        if design.sparse().is_some() && work > MOST_WORK_ON_SPARSE_ROWS {
            return triangle_from_gram(design.weighted_gram(weights));
        }
        let mut parts = design.sweep_squares(
            || TriangularFactor::new(design.width()),
            |factor, tile, rows| {
                for (row, &weight) in tile
                    .dense(&mut Vec::new())
                    .rows()
                    .zip(weights.of_tile(rows))
                {
                    factor.add(row, weight);
                }
            },
        );
        let mut merged = parts.remove(0);
        for part in parts {
            for row in part.finish().rows() {
                merged.add(&row.to_vec(), 1.0);
            }
        }
        merged.finish()
    }

    /// From the result of [`triangle`](Self::triangle).
    pub fn from_triangle(
        triangle: &Array2<f64>,
        penalties: &[f64],
        scaling: &Scaling,
        total_weight: f64,
    ) -> Self {
        let width = penalties.len();
        let triangle = with_penalty_rows(triangle, penalties);
        let mut columns: Vec<Vec<f64>> = triangle
            .columns()
            .into_iter()
            .map(|column| column.to_vec())
            .collect();
        let lengths = ColumnLengths::of(&columns, scaling, total_weight);

        let mut kept = Vec::new();
        let mut null_vectors = Vec::new();
        for column in 0..width {
            if let Some(null_vector) = lengths.dependence(&columns, &kept, column) {
                null_vectors.push(null_vector);
                continue;
            }
            reflect_onto_diagonal(&mut columns[column..], kept.len(), column);
            kept.push(column);
        }
        let upper =
            Array2::from_shape_fn((kept.len(), kept.len()), |(row, at)| columns[kept[at]][row]);
        Self {
            width,
            kept,
            cholesky: Cholesky::from_upper(upper),
            null_vectors,
            sensitivity: f64::INFINITY,
        }
    }

    /// The independent columns of the design.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// A penalty on each dependent column, which holds it at 0. The other columns can do its work, so no fit is worse.
    pub fn holding_penalties(&self, strength: f64) -> Vec<f64> {
        let mut penalties = vec![strength; self.width];
        for &column in &self.kept {
            penalties[column] = 0.0;
        }
        penalties
    }

    /// About how much solving magnifies rounding errors; infinite where the Gram matrix would not do.
    pub fn sensitivity(&self) -> f64 {
        self.sensitivity
    }

    /// A solution of (XᵀWX + diag(p))·θ = `right_side`, with 0 for each dependent column.
    pub fn solve(&self, right_side: &[f64]) -> Vec<f64> {
        let mut of_kept = self.of_kept(right_side);
        self.cholesky.solve(&mut of_kept);
        let mut solution = vec![0.0; self.width];
        for (&column, value) in self.kept.iter().zip(of_kept) {
            solution[column] = value;
        }
        solution
    }

    /// cᵀ(XᵀWX)⁻¹c; `None` if the data do not determine c·θ.
    pub fn variance_of(&self, contrast: &[f64]) -> Option<f64> {
        let mut of_kept = self.of_kept(contrast);
        self.cholesky.solve_lower(&mut of_kept);
        self.determines(contrast).then(|| dot(&of_kept, &of_kept))
    }

    /// Whether c·θ is the same for every θ that gives the same scores.
    pub fn determines(&self, contrast: &[f64]) -> bool {
        self.null_vectors.iter().all(|null_vector| {
            let size: f64 = null_vector
                .iter()
                .zip(contrast)
                .map(|(share, value)| (share * value).abs())
                .sum();
            dot(null_vector, contrast).abs() <= 1e-8 * size
        })
    }

    fn of_kept(&self, values: &[f64]) -> Vec<f64> {
        self.kept.iter().map(|&column| values[column]).collect()
    }

    /// Among the coefficients that give the same scores, moves to those with the shortest weights in the user's units.
    pub fn shorten(&self, coefficients: &mut [f64], scaling: &Scaling) {
        let in_user_units = |vector: &[f64]| scaling.equation(vector).weights().to_vec();
        let null_weights: Vec<Vec<f64>> = self
            .null_vectors
            .iter()
            .map(|vector| in_user_units(vector))
            .collect();
        let shape = (scaling.factors().len(), null_weights.len());
        let overlaps = gram(
            Array2::from_shape_fn(shape, |(column, vector)| null_weights[vector][column]).view(),
        );
        let Some(cholesky) = Cholesky::stabilised(overlaps) else {
            return;
        };
        let weights = in_user_units(coefficients);
        let mut amounts: Vec<f64> = null_weights
            .iter()
            .map(|vector| dot(vector, &weights))
            .collect();
        cholesky.solve(&mut amounts);
        for (vector, amount) in self.null_vectors.iter().zip(amounts) {
            add_scaled(coefficients, -amount, vector);
        }
    }

    /// Names the dependent columns, if there are any.
    pub fn collinearity(&self, schema: &Schema, scaling: &Scaling) -> Option<Finding> {
        let is_involved = |column: usize| {
            self.null_vectors
                .iter()
                .any(|vector| vector[scaling.first_feature() + column] != 0.0)
        };
        let names: Vec<&str> = schema
            .names()
            .into_iter()
            .enumerate()
            .filter(|(at, _)| is_involved(*at))
            .map(|(_, name)| name)
            .collect();
        let message = match names.len() {
            0 => return None,
            1 => format!(
                "{} is constant, so the data cannot give it a weight; drop it",
                listed_names(&names)
            ),
            _ => format!(
                "{} are collinear: some are constant, or combinations of the others. Many sets of weights fit equally \
                 well, and these are the smallest; drop {} of these columns, or add a penalty",
                listed_names(&names),
                self.null_vectors.len()
            ),
        };
        Some(Finding::new(FindingCode::Collinear, message).with_columns(names))
    }
}

/// The lengths of the design's weighted columns, against which a remainder is judged.
struct ColumnLengths {
    centred: Vec<f64>,
    /// About the lengths before centring, which is what the cells were rounded against.
    uncentred: Vec<f64>,
}

impl ColumnLengths {
    fn of(columns: &[Vec<f64>], scaling: &Scaling, total_weight: f64) -> Self {
        let centred: Vec<f64> = columns
            .iter()
            .map(|column| dot(column, column).sqrt())
            .collect();
        let mut uncentred = centred.clone();
        for (length, offset) in uncentred[scaling.first_feature()..]
            .iter_mut()
            .zip(scaling.offsets())
        {
            *length += offset.abs() * total_weight.sqrt();
        }
        Self { centred, uncentred }
    }

    /// If the kept columns explain this one, coefficients that give every row a score of 0.
    fn dependence(&self, columns: &[Vec<f64>], kept: &[usize], column: usize) -> Option<Vec<f64>> {
        let own_part = &columns[column][kept.len()..=column];
        let unexplained = dot(own_part, own_part).sqrt();
        if unexplained > 1e-6 * self.uncentred[column] {
            return None;
        }
        let mut null_vector = cancelling_combination(columns, kept, column);
        let terms = null_vector.iter().zip(&self.uncentred);
        let rounding: f64 = terms
            .map(|(share, length)| ROUNDING * share.abs() * length)
            .sum();
        let tolerance = rounding.max(UNEXPLAINED_SHARE * self.centred[column]);

        // Rounding gives every column a tiny share. Only the real ones should be named.
        let noise = (1e3 * tolerance).min(1e-3 * self.centred[column]);
        for (other, share) in null_vector.iter_mut().enumerate() {
            if other != column && share.abs() * self.centred[other] <= noise {
                *share = 0.0;
            }
        }
        (unexplained <= tolerance).then_some(null_vector)
    }
}

/// The same R by Cholesky's method, with half the digits. A column that the earlier ones explain gets a row of zeros.
fn triangle_from_gram(mut gram: Array2<f64>) -> Array2<f64> {
    const LEAST_UNEXPLAINED: f64 = 1e-11;
    let width = gram.nrows();
    let cells = gram
        .as_slice_mut()
        .expect("a Gram matrix is stored by rows");
    for column in 0..width {
        let (finished, rest) = cells.split_at_mut(column * width);
        let row = &mut rest[..width];
        let square = row[column];
        row[..column].fill(0.0);
        for above in finished.chunks(width).filter(|above| above[column] != 0.0) {
            add_scaled(&mut row[column..], -above[column], &above[column..]);
        }
        let is_independent = row[column] > LEAST_UNEXPLAINED * square;
        let scale = if is_independent {
            row[column].sqrt().recip()
        } else {
            0.0
        };
        for cell in row {
            *cell *= scale;
        }
    }
    gram
}

/// A penalty pθ² is the squared error of one more row, which holds √p in that column.
fn with_penalty_rows(triangle: &Array2<f64>, penalties: &[f64]) -> Array2<f64> {
    if penalties.iter().all(|&penalty| penalty == 0.0) {
        return triangle.clone();
    }
    let mut factor = TriangularFactor::new(penalties.len());
    for (column, (row, &penalty)) in triangle.rows().into_iter().zip(penalties).enumerate() {
        let mut unit = vec![0.0; penalties.len()];
        unit[column] = 1.0;
        factor.add(&row.to_vec(), 1.0);
        factor.add(&unit, penalty);
    }
    factor.finish()
}

/// Coefficients that are 1 for `column`, and for the kept columns whatever cancels it best.
fn cancelling_combination(columns: &[Vec<f64>], kept: &[usize], column: usize) -> Vec<f64> {
    let mut combination = vec![0.0; columns.len()];
    combination[column] = 1.0;
    let mut remainder = columns[column].clone();
    for (row, &other) in kept.iter().enumerate().rev() {
        combination[other] = -remainder[row] / columns[other][row];
        add_scaled(
            &mut remainder[..row],
            combination[other],
            &columns[other][..row],
        );
    }
    combination
}

/// Reflects rows `top..=bottom` of all these columns, so that the first column is 0 below `top`.
fn reflect_onto_diagonal(columns: &mut [Vec<f64>], top: usize, bottom: usize) {
    if top == bottom {
        return;
    }
    let mut normal = columns[0][top..=bottom].to_vec();
    normal[0] += dot(&normal, &normal).sqrt().copysign(normal[0]);
    let factor = -2.0 / dot(&normal, &normal);
    for column in columns {
        let cells = &mut column[top..=bottom];
        add_scaled(cells, factor * dot(&normal, cells), &normal);
    }
}
