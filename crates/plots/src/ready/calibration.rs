//! Observed shares against predicted probabilities.

use aula_eval::CalibrationCurve;

use crate::layer::Shape;
use crate::text::Text;
use crate::{Chart, Colour, Marker, phrases};

/// Each bin's share of positives against its mean probability, with its interval and the diagonal of a perfect model.
pub fn calibration(curve: &CalibrationCurve) -> Chart {
    let bins = || curve.bins.iter();
    let intervals = bins()
        .map(|bin| [(bin.predicted, bin.low), (bin.predicted, bin.high)])
        .collect();
    Chart::of_rates(phrases::CALIBRATION)
        .axes_named(phrases::PREDICTED_PROBABILITY, phrases::OBSERVED_SHARE)
        .diagonal(phrases::PERFECT, 0.0, 1.0)
        .layer(Text::EMPTY, Shape::Segments(intervals), Colour::Sky)
        .line(
            "",
            bins().map(|bin| bin.predicted),
            bins().map(|bin| bin.observed),
        )
        .labelled(phrases::BINS)
        .marker(Marker::Circle)
}
