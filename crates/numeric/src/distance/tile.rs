//! The SIMD kernel under every distance: a few queries against one span of points, accumulated in registers.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::points::{Lanes, PANEL, Points, SPAN};
use crate::simd::level;

/// The queries that share each load of the points.
pub(super) const GROUP: usize = 4;

/// One value for each query of a group and each point of a span.
pub(super) type Tile = [[f64; SPAN]; GROUP];

pub(super) const EMPTY_TILE: Tile = [[0.0; SPAN]; GROUP];

/// Fills a row of `tile` for each of up to four queries with Σ (xⱼ − zⱼ)².
pub(super) fn squared_distance_tile(
    queries: &[&[f64]],
    points: &Points,
    span: usize,
    tile: &mut Tile,
) {
    dispatch!(level(), simd => fill::<_, true>(simd, queries, points, span, tile));
}

/// Fills a row of `tile` for each of up to four queries with Σ xⱼzⱼ.
pub(super) fn dot_tile(queries: &[&[f64]], points: &Points, span: usize, tile: &mut Tile) {
    dispatch!(level(), simd => fill::<_, false>(simd, queries, points, span, tile));
}

#[inline(always)]
fn fill<S: Simd, const DISTANCE: bool>(
    simd: S,
    queries: &[&[f64]],
    points: &Points,
    span: usize,
    tile: &mut Tile,
) {
    for (number, panel) in points.panels(span).enumerate() {
        if let Ok(&group) = <&[&[f64]; GROUP]>::try_from(queries) {
            fill_panel::<S, DISTANCE, GROUP>(simd, group, panel, number * PANEL, tile);
        } else {
            for (row, &query) in queries.iter().enumerate() {
                fill_panel::<S, DISTANCE, 1>(
                    simd,
                    [query],
                    panel,
                    number * PANEL,
                    &mut tile[row..],
                );
            }
        }
    }
}

#[inline(always)]
#[expect(
    clippy::needless_range_loop,
    reason = "constant bounds let the compiler keep every sum in a register"
)]
fn fill_panel<S: Simd, const DISTANCE: bool, const QUERIES: usize>(
    simd: S,
    mut queries: [&[f64]; QUERIES],
    panel: &[Lanes],
    offset: usize,
    rows: &mut [[f64; SPAN]],
) {
    let width = S::f64s::LEN;
    for query in &mut queries {
        *query = &query[..panel.len()];
    }
    for pair in 0..PANEL / (2 * width) {
        let lane = pair * 2 * width;
        let mut sums = [[S::f64s::splat(simd, 0.0); 2]; QUERIES];
        for column in 0..panel.len() {
            for half in 0..2 {
                let cells =
                    S::f64s::from_slice(simd, &panel[column].0[lane + half * width..][..width]);
                for query in 0..QUERIES {
                    let cell = S::f64s::splat(simd, queries[query][column]);
                    let sum = sums[query][half];
                    let difference = cells - cell;
                    sums[query][half] = if DISTANCE {
                        difference.mul_add(difference, sum)
                    } else {
                        cells.mul_add(cell, sum)
                    };
                }
            }
        }
        for query in 0..QUERIES {
            for half in 0..2 {
                sums[query][half]
                    .store_slice(&mut rows[query][offset + lane + half * width..][..width]);
            }
        }
    }
}
