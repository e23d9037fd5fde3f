//! How far to trust a score: intervals, bands on curves, and paired comparisons.

mod bands;
mod bca;
mod blocks;
mod breakdown;
mod caveats;
mod compare;
mod costs;
mod estimate;
mod influence;
mod intervals;
mod of_counts;
mod of_means;
mod of_ranks;
mod sampling;
mod scorecard;
mod top;

pub use breakdown::{Breakdown, LevelScores};
pub use compare::{Comparison, Winner};
pub use costs::Costs;
pub use estimate::Estimate;
pub use intervals::Intervals;
pub use scorecard::{Score, Scorecard};
pub use top::{Top, TopRows};
