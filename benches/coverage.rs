//! How often each 95% interval holds the truth, and each comparison cries wolf: `cargo bench --bench coverage`.
//!
//! A source draws held-out rows with one fixed model's predictions. Its true scores come from four million rows.

use aula::ndarray::{Array1, Array2};
use aula::prelude::*;
use aula::{Predictions, Random, Result, Target, Truth};
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, Normal};

const TRIALS: usize = 2_000;
const POPULATION: usize = 4_000_000;
const SIZES: [usize; 2] = [100, 1_000];
const ALLOWED_COVERAGE: std::ops::RangeInclusive<f64> = 92.0..=98.0;
const MOST_FALSE_ALARMS: f64 = 7.0;

type Sample<T> = (<T as Target>::Values, Predictions<T>);

/// The distance between two unit normals whose ROC AUC is `auc`.
fn separation(auc: f64) -> f64 {
    2f64.sqrt() * Normal::standard().inverse_cdf(auc)
}

fn names(classes: &[&str]) -> Vec<String> {
    classes.iter().map(|&class| class.into()).collect()
}

/// Calibrated probabilities from one normal score.
fn two_classes(share: f64, auc: f64, rows: usize, random: &mut Random) -> Result<Sample<Class>> {
    let (classes, gap) = (names(&["no", "yes"]), separation(auc));
    let codes: Vec<u32> = (0..rows)
        .map(|_| (random.uniform() < share).into())
        .collect();
    let mut probabilities = Array2::zeros((rows, 2));
    for (&code, mut row) in codes.iter().zip(probabilities.rows_mut()) {
        let score = random.normal() + gap * f64::from(code);
        row[1] = 1.0 / (1.0 + (1.0 - share) / share * (gap * (gap / 2.0 - score)).exp());
        row[0] = 1.0 - row[1];
    }
    Ok((
        Labels::from_codes(&classes, codes)?,
        Predictions::from_probabilities(&classes, probabilities)?,
    ))
}

/// Classes of 50%, 30% and 20%, each with a normal score of its own.
fn three_classes(rows: usize, random: &mut Random) -> Result<Sample<Class>> {
    let (classes, shares, gap) = (names(&["a", "b", "c"]), [0.5, 0.3, 0.2], 1.3);
    let codes: Vec<u32> = (0..rows)
        .map(|_| [0, 0, 0, 0, 0, 1, 1, 1, 2, 2][random.below(10)])
        .collect();
    let mut odds = Array2::from_shape_fn((rows, 3), |(row, class)| {
        let score = random.normal()
            + if codes[row] as usize == class {
                gap
            } else {
                0.0
            };
        shares[class] * (gap * score).exp()
    });
    odds.rows_mut()
        .into_iter()
        .for_each(|mut row| row /= row.sum());
    Ok((
        Labels::from_codes(&classes, codes)?,
        Predictions::from_probabilities(&classes, odds)?,
    ))
}

fn quantities(
    error: fn(&mut Random) -> f64,
    rows: usize,
    random: &mut Random,
) -> Result<Sample<f64>> {
    let predicted = Array1::from_shape_fn(rows, |_| 2.0 * random.normal());
    Ok((
        predicted.mapv(|value| value + error(random)),
        Predictions::new(predicted),
    ))
}

/// Student's t with three degrees of freedom: it has a variance, but its squares have none.
fn heavy_tailed(random: &mut Random) -> f64 {
    random.normal() / ((0..3).map(|_| random.normal().powi(2)).sum::<f64>() / 3.0).sqrt()
}

/// The percentage of the trials with an answer in which it is yes.
fn percent(answers: impl Iterator<Item = Option<bool>>) -> f64 {
    let answers: Vec<bool> = answers.flatten().collect();
    100.0 * answers.iter().filter(|&&answer| answer).count() as f64 / answers.len() as f64
}

fn trials<Outcome: Send>(
    seed: usize,
    trial: impl Fn(&mut Random) -> Result<Outcome> + Sync,
) -> Result<Vec<Outcome>> {
    (0..TRIALS)
        .into_par_iter()
        .map(|index| trial(&mut Random::stream(seed as u32, index)))
        .collect()
}

/// Prints each metric's coverage, among the trials that gave an interval, and returns those out of bounds.
/// `bootstrapped` also gets the interval that a user's own metric would.
fn coverage<T: Target>(
    source: &str,
    (positive, bootstrapped): (Option<&str>, Metric<T>),
    draw: impl Fn(usize, &mut Random) -> Result<Sample<T>> + Sync,
) -> Result<Vec<String>> {
    let (truth, predictions) = draw(POPULATION, &mut Random::new(1))?;
    let population =
        Scorecard::without_intervals(Truth::new(&truth, None), &predictions, positive)?;
    let mut metrics: Vec<_> = population
        .scores
        .iter()
        .map(|score| (score.name.clone(), score.estimate.value))
        .collect();
    let bca = format!("{} by BCa", bootstrapped.name());
    metrics.push((
        bca.clone(),
        bootstrapped.score(Truth::new(&truth, None), &predictions)?,
    ));

    let mut misses = Vec::new();
    for rows in SIZES {
        let outcomes = trials(rows, |random| {
            let (truth, predictions) = draw(rows, random)?;
            let (truth, intervals) = (Truth::new(&truth, None), Intervals::new());
            Ok((
                intervals.scorecard(truth, &predictions, positive)?,
                intervals.bootstrap(truth, &predictions, &bootstrapped)?,
            ))
        })?;
        print!("{source}, {rows} rows:");
        for (name, value) in &metrics {
            let estimates = outcomes.iter().map(|(card, by_bca)| {
                if *name == bca {
                    Some(*by_bca)
                } else {
                    card.get(name)
                }
            });
            let with_interval = estimates
                .flatten()
                .filter(|estimate| estimate.interval().is_some());
            let covered =
                percent(with_interval.map(|estimate| value.map(|value| estimate.contains(value))));
            print!(" {name} {covered:.1}");
            misses.extend(
                (!ALLOWED_COVERAGE.contains(&covered))
                    .then(|| format!("{source}, {rows} rows: {name}")),
            );
        }
        println!("\n");
    }
    Ok(misses)
}

/// Two columns that tell the classes apart equally well, and share part of their noise.
fn twins(share: f64, auc: f64, rows: usize, random: &mut Random) -> Result<Dataset<Class>> {
    let codes: Vec<u32> = (0..rows)
        .map(|_| (random.uniform() < share).into())
        .collect();
    let (shared, gap) = (
        Array1::from_shape_fn(rows, |_| random.normal()),
        separation(auc),
    );
    let values = Array2::from_shape_fn((rows, 2), |(row, _)| {
        (shared[row] + random.normal()) / 2f64.sqrt() + gap * (f64::from(codes[row]) - 0.5)
    });
    Dataset::classification(values, Labels::from_codes(&["no", "yes"], codes)?)
}

/// DeLong's, McNemar's and the corrected t-test's verdicts on the twins.
fn comparisons(data: &Dataset<Class>) -> Result<[Comparison; 3]> {
    let (intervals, values) = (Intervals::new(), data.values());
    let classes = |column| {
        values
            .column(column)
            .iter()
            .map(|&score| if score > 0.0 { "yes" } else { "no" })
            .collect()
    };
    let folds = |column| -> Result<Vec<f64>> {
        let alone = data.with_features(data.features().select_columns(&[column])?)?;
        let scores = cross_validate(
            &LogisticRegression::new(),
            &alone,
            5,
            Metric::roc_auc("yes"),
        )?;
        Ok(scores.scores().iter().flatten().copied().collect())
    };
    Ok([
        intervals.delong(data, values.column(0), values.column(1), "yes")?,
        intervals.mcnemar(data, &classes(0), &classes(1))?,
        intervals.corrected_t_test(&folds(0)?, &folds(1)?, 0.25, Direction::HigherIsBetter)?,
    ])
}

fn false_alarms(auc: f64) -> Result<Vec<String>> {
    let mut misses = Vec::new();
    for rows in SIZES {
        let outcomes = trials(rows, |random| comparisons(&twins(0.3, auc, rows, random)?))?;
        print!("equal models at AUC {auc}, {rows} rows, called different:");
        for (at, test) in ["DeLong", "McNemar", "corrected t"].into_iter().enumerate() {
            let alarms = percent(
                outcomes
                    .iter()
                    .map(|verdicts| Some(verdicts[at].winner != Winner::CannotTell)),
            );
            print!(" {test} {alarms:.1}");
            misses.extend(
                (alarms > MOST_FALSE_ALARMS).then(|| format!("{test} at AUC {auc}, {rows} rows")),
            );
        }
        println!("\n");
    }
    Ok(misses)
}

fn main() -> Result<()> {
    let binary = |share: f64, auc: f64| {
        let source = format!("{}% positives, AUC {auc}", 100.0 * share);
        coverage(&source, (Some("yes"), Metric::brier()), |rows, random| {
            two_classes(share, auc, rows, random)
        })
    };
    let regression = |source, error| {
        coverage(source, (None, Metric::mae()), |rows, random| {
            quantities(error, rows, random)
        })
    };

    println!("Percent of {TRIALS} trials. The usual cases:\n");
    let misses = [
        binary(0.3, 0.75)?,
        binary(0.3, 0.9)?,
        coverage("three classes", (None, Metric::brier()), three_classes)?,
        regression("normal errors", Random::normal)?,
        false_alarms(0.75)?,
        false_alarms(0.9)?,
    ];
    println!("The hard cases, which have no bounds:\n");
    binary(0.02, 0.9)?;
    binary(0.3, 0.99)?;
    regression("heavy tails", heavy_tailed)?;
    assert!(
        misses.iter().all(Vec::is_empty),
        "out of bounds: {:?}",
        misses.concat()
    );
    Ok(())
}
