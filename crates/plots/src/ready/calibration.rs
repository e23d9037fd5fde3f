//! Observed shares against predicted probabilities.

use aula_eval::CalibrationCurve;

use crate::layer::Shape;
use crate::{Chart, Colour, Marker};

/// Each bin's share of positives against its mean probability, with its interval and the diagonal of a perfect model.
pub fn calibration(curve: &CalibrationCurve) -> Chart {
    let bins = || curve.bins.iter();
    let intervals = bins()
        .map(|bin| [(bin.predicted, bin.low), (bin.predicted, bin.high)])
        .collect();
    Chart::of_rates("Calibration")
        .axes("Predicted probability", "Observed share of positives")
        .diagonal("Perfect", 0.0, 1.0)
        .layer(String::new(), Shape::Segments(intervals), Colour::Sky)
        .line(
            "Bins, with 95% intervals",
            bins().map(|bin| bin.predicted),
            bins().map(|bin| bin.observed),
        )
        .marker(Marker::Circle)
}
