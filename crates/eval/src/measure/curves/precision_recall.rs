//! Precision against recall.

use aula_base::{Class, Result, Truth};
use ndarray::AsArray;
use serde::Serialize;

use super::Band;
use super::points::{evenly_along, pick, require_rows};
use crate::measure::ranking::Ranking;

/// Precision against recall, as the threshold falls.
///
/// It starts at recall 0 and precision 1, with an infinite threshold, and has one more point for each distinct score:
/// scikit-learn's points in reverse. Draw it as steps, each precision holding from the recall before up to its own.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PrecisionRecallCurve {
    /// The share of positive rows found, at each point. It never falls.
    pub recalls: Vec<f64>,
    /// The share of the rows called positive that are so, at each point.
    pub precisions: Vec<f64>,
    /// The lowest score that counts as positive, at each point.
    pub thresholds: Vec<f64>,
    /// The area under the steps.
    pub average_precision: f64,
    /// The share of rows that are positive: the precision of guessing.
    pub prevalence: f64,
    /// The curve's uncertainty, if [`Intervals::precision_recall_curve`](crate::Intervals::precision_recall_curve) made
    /// it.
    pub band: Option<Band>,
}

impl PrecisionRecallCurve {
    /// The curve of these scores. It needs a positive row.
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
        let positives = ranking.positives();
        require_rows(positives, "a precision-recall curve", "of class", positive)?;
        let points = ranking.steps().map(|step| {
            (
                step.true_positives / positives,
                step.precision(),
                step.score(),
            )
        });
        let (recalls, precisions, thresholds) = [(0.0, 1.0, f64::INFINITY)]
            .into_iter()
            .chain(points)
            .collect();
        let average_precision = ranking
            .average_precision()
            .expect("there is a positive row");
        let prevalence = positives / (positives + ranking.negatives());
        Ok(Self {
            recalls,
            precisions,
            thresholds,
            average_precision,
            prevalence,
            band: None,
        })
    }

    /// The same curve with at most this many points, spread along it, for drawing. The area stays that of the whole.
    #[must_use]
    pub fn thinned(&self, most_points: usize) -> Self {
        let kept = evenly_along(&self.recalls, &self.precisions, most_points);
        Self {
            recalls: pick(&self.recalls, &kept),
            precisions: pick(&self.precisions, &kept),
            thresholds: pick(&self.thresholds, &kept),
            band: self.band.clone(),
            ..*self
        }
    }
}
