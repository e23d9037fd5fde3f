//! Cross-validating the candidates on the training rows, and choosing one. Nothing here sees a test row.

use aula_base::{Dataset, Error, Learner, Random, Result, Target};
use aula_eval::{
    AutoFolds, Comparison, Fold, FoldScores, Folds, Intervals, Leaderboard, Needs, OutOfFold,
    Splitter, Winner, map_folds, sample_rows,
};

use super::problem::{OrSkipped, Problem};
use super::progress::Tracker;
use super::trial::{Attempts, Contender, Trial, attempt};
use super::{Candidate, Family, Skipped, Study, ThresholdDetails, words};
use crate::AnyModel;
use crate::families::{Grid, Priority, Shape};

/// A fold is scored on at most this many rows, and on at most this many rows × classes.
const MOST_VALIDATION_ROWS: usize = 25_000;
const MOST_VALIDATION_SCORES: usize = 200_000;

/// The training rows, their folds, and the rules.
pub(super) struct Contest<'a, P: Problem> {
    pub study: &'a Study,
    pub problem: &'a P,
    pub train: Dataset<P::Target>,
    pub folds: Folds,
    pub notes: Vec<String>,
    shape: Shape,
}

/// How a contest came out. The first trial is the baseline's.
pub(super) struct Standings<T: Target> {
    pub trials: Vec<Trial<T>>,
    pub skipped: Vec<Skipped>,
    pub leaderboard: Leaderboard,
    pub chosen: usize,
}

impl<T: Target> Standings<T> {
    pub fn winner(&self) -> &Trial<T> {
        &self.trials[self.chosen]
    }
}

impl<'a, P: Problem> Contest<'a, P> {
    pub fn new(study: &'a Study, problem: &'a P, train: Dataset<P::Target>) -> Result<Self> {
        let mut notes = Vec::new();
        let folds = folds(study, problem, &train, &mut notes)?;
        let shape = Shape::new(train.schema(), train.n_rows(), problem.n_classes());
        let columns = train.schema().columns().iter();
        let pooled = columns.filter(|column| {
            column
                .levels()
                .is_some_and(|levels| levels.len() > shape.max_levels)
        });
        let pooled: Vec<&str> = pooled.map(|column| column.name()).collect();
        if !pooled.is_empty() {
            notes.push(format!(
                "Only the {} commonest levels of {} were told apart.",
                shape.max_levels,
                words::names(&pooled)
            ));
        }
        Ok(Self {
            study,
            problem,
            train,
            folds,
            notes,
            shape,
        })
    }

    /// Tries each family, and chooses the simplest within one standard error of the best. It is `share` of the work.
    pub fn run(&self, tracker: &Tracker, share: f64) -> Result<Standings<P::Target>> {
        let families = self.families();
        let (mut trials, mut skipped, mut failure) = (Vec::new(), Vec::new(), None);
        for &family in &families {
            match self.try_family(family, tracker, share / families.len() as f64) {
                Ok(Ok(trial)) => trials.push(trial),
                Ok(Err(reason)) => skipped.push(Skipped { family, reason }),
                Err(error) if family == Family::Baseline => return Err(error),
                Err(error) => {
                    skipped.push(Skipped {
                        family,
                        reason: format!("it could not be fitted: {error}"),
                    });
                    failure.get_or_insert(error);
                }
            }
        }
        if let (1, Some(Skipped { family, reason })) = (trials.len(), skipped.first()) {
            let unsuited = || {
                Error::Unsupported(format!(
                    "the {family} cannot be tried, as {reason}; choose another model"
                ))
            };
            return Err(failure.unwrap_or_else(unsuited));
        }
        let leaderboard = Leaderboard::new(trials.iter().map(|trial| &trial.setting().validation))?;
        // A few extreme targets make every model's score swing from fold to fold, and that can hide a steady lead.
        let against_baseline = self.compare(
            &leaderboard.scores()[leaderboard.best()],
            &leaderboard.scores()[0],
        )?;
        let baseline_is_beaten =
            against_baseline.is_some_and(|comparison| comparison.winner == Winner::First);
        let mut close = leaderboard.within_one_standard_error().into_iter();
        let chosen = close
            .find(|&trial| trial > 0 || !baseline_is_beaten)
            .unwrap_or(leaderboard.best());
        Ok(Standings {
            trials,
            skipped,
            leaderboard,
            chosen,
        })
    }

    fn families(&self) -> Vec<Family> {
        let has_classes = self.problem.n_classes() > 0;
        let is_usual = |family: &Family| match family.description().priority {
            Priority::Main => family.suits(has_classes).is_ok(),
            Priority::Baseline | Priority::Usual => true,
            Priority::WhenNamed => false,
        };
        let mut families = match &self.study.families[..] {
            _ if self.train.n_columns() == 0 => Vec::new(),
            [] => Family::built_in().filter(is_usual).collect(),
            named => named.to_vec(),
        };
        families.push(Family::Baseline);
        families.sort_unstable();
        families.dedup();
        families
    }

    /// Cross-validates one family, or says why it is not tried.
    pub fn try_family(
        &self,
        family: Family,
        tracker: &Tracker,
        share: f64,
    ) -> Result<OrSkipped<Trial<P::Target>>> {
        let stage = format!("cross-validating the {family}");
        let (grid, most_rows) = match self.entry(family) {
            Ok(entry) => entry,
            Err(reason) => {
                tracker.advance(share, &format!("skipping the {family}"));
                return Ok(Err(reason));
            }
        };
        tracker.advance(0.0, &stage);
        let after_each = || tracker.advance(share / self.folds.len() as f64, &stage);
        let by_fold = self.attempts(
            family,
            &grid
                .points
                .iter()
                .map(|point| &point.learner)
                .collect::<Vec<_>>(),
            most_rows,
            after_each,
        )?;
        Trial::new(self.problem, family, most_rows, grid, by_fold).map(Ok)
    }

    /// A family's contenders, and the most rows that they may train on.
    fn entry(&self, family: Family) -> OrSkipped<(Grid<P::Target>, usize)> {
        family.suits(self.problem.n_classes() > 0)?;
        let metric = self.problem.metric();
        if metric.needs() == Needs::Probabilities && !family.description().gives_probabilities {
            return Err(format!(
                "it gives no probabilities, which the {metric} needs"
            ));
        }
        let grid = family
            .grid(&self.shape, self.study.seed)
            .map_err(|error| error.to_string())?;
        let most_rows = self
            .shape
            .affordable_rows(family, self.study.families.contains(&family))
            .ok_or_else(|| {
                format!(
                    "it is too costly on {} and {} columns",
                    words::rows(self.train.n_rows()),
                    words::count(self.shape.width)
                )
            })?;
        Ok((grid, most_rows))
    }

    pub fn attempts(
        &self,
        family: Family,
        contenders: &[&Contender<P::Target>],
        most_rows: usize,
        after_each: impl Fn() + Sync,
    ) -> Result<Vec<Attempts<P::Target>>> {
        map_folds(&self.train, &self.folds, |fold| {
            let attempts = attempt(
                self.problem,
                family,
                contenders,
                (&self.train, fold),
                (most_rows, self.study.seed),
            );
            after_each();
            attempts
        })
    }

    /// The rows of a trial's final fit: all of them, or twice what a fold could afford.
    pub fn final_rows(&self, trial: &Trial<P::Target>) -> usize {
        (2 * trial.most_rows).min(self.train.n_rows())
    }

    /// Fits a trial's setting on the training rows, with any threshold chosen out of fold.
    pub fn refit(
        &self,
        trial: &Trial<P::Target>,
    ) -> Result<(AnyModel<P::Target>, Option<ThresholdDetails>)> {
        let (n_rows, wanted) = (self.train.n_rows(), self.final_rows(trial));
        let rows = match wanted < n_rows {
            true => self
                .train
                .select_rows(&sample_rows(&self.train, wanted, self.study.seed))?,
            false => self.train.clone(),
        };
        let rows = self.problem.for_training(trial.family, &rows)?;
        let model = trial.setting().contender.fit(&rows)?;
        self.problem.finish(
            trial.family,
            model,
            &OutOfFold::new(&self.train, &self.folds, &trial.predictions)?,
        )
    }

    /// The baseline's folds stand for all: a smaller training sample overlaps less, and needs no larger correction.
    fn test_to_train(&self) -> f64 {
        let tested: usize = self.folds.iter().map(|fold| fold.test().len()).sum();
        tested as f64 / self.folds.iter().map(Fold::n_train).sum::<usize>() as f64
    }

    /// Compares two trials fold by fold, if both have a score on each.
    fn compare(&self, first: &FoldScores, second: &FoldScores) -> Result<Option<Comparison>> {
        let (Some(first), Some(second)) = (values(first), values(second)) else {
            return Ok(None);
        };
        Intervals::new()
            .corrected_t_test(
                &first,
                &second,
                self.test_to_train(),
                self.problem.metric().direction(),
            )
            .map(Some)
    }

    /// The trials as the report shows them.
    pub fn candidates(&self, standings: &Standings<P::Target>) -> Result<Vec<Candidate>> {
        let scores = standings.leaderboard.scores();
        let (lowest, highest) = self.problem.metric().range();
        let describe = |(at, trial): (usize, &Trial<P::Target>)| {
            let mean = values(&scores[at])
                .map(|own| Intervals::new().mean_of_folds(&own, self.test_to_train()));
            let mut estimate = mean.transpose()?.unwrap_or_default();
            (estimate.low, estimate.high) = (
                estimate.low.map(|low| low.max(lowest)),
                estimate.high.map(|high| high.min(highest)),
            );
            Ok(Candidate {
                family: trial.family,
                setting: trial.describe_setting(),
                scores: trial.setting().validation.clone(),
                estimate,
                is_best: at == standings.leaderboard.best(),
                against_chosen: self
                    .compare(&scores[at], &scores[standings.chosen])?
                    .filter(|_| at != standings.chosen),
            })
        };
        standings.trials.iter().enumerate().map(describe).collect()
    }

    /// A note for each trial that trained on a sample.
    pub fn sampling_notes(&self, standings: &Standings<P::Target>) -> Vec<String> {
        let in_a_fold = self.folds.iter().map(Fold::n_train).max().unwrap_or(0);
        let note = |trial: &Trial<P::Target>| {
            let refit = match trial.family == standings.winner().family {
                true => format!(
                    ", and in the end on {}",
                    words::count(self.final_rows(trial))
                ),
                false => ", so its score understates it".into(),
            };
            format!(
                "To save time, the {} trained on {} in each fold{refit}.",
                trial.family,
                words::rows(trial.most_rows)
            )
        };
        standings
            .trials
            .iter()
            .filter(|trial| trial.most_rows < in_a_fold)
            .map(note)
            .collect()
    }
}

fn values(scores: &FoldScores) -> Option<Vec<f64>> {
    scores.scores().iter().copied().collect()
}

/// The folds: as many as were asked for and the rows allow, each with something to learn from.
fn folds<P: Problem>(
    study: &Study,
    problem: &P,
    train: &Dataset<P::Target>,
    notes: &mut Vec<String>,
) -> Result<Folds> {
    let split = |count: usize| AutoFolds::new(count).seed(study.seed).split(train);
    let all = match split(study.n_folds.min(problem.most_folds(train)).max(2)) {
        Err(Error::TooManyFolds { available, .. }) if available >= 2 => split(available)?,
        other => other?,
    };
    let most_tested = MOST_VALIDATION_ROWS.min(MOST_VALIDATION_SCORES / problem.n_classes().max(1));
    if all.iter().any(|fold| fold.test().len() > most_tested) {
        notes.push(format!(
            "Each fold was scored on a sample of {}.",
            words::rows(most_tested)
        ));
    }
    let mut folds = Vec::new();
    for (at, fold) in all.iter().enumerate() {
        let (trained, mut tested) = (fold.train(), fold.test().to_vec());
        if tested.len() > most_tested {
            Random::stream(study.seed, at).shuffle(&mut tested);
            tested.truncate(most_tested);
            tested.sort_unstable();
        }
        if problem.can_train_on(train, &trained) {
            folds.push(Fold::new(trained, tested)?);
        }
    }
    if folds.len() < 2 {
        return Err(Error::InvalidData(
            "all but one class lie in so few training rows, groups or times that they cannot be both learnt and \
             validated; give more rows of the rarer classes"
                .into(),
        ));
    }
    if folds.len() < study.n_folds {
        notes.push(format!(
            "The rows, classes or groups allowed only {} folds.",
            folds.len()
        ));
    }
    Ok(Folds::new(folds))
}
