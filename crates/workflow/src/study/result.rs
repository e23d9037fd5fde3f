//! Everything that a study found, as plain values.

use aula_base::{Finding, FindingCode};
use aula_data::Task;
use aula_eval::{Breakdown, Comparison, Diagnosis, Estimate, FoldScores, LearningCurve, Scorecard};

use super::{Answer, Details, Effects, Family, Importance, SettingCurve, WorstRow};
use crate::{Coefficients, Effort, SavedModel};

/// Everything that a [`Study`](super::Study) found. Its size does not grow with the rows, apart from the model's.
///
/// In the sentences, the names of columns and classes stand in backticks.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StudyResult {
    /// What kind of thing was predicted.
    pub task: Task,
    /// The target's name, if it is known.
    pub target: Option<String>,
    /// The rows, the columns and how they were split.
    pub design: Design,
    /// What a reader needs first.
    pub answer: Answer,
    /// The conclusion in plain words, a sentence or two an item: any warning that outweighs the score, what was chosen,
    /// and how good it is beside the baseline.
    pub verdict: Vec<String>,
    /// What to do next, most useful first.
    pub next_steps: Vec<String>,
    /// What the user should know, most serious first.
    pub findings: Vec<Finding>,
    /// The kind of model that was chosen.
    pub chosen: Family,
    /// The candidates that were cross-validated, simplest first. The first is the baseline.
    pub candidates: Vec<Candidate>,
    /// The best model that a person can read, if the chosen one is not such. Its candidate says what it would cost.
    pub readable: Option<Family>,
    /// The members of the blend, if it is a candidate.
    pub blend: Vec<BlendMember>,
    /// The candidates that were not cross-validated to the end, and why.
    pub skipped: Vec<Skipped>,
    /// The chosen model's metrics on the test rows.
    pub test: Scorecard,
    /// For a table of under 3,000 rows, a steadier score than the test rows give.
    pub nested: Option<NestedEstimate>,
    /// The test scores within each level of a column, if they were [asked for](super::Study::by).
    pub by: Option<Breakdown>,
    /// The baseline's metrics on the test rows.
    pub baseline: Scorecard,
    /// If a column seems to give the target away, the study repeated without it.
    pub without_leak: Option<WithoutLeak>,
    /// The chosen model's predictions in detail.
    pub details: Details,
    /// The chosen model's score against the number of training rows.
    pub learning_curve: Option<LearningCurve>,
    /// Bias or variance, and whether more rows would help.
    pub diagnosis: Option<Diagnosis>,
    /// The score against the chosen model's setting or, if it has none, the linear model's.
    pub validation_curve: Option<SettingCurve>,
    /// The chosen model's coefficients in the data's units, if it is linear.
    pub coefficients: Option<Coefficients>,
    /// What the test score loses when each column is shuffled, most first. It is empty for the baseline.
    pub importances: Vec<Importance>,
    /// In which direction the columns move the prediction.
    pub effects: Effects,
    /// The test rows that were predicted worst, worst first.
    pub worst_rows: Vec<WorstRow>,
    /// The model that was tested, with its preprocessing and threshold, or its [refit](super::Study::refit) on all the rows.
    pub model: SavedModel,
    /// The whole study without the suspected leaks.
    pub(super) rerun: Option<Box<StudyResult>>,
}

impl StudyResult {
    /// The candidate that was chosen.
    pub fn chosen_candidate(&self) -> &Candidate {
        self.candidate(self.chosen).unwrap_or(&self.candidates[0])
    }

    pub(super) fn candidate(&self, family: Family) -> Option<&Candidate> {
        self.candidates
            .iter()
            .find(|candidate| candidate.family == family)
    }

    /// The best estimate of the study's metric on new rows: the nested one if there is one, or else the test rows'.
    pub fn score(&self) -> Estimate {
        self.nested
            .as_ref()
            .map_or(self.test_scores().0, |nested| nested.score)
    }

    /// The rows that [`score`](Self::score) rests on.
    pub(super) fn scored_rows(&self) -> usize {
        self.nested
            .as_ref()
            .map_or(self.design.test_rows, |nested| nested.rows)
    }

    /// The study that can be taken at its word: the one without any suspected leak, or else this one.
    pub fn honest(&self) -> &Self {
        self.rerun.as_deref().unwrap_or(self)
    }

    pub(super) fn has_signal(&self) -> bool {
        !self.has(FindingCode::NoBetterThanBaseline)
    }

    /// Whether there is a finding of this kind.
    pub fn has(&self, code: FindingCode) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }

    /// The chosen model's and the baseline's test scores, by the study's metric.
    pub(super) fn test_scores(&self) -> (Estimate, Estimate) {
        let score = |card: &Scorecard| card.get(&self.design.metric).unwrap_or_default();
        (score(&self.test), score(&self.baseline))
    }

    /// Whether the test score's whole interval is worse than the baseline's score.
    pub(super) fn is_worse_than_baseline(&self) -> bool {
        let (own, baseline) = self.test_scores();
        match (own.interval(), baseline.value) {
            (Some((_, high)), Some(baseline)) if self.design.higher_is_better => high < baseline,
            (Some((low, _)), Some(baseline)) => low > baseline,
            (None, _) | (_, None) => false,
        }
    }

    /// The column that seems to name subjects who are on both sides of the split.
    pub(super) fn subjects(&self) -> Option<&str> {
        let mut findings = self.findings.iter();
        let finding = findings.find(|finding| finding.code == FindingCode::UngroupedRows)?;
        finding.columns.first().map(String::as_str)
    }
}

/// How a study was laid out.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Design {
    /// The rows that were given.
    pub rows: usize,
    /// The rows that the model was chosen and fitted on.
    pub training_rows: usize,
    /// The rows that were held out, and scored once.
    pub test_rows: usize,
    /// The feature columns' names.
    pub features: Vec<String>,
    /// How the test rows were picked, in a sentence.
    pub split: String,
    /// The number of folds.
    pub folds: usize,
    /// The name of the metric that chose the model, as a key of the scorecards: `roc_auc`.
    pub metric: String,
    /// The same metric's name for people: `ROC AUC`.
    pub metric_label: String,
    /// Whether a higher value of it is better.
    pub higher_is_better: bool,
    /// The seed.
    pub seed: u32,
    /// How much work the search was given.
    pub effort: Effort,
    /// Whether the result's model was fitted again on all the rows.
    pub is_refitted: bool,
    /// Whether it was not, and could be.
    pub(super) could_refit: bool,
    /// Where the study departed from its usual course, as by sampling a large table. One sentence an item.
    pub notes: Vec<String>,
    /// How the file was read, if the study began with a table.
    pub reading: Option<String>,
}

/// One kind of model at its chosen setting, cross-validated on the training rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The kind of model.
    pub family: Family,
    /// Its setting, such as `λ = 0.01`, if it has one.
    pub setting: Option<String>,
    /// Its score on each fold.
    pub scores: FoldScores,
    /// The mean of those scores, with an interval that allows for the folds' shared rows.
    pub estimate: Estimate,
    /// Whether it has the best mean. The chosen candidate may be a simpler one.
    pub is_best: bool,
    /// This candidate, as the first, against the chosen one. The chosen one has none.
    pub against_chosen: Option<Comparison>,
}

/// A kind of model that was not tried.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Skipped {
    /// The kind of model.
    pub family: Family,
    /// Why, as a clause: "it predicts classes, not quantities".
    pub reason: String,
}

/// The outcome without the columns that seem to give the target away.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WithoutLeak {
    /// The columns that were left out.
    pub columns: Vec<String>,
    /// The kind of model that was then chosen.
    pub chosen: Family,
    /// Its score on the test rows, by the study's metric.
    pub score: Estimate,
}

/// One model inside the blend.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BlendMember {
    /// The kind of model.
    pub family: Family,
    /// Its setting, which may be empty.
    pub setting: String,
    /// Its share of the blend's weight.
    pub share: f64,
}

/// The score of the whole selection, when each row is predicted by a model that was chosen and fitted without it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NestedEstimate {
    /// By the study's metric, over all those predictions.
    pub score: Estimate,
    /// The rows that were predicted. Under time, the earliest are not.
    pub rows: usize,
    /// The kind of model that each outer fold chose.
    pub chosen: Vec<Family>,
    /// The usual metrics of the same predictions, and of each fold's constant guess.
    pub(super) scores: Scorecard,
    pub(super) baseline: Scorecard,
}
