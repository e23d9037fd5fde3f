//! Isotonic regression: the rising curve from scores to probabilities with the least squared error, by pooling adjacent
//! violators.

use aula_base::{Result, Validate, check};
use serde::{Deserialize, Serialize};

use super::example::Example;

/// Straight lines through points whose scores rise, and flat beyond the first and the last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Isotonic {
    scores: Vec<f64>,
    probabilities: Vec<f64>,
}

/// A run of neighbouring scores that share one probability.
struct Pool {
    lowest: f64,
    highest: f64,
    members: f64,
    weight: f64,
}

impl Pool {
    fn rate(&self) -> f64 {
        self.members / self.weight
    }
}

impl Isotonic {
    /// Fits at least one example.
    pub(super) fn fit(mut examples: Vec<Example>) -> Self {
        examples.sort_by(|a, b| a.score.total_cmp(&b.score));
        let mut pools: Vec<Pool> = Vec::new();
        for tied in examples.chunk_by(|a, b| a.score == b.score) {
            let mut pool = Pool {
                lowest: tied[0].score,
                highest: tied[0].score,
                members: tied
                    .iter()
                    .map(|row| if row.is_member { row.weight } else { 0.0 })
                    .sum(),
                weight: tied.iter().map(|row| row.weight).sum(),
            };
            while let Some(violator) = pools.pop_if(|earlier| earlier.rate() >= pool.rate()) {
                pool.lowest = violator.lowest;
                pool.members += violator.members;
                pool.weight += violator.weight;
            }
            pools.push(pool);
        }
        let mut points: Vec<(f64, f64)> = pools
            .iter()
            .flat_map(|pool| [(pool.lowest, pool.rate()), (pool.highest, pool.rate())])
            .collect();
        points.dedup();
        let (scores, probabilities) = points.into_iter().unzip();
        Self {
            scores,
            probabilities,
        }
    }

    pub(super) fn probability(&self, score: f64) -> f64 {
        let above = self.scores.partition_point(|&point| point <= score);
        if above == 0 || above == self.scores.len() {
            return self.probabilities[above.saturating_sub(1)];
        }
        let below = above - 1;
        let along = (score - self.scores[below]) / (self.scores[above] - self.scores[below]);
        self.probabilities[below] + along * (self.probabilities[above] - self.probabilities[below])
    }
}

impl Validate for Isotonic {
    fn validate(&self) -> Result<()> {
        let paired = !self.scores.is_empty() && self.scores.len() == self.probabilities.len();
        let rising = self.scores.is_sorted_by(|a, b| a < b) && self.probabilities.is_sorted();
        let in_range = self
            .probabilities
            .iter()
            .all(|probability| (0.0..=1.0).contains(probability));
        check::consistent(paired && rising && in_range, "the isotonic curve")
    }
}
