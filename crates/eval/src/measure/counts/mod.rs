//! The confusion matrix, and every metric that derives from it.

mod confusion;
mod rates;
mod report;
mod tally;

pub use confusion::ConfusionMatrix;
pub use rates::Rates;
pub(super) use report::write_table;
pub use report::{ClassReport, ClassScores};
pub use tally::Average;
pub(super) use tally::{CountMetric, Rate, Tally};

/// A share, undefined when there is no whole.
fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
