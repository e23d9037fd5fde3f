//! One metric, fold by fold.

use aula_eval::FoldScores;

use super::{capitalised, span};
use crate::{Chart, Colour, number};

/// With more folds, their values would overlap.
const MOST_LABELLED: usize = 10;

/// Each fold's score, with their mean and standard deviation. A fold where the metric is undefined is left empty.
pub fn scores_by_fold(scores: &FoldScores) -> Chart {
    let metric = capitalised(scores.metric());
    let count = scores.scores().len();
    let defined = scores
        .scores()
        .iter()
        .enumerate()
        .filter_map(|(fold, score)| Some((fold as f64, (*score)?)));
    let (folds, values): (Vec<f64>, Vec<f64>) = defined.unzip();
    let mut chart = Chart::new(format!("{metric} by fold"))
        .axes("Fold", metric)
        .x_categories((1..=count).map(|fold| fold.to_string()))
        .points("", &folds, &values);
    for (&fold, &value) in folds.iter().zip(&values).filter(|_| count <= MOST_LABELLED) {
        chart = chart.text(fold, value, number::short(value));
    }
    let Some((mean, sd)) = scores.mean().zip(scores.sd()) else {
        return chart.note(format!(
            "Undefined on {} of the {count} folds.",
            count - folds.len()
        ));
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
    chart
        .horizontal_line(format!("Mean, {}", number::short(mean)), mean)
        .colour(Colour::Blue)
        .band(
            format!(
                "± standard deviation, {}",
                number::beside(sd, mean.abs().max(sd))
            ),
            [-0.5, count as f64 - 0.5],
            [mean - sd; 2],
            [mean + sd; 2],
        )
}
