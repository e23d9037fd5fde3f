//! The confusion matrix, and every metric that derives from it.

mod class_counts;
mod confusion;
mod rates;
mod report;

pub use class_counts::Average;
pub(super) use class_counts::{ClassCounts, CountMetric, Rate};
pub use confusion::ConfusionMatrix;
pub use rates::Rates;
pub(super) use report::write_table;
pub use report::{ClassReport, ClassScores};
