//! The fourth stage: choosing one of the finalists, by their scores on the folds.

use aula_base::{Result, Target};
use aula_eval::{Comparison, Estimate, FoldScores, Intervals, Leaderboard, Metric, Winner};

use super::problem::Problem;
use super::search::{Finalist, Searched, Training, validation_scores};
use super::{Candidate, Family};

pub(super) struct Selection<T: Target> {
    pub searched: Searched<T>,
    /// The finalists, as the result shows them.
    pub candidates: Vec<Candidate>,
    /// The best model that a person can read, if the chosen one is not such.
    pub readable: Option<Family>,
    best: usize,
    chosen: usize,
}

impl<T: Target> Selection<T> {
    pub fn baseline(&self) -> &Finalist<T> {
        &self.searched.finalists[0]
    }

    /// The finalist with the best mean score.
    pub fn best(&self) -> &Finalist<T> {
        &self.searched.finalists[self.best]
    }

    pub fn chosen(&self) -> &Finalist<T> {
        &self.searched.finalists[self.chosen]
    }
}

/// Chooses the simplest finalist whose difference from the best, fold by fold, is within its standard error.
pub(super) fn select<P: Problem>(
    problem: &P,
    training: &Training<P::Target>,
    searched: Searched<P::Target>,
) -> Result<Selection<P::Target>> {
    let metric = problem.metric();
    let finalists = &searched.finalists;
    let on_all_folds: Vec<FoldScores> = finalists
        .iter()
        .map(|finalist| validation_scores(metric, &finalist.folds))
        .collect();
    let leaderboard = Leaderboard::new(&on_all_folds)?;
    let scores = leaderboard.scores();
    let best = leaderboard.best();
    let tests = FoldTests {
        metric,
        test_to_train: training.test_to_train(),
    };

    // The best of many leads the baseline a little even on noise, so the baseline has the benefit of the doubt.
    let baseline_is_beaten = tests
        .compare(&scores[best], &scores[0])?
        .is_some_and(|comparison| comparison.winner == Winner::First);
    let baseline_is_close = leaderboard.within_one_standard_error().contains(&0)
        || tests.is_as_good(&scores[0], &scores[best]);
    let chosen = if baseline_is_close && !baseline_is_beaten {
        0
    } else {
        (1..best)
            .filter(|&earlier| is_simpler(finalists[earlier].family, finalists[best].family))
            .find(|&simpler| tests.is_as_good(&scores[simpler], &scores[best]))
            .unwrap_or(best)
    };

    let mut candidates = Vec::new();
    for (position, finalist) in finalists.iter().enumerate() {
        let against_chosen = tests.compare(&scores[position], &scores[chosen])?;
        candidates.push(Candidate {
            family: finalist.family,
            setting: finalist.setting(),
            scores: on_all_folds[position].clone(),
            estimate: tests.mean(&scores[position])?,
            is_best: position == best,
            against_chosen: against_chosen.filter(|_| position != chosen),
        });
    }
    let is_readable = finalists[chosen].family.description().is_readable;
    Ok(Selection {
        readable: best_readable(&candidates[1..], metric).filter(|_| !is_readable),
        searched,
        candidates,
        best,
        chosen,
    })
}

/// Whether a family that comes earlier in the list is simpler for its user. A forest is no plainer than a blend.
fn is_simpler(earlier: Family, later: Family) -> bool {
    later != Family::Blend || earlier.description().is_readable || earlier == Family::Degree2
}

fn best_readable<T: Target>(candidates: &[Candidate], metric: &Metric<T>) -> Option<Family> {
    let sign = metric.direction().sign();
    candidates
        .iter()
        .filter(|candidate| candidate.family.description().is_readable)
        .filter_map(|candidate| Some((candidate.family, sign * candidate.estimate.value?)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(family, _)| family)
}

/// Intervals and tests on the folds' scores.
struct FoldTests<'a, T: Target> {
    metric: &'a Metric<T>,
    test_to_train: f64,
}

impl<T: Target> FoldTests<'_, T> {
    /// The mean score, with an interval that allows for the rows that folds share.
    fn mean(&self, scores: &FoldScores) -> Result<Estimate> {
        let Some(scores) = values(scores) else {
            return Ok(Estimate::default());
        };
        let estimate = Intervals::new().mean_of_folds(&scores, self.test_to_train)?;
        Ok(within_range(estimate, self.metric))
    }

    /// Compares two finalists fold by fold, if both have a score on each.
    fn compare(&self, first: &FoldScores, second: &FoldScores) -> Result<Option<Comparison>> {
        let Some((first, second)) = values(first).zip(values(second)) else {
            return Ok(None);
        };
        Intervals::new()
            .corrected_t_test(&first, &second, self.test_to_train, self.metric.direction())
            .map(Some)
    }

    /// Whether the mean shortfall from the `best` is within its standard error.
    ///
    /// A hard fold is hard for every model, so the differences vary far less than the scores do.
    fn is_as_good(&self, scores: &FoldScores, best: &FoldScores) -> bool {
        let sign = self.metric.direction().sign();
        let pairs = best.scores().iter().zip(scores.scores());
        let shortfalls = pairs.map(|(&best, &own)| Some(sign * (best? - own?)));
        let shortfalls = FoldScores::new(self.metric, shortfalls);
        // Folds share their training rows, so the plain standard error is too small. This is Nadeau and Bengio's.
        let correction = (1.0 + scores.scores().len() as f64 * self.test_to_train).sqrt();
        let allowed = correction * shortfalls.standard_error().unwrap_or(0.0);
        shortfalls.mean().is_some_and(|mean| mean <= allowed)
    }
}

/// The estimate, with its interval cut to the values that the metric can take.
pub(super) fn within_range<T: Target>(mut estimate: Estimate, metric: &Metric<T>) -> Estimate {
    let (lowest, highest) = metric.range();
    estimate.low = estimate.low.map(|low| low.max(lowest));
    estimate.high = estimate.high.map(|high| high.min(highest));
    estimate
}

fn values(scores: &FoldScores) -> Option<Vec<f64>> {
    scores.scores().iter().copied().collect()
}
