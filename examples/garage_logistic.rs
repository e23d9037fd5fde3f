//! Logistic regression, step by step: does a home of this size have a garage?
//!
//! The lesson's text is in `text/garage_logistic/`.

#[path = "garage_logistic/descent.rs"]
mod descent;
#[path = "garage_logistic/evaluation.rs"]
mod evaluation;
#[path = "garage_logistic/sample.rs"]
mod sample;
mod shared;

use std::process::ExitCode;

use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, rounded, significant};
use aula::{Error, Result};

use sample::{Loss, Sample, cross_entropy, weights};

/// The intercept and the slope that the slides print.
const PRINTED: [f64; 2] = [-15.2, 0.155];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "garage_logistic", teach)
        .count("train", 10, 4..=700)
        .number("lambda", 0.0, 0.0..=1000.0)
        .number("rate", 3.0, 0.01..=50.0)
        .number("threshold", 0.5, 0.01..=0.99)
        .own_data(DataShape::TwoClasses(1..=1))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let customers = settings.classes().unwrap_or_else(data::garage);
    let (train, test) = settings.split("train", &customers)?;
    let lambda = settings.number("lambda")?;
    let rate = settings.number("rate")?;
    let threshold = settings.number("threshold")?;
    // ANCHOR: fit
    let fitted = LogisticRegression::new().lambda(lambda).fit(&train)?;
    // ANCHOR_END

    // The printed weights belong to the lecture's ten customers, with no penalty.
    let is_printed = !(settings.has_own_data()
        || settings.is_changed("train")?
        || settings.is_changed("lambda")?);
    let printed = LogisticModel::from_weights(PRINTED[0], [PRINTED[1]], ["no", "yes"])?;
    let printed = is_printed.then_some(&printed);
    let model = printed.unwrap_or(&fitted);
    lesson.set("printed", is_printed);
    lesson.set("n", train.n_rows());
    lesson.set("n_test", test.n_rows());

    let sample = Sample::new(&train)?;
    let guess = Guess::new(&sample, &fitted, settings)?;
    the_data(lesson, &sample)?;
    the_hypothesis(lesson, &sample, &guess)?;
    the_odds(lesson, &sample, &guess, model)?;
    the_costs(lesson, &sample, &guess)?;
    the_penalty(lesson, &sample, lambda)?;
    descent::the_descent(lesson, &sample, rate, is_printed.then_some(PRINTED))?;
    evaluation::the_test(lesson, &test, printed, &fitted, threshold)?;
    evaluation::the_threshold(lesson, &test, model, threshold)?;
    evaluation::the_validation(lesson, &test, model, threshold)?;

    let sizes = shared::training_sizes(&customers);
    // ANCHOR: learning-curve
    let folds = StratifiedKFold::new(5).shuffle(42).repeats(10);
    let learner = LogisticRegression::new();
    let curve = learning_curve_at(&learner, &customers, folds, Metric::accuracy(), &sizes)?;
    // ANCHOR_END
    shared::learning_curve(lesson, &curve)?;
    lesson.code("learning-curve")?;
    lesson.cover("descent");
    Ok(())
}

/// A boundary placed by eye, with a steep slope, to show the hypotheses and the costs before anything is fitted.
struct Guess {
    boundary: f64,
    slope: f64,
}

impl Guess {
    /// The slides' own, or one of the same shape for another table.
    fn new(sample: &Sample, fitted: &LogisticModel, settings: &Settings) -> Result<Self> {
        if !settings.has_own_data() {
            return Ok(Self {
                boundary: 100.0,
                slope: 1.0,
            });
        }
        Ok(Self {
            boundary: sample.mean,
            slope: (30.0 / sample.deviation).copysign(fitted.weights()?[0]),
        })
    }
}

fn the_data(lesson: &mut Lesson, sample: &Sample) -> Result<()> {
    let shown = sample.x.len().min(10);
    let separation = LinearSvm::new().hard_margin().fit(sample.rows);
    lesson.set("overlap", matches!(separation, Err(Error::NotSeparable)));
    lesson.set("shown", shown);
    lesson.begin("data")?;
    let row = |row: usize| {
        let x = significant(sample.x[row], 4);
        (sample.rows.origin(row) + 1, x, sample.y[row] as usize)
    };
    lesson.tabulate("training", (0..shown).map(row))?;
    lesson.plot("data", sample.chart())
}

fn the_hypothesis(lesson: &mut Lesson, sample: &Sample, guess: &Guess) -> Result<()> {
    let as_numbers = sample.rows.with_target::<f64>(sample.y.clone().into())?;
    let line = LinearRegression::new().fit(&as_numbers)?;
    let z = |x: f64| 0.15 * guess.slope * (x - guess.boundary);
    let panel = |name: &str, hypothesis: &dyn Fn(f64) -> f64| -> Result<Chart> {
        let title = lesson.words(&format!("chart-hypotheses.{name}"))?;
        let chart = sample.chart_with(hypothesis).title(title);
        Ok(chart.y_range(-0.4, 1.4).size(460, 280))
    };
    // ANCHOR: hypotheses
    let panels = [
        panel("line", &|x| line.intercept() + line.weights()[0] * x)?,
        panel("step", &|x| hypotheses::step(z(x)))?,
        panel("logistic", &|x| hypotheses::logistic(z(x)))?,
        panel("arctangent", &|x| hypotheses::arctangent(z(x)))?,
    ];
    // ANCHOR_END
    lesson.set("guess", significant(guess.boundary, 4));
    lesson.begin("hypothesis")?;
    lesson.plot("hypotheses", panels)?;
    lesson.code("hypotheses")
}

fn the_odds(
    lesson: &mut Lesson,
    sample: &Sample,
    guess: &Guess,
    model: &LogisticModel,
) -> Result<()> {
    let [w0, w1] = weights(model)?;
    // The second row is worked through the whole lesson.
    let x = sample.x[1];
    // ANCHOR: odds
    let z = w0 + w1 * x;
    let probability = hypotheses::logistic(z);
    let odds = hypotheses::odds(probability);
    // ANCHOR_END
    lesson.set("w0", significant(w0, 4));
    lesson.set("w1", significant(w1, 4));
    lesson.set("row", sample.rows.origin(1) + 1);
    lesson.set("x", significant(x, 4));
    lesson.set("y", sample.y[1] as usize);
    lesson.set("z", rounded(z, 2));
    lesson.set("minus_z", rounded(-z, 2));
    lesson.set("h", rounded(probability, 3));
    lesson.set("odds", significant(odds, 3));
    let square = losses::squared(sample.y[1], probability);
    lesson.set("square", rounded(square, 2));
    lesson.set("loss", rounded(cross_entropy(sample.y[1], z), 2));

    let stride = 10.0 / guess.slope.abs();
    lesson.set("stride", significant(stride, 4));
    lesson.set("odds_factor", significant((w1 * stride).exp(), 3));
    lesson.begin("odds")?;
    let row = |strides: i32| {
        let x = guess.boundary + f64::from(strides) * stride;
        let z = w0 + w1 * x;
        let probability = rounded(hypotheses::logistic(z), 3);
        (
            significant(x, 4),
            rounded(z, 2),
            significant(z.exp(), 3),
            probability,
        )
    };
    lesson.tabulate("odds", (-2..=2).map(row))?;

    let asked = guess.boundary + stride / 2.0;
    lesson.set("asked", significant(asked, 4));
    lesson.set("asked_z", rounded(w0 + w1 * asked, 3));
    lesson.set("asked_h", rounded(hypotheses::logistic(w0 + w1 * asked), 3));
    lesson.set(
        "x_at_90",
        significant((hypotheses::log_odds(0.9) - w0) / w1, 4),
    );
    lesson.code("odds")
}

fn the_costs(lesson: &mut Lesson, sample: &Sample, guess: &Guess) -> Result<()> {
    let w1 = guess.slope;
    let w0 = -w1 * guess.boundary;
    let reach = 50.0 / guess.boundary.abs().max(3.0 * sample.deviation);
    lesson.set("held_w0", significant(w0, 4));
    lesson.set("held_w1", significant(w1, 4));
    let along_w0 = Chart::new(lesson.words("along-w0")?).x_label(lesson.words("w0-axis")?);
    let along_w1 = Chart::new(lesson.words("along-w1")?).x_label(lesson.words("w1-axis")?);
    let slices = |loss: Loss| {
        let by_w0 =
            (along_w0.clone()).curve("", w0 - 60.0..=w0 + 60.0, |w0| sample.cost(loss, [w0, w1]));
        let by_w1 = (along_w1.clone()).curve("", w1 - reach..=w1 + reach, |w1| {
            sample.cost(loss, [w0, w1])
        });
        [by_w0.size(460, 260), by_w1.size(460, 260)]
    };

    lesson.begin("first-costs")?;
    // ANCHOR: costs
    let squared: Loss = |y, z| losses::squared(y, hypotheses::logistic(z));
    let zero_one: Loss = |y, z| f64::from((z >= 0.0) != (y == 1.0));
    // ANCHOR_END
    lesson.plot("cost-squared", slices(squared))?;
    lesson.say("zero-one")?;
    lesson.plot("cost-zero-one", slices(zero_one))?;
    lesson.code("costs")?;

    lesson.set("loss_at_60", rounded(losses::cross_entropy(0.0, 0.6), 2));
    lesson.set("loss_at_99", rounded(losses::cross_entropy(0.0, 0.99), 2));
    lesson.begin("cross-entropy")?;
    // ANCHOR: loss
    let chart = Chart::new("")
        .curve("y = 0", 0.0..=0.995, |h| losses::cross_entropy(0.0, h))
        .curve("y = 1", 0.005..=1.0, |h| losses::cross_entropy(1.0, h));
    // ANCHOR_END
    lesson.plot("loss", chart.size(680, 320))?;
    lesson.plot("cost-cross-entropy", slices(cross_entropy))?;
    lesson.code("loss")
}

fn the_penalty(lesson: &mut Lesson, sample: &Sample, lambda: f64) -> Result<()> {
    lesson.begin("penalty")?;
    let stops = [0.0, 0.1, 1.0, 10.0, 100.0, 1000.0];
    lesson.slider("penalty", stops, lambda, |lesson, lambda| {
        let [w0, w1] = weights(&LogisticRegression::new().lambda(lambda).fit(sample.rows)?)?;
        let mean_loss = sample.cost(cross_entropy, [w0, w1]);
        lesson.set("slope", significant(w1, 4));
        lesson.set("mean_loss", rounded(mean_loss, 3));
        lesson.set("penalised", rounded(mean_loss + lambda * w1 * w1, 3));
        Ok(sample.chart_of([w0, w1]))
    })?;
    lesson.code("fit")
}
