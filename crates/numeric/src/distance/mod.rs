//! Distances and kernel functions between many pairs of rows, and the searches built on them.
//!
//! A squared distance is always summed from differences, never as ‖x‖² + ‖z‖² − 2x·z, which cancels to noise on
//! columns such as timestamps. Each pair is summed in column order in a lane of its own, so its value depends neither on
//! the other rows nor on the number of threads.

mod combination;
mod decay;
mod kd_tree;
mod kernel;
mod nearest;
mod neighbours;
mod points;
mod ties;
mod tile;

pub use combination::{add_combination, sums_by_centre};
pub use kernel::KernelFunction;
pub use nearest::{Nearest, nearest, squared_distances};
pub use neighbours::{Neighbour, NeighbourIndex};
pub use points::{Points, rows_of};
pub use ties::distance_rounding;

/// The fewest multiplications that are worth a thread of their own.
const WORK_PER_JOB: usize = 1 << 18;

/// How many items make one parallel job, if each item pairs `pairs` rows of `n_columns` columns.
fn items_per_job(pairs: usize, n_columns: usize) -> usize {
    // What is done with a finished pair, such as its exponential, costs about as much as this many columns.
    const FINISHING: usize = 16;
    WORK_PER_JOB.div_ceil(pairs.max(1) * (n_columns + FINISHING))
}
