//! A support vector machine on two features: who owns a vehicle, by income and age?

use aula::Result;
use aula::linfa::Linfa;
use aula::plots::{Chart, Colour, Marker, Surface};
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

const INCOME: &str = "Income (thousand € a year)";
const AGE: &str = "Age (years)";

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("vehicle_svm", "An SVM on two features: who owns a vehicle?")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "With income and age, the boundary becomes a line and the margin a strip. An SVM trained here on 200 customers is \
         checked against the lecture's results on the other 800.",
    );
    lesson.text("The customers are synthetic: a reconstruction from the rows that the lecture prints, not the author's own file. \
         One printed income, customer 205's, differs from it by a hundredth.");

    let sample = data::synthetic::vehicle(30)?;
    let customers = data::vehicle();
    let (train, test) = customers.split_at(200)?;
    let model = LinearSvm::new().c(1.0).fit(&train)?;

    the_sample(&mut lesson, &sample)?;
    the_hypothesis(&mut lesson, &train)?;
    the_training(&mut lesson, &train, &model)?;
    the_test(&mut lesson, &test, &model)?;
    a_curved_boundary(&mut lesson, &train, &test, &model)?;
    the_learning_curve(&mut lesson, &customers)?;
    lesson.cover("boundary");
    Ok(lesson)
}

/// The mean hinge loss over the rows.
fn cost(rows: &Dataset<Class>, b: f64, [w1, w2]: [f64; 2]) -> f64 {
    let values = rows.values();
    let loss = |(row, vehicle): (usize, &str)| {
        let z = w1 * values[[row, 0]] + w2 * values[[row, 1]] + b;
        losses::hinge(if vehicle == "yes" { z } else { -z })
    };
    rows.target().iter().enumerate().map(loss).sum::<f64>() / rows.n_rows() as f64
}

fn the_sample(lesson: &mut Lesson, sample: &Dataset<Class>) -> Result<()> {
    lesson.section("A first sample of 30");
    let table = lesson.table("The first five", ["Customer", INCOME, AGE, "Vehicle"]);
    for (row, vehicle) in sample.target().iter().enumerate().take(5) {
        let (customer, income, age) = (
            row + 1,
            sample.values()[[row, 0]],
            sample.values()[[row, 1]],
        );
        table.row((
            customer,
            figure(format!("sample_income_{customer}"), income),
            figure(format!("sample_age_{customer}"), age),
            vehicle,
        ));
    }
    lesson.chart(
        "data",
        plots::classes(sample).title("Owns a vehicle?").axes(INCOME, AGE),
        "Each mark is a customer. Both features span a few dozen units, so they are used as they are, unscaled.",
    );

    let (b, [w1, w2]) = (-52.0, [0.410, 0.624]);
    let lectures = LinearSvmModel::from_weights(b, [w1, w2], ["no", "yes"])?;
    lesson.chart(
        "lecture-boundary",
        plots::margins(&lectures, sample).title("The lecture's weights, on the sample").axes(INCOME, AGE),
        format!(
            "The solid line is where z = {w1} income + {w2} age − {} is 0, and the dashed ones where it is ±1.",
            -b
        ),
    );
    let norm = f64::hypot(w1, w2);
    lesson
        .table(
            "The size of the lecture's weights",
            ["Quantity", "Computed"],
        )
        .row(("‖w‖", figure("lecture_weight_norm", norm)))
        .row(("Margin, 1 / ‖w‖", rounded(1.0 / norm, 3)));
    lesson.correction(format!(
        "It gives the margin as {norm:.2}. That is ‖w‖; the margin is its inverse, {:.2}. Nor do these weights give its \
         confusion matrix, which comes from the SVM with C = 1 that is trained below.",
        1.0 / norm,
    ));
    Ok(())
}

fn the_hypothesis(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("The logistic hypothesis");
    let logistic = LogisticRegression::new().fit(train)?;
    lesson.chart(
        "probability-surface",
        plots::probability_surface(&logistic, train, "yes").title("Logistic regression on 200 customers").axes(INCOME, AGE),
        "The shade is the probability of owning a vehicle. It changes in one direction only, so every threshold gives a \
         straight boundary, and all of them are parallel.",
    );
    Ok(())
}

fn the_training(lesson: &mut Lesson, train: &Dataset<Class>, model: &LinearSvmModel) -> Result<()> {
    lesson.section("Training the SVM");
    let (b, w) = (
        model.intercept()?,
        [model.weights()?[0], model.weights()?[1]],
    );
    let by_linfa = Linfa::linear_svm(1.0).fit(train)?;
    let linfa_weights = by_linfa.weights().expect("a linear SVM has weights");
    let (linfa_b, linfa_w) = (by_linfa.intercept(), [linfa_weights[0], linfa_weights[1]]);
    let norm = |[w1, w2]: [f64; 2]| w1.hypot(w2);
    let objective = |b, w| 0.5 * norm(w).powi(2) + train.n_rows() as f64 * cost(train, b, w);
    lesson
        .table(
            "A linear SVM with C = 1, on the 200 training customers",
            ["Quantity", "aula", "linfa-svm"],
        )
        .row((
            "Weight of income, w₁",
            figure("fitted_income_weight", w[0]),
            rounded(linfa_w[0], 7),
        ))
        .row((
            "Weight of age, w₂",
            figure("fitted_age_weight", w[1]),
            rounded(linfa_w[1], 7),
        ))
        .row((
            "Intercept, b",
            figure("fitted_intercept", b),
            rounded(linfa_b, 5),
        ))
        .row((
            "Margin, 1 / ‖w‖",
            figure("fitted_margin", 1.0 / norm(w)),
            rounded(1.0 / norm(linfa_w), 6),
        ))
        .row((
            "½‖w‖² + C Σ hinge",
            figure("fitted_objective", objective(b, w)),
            rounded(objective(linfa_b, linfa_w), 5),
        ));

    let surface = Surface::sample(0.1..=0.26, 0.07..=0.23, |w1, w2| cost(train, b, [w1, w2]));
    let chart = Chart::new(format!("The hinge cost, with b held at {b:.2}").replace('-', "−"))
        .axes("Weight of income, w₁", "Weight of age, w₂")
        .size(680, 500)
        .filled_contours(
            "Mean hinge loss",
            &surface,
            [0.38, 0.42, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0],
        )
        .points("The fitted weights", [w[0]], [w[1]])
        .marker(Marker::Star)
        .colour(Colour::Black);
    lesson.chart(
        "cost-contours",
        chart,
        "Paler is lower, and the cost is convex, so there is one basin. Along the valley one weight makes up for the other, \
         and the boundary turns about the middle of the customers; across it, the whole boundary slides.",
    );

    let support = model.support_rows(train)?;
    lesson.chart(
        "boundary",
        plots::margins(model, train).ring_rows("Support vectors", train, &support).title("Who owns a vehicle? A linear SVM").axes(INCOME, AGE),
        format!(
            "The {} ringed customers lie on a margin, inside it or on the wrong side. They alone hold the boundary: without \
             the other {}, it would be the same.",
            support.len(),
            train.n_rows() - support.len(),
        ),
    );
    Ok(())
}

fn the_test(lesson: &mut Lesson, test: &Dataset<Class>, model: &LinearSvmModel) -> Result<()> {
    lesson.section("The test");
    let predicted = model.predict(test)?;
    let (owns, said_to_own) = (test.target().indicator("yes")?, predicted.indicator("yes")?);
    let table = lesson.table(
        "The first five test customers (1 = vehicle)",
        ["Customer", INCOME, AGE, "Vehicle", "Predicted"],
    );
    for row in 0..5 {
        let customer = test.origin(row) + 1;
        let named = |name: &str, value: f64| figure(format!("{name}_{customer}"), value);
        let (income, age) = (
            named("income", test.values()[[row, 0]]),
            named("age", test.values()[[row, 1]]),
        );
        table.row((
            customer,
            income,
            age,
            rounded(owns[row], 0),
            named("predicted", said_to_own[row]),
        ));
    }

    let errors: Vec<usize> = (0..test.n_rows())
        .filter(|&row| owns[row] != said_to_own[row])
        .collect();
    lesson.chart(
        "test-errors",
        plots::margins(model, test).ring_rows("Errors", test, &errors).title("The same boundary, on the test customers").axes(INCOME, AGE),
        format!("The {} ringed customers lie on the other class's side. Errors belong near the boundary, where the classes mix.", errors.len()),
    );

    let matrix = ConfusionMatrix::new(test, &predicted)?;
    let rates = matrix.rates("yes")?;
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix).title("Owns a vehicle?"),
        format!(
            "The ringed customers again, off the diagonal: {} owners missed, and {} customers wrongly taken for owners.",
            rates.false_negatives, rates.false_positives,
        ),
    );
    lesson.rates("All 800 test customers", &[("The trained model", rates)]);
    lesson.chart(
        "roc",
        plots::roc(&RocCurve::new(test, &model.score_of(test, "yes")?, "yes")?).points("The boundary, z = 0", rates.false_positive_rate(), rates.recall()),
        "An SVM gives no probabilities, but its decision values still rank the customers. Sliding the boundary sideways \
         traces the curve.",
    );
    Ok(())
}

fn a_curved_boundary(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    test: &Dataset<Class>,
    straight: &LinearSvmModel,
) -> Result<()> {
    lesson.section("A boundary of degree 2");
    let curved = Pipeline::new(
        (StandardScaler::new(), PolynomialFeatures::new(2)),
        LinearSvm::new(),
    )
    .fit(train)?;
    lesson.chart(
        "polynomial-boundary",
        plots::margins(&curved, train).title("With the squares and the product").axes(INCOME, AGE),
        "Adding income², age² and their product lets the same linear SVM draw a conic. Far from the customers, nothing holds \
         the curve in place.",
    );
    let (straight, curved) = (straight.predict(test)?, curved.predict(test)?);
    let verdict = match Intervals::new().mcnemar(test, &straight, &curved)?.winner {
        Winner::First => "finds the straight one better",
        Winner::Second => "finds the curved one better",
        _ => "cannot tell them apart",
    };
    lesson.text(format!(
        "On the test customers the straight boundary has an accuracy of {:.3}, and the curved one {:.3}. McNemar's test {verdict}.",
        metrics::accuracy(test, &straight)?,
        metrics::accuracy(test, &curved)?,
    ));
    Ok(())
}

fn the_learning_curve(lesson: &mut Lesson, customers: &Dataset<Class>) -> Result<()> {
    lesson.section("Would more customers help?");
    let (folds, sizes) = (
        StratifiedKFold::new(5).shuffle(42).repeats(10),
        [6, 10, 20, 50, 100, 200, 400, 800],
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
        "Where the two curves have met, more customers cannot help. Only a feature that says something new could.",
    );
    Ok(())
}
