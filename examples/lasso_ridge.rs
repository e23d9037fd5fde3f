//! L1 against L2: ridge shrinks every weight, and the lasso sets some to exactly zero.
//!
//! The lesson's text is in `text/lasso_ridge/`.

use std::f64::consts::TAU;
use std::process::ExitCode;

use aula::ndarray::{Array1, s};
use aula::plots::{Chart, Colour, Marker, Surface};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, rounded, significant};
use aula::{Error, Result};

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "lasso_ridge", teach)
        .count("train", 100, 20..=300)
        .count("noise", 40, 1..=100)
        .number("alpha", 0.2, 0.001..=1.0)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::Quantity(2..=100))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let patients = settings.quantities().unwrap_or_else(data::diabetes);
    let n_real = patients.n_columns();
    let noise = settings.count("noise")?;
    let alpha = settings.number("alpha")?;
    let seed = settings.count("seed")? as u32;
    let noisy = data::synthetic::with_noise_columns(&patients, noise, seed)?;
    let (train, test) = settings.split("train", &noisy)?;
    let [train, test] = standardised(&train, &test)?;
    lesson.set("n", train.n_rows());
    lesson.set("m", test.n_rows());
    lesson.set("real", n_real);

    // On standardised columns, this mean is each real feature's correlation with the target.
    let products = train.target().dot(&train.values().slice(s![.., ..n_real]));
    let correlations = products / train.n_rows() as f64;
    let mut by_strength: Vec<usize> = (0..n_real).collect();
    by_strength.sort_by(|&a, &b| correlations[b].abs().total_cmp(&correlations[a].abs()));
    let strongest = by_strength[0];
    let weaker = by_strength[2.min(n_real - 1)];

    let weights = no_penalty(lesson, &train, &test, n_real)?;
    two_penalties(lesson, weights[strongest])?;
    let alone = columns(&train, &[strongest])?;
    one_feature(lesson, &alone, correlations[strongest], alpha)?;
    two_features(lesson, &columns(&train, &[strongest, weaker])?, alpha)?;
    the_paths(lesson, &train, n_real)?;
    the_choice(lesson, &train, &test, n_real, seed)?;
    lesson.cover("paths");
    Ok(())
}

/// Both parts, with the features and the target in standard deviations of the training rows.
fn standardised(train: &Dataset<f64>, test: &Dataset<f64>) -> Result<[Dataset<f64>; 2]> {
    let (scaler, _) = StandardScaler::new().fit_transform(train)?;
    let mean = train.target().sum() / train.n_rows() as f64;
    let deviation = train.target().std(0.0);
    if deviation == 0.0 {
        let cause = "the target is the same in every training row; raise --train";
        return Err(Error::InvalidData(cause.into()));
    }
    let scaled = |rows: &Dataset<f64>| {
        let rows = rows.with_features(scaler.transform(rows.features())?)?;
        rows.with_target::<f64>((rows.target() - mean) / deviation)
    };
    Ok([scaled(train)?, scaled(test)?])
}

fn columns(rows: &Dataset<f64>, positions: &[usize]) -> Result<Dataset<f64>> {
    rows.with_features(rows.features().select_columns(positions)?)
}

fn rmse(model: &LinearModel, rows: &Dataset<f64>) -> Result<f64> {
    metrics::rmse(rows, &model.predict(rows)?)
}

/// A bar for each weight. The real features come first.
fn weights_chart(lesson: &Lesson, model: &LinearModel, n_real: usize) -> Result<Chart> {
    let (real, noise) = model.weights().split_at(n_real);
    let places = |from: usize, to: usize| (from + 1..=to).map(|place| place as f64);
    let noise_places = places(n_real, n_real + noise.len());
    Ok(Chart::new("")
        .bars(lesson.words("real-features")?, places(0, n_real), real)
        .bars(lesson.words("noise-columns")?, noise_places, noise))
}

/// Shows least squares, and returns its weights.
fn no_penalty(
    lesson: &mut Lesson,
    train: &Dataset<f64>,
    test: &Dataset<f64>,
    n_real: usize,
) -> Result<Vec<f64>> {
    // ANCHOR: plain
    let model = LinearRegression::new().fit(train)?;
    // ANCHOR_END
    let y = train.target()[0];
    let predicted = model.predict(train)?[0];
    lesson.set("y", rounded(y, 2));
    lesson.set("predicted", rounded(predicted, 2));
    lesson.set("square", rounded((y - predicted).powi(2), 2));
    lesson.set("training_error", rounded(rmse(&model, train)?, 2));
    lesson.set("test_error", rounded(rmse(&model, test)?, 2));
    lesson.begin("plain")?;
    let chart = weights_chart(lesson, &model, n_real)?;
    lesson.plot("weights", chart.size(680, 340))?;
    lesson.code("plain")?;
    Ok(model.weights().to_vec())
}

fn two_penalties(lesson: &mut Lesson, weight: f64) -> Result<()> {
    // ANCHOR: penalties
    let l2 = |w: f64| w * w / 2.0;
    let l1 = |w: f64| w.abs();
    // ANCHOR_END
    lesson.set("w", rounded(weight, 3));
    lesson.set("l2", rounded(l2(weight), 3));
    lesson.set("l1", rounded(l1(weight), 3));
    lesson.begin("penalties")?;
    let chart =
        Chart::new("")
            .curve("Ridge, w² / 2", -1.5..=1.5, l2)
            .curve("Lasso, |w|", -1.5..=1.5, l1);
    lesson.plot("penalties", chart.size(680, 340))?;
    lesson.code("penalties")
}

// ANCHOR: by-hand
fn ridge_weight(r: f64, alpha: f64) -> f64 {
    r / (1.0 + alpha)
}

fn lasso_weight(r: f64, alpha: f64) -> f64 {
    r.signum() * (r.abs() - alpha).max(0.0)
}
// ANCHOR_END

fn one_feature(lesson: &mut Lesson, rows: &Dataset<f64>, r: f64, alpha: f64) -> Result<()> {
    let ridge = Ridge::new().lambda(alpha).fit(rows)?;
    let lasso = Lasso::new().alpha(alpha).fit(rows)?;
    lesson.set("strongest", rows.schema().names()[0]);
    lesson.set("r", rounded(r, 3));
    lesson.set("r_size", rounded(r.abs(), 3));
    lesson.set("ridge_w", rounded(ridge_weight(r, alpha), 3));
    lesson.set("lasso_size", rounded(lasso_weight(r, alpha).abs(), 3));
    lesson.set("weak_ridge", rounded(ridge_weight(0.15, alpha), 3));
    lesson.set("weak_lasso", rounded(lasso_weight(0.15, alpha), 3));
    lesson.begin("one")?;
    lesson.slider("shrinking", [0.05, 0.2, 0.5], alpha, |lesson, alpha| {
        Ok(Chart::new("")
            .size(560, 400)
            .curve("Ridge", -1.0..=1.0, |r| ridge_weight(r, alpha))
            .curve("Lasso", -1.0..=1.0, |r| lasso_weight(r, alpha))
            .line(lesson.words("no-penalty")?, [-1.0, 1.0], [-1.0, 1.0])
            .colour(Colour::Grey)
            .dashed())
    })?;
    let rows = [
        (ridge_weight(r, alpha), ridge.weights()[0]),
        (lasso_weight(r, alpha), lasso.weights()[0]),
    ];
    lesson.tabulate("one", rows)?;
    lesson.code("by-hand")
}

fn two_features(lesson: &mut Lesson, rows: &Dataset<f64>, alpha: f64) -> Result<()> {
    let n = rows.n_rows() as f64;
    let x = rows.values();
    let r = rows.target().dot(&x) / n;
    let gram = x.t().dot(&x) / n;
    let [r1, r2, g11, g12, g22] = [r[0], r[1], gram[[0, 0]], gram[[0, 1]], gram[[1, 1]]];
    // Half the mean squared error, multiplied out, so that the map needs no pass over the rows.
    let error = |w1: f64, w2: f64| {
        0.5 - r1 * w1 - r2 * w2 + 0.5 * (g11 * w1 * w1 + 2.0 * g12 * w1 * w2 + g22 * w2 * w2)
    };
    let free = LinearRegression::new().fit(rows)?;
    let [free1, free2] = [free.weights()[0], free.weights()[1]];
    let reach = 1.7 * free1.hypot(free2).max(0.01);
    let surface = Surface::sample(-reach..=reach, -reach..=reach, error);
    let names = rows.schema().names();
    lesson.set("weaker", names[1]);
    lesson.begin("two")?;

    let panel =
        |lesson: &Lesson, title: &str, w: &[f64], size: fn(f64, f64) -> f64| -> Result<Chart> {
            let angles = Array1::linspace(0.0, TAU, 201);
            let radii = angles.mapv(|angle| size(w[0], w[1]) / size(angle.cos(), angle.sin()));
            Ok(Chart::new(title)
                .size(440, 500)
                .x_range(-reach, reach)
                .y_range(-reach, reach)
                .contour(lesson.words("same-error")?, &surface, error(w[0], w[1]))
                .colour(Colour::Blue)
                .line(
                    lesson.words("same-penalty")?,
                    &radii * angles.cos(),
                    &radii * angles.sin(),
                )
                .colour(Colour::Orange)
                .points(lesson.words("no-penalty")?, [free1], [free2])
                .colour(Colour::Blue)
                .points(lesson.words("solution")?, [w[0]], [w[1]])
                .marker(Marker::Star)
                .colour(Colour::Black))
        };
    lesson.slider("corners", [0.03, 0.1, 0.3], alpha, |lesson, alpha| {
        // ANCHOR: fit
        let ridge = Ridge::new().lambda(alpha).fit(rows)?;
        let lasso = Lasso::new().alpha(alpha).fit(rows)?;
        // ANCHOR_END
        for (name, model) in [("ridge", &ridge), ("lasso", &lasso)] {
            lesson.set(&format!("{name}1"), significant(model.weights()[0], 2));
            lesson.set(&format!("{name}2"), significant(model.weights()[1], 2));
        }
        Ok([
            panel(lesson, "Ridge", ridge.weights(), f64::hypot)?,
            panel(lesson, "Lasso", lasso.weights(), |a, b| a.abs() + b.abs())?,
        ])
    })?;
    lesson.code("fit")
}

fn the_paths(lesson: &mut Lesson, train: &Dataset<f64>, n_real: usize) -> Result<()> {
    // ANCHOR: paths
    let largest = Lasso::new().largest_alpha(train)?;
    let lasso_alphas = log_space(largest / 50.0, 1.5 * largest, 40);
    let lassos = Lasso::new().path(train, &lasso_alphas)?;
    let ridge_alphas = log_space(0.01, 100.0, 40);
    let mut ridges = Vec::new();
    for &alpha in &ridge_alphas {
        ridges.push(Ridge::new().lambda(alpha).fit(train)?);
    }
    // ANCHOR_END
    let noise = lesson.words("noise-word")?;
    let mut names: Vec<String> = train
        .schema()
        .names()
        .into_iter()
        .map(String::from)
        .collect();
    for (name, number) in names[n_real..].iter_mut().zip(1..) {
        *name = format!("{noise} {number}");
    }
    let path = |title: &str, alphas: &[f64], models: &[LinearModel]| {
        let weights = models.iter().map(LinearModel::weights);
        plots::coefficient_path(alphas, weights, names.clone())
            .title(title)
            .size(460, 440)
    };
    lesson.set("largest", significant(largest, 3));
    lesson.begin("paths")?;
    let panels = [
        path("Ridge", &ridge_alphas, &ridges),
        path("Lasso", &lasso_alphas, &lassos),
    ];
    lesson.plot("paths", panels)?;
    lesson.code("paths")
}

fn the_choice(
    lesson: &mut Lesson,
    train: &Dataset<f64>,
    test: &Dataset<f64>,
    n_real: usize,
    seed: u32,
) -> Result<()> {
    // ANCHOR: choice
    let folds = KFold::new(5).shuffle(seed);
    let ridge = |alpha| Ridge::new().lambda(alpha);
    let lasso = |alpha| Lasso::new().alpha(alpha);
    let by_ridge = validation_curve(
        log_space(0.01, 100.0, 13),
        ridge,
        train,
        folds,
        Metric::rmse(),
    )?;
    let by_lasso = validation_curve(
        log_space(0.01, 1.0, 13),
        lasso,
        train,
        folds,
        Metric::rmse(),
    )?;
    // ANCHOR_END
    let best = |curve: &ValidationCurve| curve.values[curve.best().unwrap_or(0)];
    let models = [
        (0.0, LinearRegression::new().fit(train)?),
        (best(&by_ridge), ridge(best(&by_ridge)).fit(train)?),
        (best(&by_lasso), lasso(best(&by_lasso)).fit(train)?),
    ];
    lesson.begin("choice")?;
    let curve = |title: &str, curve: &ValidationCurve| {
        plots::validation_curve(curve, "α")
            .title(title)
            .log_x()
            .size(460, 400)
    };
    lesson.plot(
        "choice",
        [curve("Ridge", &by_ridge), curve("Lasso", &by_lasso)],
    )?;
    lesson.code("choice")?;

    let kept = |weights: &[f64]| weights.iter().filter(|&&weight| weight != 0.0).count();
    let mut rows = Vec::new();
    for (alpha, model) in &models {
        let (real, noise) = model.weights().split_at(n_real);
        rows.push((
            significant(*alpha, 3),
            kept(real),
            kept(noise),
            rounded(rmse(model, test)?, 3),
        ));
    }
    let [_, (_, best_ridge), (_, best_lasso)] = &models;
    let (real, noise) = best_lasso.weights().split_at(n_real);
    lesson.set("real_kept", kept(real));
    lesson.set("noise_kept", kept(noise));
    lesson.set(
        "lasso_wins",
        rmse(best_lasso, test)? < rmse(best_ridge, test)?,
    );
    lesson.begin("test")?;
    lesson.tabulate("test", rows)?;
    let panels = [
        weights_chart(lesson, best_ridge, n_real)?.title("Ridge"),
        weights_chart(lesson, best_lasso, n_real)?.title("Lasso"),
    ];
    lesson.plot("chosen-weights", panels.map(|chart| chart.size(460, 320)))
}
