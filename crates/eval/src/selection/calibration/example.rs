//! What a calibration curve is fitted to.

/// A held-out row, as one class's curve sees it.
pub(super) struct Example {
    pub score: f64,
    pub is_member: bool,
    pub weight: f64,
}
