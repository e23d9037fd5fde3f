//! The design matrix: the user's features as the solvers see them, centred, scaled and led by a column of ones.
//!
//! It is never built whole. Each pass standardises a few rows at a time into a tile that stays in the cache.

mod matrix;
mod moments;
mod products;
mod scaling;
mod weights;

pub(crate) use matrix::Design;
pub(crate) use moments::Moments;
pub(crate) use products::add_up;
pub(crate) use scaling::Scaling;
pub(crate) use weights::{RowWeights, TILE_ROWS};
