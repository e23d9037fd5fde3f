//! What the three lessons on a linear classifier have in common.

use std::ops::RangeInclusive;

use aula::Result;
use aula::plots::{Chart, Colour, Marker, MatrixLayout, Surface};
use aula::prelude::*;
use aula::report::{Lesson, rounded};

/// From the least value to the greatest, with this share of that distance to spare on each side.
pub fn span(values: impl IntoIterator<Item = f64>, spare: f64) -> RangeInclusive<f64> {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for value in values {
        low = low.min(value);
        high = high.max(value);
    }
    let room = if high > low {
        spare * (high - low)
    } else {
        1.0
    };
    low - room..=high + room
}

/// A descent's path over the contours of its cost, in the plane of two weights. `printed` is the lecture's result.
pub fn descent_chart(
    lesson: &Lesson,
    cost: impl Fn(f64, f64) -> f64,
    path: &[[f64; 2]],
    printed: Option<[f64; 2]>,
) -> Result<Chart> {
    const LEVELS: [f64; 10] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 2.0, 4.0, 8.0];
    let along = |axis: usize| path.iter().map(move |point| point[axis]);
    let view = |axis: usize| span(path.iter().chain(&printed).map(|point| point[axis]), 0.2);
    let [x, y] = path[path.len() - 1];
    // A convex cost is highest at a corner of the map.
    let ends = |axis: usize| <[f64; 2]>::from(view(axis).into_inner());
    let corners = ends(0).into_iter().flat_map(|x| ends(1).map(|y| [x, y]));
    let shown = cost(x, y)..corners.map(|[x, y]| cost(x, y)).fold(0.0, f64::max);
    let levels = LEVELS.into_iter().filter(|level| shown.contains(level));
    let surface = Surface::sample(view(0), view(1), &cost);
    let chart = Chart::new("")
        .size(680, 480)
        .filled_contours(lesson.words("cost-axis")?, &surface, levels)
        .line(lesson.words("descent-steps")?, along(0), along(1))
        .colour(Colour::Orange)
        .thin()
        .marker(Marker::Dot)
        .points(lesson.words("descent-end")?, [x], [y])
        .marker(Marker::Star)
        .colour(Colour::Black);
    let Some([x, y]) = printed else {
        return Ok(chart);
    };
    let chart = chart.points(lesson.words("printed-weights")?, [x], [y]);
    Ok(chart.marker(Marker::Diamond).colour(Colour::Green))
}

/// Adds the confusion matrix as the slides lay it out: true classes down the side, and the positive one first.
pub fn confusion_matrix(lesson: &mut Lesson, matrix: &ConfusionMatrix) -> Result<()> {
    let rates = matrix.rates("yes")?;
    lesson.set("tp", rounded(rates.true_positives, 0));
    lesson.set("fn", rounded(rates.false_negatives, 0));
    lesson.set("fp", rounded(rates.false_positives, 0));
    lesson.set("tn", rounded(rates.true_negatives, 0));
    let chart = plots::confusion_matrix_with(matrix, MatrixLayout::new().first("yes"));
    lesson.plot("confusion-matrix", chart)
}

/// Adds the section on the seven rates. They are worked out for the lecture's printed model, if there is one.
pub fn rates(lesson: &mut Lesson, printed: Option<Rates>, fitted: Rates) -> Result<()> {
    let printed_name = lesson.words("printed-weights")?;
    let fitted_name = lesson.words("fitted-weights")?;
    let mut models = Vec::new();
    models.extend(printed.map(|rates| (printed_name.as_str(), rates)));
    models.push((fitted_name.as_str(), fitted));
    lesson.begin("rates")?;
    lesson.rates(lesson.words("table-rates")?, &models);
    lesson.say("rates")
}

/// Adds the learning curve, with a caption that follows from it.
pub fn learning_curve(lesson: &mut Lesson, curve: &LearningCurve) -> Result<()> {
    const SMALL_GAP: f64 = 0.02;
    let last = curve.sizes.len() - 1;
    let training = curve.training[last].mean();
    let validation = curve.validation[last].mean();
    let gap = training.zip(validation).map(|(seen, unseen)| seen - unseen);
    lesson.set("fewest", curve.sizes[0]);
    lesson.set("fewest_training", rounded(curve.training[0].mean(), 3));
    lesson.set("fewest_validation", rounded(curve.validation[0].mean(), 3));
    lesson.set("most", curve.sizes[last]);
    lesson.set("most_training", rounded(training, 3));
    lesson.set("most_validation", rounded(validation, 3));
    lesson.set("curves_meet", gap.is_some_and(|gap| gap < SMALL_GAP));
    lesson.begin("learning-curve")?;
    lesson.plot("learning-curve", plots::learning_curve(curve).log_x())
}

/// The numbers of training rows for a learning curve over five folds.
pub fn training_sizes(data: &Dataset<Class>) -> Vec<usize> {
    let most = data.n_rows() * 4 / 5;
    let sizes = [4, 6, 10, 20, 50, 100, 200, 400].into_iter();
    sizes.filter(|&size| size < most).chain([most]).collect()
}
