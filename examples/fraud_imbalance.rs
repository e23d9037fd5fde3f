//! Rare positives: what accuracy and ROC hide, and four remedies compared.

use aula::ndarray::array;
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};
use aula::{Predictions, Result};

const FRAUD: &str = "yes";

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("fraud_imbalance", "Rare positives: one fraud in a hundred")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "When 1% of payments are frauds, doing nothing is 99% accurate. The lecture's two models show which measures \
         still work, and a synthetic set then tries the usual remedies.",
    );
    two_models(&mut lesson)?;

    let payments = data::synthetic::fraud(30_000, 42)?;
    let (train, test) = stratified_split(&payments, 1.0 / 3.0, 42)?;
    two_curves(&mut lesson, &train, &test)?;
    remedies(&mut lesson, &train, &test)?;
    lesson.cover("roc-and-precision-recall");
    Ok(lesson)
}

fn two_models(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Two models on 10,000 payments");
    let never =
        ConfusionMatrix::from_counts(&["fraud", "honest"], array![[0.0, 100.0], [0.0, 9900.0]])?;
    let trained =
        ConfusionMatrix::from_counts(&["fraud", "honest"], array![[60.0, 40.0], [200.0, 9700.0]])?;
    lesson.chart(
        "matrices",
        [plots::confusion_matrix(&never).title("Model A never flags"), plots::confusion_matrix(&trained).title("Model B is trained")],
        "The top row holds the frauds, and the left column the alarms. A false alarm weighs little in its row of honest \
         payments, and much in the column of alarms.",
    );

    let (a, b) = (never.rates("fraud")?, trained.rates("fraud")?);
    lesson
        .table("Their rates", ["Measure", "Model A", "Model B"])
        .row((
            "Accuracy",
            figure("a_accuracy", a.accuracy()),
            figure("b_accuracy", b.accuracy()),
        ))
        .row((
            "Recall",
            figure("a_recall", a.recall()),
            figure("b_recall", b.recall()),
        ))
        .row((
            "Precision",
            a.precision(),
            figure("b_precision", b.precision()),
        ))
        .row((
            "False positive rate",
            rounded(a.false_positive_rate(), 0),
            figure("b_false_positive_rate", b.false_positive_rate()),
        ));
    lesson.text(format!(
        "Model B makes {} mistakes to A's {}, so accuracy prefers A. Yet B catches {} frauds, and A catches {}.",
        b.false_positives + b.false_negatives,
        a.false_positives + a.false_negatives,
        b.true_positives,
        a.true_positives,
    ));
    Ok(())
}

fn two_curves(lesson: &mut Lesson, train: &Dataset<Class>, test: &Dataset<Class>) -> Result<()> {
    lesson.section("ROC beside precision-recall");
    let probability = LogisticRegression::new()
        .fit(train)?
        .probability_of(test, FRAUD)?;
    let roc = RocCurve::new(test, &probability, FRAUD)?;
    let precision_recall = PrecisionRecallCurve::new(test, &probability, FRAUD)?;
    lesson.correction(format!(
        "It gives model B an AUC of 0.92, but no data, and one matrix does not fix an AUC. From here on the payments are \
         synthetic (seed 42), made so that the best possible AUC is about 0.92: 20,000 to train on and 10,000 to test. \
         A logistic regression reaches {:.3} on them.",
        roc.auc,
    ));
    lesson.chart(
        "roc-and-precision-recall",
        [plots::roc(&roc).width(460), plots::precision_recall(&precision_recall).width(460)],
        format!(
            "One model on the same synthetic payments, with an AUC of {:.2} and an average precision of {:.2}. ROC divides \
             the false alarms by all honest payments; precision divides by the alarms that someone has to check.",
            roc.auc, precision_recall.average_precision,
        ),
    );
    Ok(())
}

fn remedies(lesson: &mut Lesson, train: &Dataset<Class>, test: &Dataset<Class>) -> Result<()> {
    lesson.section("Four remedies");
    lesson.text(
        "Each remedy wraps the same logistic regression and touches the training rows only. The threshold is the one with \
         the best F1 on out-of-fold scores.",
    );
    let (plain, rows) = (LogisticRegression::new, test.features());
    let best_f1 = ThresholdRule::best(Metric::f1(FRAUD));
    let candidates: [(&str, Predictions<Class>); 5] = [
        ("No remedy", plain().fit(train)?.predictions(rows)?),
        (
            "Tuned threshold",
            TunedThreshold::new(plain(), FRAUD, best_f1)
                .fit(train)?
                .predictions(rows)?,
        ),
        (
            "Balanced weights",
            ClassWeighted::balanced(plain())
                .fit(train)?
                .predictions(rows)?,
        ),
        (
            "Oversampling",
            Resampled::oversample(plain())
                .fit(train)?
                .predictions(rows)?,
        ),
        (
            "Undersampling",
            Resampled::undersample(plain())
                .fit(train)?
                .predictions(rows)?,
        ),
    ];

    let table = lesson.table(
        "On the synthetic test rows",
        [
            "Remedy",
            "Alarms",
            "Recall",
            "Precision",
            "F1",
            "Accuracy",
            "AUC",
        ],
    );
    for (name, predictions) in &candidates {
        let rates = ConfusionMatrix::new(test, predictions.values())?.rates(FRAUD)?;
        let auc = Metric::roc_auc(FRAUD).score(test, predictions)?;
        let alarms = rounded(rates.predicted_positives(), 0);
        table.row((
            *name,
            alarms,
            rates.recall(),
            rates.precision(),
            rates.f1(),
            rates.accuracy(),
            auc,
        ));
    }

    let mut panels = Vec::new();
    for (title, metric) in [
        ("Recall", Metric::recall(FRAUD)),
        ("Precision", Metric::precision(FRAUD)),
        ("F1", Metric::f1(FRAUD)),
        ("ROC AUC", Metric::roc_auc(FRAUD)),
    ] {
        let mut estimates = Vec::new();
        for (name, predictions) in &candidates {
            estimates.push((
                *name,
                Intervals::new().estimate(test, predictions, &metric)?,
            ));
        }
        panels.push(
            plots::intervals(format!("{title}, with its 95% interval"), estimates)
                .title(title)
                .x_range(0.0, 1.0)
                .width(460),
        );
    }
    lesson.chart(
        "remedies",
        panels,
        "Read a remedy across the panels. One that trades precision for recall and leaves the AUC where it was has moved \
         along the same curve, not found a better one; the costs of the two errors say where to stop.",
    );
    Ok(())
}
