//! Curves, as plain numbers that a chart can draw.

mod band;
mod calibration;
mod gains;
mod points;
mod precision_recall;
mod roc;
mod threshold;

pub use band::Band;
pub use calibration::{Binning, CalibrationBin, CalibrationCurve};
pub use gains::GainsCurve;
pub use precision_recall::PrecisionRecallCurve;
pub use roc::RocCurve;
pub use threshold::ThresholdCurve;
