//! The main chart: the points, and what the model makes of them.

use aula::ndarray::Array2;
use aula::plots::{Chart, Colour, Marker};
use aula::prelude::*;
use aula::{Error, FitReport, Predictions, Result};
use serde_json::Value;

use super::descent::Descent;
use super::recipes::{Candidate, Scaled};
use super::scene::{Kind, Scene};
use super::state::{Choice, State};
use super::{View, descent_view, field};

/// The main chart's name.
pub const NAME: &str = "model";
const CURVE_STEPS: u32 = 600;

/// The main chart and any charts of gradient descent, with the rest of what the page shows of the descent.
///
/// Points that cannot be fitted are still drawn, so that they can be mended.
pub fn draw(state: &State) -> (View, Option<Value>) {
    let mut view = View::default();
    let mut details = None;
    let descent = Descent::of(state).unwrap_or_else(|error| {
        view.notes.push(error.to_string());
        None
    });
    if let Some(descent) = &descent {
        match descent_view::draw(state, descent) {
            Ok((charts, described)) => {
                view.charts.extend(charts);
                details = Some(described);
            }
            Err(error) => view.notes.push(error.to_string()),
        }
    }
    let fitted = match &state.model {
        Choice::Classifier(candidate) => classes(state, candidate, descent.as_ref()),
        Choice::Regressor(candidate) => quantity(state, candidate, descent.as_ref()),
    };
    let (chart, notes) = fitted.unwrap_or_else(|error| {
        let chart = with_points(empty_chart(state), state);
        (chart, vec![error.to_string()])
    });
    view.charts.push((NAME, chart));
    view.notes.extend(notes);
    view.notes.dedup();
    (view, details)
}

/// Refuses, in the page's language, points that no model can learn from.
pub fn require_enough_points(state: &State) -> Result<()> {
    let scene = &state.scene;
    let complaint = match scene.kind() {
        Kind::Curve if scene.points.len() < 2 => "need-two-points",
        Kind::Plane | Kind::Strip if scene.class_sizes().len() < 2 => "need-two-classes",
        Kind::Curve | Kind::Plane | Kind::Strip => return Ok(()),
    };
    Err(Error::InvalidData(state.words.say(complaint)))
}

fn classes(
    state: &State,
    candidate: &Candidate<Class>,
    descent: Option<&Descent>,
) -> Result<(Chart, Vec<String>)> {
    require_enough_points(state)?;
    let State { scene, words, .. } = state;
    let data = scene.classification()?;
    let model = match descent {
        Some(descent) => descent.classifier(&data)?,
        None => candidate.scaled().fit(&data)?,
    };
    let mut chart = with_regions(empty_chart(state), state, &model)?;
    if scene.kind() == Kind::Strip && scene.classes.len() == 2 {
        chart = with_probability(chart, state, &model)?;
    }
    chart = with_points(chart, state);

    let accuracy = ConfusionMatrix::new(&data, &model.predict(&data)?)?.accuracy();
    let slots = [
        ("points", words.count(data.n_rows())),
        ("error", words.percent(1.0 - accuracy)),
    ];
    let mut notes = vec![words.fill("training-error", &slots)];
    if let Some(rows) = &model.model().support {
        let points = || rows.iter().map(|&row| scene.points[row]);
        let x = points().map(|point| point.x);
        let y = points().map(|point| point.y);
        chart = chart
            .points(words.say("support-vectors"), x, y)
            .marker(Marker::Ring)
            .colour(Colour::Grey);
        notes.push(words.fill("support-count", &[("count", words.count(rows.len()))]));
    }
    notes.extend(warning(state, model.report()));
    Ok((chart, notes))
}

fn quantity(
    state: &State,
    candidate: &Candidate<f64>,
    descent: Option<&Descent>,
) -> Result<(Chart, Vec<String>)> {
    require_enough_points(state)?;
    let State { scene, words, .. } = state;
    let data = scene.regression()?;
    let model = match descent {
        Some(descent) => descent.regressor()?,
        None => candidate.scaled().fit(&data)?,
    };
    let (x, features) = across(scene);
    let chart = with_points(empty_chart(state), state)
        .line(words.say("prediction"), x, model.predict(features)?)
        .colour(Colour::Orange);
    let rmse = metrics::rmse(&data, &model.predict(&data)?)?;
    let slots = [
        ("points", words.count(data.n_rows())),
        ("error", words.number(rmse)),
    ];
    let mut notes = vec![words.fill("training-rmse", &slots)];
    notes.extend(warning(state, model.report()));
    Ok((chart, notes))
}

fn warning(state: &State, report: &FitReport) -> Option<String> {
    (!report.converged()).then(|| state.words.say("not-converged"))
}

fn empty_chart(state: &State) -> Chart {
    let scene = &state.scene;
    let [[left, right], [bottom, top]] = scene.frame;
    let model = format!("model-{}", state.model.summary().name);
    let chart = Chart::new(state.words.say(&model))
        .axes(&scene.axes[0], &scene.axes[1])
        .x_range(left, right)
        .y_range(bottom, top)
        .size(680, 540);
    // A chart must have something on it, even when the last point is gone.
    chart.text(left, bottom, "")
}

fn with_points(chart: Chart, state: &State) -> Chart {
    let scene = &state.scene;
    let x = scene.points.iter().map(|point| point.x);
    let y = scene.points.iter().map(|point| point.y);
    match scene.labels() {
        Ok(labels) if scene.kind() != Kind::Curve => chart.points_by_class(x, y, &labels),
        _ => chart.points("", x, y).colour(Colour::Blue),
    }
}

/// Tints each class's region, and draws the boundary and an SVM's margins.
fn with_regions(mut chart: Chart, state: &State, model: &Scaled<Class>) -> Result<Chart> {
    let State { scene, words, .. } = state;
    let heights = |places: &[[f64; 2]]| leads(&model.predictions(&scene.features_at(places))?);
    let regions = field::surfaces(scene.frame, &scene.places(), &heights)?;
    for (class, region) in regions.iter().enumerate() {
        chart = chart.region("", region, 0.0).colour(Colour::nth(class));
    }
    let mut label = words.say("boundary");
    for region in &regions[1..] {
        chart = chart
            .contour(std::mem::take(&mut label), region, 0.0)
            .thin();
    }
    if let ([_, decision], Some(_)) = (&regions[..], &model.model().support) {
        for (label, level) in [(words.say("margins"), 1.0), (String::new(), -1.0)] {
            chart = chart.contour(label, decision, level).dashed().thin();
        }
    }
    Ok(chart)
}

/// For each class, half its lead over the best other one. With two classes, that is the decision value.
///
/// It is above 0 exactly where the class is predicted, ties included.
pub fn leads(predictions: &Predictions<Class>) -> Result<Array2<f64>> {
    let scores = predictions.scores()?;
    let predicted = predictions.values().codes();
    Ok(Array2::from_shape_fn(scores.dim(), |(row, class)| {
        let others = (0..scores.ncols()).filter(|&other| other != class);
        let rival = others.fold(f64::MIN, |best, other| best.max(scores[[row, other]]));
        // A class with no points has a score of minus infinity, which cannot be interpolated.
        let gap = ((scores[[row, class]] - rival).abs() / 2.0).clamp(1e-9, 1e9);
        let is_predicted = predicted[row] as usize == class;
        if is_predicted { gap } else { -gap }
    }))
}

fn with_probability(chart: Chart, state: &State, model: &Scaled<Class>) -> Result<Chart> {
    let (x, features) = across(&state.scene);
    let predictions = model.predictions(&features)?;
    if !predictions.has_probabilities() {
        return Ok(chart);
    }
    let class = &state.scene.classes[1];
    let label = (state.words).fill("probability-of", &[("class", state.shown_name(class))]);
    let chart = chart.line(label, x, predictions.probability_of(class)?);
    Ok(chart.colour(Colour::Green))
}

/// Places along the whole horizontal axis, as numbers and as features.
fn across(scene: &Scene) -> (Vec<f64>, Features) {
    let [left, right] = scene.frame[0];
    let place = |step| left + (right - left) * f64::from(step) / f64::from(CURVE_STEPS);
    let x: Vec<f64> = (0..=CURVE_STEPS).map(place).collect();
    let places: Vec<[f64; 2]> = x.iter().map(|&x| [x, 0.0]).collect();
    (x, scene.features_at(&places))
}
