//! Judging a classifier at every threshold at once: ROC, precision-recall and calibration.
//!
//! The lesson's text is in `text/breast_cancer_roc/`.

use std::process::ExitCode;

use aula::Result;
use aula::ndarray::Array1;
use aula::plots::{Colour, Marker, MatrixLayout};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, figure, rounded, significant};

const THRESHOLDS: [f64; 7] = [0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "breast_cancer_roc", teach)
        .number("c", 1.0, 0.0001..=100.0)
        .number("threshold", 0.5, 0.01..=0.99)
        .number("test", 0.2, 0.2..=0.5)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::TwoClasses(1..=100))
}

/// The test rows, with the model's probability that each is of the positive class.
struct Scored {
    test: Dataset<Class>,
    probabilities: Array1<f64>,
    positive: &'static str,
    negative: &'static str,
}

impl Scored {
    /// The probabilities of one class's rows.
    fn of_class(&self, class: &str) -> Vec<f64> {
        let rows = self.test.target().iter().zip(&self.probabilities);
        rows.filter(|(truth, _)| *truth == class)
            .map(|(_, &probability)| probability)
            .collect()
    }
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let tumours = settings.classes().unwrap_or_else(data::breast_cancer);
    let [negative, positive] = if settings.has_own_data() {
        ["no", "yes"]
    } else {
        ["benign", "malignant"]
    };
    let c = settings.number("c")?;
    let threshold = settings.number("threshold")?;
    let test_share = settings.number("test")?;
    let seed = settings.count("seed")? as u32;
    // ANCHOR: fit
    let (train, test) = stratified_split(&tumours, test_share, seed)?;
    let learner = Pipeline::new(StandardScaler::new(), LogisticRegression::new().c(c));
    let probabilities = learner.fit(&train)?.probability_of(&test, positive)?;
    // ANCHOR_END
    lesson.set("features", tumours.n_columns());
    lesson.set("n_train", train.n_rows());
    lesson.set("m", test.n_rows());

    let scored = Scored {
        test,
        probabilities,
        positive,
        negative,
    };
    let curve = ThresholdCurve::new(&scored.test, &scored.probabilities, positive)?;
    one_threshold(lesson, &scored, threshold)?;
    roc(lesson, &scored, &curve, threshold)?;
    auc(lesson, &scored)?;
    precision_recall(lesson, &scored, &curve, threshold)?;
    calibration(lesson, &scored)?;
    lesson.cover("roc");
    Ok(())
}

fn one_threshold(lesson: &mut Lesson, scored: &Scored, threshold: f64) -> Result<()> {
    let Scored {
        test,
        probabilities,
        positive,
        negative,
    } = scored;
    let decide = |&probability: &f64| {
        if probability >= threshold {
            *positive
        } else {
            *negative
        }
    };
    let matrix = ConfusionMatrix::new(test, &Labels::new(probabilities.iter().map(decide)))?;
    let rates = matrix.rates(positive)?;
    let counts = [
        ("tp", rates.true_positives),
        ("fn", rates.false_negatives),
        ("fp", rates.false_positives),
        ("tn", rates.true_negatives),
    ];
    for (name, count) in counts {
        lesson.set(name, rounded(count, 0));
    }
    lesson.set("n_positive", rounded(rates.positives(), 0));
    lesson.set("n_negative", rounded(rates.negatives(), 0));
    lesson.set("recall", rounded(rates.recall(), 3));
    lesson.set("precision", rounded(rates.precision(), 3));
    lesson.set("fpr", rounded(rates.false_positive_rate(), 3));
    lesson.begin("model")?;
    let layout = MatrixLayout::new().first(*positive);
    lesson.plot(
        "confusion-matrix",
        plots::confusion_matrix_with(&matrix, layout),
    )?;
    let counts = counts.map(|(name, count)| figure(name, count).decimals(0));
    lesson.tabulate("counts", [counts.to_vec()])?;

    let mut rows = Vec::new();
    for class in [positive, negative] {
        let rates = matrix.rates(class)?;
        let scores = [rates.precision(), rates.recall(), rates.f1()];
        rows.push(scores.map(|score| rounded(score, 3)).to_vec());
    }
    lesson.tabulate("report", rows)?;
    lesson.code("fit")
}

fn roc(lesson: &mut Lesson, scored: &Scored, curve: &ThresholdCurve, threshold: f64) -> Result<()> {
    let Scored {
        test,
        probabilities,
        positive,
        ..
    } = scored;
    // ANCHOR: roc
    let roc = RocCurve::new(test, probabilities, positive)?;
    let chart = plots::roc(&roc);
    // ANCHOR_END
    let chart = chart.size(440, 420);
    let distribution = plots::score_distribution(test, probabilities).size(440, 420);
    let distribution = distribution.x_label(lesson.words("probability-axis")?);
    let label = lesson.words("threshold-line")?;
    lesson.begin("roc")?;
    lesson.slider("roc-by-threshold", THRESHOLDS, threshold, |lesson, at| {
        let rates = curve.at(at);
        lesson.set("tp_at", rounded(rates.true_positives, 0));
        lesson.set("fp_at", rounded(rates.false_positives, 0));
        let point = chart
            .clone()
            .points(&label, rates.false_positive_rate(), rates.recall());
        Ok([
            distribution.clone().vertical_line(&label, at),
            point.marker(Marker::Star),
        ])
    })?;
    lesson.code("roc")
}

fn auc(lesson: &mut Lesson, scored: &Scored) -> Result<()> {
    let positives = scored.of_class(scored.positive);
    let negatives = scored.of_class(scored.negative);
    // ANCHOR: pairs
    let mut in_order = 0.0;
    for positive in &positives {
        for negative in &negatives {
            if positive > negative {
                in_order += 1.0;
            } else if positive == negative {
                in_order += 0.5;
            }
        }
    }
    let pairs = positives.len() * negatives.len();
    let auc = in_order / pairs as f64;
    // ANCHOR_END
    let Scored {
        test,
        probabilities,
        positive,
        ..
    } = scored;
    let roc = Intervals::new().roc_curve(test, probabilities, positive)?;
    let halved = RocCurve::new(test, &(probabilities / 2.0), positive)?;
    lesson.set("pairs", pairs);
    lesson.set("in_order", significant(in_order, 9));
    lesson.set("auc", rounded(auc, 3));
    lesson.set("halved_auc", rounded(halved.auc, 3));
    lesson.set("reversed_auc", rounded(1.0 - auc, 3));
    lesson.begin("auc")?;
    lesson.plot("roc", plots::roc(&roc))?;
    lesson.tabulate("auc", [(auc, figure("roc_auc", roc.auc))])?;
    lesson.code("pairs")
}

fn precision_recall(
    lesson: &mut Lesson,
    scored: &Scored,
    curve: &ThresholdCurve,
    threshold: f64,
) -> Result<()> {
    let Scored {
        test,
        probabilities,
        positive,
        ..
    } = scored;
    // ANCHOR: precision-recall
    let precision_recall = PrecisionRecallCurve::new(test, probabilities, positive)?;
    let average_precision = precision_recall.average_precision;
    let chart = plots::precision_recall(&precision_recall);
    // ANCHOR_END
    let positives = scored.of_class(positive);
    let precisions = positives
        .iter()
        .filter_map(|&score| curve.at(score).precision());
    let lowest = positives.iter().copied().fold(1.0, f64::min);
    let at_lowest = curve.at(lowest);
    lesson.set("precision_sum", rounded(precisions.sum::<f64>(), 2));
    lesson.set("ap", rounded(average_precision, 3));
    lesson.set("lowest", significant(lowest, 3));
    lesson.set("lowest_fp", rounded(at_lowest.false_positives, 0));
    lesson.set("lowest_precision", rounded(at_lowest.precision(), 3));
    lesson.set("share", rounded(precision_recall.prevalence, 2));
    lesson.begin("precision-recall")?;

    let label = lesson.words("threshold-line")?;
    lesson.slider("precision-recall", THRESHOLDS, threshold, |lesson, at| {
        let rates = curve.at(at);
        lesson.set("recall_at", rounded(rates.recall(), 3));
        lesson.set("precision_at", rounded(rates.precision(), 3));
        // With no alarm there is no precision, and so no point to mark.
        let recall = rates.precision().and(rates.recall());
        let point = chart.clone().points(&label, recall, rates.precision());
        Ok(point.marker(Marker::Star).colour(Colour::Orange))
    })?;
    let row = (
        figure("average_precision", average_precision),
        figure("positive_share", precision_recall.prevalence),
    );
    lesson.tabulate("average-precision", [row])?;
    lesson.code("precision-recall")
}

fn calibration(lesson: &mut Lesson, scored: &Scored) -> Result<()> {
    let Scored {
        test,
        probabilities,
        positive,
        ..
    } = scored;
    // ANCHOR: calibration
    let log_loss = metrics::log_loss(test, probabilities, positive)?;
    let brier = metrics::brier(test, probabilities, positive)?;
    let curve = CalibrationCurve::with_bins(test, probabilities, positive, Binning::Uniform(5))?;
    // ANCHOR_END
    let lowest = scored.of_class(positive).into_iter().fold(1.0, f64::min);
    let halved = metrics::log_loss(test, &(probabilities / 2.0), positive)?;
    lesson.set("lowest_loss", rounded(-lowest.ln(), 2));
    lesson.set("lowest_square", rounded((1.0 - lowest).powi(2), 2));
    lesson.set("log_loss", rounded(log_loss, 3));
    lesson.set("halved_loss", rounded(halved, 3));
    lesson.begin("probabilities")?;
    lesson.plot("calibration", plots::calibration(&curve))?;
    lesson.tabulate("probabilities", [(figure("log_loss", log_loss), brier)])?;
    lesson.code("calibration")
}
