//! Metrics of predicted classes. All come from one weighted table, the [`ConfusionMatrix`].

use aula_base::{Class, Labels, Result, Truth};

use crate::{Average, ConfusionMatrix};

/// The share of rows whose class is predicted right, from 0 to 1. Higher is better.
///
/// When one class is rare, always answering the other scores well: look at [`balanced_accuracy`] too.
pub fn accuracy<'a>(truth: impl Into<Truth<'a, Class>>, predicted: &Labels) -> Result<f64> {
    Ok(ConfusionMatrix::new(truth, predicted)?.accuracy())
}

/// The mean of the true classes' recalls, from 0 to 1. Higher is better, and a constant answer scores 1 / classes.
///
/// Undefined when the truth has only one class.
pub fn balanced_accuracy<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.balanced_accuracy())
}

/// The geometric mean of the true classes' recalls, √(recall × specificity) for two, from 0 to 1. Higher is better.
///
/// Undefined when the truth has only one class.
pub fn geometric_mean<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.geometric_mean())
}

/// Matthews' correlation between the true and predicted classes, from −1 to 1. Higher is better, and chance scores 0.
///
/// With true shares tₖ and predicted shares pₖ, it is (accuracy − Σtₖpₖ) / √((1 − Σtₖ²)(1 − Σpₖ²)). Undefined when
/// the truth or the predictions have only one class.
pub fn mcc<'a>(truth: impl Into<Truth<'a, Class>>, predicted: &Labels) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.mcc())
}

/// Cohen's kappa, the agreement beyond chance, from −1 to 1. Higher is better, and chance scores 0.
///
/// With true shares tₖ and predicted shares pₖ, it is (accuracy − Σtₖpₖ) / (1 − Σtₖpₖ). Undefined when the truth and
/// the predictions are all one and the same class.
pub fn kappa<'a>(truth: impl Into<Truth<'a, Class>>, predicted: &Labels) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.kappa())
}

/// TP / (TP + FP): the share of rows called positive that are so, from 0 to 1. Higher is better.
///
/// Undefined when no row is called positive.
pub fn precision<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?
        .rates(positive)?
        .precision())
}

/// TP / (TP + FN): the share of positive rows that are found, from 0 to 1. Higher is better.
///
/// Undefined when no row is positive.
pub fn recall<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?
        .rates(positive)?
        .recall())
}

/// TN / (TN + FP): the share of negative rows that are called negative, from 0 to 1. Higher is better.
///
/// Undefined when no row is negative.
pub fn specificity<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?
        .rates(positive)?
        .specificity())
}

/// TN / (TN + FN), the negative predictive value: the share of rows called negative that are so, from 0 to 1. Higher
/// is better.
///
/// Undefined when no row is called negative.
pub fn npv<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?
        .rates(positive)?
        .npv())
}

/// 2TP / (2TP + FP + FN): the harmonic mean of precision and recall, from 0 to 1. Higher is better.
///
/// Undefined when no row is positive and none is called so.
pub fn f1<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    positive: &str,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?
        .rates(positive)?
        .f1())
}

/// Every class's [`precision`], averaged, from 0 to 1. Higher is better.
///
/// The macro and weighted averages are undefined when a true class is never predicted.
pub fn precision_averaged<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    average: Average,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.precision(average))
}

/// Every class's [`recall`], averaged, from 0 to 1. Higher is better.
///
/// The macro average is undefined when a predicted class has no true row.
pub fn recall_averaged<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    average: Average,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.recall(average))
}

/// Every class's [`f1`], averaged, from 0 to 1. Higher is better. A class that is never predicted counts as 0.
pub fn f1_averaged<'a>(
    truth: impl Into<Truth<'a, Class>>,
    predicted: &Labels,
    average: Average,
) -> Result<Option<f64>> {
    Ok(ConfusionMatrix::new(truth, predicted)?.f1(average))
}
