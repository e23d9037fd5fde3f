//! Means of squares, for values of any size.
//!
//! The square of 1e-170 rounds to 0, and that of 1e170 to infinity. Such values are first divided by the largest.

use aula_base::Truth;
use ndarray::Array1;

use super::inputs::weighted_mean;

/// A plain mean of squares in this range has lost nothing to underflow or overflow.
const SAFE: std::ops::Range<f64> = 1e-200..1e200;

/// A mean of squares, held as `unit`² × `in_units`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MeanSquare {
    unit: f64,
    in_units: f64,
}

impl MeanSquare {
    /// Of values that all count alike.
    pub fn new(values: &Array1<f64>) -> Self {
        let mean_in = |unit: f64| {
            // The usual case needs no copy, and a dot product is vectorised.
            let sum = if unit == 1.0 {
                values.dot(values)
            } else {
                values.mapv(|value| (value / unit).powi(2)).sum()
            };
            sum / values.len() as f64
        };
        Self::in_safe_units(mean_in, values.iter().copied())
    }

    /// Of one value for each row of `truth`, with its weights.
    pub fn weighted(truth: Truth<f64>, values: impl Iterator<Item = f64> + Clone) -> Self {
        let mean_in =
            |unit: f64| weighted_mean(truth, values.clone().map(|value| (value / unit).powi(2)));
        let rows = values.clone().enumerate();
        let counted = rows.filter(|&(row, _)| truth.weight(row) > 0.0);
        Self::in_safe_units(mean_in, counted.map(|(_, value)| value))
    }

    fn in_safe_units(mean_in: impl Fn(f64) -> f64, values: impl Iterator<Item = f64>) -> Self {
        let plain = mean_in(1.0);
        if SAFE.contains(&plain) {
            return Self {
                unit: 1.0,
                in_units: plain,
            };
        }
        let unit = values.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
        Self {
            unit,
            in_units: mean_in(unit),
        }
    }

    /// The mean square itself, which may round to 0 or to infinity.
    pub fn value(self) -> f64 {
        self.in_units * self.unit * self.unit
    }

    /// Its square root, in the values' own units.
    pub fn root(self) -> f64 {
        self.unit * self.in_units.sqrt()
    }

    /// Its ratio to another.
    pub fn over(self, other: Self) -> f64 {
        let units = self.unit / other.unit;
        self.in_units / other.in_units * units * units
    }
}
