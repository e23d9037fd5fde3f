//! Points, and the places between them.

pub(crate) type Point = (f64, f64);

/// Interpolates without forming `to - from`, which can overflow.
pub(crate) fn between(from: f64, to: f64, share: f64) -> f64 {
    from * (1.0 - share) + to * share
}

/// The point at `share` of the way from one point to another.
pub(crate) fn along(from: Point, to: Point, share: f64) -> Point {
    (between(from.0, to.0, share), between(from.1, to.1, share))
}
