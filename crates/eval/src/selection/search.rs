//! Choosing a setting by cross-validation, as a learner.

use aula_base::{
    Dataset, Features, FitReport, Learner, Model, Predictions, Result, Validate, check,
};
use serde::{Deserialize, Serialize};

use super::cross_validation::{fold_scores_of, score_candidates};
use super::grid::grid_edge;
use super::{AutoFolds, FoldScores, Leaderboard, Setting, Simplest, Splitter};
use crate::Metric;

/// Cross-validates each candidate, chooses one, and refits it on all the rows.
///
/// It is a learner, so cross-validating it is nested cross-validation. Within a fold the candidates share their work:
/// equal preprocessing is fitted once, and a path of penalties costs little more than one fit. A candidate that fails to
/// fit fails the search. Undefined folds are treated as [`Leaderboard`] says.
#[derive(Debug, Clone, PartialEq)]
pub struct GridSearch<L: Learner, S = AutoFolds> {
    candidates: Vec<L>,
    settings: Vec<Vec<f64>>,
    metric: Metric<L::Target>,
    folds: S,
    simplest: Option<Simplest>,
}

impl<L: Learner> GridSearch<L> {
    /// A search over `learner(value)` for each value, by the best mean of `metric` over five [`AutoFolds`].
    pub fn new<V: Setting>(
        values: impl IntoIterator<Item = V>,
        learner: impl Fn(V) -> L,
        metric: Metric<L::Target>,
    ) -> Self {
        let (settings, candidates) = values
            .into_iter()
            .map(|value| (value.coordinates(), learner(value)))
            .unzip();
        Self {
            candidates,
            settings,
            metric,
            folds: AutoFolds::default(),
            simplest: None,
        }
    }

    /// A search over learners that do not lie along a numeric grid.
    pub fn among(candidates: impl IntoIterator<Item = L>, metric: Metric<L::Target>) -> Self {
        let candidates: Vec<L> = candidates.into_iter().collect();
        let settings = vec![Vec::new(); candidates.len()];
        Self {
            candidates,
            settings,
            metric,
            folds: AutoFolds::default(),
            simplest: None,
        }
    }
}

impl<L: Learner, S> GridSearch<L, S> {
    /// The folds to compare on.
    pub fn folds<Other: Splitter>(self, folds: Other) -> GridSearch<L, Other> {
        let Self {
            candidates,
            settings,
            metric,
            simplest,
            ..
        } = self;
        GridSearch {
            candidates,
            settings,
            metric,
            folds,
            simplest,
        }
    }

    /// Chooses the simplest candidate whose mean is within one standard error of the best.
    #[must_use]
    pub fn one_standard_error(mut self, simplest: Simplest) -> Self {
        self.simplest = Some(simplest);
        self
    }

    /// The learners that it tries, in order.
    pub fn candidates(&self) -> &[L] {
        &self.candidates
    }

    fn choose(&self, leaderboard: &Leaderboard) -> usize {
        let close = leaderboard.within_one_standard_error();
        match self.simplest {
            None => leaderboard.best(),
            Some(Simplest::First) => close[0],
            Some(Simplest::Last) => close[close.len() - 1],
        }
    }
}

impl<L: Learner, S: Splitter> Learner for GridSearch<L, S> {
    type Target = L::Target;
    type Model = GridSearchModel<L::Model>;

    fn fit(&self, data: &Dataset<L::Target>) -> Result<Self::Model> {
        check::at_least("the number of candidates", self.candidates.len(), 1)?;
        check::finite("the grid", self.settings.iter().flatten())?;
        let folds = self.folds.split(data)?;
        let candidates: Vec<&L> = self.candidates.iter().collect();
        let by_fold = score_candidates(&candidates, data, &folds, &self.metric)?;
        let of_candidate = |at: usize| {
            fold_scores_of(
                &self.metric,
                &folds,
                by_fold.iter().map(move |scored| &scored[at]),
            )
        };
        let scores: Vec<FoldScores> = (0..candidates.len()).map(of_candidate).collect();

        let leaderboard = Leaderboard::new(&scores)?;
        let chosen = self.choose(&leaderboard);
        let model = candidates[chosen].fit(data)?;
        let is_news = |finding: &&aula_base::Finding| !model.report().has(finding.code);
        let of_folds = scores[chosen].findings().iter().filter(is_news).cloned();
        let report = model
            .report()
            .clone()
            .with_findings(of_folds.chain(grid_edge(&self.settings, leaderboard.best())));
        Ok(GridSearchModel {
            model,
            chosen,
            settings: self.settings.clone(),
            scores,
            report,
        })
    }
}

/// A finished [`GridSearch`]. It predicts as the chosen model does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GridSearchModel<M> {
    model: M,
    chosen: usize,
    settings: Vec<Vec<f64>>,
    scores: Vec<FoldScores>,
    report: FitReport,
}

impl<M> GridSearchModel<M> {
    /// The chosen candidate, refitted on all the rows.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The chosen candidate's position in the grid.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The chosen value: one number for each axis of the grid, and none after [`GridSearch::among`].
    pub fn setting(&self) -> &[f64] {
        &self.settings[self.chosen]
    }

    /// The chosen candidate's scores. Having won, they flatter it; test it on other rows, or nest the search.
    pub fn chosen_scores(&self) -> &FoldScores {
        &self.scores[self.chosen]
    }

    /// Every candidate's scores, in the grid's order.
    pub fn scores(&self) -> &[FoldScores] {
        &self.scores
    }
}

impl<M: Model> Model for GridSearchModel<M> {
    type Target = M::Target;

    fn predictions(&self, features: &Features) -> Result<Predictions<M::Target>> {
        self.model.predictions(features)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl<M: Validate> Validate for GridSearchModel<M> {
    fn validate(&self) -> Result<()> {
        let whole = self.chosen < self.scores.len() && self.settings.len() == self.scores.len();
        check::consistent(whole, "the search's candidates")?;
        self.model.validate()
    }
}
