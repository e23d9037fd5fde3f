//! Estimates side by side, each with its interval.

use aula_eval::Estimate;

use crate::layer::Shape;
use crate::text::Text;
use crate::{Chart, Colour, number, phrases};

const MOST_ROWS: usize = 40;
/// Half the height of the stroke that ends an interval, in rows.
const CAP: f64 = 0.1;

/// A point and its interval for each named estimate, in the order given, such as the scores of several models.
///
/// `measure` names the axis. An undefined estimate keeps its row, and says so. Past 40, the first 40.
pub fn intervals(
    measure: impl Into<String>,
    estimates: impl IntoIterator<Item = (impl Into<String>, Estimate)>,
) -> Chart {
    let estimates: Vec<(String, Estimate)> = estimates
        .into_iter()
        .map(|(name, estimate)| (name.into(), estimate))
        .collect();
    let mut names = Vec::new();
    let mut points = Vec::new();
    let mut strokes = Vec::new();
    for (row, (name, estimate)) in estimates.iter().take(MOST_ROWS).enumerate() {
        let row = row as f64;
        names.push(if estimate.value.is_some() {
            Text::given(name)
        } else {
            phrases::UNDEFINED.with([Text::given(name)])
        });
        points.extend(estimate.value.map(|value| (value, row)));
        if let Some((low, high)) = estimate.interval() {
            strokes.push([(low, row), (high, row)]);
            strokes.extend([low, high].map(|end| [(end, row - CAP), (end, row + CAP)]));
        }
    }
    let mut chart = Chart::titled(phrases::MODELS_COMPARED)
        .x_label(measure)
        .noting_cut(phrases::THE_FIRST, names.len(), estimates.len())
        .rows_named(names, 46)
        .points(
            "",
            points.iter().map(|point| point.0),
            points.iter().map(|point| point.1),
        )
        .layer(Text::EMPTY, Shape::Segments(strokes), Colour::Blue);
    // The values share their number of decimals, but one that is far smaller than the largest gets more.
    let largest = points
        .iter()
        .map(|(value, _)| value.abs())
        .fold(0.0, f64::max);
    for (value, row) in points {
        let text = number::beside(value, largest.min(100.0 * value.abs()));
        chart = chart.annotated((value, row), Text::Number(text));
    }
    chart
}
