//! Products and sums over a design's rows.

use std::ops::Range;

use aula_base::Features;
use aula_numeric::simd::{Buffer, GramSum, Tile, add_scaled};
use ndarray::Array2;
use rayon::prelude::*;

use super::{Design, MOST_SEGMENTS, RowWeights, Scaling, TILE_ROWS};

/// Adds up the first `length` numbers of each segment's sums, in order.
pub(crate) fn add_up<'a>(parts: impl IntoIterator<Item = &'a Buffer>, length: usize) -> Vec<f64> {
    let mut total = vec![0.0; length];
    parts
        .into_iter()
        .for_each(|part| add_scaled(&mut total, 1.0, &part[..length]));
    total
}

impl Design {
    /// X·θ: each row's score.
    pub fn times(&self, coefficients: &[f64]) -> Vec<f64> {
        self.times_each(&[coefficients]).swap_remove(0)
    }

    /// X·θ for several θ, in one pass.
    pub fn times_each(&self, coefficients: &[impl AsRef<[f64]>]) -> Vec<Vec<f64>> {
        let padded: Vec<Buffer> = coefficients
            .iter()
            .map(|one| self.padded(one.as_ref()))
            .collect();
        let mut all_scores: Vec<Vec<f64>> =
            padded.iter().map(|_| vec![0.0; self.n_rows()]).collect();
        let segments = self.segments(padded.len(), MOST_SEGMENTS);
        let mut shares: Vec<Vec<&mut [f64]>> = segments.iter().map(|_| Vec::new()).collect();
        for scores in &mut all_scores {
            shares
                .iter_mut()
                .zip(scores.chunks_mut(segments[0].len().max(1)))
                .for_each(|(share, part)| share.push(part));
        }
        segments
            .into_par_iter()
            .zip(shares)
            .for_each(|(segment, mut share)| {
                self.for_each_tile(segment.clone(), &mut |tile, rows| {
                    for (scores, coefficients) in share.iter_mut().zip(&padded) {
                        tile.scores(
                            coefficients,
                            &mut scores[rows.start - segment.start..][..rows.len()],
                        );
                    }
                });
            });
        all_scores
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

    /// The diagonal of [`gram`](Self::gram).
    pub fn squares(&self, weigh: impl Fn(Tile<'_>, Range<usize>, &mut [f64]) + Sync) -> Vec<f64> {
        let add_tile = |sums: &mut Buffer, tile: Tile<'_>, rows: Range<usize>| {
            let weights = &mut [0.0; TILE_ROWS][..rows.len()];
            weigh(tile, rows, weights);
            tile.accumulate_squares(weights, sums);
        };
        add_up(
            &self.sweep(|| Buffer::zeros(self.stride()), add_tile),
            self.width(),
        )
    }
}

/// Each column's weighted mean and population standard deviation.
pub(crate) struct Moments {
    pub means: Vec<f64>,
    pub deviations: Vec<f64>,
}

impl Moments {
    pub fn of(features: &Features, weights: &RowWeights<'_>) -> Self {
        let rough = Scaling::from_sample(features.values(), weights, true);
        let first = Self::around(features, weights, rough.centres(), rough.factors());
        // Squares taken far from the mean cancel, so measure again from the mean if the rough centre was poor.
        let is_far = |column: usize| {
            (first.means[column] - rough.centres()[column]).abs() > 8.0 * first.deviations[column]
        };
        if (0..features.n_columns()).any(is_far) {
            Self::around(features, weights, &first.means, rough.factors())
        } else {
            first
        }
    }

    fn around(
        features: &Features,
        weights: &RowWeights<'_>,
        centres: &[f64],
        factors: &[f64],
    ) -> Self {
        let design = Design::new(
            features,
            Scaling::new(centres.to_vec(), factors.to_vec(), false),
        );
        let parts = design.sweep(
            || {
                (
                    Buffer::zeros(design.stride()),
                    Buffer::zeros(design.stride()),
                )
            },
            |(sums, squares), tile, rows| {
                tile.accumulate(weights.of_tile(rows.clone()), sums);
                tile.accumulate_squares(weights.of_tile(rows), squares);
            },
        );
        let sums = add_up(parts.iter().map(|(sums, _)| sums), design.width());
        let squares = add_up(parts.iter().map(|(_, squares)| squares), design.width());
        let mean_and_deviation = |column: usize| {
            let shift = sums[column] / weights.total();
            let variance = squares[column] / weights.total() - shift * shift;
            let deviation = if variance < 0.0 { 0.0 } else { variance.sqrt() };
            (
                centres[column] + shift / factors[column],
                deviation / factors[column],
            )
        };
        let (means, deviations) = (0..design.width()).map(mean_and_deviation).unzip();
        Self { means, deviations }
    }
}
