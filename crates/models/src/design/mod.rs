//! The design matrix: the user's features as the solvers see them, centred, scaled and led by a column of ones.
//!
//! A dense one is never built whole: each pass standardises a few rows at a time into a tile that stays in the cache. A
//! sparse one is a standardised copy of the stored cells, and gives the same passes.

mod columns;
mod matrix;
mod moments;
mod products;
mod scaling;
mod sparse;
mod weights;

pub(crate) use columns::Columns;
pub(crate) use matrix::Design;
pub(crate) use moments::Moments;
pub(crate) use products::add_up;
pub(crate) use scaling::Scaling;
pub(crate) use sparse::is_wide;
pub(crate) use weights::{RowWeights, TILE_ROWS};
