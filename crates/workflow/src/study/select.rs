//! The fourth stage: choosing one of the families, by their scores on the folds.

use aula_base::{Result, Target};
use aula_eval::{Comparison, Estimate, FoldScores, Intervals, Leaderboard, Metric, Winner};

use super::problem::Problem;
use super::search::{FamilySearch, Searched, Training};
use super::{Candidate, Skipped};

pub(super) struct Selection<T: Target> {
    /// From the simplest up. The first is the baseline.
    pub families: Vec<FamilySearch<T>>,
    /// The same, as the result shows them.
    pub candidates: Vec<Candidate>,
    pub skipped: Vec<Skipped>,
    best: usize,
    chosen: usize,
}

impl<T: Target> Selection<T> {
    pub fn baseline(&self) -> &FamilySearch<T> {
        &self.families[0]
    }

    /// The family with the best mean score.
    pub fn best(&self) -> &FamilySearch<T> {
        &self.families[self.best]
    }

    pub fn chosen(&self) -> &FamilySearch<T> {
        &self.families[self.chosen]
    }
}

/// Chooses the simplest family within one standard error of the best.
pub(super) fn select<P: Problem>(
    problem: &P,
    training: &Training<P::Target>,
    searched: Searched<P::Target>,
) -> Result<Selection<P::Target>> {
    let Searched { families, skipped } = searched;
    let leaderboard = Leaderboard::new(families.iter().map(|each| &each.best().validation))?;
    let scores = leaderboard.scores();
    let best = leaderboard.best();
    let tests = FoldTests {
        metric: problem.metric(),
        test_to_train: training.test_to_train(),
    };

    // A few extreme targets make every model's score swing from fold to fold, and that can hide a steady lead.
    let baseline_is_beaten = tests
        .compare(&scores[best], &scores[0])?
        .is_some_and(|comparison| comparison.winner == Winner::First);
    let chosen = leaderboard
        .within_one_standard_error()
        .into_iter()
        .find(|&position| position > 0 || !baseline_is_beaten)
        .unwrap_or(best);

    let mut candidates = Vec::new();
    for (position, searched) in families.iter().enumerate() {
        let against_chosen = tests.compare(&scores[position], &scores[chosen])?;
        candidates.push(Candidate {
            family: searched.family,
            setting: searched.describe_setting(),
            scores: searched.best().validation.clone(),
            estimate: tests.mean(&scores[position])?,
            is_best: position == best,
            against_chosen: against_chosen.filter(|_| position != chosen),
        });
    }
    Ok(Selection {
        families,
        candidates,
        skipped,
        best,
        chosen,
    })
}

/// Intervals and tests that allow for the rows that folds share.
struct FoldTests<'a, T: Target> {
    metric: &'a Metric<T>,
    test_to_train: f64,
}

impl<T: Target> FoldTests<'_, T> {
    fn mean(&self, scores: &FoldScores) -> Result<Estimate> {
        let Some(scores) = values(scores) else {
            return Ok(Estimate::default());
        };
        let (lowest, highest) = self.metric.range();
        let mut estimate = Intervals::new().mean_of_folds(&scores, self.test_to_train)?;
        estimate.low = estimate.low.map(|low| low.max(lowest));
        estimate.high = estimate.high.map(|high| high.min(highest));
        Ok(estimate)
    }

    /// Compares two families fold by fold, if both have a score on each.
    fn compare(&self, first: &FoldScores, second: &FoldScores) -> Result<Option<Comparison>> {
        let Some((first, second)) = values(first).zip(values(second)) else {
            return Ok(None);
        };
        Intervals::new()
            .corrected_t_test(&first, &second, self.test_to_train, self.metric.direction())
            .map(Some)
    }
}

fn values(scores: &FoldScores) -> Option<Vec<f64>> {
    scores.scores().iter().copied().collect()
}
