//! Chooses the splits of one tree.

mod grower;
mod histogram;
mod partition;
mod quantising;
mod scan;
mod sketch;
mod splitting;
mod sums;
mod tile;

pub(crate) use grower::Grower;
pub(crate) use histogram::CELLS_PER_WORD;
pub(crate) use quantising::Derivatives;
pub(crate) use sketch::Sketch;
pub(crate) use sums::{NARROW, WIDE};
