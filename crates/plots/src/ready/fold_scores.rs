//! One metric, fold by fold.

use aula_eval::FoldScores;

use super::common::span;
use crate::text::Text;
use crate::{Chart, Colour, number, phrases};

/// With more folds, their values would overlap.
const MOST_LABELLED: usize = 10;

/// Each fold's score, with their mean and standard deviation. A fold where the metric is undefined is left empty.
pub fn scores_by_fold(scores: &FoldScores) -> Chart {
    let metric = phrases::metric(scores.metric());
    let count = scores.scores().len();
    let defined = scores
        .scores()
        .iter()
        .enumerate()
        .filter_map(|(fold, score)| Some((fold as f64, (*score)?)));
    let (folds, values): (Vec<f64>, Vec<f64>) = defined.unzip();
    let mut chart = Chart::titled(phrases::BY_FOLD.with([metric.clone()]))
        .axes_named(phrases::FOLD, metric)
        .x_categories((1..=count).map(|fold| fold.to_string()))
        .points("", &folds, &values);
    for (&fold, &value) in folds.iter().zip(&values).filter(|_| count <= MOST_LABELLED) {
        chart = chart.annotated((fold, value), Text::Number(number::short(value)));
    }
    let Some((mean, sd)) = scores.mean().zip(scores.sd()) else {
        let undefined = Text::count(count - folds.len());
        return chart.noted(phrases::UNDEFINED_FOLDS.with([undefined, Text::count(count)]));
    };
    // Room for the values above their points.
    let (low, high) =
        span(values.into_iter().chain([mean - sd, mean + sd])).unwrap_or((mean, mean));
    let room = 0.12 * high - 0.12 * low;
    let chart = if room > 0.0 && (high + room - low).is_finite() {
        chart.y_range(low - room, high + room)
    } else {
        chart
    };
    let mean_text = Text::Number(number::short(mean));
    let sd_text = Text::Number(number::beside(sd, mean.abs().max(sd)));
    chart
        .horizontal_line("", mean)
        .labelled(phrases::MEAN.with([mean_text]))
        .colour(Colour::Blue)
        .band(
            "",
            [-0.5, count as f64 - 0.5],
            [mean - sd; 2],
            [mean + sd; 2],
        )
        .labelled(phrases::STANDARD_DEVIATION.with([sd_text]))
}
