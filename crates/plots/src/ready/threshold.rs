//! Rates against the threshold.

use aula_eval::{Rates, ThresholdCurve};

use super::common::RATE_RANGE;
use crate::text::Text;
use crate::{Chart, phrases};

/// Recall, specificity, precision and F1 as the threshold moves. Mark a choice with [`Chart::vertical_line`].
pub fn rates_by_threshold(curve: &ThresholdCurve) -> Chart {
    let line = |chart: Chart, rate| {
        let (thresholds, values) = steps(curve, rate);
        chart.line("", thresholds, values)
    };
    let chart = Chart::titled(phrases::RATES_BY_THRESHOLD)
        .axes_named(phrases::THRESHOLD, phrases::RATE)
        .y_range(RATE_RANGE.0, RATE_RANGE.1);
    let chart = line(chart, Rates::recall).labelled(phrases::RECALL);
    let chart = line(chart, Rates::specificity).labelled(phrases::SPECIFICITY);
    let chart = line(chart, Rates::precision)
        .labelled(phrases::PRECISION)
        .thin();
    line(chart, Rates::f1).labelled(Text::given("F1")).thin()
}

/// The thresholds and values of one rate, as a staircase: between two scores, the rate is that at the higher one.
fn steps(curve: &ThresholdCurve, rate: fn(&Rates) -> Option<f64>) -> (Vec<f64>, Vec<f64>) {
    let mut corners = Vec::new();
    for (position, (upper, rates)) in curve.iter().enumerate() {
        let Some(value) = rate(&rates) else { continue };
        let lower = *curve.thresholds().get(position + 1).unwrap_or(&upper);
        corners.extend([(upper, value), (lower, value)]);
    }
    corners.retain(|(threshold, _)| threshold.is_finite());
    corners.into_iter().unzip()
}
