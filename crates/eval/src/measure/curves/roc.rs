//! The receiver operating characteristic.

use aula_base::{Class, Result, Truth};
use ndarray::AsArray;
use serde::Serialize;

use super::Band;
use super::points::{evenly_along, pick, require_both_classes};
use crate::measure::ranking::Ranking;

/// Recall against the false positive rate, as the threshold falls.
///
/// It starts at (0, 0), with an infinite threshold, and has one more point for each distinct score, ending at (1, 1).
/// Join the points with straight lines.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// let truth = aula::Labels::from([0, 0, 1, 1]);
/// let curve = aula::eval::RocCurve::new(&truth, &[0.1, 0.4, 0.35, 0.8], "1")?;
/// assert_eq!(curve.true_positive_rates, [0.0, 0.5, 0.5, 1.0, 1.0]);
/// assert_eq!(curve.auc, 0.75);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RocCurve {
    /// The share of negative rows called positive, at each point.
    pub false_positive_rates: Vec<f64>,
    /// The share of positive rows found, at each point.
    pub true_positive_rates: Vec<f64>,
    /// The lowest score that counts as positive, at each point.
    pub thresholds: Vec<f64>,
    /// The area under the curve.
    pub auc: f64,
    /// The curve's uncertainty, if [`Intervals::roc_curve`](crate::Intervals::roc_curve) made it.
    pub band: Option<Band>,
}

impl RocCurve {
    /// The curve of these scores. It needs both positive and negative rows.
    pub fn new<'a, 'b>(
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<Self> {
        Self::of(
            &Ranking::new(truth.into(), scores.into(), positive)?,
            positive,
        )
    }

    pub(crate) fn of(ranking: &Ranking, positive: &str) -> Result<Self> {
        require_both_classes(ranking, "a ROC curve", positive)?;
        let positives = ranking.positives();
        let negatives = ranking.negatives();
        let points = ranking.steps().map(|step| {
            (
                step.false_positives / negatives,
                step.true_positives / positives,
                step.score(),
            )
        });
        let (false_positive_rates, true_positive_rates, thresholds) = [(0.0, 0.0, f64::INFINITY)]
            .into_iter()
            .chain(points)
            .collect();
        let auc = ranking.roc_auc().expect("both classes have rows");
        Ok(Self {
            false_positive_rates,
            true_positive_rates,
            thresholds,
            auc,
            band: None,
        })
    }

    /// The same curve with at most this many points, spread along it, for drawing. The area stays that of the whole.
    #[must_use]
    pub fn thinned(&self, most_points: usize) -> Self {
        let kept = evenly_along(
            &self.false_positive_rates,
            &self.true_positive_rates,
            most_points,
        );
        Self {
            false_positive_rates: pick(&self.false_positive_rates, &kept),
            true_positive_rates: pick(&self.true_positive_rates, &kept),
            thresholds: pick(&self.thresholds, &kept),
            auc: self.auc,
            band: self.band.clone(),
        }
    }
}
