//! More than two classes: three ways to average a rate, and two ways to train.
//!
//! The lesson's text is in `text/flowers_multiclass/`.

use std::process::ExitCode;

use aula::ndarray::{Axis, array};
use aula::plots::{Chart, Colour, MatrixLayout};
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, figure, rounded, significant};
use aula::{Error, Predictions, Result};

const FLOWERS: [&str; 3] = ["rose", "tulip", "daisy"];

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "flowers_multiclass", teach)
        .count("flowers", 600, 30..=3000)
        .number("c", 1.0, 0.001..=100.0)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::Classes(2..=2))
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    // ANCHOR: matrix
    let truth = Labels::from_codes(&FLOWERS, vec![0, 0, 0, 1, 1, 1, 1, 2, 2, 2])?;
    let predicted = Labels::from_codes(&FLOWERS, vec![0, 0, 1, 1, 1, 0, 1, 2, 2, 0])?;
    let matrix = ConfusionMatrix::new(&truth, &predicted)?;
    // ANCHOR_END
    the_matrix(lesson, &matrix)?;
    class_by_class(lesson, &matrix)?;
    averages(lesson, &matrix)?;
    a_rare_class(lesson)?;

    let seed = settings.count("seed")? as u32;
    let flowers = match settings.classes() {
        Some(table) => table,
        None => data::synthetic::flowers(settings.count("flowers")?, seed)?,
    };
    if flowers.classes().len() < 3 {
        let cause =
            "this lesson takes a target of three classes or more; for two, try breast_cancer_roc";
        return Err(Error::InvalidData(cause.into()));
    }
    two_ways_to_train(lesson, &flowers, settings.number("c")?, seed)?;
    lesson.cover("decision-regions");
    Ok(())
}

fn the_matrix(lesson: &mut Lesson, matrix: &ConfusionMatrix) -> Result<()> {
    lesson.set("accuracy", rounded(matrix.accuracy(), 2));
    lesson.begin("matrix")?;
    let layout = MatrixLayout::new().order(FLOWERS);
    lesson.plot(
        "confusion-matrix",
        plots::confusion_matrix_with(matrix, layout),
    )?;
    lesson.code("matrix")
}

fn class_by_class(lesson: &mut Lesson, matrix: &ConfusionMatrix) -> Result<()> {
    let mut rows = Vec::new();
    let mut panels = Vec::new();
    for flower in FLOWERS {
        // ANCHOR: class
        let rates = matrix.rates(flower)?;
        let precision = rates.precision();
        let recall = rates.recall();
        // ANCHOR_END
        lesson.set(&format!("precision_{flower}"), rounded(precision, 2));
        lesson.set(&format!("recall_{flower}"), rounded(recall, 2));
        lesson.set(&format!("f1_{flower}"), rounded(rates.f1(), 2));
        rows.push((
            figure(format!("precision_{flower}"), precision).decimals(2),
            rounded(recall, 2),
            figure(format!("f1_{flower}"), rates.f1()).decimals(2),
            rounded(rates.positives(), 0),
        ));
        panels.push(against_the_rest(flower, &rates)?);
    }
    lesson.begin("classes")?;
    lesson.plot("against-the-rest", panels)?;
    lesson.tabulate("classes", rows)?;
    lesson.code("class")
}

fn against_the_rest(flower: &str, rates: &Rates) -> Result<Chart> {
    let counts = array![
        [rates.true_positives, rates.false_negatives],
        [rates.false_positives, rates.true_negatives]
    ];
    let matrix = ConfusionMatrix::from_counts(&[flower, "other"], counts)?;
    let chart = plots::confusion_matrix_with(&matrix, MatrixLayout::new().first(flower));
    Ok(chart.title(flower).note("").size(300, 260))
}

fn averages(lesson: &mut Lesson, matrix: &ConfusionMatrix) -> Result<()> {
    let averages = [
        ("macro", Average::Macro),
        ("weighted", Average::Weighted),
        ("micro", Average::Micro),
    ];
    let mut rows = Vec::new();
    for (name, average) in averages {
        // ANCHOR: averages
        let precision = matrix.precision(average);
        let recall = matrix.recall(average);
        let f1 = matrix.f1(average);
        // ANCHOR_END
        lesson.set(&format!("precision_{name}"), rounded(precision, 2));
        lesson.set(&format!("recall_{name}"), rounded(recall, 3));
        rows.push((
            figure(format!("precision_{name}"), precision).decimals(3),
            rounded(recall, 3),
            figure(format!("f1_{name}"), f1).decimals(3),
        ));
    }
    lesson.begin("averages")?;
    lesson.tabulate("averages", rows)?;
    lesson.code("averages")
}

fn a_rare_class(lesson: &mut Lesson) -> Result<()> {
    lesson.begin("rare")?;
    let stops = [10.0, 30.0, 300.0, 1000.0];
    lesson.slider("rare", stops, 100.0, |lesson, common| {
        // ANCHOR: rare
        let counts = array![
            [0.9 * common, 0.1 * common, 0.0],
            [0.1 * common, 0.9 * common, 0.0],
            [4.0, 4.0, 2.0]
        ];
        let matrix = ConfusionMatrix::from_counts(&FLOWERS, counts)?;
        let macro_recall = matrix.recall(Average::Macro);
        let weighted_recall = matrix.recall(Average::Weighted);
        // ANCHOR_END
        lesson.set("macro_at", rounded(macro_recall, 2));
        lesson.set("weighted_at", rounded(weighted_recall, 2));
        let mut recalls = Vec::new();
        for flower in FLOWERS {
            recalls.extend(matrix.rates(flower)?.recall());
        }
        let across = [-0.5, 2.5];
        let level = |recall: Option<f64>| [recall.unwrap_or(f64::NAN); 2];
        Ok(Chart::new("")
            .size(560, 360)
            .x_categories(FLOWERS)
            .y_range(0.0, 1.0)
            .bars("", [0.0, 1.0, 2.0], recalls)
            .colour(Colour::Sky)
            .line(lesson.words("macro")?, across, level(macro_recall))
            .colour(Colour::Black)
            .line(lesson.words("weighted")?, across, level(weighted_recall))
            .colour(Colour::Orange)
            .dashed())
    })?;
    lesson.code("rare")
}

fn two_ways_to_train(
    lesson: &mut Lesson,
    flowers: &Dataset<Class>,
    c: f64,
    seed: u32,
) -> Result<()> {
    // ANCHOR: train
    let (train, test) = stratified_split(flowers, 0.5, seed)?;
    let logistic = LogisticRegression::new().c(c);
    let softmax = logistic.fit(&train)?;
    let one_vs_rest = OneVsRest::new(logistic).fit(&train)?;
    // ANCHOR_END
    let by_softmax = softmax.predictions(test.features())?;
    let by_one_vs_rest = one_vs_rest.predictions(test.features())?;
    lesson.set("n_train", train.n_rows());
    lesson.set("m", test.n_rows());
    lesson.set("classes", flowers.classes().len());
    let confidence = by_softmax
        .probabilities()?
        .fold_axis(Axis(1), 0.0, |most: &f64, &p| most.max(p));
    let least_sure = (0..test.n_rows()).min_by(|&a, &b| confidence[a].total_cmp(&confidence[b]));
    let row = least_sure.unwrap_or(0);
    lesson.set("x1", significant(test.values()[[row, 0]], 3));
    lesson.set("x2", significant(test.values()[[row, 1]], 3));
    lesson.begin("softmax")?;
    softmax_of_row(lesson, &by_softmax, row)?;
    lesson.code("train")?;

    lesson.begin("regions")?;
    let regions = [
        plots::decision_regions(&softmax, &test).title("Softmax"),
        plots::decision_regions(&one_vs_rest, &test).title(lesson.words("one-vs-rest")?),
    ];
    lesson.plot(
        "decision-regions",
        regions.map(|chart| chart.size(440, 420)),
    )?;
    compare(lesson, &test, &by_softmax, &by_one_vs_rest)
}

fn softmax_of_row(lesson: &mut Lesson, predictions: &Predictions<Class>, row: usize) -> Result<()> {
    let scores = predictions.scores()?.row(row);
    let probabilities = predictions.probabilities()?.row(row);
    let mut rows = Vec::new();
    for (position, class) in predictions.classes().iter().enumerate() {
        let name = if FLOWERS.contains(&class.as_str()) {
            lesson.words(class)?
        } else {
            class.clone()
        };
        let z = scores[position];
        rows.push((
            name,
            rounded(z, 2),
            significant(z.exp(), 3),
            rounded(probabilities[position], 3),
        ));
    }
    lesson.set("exp_first", significant(scores[0].exp(), 3));
    lesson.set("exp_sum", significant(scores.exp().sum(), 4));
    lesson.set("p_first", rounded(probabilities[0], 3));
    lesson.tabulate("softmax", rows)?;
    lesson.say("softmax-worked")
}

fn compare(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    softmax: &Predictions<Class>,
    one_vs_rest: &Predictions<Class>,
) -> Result<()> {
    let intervals = Intervals::new();
    let mut rows = Vec::new();
    for metric in [
        Metric::accuracy(),
        Metric::f1_averaged(Average::Macro),
        Metric::log_loss(),
    ] {
        let estimate = |predictions| intervals.estimate(test, predictions, &metric);
        rows.push((estimate(softmax)?, estimate(one_vs_rest)?));
    }
    // ANCHOR: compare
    let comparison = intervals.mcnemar(test, softmax.values(), one_vs_rest.values())?;
    // ANCHOR_END
    lesson.set("softmax_wins", comparison.winner == Winner::First);
    lesson.set("rest_wins", comparison.winner == Winner::Second);
    lesson.tabulate("compare", rows)?;
    lesson.say("verdict")?;
    lesson.code("compare")
}
