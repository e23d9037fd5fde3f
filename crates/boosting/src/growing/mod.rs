//! Chooses the splits of one tree.

mod grower;
mod histogram;
mod partition;
mod quantising;
mod scan;
mod sketch;
mod splitting;
mod sums;

pub(crate) use grower::Grower;
pub(crate) use quantising::Derivatives;
pub(crate) use sketch::Sketch;
pub(crate) use sums::{NARROW, WIDE};
