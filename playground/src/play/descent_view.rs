//! What the page shows of gradient descent: the path over the cost's contours, the cost by step, and the arithmetic.

use aula::ndarray::Array2;
use aula::plots::{Chart, Colour, Marker};
use aula::{Error, Result};
use aula_base::wording::{significant, trimmed};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};
use serde_json::{Value, json};

use super::descent::{Descent, Loss, Verdict};
use super::field;
use super::scene::Frame;
use super::state::State;
use crate::words::Words;

const N_LEVELS: u32 = 9;

pub fn draw(state: &State, descent: &Descent) -> Result<([(&'static str, Chart); 2], Value)> {
    let words = &state.words;
    let verdict = descent.verdict();
    let message = match verdict {
        Verdict::Start => "descent-start",
        Verdict::Falling => "descent-falling",
        Verdict::Arrived => "descent-arrived",
        Verdict::Overshooting => "descent-overshooting",
        Verdict::Diverging => "descent-diverging",
    };
    let slots = [
        ("step", words.count(descent.step)),
        ("rate", words.setting(descent.rate)),
        ("cost", words.number(descent.costs[descent.step])),
        ("first", words.number(descent.costs[0])),
        ("lowest", words.number(descent.cost_at(&descent.minimum))),
    ];
    let formulas = formulas(descent, words);
    let details = json!({
        "step": descent.step,
        "last": descent.path.len() - 1,
        "verdict": words.fill(message, &slots),
        "is_warning": matches!(verdict, Verdict::Overshooting | Verdict::Diverging),
        "formulas": formulas.iter().map(|latex| mathml(latex)).collect::<Result<Vec<_>>>()?,
    });
    let charts = [
        ("contours", contours(descent, words)?),
        ("costs", costs(descent, words)),
    ];
    Ok((charts, details))
}

/// The chart's axes are the last two parameters. With three, the intercept is held at its best value.
fn contours(descent: &Descent, words: &Words) -> Result<Chart> {
    let held = descent.minimum.len() - 2;
    let frame = frame(descent, held);
    let cost_at = |place: [f64; 2]| descent.cost_at(&[&descent.minimum[..held], &place].concat());
    let heights = |places: &[[f64; 2]]| {
        let shape = (places.len(), 1);
        Ok(Array2::from_shape_fn(shape, |(row, _)| {
            cost_at(places[row])
        }))
    };
    let surface = field::surfaces(frame, &[], &heights)?.remove(0);

    let [[left, right], [bottom, top]] = frame;
    let corners = [[left, bottom], [left, top], [right, bottom], [right, top]];
    let highest = corners.map(cost_at).into_iter().fold(0.0, f64::max);
    let lowest = descent.cost_at(&descent.minimum);
    // Near its minimum a cost is a bowl, so levels that rise as squares lie evenly apart.
    let level = |position| {
        let share = f64::from(position) / f64::from(N_LEVELS + 1);
        let level = lowest + (highest - lowest) * share * share;
        significant(level, 3).parse().unwrap_or(level)
    };

    let path = &descent.path[..=descent.step];
    let along = |axis: usize| path.iter().map(move |theta| theta[held + axis]);
    let now = &descent.theta()[held..];
    let best = &descent.minimum[held..];
    let chart = Chart::new(words.say("contours-title"))
        .x_range(left, right)
        .y_range(bottom, top)
        .filled_contours("J", &surface, (1..=N_LEVELS).map(level))
        .points(words.say("minimum"), [best[0]], [best[1]])
        .marker(Marker::Star)
        .colour(Colour::Black)
        .line(words.say("path"), along(0), along(1))
        .marker(Marker::Dot)
        .colour(Colour::Orange)
        .thin()
        .points("", [now[0]], [now[1]])
        .marker(Marker::Circle)
        .colour(Colour::Orange)
        .size(560, 520);
    Ok(match held {
        0 => chart.axes(words.say("intercept"), words.say("weight")),
        _ => chart
            .axes(words.say("weight-1"), words.say("weight-2"))
            .note(words.say("contours-slice")),
    })
}

/// A square about the minimum that holds the whole path, unless that runs away.
fn frame(descent: &Descent, held: usize) -> Frame {
    let best = &descent.minimum[held..];
    let distance = |theta: &Vec<f64>| {
        let across = (theta[held] - best[0]).abs();
        across.max((theta[held + 1] - best[1]).abs())
    };
    let start = distance(&descent.path[0]);
    let start = if start > 1e-9 { start } else { 1.0 };
    let farthest = descent.path.iter().map(distance).fold(start, f64::max);
    let reach = 1.2 * farthest.min(4.0 * start);
    [0, 1].map(|axis| [best[axis] - reach, best[axis] + reach])
}

fn costs(descent: &Descent, words: &Words) -> Chart {
    let costs = &descent.costs[..=descent.step];
    let steps = (0..costs.len()).map(|step| step as f64);
    let lowest = descent.cost_at(&descent.minimum);
    let chart = Chart::new(words.say("costs-title"))
        .axes(words.say("step"), words.say("cost"))
        .x_range(0.0, descent.step.max(10) as f64)
        .line("", steps, costs)
        .marker(Marker::Dot)
        .colour(Colour::Orange)
        .horizontal_line(words.say("minimum"), lowest)
        .dashed();
    let explodes = costs.iter().any(|&cost| cost > 100.0 * costs[0]);
    if explodes { chart.log_y() } else { chart }
}

/// The score, the cost, the rule, and the step that was just taken, in LaTeX.
fn formulas(descent: &Descent, words: &Words) -> Vec<String> {
    let number = |value| latex_number(value, words);
    let term = |value: f64| {
        if value < 0.0 {
            format!("({})", number(value))
        } else {
            number(value)
        }
    };
    let theta = descent.theta();
    let (parameters, features): (&[&str], &[&str]) = match theta.len() {
        2 => (&["b", "w"], &["x"]),
        _ => (&["b", "w_1", "w_2"], &["x_1", "x_2"]),
    };
    let mut score = format!("z = {}", number(theta[0]));
    for (weight, feature) in theta[1..].iter().zip(features) {
        let sign = if *weight < 0.0 { '-' } else { '+' };
        score += &format!(r" {sign} {}\,{feature}", number(weight.abs()));
    }
    let loss = match descent.loss {
        Loss::Squared => "(y - z)^2",
        Loss::Logistic => r"\ln(1 + e^{-yz})",
        Loss::Hinge => r"\max(0, 1 - yz)",
    };
    let mut formulas = vec![
        score,
        format!(
            r"J = \frac{{1}}{{n}} \sum {loss} + {}\,\|w\|^2",
            number(descent.lambda)
        ),
        r"\theta \leftarrow \theta - \alpha \cdot \nabla J(\theta)".into(),
    ];
    let before = &descent.path[descent.step.saturating_sub(1)];
    for ((name, &old), &new) in parameters.iter().zip(before).zip(theta) {
        let slope = term((old - new) / descent.rate);
        let [old, rate, new] = [old, descent.rate, new].map(number);
        formulas.push(match descent.step {
            0 => format!("{name} = {new}"),
            _ => format!(r"{name} \leftarrow {old} - {rate} \cdot {slope} = {new}"),
        });
    }
    formulas
}

fn latex_number(value: f64, words: &Words) -> String {
    let written = significant(value, 4);
    let (digits, power) = match written.split_once('e') {
        Some((digits, exponent)) => (digits, format!(r" \times 10^{{{exponent}}}")),
        None => (written.as_str(), String::new()),
    };
    format!("{{{}{power}}}", words.language.punctuate(&trimmed(digits)))
}

fn mathml(latex: &str) -> Result<String> {
    let config = RenderConfig {
        display_mode: DisplayMode::Block,
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, Parser::new(latex, &Storage::new()), config)
        .map_err(|cause| Error::InvalidData(format!("a formula cannot be set: {cause}")))?;
    Ok(markup)
}
