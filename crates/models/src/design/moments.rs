//! The columns' means and standard deviations.

use aula_base::Features;
use aula_numeric::simd::Buffer;

use super::matrix::Design;
use super::products::add_up;
use super::scaling::Scaling;
use super::weights::RowWeights;

/// Each column's weighted mean and population standard deviation.
pub(crate) struct Moments {
    pub means: Vec<f64>,
    pub deviations: Vec<f64>,
}

impl Moments {
    pub fn of(features: &Features, weights: &RowWeights<'_>) -> Self {
        let rough = Scaling::from_sample(features, weights, true);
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

    /// From one pass over (value − centre) × factor.
    fn around(
        features: &Features,
        weights: &RowWeights<'_>,
        centres: &[f64],
        factors: &[f64],
    ) -> Self {
        let scaling = Scaling::new(centres.to_vec(), factors.to_vec(), false);
        let design = Design::new(features, scaling);
        let zeros = || Buffer::zeros(design.stride());
        let parts = design.sweep(
            || (zeros(), zeros()),
            |(sums, squares), tile, rows| {
                tile.accumulate(weights.of_tile(rows.clone()), sums);
                tile.accumulate_squares(weights.of_tile(rows), squares);
            },
        );
        let sums = add_up(parts.iter().map(|(sums, _)| sums), design.width());
        let squares = add_up(parts.iter().map(|(_, squares)| squares), design.width());

        let mut means = Vec::with_capacity(design.width());
        let mut deviations = Vec::with_capacity(design.width());
        for column in 0..design.width() {
            let shift = sums[column] / weights.total();
            let variance = squares[column] / weights.total() - shift * shift;
            let deviation = if variance < 0.0 { 0.0 } else { variance.sqrt() };
            means.push(centres[column] + shift / factors[column]);
            deviations.push(deviation / factors[column]);
        }
        Self { means, deviations }
    }
}
