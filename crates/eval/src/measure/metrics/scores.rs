//! Metrics of how scores rank the rows.

use aula_base::{Class, Predictions, Result, Truth};
use ndarray::AsArray;

use crate::measure::inputs::PairedClasses;
use crate::measure::ranking::{Ranking, ScoredRows};

/// The area under the ROC curve: the chance that a positive row outscores a negative one, a tie counting half.
///
/// It runs from 0 to 1. Higher is better, and chance scores 0.5. Only the scores' order matters, so they may be
/// probabilities, decision values or infinite. Undefined without both positive and negative rows.
pub fn roc_auc<'a, 'b>(
    truth: impl Into<Truth<'a, Class>>,
    scores: impl AsArray<'b, f64>,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(Ranking::new(truth.into(), scores.into(), positive)?.roc_auc())
}

/// The area under the precision-recall curve, as steps: Σ (gain in recall × precision) over the thresholds.
///
/// It runs from 0 to 1. Higher is better, and chance scores the share of positive rows. Undefined without a positive
/// row.
pub fn average_precision<'a, 'b>(
    truth: impl Into<Truth<'a, Class>>,
    scores: impl AsArray<'b, f64>,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(Ranking::new(truth.into(), scores.into(), positive)?.average_precision())
}

/// The mean [`roc_auc`] of each class against the rest: scikit-learn's `multi_class="ovr"`.
///
/// It ranks by the probabilities where there are any, or else by the scores. A class with no true row takes no part.
/// Undefined when the truth has only one class.
pub fn roc_auc_multiclass<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predictions: &Predictions<Class>,
) -> Result<Option<f64>> {
    RankMetric::RocAuc.macro_average(&PairedClasses::new(truth.into(), predictions)?)
}

/// The mean [`average_precision`] of each class against the rest. Classes are ranked as in [`roc_auc_multiclass`].
pub fn average_precision_multiclass<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predictions: &Predictions<Class>,
) -> Result<Option<f64>> {
    RankMetric::AveragePrecision.macro_average(&PairedClasses::new(truth.into(), predictions)?)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RankMetric {
    RocAuc,
    AveragePrecision,
}

impl RankMetric {
    pub fn of(self, ranking: &Ranking) -> Option<f64> {
        match self {
            Self::RocAuc => ranking.roc_auc(),
            Self::AveragePrecision => ranking.average_precision(),
        }
    }

    pub fn macro_average(self, paired: &PairedClasses) -> Result<Option<f64>> {
        let mut values = Vec::new();
        class_rankings(paired, |ranking, _| values.push(self.of(ranking)))?;
        let n_classes = values.len() as f64;
        let sum: Option<f64> = values.into_iter().sum();
        Ok(sum.map(|sum| sum / n_classes))
    }
}

/// Visits the ranking of each class that has a true row.
pub(crate) fn class_rankings(
    paired: &PairedClasses,
    mut visit: impl FnMut(&Ranking, ScoredRows),
) -> Result<()> {
    paired.truth().check()?;
    // Adding a constant to one row's softmax scores changes nothing, so only the probabilities compare across rows.
    let scores = if paired.predictions().has_probabilities() {
        paired.probabilities()?
    } else {
        paired.scores()?
    };
    for (class, column) in scores.columns().into_iter().enumerate() {
        let ranking = Ranking::of_class(paired.truth(), column, class)?;
        if ranking.positives() > 0.0 {
            visit(
                &ranking,
                ScoredRows {
                    truth: paired.truth(),
                    scores: column,
                    positive: class,
                },
            );
        }
    }
    Ok(())
}
