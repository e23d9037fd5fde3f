//! The uncertainty of a curve.

use serde::Serialize;

/// An interval for a curve's height at each of some places. It holds for each place alone, not for all at once.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The places, rising: false positive rates for a ROC curve, recalls for a precision-recall curve.
    pub x: Vec<f64>,
    /// The interval's lower end at each place.
    pub low: Vec<f64>,
    /// The interval's upper end at each place.
    pub high: Vec<f64>,
    /// The confidence level, such as 0.95.
    pub level: f64,
}
