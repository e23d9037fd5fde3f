//! The columns' means and standard deviations.

use aula_base::Features;

use super::matrix::Design;
use super::scaling::{Scaling, factor_for};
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
        let mut centres = rough.centres().to_vec();
        for column in (0..centres.len()).filter(|&column| is_far(column)) {
            centres[column] = first.means[column];
        }
        if centres == rough.centres() {
            first
        } else {
            Self::around(features, weights, &centres, rough.factors())
        }
    }

    /// A scaling that centres dense columns on their means, for a solver that moves one coefficient at a time.
    pub fn scaling(features: &Features, weights: &RowWeights<'_>, has_intercept: bool) -> Scaling {
        if features.sparse().is_some() {
            return Scaling::from_sample(features, weights, has_intercept);
        }
        let Self { means, deviations } = Self::of(features, weights);
        let mut centres = Vec::with_capacity(means.len());
        let mut factors = Vec::with_capacity(means.len());
        for (mean, deviation) in means.into_iter().zip(deviations) {
            let centre = if has_intercept { mean } else { 0.0 };
            centres.push(centre);
            factors.push(factor_for(deviation.hypot(mean - centre), centre));
        }
        Scaling::new(centres, factors, has_intercept)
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
        let (sums, squares) = design.sums_and_squares(|rows| weights.of_tile(rows));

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
