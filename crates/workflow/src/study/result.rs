//! Everything that a study found, as plain values.

use aula_base::{Finding, FindingCode};
use aula_data::Task;
use aula_eval::{
    CalibrationCurve, Comparison, ConfusionMatrix, Diagnosis, Estimate, FoldScores, LearningCurve,
    PrecisionRecallCurve, RocCurve, Scorecard, ThresholdCurve, ValidationCurve,
};
use ndarray::Array1;

use super::Family;
use crate::{Coefficients, SavedModel};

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
    /// The candidates that were not, and why.
    pub skipped: Vec<Skipped>,
    /// The chosen model's metrics on the test rows.
    pub test: Scorecard,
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
    /// The test rows that were predicted worst, worst first.
    pub worst_rows: Vec<WorstRow>,
    /// The model that was tested, with its preprocessing and threshold.
    pub model: SavedModel,
}

impl StudyResult {
    /// The candidate that was chosen.
    pub fn chosen_candidate(&self) -> &Candidate {
        self.candidates
            .iter()
            .find(|candidate| candidate.family == self.chosen)
            .unwrap_or(&self.candidates[0])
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

/// The chosen model's predictions, in the form that suits the task.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Details {
    /// For two classes or more.
    Classes(ClassDetails),
    /// For a quantity.
    Quantities(QuantityDetails),
}

/// A classifier's results.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ClassDetails {
    /// The confusion matrix on the test rows.
    pub confusion: ConfusionMatrix,
    /// Curves on the test rows: the positive class's or, with more classes, each of the largest against the rest.
    pub curves: Vec<ClassCurves>,
    /// With two classes, the threshold.
    pub threshold: Option<ThresholdDetails>,
}

/// One class against the rest, on the test rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ClassCurves {
    /// The class.
    pub class: String,
    /// The ROC curve, thinned, with its band.
    pub roc: RocCurve,
    /// The precision-recall curve, thinned, with its band.
    pub precision_recall: PrecisionRecallCurve,
    /// The calibration curve, if the model gives probabilities.
    pub calibration: Option<CalibrationCurve>,
}

/// The threshold between two classes, and what other thresholds would do.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ThresholdDetails {
    /// The positive class.
    pub positive: String,
    /// The other class.
    pub negative: String,
    /// The lowest score that counts as positive.
    pub value: f64,
    /// Whether scores are probabilities, and not decision values.
    pub is_probability: bool,
    /// Whether the user said how to choose it.
    pub is_users_rule: bool,
    /// How the threshold was chosen, in a sentence.
    pub reason: String,
    /// The out-of-fold counts at a few hundred rising thresholds, one of which is [`value`](Self::value).
    pub steps: Vec<(f64, aula_eval::Rates)>,
    /// The out-of-fold rates against the threshold, thinned, for a chart.
    pub curve: ThresholdCurve,
}

/// A regressor's results on the test rows or, past 2,000 of them, on an even sample.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct QuantityDetails {
    /// The true values.
    pub actual: Array1<f64>,
    /// The predictions.
    pub predicted: Array1<f64>,
}

/// A validation curve, with what it varies.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SettingCurve {
    /// The kind of model.
    pub family: Family,
    /// The setting's name, such as `λ`.
    pub setting: String,
    /// The value that was chosen.
    pub chosen: f64,
    /// The scores at each value.
    pub curve: ValidationCurve,
}

/// How much the model relies on one column.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Importance {
    /// The column.
    pub column: String,
    /// How much worse the study's metric gets, on average, when the column's cells are shuffled.
    pub loss: f64,
}

/// A test row that the model got badly wrong.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WorstRow {
    /// The row's line in the file, or else its position in the dataset.
    pub line: usize,
    /// The true class or quantity.
    pub actual: String,
    /// The predicted one.
    pub predicted: String,
    /// For a quantity, actual − predicted.
    pub error: Option<f64>,
    /// For a class, the probability that the model gave the true one, if it gives probabilities.
    pub probability: Option<f64>,
}
