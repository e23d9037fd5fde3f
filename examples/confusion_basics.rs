//! Why accuracy is not enough, on cases small enough to check by hand.
//!
//! The lesson's text is in `text/confusion_basics/`.

use std::process::ExitCode;

use aula::Result;
use aula::ndarray::{Array1, array};
use aula::plots::{Chart, Colour, Marker, MatrixLayout};
use aula::prelude::*;
use aula::report::{Example, Lesson, Settings, figure, rounded};

/// Five patients: the probability of being ill that a model gives each, and the truth.
const PROBABILITIES: [f64; 5] = [0.9, 0.7, 0.45, 0.3, 0.1];
const TRUTH: [&str; 5] = ["ill", "ill", "healthy", "ill", "healthy"];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "confusion_basics", teach)
        .count("tp", 8, 1..=10_000)
        .count("fn", 2, 0..=10_000)
        .count("fp", 5, 0..=10_000)
        .count("tn", 85, 1..=10_000)
        .number("threshold", 0.5, 0.01..=0.99)
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let found = settings.number("tp")?;
    let missed = settings.number("fn")?;
    let false_alarms = settings.number("fp")?;
    let cleared = settings.number("tn")?;
    // ANCHOR: matrix
    let counts = array![[found, missed], [false_alarms, cleared]];
    let matrix = ConfusionMatrix::from_counts(&["ill", "healthy"], counts)?;
    let chart = plots::confusion_matrix_with(&matrix, MatrixLayout::new().first("ill"));
    // ANCHOR_END

    the_accuracy_trap(lesson)?;
    four_outcomes(lesson, &matrix, chart)?;
    precision_and_recall(lesson, &matrix)?;
    f1(lesson)?;
    thresholds(lesson, settings.number("threshold")?)?;
    log_loss(lesson)?;
    lesson.cover("thresholds");
    Ok(())
}

fn the_accuracy_trap(lesson: &mut Lesson) -> Result<()> {
    // ANCHOR: accuracy
    let mut people = ["healthy"; 100];
    people[0] = "ill";
    let truth = Labels::from(people);
    let predicted = Labels::from(["healthy"; 100]);
    let accuracy = metrics::accuracy(&truth, &predicted)?;
    // ANCHOR_END
    let accuracy = figure("always_healthy_accuracy", accuracy).decimals(2);
    let found = ConfusionMatrix::new(&truth, &predicted)?.count("ill", "ill")?;
    lesson.set("lazy_accuracy", accuracy.clone());
    lesson.begin("accuracy")?;

    let across = (0..100).map(|person| f64::from(person % 20));
    let down = (0..100).map(|person| f64::from(person / 20));
    let crowd = Chart::new("").x_categories([""; 20]).y_categories([""; 5]);
    lesson.plot(
        "people",
        crowd.points_by_class(across, down, &truth).size(560, 260),
    )?;
    lesson.tabulate("accuracy", [(accuracy, rounded(found, 0))])?;
    lesson.code("accuracy")
}

fn four_outcomes(lesson: &mut Lesson, matrix: &ConfusionMatrix, chart: Chart) -> Result<()> {
    let rates = matrix.rates("ill")?;
    lesson.set("patients", rounded(rates.total(), 0));
    lesson.set("ill", rounded(rates.positives(), 0));
    lesson.set("alarms", rounded(rates.predicted_positives(), 0));
    lesson.set("accuracy", rounded(rates.accuracy(), 2));
    lesson.begin("matrix")?;
    lesson.plot("confusion-matrix", chart)?;
    lesson.code("matrix")
}

fn precision_and_recall(lesson: &mut Lesson, matrix: &ConfusionMatrix) -> Result<()> {
    // ANCHOR: rates
    let rates = matrix.rates("ill")?;
    let precision = rates.precision();
    let recall = rates.recall();
    // ANCHOR_END
    lesson.set("precision", rounded(precision, 2));
    lesson.set("recall", rounded(recall, 2));
    lesson.set("f1", rounded(rates.f1(), 2));
    lesson.begin("rates")?;

    let bar = |title: &str, errors: &str, count: f64| -> Result<Chart> {
        let found = lesson.words("found")?;
        let errors = lesson.words(errors)?;
        let parts = [
            (found.as_str(), rates.true_positives as usize),
            (errors.as_str(), count as usize),
        ];
        Ok(plots::split(parts)
            .title(lesson.words(title)?)
            .size(440, 200))
    };
    let bars = [
        bar(
            "chart-shares.precision",
            "false-alarms",
            rates.false_positives,
        )?,
        bar("chart-shares.recall", "missed", rates.false_negatives)?,
    ];
    lesson.plot("shares", bars)?;
    let row = (
        figure("precision", precision).decimals(2),
        figure("recall", recall).decimals(2),
    );
    lesson.tabulate("rates", [row])?;

    let flag_all = Rates::new(rates.positives(), rates.negatives(), 0.0, 0.0)?;
    lesson.set("flag_all_precision", rounded(flag_all.precision(), 2));
    lesson.set("flag_all_f1", rounded(flag_all.f1(), 2));
    let more_healthy = Rates::new(
        rates.true_positives,
        10.0 * rates.false_positives,
        rates.false_negatives,
        10.0 * rates.true_negatives,
    )?;
    lesson.set("screening_alarms", rounded(more_healthy.false_positives, 0));
    lesson.set("screening_precision", rounded(more_healthy.precision(), 2));
    lesson.code("rates")
}

// ANCHOR: f1
fn harmonic_mean(precision: f64, recall: f64) -> f64 {
    2.0 * precision * recall / (precision + recall)
}
// ANCHOR_END

fn f1(lesson: &mut Lesson) -> Result<()> {
    let mean_label = lesson.words("plain-mean")?;
    lesson.begin("f1")?;
    lesson.slider("f1", [0.1, 0.25, 0.5, 0.75], 1.0, |lesson, precision| {
        lesson.set("mean_at", rounded((precision + 0.1) / 2.0, 3));
        lesson.set("f1_at", rounded(harmonic_mean(precision, 0.1), 3));
        Ok(Chart::new("")
            .size(680, 360)
            .y_range(0.0, 1.02)
            .curve("F1", 0.0..=1.0, |recall| harmonic_mean(precision, recall))
            .line(
                &mean_label,
                [0.0, 1.0],
                [precision / 2.0, (precision + 1.0) / 2.0],
            )
            .dashed()
            .vertical_line("", 0.1)
            .dotted())
    })?;

    // One alarm, which is right, among ten who are ill.
    let timid = Rates::new(1.0, 0.0, 9.0, 90.0)?;
    let both = timid.precision().zip(timid.recall());
    let mean = both.map(|(precision, recall)| (precision + recall) / 2.0);
    let row = (
        rounded(timid.precision(), 2),
        rounded(timid.recall(), 2),
        figure("lopsided_mean", mean).decimals(2),
        figure("lopsided_f1", timid.f1()).decimals(2),
    );
    lesson.tabulate("timid", [row])?;
    lesson.code("f1")
}

fn thresholds(lesson: &mut Lesson, threshold: f64) -> Result<()> {
    // ANCHOR: threshold
    let truth = Labels::from(TRUTH);
    let curve = ThresholdCurve::new(&truth, &PROBABILITIES, "ill")?;
    let rates = curve.at(threshold);
    // ANCHOR_END
    lesson.set("third_flagged", PROBABILITIES[2] >= threshold);
    lesson.set("flagged", rounded(rates.predicted_positives(), 0));
    lesson.begin("threshold")?;

    let patients = Chart::new("")
        .x_range(0.0, 1.0)
        .y_categories([""])
        .size(680, 230)
        .points_by_class(PROBABILITIES, [0.0; 5], &truth);
    let label = lesson.words("flagged-zone")?;
    let stops = [0.05, 0.2, 0.4, 0.5, 0.8, 0.95];
    lesson.slider("thresholds", stops, threshold, |lesson, threshold| {
        let rates = curve.at(threshold);
        lesson.set("flagged_at", rounded(rates.predicted_positives(), 0));
        lesson.set("precision_at", rounded(rates.precision(), 2));
        lesson.set("recall_at", rounded(rates.recall(), 2));
        let chart = patients.clone().vertical_band(&label, threshold, 1.0);
        Ok(chart
            .vertical_line("", threshold)
            .solid()
            .colour(Colour::Black))
    })?;

    let row = |threshold: f64| {
        let rates = curve.at(threshold);
        let flagged = figure(
            format!("positives_at_{threshold}"),
            rates.predicted_positives(),
        );
        (
            rounded(threshold, 1),
            flagged.decimals(0),
            rounded(rates.precision(), 2),
            rounded(rates.recall(), 2),
        )
    };
    lesson.tabulate("thresholds", [0.4, 0.5, 0.8].map(row))?;

    let best = ThresholdRule::best(Metric::f1("ill")).choose(
        &truth,
        &Array1::from_iter(PROBABILITIES),
        "ill",
    )?;
    lesson.set("best_f1", rounded(curve.at(best).f1(), 2));
    lesson.set(
        "best_flagged",
        rounded(curve.at(best).predicted_positives(), 0),
    );
    lesson.code("threshold")
}

fn log_loss(lesson: &mut Lesson) -> Result<()> {
    // ANCHOR: log-loss
    let ill = Labels::from(["ill"]);
    let loss = |probability: f64| metrics::log_loss(&ill, &[probability], "ill");
    let sure = loss(0.99)?;
    let hesitant = loss(0.51)?;
    let wrong = loss(0.01)?;
    // ANCHOR_END
    lesson.set("sure", rounded(sure, 3));
    lesson.set("times", rounded(hesitant / sure, 0));
    lesson.begin("log-loss")?;
    let chart = Chart::new("")
        .size(680, 360)
        .curve("", 0.005..=1.0, |probability| -probability.ln())
        .points("", [0.99, 0.51, 0.01], [sure, hesitant, wrong])
        .marker(Marker::Circle);
    lesson.plot("log-loss", chart)?;

    let row = |(probability, loss): (f64, f64)| {
        let loss = figure(format!("log_loss_at_{probability}"), loss);
        (
            rounded(probability, 2),
            probability >= 0.5,
            loss.decimals(3),
        )
    };
    lesson.tabulate(
        "log-loss",
        [(0.99, sure), (0.51, hesitant), (0.01, wrong)].map(row),
    )?;

    let five = metrics::log_loss(&Labels::from(TRUTH), &PROBABILITIES, "ill")?;
    lesson.set("five_loss", rounded(five, 3));
    lesson.set("coin_loss", rounded(loss(0.5)?, 3));
    lesson.code("log-loss")
}
