//! The distance from every point to a few centres.

use rayon::prelude::*;

use super::items_per_job;
use super::points::{Points, SPAN};
use super::tile::{EMPTY_TILE, GROUP, squared_distance_tile};

/// For each point, its nearest centre and the squared distance to it.
#[derive(Debug, Clone, PartialEq)]
pub struct Nearest {
    /// The centre's position. Of equally near centres, the first.
    pub centres: Vec<usize>,
    /// The squared distance to that centre.
    pub squared_distances: Vec<f64>,
}

/// Finds each point's nearest centre.
pub fn nearest(centres: &[&[f64]], points: &Points) -> Nearest {
    let mut found = Nearest {
        centres: vec![0; points.len()],
        squared_distances: vec![f64::INFINITY; points.len()],
    };
    let spans = found
        .centres
        .par_chunks_mut(SPAN)
        .zip(found.squared_distances.par_chunks_mut(SPAN))
        .enumerate();
    spans
        .with_min_len(items_per_job(SPAN * centres.len(), points.n_columns()))
        .for_each(|(span, (best, least))| nearest_in_span(centres, points, span, best, least));
    found
}

/// Updates the `best` centre, and the `least` squared distance, of each point in one span.
fn nearest_in_span(
    centres: &[&[f64]],
    points: &Points,
    span: usize,
    best: &mut [usize],
    least: &mut [f64],
) {
    let mut tile = EMPTY_TILE;
    for (number, group) in centres.chunks(GROUP).enumerate() {
        squared_distance_tile(group, points, span, &mut tile);
        for (centre, distances) in (number * GROUP..).zip(&tile[..group.len()]) {
            for ((best, least), &distance) in best.iter_mut().zip(least.iter_mut()).zip(distances) {
                // Arithmetic in place of a branch, which would be mispredicted half the time.
                let is_nearer = usize::from(distance < *least).wrapping_neg();
                *best ^= (*best ^ centre) & is_nearer;
                *least = if distance < *least { distance } else { *least };
            }
        }
    }
}

/// The squared distances from each centre to all the points.
pub fn squared_distances(centres: &[&[f64]], points: &Points) -> Vec<Vec<f64>> {
    let group_distances = |group: &[&[f64]]| {
        let mut rows: Vec<Vec<f64>> = group
            .iter()
            .map(|_| Vec::with_capacity(points.len()))
            .collect();
        let mut tile = EMPTY_TILE;
        for span in 0..points.n_spans() {
            squared_distance_tile(group, points, span, &mut tile);
            for (row, found) in rows.iter_mut().zip(&tile) {
                row.extend(&found[..points.span_len(span)]);
            }
        }
        rows
    };
    let groups = centres
        .par_chunks(GROUP)
        .with_min_len(items_per_job(GROUP * points.len(), points.n_columns()));
    groups.flat_map_iter(group_distances).collect()
}
