//! Brings a target of any size to one whose squares neither overflow nor vanish.

use aula_base::{Dataset, Result};
use aula_boosting::power_of_two_below;

/// The size that the largest target is given: 2³⁰⁰, about 1e90. It is high, so that far smaller targets beside an
/// outlier can still be squared.
const WORKING_SIZE: f64 = f64::from_bits((1023 + 300) << 52);

/// A scaling by powers of two. It rounds nothing, so it changes no split.
pub(super) struct TargetScale {
    /// The power of two at or below the largest target's size.
    unit: f64,
}

impl TargetScale {
    pub fn of(data: &Dataset<f64>) -> Self {
        let largest = counted_targets(data).map(f64::abs).fold(0.0, f64::max);
        Self {
            unit: power_of_two_below(largest),
        }
    }

    pub fn apply(&self, data: &Dataset<f64>) -> Result<Dataset<f64>> {
        let scaled = counted_targets(data).map(|target| target / self.unit * WORKING_SIZE);
        data.with_target(scaled.collect())
    }

    pub fn undo(&self, scaled: f64) -> f64 {
        scaled / WORKING_SIZE * self.unit
    }
}

/// The targets, with 0 for a row that has no weight.
fn counted_targets(data: &Dataset<f64>) -> impl Iterator<Item = f64> {
    (0..data.n_rows()).map(|row| {
        if data.weight(row) > 0.0 {
            data.target()[row]
        } else {
            0.0
        }
    })
}
