//! What a search or a report must know of any metric: which way it improves, and what it reads.

use serde::{Deserialize, Serialize};

/// Which way a metric improves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// As accuracy does.
    HigherIsBetter,
    /// As an error does.
    LowerIsBetter,
}

impl Direction {
    /// 1 or −1: a value times this is higher when it is better.
    pub fn sign(self) -> f64 {
        match self {
            Self::HigherIsBetter => 1.0,
            Self::LowerIsBetter => -1.0,
        }
    }

    /// Whether `value` is strictly better than `other`.
    pub fn is_better(self, value: f64, other: f64) -> bool {
        self.sign() * value > self.sign() * other
    }
}

/// What a metric reads from the predictions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// The predicted quantities or classes.
    Values,
    /// Scores that rank the rows. Probabilities serve too.
    Scores,
    /// Probabilities.
    Probabilities,
    /// It is the user's own metric, and may read anything.
    Unknown,
}
