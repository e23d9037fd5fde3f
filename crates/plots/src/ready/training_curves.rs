//! Training and validation scores, against the number of rows or against a setting.

use aula_eval::{FoldScores, LearningCurve, ValidationCurve};

use super::common::span;
use crate::text::Text;
use crate::{Chart, Marker, number, phrases};

/// Training and validation scores against the number of training rows, each with its spread over the folds.
pub fn learning_curve(curve: &LearningCurve) -> Chart {
    let sizes: Vec<f64> = curve.sizes.iter().map(|&size| size as f64).collect();
    training_and_validation(
        Chart::titled(phrases::LEARNING_CURVE)
            .axes_named(phrases::TRAINING_ROWS, phrases::metric(&curve.metric)),
        &sizes,
        &curve.training,
        &curve.validation,
    )
}

/// Training and validation scores against a setting, with the best value marked. `setting` names it.
///
/// The axis is logarithmic if the values are all above 0 and span a factor of 100 or more.
pub fn validation_curve(curve: &ValidationCurve, setting: impl Into<String>) -> Chart {
    let chart = Chart::titled(phrases::VALIDATION_CURVE)
        .axes_named(Text::given(setting), phrases::metric(&curve.metric));
    let wide = span(curve.values.iter().copied())
        .is_some_and(|(low, high)| low > 0.0 && high >= 100.0 * low);
    let chart = training_and_validation(
        if wide { chart.log_x() } else { chart },
        &curve.values,
        &curve.training,
        &curve.validation,
    );
    match curve.best().and_then(|best| curve.values.get(best)) {
        Some(&best) => chart
            .vertical_line("", best)
            .labelled(phrases::BEST.with([Text::Number(number::plain(best))]))
            .dotted(),
        None => chart,
    }
}

fn training_and_validation(
    chart: Chart,
    x: &[f64],
    training: &[FoldScores],
    validation: &[FoldScores],
) -> Chart {
    let (least, most) = natural_bounds(training.iter().chain(validation));
    let mut chart = if errors_explode(training, validation) {
        chart.log_y()
    } else {
        chart
    };
    for (name, marker, scores) in [
        (phrases::TRAINING, Marker::Circle, training),
        (phrases::VALIDATION, Marker::Square, validation),
    ] {
        let defined = x
            .iter()
            .zip(scores)
            .filter_map(|(&x, scores)| Some([x, scores.mean()?, scores.sd()?]));
        let mut points: Vec<[f64; 3]> = defined.collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let x = || points.iter().map(|[x, ..]| *x);
        let edge = |sign: f64| {
            points
                .iter()
                .map(move |[_, mean, sd]| (mean + sign * sd).clamp(least, most))
        };
        chart = chart
            .line("", x(), edge(0.0))
            .labelled(name)
            .marker(marker)
            .band("", x(), edge(-1.0), edge(1.0));
    }
    let several_folds = validation.iter().any(|scores| scores.scores().len() > 1);
    if several_folds {
        chart.noted(phrases::SHADED_BY_SPREAD)
    } else {
        chart
    }
}

/// Keeps a band from showing an error below 0 or a rate above 1, where no fold has one.
fn natural_bounds<'a>(mut all: impl Iterator<Item = &'a FoldScores> + Clone) -> (f64, f64) {
    let (low, high) = span(
        all.clone()
            .flat_map(|scores| scores.scores().iter().flatten().copied()),
    )
    .unwrap_or((0.0, 0.0));
    let is_rate = high <= 1.0 && all.all(FoldScores::higher_is_better);
    (
        if low >= 0.0 { 0.0 } else { f64::NEG_INFINITY },
        if is_rate { 1.0 } else { f64::INFINITY },
    )
}

/// Whether some errors are so large that a linear axis would flatten all the others.
fn errors_explode(training: &[FoldScores], validation: &[FoldScores]) -> bool {
    let Some((least_training, _)) = span_of_errors(training) else {
        return false;
    };
    let Some((low, high)) = span_of_errors(validation) else {
        return false;
    };
    // A training error of next to nothing would stretch a log axis as badly.
    low > 0.0 && high > 20.0 * low && least_training > low / 1000.0
}

/// The least and greatest mean, if the scores are errors.
fn span_of_errors(scores: &[FoldScores]) -> Option<(f64, f64)> {
    let errors = scores.iter().filter(|scores| !scores.higher_is_better());
    span(errors.filter_map(FoldScores::mean))
}
