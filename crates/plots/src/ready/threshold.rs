//! Rates against the threshold.

use aula_eval::{Rates, ThresholdCurve};

use super::RATE_RANGE;
use crate::Chart;

/// Recall, specificity, precision and F1 as the threshold moves. Mark a choice with [`Chart::vertical_line`].
pub fn rates_by_threshold(curve: &ThresholdCurve) -> Chart {
    // Between two scores, the rates are those at the higher one.
    let steps = |rate: fn(&Rates) -> Option<f64>| -> (Vec<f64>, Vec<f64>) {
        let lower_ends = curve
            .thresholds()
            .iter()
            .skip(1)
            .chain(curve.thresholds().last());
        let ends = curve
            .iter()
            .zip(lower_ends)
            .flat_map(|((upper, rates), &lower)| [(upper, rates), (lower, rates)]);
        ends.filter_map(|(threshold, rates)| {
            Some((threshold, rate(&rates)?)).filter(|_| threshold.is_finite())
        })
        .unzip()
    };
    let line = |chart: Chart, label: &str, rate| {
        let (thresholds, values) = steps(rate);
        chart.line(label, thresholds, values)
    };
    let chart = Chart::new("Rates against the threshold")
        .axes("Threshold", "Rate")
        .y_range(RATE_RANGE.0, RATE_RANGE.1);
    let chart = line(chart, "Recall", Rates::recall);
    let chart = line(chart, "Specificity", Rates::specificity);
    let chart = line(chart, "Precision", Rates::precision).thin();
    line(chart, "F1", Rates::f1).thin()
}
