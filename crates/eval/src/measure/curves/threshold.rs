//! Every rate against the threshold.

use aula_base::{Class, Result, Truth};
use ndarray::AsArray;
use serde::Serialize;

use super::points::{evenly_along, pick};
use crate::Rates;
use crate::measure::ranking::Ranking;

/// The four counts, and so every rate, at each threshold. A score equal to the threshold counts as positive.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// let truth = aula::Labels::from([1, 1, 1, 0, 0]);
/// let curve = aula::eval::ThresholdCurve::new(&truth, &[0.9, 0.7, 0.45, 0.3, 0.1], "1")?;
/// assert_eq!(curve.at(0.5).predicted_positives(), 2.0);
/// assert_eq!(curve.at(0.4).recall(), Some(1.0));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ThresholdCurve {
    thresholds: Vec<f64>,
    rates: Vec<Rates>,
}

impl ThresholdCurve {
    /// The counts at each distinct score.
    pub fn new<'a, 'b>(
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<Self> {
        let ranking = Ranking::new(truth.into(), scores.into(), positive)?;
        let (thresholds, rates) = ranking
            .steps()
            .map(|step| (step.score(), ranking.rates_at(&step)))
            .unzip();
        Ok(Self { thresholds, rates })
    }

    /// The distinct scores, from the highest down. There is at least one.
    pub fn thresholds(&self) -> &[f64] {
        &self.thresholds
    }

    /// The counts at each of the [`thresholds`](Self::thresholds).
    pub fn rates(&self) -> &[Rates] {
        &self.rates
    }

    /// Each threshold with its counts, from the highest down.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (f64, Rates)> + ExactSizeIterator + Clone {
        self.thresholds
            .iter()
            .copied()
            .zip(self.rates.iter().copied())
    }

    /// The counts at any threshold.
    pub fn at(&self, threshold: f64) -> Rates {
        let Some(last_reached) = self
            .thresholds
            .partition_point(|&score| score >= threshold)
            .checked_sub(1)
        else {
            let all = self.rates[self.rates.len() - 1];
            let false_negatives = all.true_positives;
            let true_negatives = all.false_positives;
            return Rates {
                true_positives: 0.0,
                false_positives: 0.0,
                false_negatives,
                true_negatives,
            };
        };
        self.rates[last_reached]
    }

    /// At most this many of the thresholds, spread so that no rate jumps far between neighbours, for drawing.
    /// [`at`](Self::at) is then exact only at the thresholds that remain.
    #[must_use]
    pub fn thinned(&self, most_points: usize) -> Self {
        let shares = |rates: &Rates| {
            (
                rates.false_positive_rate().unwrap_or(0.0),
                rates.recall().unwrap_or(0.0),
            )
        };
        let (false_positive_rates, recalls): (Vec<f64>, Vec<f64>) =
            self.rates.iter().map(shares).unzip();
        let kept = evenly_along(&false_positive_rates, &recalls, most_points);
        Self {
            thresholds: pick(&self.thresholds, &kept),
            rates: pick(&self.rates, &kept),
        }
    }
}
