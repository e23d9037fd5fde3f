//! SIMD kernels. Each is compiled for several instruction sets, and the best one is chosen at run time.

mod buffer;
mod compensated;
mod elementary;
mod gram;
mod householder;
mod logistic;
mod prefetch;
mod sparse;
mod standardise;
mod tile;
mod vector;
mod wide_gram;

use std::sync::LazyLock;

use fearless_simd::Level;

pub use buffer::Buffer;
pub use compensated::{Compensated, ResidualSums};
pub use elementary::{exp, exp_in_place};
pub use gram::GramSum;
pub use householder::TriangularFactor;
pub use logistic::{LogisticTerms, logistic_terms};
pub use sparse::{SparseRow, SparseTile};
pub use standardise::Standardiser;
pub use tile::{DenseTile, Tile};
pub use vector::{add_scaled, dot, rotate};

/// The numbers in one vector. A [`Tile`]'s rows are padded to a multiple of this.
pub const LANES: usize = 8;

/// The best instruction set of this processor.
#[inline]
pub fn level() -> Level {
    static DETECTED: LazyLock<Level> = LazyLock::new(Level::new);
    *DETECTED
}
