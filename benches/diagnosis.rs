//! How often `Diagnosis` is right about problems whose fault is known: `cargo bench --bench diagnosis`.

use std::collections::BTreeSet;

use aula::data::synthetic::{
    linear_classification, linear_regression, noisy_cubic, nonlinear_classification,
};
use aula::prelude::*;
use aula::{Result, Target};

const SEEDS: u32 = 200;
const LEAST_RIGHT: f64 = 0.9;

fn diagnose<T: Target>(
    learner: impl Learner<Target = T>,
    baseline: impl Learner<Target = T>,
    data: &Dataset<T>,
    metric: Metric<T>,
    reference: impl Into<Reference>,
) -> Result<Verdict> {
    let curve = learning_curve(&learner, data, 5, &metric)?;
    Ok(Diagnosis::new(
        &curve,
        &cross_validate(&baseline, data, 5, &metric)?,
        reference,
    )?
    .verdict)
}

/// Regression with normal noise of standard deviation 1, which is the reference.
fn to_the_floor(learner: impl Learner<Target = f64>, data: Dataset<f64>) -> Result<Verdict> {
    diagnose(learner, MeanBaseline::new(), &data, Metric::rmse(), 1.0)
}

/// Classification, with the better of logistic regression and an RBF SVM as the reference.
fn to_the_best(learner: impl Learner<Target = Class>, data: Dataset<Class>) -> Result<Verdict> {
    let metric = Metric::roc_auc("yes");
    let rivals = [
        cross_validate(&LogisticRegression::new(), &data, 5, &metric)?,
        cross_validate(&KernelSvm::new().c(3.0), &data, 5, &metric)?,
    ];
    diagnose(
        learner,
        MajorityBaseline::new(),
        &data,
        metric,
        &rivals[Leaderboard::new(&rivals)?.best()],
    )
}

fn polynomial(degree: usize) -> impl Learner<Target = f64> {
    Pipeline::new(PolynomialFeatures::new(degree), LinearRegression::new())
}

type Planted = fn(u32) -> Result<Verdict>;

const PROBLEMS: [(&str, Verdict, Planted); 11] = [
    ("a line on a cubic, 200 rows", Verdict::HighBias, |seed| {
        to_the_floor(polynomial(1), noisy_cubic(200, 1.0, seed)?)
    }),
    ("ridge with λ = 30, 500×20", Verdict::HighBias, |seed| {
        to_the_floor(Ridge::new().lambda(30.0), linear_regression(500, 20, seed)?)
    }),
    (
        "logistic on a curved boundary, 600×5",
        Verdict::HighBias,
        |seed| {
            to_the_best(
                LogisticRegression::new(),
                nonlinear_classification(600, 5, seed)?,
            )
        },
    ),
    (
        "degree 15 on a cubic, 30 rows",
        Verdict::HighVariance,
        |seed| to_the_floor(polynomial(15), noisy_cubic(30, 1.0, seed)?),
    ),
    ("least squares, 80×40", Verdict::HighVariance, |seed| {
        to_the_floor(LinearRegression::new(), linear_regression(80, 40, seed)?)
    }),
    (
        "a full tree on noisy classes, 500×10",
        Verdict::HighVariance,
        |seed| {
            to_the_best(
                DecisionTreeClassifier::new(),
                linear_classification(500, 10, seed)?,
            )
        },
    ),
    ("degree 3 on a cubic, 200 rows", Verdict::GoodFit, |seed| {
        to_the_floor(polynomial(3), noisy_cubic(200, 1.0, seed)?)
    }),
    ("degree 3 on a cubic, 60 rows", Verdict::GoodFit, |seed| {
        to_the_floor(polynomial(3), noisy_cubic(60, 1.0, seed)?)
    }),
    ("least squares, 500×10", Verdict::GoodFit, |seed| {
        to_the_floor(LinearRegression::new(), linear_regression(500, 10, seed)?)
    }),
    (
        "logistic on a straight boundary, 1,000×10",
        Verdict::GoodFit,
        |seed| {
            to_the_best(
                LogisticRegression::new(),
                linear_classification(1000, 10, seed)?,
            )
        },
    ),
    (
        "a line and 30 noise columns on a cubic, 150 rows",
        Verdict::Both,
        |seed| {
            to_the_floor(
                polynomial(1),
                data::synthetic::with_noise_columns(
                    &noisy_cubic(150, 1.0, seed)?,
                    30,
                    seed + SEEDS,
                )?,
            )
        },
    ),
];

fn main() -> Result<()> {
    println!("| problem | planted | right, of {SEEDS} seeds | else called |\n|---|---|---|---|");
    let mut misses = Vec::new();
    for (name, planted, verdict_of) in PROBLEMS {
        let verdicts = (0..SEEDS).map(verdict_of).collect::<Result<Vec<_>>>()?;
        let right = verdicts
            .iter()
            .filter(|&&verdict| verdict == planted)
            .count() as f64
            / f64::from(SEEDS);
        let mistakes: BTreeSet<String> = verdicts
            .iter()
            .filter(|&&verdict| verdict != planted)
            .map(Verdict::to_string)
            .collect();
        println!(
            "| {name} | {planted} | {:.1}% | {} |",
            100.0 * right,
            Vec::from_iter(mistakes).join("; ")
        );
        misses.extend((right < LEAST_RIGHT).then_some(name));
    }
    assert!(
        misses.is_empty(),
        "right less than 90% of the time: {misses:?}"
    );
    Ok(())
}
