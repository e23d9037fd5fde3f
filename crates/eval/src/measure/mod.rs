//! Scores for predictions that are already made: metrics, curves, and how far to trust them.

mod confidence;
mod counts;
mod curves;
mod inputs;
mod mean_square;
mod metric;
mod properties;
mod ranking;
mod standard;
mod uncertainty;

pub mod metrics;

pub use counts::{Average, ClassReport, ClassScores, ConfusionMatrix, Rates};
pub use curves::{
    Band, Binning, CalibrationBin, CalibrationCurve, GainsCurve, PrecisionRecallCurve, RocCurve,
    ThresholdCurve,
};
pub(crate) use mean_square::MeanSquare;
pub use metric::Metric;
pub use properties::{Direction, Needs};
pub use uncertainty::*;
