//! More than two classes: three ways to average a rate, and two ways to train.

use aula::Result;
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new(
        "flowers_multiclass",
        "More than two classes: roses, tulips and daisies",
    )
    .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "With three classes, each has its own precision and recall, and there are three ways to average them. Then \
         softmax and one-vs-rest divide a synthetic set of flowers.",
    );
    ten_flowers(&mut lesson)?;
    softmax_and_one_vs_rest(&mut lesson)?;
    lesson.cover("decision-regions");
    Ok(lesson)
}

fn ten_flowers(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Ten flowers");
    let names = ["rose", "tulip", "daisy"];
    let truth = Labels::from_codes(&names, vec![0, 0, 0, 1, 1, 1, 1, 2, 2, 2])?;
    let predicted = Labels::from_codes(&names, vec![0, 0, 1, 1, 1, 0, 1, 2, 2, 0])?;
    let matrix = ConfusionMatrix::new(&truth, &predicted)?;
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix),
        "A class's recall is its diagonal cell as a share of its row, and its precision is that cell as a share of its \
         column. The other cells say which flower is taken for which.",
    );

    let table = lesson.table(
        "Each class, and three averages",
        ["Class", "Precision", "Recall", "F1", "Flowers"],
    );
    for line in matrix.report().lines() {
        let key = line.name.trim_end_matches(" average");
        let (precision, f1) = (
            figure(format!("precision_{key}"), line.precision),
            figure(format!("f1_{key}"), line.f1),
        );
        table.row((
            line.name.as_str(),
            precision,
            line.recall,
            f1,
            rounded(line.support, 0),
        ));
    }
    lesson.text(format!(
        "The macro average gives each class one vote, so a rare class counts in full. The weighted average gives each \
         class as many votes as it has flowers. The micro average pools all the decisions, and so equals the accuracy, {:.2}.",
        matrix.accuracy(),
    ));
    Ok(())
}

fn softmax_and_one_vs_rest(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Softmax and one-vs-rest");
    let (train, test) = stratified_split(&data::synthetic::flowers(600, 42)?, 0.5, 42)?;
    lesson.text(format!(
        "These flowers are synthetic (seed 42): {} to train on and {} to test. Softmax fits all three classes at once. \
         One-vs-rest fits three two-class models, and takes the most confident.",
        train.n_rows(),
        test.n_rows(),
    ));
    let softmax = LogisticRegression::new().fit(&train)?;
    let one_vs_rest = OneVsRest::new(LogisticRegression::new()).fit(&train)?;
    let petals = |chart: plots::Chart| {
        chart
            .axes("Petal length (cm)", "Petal width (cm)")
            .size(460, 440)
    };
    lesson.chart(
        "decision-regions",
        [
            petals(plots::decision_regions(&softmax, &test)).title("Softmax"),
            petals(plots::decision_regions(&one_vs_rest, &test)).title("One-vs-rest"),
        ],
        "The tint is the predicted class, and the marks are the synthetic test flowers. A mark on another class's tint is \
         an error.",
    );

    let (first, second) = (
        softmax.predictions(test.features())?,
        one_vs_rest.predictions(test.features())?,
    );
    let table = lesson.table(
        "On the test flowers, with 95% intervals",
        ["Measure", "Softmax", "One-vs-rest"],
    );
    for metric in [
        Metric::accuracy(),
        Metric::f1_averaged(Average::Macro),
        Metric::roc_auc_multiclass(),
        Metric::log_loss(),
    ] {
        let estimate = |predictions| Intervals::new().estimate(&test, predictions, &metric);
        table.row((metric.label(), estimate(&first)?, estimate(&second)?));
    }
    lesson.text(
        match Intervals::new()
            .mcnemar(&test, first.values(), second.values())?
            .winner
        {
            Winner::First => "By McNemar's test, softmax is the more accurate.",
            Winner::Second => "By McNemar's test, one-vs-rest is the more accurate.",
            _ => "McNemar's test cannot tell the two accuracies apart.",
        },
    );
    Ok(())
}
