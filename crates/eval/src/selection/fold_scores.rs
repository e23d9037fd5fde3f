//! One metric's score on each fold, and choosing among candidates by such scores.

use std::fmt;

use aula_base::{Error, Finding, FindingCode, Result, Target, check};
use serde::{Deserialize, Serialize};

use crate::measure::MeanSquare;
use crate::{Direction, Metric};

/// One metric's score on each fold.
///
/// Where the metric is undefined on a fold, the score is `None`, a finding says so, and there is no mean. To average the
/// other folds knowingly, call [`defined`](Self::defined).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FoldScores {
    metric: String,
    direction: Direction,
    scores: Vec<Option<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    findings: Vec<Finding>,
}

impl FoldScores {
    /// The scores that `metric` gave. One that is not finite counts as undefined.
    pub fn new<T: Target>(
        metric: &Metric<T>,
        scores: impl IntoIterator<Item = impl Into<Option<f64>>>,
    ) -> Self {
        let finite = |score: Option<f64>| score.filter(|score| score.is_finite());
        let scores: Vec<Option<f64>> = scores
            .into_iter()
            .map(|score| finite(score.into()))
            .collect();
        let findings = undefined_folds(metric.label(), &scores)
            .into_iter()
            .collect();
        Self {
            metric: metric.label().into(),
            direction: metric.direction(),
            scores,
            findings,
        }
    }

    pub(super) fn with_findings<'a>(
        mut self,
        findings: impl IntoIterator<Item = &'a Finding>,
    ) -> Self {
        for finding in findings {
            if !self.findings.contains(finding) {
                self.findings.push(finding.clone());
            }
        }
        self
    }

    /// The metric's name for people, such as `RMSE`.
    pub fn metric(&self) -> &str {
        &self.metric
    }

    /// Whether a higher score is a better one.
    pub fn higher_is_better(&self) -> bool {
        self.direction == Direction::HigherIsBetter
    }

    /// Each fold's score.
    pub fn scores(&self) -> &[Option<f64>] {
        &self.scores
    }

    /// Undefined folds, classes too rare for the folds, and the findings of the folds' fits.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The same scores without the undefined folds.
    #[must_use]
    pub fn defined(&self) -> Self {
        Self {
            scores: self
                .scores
                .iter()
                .copied()
                .filter(Option::is_some)
                .collect(),
            ..self.clone()
        }
    }

    /// The mean score; `None` if any fold is undefined.
    pub fn mean(&self) -> Option<f64> {
        let sum = self.scores.iter().copied().sum::<Option<f64>>()?;
        (!self.scores.is_empty()).then(|| sum / self.scores.len() as f64)
    }

    /// The scores' population standard deviation, as NumPy's `std`; `None` if any fold is undefined.
    pub fn sd(&self) -> Option<f64> {
        let mean = self.mean()?;
        let deviations = self.scores.iter().flatten().map(|score| score - mean);
        Some(MeanSquare::new(&deviations.collect()).root())
    }

    /// The sample standard deviation over √folds; `None` with one fold, or if any is undefined.
    ///
    /// Folds share training rows, so this understates the mean's uncertainty. It is the one-standard-error rule's unit.
    pub fn standard_error(&self) -> Option<f64> {
        let sd = self.sd()?;
        (self.scores.len() > 1).then(|| sd / (self.scores.len() as f64 - 1.0).sqrt())
    }

    /// `score` with its sign set so that lower is better.
    pub(super) fn loss(&self, score: f64) -> f64 {
        -self.direction.sign() * score
    }
}

/// Shows `RMSE 55.4 ± 2.4 over 5 folds`, with the population standard deviation.
impl fmt::Display for FoldScores {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metric = &self.metric;
        let n_folds = self.scores.len();
        let Some((mean, sd)) = self.mean().zip(self.sd()) else {
            let undefined = n_folds - self.scores.iter().flatten().count();
            return write!(
                formatter,
                "{metric} undefined on {undefined} of {n_folds} folds"
            );
        };
        let decimals = formatter.precision().unwrap_or_else(|| decimals_for(mean));
        write!(
            formatter,
            "{metric} {mean:.decimals$} ± {sd:.decimals$} over {n_folds} folds"
        )
    }
}

/// The decimals that show three digits of `value`.
pub(super) fn decimals_for(value: f64) -> usize {
    if value == 0.0 {
        3
    } else {
        (2.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize
    }
}

fn undefined_folds(metric: &str, scores: &[Option<f64>]) -> Option<Finding> {
    let undefined = scores.iter().filter(|score| score.is_none()).count();
    let first = scores.iter().position(Option::is_none)? + 1;
    let message = format!(
        "The {metric} is undefined on {undefined} of the {} folds, first on fold {first}, as happens when a fold lacks a \
         class or has a constant target. Use fewer or stratified folds, or another metric.",
        scores.len()
    );
    Some(Finding::new(FindingCode::UndefinedMetric, message))
}

/// Candidates compared on the same folds.
///
/// A fold that is undefined for every candidate says nothing about any, and is left out. A candidate that is undefined
/// on any other fold cannot be chosen.
#[derive(Debug, Clone, PartialEq)]
pub struct Leaderboard {
    compared: Vec<FoldScores>,
    best: usize,
}

impl Leaderboard {
    /// Compares these candidates. It is an error if none can be chosen.
    pub fn new<'a>(candidates: impl IntoIterator<Item = &'a FoldScores>) -> Result<Self> {
        let candidates: Vec<&FoldScores> = candidates.into_iter().collect();
        check::at_least("the number of candidates", candidates.len(), 1)?;
        let FoldScores {
            metric,
            scores: first,
            ..
        } = candidates[0];
        for candidate in &candidates {
            check::length("the number of folds", first.len(), candidate.scores.len())?;
            if candidate.metric != *metric {
                return Err(Error::setting(
                    "a candidate's metric",
                    &candidate.metric,
                    format!("`{metric}`, as the first's"),
                ));
            }
        }
        let telling = |&fold: &usize| {
            candidates
                .iter()
                .any(|candidate| candidate.scores[fold].is_some())
        };
        let folds: Vec<usize> = (0..first.len()).filter(telling).collect();
        let on_those_folds = |all: &&FoldScores| FoldScores {
            scores: folds.iter().map(|&fold| all.scores[fold]).collect(),
            ..(*all).clone()
        };
        let compared: Vec<FoldScores> = candidates.iter().map(on_those_folds).collect();

        let losses = compared
            .iter()
            .enumerate()
            .filter_map(|(at, scores)| Some((at, scores.loss(scores.mean()?))));
        let (best, _) = losses.min_by(|a, b| a.1.total_cmp(&b.1)).ok_or_else(|| {
            Error::InvalidData(format!(
                "the {metric} is undefined on these folds, so no candidate can be chosen; use fewer or stratified folds, \
                 or another metric"
            ))
        })?;
        Ok(Self { compared, best })
    }

    /// The position of the candidate with the best mean. A tie goes to the first.
    pub fn best(&self) -> usize {
        self.best
    }

    /// The positions of the candidates whose mean is within one standard error of the best's, in order.
    pub fn within_one_standard_error(&self) -> Vec<usize> {
        let best = &self.compared[self.best];
        let loss = |scores: &FoldScores| {
            scores
                .mean()
                .map_or(f64::INFINITY, |mean| scores.loss(mean))
        };
        let worst_allowed = loss(best) + best.standard_error().unwrap_or(0.0);
        (0..self.compared.len())
            .filter(|&at| loss(&self.compared[at]) <= worst_allowed)
            .collect()
    }

    /// Each candidate's scores on the folds that were compared.
    pub fn scores(&self) -> &[FoldScores] {
        &self.compared
    }
}
