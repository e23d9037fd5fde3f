//! Judging a regression: a held-out test, cross-validation, a baseline, and the trap in R².

use aula::Result;
use aula::linfa::{Linfa, linear};
use aula::plots::{Chart, Marker};
use aula::prelude::*;
use aula::report::{Lesson, figure};

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new(
        "diabetes_regression",
        "Judging a regression: diabetes after one year",
    )
    .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "Ten measurements of each diabetes patient predict how far the disease has progressed a year later. How large \
         is the error, how sure is that figure, and is it any good?",
    );

    let patients = data::diabetes();
    let (train, test) = train_test_split(&patients, 0.2, 42)?;
    let learner = Pipeline::new(StandardScaler::new(), LinearRegression::new());
    let model = learner.fit(&train)?;

    the_data(&mut lesson, &patients, &train, &test);
    cross_validation(&mut lesson, &learner, &train)?;
    the_test(&mut lesson, &model, &train, &test)?;
    the_trap_in_r2(&mut lesson, &patients)?;
    lesson.cover("predicted-against-actual");
    Ok(lesson)
}

fn the_data(
    lesson: &mut Lesson,
    patients: &Dataset<f64>,
    train: &Dataset<f64>,
    test: &Dataset<f64>,
) {
    lesson.section("The data");
    lesson.text(format!(
        "The {} patients are those of Efron, Hastie, Johnstone and Tibshirani (2004). A shuffle with seed 42 sets {} \
         aside for the test and leaves {} to train on. The scaler and least squares are fitted as one pipeline, so the \
         scaler never sees a held-out row.",
        patients.n_rows(),
        test.n_rows(),
        train.n_rows(),
    ));
    let progression = || patients.target().iter().copied();
    lesson
        .table("The target: an index of progression", ["Value", "Computed"])
        .row((
            "Lowest",
            figure("target_min", progression().reduce(f64::min)),
        ))
        .row((
            "Highest",
            figure("target_max", progression().reduce(f64::max)),
        ));
}

fn cross_validation(
    lesson: &mut Lesson,
    learner: &impl Learner<Target = f64>,
    train: &Dataset<f64>,
) -> Result<()> {
    lesson.section("Five-fold cross-validation");
    let folds = KFold::new(5).shuffle(42).split(train)?;
    lesson.chart(
        "folds",
        plots::folds(&folds).x_label("Training patient"),
        "Each band is one fit. Shuffling scatters the validation rows, and every patient is held out in exactly one band.",
    );

    let errors = cross_validate(learner, train, &folds, Metric::rmse())?;
    let table = lesson.table("The error on each fold's validation rows", ["Fold", "RMSE"]);
    for (fold, &error) in (1..).zip(errors.scores()) {
        table.row((
            format!("{fold}"),
            figure(format!("fold_rmse_{fold}"), error),
        ));
    }
    table.row(("Mean", figure("fold_rmse_mean", errors.mean())));
    table.row((
        "Standard deviation (population)",
        figure("fold_rmse_sd", errors.sd()),
    ));
    lesson.chart(
        "error-by-fold",
        plots::scores_by_fold(&errors).y_label("RMSE (index points)"),
        "The learner is the same at every point; only the split differs. The scatter shows how much luck there is in \
         the score from a single split.",
    );
    Ok(())
}

fn the_test(
    lesson: &mut Lesson,
    model: &impl Model<Target = f64>,
    train: &Dataset<f64>,
    test: &Dataset<f64>,
) -> Result<()> {
    lesson.section("The test rows");
    let ours = model.predictions(test.features())?;
    let by_linfa = Pipeline::new(
        StandardScaler::new(),
        Linfa::new(linear::LinearRegression::new()),
    )
    .fit(train)?
    .predictions(test.features())?;
    let baseline = MeanBaseline::new()
        .fit(train)?
        .predictions(test.features())?;

    let table = lesson.table(
        "Errors on the test rows",
        ["Metric", "Least squares", "linfa-linear", "Always the mean"],
    );
    for metric in [Metric::mae(), Metric::mse(), Metric::rmse(), Metric::r2()] {
        let score = |predictions| metric.score(test, predictions);
        table.row((
            metric.label(),
            figure(metric.name(), score(&ours)?),
            score(&by_linfa)?,
            score(&baseline)?,
        ));
    }
    let (ours, baseline) = (ours.into_values(), baseline.into_values());
    let (mae, baseline_mae) = (metrics::mae(test, &ours)?, metrics::mae(test, &baseline)?);
    lesson.text(format!(
        "The model is {mae:.0} points out on average, against {baseline_mae:.0} for always predicting the training \
         mean. The RMSE is {:.2} times the MAE. Normal errors give a ratio of 1.25, and a few huge errors a far larger one.",
        metrics::rmse(test, &ours)? / mae,
    ));

    lesson.chart(
        "predicted-against-actual",
        plots::predicted_against_actual(test, &ours).axes("Actual progression (index points)", "Predicted progression (index points)"),
        "Each point is a test patient, and its height above or below the diagonal is the error. A cloud that lies flatter \
         than the diagonal means that predictions stay closer to the mean than the patients do.",
    );
    lesson.chart(
        "residuals",
        plots::residuals(test, &ours).axes("Predicted progression (index points)", "Actual − predicted (index points)"),
        "The errors should form a level band around zero. A bend would call for a curved model, and a funnel means that \
         some predictions are less certain than others.",
    );
    Ok(())
}

fn the_trap_in_r2(lesson: &mut Lesson, patients: &Dataset<f64>) -> Result<()> {
    lesson.section("Noise raises the training R²");
    lesson
        .text("Columns of synthetic noise, which can say nothing about the patients, are added to the ten real ones.");
    let counts = [0, 25, 50, 100, 150, 200];
    let (mut on_training, mut on_test) = (Vec::new(), Vec::new());
    let table = lesson.table(
        "R² as noise is added",
        ["Noise columns", "Training R²", "Test R²"],
    );
    for count in counts {
        let (train, test) = train_test_split(
            &data::synthetic::with_noise_columns(patients, count, 42)?,
            0.2,
            42,
        )?;
        let model = LinearRegression::new().fit(&train)?;
        let (training_r2, test_r2) = (
            metrics::r2(&train, &model.predict(&train)?)?,
            metrics::r2(&test, &model.predict(&test)?)?,
        );
        table.row((count, training_r2, test_r2));
        on_training.extend(training_r2);
        on_test.extend(test_r2);
    }
    let counts = counts.map(|count| count as f64);
    let chart = Chart::new("R² as noise is added")
        .axes("Columns of noise", "R²")
        .line("Training rows", counts, on_training)
        .marker(Marker::Circle)
        .line("Test rows", counts, on_test)
        .marker(Marker::Square)
        .horizontal_line("No better than the mean", 0.0);
    lesson.chart(
        "noise-columns",
        chart,
        "Least squares can always give a new column a weight of zero, so its training R² cannot fall. Only held-out rows \
         show what the column is worth.",
    );
    Ok(())
}
