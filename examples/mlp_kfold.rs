//! Cross-validating a neural network, with the loop over the folds written out.

use aula::Result;
use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{Lesson, figure};

const EPOCHS: usize = 60;

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("mlp_kfold", "Cross-validating a neural network")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "Each of five folds trains a small network from fresh random weights. Carrying one network from fold to fold \
         would test it on rows that it had already learnt.",
    );
    lesson.text(format!(
        "The lecture gives the loop but names no data, so this uses the Wisconsin tumours, scaled inside each fold. The \
         network has 16 ReLU units and a softmax output. Adam lowers its cross-entropy for {EPOCHS} epochs, in batches of 32."
    ));

    let tumours = data::breast_cancer();
    let mut losses = Chart::new("Training loss by epoch")
        .axes("Epoch", "Cross-entropy on the training rows")
        .log_y();
    let mut accuracies = Vec::new();
    lesson.section("Five folds, five networks");
    let table = lesson.table(
        "Accuracy on each fold's validation rows",
        ["Fold", "Network's seed", "Accuracy"],
    );
    for (number, fold) in (1..).zip(&KFold::new(5).shuffle(42).split(&tumours)?) {
        let (train, validation) = fold.datasets(&tumours)?;
        let seed = 42 + number;
        let network = MlpClassifier::new()
            .hidden_layers([16])
            .max_epochs(EPOCHS)
            .batch_size(32)
            .learning_rate(0.001)
            .seed(seed);
        let model = Pipeline::new(StandardScaler::new(), network).fit(&train)?;

        let accuracy = metrics::accuracy(&validation, &model.predict(&validation)?)?;
        table.row((
            format!("{number}"),
            seed as usize,
            figure(format!("accuracy_{number}"), accuracy),
        ));
        accuracies.push(accuracy);
        let costs = model.report().costs();
        losses = losses.line(
            format!("Fold {number}"),
            (1..=costs.len()).map(|epoch| epoch as f64),
            costs,
        );
    }
    let accuracies = FoldScores::new(&Metric::accuracy(), accuracies);
    table.row(("Mean", "", figure("accuracy_mean", accuracies.mean())));
    table.row((
        "Standard deviation (population)",
        "",
        figure("accuracy_sd", accuracies.sd()),
    ));

    lesson.chart(
        "loss-by-epoch",
        losses,
        "One epoch is one pass over the training rows. Every line starts high, because every fold starts afresh. A falling \
         loss shows that training works, not that the network does well on new rows.",
    );
    lesson.chart(
        "accuracy-by-fold",
        plots::scores_by_fold(&accuracies),
        format!(
            "On new rows the networks reach {accuracies}. A single tumour moves a fold by {:.3}, so small gaps mean little.",
            5.0 / tumours.n_rows() as f64,
        ),
    );
    Ok(lesson)
}
