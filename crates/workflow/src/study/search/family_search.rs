//! One family's candidates, with their scores, and the best of them.

use aula_base::{Finding, FindingCode, Predictions, Result, Target};
use aula_eval::{FoldScores, Leaderboard};

use super::fold::FoldResults;
use crate::families::Grid;
use crate::study::problem::Problem;
use crate::study::wording;
use crate::{AnyLearner, Family};

/// One candidate, on every fold.
pub(in crate::study) struct Scored<T: Target> {
    /// Its value of the setting that the search varies.
    pub value: f64,
    pub learner: AnyLearner<T>,
    pub training: FoldScores,
    pub validation: FoldScores,
    log_loss: Option<f64>,
}

pub(in crate::study) struct FamilySearch<T: Target> {
    pub family: Family,
    /// The name of the setting that varies. It is empty if none does.
    pub setting_name: &'static str,
    limit: Option<f64>,
    /// The most rows that it trained on in a fold.
    pub most_rows: usize,
    /// Those that could be fitted on every fold, simplest first.
    pub candidates: Vec<Scored<T>>,
    best: usize,
    /// The best candidate's predictions for each fold's test rows.
    pub predictions: Vec<Predictions<T>>,
}

impl<T: Target> FamilySearch<T> {
    /// Sums up `results`, which are in the grid's order. It fails if every candidate did.
    pub(super) fn new<P: Problem<Target = T>>(
        problem: &P,
        family: Family,
        most_rows: usize,
        grid: Grid<T>,
        results: Vec<FoldResults<T>>,
    ) -> Result<Self> {
        let metric = problem.metric();
        let mut candidates = Vec::new();
        let mut predictions = Vec::new();
        let mut failure = None;
        for (point, folds) in grid.points.into_iter().zip(results) {
            let folds = match folds {
                Ok(folds) => folds,
                Err(error) => {
                    failure = Some(error);
                    continue;
                }
            };
            candidates.push(Scored {
                value: point.values.first().copied().unwrap_or_default(),
                learner: point.learner,
                training: FoldScores::new(metric, folds.iter().map(|fold| fold.training)),
                validation: FoldScores::new(metric, folds.iter().map(|fold| fold.validation)),
                log_loss: folds.iter().map(|fold| fold.log_loss).sum(),
            });
            predictions.push(folds.into_iter().map(|fold| fold.predictions).collect());
        }
        if let Some(error) = failure.filter(|_| candidates.is_empty()) {
            return Err(error);
        }
        let best = best_candidate(family, &candidates);
        let axis = grid.axes.first();
        Ok(Self {
            family,
            setting_name: axis.map_or("", |axis| axis.label),
            limit: axis.and_then(|axis| axis.limit),
            most_rows,
            candidates,
            best,
            predictions: predictions.swap_remove(best),
        })
    }

    pub fn best(&self) -> &Scored<T> {
        &self.candidates[self.best]
    }

    /// `λ = 0.01`, unless the family has nothing to set.
    pub fn describe_setting(&self) -> Option<String> {
        let value = aula_base::wording::brief(self.best().value);
        (!self.setting_name.is_empty()).then(|| format!("{} = {value}", self.setting_name))
    }

    /// Says so if the best setting ends the grid, and the score was still improving there.
    pub fn grid_edge(&self) -> Option<Finding> {
        let last = self.candidates.len() - 1;
        if last < 2 || Some(self.best().value) == self.limit {
            return None;
        }
        let (neighbour, beyond) = match self.best {
            0 => (1, "simpler"),
            best if best == last => (last - 1, "more flexible"),
            _ => return None,
        };
        let at_edge = self.best().validation.defined();
        let mean = at_edge.mean()?;
        let neighbours_mean = self.candidates[neighbour].validation.defined().mean()?;
        let gain = if at_edge.higher_is_better() {
            mean - neighbours_mean
        } else {
            neighbours_mean - mean
        };
        let message = format!(
            "The {}'s best setting, {}, is at the edge of those tried, and the {} was still improving there, from {} to \
             {}. A {beyond} setting may do better: fit one and compare.",
            self.family,
            self.describe_setting()?,
            at_edge.metric(),
            wording::beside(neighbours_mean, 10.0 * gain),
            wording::beside(mean, 10.0 * gain),
        );
        (gain > at_edge.standard_error()?).then(|| Finding::new(FindingCode::GridEdge, message))
    }
}

/// The candidate with the best mean.
///
/// A heavy penalty can leave the ranking of rows as it is and flatten the probabilities, so for some families the log
/// loss decides among those that the metric cannot tell apart.
fn best_candidate<T: Target>(family: Family, candidates: &[Scored<T>]) -> usize {
    let Ok(leaderboard) = Leaderboard::new(candidates.iter().map(|each| &each.validation)) else {
        return 0;
    };
    if !family.description().breaks_ties_by_log_loss {
        return leaderboard.best();
    }
    let close = leaderboard.within_one_standard_error().into_iter();
    close
        .filter_map(|position| Some((position, candidates[position].log_loss?)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(leaderboard.best(), |(position, _)| position)
}
