//! How the model does on points that it has not seen, by cross-validation.

use aula::plots::Chart;
use aula::prelude::*;
use aula::{Error, Result, Target};

use super::View;
use super::picture::require_enough_points;
use super::recipes::Candidate;
use super::state::{Choice, State};

pub const SEED: u32 = 42;
const MOST_FOLDS: usize = 5;

pub fn draw(state: &State) -> View {
    let mut view = View::default();
    let outcome = n_folds(state).and_then(|n_folds| match &state.model {
        Choice::Classifier(candidate) => classes(state, candidate, n_folds, &mut view),
        Choice::Regressor(candidate) => quantity(state, candidate, n_folds, &mut view),
    });
    view.notes
        .extend(outcome.err().as_ref().map(Error::to_string));
    view
}

/// Five, or fewer if a class is too small to be in every fold.
pub fn n_folds(state: &State) -> Result<usize> {
    require_enough_points(state)?;
    let scene = &state.scene;
    let smallest_class = scene.class_sizes().into_iter().min();
    match smallest_class.unwrap_or(scene.points.len() / 2) {
        0 | 1 => Err(Error::InvalidData(state.words.say("too-few-to-validate"))),
        count => Ok(count.min(MOST_FOLDS)),
    }
}

fn classes(
    state: &State,
    candidate: &Candidate<Class>,
    n_folds: usize,
    view: &mut View,
) -> Result<()> {
    let words = &state.words;
    let data = state.scene.classification()?;
    let folds = StratifiedKFold::new(n_folds).shuffle(SEED).split(&data)?;
    let held_out = out_of_fold(&candidate.scaled(), &data, &folds)?.predictions;
    let matrix = ConfusionMatrix::new(&data, held_out.values())?;
    let slots = [
        ("folds", words.count(n_folds)),
        ("error", words.percent(1.0 - matrix.accuracy())),
    ];
    view.notes.push(words.fill("validation-error", &slots));
    view.charts
        .push(("confusion", plots::confusion_matrix(&matrix)));
    if data.classes().len() == 2 {
        let positive = data::positive_class(data.target(), None)?;
        let curve = RocCurve::new(&data, &held_out.score_of(&positive)?, &positive)?;
        let class = [("class", state.shown_name(&positive))];
        let chart = plots::roc(&curve).note(words.fill("positive-class", &class));
        view.charts.push(("roc", chart));
    }
    let error_rate = Metric::<Class>::custom(
        words.say("error-rate"),
        Direction::LowerIsBetter,
        |truth, predictions| {
            let matrix = ConfusionMatrix::new(truth, predictions.values())?;
            Ok(Some(1.0 - matrix.accuracy()))
        },
    );
    let chart = errors(state, candidate, &data, &folds, &error_rate)?;
    view.charts.push(("errors", chart));
    Ok(())
}

fn quantity(
    state: &State,
    candidate: &Candidate<f64>,
    n_folds: usize,
    view: &mut View,
) -> Result<()> {
    let words = &state.words;
    let data = state.scene.regression()?;
    let folds = KFold::new(n_folds).shuffle(SEED).split(&data)?;
    let held_out = out_of_fold(&candidate.scaled(), &data, &folds)?.predictions;
    let rmse = metrics::rmse(&data, held_out.values())?;
    let slots = [
        ("folds", words.count(n_folds)),
        ("error", words.number(rmse)),
    ];
    view.notes.push(words.fill("validation-rmse", &slots));
    let chart = plots::predicted_against_actual(&data, held_out.values());
    view.charts.push(("predictions", chart));
    let chart = errors(state, candidate, &data, &folds, &Metric::rmse())?;
    view.charts.push(("errors", chart));
    Ok(())
}

/// The training and validation errors at each stop of the model's first knob.
fn errors<T: Target>(
    state: &State,
    candidate: &Candidate<T>,
    data: &Dataset<T>,
    folds: &Folds,
    metric: &Metric<T>,
) -> Result<Chart> {
    let knob = &candidate.recipe.summary.knobs[0];
    // There cannot be more neighbours than points to train on.
    let fewest_rows = folds.iter().map(|fold| fold.train().len()).min();
    let is_possible = |&stop: &f64| knob.name != "k" || Some(stop as usize) <= fewest_rows;
    let stops = knob.stops.iter().copied().filter(is_possible);
    let learner = |value| candidate.with_first_value(value).scaled();
    let curve = validation_curve(stops, learner, data, folds, metric)?;
    let setting = state.words.say(&format!("knob-{}", knob.name));
    Ok(plots::validation_curve(&curve, setting)
        .vertical_line(state.words.say("your-setting"), candidate.values[0])
        .colour(plots::Colour::Green)
        .solid())
}
