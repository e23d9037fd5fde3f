//! From one tree to bagging to boosting, each written out round by round.
//!
//! The lesson's text is in `text/trees_boosting/`.

use std::process::ExitCode;

use aula::ndarray::{Array1, Axis};
use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, significant};
use aula::{Random, Result};

const NOISE: f64 = 2.0;

type Tree = DecisionTreeRegressorModel;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "trees_boosting", teach)
        .count("train", 100, 20..=500)
        .count("rounds", 200, 20..=500)
        .number("rate", 0.1, 0.01..=1.0)
        .count("depth", 2, 1..=5)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::Quantity(1..=1))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let rounds = settings.count("rounds")?;
    let rate = settings.number("rate")?;
    let depth = settings.count("depth")?;
    let seed = settings.count("seed")? as u32;
    let points = match settings.quantities() {
        Some(table) => table,
        None => data::synthetic::noisy_cubic(1100, NOISE, seed)?,
    };
    let (train, rest) = settings.split("train", &points)?;
    let (validation, test) = rest.split_at(rest.n_rows() / 2)?;
    lesson.set("n", train.n_rows());
    lesson.set("n_validation", validation.n_rows());
    lesson.set("m", test.n_rows());
    lesson.set("noise", significant(NOISE, 3));
    let rows = Rows::new(train, validation)?;
    let train = &rows.train;

    one_tree(lesson, &rows)?;
    let bagged = bag(train, rounds, seed)?;
    let bagging_errors = bagging(lesson, &rows, &bagged)?;
    let boosted = boost(train, rounds, depth, rate)?;
    let boosting_errors = boosting(lesson, &rows, &boosted)?;
    let best = when_to_stop(lesson, &bagging_errors, &boosting_errors)?;

    // ANCHOR: library
    let tree = DecisionTreeRegressor::new().fit(train)?;
    let forest = RandomForestRegressor::new().trees(rounds).fit(train)?;
    let boosting = GradientBoostingRegressor::new()
        .trees(best)
        .learning_rate(rate)
        .leaves(1 << depth)
        .fit(train)?;
    // ANCHOR_END
    let predictions = [
        tree.predict(&test)?,
        running_means(&bagged, test.features())?.swap_remove(rounds - 1),
        forest.predict(&test)?,
        boosted.stages(test.features())?.swap_remove(best),
        boosting.predict(&test)?,
    ];
    let mut table = Vec::new();
    for (trees, predicted) in [1, rounds, rounds, best, best].into_iter().zip(predictions) {
        table.push((trees, significant(metrics::rmse(&test, &predicted)?, 3)));
    }
    lesson.begin("test")?;
    lesson.tabulate("test", table)?;
    lesson.code("library")?;
    lesson.cover("boosting");
    Ok(())
}

// ANCHOR: bagging
fn bag(train: &Dataset<f64>, n_trees: usize, seed: u32) -> Result<Vec<Tree>> {
    let n = train.n_rows();
    let mut random = Random::new(seed);
    let mut trees = Vec::new();
    for _ in 0..n_trees {
        let drawn: Vec<usize> = (0..n).map(|_| random.below(n)).collect();
        trees.push(DecisionTreeRegressor::new().fit(&train.select_rows(&drawn)?)?);
    }
    Ok(trees)
}
// ANCHOR_END

/// The mean of the first tree, of the first two, and so on.
fn running_means(trees: &[Tree], rows: &Features) -> Result<Vec<Array1<f64>>> {
    let mut sum = Array1::<f64>::zeros(rows.n_rows());
    let mut means = Vec::new();
    for (tree, count) in trees.iter().zip(1..) {
        sum += &tree.predict(rows)?;
        means.push(&sum / f64::from(count));
    }
    Ok(means)
}

struct Boosted {
    start: f64,
    rate: f64,
    trees: Vec<Tree>,
}

// ANCHOR: boosting
fn boost(train: &Dataset<f64>, rounds: usize, depth: usize, rate: f64) -> Result<Boosted> {
    let start = train.target().sum() / train.n_rows() as f64;
    let mut predicted = Array1::from_elem(train.n_rows(), start);
    let mut trees = Vec::new();
    for _ in 0..rounds {
        let residuals = train.with_target::<f64>(train.target() - &predicted)?;
        let tree = DecisionTreeRegressor::new()
            .max_depth(depth)
            .fit(&residuals)?;
        predicted.scaled_add(rate, &tree.predict(train)?);
        trees.push(tree);
    }
    Ok(Boosted { start, rate, trees })
}
// ANCHOR_END

impl Boosted {
    /// The predictions after no round, after one, and so on.
    fn stages(&self, rows: &Features) -> Result<Vec<Array1<f64>>> {
        let mut predicted = Array1::from_elem(rows.n_rows(), self.start);
        let mut stages = vec![predicted.clone()];
        for tree in &self.trees {
            predicted.scaled_add(self.rate, &tree.predict(rows)?);
            stages.push(predicted.clone());
        }
        Ok(stages)
    }
}

/// The rows to learn from and to choose on, and the values of x at which a model is drawn.
struct Rows {
    train: Dataset<f64>,
    validation: Dataset<f64>,
    grid: Features,
}

impl Rows {
    fn new(train: Dataset<f64>, validation: Dataset<f64>) -> Result<Self> {
        let left = train.values().fold(f64::INFINITY, |least, &x| least.min(x));
        let right = train.values().fold(left, |most, &x| most.max(x));
        let grid = Features::new(Array1::linspace(left, right, 400).insert_axis(Axis(1)));
        let grid = grid.with_schema(train.schema().clone())?;
        Ok(Self {
            train,
            validation,
            grid,
        })
    }

    /// A point at each training row's x and `y`, under a line through `fitted`, which holds a value for each x of the grid.
    fn chart(&self, lesson: &Lesson, y: &Array1<f64>, fitted: &Array1<f64>) -> Result<Chart> {
        Ok(Chart::new("")
            .size(680, 380)
            .points(
                lesson.words("legend-rows")?,
                self.train.values().column(0),
                y,
            )
            .line(
                lesson.words("legend-model")?,
                self.grid.values().column(0),
                fitted,
            ))
    }
}

/// The RMSE of each of a run of models.
fn errors(rows: &Dataset<f64>, stages: &[Array1<f64>]) -> Result<Vec<f64>> {
    stages
        .iter()
        .map(|predicted| metrics::rmse(rows, predicted))
        .collect()
}

fn one_tree(lesson: &mut Lesson, rows: &Rows) -> Result<()> {
    let train = &rows.train;
    let y = train.target();
    let stump = DecisionTreeRegressor::new().max_depth(1).fit(train)?;
    let after = (y - stump.predict(train)?).pow2().sum();
    lesson.set("before", significant(y.var(0.0) * y.len() as f64, 4));
    lesson.set("after", significant(after, 4));
    lesson.begin("tree")?;
    lesson.slider("tree", [1.0, 2.0, 5.0, 8.0, 30.0], 3.0, |lesson, depth| {
        // ANCHOR: tree
        let tree = DecisionTreeRegressor::new()
            .max_depth(depth as usize)
            .fit(train)?;
        // ANCHOR_END
        for (name, part) in [("training", train), ("validation", &rows.validation)] {
            lesson.set(
                name,
                significant(metrics::rmse(part, &tree.predict(part)?)?, 3),
            );
        }
        lesson.set("leaves", tree.n_leaves());
        rows.chart(lesson, y, &tree.predict(&rows.grid)?)
    })?;
    lesson.code("tree")
}

/// Shows the average as it grows, and returns its validation errors.
fn bagging(lesson: &mut Lesson, rows: &Rows, trees: &[Tree]) -> Result<Vec<f64>> {
    let validation = &rows.validation;
    let means = running_means(trees, validation.features())?;
    let errors = errors(validation, &means)?;
    lesson.set("x", significant(validation.values()[[0, 0]], 3));
    for (tree, number) in trees.iter().zip(1..=3) {
        let predicted = tree.predict(validation)?[0];
        lesson.set(&format!("tree{number}"), significant(predicted, 3));
    }
    lesson.set("mean_of_three", significant(means[2][0], 3));
    let n = rows.train.n_rows() as f64;
    lesson.set("left_out", significant(100.0 * (1.0 - 1.0 / n).powf(n), 3));
    lesson.begin("bagging")?;
    let curves = running_means(trees, &rows.grid)?;
    let all = trees.len() as f64;
    lesson.slider("bagging", [1.0, 2.0, 5.0, 20.0], all, |lesson, count| {
        let last = count as usize - 1;
        lesson.set("validation", significant(errors[last], 3));
        rows.chart(lesson, rows.train.target(), &curves[last])
    })?;
    lesson.code("bagging")?;
    Ok(errors)
}

/// The RMSE after no round, after one, and so on.
struct BoostingErrors {
    training: Vec<f64>,
    validation: Vec<f64>,
}

fn boosting(lesson: &mut Lesson, rows: &Rows, boosted: &Boosted) -> Result<BoostingErrors> {
    let train = &rows.train;
    let y = train.target();
    let stages = boosted.stages(train.features())?;
    let training = errors(train, &stages)?;
    let validation = errors(
        &rows.validation,
        &boosted.stages(rows.validation.features())?,
    )?;
    lesson.set("y", significant(y[0], 3));
    lesson.set("start", significant(boosted.start, 3));
    lesson.set("residual", significant(y[0] - boosted.start, 3));
    lesson.set("step", significant(boosted.trees[0].predict(train)?[0], 3));
    lesson.set("next", significant(stages[1][0], 3));
    lesson.set(
        "left",
        significant(100.0 * (1.0 - boosted.rate).powi(10), 3),
    );
    lesson.begin("boosting")?;
    lesson.code("boosting")?;

    lesson.begin("rounds")?;
    let curves = boosted.stages(&rows.grid)?;
    let stops = [1.0, 2.0, 5.0, 20.0, boosted.trees.len() as f64];
    lesson.slider("boosting", stops, 10.0, |lesson, round| {
        let round = round as usize;
        lesson.set("training", significant(training[round], 3));
        lesson.set("validation", significant(validation[round], 3));
        let tree = boosted.trees[round - 1].predict(&rows.grid)?;
        let residuals = rows.chart(lesson, &(y - &stages[round - 1]), &tree)?;
        let residuals = residuals
            .colour(Colour::Green)
            .y_label(lesson.words("residual-axis")?);
        let total = rows
            .chart(lesson, y, &curves[round])?
            .y_label(lesson.words("y-axis")?);
        Ok([
            residuals
                .title(lesson.words("chart-boosting.tree")?)
                .size(460, 380),
            total
                .title(lesson.words("chart-boosting.total")?)
                .size(460, 380),
        ])
    })?;
    Ok(BoostingErrors {
        training,
        validation,
    })
}

/// Shows the errors by round, and returns the best number of rounds for boosting.
fn when_to_stop(lesson: &mut Lesson, bagging: &[f64], boosting: &BoostingErrors) -> Result<usize> {
    let rounds = bagging.len();
    let errors = &boosting.validation;
    // ANCHOR: stop
    let best = (1..=rounds).min_by(|&a, &b| errors[a].total_cmp(&errors[b]));
    // ANCHOR_END
    let best = best.unwrap_or(rounds);
    lesson.set("best", best);
    lesson.set("best_error", significant(errors[best], 3));
    lesson.set("last_error", significant(errors[rounds], 3));
    lesson.set("overfits", errors[rounds] > 1.01 * errors[best]);
    lesson.begin("stopping")?;
    let counts = || (1..=rounds).map(|count| count as f64);
    let chart = Chart::new("")
        .log_x()
        .line(
            lesson.words("boosting-training")?,
            counts(),
            &boosting.training[1..],
        )
        .line(lesson.words("boosting-validation")?, counts(), &errors[1..])
        .line(lesson.words("bagging-validation")?, counts(), bagging)
        .vertical_line(lesson.words("best-round")?, best as f64);
    lesson.plot("error-by-round", chart)?;
    lesson.code("stop")?;
    Ok(best)
}
