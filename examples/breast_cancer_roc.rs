//! Judging a classifier at every threshold at once: ROC, precision-recall and calibration.

use aula::Result;
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

const MALIGNANT: &str = "malignant";

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new(
        "breast_cancer_roc",
        "ROC and precision-recall: which tumours are malignant?",
    )
    .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "A logistic regression tells malignant tumours from benign ones. It is judged first by its decisions, then by \
         how it ranks the tumours, and last by its probabilities.",
    );

    let tumours = data::breast_cancer();
    let (train, test) = stratified_split(&tumours, 0.2, 42)?;
    let model =
        Pipeline::new(StandardScaler::new(), LogisticRegression::new().c(1.0)).fit(&train)?;
    lesson.text(format!(
        "The data is Wolberg, Street and Mangasarian's Wisconsin set: {} measurements of the cell nuclei in each of {} \
         biopsies. A stratified split with seed 42 holds out {}. The model is a scaler and a logistic regression with C = 1.",
        tumours.n_columns(),
        tumours.n_rows(),
        test.n_rows(),
    ));

    decisions(&mut lesson, &model, &test)?;
    ranking(&mut lesson, &model, &test)?;
    probabilities(&mut lesson, &model, &test)?;
    lesson.cover("roc");
    Ok(lesson)
}

fn decisions(lesson: &mut Lesson, model: &impl Classifier, test: &Dataset<Class>) -> Result<()> {
    lesson.section("The decisions, at a threshold of 0.5");
    let matrix = ConfusionMatrix::new(test, &model.predict(test)?)?;
    let counts = matrix.rates(MALIGNANT)?;
    lesson
        .table("The four outcomes", ["Outcome", "Tumours"])
        .row((
            "Malignant and found, TP",
            figure("tp", counts.true_positives),
        ))
        .row((
            "Malignant and missed, FN",
            figure("fn", counts.false_negatives),
        ))
        .row((
            "Benign and flagged, FP",
            figure("fp", counts.false_positives),
        ))
        .row((
            "Benign and cleared, TN",
            figure("tn", counts.true_negatives),
        ));
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix),
        format!(
            "Right answers lie on the diagonal. The costly cell is at the lower left: {} of the {} malignant tumours are \
             called benign.",
            counts.false_negatives,
            counts.positives(),
        ),
    );

    let table = lesson.table(
        "Class by class",
        ["Class", "Precision", "Recall", "F1", "Tumours"],
    );
    for line in matrix.report().lines() {
        table.row((
            line.name.as_str(),
            line.precision,
            line.recall,
            line.f1,
            rounded(line.support, 0),
        ));
    }
    Ok(())
}

fn ranking(lesson: &mut Lesson, model: &impl Classifier, test: &Dataset<Class>) -> Result<()> {
    lesson.section("The ranking, at every threshold");
    let probability = model.probability_of(test, MALIGNANT)?;
    let intervals = Intervals::new();
    let roc = intervals.roc_curve(test, &probability, MALIGNANT)?;
    let precision_recall = intervals.precision_recall_curve(test, &probability, MALIGNANT)?;
    lesson
        .table("The areas under the two curves", ["Measure", "Computed"])
        .row(("Area under the ROC curve, AUC", figure("roc_auc", roc.auc)))
        .row((
            "Average precision, AP",
            figure("average_precision", precision_recall.average_precision),
        ))
        .row((
            "Share of malignant tumours",
            figure("positive_share", precision_recall.prevalence),
        ));
    lesson.chart(
        "roc",
        plots::roc(&roc),
        format!(
            "Lowering the threshold moves along the curve from the lower left: more tumours are found, at the price of more \
             false alarms. The area says that in {:.1}% of malignant-benign pairs, the malignant one scores higher.",
            100.0 * roc.auc,
        ),
    );
    lesson.chart(
        "precision-recall",
        plots::precision_recall(&precision_recall),
        "Moving right finds more of the malignant tumours, and the height is the share of alarms that are right. Guessing \
         scores the dashed line. The band is where the true curve may lie; it is wide on the left, where few tumours are flagged.",
    );
    Ok(())
}

fn probabilities(
    lesson: &mut Lesson,
    model: &impl Classifier,
    test: &Dataset<Class>,
) -> Result<()> {
    lesson.section("The probabilities");
    let probability = model.probability_of(test, MALIGNANT)?;
    lesson
        .table(
            "The quality of the probabilities; lower is better",
            ["Measure", "Computed"],
        )
        .row((
            "Log loss",
            figure(
                "log_loss",
                metrics::log_loss(test, &probability, MALIGNANT)?,
            ),
        ))
        .row((
            "Brier score",
            metrics::brier(test, &probability, MALIGNANT)?,
        ));
    lesson.chart(
        "calibration",
        plots::calibration(&CalibrationCurve::with_bins(test, &probability, MALIGNANT, Binning::Uniform(5))?),
        "Tumours with similar probabilities share a bin, and honest probabilities put each bin on the diagonal. A long \
         bar marks a bin of few tumours, which says little either way.",
    );
    Ok(())
}
