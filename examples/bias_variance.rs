//! Underfitting and overfitting: how to see them, and which remedy fits which.

use aula::Result;
use aula::data::synthetic::{cubic, noisy_cubic};
use aula::ndarray::{Array1, Axis};
use aula::plots::{Chart, Colour};
use aula::prelude::*;
use aula::report::Lesson;

/// The noise's standard deviation, and so the lowest RMSE that any model can expect.
const NOISE: f64 = 1.5;
const FLEXIBLE: usize = 12;

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new(
        "bias_variance",
        "Bias and variance: too stiff, or too supple",
    )
    .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "Polynomials are fitted to synthetic points from a noisy cubic. Since the true curve and the noise are known, \
         each diagnosis can be checked against the truth.",
    );
    let points = noisy_cubic(40, NOISE, 42)?;
    let folds = KFold::new(5).shuffle(42).split(&points)?;

    three_fits(&mut lesson, &points)?;
    the_degree(&mut lesson, &points, &folds)?;
    the_penalty(&mut lesson, &points, &folds)?;
    the_diagnosis(&mut lesson, &points)?;
    lesson.cover("error-by-degree");
    Ok(lesson)
}

fn polynomial(degree: usize) -> Pipeline<PolynomialFeatures, LinearRegression> {
    Pipeline::new(PolynomialFeatures::new(degree), LinearRegression::new())
}

/// The powers are scaled, so that one penalty weighs on them all alike.
fn penalised(lambda: f64) -> Pipeline<(PolynomialFeatures, StandardScaler), Ridge> {
    Pipeline::new(
        (PolynomialFeatures::new(FLEXIBLE), StandardScaler::new()),
        Ridge::new().lambda(lambda),
    )
}

fn three_fits(lesson: &mut Lesson, points: &Dataset<f64>) -> Result<()> {
    lesson.section("Three fits");
    let x = Array1::linspace(-3.0, 3.0, 400);
    let mut panels = Vec::new();
    for (degree, verdict) in [
        (1, "too stiff"),
        (3, "just right"),
        (FLEXIBLE, "too supple"),
    ] {
        let fitted = polynomial(degree)
            .fit(points)?
            .predict(x.view().insert_axis(Axis(1)))?;
        let chart = Chart::new(format!("Degree {degree}: {verdict}"))
            .axes("x", "y")
            .y_range(-14.0, 8.0)
            .size(340, 360)
            .points("Rows", points.values().column(0), points.target())
            .curve("Truth", -3.0..=3.0, cubic)
            .colour(Colour::Grey)
            .dashed()
            .line("Fit", &x, fitted);
        panels.push(chart);
    }
    lesson.chart(
        "three-fits",
        panels,
        format!(
            "The same {} synthetic points each time. A straight line cannot bend with the truth, which is bias. A high degree bends \
             with the noise too, and would bend otherwise on another sample, which is variance.",
            points.n_rows(),
        ),
    );
    Ok(())
}

fn the_degree(lesson: &mut Lesson, points: &Dataset<f64>, folds: &Folds) -> Result<()> {
    lesson.section("Choosing the degree");
    let curve = validation_curve(1..=FLEXIBLE, polynomial, points, folds, Metric::rmse())?;
    let table = lesson.table(
        "Mean RMSE over five folds",
        ["Degree", "Training", "Validation"],
    );
    for (degree, (training, validation)) in
        (1..=FLEXIBLE).zip(curve.training.iter().zip(&curve.validation))
    {
        table.row((degree, training.mean(), validation.mean()));
    }
    lesson.chart(
        "error-by-degree",
        plots::validation_curve(&curve, "Degree").title("Error against degree").log_y().horizontal_line("Noise", NOISE),
        "Each degree contains the one before, so the training error can only fall. Choose by the validation error: bias \
         raises it on the left, and variance on the right.",
    );
    if let Some(best) = curve.best() {
        lesson.correction(format!(
            "It names 3 as the best degree, but gives no data to check that on. On these synthetic points the best is {}.",
            curve.values[best],
        ));
    }
    Ok(())
}

fn the_penalty(lesson: &mut Lesson, points: &Dataset<f64>, folds: &Folds) -> Result<()> {
    lesson.section("Choosing the penalty");
    lesson.text(format!("The degree now stays at {FLEXIBLE}, and the cost becomes the mean squared error plus λ‖w‖²."));
    let lambdas = log_space(1e-8, 1e2, 21);
    let curve = validation_curve(lambdas.clone(), penalised, points, folds, Metric::rmse())?;
    lesson.chart(
        "error-by-lambda",
        plots::validation_curve(&curve, "λ").title("Error against λ").log_y().horizontal_line("Noise", NOISE),
        "This mirrors the chart of degrees: a small λ leaves the model supple, and a large one flattens it to a constant.",
    );
    if let Some(best) = curve.best() {
        lesson.correction(format!(
            "It names λ = 1 as the best, again with no data. That value depends on the data, on its scale and on how the \
             cost is written. Here the best is λ = {:.4}, which is α = nλ = {:.3} in scikit-learn's terms.",
            curve.values[best],
            curve.values[best] * folds[0].n_train() as f64,
        ));
    }

    let lambdas = log_space(1e-4, 1e2, 61);
    let models = lambdas
        .iter()
        .map(|&lambda| penalised(lambda).fit(points))
        .collect::<Result<Vec<_>>>()?;
    let mut chart = Chart::new("Weights against λ")
        .axes("λ", "Weight of the scaled power")
        .log_x();
    for (power, name) in ["x", "x²", "x³"].into_iter().enumerate() {
        chart = chart.line(
            name,
            &lambdas,
            models.iter().map(|model| model.model().weights()[power]),
        );
    }
    for power in 3..FLEXIBLE {
        let name = if power == 3 {
            "Higher powers, which the truth lacks"
        } else {
            ""
        };
        chart = chart
            .line(
                name,
                &lambdas,
                models.iter().map(|model| model.model().weights()[power]),
            )
            .colour(Colour::Grey)
            .thin();
    }
    lesson.chart(
        "weights-by-lambda",
        chart,
        "Each line is one weight. With little penalty, similar powers take large weights that cancel each other; as λ \
         grows, all shrink towards zero.",
    );
    Ok(())
}

fn the_diagnosis(lesson: &mut Lesson, points: &Dataset<f64>) -> Result<()> {
    lesson.section("The diagnosis");
    lesson.text(format!(
        "First compare the training error with the error that can be reached, here the noise, {NOISE}: a shortfall is bias. \
         Then compare the validation error with the training error: a gap is variance. The baseline, which always \
         predicts the mean, only shows whether a model is of any use. The straight line is given five times the rows, \
         to see whether that rescues it."
    ));

    let (folds, more_points) = (
        KFold::new(5).shuffle(42),
        noisy_cubic(5 * points.n_rows(), NOISE, 42)?,
    );
    let (mut panels, mut diagnoses) = (Vec::new(), Vec::new());
    let cases = [
        (1, &more_points, [8, 20, 40, 80, 160], 4.0),
        (FLEXIBLE, points, [20, 23, 26, 29, 32], 14.0),
    ];
    for (degree, points, sizes, top) in cases {
        let baseline = cross_validate(&MeanBaseline::new(), points, folds, Metric::rmse())?;
        let curve = learning_curve_at(&polynomial(degree), points, folds, Metric::rmse(), &sizes)?;
        let diagnosis = Diagnosis::new(&curve, &baseline, NOISE)?;
        let chart = plots::learning_curve(&curve)
            .title(format!("Degree {degree}: {}", diagnosis.verdict))
            .horizontal_line("Baseline", diagnosis.baseline)
            .horizontal_line("Noise", NOISE)
            .colour(Colour::Green)
            .y_range(0.0, top)
            .size(480, 420);
        panels.push(chart);
        diagnoses.push((degree, diagnosis));
    }
    lesson.chart(
        "learning-curves",
        panels,
        "Curves that meet well above the noise mean bias, and more rows will not lower them. A wide gap that is still \
         closing means variance, and more rows will close it further.",
    );

    let table = lesson.table(
        "The verdicts",
        [
            "Degree",
            "Training RMSE",
            "Validation RMSE",
            "Verdict",
            "More rows help",
        ],
    );
    for (degree, diagnosis) in &diagnoses {
        let more_rows = if diagnosis.more_rows_help {
            "yes"
        } else {
            "no"
        };
        table.row((
            *degree,
            diagnosis.training,
            diagnosis.validation,
            diagnosis.verdict.to_string(),
            more_rows,
        ));
    }
    for (degree, diagnosis) in diagnoses {
        lesson.text(format!(
            "Degree {degree}. {} {}",
            diagnosis.evidence.join(" "),
            diagnosis.remedy
        ));
    }
    Ok(())
}
