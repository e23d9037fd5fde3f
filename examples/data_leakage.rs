//! How held-out rows leak into a model, how much that flatters it, and a workflow that prevents it.
//!
//! The lesson's text is in `text/data_leakage/`.

use std::process::ExitCode;

use aula::Result;
use aula::ndarray::{Array1, Axis};
use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, rounded, significant};

/// How often the choice of a degree is repeated, and how many tables of noise are made.
const REPEATS: u32 = 200;
const NOISE_TABLES: u32 = 30;
/// The standard deviation of the noise around the cubic.
const NOISE: f64 = 2.0;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "data_leakage", teach)
        .count("degrees", 10, 2..=12)
        .count("columns", 1000, 20..=2000)
        .count("keep", 20, 1..=20)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::TwoClasses(1..=100))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let tumours = settings.classes().unwrap_or_else(data::breast_cancer);
    let degrees = settings.count("degrees")?;
    let seed = settings.count("seed")? as u32;
    three_parts(lesson, &tumours, seed)?;
    choosing_on_the_test(lesson, degrees, seed)?;
    scaling_first(lesson, &tumours, seed)?;
    selecting_first(
        lesson,
        settings.count("columns")?,
        settings.count("keep")?,
        seed,
    )?;
    the_workflow(lesson, degrees, seed)?;
    lesson.cover("selection-optimism");
    Ok(())
}

fn polynomial(degree: usize) -> Pipeline<PolynomialFeatures, LinearRegression> {
    Pipeline::new(PolynomialFeatures::new(degree), LinearRegression::new())
}

fn three_parts(lesson: &mut Lesson, tumours: &Dataset<Class>, seed: u32) -> Result<()> {
    // ANCHOR: split
    let (train, validation, test) = train_validation_test_split(tumours, 0.2, 0.2, seed)?;
    // ANCHOR_END
    lesson.set("n", tumours.n_rows());
    lesson.set("n_train", train.n_rows());
    lesson.set("n_validation", validation.n_rows());
    lesson.set("n_test", test.n_rows());
    lesson.begin("parts")?;
    lesson.word_table("parts")?;
    let chart = plots::split([
        (lesson.words("training")?.as_str(), train.n_rows()),
        (lesson.words("validation")?.as_str(), validation.n_rows()),
        (lesson.words("test")?.as_str(), test.n_rows()),
    ]);
    lesson.plot("three-way-split", chart)?;
    lesson.code("split")
}

/// A polynomial that was chosen on some rows, with its error on the test rows and on new ones.
struct Choice {
    degree: usize,
    reported_error: f64,
    true_error: f64,
}

/// Fits each degree to a new sample, and chooses one on its validation rows and one on its test rows.
fn choose_degrees(degrees: usize, seed: u32, new_rows: &Dataset<f64>) -> Result<[Choice; 2]> {
    let points = data::synthetic::noisy_cubic(100, NOISE, seed)?;
    let (train, validation, test) = train_validation_test_split(&points, 0.2, 0.2, seed)?;
    let mut models = Vec::new();
    for degree in 1..=degrees {
        models.push(polynomial(degree).fit(&train)?);
    }
    // ANCHOR: choose
    let error =
        |degree: usize, rows: &Dataset<f64>| metrics::mae(rows, &models[degree - 1].predict(rows)?);
    let choose_on = |rows: &Dataset<f64>| -> Result<Choice> {
        let mut degree = 1;
        let mut least = f64::INFINITY;
        for candidate in 1..=degrees {
            let candidate_error = error(candidate, rows)?;
            if candidate_error < least {
                degree = candidate;
                least = candidate_error;
            }
        }
        Ok(Choice {
            degree,
            reported_error: error(degree, &test)?,
            true_error: error(degree, new_rows)?,
        })
    };
    Ok([choose_on(&validation)?, choose_on(&test)?])
    // ANCHOR_END
}

fn choosing_on_the_test(lesson: &mut Lesson, degrees: usize, seed: u32) -> Result<()> {
    let mut by_validation = Vec::new();
    let mut by_test = Vec::new();
    for repeat in 0..REPEATS {
        let new_rows = data::synthetic::noisy_cubic(500, NOISE, seed + REPEATS + repeat)?;
        let [fair, leaky] = choose_degrees(degrees, seed + repeat, &new_rows)?;
        by_validation.push(fair.true_error - fair.reported_error);
        by_test.push(leaky.true_error - leaky.reported_error);
        if repeat == 0 {
            lesson.set("first_degree", leaky.degree);
            lesson.set("first_reported", rounded(leaky.reported_error, 2));
            lesson.set("first_true", rounded(leaky.true_error, 2));
            // From the errors as they are shown, so that the subtraction can be checked.
            let shown = (100.0 * leaky.true_error).round() - (100.0 * leaky.reported_error).round();
            lesson.set("first_optimism", rounded(shown / 100.0, 2));
        }
    }
    let fair = Intervals::new().mean(&by_validation)?;
    let leaky = Intervals::new().mean(&by_test)?;
    let holds_zero = |(low, high): (f64, f64)| low <= 0.0 && 0.0 <= high;
    lesson.set("repeats", REPEATS as usize);
    lesson.set(
        "validation_is_fair",
        fair.interval().is_some_and(holds_zero),
    );
    lesson.set(
        "test_flatters",
        leaky.interval().is_some_and(|(low, _)| low > 0.0),
    );
    lesson.begin("choosing")?;

    let estimates = [
        (lesson.words("on-validation")?, fair),
        (lesson.words("on-test")?, leaky),
    ];
    let chart = plots::intervals("", estimates).size(680, 270);
    lesson.plot(
        "test-optimism",
        chart.vertical_line(lesson.words("honest-report")?, 0.0),
    )?;
    lesson.code("choose")
}

fn scaling_first(lesson: &mut Lesson, tumours: &Dataset<Class>, seed: u32) -> Result<()> {
    // ANCHOR: scaling-leak
    let (_, scaled) = StandardScaler::new().fit_transform(tumours)?;
    let (train, test) = stratified_split(&tumours.with_features(scaled)?, 0.2, seed)?;
    let leaky = LogisticRegression::new().fit(&train)?;
    // ANCHOR_END
    let by_leaky = leaky.predictions(test.features())?;
    // ANCHOR: scaling
    let (train, test) = stratified_split(tumours, 0.2, seed)?;
    let honest = Pipeline::new(StandardScaler::new(), LogisticRegression::new()).fit(&train)?;
    // ANCHOR_END
    let by_honest = honest.predictions(test.features())?;

    let x = test.values()[[0, 0]];
    lesson.set("x", significant(x, 4));
    for (name, rows) in [("all", tumours), ("train", &train)] {
        let values = rows.values();
        let mean = values.column(0).sum() / rows.n_rows() as f64;
        let sd = values.column(0).std(0.0);
        lesson.set(&format!("mean_{name}"), significant(mean, 4));
        lesson.set(&format!("sd_{name}"), significant(sd, 4));
        lesson.set(&format!("z_{name}"), rounded((x - mean) / sd, 3));
    }
    lesson.begin("scaling")?;
    lesson.plot("scaling", shifts_of_the_means(tumours, &train))?;

    let mut rows = Vec::new();
    for predictions in [by_leaky, by_honest] {
        let accuracy = Metric::accuracy().score(&test, &predictions)?;
        rows.push((accuracy, Metric::log_loss().score(&test, &predictions)?));
    }
    lesson.tabulate("scaling", rows)?;
    lesson.say("scaling-leak")?;
    lesson.code("scaling-leak")?;
    lesson.say("scaling-fix")?;
    lesson.code("scaling")
}

/// How far the test rows move each feature's mean, in standard deviations.
fn shifts_of_the_means(all: &Dataset<Class>, train: &Dataset<Class>) -> Chart {
    let means = |rows: &Dataset<Class>| rows.values().sum_axis(Axis(0)) / rows.n_rows() as f64;
    let shifts = (means(all) - means(train)) / all.values().std_axis(Axis(0), 0.0);
    let numbers = (1..=all.n_columns()).map(|number| number as f64);
    Chart::new("").size(680, 300).bars("", numbers, shifts)
}

fn selecting_first(lesson: &mut Lesson, columns: usize, keep: usize, seed: u32) -> Result<()> {
    let mut leaky = Vec::new();
    let mut honest = Vec::new();
    for seed in seed..seed + NOISE_TABLES {
        let noise = data::synthetic::pure_noise(100, columns, seed)?;
        // ANCHOR: selection-leak
        let (_, selected) = SelectBest::new(keep).fit_transform(&noise)?;
        let (train, test) = stratified_split(&noise.with_features(selected)?, 0.5, seed)?;
        let model = LogisticRegression::new().fit(&train)?;
        // ANCHOR_END
        leaky.push(metrics::accuracy(&test, &model.predict(&test)?)?);

        // ANCHOR: selection
        let (train, test) = stratified_split(&noise, 0.5, seed)?;
        let model = Pipeline::new(SelectBest::new(keep), LogisticRegression::new()).fit(&train)?;
        // ANCHOR_END
        honest.push(metrics::accuracy(&test, &model.predict(&test)?)?);
    }
    let leaky = Array1::from(leaky);
    let honest = Array1::from(honest);
    lesson.set("tables", NOISE_TABLES as usize);
    lesson.set("first_right", rounded(50.0 * leaky[0], 0));
    lesson.set("first_leaky", rounded(leaky[0], 2));
    lesson.set("leaky_mean", rounded(leaky.mean(), 2));
    lesson.set("honest_mean", rounded(honest.mean(), 2));
    lesson.set("selects", keep < columns);
    lesson.set("by_chance", significant(0.05 * columns as f64, 3));
    lesson.begin("selecting")?;

    let ways = [
        (lesson.words("after-split")?, honest),
        (lesson.words("before-split")?, leaky),
    ];
    let chart = plots::histograms(ways).vertical_line(lesson.words("coin")?, 0.5);
    lesson.plot("selection-optimism", chart)?;
    lesson.say("selection-leak")?;
    lesson.code("selection-leak")?;
    lesson.say("selection-fix")?;
    lesson.code("selection")
}

fn the_workflow(lesson: &mut Lesson, degrees: usize, seed: u32) -> Result<()> {
    let points = data::synthetic::noisy_cubic(200, NOISE, seed)?;
    // ANCHOR: workflow
    let (rest, test) = train_test_split(&points, 0.2, seed)?;
    let folds = KFold::new(5).shuffle(seed);
    let search = GridSearch::new(1..=degrees, polynomial, Metric::rmse()).folds(folds);
    let model = search.fit(&rest)?;
    let test_error = metrics::rmse(&test, &model.predict(&test)?)?;
    // ANCHOR_END
    lesson.set("n_held", test.n_rows());
    lesson.set("n_rest", rest.n_rows());
    lesson.set("chosen", model.setting()[0] as usize);
    lesson.set("chosen_error", rounded(model.chosen_scores().mean(), 2));
    lesson.set("test_error", rounded(test_error, 2));
    lesson.set("noise", significant(NOISE, 3));
    lesson.set("fits", 5 * degrees + 1);
    lesson.begin("workflow")?;
    let curve = validation_curve(1..=degrees, polynomial, &rest, folds, Metric::rmse())?;
    lesson.plot(
        "workflow",
        plots::validation_curve(&curve, "").size(680, 380),
    )?;
    lesson.code("workflow")
}
