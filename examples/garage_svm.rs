//! The support vector machine in one dimension: a boundary, a margin and the hinge loss.

use aula::plots::{Chart, Colour, Marker, Surface};
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};
use aula::{Error, Result};

/// The lecture's boundary and margin, in m². Its weights are printed too rounded to build its model from.
const LECTURE: (f64, f64) = (104.22, 6.24);

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("garage_svm", "Support vector machines: the widest margin")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "The garage question again, with no probabilities: an SVM looks for the boundary that keeps the two classes \
         furthest away.",
    );
    lesson.text(
        "The 1,000 customers are synthetic, reconstructed from the rows that the lecture prints. The first ten train the \
         model, and the other 990 test it.",
    );

    let customers = data::garage();
    let (train, test) = customers.split_at(10)?;
    let (boundary, margin) = LECTURE;
    let lectures = LinearSvmModel::from_weights(-boundary / margin, [1.0 / margin], ["no", "yes"])?;

    the_boundary(&mut lesson, &train)?;
    the_hard_margin(&mut lesson, &train)?;
    the_hinge(&mut lesson);
    let fitted = the_descent(&mut lesson, &train, &lectures)?;
    the_soft_margin(&mut lesson, &train, &lectures, &fitted)?;
    the_test(&mut lesson, &test, &lectures, &fitted)?;
    the_learning_curve(&mut lesson, &customers)?;
    lesson.cover("losses");
    Ok(lesson)
}

/// The mean hinge loss over the rows.
fn cost(rows: &Dataset<Class>, b: f64, w: f64) -> f64 {
    let loss = |(area, garage): (&f64, &str)| {
        losses::hinge(if garage == "yes" {
            w * area + b
        } else {
            -(w * area + b)
        })
    };
    rows.values()
        .into_iter()
        .zip(rows.target().iter())
        .map(loss)
        .sum::<f64>()
        / rows.n_rows() as f64
}

/// The customers on the line of areas, with a model's boundary and margin.
fn on_the_line(title: &str, rows: &Dataset<Class>, model: &LinearSvmModel) -> Result<Chart> {
    let (boundary, margin) = (model.boundary(0.0)?, model.margin()?);
    Ok(Chart::new(title)
        .axes("Floor area (m²)", "Garage")
        .x_range(40.0, 160.0)
        .y_categories(["yes", "no"])
        .size(680, 270)
        .points_by_class(
            rows.values().column(0),
            rows.target().indicator("no")?,
            rows.target(),
        )
        .vertical_line(format!("Boundary, {boundary:.2} m²"), boundary)
        .solid()
        .colour(Colour::Black)
        .vertical_band(
            format!("Margin, ± {margin:.2} m²"),
            boundary - margin,
            boundary + margin,
        ))
}

fn the_boundary(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("A threshold makes a boundary");
    lesson.text(
        "A logistic model's probability reaches a threshold t where z = wx + b equals ln(t / (1 − t)). So any threshold \
         comes down to one area, and t = 0.5 to the area −b / w.",
    );
    let model = LogisticRegression::new().no_penalty().fit(train)?;
    let table = lesson.table(
        "The fitted logistic model's boundaries",
        ["Threshold", "z", "Boundary (m²)"],
    );
    for threshold in [0.1, 0.3, 0.5, 0.7, 0.9] {
        let z = hypotheses::log_odds(threshold);
        table.row((
            rounded(threshold, 1),
            rounded(z, 2),
            rounded(model.boundary(threshold)?, 1),
        ));
    }
    Ok(())
}

fn the_hard_margin(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("The hard margin");
    let hard = LinearSvm::new().hard_margin();
    match hard.fit(train) {
        Err(refusal @ Error::NotSeparable) => {
            lesson.text(format!(
                "A hard margin lets no customer inside. On all ten, the fit refuses: “{refusal}”."
            ));
        }
        other => _ = other?,
    }

    // Customer 2 has a garage in a smaller home than two who have none.
    let separable = train.select_rows(&[0, 2, 3, 4, 5, 6, 7, 8, 9])?;
    lesson.chart(
        "hard-margin",
        on_the_line("A hard margin, without customer 2", &separable, &hard.fit(&separable)?)?,
        "With the one overlapping customer left out, the margin widens until it touches a home on each side. Those two are \
         the support vectors; moving any other home a little changes nothing.",
    );
    Ok(())
}

fn the_hinge(lesson: &mut Lesson) {
    lesson.section("The hinge loss");
    let chart = Chart::new("Three losses")
        .axes("Signed decision value, yz, with y = ±1", "Loss")
        .curve("Hinge", -3.0..=3.0, losses::hinge)
        .curve("Logistic", -3.0..=3.0, losses::logistic)
        .curve("0-1", -3.0..=3.0, losses::zero_one)
        .colour(Colour::Black)
        .dashed()
        .vertical_band("Inside the margin", -1.0, 1.0);
    lesson.chart(
        "losses",
        chart,
        "Right answers lie to the right of 0. A soft margin lets customers in, and charges them the hinge. Unlike the \
         logistic loss it is exactly zero beyond the margin, so customers there have no say.",
    );
}

fn the_descent(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    lectures: &LinearSvmModel,
) -> Result<LinearSvmModel> {
    lesson.section("Subgradient descent");
    let descent = GradientDescent::new(2.0)
        .iterations(20_000)
        .start(-3.0, [0.0]);
    let fitted = LinearSvm::new()
        .lambda(0.0)
        .gradient_descent(descent)
        .fit(train)?;
    let exact = LinearSvm::new().lambda(0.0).fit(train)?;

    let (printed_b, printed_w) = (lectures.intercept()?, lectures.weights()?[0]);
    let (b, w) = (fitted.intercept()?, fitted.weights()?[0]);
    let (boundary, margin) = (fitted.boundary(0.0)?, fitted.margin()?);
    let (exact_b, exact_w) = (exact.intercept()?, exact.weights()?[0]);
    let (exact_boundary, exact_margin) = (exact.boundary(0.0)?, exact.margin()?);
    let (printed_cost, least_cost) = (lectures.mean_loss(train)?, fitted.mean_loss(train)?);
    lesson
        .table(
            "The weights, with no penalty",
            ["Quantity", "Printed boundary", "Descent", "Exact solver"],
        )
        .row(("Slope, w", figure("slope", printed_w), w, exact_w))
        .row(("Intercept, b", figure("intercept", printed_b), b, exact_b))
        .row((
            "Boundary (m²)",
            rounded(LECTURE.0, 2),
            figure("fitted_boundary", boundary),
            rounded(exact_boundary, 4),
        ))
        .row((
            "Margin (m²)",
            rounded(LECTURE.1, 2),
            figure("fitted_margin", margin),
            rounded(exact_margin, 5),
        ))
        .row((
            "Cost",
            figure("lecture_cost", printed_cost),
            figure("fitted_cost", least_cost),
            rounded(exact.mean_loss(train)?, 6),
        ));
    lesson.correction(format!(
        "Its model is not the minimum of its own cost: it costs {printed_cost:.5}, and the minimum is {least_cost:.5}. So \
         what follows shows two models: the lecture's, from its printed boundary and margin, and the fitted one."
    ));

    let path = fitted.path();
    let surface = Surface::sample(-20.0..=0.0, -0.02..=0.18, |b, w| cost(train, b, w));
    let chart = Chart::new("The descent, over the hinge cost's contours")
        .axes("Intercept, b", "Slope, w (per m²)")
        .size(680, 500)
        .filled_contours(
            "Cost, J",
            &surface,
            [0.3, 0.35, 0.5, 1.0, 2.0, 3.0, 5.0, 8.0],
        )
        .line(
            "Steps",
            path.iter().map(|step| step.intercept()),
            path.iter().map(|step| step.weights()[0]),
        )
        .colour(Colour::Orange)
        .thin()
        .marker(Marker::Dot)
        .points("Minimum", [b], [w])
        .marker(Marker::Star)
        .colour(Colour::Black)
        .points("The lecture's model", [printed_b], [printed_w])
        .marker(Marker::Diamond)
        .colour(Colour::Green);
    lesson.chart(
        "descent",
        chart,
        "Paler is lower. The hinge cost is convex but made of flat pieces, so its contours have corners. The descent hops \
         across the creases, and its rate is halved whenever it stops gaining.",
    );
    Ok(fitted)
}

fn the_soft_margin(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    lectures: &LinearSvmModel,
    fitted: &LinearSvmModel,
) -> Result<()> {
    lesson.section("The soft margin");
    lesson.chart(
        "soft-margin",
        on_the_line("The fitted soft margin", train, fitted)?,
        "All ten customers are back. One inside the band pays a little, and one on the wrong side of the boundary pays more.",
    );
    lesson.chart(
        "lecture-margin",
        on_the_line("The lecture's soft margin", train, lectures)?,
        "The same customers under the lecture's model. The narrower the band, the more each square metre on the wrong side costs.",
    );
    Ok(())
}

fn the_test(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    lectures: &LinearSvmModel,
    fitted: &LinearSvmModel,
) -> Result<()> {
    lesson.section("The test");
    let predicted = lectures.predict(test)?;
    let (has_garage, says_garage) = (test.target().indicator("yes")?, predicted.indicator("yes")?);
    let header = ["Customer", "Floor area (m²)", "Garage", "Predicted"];
    let table = lesson.table(
        "The first five test customers, by the lecture's model (1 = garage)",
        header,
    );
    for row in 0..5 {
        let customer = test.origin(row) + 1;
        let prediction = figure(format!("predicted_{customer}"), says_garage[row]);
        table.row((
            customer,
            rounded(test.values()[[row, 0]], 1),
            rounded(has_garage[row], 0),
            prediction,
        ));
    }

    let matrix = ConfusionMatrix::new(test, &predicted)?;
    let (rates, fitted_rates) = (
        matrix.rates("yes")?,
        ConfusionMatrix::new(test, &fitted.predict(test)?)?.rates("yes")?,
    );
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix).title("The lecture's model: has a garage?"),
        format!(
            "Right answers lie on the diagonal. Off it are {} garages missed, and {} homes wrongly given one; a lower \
             boundary would trade the first kind for the second.",
            rates.false_negatives, rates.false_positives,
        ),
    );
    lesson.rates(
        "The lecture's model and the fitted one, on all 990 test customers",
        &[
            ("Printed boundary", rates),
            ("Fitted boundary", fitted_rates),
        ],
    );
    if let Some((npv, f1)) = rates.npv().zip(rates.f1()) {
        lesson.correction(format!(
            "It cuts the negative predictive value and F1 short at four decimals. Rounded, they are {npv:.4} and {f1:.4}."
        ));
    }
    Ok(())
}

fn the_learning_curve(lesson: &mut Lesson, customers: &Dataset<Class>) -> Result<()> {
    lesson.section("Would more customers help?");
    let (folds, sizes) = (
        StratifiedKFold::new(5).shuffle(42).repeats(10),
        [4, 6, 10, 20, 50, 100, 200, 400, 800],
    );
    let curve = learning_curve_at(
        &LinearSvm::new(),
        customers,
        folds,
        Metric::accuracy(),
        &sizes,
    )?;
    lesson.chart(
        "learning-curve",
        plots::learning_curve(&curve).x_label("Training customers").log_x(),
        "The gap between the curves is what more customers can still win. The lecture's sample of ten lies near the left end.",
    );
    Ok(())
}
