//! Measuring a regression: cross-validation, MAE, RMSE, and R² with its trap.
//!
//! The lesson's text is in `text/diabetes_regression/`.

use std::process::ExitCode;

use aula::Result;
use aula::linfa::{Linfa, linear};
use aula::ndarray::Array1;
use aula::plots::{Chart, Marker};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, figure, rounded, significant};

const NOISE_COLUMNS: [usize; 6] = [0, 25, 50, 100, 150, 200];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "diabetes_regression", teach)
        .count("folds", 5, 2..=10)
        .number("test", 0.2, 0.1..=0.5)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::Quantity(1..=100))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let patients = settings.quantities().unwrap_or_else(data::diabetes);
    let test_share = settings.number("test")?;
    let seed = settings.count("seed")? as u32;
    // ANCHOR: fit
    let (train, test) = train_test_split(&patients, test_share, seed)?;
    let learner = Pipeline::new(StandardScaler::new(), LinearRegression::new());
    let model = learner.fit(&train)?;
    let predicted = model.predict(&test)?;
    // ANCHOR_END
    lesson.set("n_train", train.n_rows());
    lesson.set("m", test.n_rows());

    the_data(lesson, &patients)?;
    cross_validation(lesson, &learner, &train, settings.count("folds")?, seed)?;
    mae_and_rmse(lesson, &test, &predicted)?;
    one_outlier(lesson, &test, &predicted)?;
    r2(lesson, &test, &predicted)?;
    against_a_baseline(lesson, &model, &train, &test)?;
    the_trap_in_r2(lesson, &patients, test_share, seed)?;
    lesson.cover("predicted-against-actual");
    Ok(())
}

fn the_data(lesson: &mut Lesson, patients: &Dataset<f64>) -> Result<()> {
    let target = patients.target();
    lesson.set("n", patients.n_rows());
    lesson.set("features", patients.n_columns());
    lesson.begin("data")?;
    let row = (
        figure("target_min", target.iter().copied().reduce(f64::min)).decimals(1),
        rounded(target.mean(), 1),
        figure("target_max", target.iter().copied().reduce(f64::max)).decimals(1),
    );
    lesson.tabulate("target", [row])?;
    lesson.code("fit")
}

fn cross_validation(
    lesson: &mut Lesson,
    learner: &impl Learner<Target = f64>,
    train: &Dataset<f64>,
    k: usize,
    seed: u32,
) -> Result<()> {
    lesson.begin("folds")?;
    lesson.slider("folds", [2.0, 3.0, 5.0, 10.0], k as f64, |lesson, k| {
        let folds = KFold::new(k as usize).shuffle(seed).split(train)?;
        let errors = cross_validate(learner, train, &folds, Metric::rmse())?;
        lesson.set("fold_train", folds[0].n_train());
        lesson.set("fold_validation", folds[0].test().len());
        lesson.set("mean_at", significant(errors.mean(), 3));
        Ok(plots::folds(&folds).size(680, 340))
    })?;

    // ANCHOR: folds
    let folds = KFold::new(k).shuffle(seed);
    let errors = cross_validate(learner, train, folds, Metric::rmse())?;
    let mean = errors.mean();
    let sd = errors.sd();
    // ANCHOR_END
    let scores = || errors.scores().iter().flatten().copied();
    lesson.set("fold_sum", significant(scores().sum::<f64>(), 4));
    lesson.set("fold_least", significant(scores().reduce(f64::min), 3));
    lesson.set("fold_most", significant(scores().reduce(f64::max), 3));
    lesson.set("fold_mean", significant(mean, 3));
    lesson.set("fold_sd", significant(sd, 2));
    lesson.set("leave_one_out", train.n_rows() - 1);
    lesson.begin("fold-errors")?;
    lesson.plot(
        "error-by-fold",
        plots::scores_by_fold(&errors).size(680, 340),
    )?;

    let cell = |name: &str, error| figure(format!("fold_rmse_{name}"), error).decimals(2);
    let mut rows = Vec::new();
    for (number, &error) in (1..).zip(errors.scores()) {
        rows.push((number.to_string(), cell(&number.to_string(), error)));
    }
    rows.push((lesson.words("mean")?, cell("mean", mean)));
    rows.push((lesson.words("sd")?, cell("sd", sd)));
    lesson.tabulate("folds", rows)?;
    lesson.code("folds")
}

fn mae_and_rmse(lesson: &mut Lesson, test: &Dataset<f64>, predicted: &Array1<f64>) -> Result<()> {
    // ANCHOR: errors
    let errors = test.target() - predicted;
    let mae = metrics::mae(test, predicted)?;
    let mse = metrics::mse(test, predicted)?;
    let rmse = metrics::rmse(test, predicted)?;
    // ANCHOR_END
    lesson.set("absolute_sum", significant(errors.abs().sum(), 5));
    lesson.set("squared_sum", significant(errors.pow2().sum(), 5));
    lesson.set("mae", significant(mae, 4));
    lesson.set("mse", significant(mse, 4));
    lesson.set("rmse", significant(rmse, 4));
    lesson.set("ratio", rounded(rmse / mae, 2));
    lesson.set("has_outliers", rmse > 1.5 * mae);
    lesson.set("mae_tenfold", significant(10.0 * mae, 4));
    lesson.set("mse_tenfold", significant(100.0 * mse, 4));
    lesson.begin("errors")?;
    let row = |row: usize| {
        let error = errors[row];
        let values = [
            test.target()[row],
            predicted[row],
            error.abs(),
            error * error,
        ];
        values.map(|value| significant(value, 4)).to_vec()
    };
    lesson.tabulate("errors", (0..test.n_rows().min(3)).map(row))?;
    lesson.say("errors-worked")?;
    lesson.plot(
        "residuals",
        plots::residuals(test, predicted).size(680, 360),
    )?;
    lesson.code("errors")
}

fn one_outlier(lesson: &mut Lesson, test: &Dataset<f64>, predicted: &Array1<f64>) -> Result<()> {
    let mae = metrics::mae(test, predicted)?;
    let errors_with_outlier = |size: f64| -> Result<[f64; 2]> {
        // ANCHOR: outlier
        let mut spoilt = predicted.clone();
        spoilt[0] = test.target()[0] + size * mae;
        Ok([metrics::mae(test, &spoilt)?, metrics::rmse(test, &spoilt)?])
        // ANCHOR_END
    };
    let [_, highest] = errors_with_outlier(40.0)?;
    // A perfect fit has no error to multiply, and its chart still needs an axis.
    let top = if highest > 0.0 { 1.15 * highest } else { 1.0 };
    lesson.begin("outlier")?;
    lesson.slider("outlier", [1.0, 5.0, 10.0, 40.0], 20.0, |lesson, size| {
        let [spoilt_mae, spoilt_rmse] = errors_with_outlier(size)?;
        lesson.set("outlier", significant(size * mae, 3));
        lesson.set("mae_at", significant(spoilt_mae, 3));
        lesson.set("rmse_at", significant(spoilt_rmse, 3));
        let chart = Chart::new("").size(460, 320).x_categories(["MAE", "RMSE"]);
        Ok(chart
            .y_range(0.0, top)
            .bars("", [0.0, 1.0], [spoilt_mae, spoilt_rmse]))
    })?;
    lesson.code("outlier")
}

fn r2(lesson: &mut Lesson, test: &Dataset<f64>, predicted: &Array1<f64>) -> Result<()> {
    // ANCHOR: r2
    let r2 = metrics::r2(test, predicted)?;
    let chart = plots::predicted_against_actual(test, predicted);
    // ANCHOR_END
    let mean = test.target().sum() / test.n_rows() as f64;
    lesson.set("test_mean", significant(mean, 4));
    lesson.set(
        "total_sum",
        significant((test.target() - mean).pow2().sum(), 5),
    );
    lesson.set("r2", rounded(r2, 4));
    lesson.set("r2_percent", rounded(r2.map(|r2| 100.0 * r2), 0));
    lesson.set("explains", r2.is_some_and(|r2| r2 > 0.0));
    lesson.set("r2_halved", rounded(r2.map(|r2| 1.0 - (1.0 - r2) / 4.0), 3));
    lesson.begin("r2")?;
    let chart = chart.horizontal_line(lesson.words("the-mean")?, mean);
    lesson.plot("predicted-against-actual", chart.dotted())?;
    lesson.code("r2")
}

fn against_a_baseline(
    lesson: &mut Lesson,
    model: &impl Model<Target = f64>,
    train: &Dataset<f64>,
    test: &Dataset<f64>,
) -> Result<()> {
    // ANCHOR: baseline
    let by_model = model.predictions(test.features())?;
    let by_baseline = MeanBaseline::new()
        .fit(train)?
        .predictions(test.features())?;
    // ANCHOR_END
    let linfa = Pipeline::new(
        StandardScaler::new(),
        Linfa::new(linear::LinearRegression::new()),
    );
    // linfa refuses columns that depend on each other. The table then says "undefined".
    let by_linfa = match linfa.fit(train) {
        Ok(model) => Some(model.predictions(test.features())?),
        Err(_) => None,
    };

    let mut rows = Vec::new();
    for metric in [Metric::mae(), Metric::mse(), Metric::rmse(), Metric::r2()] {
        let linfa_score = match &by_linfa {
            Some(predictions) => metric.score(test, predictions)?,
            None => None,
        };
        let score = figure(metric.name(), metric.score(test, &by_model)?);
        rows.push((score, linfa_score, metric.score(test, &by_baseline)?));
    }
    let baseline_mae = metrics::mae(test, by_baseline.values())?;
    lesson.set("baseline_mae", significant(baseline_mae, 4));
    lesson.set(
        "beats_baseline",
        metrics::mae(test, by_model.values())? < baseline_mae,
    );
    lesson.begin("baseline")?;
    lesson.tabulate("metrics", rows)?;
    lesson.code("baseline")
}

fn the_trap_in_r2(
    lesson: &mut Lesson,
    patients: &Dataset<f64>,
    test_share: f64,
    seed: u32,
) -> Result<()> {
    let mut on_training = Vec::new();
    let mut on_test = Vec::new();
    // ANCHOR: noise
    for count in NOISE_COLUMNS {
        let noisy = data::synthetic::with_noise_columns(patients, count, seed)?;
        let (train, test) = train_test_split(&noisy, test_share, seed)?;
        let model = LinearRegression::new().fit(&train)?;
        on_training.push(metrics::r2(&train, &model.predict(&train)?)?);
        on_test.push(metrics::r2(&test, &model.predict(&test)?)?);
    }
    // ANCHOR_END
    let last = NOISE_COLUMNS.len() - 1;
    lesson.set("noise", NOISE_COLUMNS[last]);
    lesson.set("training_r2", rounded(on_training[0], 2));
    lesson.set("noisy_training_r2", rounded(on_training[last], 2));
    lesson.set("test_r2", rounded(on_test[0], 2));
    lesson.set("noisy_test_r2", rounded(on_test[last], 2));
    lesson.begin("noise")?;

    let counts = NOISE_COLUMNS.map(|count| count as f64);
    let or_gap = |r2: Option<f64>| r2.unwrap_or(f64::NAN);
    let chart = Chart::new("")
        .size(680, 380)
        .line(
            lesson.words("training")?,
            counts,
            on_training.into_iter().map(or_gap),
        )
        .marker(Marker::Circle)
        .line(
            lesson.words("test")?,
            counts,
            on_test.into_iter().map(or_gap),
        )
        .marker(Marker::Square)
        .horizontal_line(lesson.words("the-mean")?, 0.0);
    lesson.plot("noise-columns", chart)?;
    lesson.code("noise")
}
