//! Products and sums over a design's rows.

use std::ops::Range;

use aula_numeric::simd::{Buffer, GramSum, LANES, Tile, add_scaled};
use ndarray::Array2;
use rayon::prelude::*;

use super::matrix::{Design, MOST_SEGMENTS};
use super::weights::{RowWeights, TILE_ROWS};

/// Adds up the first `length` numbers of each segment's sums, in order.
pub(crate) fn add_up<'a>(parts: impl IntoIterator<Item = &'a Buffer>, length: usize) -> Vec<f64> {
    let mut total = vec![0.0; length];
    for part in parts {
        add_scaled(&mut total, 1.0, &part[..length]);
    }
    total
}

impl Design {
    /// X·θ: each row's score.
    pub fn times(&self, coefficients: &[f64]) -> Vec<f64> {
        self.times_each(&[coefficients]).swap_remove(0)
    }

    /// X·θ for several θ, in one pass.
    pub fn times_each(&self, coefficients: &[impl AsRef<[f64]>]) -> Vec<Vec<f64>> {
        let (groups, rest) = coefficients.as_chunks::<LANES>();
        let groups: Vec<Vec<[f64; LANES]>> = groups.iter().map(side_by_side).collect();
        let padded: Vec<Buffer> = rest.iter().map(|one| self.padded(one.as_ref())).collect();
        let mut all_scores: Vec<Vec<f64>> = coefficients
            .iter()
            .map(|_| vec![0.0; self.n_rows()])
            .collect();
        let segments = self.segments(coefficients.len(), MOST_SEGMENTS);
        let outputs = share_out(&mut all_scores, &segments);
        let score_segment = |(segment, mut outputs): (Range<usize>, Vec<&mut [f64]>)| {
            let (of_groups, of_rest) = outputs.as_chunks_mut::<LANES>();
            let mut by_row = [[0.0; LANES]; TILE_ROWS];
            self.for_each_tile(segment.clone(), &mut |tile, rows| {
                let within_segment = rows.start - segment.start..rows.end - segment.start;
                let by_row = &mut by_row[..rows.len()];
                for (outputs, group) in of_groups.iter_mut().zip(&groups) {
                    tile.scores_side_by_side(group, by_row);
                    copy_lanes(by_row, outputs, within_segment.start);
                }
                for (scores, coefficients) in of_rest.iter_mut().zip(&padded) {
                    tile.scores(coefficients, &mut scores[within_segment.clone()]);
                }
            });
        };
        segments
            .into_par_iter()
            .zip(outputs)
            .for_each(score_segment);
        all_scores
    }

    /// A copy of the design, one list a column.
    pub fn columns(&self) -> Vec<Vec<f64>> {
        let mut unit_vectors = vec![vec![0.0; self.width()]; self.width()];
        for (column, vector) in unit_vectors.iter_mut().enumerate() {
            vector[column] = 1.0;
        }
        self.times_each(&unit_vectors)
    }

    /// A total loss that depends on θ through the scores X·θ, and its gradient Xᵀ·slopes, from one pass.
    ///
    /// `loss_of(rows, scores, slopes)` returns a few rows' loss, and writes its derivative for each score. `point` may
    /// hold several equations in turn. The scores and slopes then come one equation after another.
    pub fn loss_and_gradient(
        &self,
        point: &[f64],
        loss_of: impl Fn(Range<usize>, &[f64], &mut [f64]) -> f64 + Sync,
    ) -> (f64, Vec<f64>) {
        let equations: Vec<Buffer> = point
            .chunks(self.width())
            .map(|one| self.padded(one))
            .collect();
        let parts = self.sweep(
            || LossSums::new(equations.len(), self.stride()),
            |sums, tile, rows| {
                let count = rows.len();
                let scores = &mut sums.scores[..count * equations.len()];
                let slopes = &mut sums.slopes[..count * equations.len()];
                for (scores, equation) in scores.chunks_mut(count).zip(&equations) {
                    tile.scores(equation, scores);
                }
                sums.loss += loss_of(rows, scores, slopes);
                for (slopes, gradient) in slopes.chunks(count).zip(&mut sums.gradients) {
                    tile.accumulate(slopes, gradient);
                }
            },
        );
        let mut gradient = Vec::with_capacity(point.len());
        for equation in 0..equations.len() {
            let of_segments = parts.iter().map(|part| &part.gradients[equation]);
            gradient.extend(add_up(of_segments, self.width()));
        }
        (parts.iter().map(|part| part.loss).sum(), gradient)
    }

    /// Xᵀf: the sum of the rows, each times its factor.
    pub fn sum_of_rows(&self, factors: &[f64]) -> Vec<f64> {
        let parts = self.sweep(
            || Buffer::zeros(self.stride()),
            |sums, tile, rows| tile.accumulate(&factors[rows], sums),
        );
        add_up(&parts, self.width())
    }

    /// XᵀWX, where `weigh` writes the weights of each tile's rows.
    pub fn gram(&self, weigh: impl Fn(Tile<'_>, Range<usize>, &mut [f64]) + Sync) -> Array2<f64> {
        let add_tile = |sum: &mut GramSum, tile: Tile<'_>, rows: Range<usize>| {
            let weights = &mut [0.0; TILE_ROWS][..rows.len()];
            weigh(tile, rows, weights);
            sum.add(tile, weights);
        };
        GramSum::total(self.sweep_squares(|| GramSum::new(self.width()), add_tile))
    }

    /// XᵀWX, for the rows' own weights.
    pub fn weighted_gram(&self, weights: &RowWeights<'_>) -> Array2<f64> {
        self.gram(|_, rows, of_tile| of_tile.copy_from_slice(weights.of_tile(rows)))
    }

    /// The diagonal of [`gram`](Self::gram).
    pub fn squares(&self, weigh: impl Fn(Tile<'_>, Range<usize>, &mut [f64]) + Sync) -> Vec<f64> {
        let add_tile = |sums: &mut Buffer, tile: Tile<'_>, rows: Range<usize>| {
            let weights = &mut [0.0; TILE_ROWS][..rows.len()];
            weigh(tile, rows, weights);
            tile.accumulate_squares(weights, sums);
        };
        let parts = self.sweep(|| Buffer::zeros(self.stride()), add_tile);
        add_up(&parts, self.width())
    }

    /// Σ weight · value and Σ weight · value² for each column, from one pass.
    pub fn sums_and_squares<'w>(
        &self,
        weights_of: impl Fn(Range<usize>) -> &'w [f64] + Sync,
    ) -> (Vec<f64>, Vec<f64>) {
        let zeros = || Buffer::zeros(self.stride());
        let parts = self.sweep(
            || (zeros(), zeros()),
            |(sums, squares), tile, rows| {
                let weights = weights_of(rows);
                tile.accumulate(weights, sums);
                tile.accumulate_squares(weights, squares);
            },
        );
        let sums = add_up(parts.iter().map(|(sums, _)| sums), self.width());
        let squares = add_up(parts.iter().map(|(_, squares)| squares), self.width());
        (sums, squares)
    }

    /// Σ weight · value² for each column.
    pub fn weighted_squares(&self, weights: &RowWeights<'_>) -> Vec<f64> {
        self.squares(|_, rows, of_tile| of_tile.copy_from_slice(weights.of_tile(rows)))
    }
}

/// One segment's part of [`Design::loss_and_gradient`], with its working space.
struct LossSums {
    loss: f64,
    gradients: Vec<Buffer>,
    scores: Vec<f64>,
    slopes: Vec<f64>,
}

impl LossSums {
    fn new(n_equations: usize, stride: usize) -> Self {
        Self {
            loss: 0.0,
            gradients: (0..n_equations).map(|_| Buffer::zeros(stride)).collect(),
            scores: vec![0.0; n_equations * TILE_ROWS],
            slopes: vec![0.0; n_equations * TILE_ROWS],
        }
    }
}

/// For each position, the number that each list has there.
fn side_by_side(lists: &[impl AsRef<[f64]>; LANES]) -> Vec<[f64; LANES]> {
    let lists = lists.each_ref().map(AsRef::as_ref);
    (0..lists[0].len())
        .map(|at| lists.map(|list| list[at]))
        .collect()
}

/// Writes each lane to its own list, from position `start` on.
fn copy_lanes(by_row: &[[f64; LANES]], lists: &mut [&mut [f64]; LANES], start: usize) {
    for (lane, list) in lists.iter_mut().enumerate() {
        for (number, lanes) in list[start..].iter_mut().zip(by_row) {
            *number = lanes[lane];
        }
    }
}

/// For each segment, its part of each list.
fn share_out<'a>(lists: &'a mut [Vec<f64>], segments: &[Range<usize>]) -> Vec<Vec<&'a mut [f64]>> {
    let mut shares: Vec<Vec<&mut [f64]>> = segments.iter().map(|_| Vec::new()).collect();
    for list in lists {
        for (share, part) in shares
            .iter_mut()
            .zip(list.chunks_mut(segments[0].len().max(1)))
        {
            share.push(part);
        }
    }
    shares
}
