//! The curves that turn a linear score z = b + w·x into a prediction. A least-squares line uses z itself.

use std::f64::consts::PI;

/// The logistic curve 1/(1 + e⁻ᶻ), which rises from 0 to 1.
pub fn logistic(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}

/// The step (1 + sign z)/2: 0 below a score of 0, and 1 from there on.
pub fn step(score: f64) -> f64 {
    if score.is_nan() {
        score
    } else {
        f64::from(score >= 0.0)
    }
}

/// The arctangent curve ½ + arctan(z)/π, which nears 0 and 1 more slowly than the logistic one.
pub fn arctangent(score: f64) -> f64 {
    0.5 + score.atan() / PI
}

/// The odds p/(1 − p) of a probability.
pub fn odds(probability: f64) -> f64 {
    probability / (1.0 - probability)
}

/// The log-odds ln(p/(1 − p)): the score at which [`logistic`] gives this probability.
pub fn log_odds(probability: f64) -> f64 {
    odds(probability).ln()
}
