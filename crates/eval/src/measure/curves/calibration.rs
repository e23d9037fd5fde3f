//! Whether probabilities mean what they say.

use aula_base::{Class, Result, Truth, check};
use ndarray::AsArray;
use serde::Serialize;

use crate::measure::confidence::{Confidence, wilson};
use crate::measure::inputs::{check_probabilities, check_rows};
use crate::measure::ranking::Ranking;

const MOST_BINS: usize = 100_000;

/// How a [`CalibrationCurve`] groups the probabilities. One on the edge of two bins goes to the lower.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binning {
    /// This many bins of equal width, from 0 to 1.
    Uniform(usize),
    /// This many bins with about as many rows each. Better when most probabilities are small.
    Quantile(usize),
}

/// The rows whose probabilities fall in one bin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CalibrationBin {
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them that are positive.
    pub observed: f64,
    /// The lower end of Wilson's 95% interval for that share, with the rows taken as independent.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// Their number, or the sum of their weights.
    pub rows: f64,
}

/// How often rows are positive, against the probability that they were given. Honest probabilities lie on the diagonal.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CalibrationCurve {
    /// The bins that hold any row, in rising order.
    pub bins: Vec<CalibrationBin>,
}

impl CalibrationCurve {
    /// The curve of the positive class's probabilities, in ten bins of equal width.
    pub fn new<'a, 'b>(
        truth: impl Into<Truth<'a, Class>>,
        probabilities: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<Self> {
        Self::with_bins(truth, probabilities, positive, Binning::Uniform(10))
    }

    /// The curve in other bins: from 1 to 100,000 of them.
    pub fn with_bins<'a, 'b>(
        truth: impl Into<Truth<'a, Class>>,
        probabilities: impl AsArray<'b, f64>,
        positive: &str,
        binning: Binning,
    ) -> Result<Self> {
        let truth = truth.into();
        let probabilities = probabilities.into();
        let (Binning::Uniform(n_bins) | Binning::Quantile(n_bins)) = binning;
        check::at_least("bins", n_bins, 1)?;
        check::limit("the number of bins", n_bins, MOST_BINS, "use fewer bins")?;
        check_rows(truth, "probabilities", probabilities.len())?;
        check_probabilities(probabilities)?;
        let positive = truth.values().position(positive)?;

        let cuts = (1..n_bins).map(|cut| cut as f64 * (1.0 / n_bins as f64));
        let edges: Vec<f64> = match binning {
            Binning::Uniform(_) => cuts.collect(),
            Binning::Quantile(_) => {
                quantile_edges(&Ranking::of_class(truth, probabilities, positive)?, n_bins)
            }
        };
        let mut sums = vec![[0.0; 3]; n_bins];
        for (row, (&probability, &class)) in
            probabilities.iter().zip(truth.values().codes()).enumerate()
        {
            let [rows, predicted, positives] =
                &mut sums[edges.partition_point(|&edge| edge < probability)];
            *rows += truth.weight(row);
            *predicted += truth.weight(row) * probability;
            *positives += truth.weight(row) * f64::from(class as usize == positive);
        }
        let z = Confidence::USUAL.z();
        let bin = |[rows, predicted, positives]: [f64; 3]| {
            let (low, high) = wilson(positives / rows, rows, z);
            CalibrationBin {
                predicted: predicted / rows,
                observed: positives / rows,
                low,
                high,
                rows,
            }
        };
        Ok(Self {
            bins: sums
                .into_iter()
                .filter(|[rows, ..]| *rows > 0.0)
                .map(bin)
                .collect(),
        })
    }

    /// The expected calibration error: the mean over the rows of their bin's |observed − predicted|. Lower is better.
    pub fn expected_error(&self) -> f64 {
        let total: f64 = self.bins.iter().map(|bin| bin.rows).sum();
        self.bins
            .iter()
            .map(|bin| bin.rows / total * (bin.observed - bin.predicted).abs())
            .sum()
    }
}

/// The highest probability of each bin but the last. These split the rows as NumPy's default percentiles do.
fn quantile_edges(ranking: &Ranking, n_bins: usize) -> Vec<f64> {
    let mut rising: Vec<(f64, f64)> = ranking
        .steps()
        .map(|step| (step.score(), step.positives + step.negatives))
        .collect();
    rising.reverse();
    let lightest = rising
        .iter()
        .fold(1.0, |lightest: f64, &(_, weight)| lightest.min(weight));
    let last_place = ranking.positives() + ranking.negatives() - lightest;
    let mut step = 0;
    let mut reached = rising[0].1;
    let edge = |cut: usize| {
        while reached * (n_bins as f64) <= last_place * cut as f64 && step + 1 < rising.len() {
            step += 1;
            reached += rising[step].1;
        }
        rising[step].0
    };
    (1..n_bins).map(edge).collect()
}
