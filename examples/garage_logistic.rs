//! Logistic regression, step by step: does a home of this size have a garage?

use aula::Result;
use aula::linfa::{Linfa, logistic};
use aula::ndarray::{Array1, Axis};
use aula::plots::{Chart, Colour, Marker, Surface};
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded};

const AREA: &str = "Floor area (m²)";

/// One customer's loss, from the class y (0 or 1) and z = w₀ + w₁x.
type Loss = fn(f64, f64) -> f64;

fn main() -> Result<()> {
    lesson()?.publish()
}

/// The lesson, computed afresh.
pub fn lesson() -> Result<Lesson> {
    let mut lesson = Lesson::new("garage_logistic", "Logistic regression: who has a garage?")
        .compared_with(include_str!("figures.csv"))?;
    lesson.text(
        "A power company wants to know which customers have a garage, and knows only the size of their homes. From ten of \
         them, logistic regression learns a probability for the rest.",
    );

    let customers = data::garage();
    let (train, test) = customers.split_at(10)?;
    let lectures = LogisticModel::from_weights(-15.2, [0.155], ["no", "yes"])?;

    the_data(&mut lesson, &train)?;
    the_hypothesis(&mut lesson, &train, &lectures)?;
    the_cost(&mut lesson, &train)?;
    let fitted = the_descent(&mut lesson, &train, &lectures)?;
    the_penalty(&mut lesson, &train)?;
    the_test(&mut lesson, &test, &lectures, &fitted)?;
    the_threshold(&mut lesson, &test, &lectures)?;
    the_learning_curve(&mut lesson, &customers)?;
    lesson.cover("descent");
    Ok(lesson)
}

/// The training customers, at 1 if they have a garage and at 0 if not.
fn sample(title: &str, train: &Dataset<Class>) -> Result<Chart> {
    let chart = Chart::new(title)
        .axes(AREA, "Garage (1 = yes)")
        .x_range(30.0, 170.0)
        .y_range(-0.08, 1.08);
    Ok(chart.points_by_class(
        train.values().column(0),
        train.target().indicator("yes")?,
        train.target(),
    ))
}

/// The mean of `loss(y, z)` over the rows, for the weights w₀ and w₁.
fn cost(train: &Dataset<Class>, loss: Loss, w0: f64, w1: f64) -> f64 {
    let rows = train.values().into_iter().zip(train.target().iter());
    rows.map(|(area, garage)| loss(f64::from(garage == "yes"), w0 + w1 * area))
        .sum::<f64>()
        / train.n_rows() as f64
}

/// −ln h if y is 1, and −ln(1 − h) if y is 0, where h is the logistic function of z.
fn cross_entropy(y: f64, z: f64) -> f64 {
    losses::logistic((2.0 * y - 1.0) * z)
}

fn the_data(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("The data");
    lesson.text(
        "The lecture does not publish its data. These 1,000 customers are synthetic: a reconstruction from the rows that it \
         prints, not the author's own file. The first ten train the model, and the other 990 test it.",
    );
    lesson.chart(
        "data",
        sample("The ten training customers", train)?.size(680, 320),
        "Each mark is a home. Where the two rows overlap, no single cut on the area can get every home right, so the answer \
         has to be a probability.",
    );
    Ok(())
}

fn the_hypothesis(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    lectures: &LogisticModel,
) -> Result<()> {
    lesson.section("The hypothesis");
    let line = LinearRegression::new()
        .fit(&train.with_target::<f64>(train.target().indicator("yes")?)?)?;
    let panel = |title, hypothesis: &dyn Fn(f64) -> f64| -> Result<Chart> {
        let chart = sample(title, train)?.y_range(-0.4, 1.4).size(460, 340);
        Ok(chart
            .curve("h(x)", 30.0..=170.0, hypothesis)
            .colour(Colour::Black))
    };
    lesson.chart(
        "hypotheses",
        [
            panel("Least-squares line", &|area| line.intercept() + line.weights()[0] * area)?,
            panel("Step at 100 m²", &|area| hypotheses::step(area - 100.0))?,
            panel("Logistic", &|area| hypotheses::logistic(0.15 * (area - 100.0)))?,
            panel("Arctangent", &|area| hypotheses::arctangent(0.15 * (area - 100.0)))?,
        ],
        "A line runs out of the range 0 to 1, and a step has no slope to descend. The logistic function and the arctangent, \
         here of z = 0.15 (x − 100), have neither fault.",
    );

    lesson.text(format!(
        "The logistic function makes z = w₀ + w₁x the logarithm of the odds, p / (1 − p). With the lecture's weights, each \
         10 m² multiplies the odds of a garage by {:.2}.",
        (10.0 * lectures.weights()?[0]).exp(),
    ));
    let table = lesson.table(
        "Three ways to say the same",
        [AREA, "Log-odds, z", "Odds", "Probability"],
    );
    for area in [80.0, 90.0, 100.0, 110.0, 120.0] {
        let z = lectures.intercept()? + lectures.weights()?[0] * area;
        table.row((
            rounded(area, 0),
            rounded(z, 2),
            rounded(z.exp(), 3),
            rounded(hypotheses::logistic(z), 3),
        ));
    }
    Ok(())
}

fn the_cost(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("The cost");
    let chart = Chart::new("The cross-entropy loss of one customer")
        .axes("Predicted probability of a garage, h", "Loss")
        .curve("No garage, y = 0", 0.0..=0.995, |h| {
            losses::cross_entropy(0.0, h)
        })
        .curve("Garage, y = 1", 0.005..=1.0, |h| {
            losses::cross_entropy(1.0, h)
        });
    lesson.chart(
        "loss",
        chart,
        "The loss is zero for a sure and right answer, and grows without limit for a sure and wrong one.",
    );

    let costs: [(&str, &str, Loss); 3] = [
        ("squared", "Squared error", |y, z| {
            losses::squared(y, hypotheses::logistic(z))
        }),
        ("zero-one", "0-1 cost", |y, z| {
            f64::from((z >= 0.0) != (y == 1.0))
        }),
        ("cross-entropy", "Cross-entropy", cross_entropy),
    ];
    let readings = [
        "The cost of all ten customers, as one weight moves. It has plateaus and false bottoms, so it is not convex: a \
         descent can stall far from the minimum.",
        "The share of wrong answers is a staircase. It is not convex, and its slope is zero almost everywhere, so it gives \
         a descent no direction.",
        "This cost is convex: from anywhere, downhill leads to the one minimum. That is why logistic regression uses it.",
    ];
    for ((name, title, loss), reading) in costs.into_iter().zip(readings) {
        let along = |weight, other| {
            Chart::new(format!("{title}, with {other}"))
                .axes(weight, "Cost, J")
                .size(460, 300)
        };
        let panels = [
            along("Intercept, w₀", "w₁ = 1")
                .curve("", -160.0..=-40.0, |w0| cost(train, loss, w0, 1.0)),
            along("Slope, w₁ (per m²)", "w₀ = −100")
                .curve("", 0.5..=1.5, |w1| cost(train, loss, -100.0, w1)),
        ];
        lesson.chart(format!("cost-{name}"), panels, reading);
    }
    lesson.correction("It equates the 0-1 cost with the accuracy. The cost counts the errors, so it is 1 − accuracy.");
    Ok(())
}

fn the_descent(
    lesson: &mut Lesson,
    train: &Dataset<Class>,
    lectures: &LogisticModel,
) -> Result<LogisticModel> {
    lesson.section("Gradient descent");
    let descent = GradientDescent::new(3.0)
        .iterations(5000)
        .start(-4.0, [0.0]);
    let fitted = LogisticRegression::new()
        .no_penalty()
        .gradient_descent(descent)
        .fit(train)?;
    let newton = LogisticRegression::new().no_penalty().fit(train)?;
    let by_linfa = Linfa::new(
        logistic::LogisticRegression::new()
            .alpha(0.0)
            .max_iterations(1000)
            .gradient_tolerance(1e-8),
    )
    .fit(train)?;

    let cost_at = |w0, w1| cost(train, cross_entropy, w0, w1);
    let (w0, w1) = (fitted.intercept()?, fitted.weights()?[0]);
    let table = lesson.table(
        "The weights, with no penalty",
        ["Source", "w₀", "w₁", "Cost"],
    );
    let (printed_w0, printed_w1) = (lectures.intercept()?, lectures.weights()?[0]);
    let (printed_cost, least_cost) = (cost_at(printed_w0, printed_w1), cost_at(w0, w1));
    table.row((
        "The lecture",
        rounded(printed_w0, 1),
        rounded(printed_w1, 3),
        figure("lecture_cost", printed_cost),
    ));
    table.row((
        "Gradient descent",
        figure("fitted_intercept", w0),
        figure("fitted_slope", w1),
        figure("fitted_cost", least_cost),
    ));
    for (name, w0, w1) in [
        ("Newton's method", newton.intercept()?, newton.weights()?[0]),
        (
            "linfa-logistic",
            by_linfa.intercept(),
            by_linfa.weights()[0],
        ),
    ] {
        table.row((
            name,
            rounded(w0, 5),
            rounded(w1, 7),
            rounded(cost_at(w0, w1), 7),
        ));
    }
    lesson.correction(format!(
        "Its weights are near the minimum of its own cost, but not at it: they cost {printed_cost:.5}, and the minimum is \
         {least_cost:.5}. So the test below shows two models: the lecture's, from its printed weights, and the fitted one."
    ));

    let path = fitted.path();
    let surface = Surface::sample(-22.0..=0.0, -0.02..=0.22, cost_at);
    let chart = Chart::new("The descent, over the cost's contours")
        .axes("Intercept, w₀", "Slope, w₁ (per m²)")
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
        .marker(Marker::Dot)
        .points("Minimum", [w0], [w1])
        .marker(Marker::Star)
        .colour(Colour::Black)
        .points("The lecture's weights", [printed_w0], [printed_w1])
        .marker(Marker::Diamond)
        .colour(Colour::Green);
    lesson.chart(
        "descent",
        chart,
        "Paler is lower. The long valley holds the weights that put the boundary in the right place, and moving along it \
         changes only how sharp that boundary is. The steps are taken on the standardised area, or they would crawl.",
    );

    let costs = fitted.report().costs();
    let chart = Chart::new("Cost by iteration")
        .axes("Iteration", "Cost, J")
        .log_x()
        .line(
            "Gradient descent",
            (1..=costs.len()).map(|step| step as f64),
            costs,
        )
        .horizontal_line(
            "Newton's minimum",
            cost_at(newton.intercept()?, newton.weights()?[0]),
        );
    lesson.chart(
        "cost-by-iteration",
        chart,
        format!(
            "The cost should fall at every step; if it rises, the learning rate is too large. This descent takes {} steps, \
             where Newton's method, which also uses the curvature, takes {}.",
            costs.len() - 1,
            newton.report().costs().len() - 1,
        ),
    );
    Ok(fitted)
}

fn the_penalty(lesson: &mut Lesson, train: &Dataset<Class>) -> Result<()> {
    lesson.section("An L2 penalty");
    let areas = Array1::linspace(30.0, 170.0, 281);
    let mut chart = sample("The effect of λ", train)?.y_label("Probability of a garage");
    let table = lesson.table(
        "The cost plus λw₁²; the intercept goes free",
        ["λ", "w₀", "w₁", "Boundary (m²)"],
    );
    for lambda in [0.0, 10.0, 100.0] {
        let model = LogisticRegression::new().lambda(lambda).fit(train)?;
        let (w0, w1) = (model.intercept()?, model.weights()?[0]);
        table.row((
            rounded(lambda, 0),
            rounded(w0, 2),
            w1,
            rounded(model.boundary(0.5)?, 1),
        ));
        chart = chart.line(
            format!("λ = {lambda}"),
            &areas,
            model.probability_of(areas.view().insert_axis(Axis(1)), "yes")?,
        );
    }
    lesson.chart(
        "penalty",
        chart,
        "A larger λ shrinks the slope, so the same ten customers give less confident probabilities.",
    );
    Ok(())
}

fn the_test(
    lesson: &mut Lesson,
    test: &Dataset<Class>,
    lectures: &LogisticModel,
    fitted: &LogisticModel,
) -> Result<()> {
    lesson.section("The test");
    let (probability, predicted) = (
        lectures.probability_of(test, "yes")?,
        lectures.predict(test)?,
    );
    let header = ["Customer", AREA, "Garage", "Probability", "Predicted"];
    let table = lesson.table(
        "The first five test customers, by the lecture's model",
        header,
    );
    for (row, (truth, predicted)) in test
        .target()
        .iter()
        .zip(predicted.iter())
        .enumerate()
        .take(5)
    {
        let customer = test.origin(row) + 1;
        let area = figure(format!("area_{customer}"), test.values()[[row, 0]]);
        table.row((
            customer,
            area,
            truth,
            figure(format!("probability_{customer}"), probability[row]),
            predicted,
        ));
    }
    lesson.correction(format!(
        "Its decision rule gives 0 on both branches; a probability at or above the threshold should give 1. And it prints \
         its weights rounded, which is why they give {:.3} and {:.3} for customers 13 and 14, a thousandth from its own table.",
        probability[2], probability[3],
    ));

    let matrix = ConfusionMatrix::new(test, &predicted)?;
    let (rates, fitted_rates) = (
        matrix.rates("yes")?,
        ConfusionMatrix::new(test, &fitted.predict(test)?)?.rates("yes")?,
    );
    lesson.chart(
        "confusion-matrix",
        plots::confusion_matrix(&matrix).title("The lecture's model: has a garage?"),
        format!(
            "Right answers lie on the diagonal. Off it are {} garages missed, and {} homes wrongly given one.",
            rates.false_negatives, rates.false_positives,
        ),
    );
    lesson.rates(
        "The lecture's model and the fitted one, on all 990 test customers",
        &[("Printed weights", rates), ("Fitted weights", fitted_rates)],
    );
    Ok(())
}

fn the_threshold(lesson: &mut Lesson, test: &Dataset<Class>, model: &LogisticModel) -> Result<()> {
    lesson.section("The threshold");
    let probability = model.probability_of(test, "yes")?;
    lesson.chart(
        "score-distribution",
        plots::score_distribution(test, &probability).x_label("Predicted probability of a garage").vertical_line("Threshold", 0.5),
        "Each outline is one true class of test customers. The errors are whatever part of a class lies on the other's side \
         of the threshold.",
    );

    let curve = ThresholdCurve::new(test, &probability, "yes")?;
    lesson.chart(
        "rates-by-threshold",
        plots::rates_by_threshold(&curve),
        "Raising the threshold trades recall for specificity and precision. No threshold is best at everything.",
    );

    let (roc, at_half) = (RocCurve::new(test, &probability, "yes")?, curve.at(0.5));
    lesson.chart(
        "roc",
        plots::roc(&roc).points("Threshold 0.5", at_half.false_positive_rate(), at_half.recall()),
        "Each threshold is one point on the curve, and the nearer to the upper left the better. The area under it is the \
         chance that a home with a garage scores above one without.",
    );
    lesson
        .table("The area under the ROC curve", ["Measure", "Computed"])
        .row(("AUC", figure("roc_auc", roc.auc)));

    let (validation, rest) = test.split_at(200)?;
    let chosen = ThresholdRule::best(Metric::geometric_mean()).choose(
        &validation,
        &model.probability_of(&validation, "yes")?,
        "yes",
    )?;
    lesson.text(format!(
        "A threshold is a setting, so it must not be chosen on the rows that judge it. Here {} of the customers serve as \
         validation rows, on which {chosen:.3} has the best geometric mean, and the other {} judge that choice.",
        validation.n_rows(),
        rest.n_rows(),
    ));
    let on_the_rest = ThresholdCurve::new(&rest, &model.probability_of(&rest, "yes")?, "yes")?;
    let table = lesson.table(
        "On the remaining customers",
        ["Threshold", "Sensitivity", "Specificity", "Geometric mean"],
    );
    for (name, threshold) in [("usual", 0.5), ("chosen", chosen)] {
        let rates = on_the_rest.at(threshold);
        table.row((
            format!("{threshold:.3}, the {name}"),
            rates.recall(),
            rates.specificity(),
            rates.geometric_mean(),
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
        &LogisticRegression::new(),
        customers,
        folds,
        Metric::accuracy(),
        &sizes,
    )?;
    lesson.chart(
        "learning-curve",
        plots::learning_curve(&curve).x_label("Training customers").log_x(),
        "A few customers are easy to fit and say little about the rest. Once the two curves meet, more customers cannot \
         help: the errors that remain are those that the area alone cannot settle.",
    );
    Ok(())
}
