//! How often each 95% interval holds the truth, and each comparison finds a difference that is not there.
//!
//! `cargo bench --bench coverage -- [CASE]... [--trials N] [--bca]`
//!
//! A case runs if its name holds one of the words given, or if none is. `--bca` adds the interval that a user's own
//! metric would get, which takes about twenty times as long.

mod sources;

use std::any::Any;

use aula::ndarray::Array2;
use aula::prelude::*;
use aula::{FindingCode, Predictions, Random, Result, Target};
use rayon::prelude::*;

use sources::{Sample, heavy_tails, normal_errors, three_classes, twins, two_classes};

/// A source's true scores come from this many rows.
const POPULATION: usize = 4_000_000;
const SIZES: [usize; 2] = [100, 1_000];
/// In per cent: an interval must hold the truth, or come with a warning, at least this often.
const LEAST_COVERAGE: f64 = 92.0;
const MOST_FALSE_ALARMS: f64 = 7.0;

struct Run {
    words: Vec<String>,
    trials: usize,
    with_bca: bool,
    /// The figures that were out of bounds.
    failures: Vec<String>,
}

impl Run {
    fn from_arguments() -> Self {
        let mut run = Self {
            words: Vec::new(),
            trials: 2_000,
            with_bca: false,
            failures: Vec::new(),
        };
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--trials" => {
                    let count = arguments.next().and_then(|count| count.parse().ok());
                    run.trials = count.expect("--trials takes a whole number");
                }
                "--bca" => run.with_bca = true,
                // Cargo adds this one.
                "--bench" => {}
                _ => run.words.push(argument),
            }
        }
        run
    }

    fn skips(&self, case: &str) -> bool {
        !self.words.is_empty() && !self.words.iter().any(|word| case.contains(word))
    }

    fn repeat<Outcome: Send>(
        &self,
        seed: usize,
        trial: impl Fn(&mut Random) -> Result<Outcome> + Sync,
    ) -> Result<Vec<Outcome>> {
        (0..self.trials)
            .into_par_iter()
            .map(|index| trial(&mut Random::stream(seed as u32, index)))
            .collect()
    }

    /// Prints each metric's coverage. With `--bca`, the metric `own` is also bootstrapped, as a user's would be.
    fn coverage<T: Target>(
        &mut self,
        case: &str,
        positive: Option<&str>,
        own: Metric<T>,
        draw: impl Fn(usize, &mut Random) -> Result<Sample<T>> + Sync,
    ) -> Result<()> {
        if self.skips(case) {
            return Ok(());
        }
        let name = format!("{} by BCa", own.name());
        let own = Metric::custom(name, own.direction(), move |truth, predictions| {
            own.score(truth, predictions)
        });
        let scorecard = |sample: &Sample<T>| {
            let intervals = Intervals::new();
            let mut card = intervals.scorecard(sample.truth(), &sample.predictions, positive)?;
            if self.with_bca {
                card.push(
                    &own,
                    intervals.estimate(sample.truth(), &sample.predictions, &own)?,
                );
            }
            add_top(&mut card, sample, positive)?;
            Ok(card)
        };
        let population = draw(POPULATION, &mut Random::new(1))?;
        let mut true_scores =
            Scorecard::without_intervals(population.truth(), &population.predictions, positive)?;
        if self.with_bca {
            true_scores.push(
                &own,
                Estimate::point(own.score(population.truth(), &population.predictions)?),
            );
        }
        add_top(&mut true_scores, &population, positive)?;
        for rows in SIZES {
            let cards = self.repeat(rows, |random| scorecard(&draw(rows, random)?))?;
            self.failures.extend(print_coverage(
                &format!("{case}, {rows} rows"),
                &true_scores,
                &cards,
            ));
        }
        Ok(())
    }

    fn binary(&mut self, case: &str, share: f64, auc: f64, memory: f64) -> Result<()> {
        let case = format!("{case}: {}% positives, AUC {auc}", 100.0 * share);
        self.coverage(&case, Some("yes"), Metric::brier(), |rows, random| {
            two_classes(share, auc, memory, rows, random)
        })
    }

    fn regression(
        &mut self,
        case: &str,
        draw: impl Fn(usize, &mut Random) -> Result<Sample<f64>> + Sync,
    ) -> Result<()> {
        self.coverage(case, None, Metric::mae(), draw)
    }

    /// Prints how often a breakdown into eight alike levels accuses any of them.
    fn false_accusations<T: Target>(
        &mut self,
        case: &str,
        positive: Option<&str>,
        draw: impl Fn(usize, &mut Random) -> Result<Sample<T>> + Sync,
    ) -> Result<()> {
        const ROWS: usize = 400;
        if self.skips(case) {
            return Ok(());
        }
        let levels: Labels = (0..ROWS).map(|row| row % 8).collect();
        let intervals = Intervals::new().resamples(500);
        let accused = self.repeat(ROWS, |random| {
            let sample = draw(ROWS, random)?;
            let predictions = &sample.predictions;
            let by = intervals.breakdown(sample.truth(), predictions, positive, "", &levels, None);
            Ok(!by?.findings.is_empty())
        })?;
        let alarms = percent(accused.into_iter());
        println!("{case}, {ROWS} rows, called worse: {alarms:.1}\n");
        if alarms > MOST_FALSE_ALARMS {
            self.failures.push(case.into());
        }
        Ok(())
    }

    /// Prints how often each test calls two equally good models different.
    fn false_alarms(&mut self, case: &str, auc: f64, memory: f64) -> Result<()> {
        let case = format!("{case}: equal models at AUC {auc}");
        if self.skips(&case) {
            return Ok(());
        }
        for rows in SIZES {
            let outcomes = self.repeat(rows, |random| {
                comparisons(&twins(auc, memory, rows, random)?)
            })?;
            print!("{case}, {rows} rows, called different:");
            for (at, (test, _)) in outcomes[0].iter().enumerate() {
                let alarms = percent(
                    outcomes
                        .iter()
                        .map(|tests| tests[at].1.winner != Winner::CannotTell),
                );
                print!(" {test} {alarms:.1}");
                if alarms > MOST_FALSE_ALARMS {
                    self.failures.push(format!("{case}, {rows} rows: {test}"));
                }
            }
            println!("\n");
        }
        Ok(())
    }
}

/// With two classes, adds the precision and the recall of the tenth of the rows that has the highest scores.
fn add_top<T: Target>(
    card: &mut Scorecard,
    sample: &Sample<T>,
    positive: Option<&str>,
) -> Result<()> {
    let Some((sample, positive)) = (sample as &dyn Any)
        .downcast_ref::<Sample<Class>>()
        .zip(positive)
    else {
        return Ok(());
    };
    let scores = sample.predictions.score_of(positive)?;
    let top = Intervals::new().top(sample.truth(), &scores, positive, Top::Share(0.1))?;
    for (name, estimate) in [("top_precision", top.precision), ("top_recall", top.recall)] {
        let named = Metric::<T>::custom(name, Direction::HigherIsBetter, |_, _| Ok(None));
        card.push(&named, estimate);
    }
    Ok(())
}

/// Among the trials that gave an interval, prints how often it held the truth and, in brackets, how often it did so or
/// came with a warning. Returns the metrics for which that is too seldom.
fn print_coverage(title: &str, true_scores: &Scorecard, cards: &[Scorecard]) -> Vec<String> {
    let warns = |card: &Scorecard| {
        card.findings
            .iter()
            .any(|finding| finding.code == FindingCode::NarrowInterval)
    };
    print!(
        "{title}, warned in {:.1}:",
        percent(cards.iter().map(warns))
    );
    let mut failures = Vec::new();
    for score in &true_scores.scores {
        let holds = |card: &Scorecard| {
            let (low, high) = card.get(&score.name)?.interval()?;
            Some((low..=high).contains(&score.estimate.value?))
        };
        let covered = percent(cards.iter().filter_map(holds));
        let covered_or_warned = percent(
            cards
                .iter()
                .filter_map(|card| Some(holds(card)? || warns(card))),
        );
        print!(" {} {covered:.1} ({covered_or_warned:.1})", score.name);
        if covered_or_warned < LEAST_COVERAGE {
            failures.push(format!("{title}: {}", score.name));
        }
    }
    println!("\n");
    failures
}

fn percent(answers: impl Iterator<Item = bool>) -> f64 {
    let answers: Vec<bool> = answers.collect();
    100.0 * answers.iter().filter(|&&answer| answer).count() as f64 / answers.len() as f64
}

/// Each test's verdict on the two columns.
fn comparisons(data: &Dataset<Class>) -> Result<Vec<(&'static str, Comparison)>> {
    let intervals = Intervals::new();
    let values = data.values();
    let classes = |column: usize| -> Labels {
        let class_of = |&score: &f64| if score > 0.0 { "yes" } else { "no" };
        values.column(column).iter().map(class_of).collect()
    };
    let mut verdicts = vec![
        (
            "DeLong",
            intervals.delong(data, values.column(0), values.column(1), "yes")?,
        ),
        (
            "McNemar",
            intervals.mcnemar(data, &classes(0), &classes(1))?,
        ),
    ];
    let first = predictions_from(data, 0)?;
    let second = predictions_from(data, 1)?;
    for (test, metric) in [
        ("paired F1", Metric::f1("yes")),
        ("paired AP", Metric::average_precision("yes")),
        ("paired log loss", Metric::log_loss()),
    ] {
        verdicts.push((test, intervals.compare(data, &first, &second, &metric)?));
    }
    if data.times().is_none() {
        let first = fold_scores(data, 0)?;
        let second = fold_scores(data, 1)?;
        verdicts.push((
            "corrected t",
            intervals.corrected_t_test(&first, &second, 0.25, Direction::HigherIsBetter)?,
        ));
    }
    Ok(verdicts)
}

/// The probabilities of a model whose log-odds are one column.
fn predictions_from(data: &Dataset<Class>, column: usize) -> Result<Predictions<Class>> {
    let values = data.values();
    let probabilities = Array2::from_shape_fn((data.n_rows(), 2), |(row, class)| {
        let log_odds = [-1.0, 1.0][class] * values[[row, column]];
        1.0 / (1.0 + (-log_odds).exp())
    });
    Predictions::from_probabilities(data.classes(), probabilities)
}

/// The AUC on each of five folds, of a model that has one column.
fn fold_scores(data: &Dataset<Class>, column: usize) -> Result<Vec<f64>> {
    let alone = data.with_features(data.features().select_columns(&[column])?)?;
    let scores = cross_validate(
        &LogisticRegression::new(),
        &alone,
        5,
        Metric::roc_auc("yes"),
    )?;
    Ok(scores.scores().iter().flatten().copied().collect())
}

fn main() -> Result<()> {
    let mut run = Run::from_arguments();
    println!("Per cent of {} trials.\n", run.trials);
    for auc in [0.75, 0.9, 0.99] {
        run.binary("usual", 0.3, auc, 0.0)?;
    }
    run.coverage("usual: three classes", None, Metric::brier(), three_classes)?;
    run.regression("usual: normal errors", |rows, random| {
        normal_errors(0.0, rows, random)
    })?;
    for auc in [0.75, 0.9] {
        run.false_alarms("usual", auc, 0.0)?;
    }
    run.false_accusations("levels: two classes", Some("yes"), |rows, random| {
        two_classes(0.3, 0.75, 0.0, rows, random)
    })?;
    run.false_accusations("levels: heavy tails", None, |rows, random| {
        heavy_tails(5, rows, random)
    })?;
    for share in [0.02, 0.06, 0.15] {
        run.binary("rare", share, 0.9, 0.0)?;
    }
    for degrees in [3, 5] {
        let case = format!("heavy: Student's t with {degrees} degrees of freedom");
        run.regression(&case, |rows, random| heavy_tails(degrees, rows, random))?;
    }
    for memory in [0.7, 0.9] {
        let case = format!("times, correlation {memory}");
        run.binary(&case, 0.3, 0.75, memory)?;
        run.regression(&format!("{case}: normal errors"), |rows, random| {
            normal_errors(memory, rows, random)
        })?;
        run.false_alarms(&case, 0.75, memory)?;
    }
    assert!(
        run.failures.is_empty(),
        "out of bounds: {:#?}",
        run.failures
    );
    Ok(())
}
