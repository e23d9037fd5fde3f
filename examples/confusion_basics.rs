//! Why accuracy is not enough, on cases small enough to check by hand.

use aula::Result;
use aula::ndarray::array;
use aula::plots::{Chart, Colour, Marker};
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("confusion_basics", "The confusion matrix, by hand")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "Five invented cases, each small enough to check on paper, show what accuracy hides and what precision, recall, \
         F1 and log loss add.",
    );
    the_accuracy_trap(&mut lesson)?;
    four_outcomes(&mut lesson)?;
    lopsided_rates(&mut lesson)?;
    thresholds(&mut lesson)?;
    log_loss(&mut lesson)?;
    lesson.cover("thresholds");
    Ok(lesson)
}

fn the_accuracy_trap(lesson: &mut Lesson) -> Result<()> {
    lesson.section("The accuracy trap");
    let truth = Labels::new((0..100).map(|person| if person == 0 { "ill" } else { "healthy" }));
    let rates = ConfusionMatrix::new(&truth, &Labels::from(["healthy"; 100]))?.rates("ill")?;
    lesson
        .table(
            "One person in 100 is ill, and the model calls everyone healthy",
            ["Measure", "Computed"],
        )
        .row((
            "Accuracy",
            figure("always_healthy_accuracy", rates.accuracy()),
        ))
        .row(("Recall", rounded(rates.recall(), 3)))
        .row(("Precision", rates.precision()));
    lesson.text(
        "Precision is the share of alarms that are right. With no alarms it is 0 / 0, which is undefined, not zero.",
    );
    Ok(())
}

fn four_outcomes(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Four outcomes");
    let matrix =
        ConfusionMatrix::from_counts(&["ill", "healthy"], array![[8.0, 2.0], [5.0, 85.0]])?;
    let rates = matrix.rates("ill")?;
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix).title("A test on 100 patients"),
        format!(
            "Recall reads along the row of the ill: {found} found of {}. Precision reads down the column of alarms: {found} \
             right of {}.",
            rates.positives(),
            rates.predicted_positives(),
            found = rates.true_positives,
        ),
    );
    lesson
        .table("The rates of that matrix", ["Measure", "Computed"])
        .row((
            "Precision, TP / (TP + FP)",
            figure("precision", rates.precision()),
        ))
        .row(("Recall, TP / (TP + FN)", figure("recall", rates.recall())))
        .row(("F1", rounded(rates.f1(), 3)))
        .row(("Accuracy", rounded(rates.accuracy(), 3)));
    Ok(())
}

fn lopsided_rates(lesson: &mut Lesson) -> Result<()> {
    lesson.section("F1 follows the weaker rate");
    let rates = ConfusionMatrix::from_counts(&["ill", "healthy"], array![[1.0, 9.0], [0.0, 90.0]])?
        .rates("ill")?;
    let plain_mean = rates
        .precision()
        .zip(rates.recall())
        .map(|(precision, recall)| (precision + recall) / 2.0);
    lesson
        .table(
            "A timid model raises one alarm, rightly, and misses nine",
            ["Measure", "Computed"],
        )
        .row(("Precision", rounded(rates.precision(), 3)))
        .row(("Recall", rounded(rates.recall(), 3)))
        .row(("Their plain mean", figure("lopsided_mean", plain_mean)))
        .row(("F1, their harmonic mean", figure("lopsided_f1", rates.f1())));
    Ok(())
}

fn thresholds(lesson: &mut Lesson) -> Result<()> {
    lesson.section("The threshold is a choice");
    let probabilities = [0.9, 0.7, 0.45, 0.3, 0.1];
    let thresholds = [0.5, 0.4, 0.8];
    let table = lesson.table(
        "Probabilities 0.9, 0.7, 0.45, 0.3 and 0.1",
        ["Threshold", "Decisions (1 = positive)", "Positives"],
    );
    let (mut x, mut y, mut called) = (Vec::new(), Vec::new(), Vec::new());
    for (row, threshold) in thresholds.into_iter().enumerate() {
        let decisions = probabilities.map(|probability| u8::from(probability >= threshold));
        let positives = f64::from(decisions.iter().sum::<u8>());
        table.row((
            rounded(threshold, 1),
            format!("{decisions:?}"),
            figure(format!("positives_at_{threshold}"), positives),
        ));
        x.extend(probabilities);
        y.extend([row as f64; 5]);
        called.extend(decisions.map(|decision| {
            if decision == 1 {
                "Positive"
            } else {
                "Negative"
            }
        }));
    }

    let mut chart = Chart::new("Five probabilities, three thresholds")
        .x_label("Predicted probability")
        .x_range(0.0, 1.0)
        .y_categories(thresholds.map(|threshold| format!("Threshold {threshold}")))
        .size(680, 300)
        .points_by_class(x, y, &Labels::from(called));
    for (row, threshold) in thresholds.into_iter().enumerate() {
        let row = row as f64;
        chart = chart
            .line("", [0.0, 1.0], [row; 2])
            .colour(Colour::Grey)
            .thin()
            .dotted();
        chart = chart
            .line("", [threshold; 2], [row - 0.3, row + 0.3])
            .colour(Colour::Black);
    }
    lesson.chart(
        "thresholds",
        chart,
        "The five cases never move; the black bar does. Whatever lies on it or to its right is called positive.",
    );
    Ok(())
}

fn log_loss(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Log loss rewards justified confidence");
    let ill = Labels::from(["ill"]);
    let loss = |probability: f64| metrics::log_loss(&ill, &[probability], "ill");
    let (sure, unsure, wrong) = (loss(0.99)?, loss(0.51)?, loss(0.01)?);
    lesson
        .table(
            "One patient, who is ill",
            ["Probability of ill", "Decision", "Log loss"],
        )
        .row((rounded(0.99, 2), "right", figure("log_loss_at_0.99", sure)))
        .row((
            rounded(0.51, 2),
            "right",
            figure("log_loss_at_0.51", unsure),
        ))
        .row((rounded(0.01, 2), "wrong", figure("log_loss_at_0.01", wrong)));

    let chart = Chart::new("Log loss of one prediction")
        .axes("Probability given to the true class", "Log loss, −ln p")
        .curve("", 0.005..=1.0, |probability| -probability.ln())
        .points("", [0.99, 0.51, 0.01], [sure, unsure, wrong])
        .marker(Marker::Circle)
        .vertical_line("Threshold 0.5", 0.5);
    lesson.chart(
        "log-loss",
        chart,
        format!(
            "The dots are the table's three answers. Accuracy scores the two on the right alike, while log loss charges the \
             hesitant one {:.0} times as much, and has no ceiling for a confident mistake.",
            unsure / sure,
        ),
    );
    Ok(())
}
