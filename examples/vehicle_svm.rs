//! A support vector machine on two features: who owns a vehicle, by income and age?
//!
//! The lesson's text is in `text/vehicle_svm/`.

#[path = "vehicle_svm/plane.rs"]
mod plane;
mod shared;

use std::process::ExitCode;

use aula::Result;
use aula::linfa::Linfa;
use aula::ndarray::Axis;
use aula::prelude::*;
use aula::report::{
    DataShape, Example, Lesson, LessonCell, Settings, figure, rounded, significant,
};

use plane::{Plane, rows_of};

/// The model that the slides print for their sample of 30.
const PRINTED: Plane = Plane {
    w: [0.410, 0.624],
    b: -52.0,
};

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "vehicle_svm", teach)
        .count("train", 200, 10..=700)
        .number("c", 1.0, 0.0001..=1000.0)
        .count("degree", 2, 2..=5)
        .own_data(DataShape::TwoClasses(2..=2))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let customers = settings.classes().unwrap_or_else(data::vehicle);
    let (train, test) = settings.split("train", &customers)?;
    let c = settings.number("c")?;
    // ANCHOR: fit
    let model = LinearSvm::new().c(c).fit(&train)?;
    let support = model.support_rows(&train)?;
    // ANCHOR_END
    let fitted = Plane::of(&model)?;
    lesson.set("n", train.n_rows());
    lesson.set("n_test", test.n_rows());

    let (sample, first_model) = if settings.has_own_data() {
        (train.clone(), fitted)
    } else {
        (data::synthetic::vehicle(30)?, PRINTED)
    };
    the_data(lesson, &sample)?;
    the_hypothesis(lesson, &train)?;
    the_margin(lesson, &sample, first_model)?;
    the_cost(lesson, &train, c)?;
    the_descent(lesson, &train, c, fitted)?;

    lesson.set("n_support", support.len());
    lesson.set("n_others", train.n_rows() - support.len());
    lesson.begin("support")?;
    let chart = plots::margins(&model, &train);
    lesson.plot(
        "boundary",
        chart.ring_rows(lesson.words("support-vectors")?, &train, &support),
    )?;
    the_solvers(lesson, &train, settings, fitted)?;
    lesson.code("fit")?;

    the_test(lesson, &test, &model)?;
    a_curved_boundary(lesson, &train, &test, settings, &model)?;

    let sizes = shared::training_sizes(&customers);
    // ANCHOR: learning-curve
    let folds = StratifiedKFold::new(5).shuffle(42).repeats(4);
    let learner = LinearSvm::new().c(c);
    let curve = learning_curve_at(&learner, &customers, folds, Metric::accuracy(), &sizes)?;
    // ANCHOR_END
    shared::learning_curve(lesson, &curve)?;
    lesson.code("learning-curve")?;
    lesson.cover("boundary");
    Ok(())
}

fn the_data(lesson: &mut Lesson, sample: &Dataset<Class>) -> Result<()> {
    let spreads = sample.values().std_axis(Axis(0), 0.0);
    lesson.set(
        "similar",
        (1.0 / 3.0..3.0).contains(&(spreads[0] / spreads[1])),
    );
    lesson.begin("data")?;
    let rows = rows_of(sample);
    let row = |row: usize| {
        let number = sample.origin(row) + 1;
        let income = figure(format!("sample_income_{number}"), rows[row].x[0]).decimals(2);
        let age = figure(format!("sample_age_{number}"), rows[row].x[1]).decimals(1);
        (number, income, age, rows[row].sign > 0.0)
    };
    lesson.tabulate("sample", (0..5).map(row))?;
    lesson.plot("data", plots::classes(sample).size(680, 400))
}

fn the_hypothesis(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    // ANCHOR: logistic
    let logistic = LogisticRegression::new().fit(train)?;
    let chart = plots::probability_surface(&logistic, train, "yes");
    // ANCHOR_END
    let plane = Plane::new(logistic.weights()?, logistic.intercept()?);
    let x = rows_of(train)[0].x;
    set_worked_row(lesson, train.origin(0) + 1, x, plane);
    lesson.set("h", rounded(hypotheses::logistic(plane.z(x)), 3));
    lesson.begin("hypothesis")?;
    lesson.plot("probability-surface", chart)?;
    lesson.code("logistic")
}

/// Fills the slots of the formula that works out z for one row.
fn set_worked_row(lesson: &mut Lesson, number: usize, x: [f64; 2], plane: Plane) {
    lesson.set("row", number);
    lesson.set("x1", significant(x[0], 4));
    lesson.set("x2", significant(x[1], 4));
    lesson.set("w1", significant(plane.w[0], 4));
    lesson.set("w2", significant(plane.w[1], 4));
    lesson.set("b", significant(plane.b, 4));
    lesson.set("z", rounded(plane.z(x), 2));
}

fn the_margin(lesson: &mut Lesson, sample: &Dataset<Class>, plane: Plane) -> Result<()> {
    set_worked_row(lesson, sample.origin(0) + 1, rows_of(sample)[0].x, plane);
    lesson.set("first_norm", significant(plane.norm(), 3));
    lesson.set("first_margin", significant(1.0 / plane.norm(), 3));
    lesson.begin("margin")?;
    lesson.plot("lecture-boundary", plane.chart(lesson, sample)?)?;
    let norm = figure("lecture_weight_norm", plane.norm()).decimals(3);
    lesson.tabulate("norm", [vec![norm], vec![rounded(1.0 / plane.norm(), 3)]])?;
    lesson.code("plane")
}

fn the_cost(lesson: &mut Lesson, train: &Dataset<Class>, c: f64) -> Result<()> {
    let n = train.n_rows() as f64;
    lesson.set("lambda", significant(1.0 / (2.0 * n * c), 3));
    lesson.set("c_for_more_rows", significant(c / 4.0, 3));
    lesson.begin("cost")?;
    let stops = [0.0001, 0.001, 0.01, 1.0, 100.0];
    lesson.slider("margin-by-c", stops, c, |lesson, c| {
        // ANCHOR: cost
        let model = LinearSvm::new().c(c).fit(train)?;
        let lambda = 1.0 / (2.0 * n * c);
        // ANCHOR_END
        let plane = Plane::of(&model)?;
        lesson.set("lambda_at", significant(lambda, 3));
        lesson.set("margin", significant(1.0 / plane.norm(), 3));
        lesson.set("support_at", model.support_rows(train)?.len());
        plane.chart(lesson, train)
    })?;
    lesson.code("cost")
}

fn the_descent(lesson: &mut Lesson, train: &Dataset<Class>, c: f64, exact: Plane) -> Result<()> {
    // ANCHOR: descent
    let descent = GradientDescent::new(1.0)
        .iterations(1000)
        .start(0.0, [0.0, 0.0]);
    let model = LinearSvm::new().c(c).gradient_descent(descent).fit(train)?;
    // ANCHOR_END
    let path: Vec<Plane> = (model.path().iter())
        .map(|step| Plane::new(step.weights(), step.intercept()))
        .collect();
    let rows = rows_of(train);
    let n = rows.len() as f64;
    let cost = |plane: Plane| plane.total_loss(&rows) / n + plane.norm().powi(2) / (2.0 * n * c);
    let steps = path.len() - 1;
    lesson.set("steps", steps);
    lesson.set("end_cost", rounded(cost(path[steps]), 5));
    lesson.set("least_cost", rounded(cost(exact), 5));
    lesson.begin("descent")?;
    let last = steps as f64;
    let stops = [1.0, 2.0, 5.0, 20.0].map(|step| last.min(step));
    lesson.slider("steps", stops, last, |lesson, step| {
        let plane = path[step as usize];
        lesson.set("step_cost", rounded(cost(plane), 5));
        lesson.set("step_margin", significant(1.0 / plane.norm(), 3));
        plane.chart(lesson, train)
    })?;
    lesson.code("descent")?;

    // A map has room for two weights. The intercept follows them, so that z at the mean row stays as it ends.
    let mean = [0, 1].map(|column| train.values().column(column).sum() / n);
    let z_at_mean = path[steps].z(mean);
    let cost_at = |w1: f64, w2: f64| {
        let b = z_at_mean - w1 * mean[0] - w2 * mean[1];
        cost(Plane { w: [w1, w2], b })
    };
    let weights: Vec<[f64; 2]> = path.iter().map(|plane| plane.w).collect();
    lesson.begin("contours")?;
    let chart = shared::descent_chart(lesson, cost_at, &weights, None)?;
    lesson.plot("cost-contours", chart)
}

fn the_solvers(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    settings: &Settings,
    fitted: Plane,
) -> Result<()> {
    const FIGURES: [&str; 5] = [
        "fitted_income_weight",
        "fitted_age_weight",
        "fitted_intercept",
        "fitted_margin",
        "fitted_objective",
    ];
    let c = settings.number("c")?;
    let rows = rows_of(train);
    let described = |plane: Plane| {
        let objective = 0.5 * plane.norm().powi(2) + c * plane.total_loss(&rows);
        [
            plane.w[0],
            plane.w[1],
            plane.b,
            1.0 / plane.norm(),
            objective,
        ]
    };
    let cell = |(name, value): (&str, f64)| vec![figure(name, value).decimals(4)];
    let mut table: Vec<Vec<LessonCell>> = FIGURES
        .into_iter()
        .zip(described(fitted))
        .map(cell)
        .collect();
    // On other data, or with a large C, linfa's solver can take minutes.
    if settings.are_usual() {
        let model = Linfa::linear_svm(c).fit(train)?;
        let weights = model.weights().expect("a linear SVM has weights");
        let by_linfa = Plane {
            w: [weights[0], weights[1]],
            b: model.intercept(),
        };
        for (row, value) in table.iter_mut().zip(described(by_linfa)) {
            row.push(rounded(value, 4));
        }
    }
    lesson.tabulate("solvers", table)
}

fn the_test(lesson: &mut Lesson, test: &Dataset<Class>, model: &LinearSvmModel) -> Result<()> {
    // ANCHOR: test
    let predicted = model.predict(test)?;
    let matrix = ConfusionMatrix::new(test, &predicted)?;
    // ANCHOR_END
    let rows = rows_of(test);
    let truth = test.target().indicator("yes")?;
    let answers = predicted.indicator("yes")?;
    let errors: Vec<usize> = (0..rows.len())
        .filter(|&row| truth[row] != answers[row])
        .collect();
    let plane = Plane::of(model)?;
    set_worked_row(lesson, test.origin(0) + 1, rows[0].x, plane);
    lesson.set("says_yes", answers[0] == 1.0);
    lesson.set(
        "distance",
        significant(plane.z(rows[0].x).abs() / plane.norm(), 3),
    );
    lesson.set("trade", significant(-plane.w[0] / plane.w[1], 3));
    lesson.set("n_errors", errors.len());
    lesson.begin("test")?;
    let row = |row: usize| {
        let number = test.origin(row) + 1;
        let named = |name: &str, value: f64| figure(format!("{name}_{number}"), value);
        let income = named("income", rows[row].x[0]).decimals(2);
        let age = named("age", rows[row].x[1]).decimals(1);
        (
            number,
            income,
            age,
            rounded(truth[row], 0),
            named("predicted", answers[row]).decimals(0),
        )
    };
    lesson.tabulate("predictions", (0..5).map(row))?;
    let chart = plane
        .chart(lesson, test)?
        .ring_rows(lesson.words("errors")?, test, &errors);
    lesson.plot("test-errors", chart)?;

    lesson.begin("matrix")?;
    shared::confusion_matrix(lesson, &matrix)?;
    lesson.code("test")?;
    let rates = matrix.rates("yes")?;
    shared::rates(lesson, None, rates)?;

    // ANCHOR: roc
    let roc = RocCurve::new(test, &model.score_of(test, "yes")?, "yes")?;
    // ANCHOR_END
    lesson.set("auc", rounded(roc.auc, 3));
    lesson.begin("roc")?;
    lesson.plot(
        "roc",
        plots::roc(&roc).points("z = 0", rates.false_positive_rate(), rates.recall()),
    )?;
    lesson.code("roc")
}

fn a_curved_boundary(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    test: &Dataset<Class>,
    settings: &Settings,
    straight: &LinearSvmModel,
) -> Result<()> {
    let degree = settings.count("degree")?;
    let c = settings.number("c")?;
    // ANCHOR: curved
    let powers = (StandardScaler::new(), PolynomialFeatures::new(degree));
    let curved = Pipeline::new(powers, LinearSvm::new().c(c)).fit(train)?;
    // ANCHOR_END
    let by_straight = straight.predict(test)?;
    let by_curved = curved.predict(test)?;
    let winner = match Intervals::new()
        .mcnemar(test, &by_straight, &by_curved)?
        .winner
    {
        Winner::First => "straight",
        Winner::Second => "curved",
        _ => "neither",
    };
    lesson.set("winner", winner);
    lesson.set("n_terms", curved.model().weights()?.len());
    lesson.set(
        "curved_accuracy",
        rounded(metrics::accuracy(test, &by_curved)?, 4),
    );
    lesson.begin("curved")?;
    lesson.plot("polynomial-boundary", plots::margins(&curved, train))?;
    lesson.code("curved")
}
