//! What one row's error costs. A cost is the mean of a loss over the rows.
//!
//! A *margin* is a row's score, with its sign turned if the row is negative. It is above 0 when the row is on its own
//! side of the boundary.

/// The squared error (y − ŷ)².
pub fn squared(truth: f64, prediction: f64) -> f64 {
    (truth - prediction).powi(2)
}

/// The cross-entropy −y·ln p − (1 − y)·ln(1 − p), for a truth of 0 or 1. A certain, wrong answer costs infinity.
pub fn cross_entropy(truth: f64, probability: f64) -> f64 {
    let term = |share: f64, log: f64| if share == 0.0 { 0.0 } else { -share * log };
    term(truth, probability.ln()) + term(1.0 - truth, (-probability).ln_1p())
}

/// The cross-entropy of a logistic model, from the margin m: ln(1 + e⁻ᵐ). It stays finite for any finite margin.
pub fn logistic(margin: f64) -> f64 {
    (-margin).max(0.0) + (-margin.abs()).exp().ln_1p()
}

/// The hinge loss max(0, 1 − m).
pub fn hinge(margin: f64) -> f64 {
    if margin >= 1.0 { 0.0 } else { 1.0 - margin }
}

/// The 0-1 loss: 1 for a margin below 0, and otherwise 0. Its mean is 1 − accuracy.
pub fn zero_one(margin: f64) -> f64 {
    if margin.is_nan() {
        margin
    } else {
        f64::from(margin < 0.0)
    }
}
