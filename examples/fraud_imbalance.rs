//! Rare positives: what accuracy and ROC hide, and four remedies compared.
//!
//! The lesson's text is in `text/fraud_imbalance/`.

use std::process::ExitCode;

use aula::ndarray::array;
use aula::plots::{Chart, Colour, Marker, MatrixLayout};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, figure, rounded, significant};
use aula::{Predictions, Result};

/// The messages that name the model with no remedy, and the four remedies.
const REMEDIES: [&str; 5] = ["plain", "weighted", "tuned", "oversampled", "undersampled"];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "fraud_imbalance", teach)
        .number("threshold", 0.5, 0.001..=0.99)
        .number("cost", 20.0, 1.0..=1000.0)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::TwoClasses(1..=100))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let model_b = two_models(lesson)?;
    rarity(lesson, &model_b)?;

    let seed = settings.count("seed")? as u32;
    let payments = match settings.classes() {
        Some(table) => table,
        None => data::synthetic::fraud(30_000, seed)?,
    };
    let (train, test) = stratified_split(&payments, 1.0 / 3.0, seed)?;
    lesson.set("n", train.n_rows());
    lesson.set("m", test.n_rows());
    two_curves(lesson, &train, &test, settings.number("threshold")?)?;
    let candidates = remedies(lesson, &train, &test, seed)?;
    compare(lesson, &test, &candidates)?;
    costs(lesson, &test, &candidates, settings.number("cost")?)?;
    lesson.cover("remedies");
    Ok(())
}

fn logistic() -> Pipeline<StandardScaler, LogisticRegression> {
    Pipeline::new(StandardScaler::new(), LogisticRegression::new())
}

/// Shows the lecture's two models, and returns the rates of the second.
fn two_models(lesson: &mut Lesson) -> Result<Rates> {
    // ANCHOR: models
    let classes = ["fraud", "honest"];
    let model_a = ConfusionMatrix::from_counts(&classes, array![[0.0, 100.0], [0.0, 9900.0]])?;
    let model_b = ConfusionMatrix::from_counts(&classes, array![[60.0, 40.0], [200.0, 9700.0]])?;
    let a = model_a.rates("fraud")?;
    let b = model_b.rates("fraud")?;
    // ANCHOR_END
    lesson.set("a_accuracy", rounded(a.accuracy(), 3));
    lesson.set("b_accuracy", rounded(b.accuracy(), 3));
    lesson.set("b_recall", rounded(b.recall(), 2));
    lesson.set("b_precision", rounded(b.precision(), 2));
    lesson.set("b_fpr", rounded(b.false_positive_rate(), 4));
    lesson.set("b_f1", rounded(b.f1(), 2));
    lesson.begin("models")?;
    let draw = |matrix: &ConfusionMatrix, title: &str| -> Result<Chart> {
        let chart = plots::confusion_matrix_with(matrix, MatrixLayout::new().first("fraud"));
        Ok(chart.title(lesson.words(title)?).size(440, 380))
    };
    let matrices = [
        draw(&model_a, "chart-matrices.a")?,
        draw(&model_b, "chart-matrices.b")?,
    ];
    lesson.plot("matrices", matrices)?;
    let rows = [
        (
            figure("a_accuracy", a.accuracy()),
            figure("b_accuracy", b.accuracy()),
        ),
        (
            figure("a_recall", a.recall()),
            figure("b_recall", b.recall()),
        ),
        (a.precision().into(), figure("b_precision", b.precision())),
        (
            a.false_positive_rate().into(),
            figure("b_false_positive_rate", b.false_positive_rate()),
        ),
    ];
    lesson.tabulate("models", rows.map(|(a, b)| (a.decimals(3), b.decimals(3))))?;
    lesson.code("models")?;
    Ok(b)
}

fn rarity(lesson: &mut Lesson, model_b: &Rates) -> Result<()> {
    // ANCHOR: rarity
    let recall = model_b.true_positives / model_b.positives();
    let false_positive_rate = model_b.false_positives / model_b.negatives();
    let precision = |share: f64| {
        let found = share * recall;
        found / (found + (1.0 - share) * false_positive_rate)
    };
    // ANCHOR_END
    lesson.set("precision_if_even", rounded(precision(0.5), 2));
    lesson.set("precision_if_rarer", rounded(precision(0.001), 3));
    lesson.begin("rarity")?;
    let chart = Chart::new("")
        .size(680, 360)
        .log_x()
        .y_range(0.0, 1.02)
        .curve("", 0.001..=0.5, precision)
        .points(
            lesson.words("chart-rarity.point")?,
            [0.01],
            [precision(0.01)],
        )
        .marker(Marker::Star);
    lesson.plot("rarity", chart)?;
    lesson.code("rarity")
}

fn two_curves(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    test: &Dataset<Class>,
    threshold: f64,
) -> Result<()> {
    // ANCHOR: curves
    let probabilities = logistic().fit(train)?.probability_of(test, "yes")?;
    let roc = RocCurve::new(test, &probabilities, "yes")?;
    let precision_recall = PrecisionRecallCurve::new(test, &probabilities, "yes")?;
    // ANCHOR_END
    let curve = ThresholdCurve::new(test, &probabilities, "yes")?;
    lesson.set("auc", rounded(roc.auc, 2));
    lesson.set("ap", rounded(precision_recall.average_precision, 2));
    lesson.set("share", significant(precision_recall.prevalence, 2));
    lesson.set(
        "roc_flatters",
        roc.auc - precision_recall.average_precision > 0.2,
    );
    lesson.begin("curves")?;

    let roc = plots::roc(&roc).size(440, 440);
    let precision_recall = plots::precision_recall(&precision_recall).size(440, 440);
    let label = lesson.words("threshold-point")?;
    let star = |chart: &Chart, x: Option<f64>, y: Option<f64>| {
        // With no alarm there is no precision, and so no point to mark.
        let chart = chart.clone().points(&label, y.and(x), y);
        chart.marker(Marker::Star).colour(Colour::Orange)
    };
    let stops = [0.003, 0.01, 0.05, 0.2, 0.5];
    lesson.slider(
        "roc-and-precision-recall",
        stops,
        threshold,
        |lesson, at| {
            let rates = curve.at(at);
            lesson.set("tp_at", rounded(rates.true_positives, 0));
            lesson.set("fp_at", rounded(rates.false_positives, 0));
            lesson.set("fpr_at", rounded(rates.false_positive_rate(), 4));
            lesson.set("precision_at", rounded(rates.precision(), 2));
            Ok([
                star(&roc, rates.false_positive_rate(), rates.recall()),
                star(&precision_recall, rates.recall(), rates.precision()),
            ])
        },
    )?;
    lesson.code("curves")
}

/// The test rows' predictions, in the order of `REMEDIES`.
fn remedies(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    test: &Dataset<Class>,
    seed: u32,
) -> Result<[Predictions<Class>; 5]> {
    let folds = StratifiedKFold::new(3).shuffle(seed);
    // ANCHOR: remedies
    let plain = logistic().fit(train)?;
    let weighted = ClassWeighted::balanced(logistic()).fit(train)?;
    let best_f1 = ThresholdRule::best(Metric::f1("yes"));
    let tuned = TunedThreshold::new(logistic(), "yes", best_f1)
        .folds(folds)
        .fit(train)?;
    let oversampled = Resampled::oversample(logistic()).fit(train)?;
    let undersampled = Resampled::undersample(logistic()).fit(train)?;
    // ANCHOR_END
    let n = train.n_rows() as f64;
    let positives = train.target().indicator("yes")?.sum();
    let negatives = n - positives;
    lesson.set("n_positive", rounded(positives, 0));
    lesson.set("n_negative", rounded(negatives, 0));
    lesson.set("positive_weight", significant(n / (2.0 * positives), 3));
    lesson.set("negative_weight", significant(n / (2.0 * negatives), 3));
    lesson.set("n_oversampled", rounded(2.0 * positives.max(negatives), 0));
    lesson.set("n_undersampled", rounded(2.0 * positives.min(negatives), 0));
    lesson.set("tuned_threshold", significant(tuned.threshold(), 2));
    lesson.begin("remedies")?;
    lesson.code("remedies")?;

    let rows = test.features();
    Ok([
        plain.predictions(rows)?,
        weighted.predictions(rows)?,
        tuned.predictions(rows)?,
        oversampled.predictions(rows)?,
        undersampled.predictions(rows)?,
    ])
}

fn compare(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    candidates: &[Predictions<Class>],
) -> Result<()> {
    let metrics = [
        ("recall", Metric::recall("yes")),
        ("precision", Metric::precision("yes")),
        ("f1", Metric::f1("yes")),
        ("auc", Metric::roc_auc("yes")),
    ];
    let mut panels = Vec::new();
    for (name, metric) in metrics {
        let mut estimates = Vec::new();
        for (remedy, predictions) in REMEDIES.into_iter().zip(candidates) {
            // ANCHOR: compare
            let estimate = Intervals::new().estimate(test, predictions, &metric)?;
            // ANCHOR_END
            estimates.push((lesson.words(remedy)?, estimate));
        }
        let title = lesson.words(&format!("chart-remedies.{name}"))?;
        let chart = plots::intervals("", estimates).title(title);
        panels.push(chart.x_range(-0.02, 1.02).size(440, 310));
    }

    let mut aucs = Vec::new();
    for predictions in candidates {
        aucs.extend(Metric::roc_auc("yes").score(test, predictions)?);
    }
    lesson.set(
        "same_ranking",
        aucs.iter().all(|auc| (auc - aucs[0]).abs() < 0.01),
    );
    lesson.begin("compare")?;
    lesson.plot("remedies", panels)?;
    lesson.code("compare")
}

fn costs(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    candidates: &[Predictions<Class>],
    cost_of_miss: f64,
) -> Result<()> {
    let mut rows = Vec::new();
    let mut totals = Vec::new();
    for (remedy, predictions) in REMEDIES.into_iter().zip(candidates) {
        // ANCHOR: cost
        let rates = ConfusionMatrix::new(test, predictions.values())?.rates("yes")?;
        let total = rates.false_positives + cost_of_miss * rates.false_negatives;
        // ANCHOR_END
        let false_alarms = rounded(rates.false_positives, 0);
        let missed = rounded(rates.false_negatives, 0);
        let shown_total = significant(total, 6);
        if remedy == "plain" {
            lesson.set("plain_fp", false_alarms.clone());
            lesson.set("plain_fn", missed.clone());
            lesson.set("plain_cost", shown_total.clone());
        }
        rows.push((lesson.words(remedy)?, false_alarms, missed, shown_total));
        totals.push((remedy, total));
    }
    totals.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (cheapest, least_cost) = totals[0];
    lesson.set("cheapest", lesson.words(cheapest)?);
    lesson.set("least_cost", significant(least_cost, 6));

    let break_even = 1.0 / (1.0 + cost_of_miss);
    let curve = ThresholdCurve::new(test, &candidates[0].probability_of("yes")?, "yes")?;
    let cost_at = |threshold: f64| {
        let rates = curve.at(threshold);
        rates.false_positives + cost_of_miss * rates.false_negatives
    };
    lesson.set("break_even", significant(break_even, 2));
    lesson.set("break_even_cost", significant(cost_at(break_even), 6));
    lesson.begin("cost")?;
    lesson.tabulate("cost", rows)?;
    lesson.say("break-even")?;
    let chart = Chart::new("")
        .size(680, 340)
        .log_x()
        .curve("", break_even / 5.0..=1.0, cost_at)
        .vertical_line("t*", break_even);
    lesson.plot("cost", chart)?;
    lesson.code("cost")
}
