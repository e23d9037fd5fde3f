//! The support vector machine in one dimension: a boundary, a margin and the hinge loss.
//!
//! The lesson's text is in `text/garage_svm/`.

#[path = "garage_svm/line.rs"]
mod line;
mod shared;

use std::process::ExitCode;

use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::{
    DataShape, Example, Lesson, LessonCell, Settings, figure, rounded, significant,
};
use aula::{Error, Result};

use line::{Line, areas, on_the_line, require_a_boundary, signs};

// The slides' boundary and margin, in m². Their weights are printed too rounded to build the model from.
const PRINTED_BOUNDARY: f64 = 104.22;
const PRINTED_MARGIN: f64 = 6.24;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "garage_svm", teach)
        .count("train", 10, 4..=700)
        .number("lambda", 0.0, 0.0..=1000.0)
        .number("rate", 2.0, 0.01..=5.0)
        .number("threshold", 0.5, 0.01..=0.99)
        .own_data(DataShape::TwoClasses(1..=1))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let customers = settings.classes().unwrap_or_else(data::garage);
    let (train, test) = settings.split("train", &customers)?;
    let lambda = settings.number("lambda")?;
    // ANCHOR: fit
    let fitted = LinearSvm::new().lambda(lambda).fit(&train)?;
    // ANCHOR_END
    require_a_boundary(&fitted, &train)?;

    // The printed model belongs to the lecture's ten customers, with no penalty.
    let is_printed = !(settings.has_own_data()
        || settings.is_changed("train")?
        || settings.is_changed("lambda")?);
    let slope = 1.0 / PRINTED_MARGIN;
    let printed = LinearSvmModel::from_weights(-slope * PRINTED_BOUNDARY, [slope], ["no", "yes"])?;
    let printed = is_printed.then_some(&printed);
    let model = printed.unwrap_or(&fitted);
    lesson.set("printed", is_printed);
    lesson.set("n", train.n_rows());
    lesson.set("n_test", test.n_rows());

    the_boundary(lesson, &train, settings.number("threshold")?)?;
    the_margin(lesson, &train, model)?;
    the_hard_margin(lesson, &train)?;
    the_hinge(lesson, &train, model)?;
    the_soft_margin(lesson, &train, lambda)?;
    the_descent(lesson, &train, settings, &fitted, printed)?;
    the_test(lesson, &test, &fitted, printed)?;

    let sizes = shared::training_sizes(&customers);
    // ANCHOR: learning-curve
    let folds = StratifiedKFold::new(5).shuffle(42).repeats(10);
    let learner = LinearSvm::new();
    let curve = learning_curve_at(&learner, &customers, folds, Metric::accuracy(), &sizes)?;
    // ANCHOR_END
    shared::learning_curve(lesson, &curve)?;
    lesson.code("learning-curve")?;
    lesson.cover("losses");
    Ok(())
}

fn the_boundary(lesson: &mut Lesson, train: &Dataset<Class>, threshold: f64) -> Result<()> {
    // ANCHOR: boundary
    let logistic = LogisticRegression::new().fit(train)?;
    // ANCHOR_END
    let w = logistic.weights()?[0];
    let b = logistic.intercept()?;
    lesson.set("logistic_w", significant(w, 4));
    lesson.set("logistic_b", significant(b, 4));
    lesson.set("logit", rounded(hypotheses::log_odds(threshold), 3));
    lesson.set(
        "logistic_boundary",
        significant(logistic.boundary(threshold)?, 4),
    );
    lesson.begin("boundary")?;

    let view = shared::span(areas(train), 0.15);
    let curve = Chart::new("")
        .size(680, 320)
        .x_range(*view.start(), *view.end())
        .points_by_class(
            areas(train),
            train.target().indicator("yes")?,
            train.target(),
        )
        .curve("h(x)", view, |x| hypotheses::logistic(w * x + b))
        .colour(Colour::Black);
    let stops = [0.1, 0.3, 0.5, 0.7, 0.9];
    lesson.slider("threshold", stops, threshold, |lesson, threshold| {
        // ANCHOR: boundary
        let boundary = logistic.boundary(threshold)?;
        // ANCHOR_END
        lesson.set("cut", significant(boundary, 4));
        let chart = curve
            .clone()
            .horizontal_line(lesson.words("chart-threshold.slider")?, threshold);
        let chart = chart.vertical_line(lesson.words("boundary-line")?, boundary);
        Ok(chart.solid().colour(Colour::Green))
    })?;
    lesson.code("boundary")
}

fn the_margin(lesson: &mut Lesson, train: &Dataset<Class>, model: &LinearSvmModel) -> Result<()> {
    let line = Line::of(model)?;
    lesson.set("w", significant(line.w, 5));
    lesson.set("b", significant(line.b, 5));
    lesson.set("boundary", significant(line.boundary(), 5));
    lesson.set("margin", significant(line.margin(), 3));
    lesson.set("half_margin", significant(line.margin() / 2.0, 3));
    lesson.begin("margin")?;
    lesson.plot("lecture-margin", on_the_line(lesson, train, line)?)?;
    lesson.code("margin")
}

/// The rows that lie on their own class's side of the point midway between the classes' means.
fn separable_part(rows: &Dataset<Class>) -> Result<Dataset<Class>> {
    let x = areas(rows);
    let signs = signs(rows);
    let mean_of = |sign: f64| {
        let members = (0..x.len()).filter(|&row| signs[row] == sign);
        members.clone().map(|row| x[row]).sum::<f64>() / members.count() as f64
    };
    let middle = (mean_of(1.0) + mean_of(-1.0)) / 2.0;
    let towards_yes = mean_of(1.0) - middle;
    let is_on_its_side = |&row: &usize| signs[row] * towards_yes * (x[row] - middle) > 0.0;
    rows.select_rows(&(0..x.len()).filter(is_on_its_side).collect::<Vec<_>>())
}

fn the_hard_margin(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    // ANCHOR: hard
    let hard = LinearSvm::new().hard_margin();
    let rows = match hard.fit(train) {
        Err(Error::NotSeparable) => separable_part(train)?,
        _ => train.clone(),
    };
    let model = hard.fit(&rows)?;
    // ANCHOR_END
    let line = Line::of(&model)?;
    lesson.set("left_out", train.n_rows() - rows.n_rows());
    lesson.set("hard_low", significant(line.boundary() - line.margin(), 5));
    lesson.set("hard_high", significant(line.boundary() + line.margin(), 5));
    lesson.set("hard_boundary", significant(line.boundary(), 5));
    lesson.set("hard_margin", significant(line.margin(), 3));
    lesson.begin("hard")?;
    lesson.plot("hard-margin", on_the_line(lesson, &rows, line)?)?;
    lesson.code("hard")
}

fn the_hinge(lesson: &mut Lesson, train: &Dataset<Class>, model: &LinearSvmModel) -> Result<()> {
    let Line { w, b } = Line::of(model)?;
    // The second row is the worked one.
    let x = areas(train)[1];
    let sign = signs(train)[1];
    // ANCHOR: hinge
    let z = w * x + b;
    let loss = losses::hinge(sign * z);
    // ANCHOR_END
    lesson.set("row", train.origin(1) + 1);
    lesson.set("x", significant(x, 4));
    lesson.set("sign", rounded(sign, 0));
    lesson.set("z", rounded(z, 2));
    lesson.set("loss", rounded(loss, 2));
    lesson.set("pushes", loss > 0.0);
    lesson.set("hinge_at_half", significant(losses::hinge(0.5), 3));
    lesson.set("hinge_at_minus_one", significant(losses::hinge(-1.0), 3));
    lesson.set("logistic_at_two", rounded(losses::logistic(2.0), 3));
    lesson.begin("hinge")?;
    let hinge = lesson.words("chart-losses.hinge")?;
    let logistic = lesson.words("chart-losses.logistic")?;
    let chart = Chart::new("")
        .size(680, 380)
        .curve(hinge, -3.0..=3.0, losses::hinge)
        .curve(logistic, -3.0..=3.0, losses::logistic)
        .curve("0-1", -3.0..=3.0, losses::zero_one)
        .colour(Colour::Black)
        .dashed()
        .vertical_band(lesson.words("margin-band")?, -1.0, 1.0);
    lesson.plot("losses", chart)?;
    lesson.code("hinge")
}

fn the_soft_margin(lesson: &mut Lesson, train: &Dataset<Class>, lambda: f64) -> Result<()> {
    lesson.begin("soft")?;
    let stops = [0.0, 10.0, 30.0, 100.0, 300.0];
    lesson.slider("soft-margin", stops, lambda, |lesson, lambda| {
        let model = LinearSvm::new().lambda(lambda).fit(train)?;
        let line = Line::of(&model)?;
        lesson.set("soft_boundary", significant(line.boundary(), 4));
        lesson.set("soft_margin", significant(line.margin(), 3));
        lesson.set("soft_loss", rounded(model.mean_loss(train)?, 3));
        on_the_line(lesson, train, line)
    })?;
    lesson.code("fit")
}

fn the_descent(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    settings: &Settings,
    exact: &LinearSvmModel,
    printed: Option<&LinearSvmModel>,
) -> Result<()> {
    let rate = settings.number("rate")?;
    let lambda = settings.number("lambda")?;
    // ANCHOR: descent
    let descent = GradientDescent::new(rate)
        .iterations(20_000)
        .start(-3.0, [0.0]);
    let descended = LinearSvm::new()
        .lambda(lambda)
        .gradient_descent(descent)
        .fit(train);
    // ANCHOR_END
    let remedy = "a smaller value, or lower --lambda: the descent's cost grows without limit";
    let descended = descended.map_err(|_| Error::setting("--rate", rate, remedy))?;
    let x = areas(train);
    let signs = signs(train);
    let cost = |line: Line| line.mean_loss(&x, &signs) + lambda * line.w * line.w;
    let printed = printed.map(Line::of).transpose()?;
    let path: Vec<[f64; 2]> = (descended.path().iter())
        .map(|step| [step.intercept(), step.weights()[0]])
        .collect();
    lesson.set("steps", path.len() - 1);
    lesson.set("converged", descended.report().converged());
    lesson.begin("descent")?;
    let marked = printed.map(|line| [line.b, line.w]);
    let chart = shared::descent_chart(lesson, |b, w| cost(Line { w, b }), &path, marked)?;
    lesson.plot("descent", chart)?;
    lesson.code("descent")?;

    let descended = Line::of(&descended)?;
    let exact = Line::of(exact)?;
    let mut columns = vec![
        described(descended, cost(descended)),
        described(exact, cost(exact)),
    ];
    columns[0][2] = figure("fitted_boundary", descended.boundary()).decimals(3);
    columns[0][3] = figure("fitted_margin", descended.margin()).decimals(3);
    columns[0][4] = figure("fitted_cost", cost(descended)).decimals(5);
    lesson.set("least_cost", rounded(cost(exact), 5));
    if let Some(line) = printed {
        let mut column = described(line, cost(line));
        column[0] = figure("slope", line.w).decimals(4);
        column[1] = figure("intercept", line.b).decimals(3);
        column[4] = figure("lecture_cost", cost(line)).decimals(5);
        lesson.set("printed_cost", column[4].clone());
        columns.insert(0, column);
    }
    let row = |row: usize| {
        columns
            .iter()
            .map(|column| column[row].clone())
            .collect::<Vec<_>>()
    };
    lesson.tabulate("solvers", (0..5).map(row))
}

/// A model's column in the table of solvers.
fn described(line: Line, cost: f64) -> [LessonCell; 5] {
    [
        significant(line.w, 4),
        rounded(line.b, 3),
        rounded(line.boundary(), 3),
        rounded(line.margin(), 3),
        rounded(cost, 5),
    ]
}

fn the_test(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    fitted: &LinearSvmModel,
    printed: Option<&LinearSvmModel>,
) -> Result<()> {
    let model = printed.unwrap_or(fitted);
    // ANCHOR: test
    let predicted = model.predict(test)?;
    let matrix = ConfusionMatrix::new(test, &predicted)?;
    let rates = matrix.rates("yes")?;
    // ANCHOR_END
    let truth = test.target().indicator("yes")?;
    let answers = predicted.indicator("yes")?;
    let row = |row: usize| {
        let number = test.origin(row) + 1;
        let x = significant(test.values()[[row, 0]], 4);
        let answer = figure(format!("predicted_{number}"), answers[row]).decimals(0);
        (number, x, rounded(truth[row], 0), answer)
    };
    lesson.set("rises", Line::of(model)?.w > 0.0);
    lesson.begin("test")?;
    lesson.tabulate("predictions", (0..5).map(row))?;
    shared::confusion_matrix(lesson, &matrix)?;
    lesson.code("test")?;

    let fitted_rates = ConfusionMatrix::new(test, &fitted.predict(test)?)?.rates("yes")?;
    shared::rates(lesson, printed.map(|_| rates), fitted_rates)
}
