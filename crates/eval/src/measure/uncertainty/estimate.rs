//! A value with its interval.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A value with its confidence interval. A part that is undefined, or cannot be told from these rows, is `None`.
///
/// It prints as `0.912 (0.871 to 0.940)`, with the digits that the format asks for, or else three.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The value on these rows.
    pub value: Option<f64>,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
}

impl Estimate {
    /// A value with its interval. A part that is not finite becomes `None`.
    pub fn new(value: f64, low: f64, high: f64) -> Self {
        let finite = |part: f64| part.is_finite().then_some(part);
        Self {
            value: finite(value),
            low: finite(low),
            high: finite(high),
        }
    }

    /// A value, or `None`, with no interval.
    pub fn point(value: impl Into<Option<f64>>) -> Self {
        Self {
            value: value.into().filter(|value| value.is_finite()),
            low: None,
            high: None,
        }
    }

    /// Both ends of the interval, if there is one.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }

    /// Whether there is an interval, and it holds `value`.
    pub fn contains(&self, value: f64) -> bool {
        self.interval()
            .is_some_and(|(low, high)| low <= value && value <= high)
    }

    /// A value with an interval, if there is one, widened if need be to hold the value.
    pub(super) fn around(value: f64, interval: Option<(f64, f64)>) -> Self {
        match interval.filter(|(low, high)| low.is_finite() && high.is_finite()) {
            Some((low, high)) => Self::new(value, low.min(value), high.max(value)),
            None => Self::point(value),
        }
    }

    /// The same estimate, with its interval stretched to hold the other's, if both have one.
    pub(super) fn widened_to(self, other: Self) -> Self {
        let Some((low, high)) = other.interval() else {
            return self;
        };
        Self {
            value: self.value,
            low: self.low.map(|own| own.min(low)),
            high: self.high.map(|own| own.max(high)),
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = formatter.precision().unwrap_or(3);
        match (self.value, self.interval()) {
            (None, _) => formatter.write_str("undefined"),
            (Some(value), None) => write!(formatter, "{value:.digits$}"),
            (Some(value), Some((low, high))) => {
                write!(
                    formatter,
                    "{value:.digits$} ({low:.digits$} to {high:.digits$})"
                )
            }
        }
    }
}
