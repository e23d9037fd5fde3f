//! The cumulative gains curve.

use aula_base::{Class, Result, Truth};
use ndarray::AsArray;
use serde::Serialize;

use super::points::{evenly_along, pick, require_rows};
use crate::measure::ranking::Ranking;

/// The share of the positives that is found, against the share of the rows that is taken, highest scores first.
///
/// It runs from (0, 0) to (1, 1), with a point for each distinct score. Join the points with straight lines.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// let truth = aula::Labels::from([0, 0, 1, 1]);
/// let curve = aula::eval::GainsCurve::new(&truth, &[0.1, 0.4, 0.35, 0.8], "1")?;
/// assert_eq!(curve.at(0.25), 0.5);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GainsCurve {
    /// The share of all the rows that is taken, at each point.
    pub row_shares: Vec<f64>,
    /// The share of the positive rows that is among them.
    pub recalls: Vec<f64>,
    /// The share of the rows that is positive.
    pub prevalence: f64,
}

impl GainsCurve {
    /// The curve of these scores. It needs a positive row.
    pub fn new<'a, 'b>(
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<Self> {
        let ranking = Ranking::new(truth.into(), scores.into(), positive)?;
        let positives = ranking.positives();
        require_rows(positives, "a gains curve", "of class", positive)?;
        let total = positives + ranking.negatives();
        let mut row_shares = vec![0.0];
        let mut recalls = vec![0.0];
        for step in ranking.steps() {
            row_shares.push((step.true_positives + step.false_positives) / total);
            recalls.push(step.true_positives / positives);
        }
        Ok(Self {
            row_shares,
            recalls,
            prevalence: positives / total,
        })
    }

    /// The share of the positives among this share of the rows. Rows that tie share the last places.
    pub fn at(&self, row_share: f64) -> f64 {
        let next = self.row_shares.partition_point(|&share| share < row_share);
        if next == 0 {
            return 0.0;
        }
        if next == self.row_shares.len() {
            return 1.0;
        }
        let start = self.row_shares[next - 1];
        let progress = (row_share - start) / (self.row_shares[next] - start);
        self.recalls[next - 1] + progress * (self.recalls[next] - self.recalls[next - 1])
    }

    /// The same curve with at most this many points, spread along it, for drawing.
    #[must_use]
    pub fn thinned(&self, most_points: usize) -> Self {
        let kept = evenly_along(&self.row_shares, &self.recalls, most_points);
        Self {
            row_shares: pick(&self.row_shares, &kept),
            recalls: pick(&self.recalls, &kept),
            prevalence: self.prevalence,
        }
    }
}
