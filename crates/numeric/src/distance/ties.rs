//! When two distances differ only by rounding.
//!
//! 0.2 is as far from 0.1 as from 0.3, but the two stored differences are not equal.

/// The share of a coordinate that storing it, and the other row's, may have rounded away.
const OF_COORDINATE: f64 = 2.0 * f64::EPSILON;
/// The share of a distance that is put down to rounding in earlier steps, such as centring the columns.
const OF_DISTANCE: f64 = 1e-9;

/// How far rounding may have moved the distance between two rows. Cells that are equal add nothing.
pub fn distance_rounding(query: &[f64], row: &[f64], distance: f64) -> f64 {
    let differing = query
        .iter()
        .zip(row)
        .filter(|(ours, theirs)| ours != theirs);
    let squares: f64 = differing.map(|(ours, _)| ours * ours).sum();
    OF_COORDINATE * squares.sqrt() + OF_DISTANCE * distance
}

/// The squared distance beyond which no row can tie with one at `squared_distance` from a query of this length.
pub(super) fn with_room_for_ties(squared_distance: f64, query_length: f64) -> f64 {
    let distance = squared_distance.sqrt();
    let rounding = OF_COORDINATE * query_length + OF_DISTANCE * distance;
    (distance + rounding).powi(2).max(squared_distance)
}
