//! How held-out rows leak into a model, how much that flatters it, and a workflow that prevents it.

use aula::Result;
use aula::ndarray::Array1;
use aula::prelude::*;
use aula::report::{Lesson, rounded};

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("data_leakage", "Data leakage: how a score comes to flatter")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "A score is honest only if its rows had no say in the model. Three leaks are measured here, two of them on \
         synthetic data whose truth is known, and then a workflow that has none.",
    );
    three_parts(&mut lesson)?;
    scaling_first(&mut lesson)?;
    selecting_first(&mut lesson)?;
    choosing_on_the_test(&mut lesson)?;
    the_workflow(&mut lesson)?;
    lesson.cover("selection-optimism");
    Ok(lesson)
}

fn three_parts(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Three parts, three jobs");
    let (train, validation, test) =
        train_validation_test_split(&data::breast_cancer(), 0.2, 0.2, 42)?;
    let parts = [
        ("Training: fit", train.n_rows()),
        ("Validation: choose", validation.n_rows()),
        ("Test: report, once", test.n_rows()),
    ];
    lesson.chart(
        "three-way-split",
        plots::split(parts).title("The tumour data, split 60 / 20 / 20").x_label("Tumours"),
        "Weights are learnt from the first part, and settings are chosen on the second. The third takes part in no \
         decision, which is what makes its score worth reporting.",
    );
    Ok(())
}

fn scaling_first(lesson: &mut Lesson) -> Result<()> {
    lesson.section("Leak 1: scaling before the split");
    let (tumours, folds) = (data::breast_cancer(), StratifiedKFold::new(5).shuffle(42));
    let scaled_first = tumours.with_features(StandardScaler::new().fit_transform(&tumours)?.1)?;
    let leaky = cross_validate(
        &LogisticRegression::new(),
        &scaled_first,
        folds,
        Metric::log_loss(),
    )?;
    let pipeline = Pipeline::new(StandardScaler::new(), LogisticRegression::new());
    let honest = cross_validate(&pipeline, &tumours, folds, Metric::log_loss())?;
    lesson
        .table(
            "Logistic regression on the tumours, five folds",
            ["The scaler is fitted", "Log loss", "Standard deviation"],
        )
        .row(("on all rows, before the split", leaky.mean(), leaky.sd()))
        .row((
            "inside each fold, in a pipeline",
            honest.mean(),
            honest.sd(),
        ));
    lesson.text(
        "A scaler passes on only a mean and a spread, and never looks at the target, so it has little to leak. The same \
         habit does real harm with a step that does look at the target.",
    );
    Ok(())
}

fn selecting_first(lesson: &mut Lesson) -> Result<()> {
    const SEEDS: u32 = 50;
    lesson.section("Leak 2: selecting features before the split");
    lesson.text(format!(
        "Each of {SEEDS} synthetic tables has 100 rows, 1,000 columns of pure noise, and classes dealt at random, so no \
         model can expect to be right more than half the time. The 20 columns that best match the class are kept."
    ));
    let (mut leaky, mut honest) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        let (noise, folds) = (
            data::synthetic::pure_noise(100, 1000, seed)?,
            StratifiedKFold::new(5).shuffle(seed),
        );
        let selected_first = noise.with_features(SelectBest::new(20).fit_transform(&noise)?.1)?;
        leaky.extend(
            cross_validate(
                &LogisticRegression::new(),
                &selected_first,
                folds,
                Metric::accuracy(),
            )?
            .mean(),
        );
        let pipeline = Pipeline::new(SelectBest::new(20), LogisticRegression::new());
        honest.extend(cross_validate(&pipeline, &noise, folds, Metric::accuracy())?.mean());
    }
    let ways = [
        ("Inside the pipeline", Array1::from(honest)),
        ("Before the split", Array1::from(leaky)),
    ];
    let table = lesson.table(
        "Cross-validated accuracy on pure noise",
        ["Columns selected", "Mean", "Standard deviation"],
    );
    for (way, accuracies) in &ways {
        table.row((
            *way,
            rounded(accuracies.mean(), 3),
            rounded(accuracies.std(1.0), 3),
        ));
    }
    lesson.chart(
        "selection-optimism",
        plots::histograms(ways)
            .title("Accuracy on pure noise")
            .axes("Cross-validated accuracy", "Share of the tables (%)")
            .vertical_line("The truth: a coin", 0.5),
        "Each synthetic table gives one score in each colour. Whatever lies to the right of the dashed line, beyond the \
         scatter of chance, is skill that the model does not have.",
    );
    Ok(())
}

fn choosing_on_the_test(lesson: &mut Lesson) -> Result<()> {
    const SEEDS: u32 = 400;
    lesson.section("Leak 3: choosing on the test rows");
    lesson.text(format!(
        "Polynomials of degree 1 to 10 are fitted to 60 synthetic points of a noisy cubic, with 20 more for validation and \
         20 for the test. One degree is chosen, and its test error is reported. Its true error comes from 2,000 fresh \
         points, and the optimism is the true error less the reported one. This is repeated for {SEEDS} seeds."
    ));
    let (mut by_validation, mut by_test) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        let (train, validation, test) = train_validation_test_split(
            &data::synthetic::noisy_cubic(100, 2.0, seed)?,
            0.2,
            0.2,
            seed,
        )?;
        let fresh = data::synthetic::noisy_cubic(2000, 2.0, SEEDS + seed)?;
        let models = (1..=10)
            .map(|degree| polynomial(degree).fit(&train))
            .collect::<Result<Vec<_>>>()?;
        let error =
            |model: usize, rows: &Dataset<f64>| metrics::mae(rows, &models[model].predict(rows)?);
        for (judge, optimism) in [(&validation, &mut by_validation), (&test, &mut by_test)] {
            let errors = (0..models.len())
                .map(|model| error(model, judge))
                .collect::<Result<Vec<f64>>>()?;
            let chosen = (0..errors.len()).fold(0, |best, model| {
                if errors[model] < errors[best] {
                    model
                } else {
                    best
                }
            });
            optimism.push(error(chosen, &fresh)? - error(chosen, &test)?);
        }
    }

    let estimates = [
        (
            "Chosen on the validation rows",
            Intervals::new().mean(&by_validation)?,
        ),
        ("Chosen on the test rows", Intervals::new().mean(&by_test)?),
    ];
    let table = lesson.table(
        "The optimism of the reported MAE",
        ["Degree", "Mean, with its 95% interval"],
    );
    for (way, estimate) in estimates {
        table.row((way, estimate));
    }
    lesson.chart(
        "test-optimism",
        plots::intervals("True MAE − reported MAE: mean and 95% interval", estimates)
            .title(format!("Optimism over {SEEDS} synthetic sets"))
            .size(680, 260)
            .vertical_line("An honest report", 0.0),
        "The least of ten errors is partly the luckiest. If the same rows then give the reported score, that luck is \
         reported as skill, and the interval lies to the right of zero.",
    );
    Ok(())
}

fn the_workflow(lesson: &mut Lesson) -> Result<()> {
    lesson.section("A workflow with no leak");
    let points = data::synthetic::noisy_cubic(200, 2.0, 42)?;
    let (rest, test) = train_test_split(&points, 0.2, 42)?;
    let search = GridSearch::new(1..=10, polynomial, Metric::rmse())
        .folds(KFold::new(5).shuffle(42))
        .fit(&rest)?;
    let test_error = Intervals::new().estimate(
        &test,
        &search.predictions(test.features())?,
        &Metric::rmse(),
    )?;
    lesson
        .table(
            "Four steps, on 200 synthetic points whose noise alone gives an RMSE of 2",
            ["Step", "Result"],
        )
        .row((
            "1. Hold out 20%",
            format!("{} rows put away", test.n_rows()),
        ))
        .row((
            "2. Cross-validate ten degrees on the rest",
            format!("degree {}: {}", search.setting()[0], search.chosen_scores()),
        ))
        .row((
            "3. Refit that degree",
            format!("on all {} remaining rows", rest.n_rows()),
        ))
        .row(("4. Test once", format!("RMSE {test_error:.2}")));
    Ok(())
}

fn polynomial(degree: usize) -> Pipeline<PolynomialFeatures, LinearRegression> {
    Pipeline::new(PolynomialFeatures::new(degree), LinearRegression::new())
}
