//! The built-in metrics: their names, and how each is computed.

use std::cell::OnceCell;

use aula_base::{Error, Result, Truth};
use ndarray::Array1;

use self::QuantityMetric::{Mae, Mape, Mse, R2, Rmse};
use super::counts::Average::{Macro, Micro, Weighted};
use super::counts::CountMetric::{self, Averaged, OfPositive};
use super::counts::{ClassCounts, Rate};
use super::inputs::{Paired, PairedClasses, weighted_mean};
use super::metrics::{self, Deviance, ProbabilityLoss, RankMetric, probability_losses};
use super::properties::{Direction, Needs};
use super::ranking::Ranking;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum QuantityMetric {
    Mae,
    Mse,
    Rmse,
    R2,
    Mape,
    Deviance(Deviance),
}

impl QuantityMetric {
    fn of(self, truth: Truth<f64>, predicted: &Array1<f64>) -> Result<Option<f64>> {
        match self {
            Self::Mae => metrics::mae(truth, predicted).map(Some),
            Self::Mse => metrics::mse_if_in_range(truth, predicted.view()),
            Self::Rmse => metrics::rmse(truth, predicted).map(Some),
            Self::R2 => metrics::r2(truth, predicted),
            Self::Mape => metrics::mape(truth, predicted),
            Self::Deviance(deviance) => deviance.mean(truth, predicted.view()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standard {
    Quantity(QuantityMetric),
    Count(CountMetric),
    /// Of the positive class if there is one, or else the mean over the classes.
    Rank(RankMetric),
    Probability(ProbabilityLoss),
}

/// Each metric with its name and its label, in the order that tables list them.
pub(super) const STANDARD: [(Standard, &str, &str); 30] = [
    (Standard::Quantity(Mae), "mae", "MAE"),
    (Standard::Quantity(Mse), "mse", "MSE"),
    (Standard::Quantity(Rmse), "rmse", "RMSE"),
    (Standard::Quantity(R2), "r2", "R²"),
    (Standard::Quantity(Mape), "mape", "MAPE"),
    (
        Standard::Quantity(QuantityMetric::Deviance(Deviance::Poisson)),
        "poisson_deviance",
        "Poisson deviance",
    ),
    (
        Standard::Quantity(QuantityMetric::Deviance(Deviance::Gamma)),
        "gamma_deviance",
        "gamma deviance",
    ),
    (
        Standard::Count(CountMetric::Accuracy),
        "accuracy",
        "accuracy",
    ),
    (
        Standard::Count(CountMetric::BalancedAccuracy),
        "balanced_accuracy",
        "balanced accuracy",
    ),
    (
        Standard::Count(OfPositive(Rate::Precision)),
        "precision",
        "precision",
    ),
    (
        Standard::Count(OfPositive(Rate::Recall)),
        "recall",
        "recall",
    ),
    (
        Standard::Count(OfPositive(Rate::Specificity)),
        "specificity",
        "specificity",
    ),
    (Standard::Count(OfPositive(Rate::Npv)), "npv", "NPV"),
    (Standard::Count(OfPositive(Rate::F1)), "f1", "F1"),
    (
        Standard::Count(Averaged(Rate::Precision, Macro)),
        "precision_macro",
        "macro precision",
    ),
    (
        Standard::Count(Averaged(Rate::Recall, Macro)),
        "recall_macro",
        "macro recall",
    ),
    (
        Standard::Count(Averaged(Rate::F1, Macro)),
        "f1_macro",
        "macro F1",
    ),
    (
        Standard::Count(Averaged(Rate::Precision, Weighted)),
        "precision_weighted",
        "weighted precision",
    ),
    (
        Standard::Count(Averaged(Rate::Recall, Weighted)),
        "recall_weighted",
        "weighted recall",
    ),
    (
        Standard::Count(Averaged(Rate::F1, Weighted)),
        "f1_weighted",
        "weighted F1",
    ),
    (
        Standard::Count(Averaged(Rate::Precision, Micro)),
        "precision_micro",
        "micro precision",
    ),
    (
        Standard::Count(Averaged(Rate::Recall, Micro)),
        "recall_micro",
        "micro recall",
    ),
    (
        Standard::Count(Averaged(Rate::F1, Micro)),
        "f1_micro",
        "micro F1",
    ),
    (
        Standard::Count(CountMetric::GeometricMean),
        "geometric_mean",
        "geometric mean",
    ),
    (Standard::Count(CountMetric::Mcc), "mcc", "MCC"),
    (Standard::Count(CountMetric::Kappa), "kappa", "kappa"),
    (Standard::Rank(RankMetric::RocAuc), "roc_auc", "ROC AUC"),
    (
        Standard::Rank(RankMetric::AveragePrecision),
        "average_precision",
        "average precision",
    ),
    (
        Standard::Probability(ProbabilityLoss::Log),
        "log_loss",
        "log loss",
    ),
    (
        Standard::Probability(ProbabilityLoss::Brier),
        "brier",
        "Brier score",
    ),
];

impl Standard {
    pub fn name_and_label(self) -> (&'static str, &'static str) {
        let (_, name, label) = STANDARD
            .iter()
            .find(|(metric, ..)| *metric == self)
            .expect("every metric is listed");
        (name, label)
    }

    pub fn direction(self) -> Direction {
        match self {
            Self::Quantity(R2) | Self::Count(_) | Self::Rank(_) => Direction::HigherIsBetter,
            Self::Quantity(Mae | Mse | Rmse | Mape | QuantityMetric::Deviance(_))
            | Self::Probability(_) => Direction::LowerIsBetter,
        }
    }

    pub fn needs(self) -> Needs {
        match self {
            Self::Quantity(_) | Self::Count(_) => Needs::Values,
            Self::Rank(_) => Needs::Scores,
            Self::Probability(_) => Needs::Probabilities,
        }
    }

    /// The lowest and the highest value.
    pub fn range(self) -> (f64, f64) {
        match self {
            Self::Quantity(R2) => (f64::NEG_INFINITY, 1.0),
            Self::Quantity(Mae | Mse | Rmse | Mape | QuantityMetric::Deviance(_))
            | Self::Probability(ProbabilityLoss::Log) => (0.0, f64::INFINITY),
            Self::Probability(ProbabilityLoss::Brier) => (0.0, 2.0),
            Self::Count(CountMetric::Mcc | CountMetric::Kappa) => (-1.0, 1.0),
            Self::Count(_) | Self::Rank(_) => (0.0, 1.0),
        }
    }

    /// When the metric has no value, as the end of a sentence.
    pub fn undefined_when(self) -> &'static str {
        match self {
            Self::Quantity(Mse) => "the errors are too large or too small to square",
            Self::Quantity(QuantityMetric::Deviance(_)) => "a prediction is not above 0",
            Self::Quantity(Mape) => "a target is 0",
            Self::Quantity(Mae | Rmse | R2) => "the target is the same in every row",
            Self::Count(OfPositive(Rate::Precision)) => "no row is predicted positive",
            Self::Count(OfPositive(Rate::Npv)) => "no row is predicted negative",
            Self::Count(OfPositive(Rate::Specificity)) => "no row is negative",
            Self::Count(OfPositive(_)) | Self::Rank(RankMetric::AveragePrecision) => {
                "no row is positive"
            }
            Self::Count(Averaged(Rate::Precision, _)) => "a class is never predicted",
            Self::Count(Averaged(..)) => "a predicted class has no true row",
            Self::Count(CountMetric::Mcc) => "the truth or the predictions hold one class only",
            _ => "the truth holds one class only",
        }
    }
}

/// The metrics' values. They share one count of the rows, and one sort of the positive class's scores.
pub(super) fn values(
    metrics: &[Standard],
    paired: &Paired,
    positive: Option<&str>,
) -> Result<Vec<Option<f64>>> {
    let counts = OnceCell::new();
    let ranking = OnceCell::new();
    let value = |&metric: &Standard| match (metric, paired) {
        (Standard::Quantity(metric), &Paired::Quantities(truth, predicted)) => {
            metric.of(truth, predicted)
        }
        (Standard::Count(metric), Paired::Classes(paired)) => {
            let counts =
                counts.get_or_init(|| ClassCounts::of_rows(paired.truth(), paired.predicted()));
            Ok(counts.value(metric, position(paired, positive)?.unwrap_or_default()))
        }
        (Standard::Rank(metric), Paired::Classes(paired)) => {
            let Some(class) = position(paired, positive)? else {
                return metric.macro_average(paired);
            };
            let sort = || Ranking::of_class(paired.truth(), paired.scores()?.column(class), class);
            Ok(metric.of(ranking.get_or_init(sort).as_ref().map_err(Error::clone)?))
        }
        (Standard::Probability(loss), Paired::Classes(paired)) => {
            let losses = probability_losses(paired, loss)?;
            Ok(Some(weighted_mean(paired.truth(), losses.into_iter())))
        }
        _ => unreachable!("a metric is made for one kind of target"),
    };
    metrics.iter().map(value).collect()
}

pub(super) fn position(paired: &PairedClasses, class: Option<&str>) -> Result<Option<usize>> {
    class
        .map(|class| paired.predicted().position(class))
        .transpose()
}
