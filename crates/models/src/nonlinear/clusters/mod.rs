//! k-means, and the classifier made from its centres.

mod k_means;
mod lloyd;
mod nearest_centre;

pub use k_means::{KMeans, KMeansModel};
pub use nearest_centre::{NearestCentre, NearestCentreModel};
