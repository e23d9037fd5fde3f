//! Underfitting and overfitting: how to see them, and which remedy fits which.
//!
//! The lesson's text is in `text/bias_variance/`.

#[path = "bias_variance/problem.rs"]
mod problem;

use std::process::ExitCode;

use aula::Result;
use aula::data::synthetic::noisy_cubic;
use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, rounded, significant};

use problem::{Problem, errors_chart, mean};

/// The learning curves go on to this many times the rows.
const MORE_ROWS: usize = 10;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    // With 19 rows and this much noise, degree 12 strays far from the truth on nine seeds in ten. With 40 rows it seldom does.
    Example::new(env!("CARGO_MANIFEST_DIR"), "bias_variance", teach)
        .count("rows", 19, 19..=500)
        .number("noise", 2.0, 0.1..=10.0)
        .count("degree", 12, 4..=13)
        .count("seed", 42, 0..=u32::MAX)
        .own_data(DataShape::Quantity(1..=1))
}

// ANCHOR: fit
fn polynomial(degree: usize) -> impl Learner<Target = f64> {
    let powers = (StandardScaler::new(), PolynomialFeatures::new(degree));
    Pipeline::new(powers, LinearRegression::new())
}
// ANCHOR_END

type ScaledPowers = (StandardScaler, PolynomialFeatures, StandardScaler);

// ANCHOR: ridge
fn penalised(degree: usize, lambda: f64) -> Pipeline<ScaledPowers, Ridge> {
    // The powers are scaled too, so that one penalty weighs on them all alike.
    let powers = (
        StandardScaler::new(),
        PolynomialFeatures::new(degree),
        StandardScaler::new(),
    );
    Pipeline::new(powers, Ridge::new().lambda(lambda))
}
// ANCHOR_END

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let rows = settings.count("rows")?;
    let noise = settings.number("noise")?;
    let seed = settings.count("seed")? as u32;
    let highest = settings.count("degree")?;
    let (points, more_points) = match settings.quantities() {
        Some(table) => (
            table.select_rows(&Vec::from_iter(0..rows.min(table.n_rows())))?,
            table,
        ),
        None => (
            noisy_cubic(rows, noise, seed)?,
            noisy_cubic(MORE_ROWS * rows, noise, seed)?,
        ),
    };
    // ANCHOR: degree
    let folds = KFold::new(5).shuffle(42);
    let by_degree = validation_curve(1..=highest, polynomial, &points, folds, Metric::rmse())?;
    // ANCHOR_END
    // A table's noise is unknown, so the best that any degree does on all of it stands in.
    let reference = if settings.has_own_data() {
        let curve = validation_curve(1..=highest, polynomial, &more_points, folds, Metric::rmse())?;
        mean(&curve.validation[curve.best().unwrap_or(0)])
    } else {
        noise
    };
    let baseline = cross_validate(&MeanBaseline::new(), &points, folds, Metric::rmse())?;
    let problem = Problem {
        points,
        folds,
        highest,
        reference,
        is_cubic: !settings.has_own_data(),
    };
    lesson.set("n", problem.points.n_rows());
    lesson.set("reference", significant(reference, 3));
    lesson.set("baseline", significant(baseline.mean(), 3));
    lesson.begin("reference")?;

    the_fits(lesson, &problem)?;
    the_degree(lesson, &problem, &by_degree)?;
    the_diagnosis(lesson, &problem, &by_degree)?;
    the_penalty(lesson, &problem)?;
    the_weights(lesson, &problem)?;
    the_learning_curves(lesson, &problem, &more_points)?;
    lesson.begin("remedies")?;
    lesson.word_table("remedies")?;
    lesson.say("remedies")?;
    lesson.cover("error-by-degree");
    Ok(())
}

fn the_fits(lesson: &mut Lesson, problem: &Problem) -> Result<()> {
    let mut panels = Vec::new();
    for degree in [1, 3, problem.highest] {
        lesson.set("at", degree);
        let chart = problem.chart(lesson, polynomial(degree))?;
        panels.push(chart.title(lesson.words("degree-title")?).size(340, 340));
    }
    let points = &problem.points;
    let predicted = polynomial(1).fit(points)?.predict(points)?;
    lesson.set("y", significant(points.target()[0], 4));
    lesson.set("predicted", significant(predicted[0], 4));
    lesson.set(
        "square",
        significant((points.target()[0] - predicted[0]).powi(2), 2),
    );
    lesson.set(
        "line_rmse",
        significant(metrics::rmse(points, &predicted)?, 3),
    );
    lesson.begin("fits")?;
    lesson.plot("three-fits", panels)?;
    lesson.code("fit")
}

fn the_degree(lesson: &mut Lesson, problem: &Problem, curve: &ValidationCurve) -> Result<()> {
    let best = curve.best().unwrap_or(0);
    lesson.set("best_degree", best + 1);
    lesson.set("best_is_highest", best + 1 == problem.highest);
    lesson.set("best_error", significant(curve.validation[best].mean(), 3));
    lesson.begin("degree")?;
    let stops = [1, 2, 3, 5, 7, 9]
        .into_iter()
        .filter(|&degree| degree < problem.highest);
    let stops = stops
        .chain([best + 1, problem.highest])
        .map(|degree| degree as f64);
    lesson.slider("fit-by-degree", stops, 3.0, |lesson, degree| {
        let degree = degree as usize;
        lesson.set(
            "training",
            significant(curve.training[degree - 1].mean(), 3),
        );
        lesson.set(
            "validation",
            significant(curve.validation[degree - 1].mean(), 3),
        );
        problem.chart(lesson, polynomial(degree))
    })?;
    let chart = errors_chart(lesson, &curve.values, &curve.training, &curve.validation)?;
    lesson.plot("error-by-degree", problem.with_reference(lesson, chart)?)?;
    lesson.code("degree")
}

fn the_diagnosis(
    lesson: &mut Lesson,
    problem: &Problem,
    by_degree: &ValidationCurve,
) -> Result<()> {
    // The errors are rounded first, so that the table's differences can be checked by eye.
    let decimals = (2.0 - problem.reference.log10().floor()).clamp(0.0, 10.0) as usize;
    let scale = 10f64.powi(decimals as i32);
    let shown = |error: f64| (error * scale).round() / scale;
    let reference = shown(problem.reference);
    let mut rows = Vec::new();
    for degree in [1, 3, problem.highest] {
        let training = shown(mean(&by_degree.training[degree - 1]));
        let validation = shown(mean(&by_degree.validation[degree - 1]));
        // ANCHOR: diagnosis
        let bias = training - reference;
        let variance = validation - training;
        let is_high = |gap: f64| gap > reference / 3.0;
        // ANCHOR_END
        let verdict = lesson.words(match (is_high(bias), is_high(variance)) {
            (false, false) => "verdict-good",
            (true, false) => "verdict-bias",
            (false, true) => "verdict-variance",
            (true, true) => "verdict-both",
        })?;
        let errors = [training, validation, bias, variance];
        let [training, validation, bias, variance] = errors.map(|error| rounded(error, decimals));
        rows.push((degree, training, validation, bias, variance, verdict));
    }
    lesson.begin("diagnosis")?;
    lesson.word_table("symptoms")?;
    lesson.tabulate("diagnoses", rows)?;
    lesson.say("diagnosis")?;
    lesson.code("diagnosis")
}

fn the_penalty(lesson: &mut Lesson, problem: &Problem) -> Result<()> {
    let Problem {
        points,
        folds,
        highest,
        ..
    } = problem;
    // ANCHOR: ridge
    let lambdas = log_space(1e-8, 1e2, 11);
    let learner = |lambda| penalised(*highest, lambda);
    let curve = validation_curve(lambdas, learner, points, *folds, Metric::rmse())?;
    // ANCHOR_END
    let best = curve.best().unwrap_or(0);
    let best_lambda = curve.values[best];
    lesson.set("best_lambda", significant(best_lambda, 3));
    lesson.set(
        "best_lambda_error",
        significant(curve.validation[best].mean(), 3),
    );
    lesson.set("n_train", problem.n_train());
    lesson.set(
        "alpha",
        significant(best_lambda * problem.n_train() as f64, 3),
    );
    lesson.begin("penalty")?;
    let at_lambda = |lambda: f64| curve.values.partition_point(|&value| value < lambda);
    // The lecture's own best value, 1, is the ninth.
    let stops = [0, 2, 4, 6, best, 10].map(|position| curve.values[position]);
    lesson.slider("fit-by-lambda", stops, curve.values[8], |lesson, lambda| {
        lesson.set(
            "training",
            significant(curve.training[at_lambda(lambda)].mean(), 3),
        );
        lesson.set(
            "validation",
            significant(curve.validation[at_lambda(lambda)].mean(), 3),
        );
        problem.chart(lesson, learner(lambda))
    })?;
    let chart = errors_chart(lesson, &curve.values, &curve.training, &curve.validation)?;
    lesson.plot(
        "error-by-lambda",
        problem.with_reference(lesson, chart.log_x())?,
    )?;
    lesson.code("ridge")
}

fn the_weights(lesson: &mut Lesson, problem: &Problem) -> Result<()> {
    // ANCHOR: weights
    let lambdas = log_space(1e-4, 1e2, 49);
    let fit = |&lambda: &f64| penalised(problem.highest, lambda).fit(&problem.points);
    let models = lambdas.iter().map(fit).collect::<Result<Vec<_>>>()?;
    // ANCHOR_END
    let weights = |power: usize| {
        models
            .iter()
            .map(move |model| model.model().weights()[power])
    };
    let mut chart = Chart::new("").size(680, 380).log_x();
    for (power, name) in ["x", "x²", "x³"].into_iter().enumerate() {
        chart = chart.line(name, &lambdas, weights(power));
    }
    let mut label = lesson.words("chart-weights-by-lambda.higher")?;
    for power in 3..problem.highest {
        // Only the first of them has an entry in the legend.
        let label = std::mem::take(&mut label);
        chart = chart
            .line(label, &lambdas, weights(power))
            .colour(Colour::Grey)
            .thin();
    }
    lesson.begin("weights")?;
    lesson.plot("weights-by-lambda", chart)?;
    lesson.code("weights")
}

fn the_learning_curves(
    lesson: &mut Lesson,
    problem: &Problem,
    points: &Dataset<f64>,
) -> Result<()> {
    let most = points.n_rows() * 4 / 5;
    let fewest = problem.n_train().min(most / 2);
    let sizes: Vec<usize> = (log_space(fewest as f64, most as f64, 7).into_iter())
        .map(|size| size.round() as usize)
        .collect();
    let folds = problem.folds;
    let mut panels = Vec::new();
    for (name, degree) in [("stiff", 1), ("supple", problem.highest)] {
        // ANCHOR: learning
        let curve = learning_curve_at(&polynomial(degree), points, folds, Metric::rmse(), &sizes)?;
        // ANCHOR_END
        let last = curve.sizes.len() - 1;
        let gap =
            |at: usize| significant(mean(&curve.validation[at]) - mean(&curve.training[at]), 3);
        lesson.set(&format!("{name}_first_gap"), gap(0));
        lesson.set(&format!("{name}_last_gap"), gap(last));
        lesson.set(
            &format!("{name}_end"),
            significant(curve.validation[last].mean(), 3),
        );
        lesson.set("at", degree);
        let sizes: Vec<f64> = curve.sizes.iter().map(|&size| size as f64).collect();
        let chart = errors_chart(lesson, &sizes, &curve.training, &curve.validation)?;
        let baseline = cross_validate(&MeanBaseline::new(), points, folds, Metric::rmse())?;
        let chart = chart.horizontal_line(lesson.words("legend-baseline")?, mean(&baseline));
        let chart = problem.with_reference(lesson, chart.dotted())?;
        panels.push(chart.title(lesson.words("degree-title")?).size(460, 380));
    }
    lesson.set("fewest", fewest);
    lesson.set("most", most);
    lesson.begin("learning-curves")?;
    lesson.plot("learning-curves", panels)?;
    lesson.code("learning")
}
