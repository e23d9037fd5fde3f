//! Rates against the threshold.

use aula_eval::{Rates, ThresholdCurve};

use super::RATE_RANGE;
use crate::text::Text;
use crate::{Chart, phrases};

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
    let line = |chart: Chart, label: Text, rate| {
        let (thresholds, values) = steps(rate);
        chart.line("", thresholds, values).labelled(label)
    };
    let chart = Chart::titled(phrases::RATES_BY_THRESHOLD)
        .axes_named(phrases::THRESHOLD, phrases::RATE)
        .y_range(RATE_RANGE.0, RATE_RANGE.1);
    let chart = line(chart, phrases::RECALL.into(), Rates::recall);
    let chart = line(chart, phrases::SPECIFICITY.into(), Rates::specificity);
    let chart = line(chart, phrases::PRECISION.into(), Rates::precision).thin();
    line(chart, Text::given("F1"), Rates::f1).thin()
}
