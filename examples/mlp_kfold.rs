//! Cross-validating a neural network, with the loop over the folds written out.
//!
//! The lesson's text is in `text/mlp_kfold/`.

use std::process::ExitCode;

use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{DataShape, Example, Lesson, Settings, figure, rounded, significant};
use aula::{Predictions, Result};

const BATCH: usize = 32;

fn main() -> ExitCode {
    example().run()
}

/// The lesson and its settings.
pub fn example() -> Example {
    Example::new(env!("CARGO_MANIFEST_DIR"), "mlp_kfold", teach)
        .count("folds", 5, 2..=8)
        .count("hidden", 16, 1..=64)
        .count("epochs", 60, 2..=200)
        .number("rate", 0.001, 0.00001..=0.1)
        .count("seed", 42, 0..=9999)
        .own_data(DataShape::Classes(1..=100))
}

/// What one fold's network did.
struct FoldResult {
    /// The training loss of each epoch.
    losses: Vec<f64>,
    validation: Dataset<Class>,
    predictions: Predictions<Class>,
}

fn teach(lesson: &mut Lesson, settings: &Settings) -> Result<()> {
    let tumours = settings.classes().unwrap_or_else(data::breast_cancer);
    let k = settings.count("folds")?;
    let hidden = settings.count("hidden")?;
    let epochs = settings.count("epochs")?;
    let rate = settings.number("rate")?;
    let seed = settings.count("seed")? as u32;
    // ANCHOR: network
    let network = MlpClassifier::new()
        .hidden_layers([hidden])
        .max_epochs(epochs)
        .batch_size(BATCH)
        .learning_rate(rate);
    // ANCHOR_END

    // ANCHOR: loop
    let mut results = Vec::new();
    for (number, fold) in (1..).zip(&KFold::new(k).shuffle(seed).split(&tumours)?) {
        let (train, validation) = fold.datasets(&tumours)?;
        let fresh = network.clone().seed(seed + number);
        let model = Pipeline::new(StandardScaler::new(), fresh).fit(&train)?;
        results.push(FoldResult {
            losses: model.report().costs().to_vec(),
            predictions: model.predictions(validation.features())?,
            validation,
        });
    }
    // ANCHOR_END

    let n_classes = tumours.classes().len();
    let weights = (tumours.n_columns() + 1) * hidden + (hidden + 1) * n_classes;
    let n_train = tumours.n_rows() - results[0].validation.n_rows();
    lesson.set("n", tumours.n_rows());
    lesson.set("features", tumours.n_columns());
    lesson.set("classes", n_classes);
    lesson.set("weights", weights);
    lesson.set("batch", BATCH);
    lesson.set("n_train", n_train);
    lesson.set("batches", n_train.div_ceil(BATCH));
    lesson.set("updates", n_train.div_ceil(BATCH) * epochs);
    lesson.set("even_loss", rounded((n_classes as f64).ln(), 3));

    the_network(lesson, &results[0])?;
    the_loop(lesson, &results)?;
    the_estimate(lesson, &results, seed)?;
    lesson.cover("loss-by-epoch");
    Ok(())
}

fn the_network(lesson: &mut Lesson, first: &FoldResult) -> Result<()> {
    let probabilities = first.predictions.probabilities()?;
    let mut of_true_class = Vec::new();
    for (row, &class) in first.validation.target().codes().iter().enumerate() {
        of_true_class.push(probabilities[[row, class as usize]]);
    }
    let least = of_true_class.iter().copied().fold(1.0, f64::min);
    lesson.set("m", first.validation.n_rows());
    lesson.set("least_p", significant(least, 3));
    lesson.set("most_loss", rounded(-least.ln(), 2));
    lesson.begin("network")?;
    let chart = plots::histograms([(lesson.words("first-validation")?, of_true_class)]);
    lesson.plot("true-class", chart.size(680, 340))?;
    lesson.code("network")
}

fn the_loop(lesson: &mut Lesson, results: &[FoldResult]) -> Result<()> {
    let mut chart = Chart::new("").log_y();
    for (number, result) in (1..).zip(results) {
        let label = format!("{} {number}", lesson.words("fold")?);
        let epochs = (1..=result.losses.len()).map(|epoch| epoch as f64);
        chart = chart.line(label, epochs, &result.losses);
    }
    let losses = &results[0].losses;
    lesson.set("first_loss", significant(losses.first().copied(), 3));
    lesson.set("last_loss", significant(losses.last().copied(), 3));
    lesson.begin("loop")?;
    lesson.plot("loss-by-epoch", chart)?;
    lesson.code("loop")
}

fn the_estimate(lesson: &mut Lesson, results: &[FoldResult], seed: u32) -> Result<()> {
    // ANCHOR: accuracy
    let mut accuracies = Vec::new();
    for result in results {
        let predicted = result.predictions.values();
        accuracies.push(metrics::accuracy(&result.validation, predicted)?);
    }
    let scores = FoldScores::new(&Metric::accuracy(), accuracies.clone());
    // ANCHOR_END
    let m = results[0].validation.n_rows() as f64;
    lesson.set("right", rounded(accuracies[0] * m, 0));
    lesson.set("first_accuracy", rounded(accuracies[0], 4));
    lesson.set("one_case", rounded(1.0 / m, 4));
    lesson.set("mean", rounded(scores.mean(), 4));
    lesson.set("sd", rounded(scores.sd(), 4));
    lesson.set("sd_in_cases", rounded(scores.sd().map(|sd| sd * m), 1));
    lesson.set(
        "best",
        rounded(accuracies.iter().copied().reduce(f64::max), 4),
    );
    lesson.begin("estimate")?;
    lesson.plot(
        "accuracy-by-fold",
        plots::scores_by_fold(&scores).size(680, 360),
    )?;

    let mut rows = Vec::new();
    for (number, accuracy) in (1..).zip(accuracies) {
        let accuracy = figure(format!("accuracy_{number}"), accuracy);
        rows.push((number.to_string(), (seed + number).to_string(), accuracy));
    }
    rows.push((
        lesson.words("mean")?,
        String::new(),
        figure("accuracy_mean", scores.mean()),
    ));
    rows.push((
        lesson.words("sd")?,
        String::new(),
        figure("accuracy_sd", scores.sd()),
    ));
    lesson.tabulate("folds", rows)?;
    lesson.code("accuracy")
}
