//! How far to trust a score: intervals, bands on curves, and paired comparisons.

mod bands;
mod bca;
mod blocks;
mod caveats;
mod compare;
mod estimate;
mod intervals;
mod of_counts;
mod of_means;
mod of_ranks;
mod sampling;
mod scorecard;

pub use compare::{Comparison, Winner};
pub use estimate::Estimate;
pub use intervals::Intervals;
pub use scorecard::{Score, Scorecard};
