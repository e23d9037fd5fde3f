//! A confidence level, its quantiles, and the two closed-form intervals that the others build on.

use aula_base::{Error, Result, student};

/// A confidence level between 0 and 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Confidence(f64);

impl Confidence {
    pub const USUAL: Self = Self(0.95);

    pub fn new(level: f64) -> Result<Self> {
        if (0.5..=0.9999).contains(&level) {
            return Ok(Self(level));
        }
        Err(Error::setting(
            "level",
            level,
            "a share from 0.5 to 0.9999, such as 0.95",
        ))
    }

    pub fn level(self) -> f64 {
        self.0
    }

    /// The chance left out on each side.
    pub fn tail(self) -> f64 {
        (1.0 - self.0) / 2.0
    }

    /// How many standard errors an interval spans on each side: 1.96 at 95%.
    pub fn z(self) -> f64 {
        self.critical_value(f64::INFINITY)
    }

    /// The same, when the standard error is itself estimated with so many degrees of freedom.
    pub fn critical_value(self, degrees: f64) -> f64 {
        student::quantile(1.0 - self.tail(), degrees.max(1.0))
    }
}

/// Wilson's interval: every true share from which the observed one is at most `critical_value` standard errors away.
pub(crate) fn wilson(share: f64, trials: f64, critical_value: f64) -> (f64, f64) {
    let pull = critical_value * critical_value / (trials + critical_value * critical_value);
    let centre = share + pull * (0.5 - share);
    let half_width = (pull * ((1.0 - pull) * share * (1.0 - share) + pull / 4.0)).sqrt();
    let low = if share == 0.0 {
        0.0
    } else {
        (centre - half_width).clamp(0.0, share)
    };
    let high = if share == 1.0 {
        1.0
    } else {
        (centre + half_width).clamp(share, 1.0)
    };
    (low, high)
}

/// An interval that is symmetric in ln(value / (1 − value)), for a value strictly between 0 and 1.
pub(super) fn on_logit_scale(value: f64, standard_error: f64, critical_value: f64) -> (f64, f64) {
    let factor = (critical_value * standard_error / (value * (1.0 - value))).exp();
    let odds_against = (1.0 - value) / value;
    (
        1.0 / (1.0 + odds_against * factor),
        1.0 / (1.0 + odds_against / factor),
    )
}
