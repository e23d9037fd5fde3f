//! Gradient descent: by hand, by the library, and beside two other solvers.

use aula::Result;
use aula::linfa::{Linfa, logistic};
use aula::plots::Chart;
use aula::prelude::*;
use aula::report::{Lesson, figure, rounded, significant};

use super::sample::{Sample, cross_entropy, weights};
use super::shared;

/// The descent starts from this intercept and no slope, far enough from the minimum for its path to show.
const START: f64 = -4.0;

// ANCHOR: by-hand
fn descend(u: &[f64], y: &[f64], rate: f64, steps: usize) -> [f64; 2] {
    let n = u.len() as f64;
    let mut v = [START, 0.0];
    for _ in 0..steps {
        let mut gradient = [0.0, 0.0];
        for (u, y) in u.iter().zip(y) {
            let error = hypotheses::logistic(v[0] + v[1] * u) - y;
            gradient[0] += error / n;
            gradient[1] += error * u / n;
        }
        v = [v[0] - rate * gradient[0], v[1] - rate * gradient[1]];
    }
    v
}
// ANCHOR_END

pub fn the_descent(
    lesson: &mut Lesson,
    sample: &Sample,
    rate: f64,
    printed: Option<[f64; 2]>,
) -> Result<()> {
    // ANCHOR: descent
    let descent = GradientDescent::new(rate)
        .iterations(5000)
        .start(START, [0.0]);
    let model = LogisticRegression::new()
        .no_penalty()
        .gradient_descent(descent)
        .fit(sample.rows)?;
    // ANCHOR_END
    let path: Vec<[f64; 2]> = (model.path().iter())
        .map(|step| [step.intercept(), step.weights()[0]])
        .collect();
    let steps = path.len() - 1;
    let costs = model.report().costs();
    let by_hand = the_update_rule(lesson, sample, rate, steps)?;

    lesson.set("steps", steps);
    lesson.set("converged", model.report().converged());
    lesson.set(
        "cost_rose",
        costs.windows(2).any(|pair| pair[1] > pair[0] + 1e-9),
    );
    lesson.begin("descent")?;
    let last = steps as f64;
    let stops = [0.0, 1.0, 2.0, 5.0, 20.0].map(|step| last.min(step));
    lesson.slider("steps", stops, last, |lesson, step| {
        lesson.set("step_cost", rounded(costs[step as usize], 4));
        Ok(sample.chart_of(path[step as usize]))
    })?;
    let numbers = (1..=steps).map(|step| step as f64);
    let chart = Chart::new("")
        .size(680, 300)
        .log_x()
        .line("", numbers, &costs[1..]);
    lesson.plot("cost-by-iteration", chart)?;
    lesson.code("descent")?;

    lesson.begin("minimum")?;
    let cost = |w0, w1| sample.cost(cross_entropy, [w0, w1]);
    let chart = shared::descent_chart(lesson, cost, &path, printed)?;
    lesson.plot("descent", chart)?;
    the_solvers(lesson, sample, by_hand, weights(&model)?, printed)
}

/// Works the first step, and returns the weights that the descent by hand ends on.
fn the_update_rule(
    lesson: &mut Lesson,
    sample: &Sample,
    rate: f64,
    steps: usize,
) -> Result<[f64; 2]> {
    let standardised = |x: &f64| (x - sample.mean) / sample.deviation;
    let u: Vec<f64> = sample.x.iter().map(standardised).collect();
    let first_h = hypotheses::logistic(START);
    let [_, first_v1] = descend(&u, &sample.y, rate, 1);
    lesson.set("start", significant(START, 3));
    lesson.set("u", rounded(u[1], 3));
    lesson.set("first_h", rounded(first_h, 3));
    lesson.set("first_term", rounded((first_h - sample.y[1]) * u[1], 3));
    lesson.set("first_gradient", rounded(-first_v1 / rate, 4));
    lesson.set("first_v1", significant(first_v1, 3));
    lesson.begin("gradient")?;
    lesson.code("by-hand")?;

    let [v0, v1] = descend(&u, &sample.y, rate, steps);
    let w1 = v1 / sample.deviation;
    Ok([v0 - w1 * sample.mean, w1])
}

fn the_solvers(
    lesson: &mut Lesson,
    sample: &Sample,
    by_hand: [f64; 2],
    by_library: [f64; 2],
    printed: Option<[f64; 2]>,
) -> Result<()> {
    let cost = |weights| sample.cost(cross_entropy, weights);
    let row = |[w0, w1]: [f64; 2]| (rounded(w0, 3), rounded(w1, 5), rounded(cost([w0, w1]), 5));
    let by_newton = weights(&LogisticRegression::new().no_penalty().fit(sample.rows)?)?;
    let linfa = logistic::LogisticRegression::new()
        .alpha(0.0)
        .max_iterations(1000);
    // Its line search can fail where there is no minimum. The table then says "undefined".
    let by_linfa = Linfa::new(linfa.gradient_tolerance(1e-8)).fit(sample.rows);
    let by_linfa = by_linfa.map_or([f64::NAN; 2], |model| {
        [model.intercept(), model.weights()[0]]
    });

    let mut rows = Vec::new();
    if let Some([w0, w1]) = printed {
        let printed_cost = figure("lecture_cost", cost([w0, w1])).decimals(5);
        lesson.set("printed_cost", printed_cost.clone());
        rows.push((rounded(w0, 1), rounded(w1, 3), printed_cost));
    }
    rows.push(row(by_hand));
    rows.push((
        figure("fitted_intercept", by_library[0]).decimals(3),
        figure("fitted_slope", by_library[1]).decimals(5),
        figure("fitted_cost", cost(by_library)).decimals(5),
    ));
    rows.extend([row(by_newton), row(by_linfa)]);
    let is_close = |(a, b): (&f64, f64)| (a - b).abs() <= 1e-6 * b.abs();
    lesson.set("hand_agrees", by_hand.iter().zip(by_library).all(is_close));
    lesson.set("least_cost", rounded(cost(by_newton), 5));
    lesson.tabulate("solvers", rows)?;
    lesson.say("solvers")
}
