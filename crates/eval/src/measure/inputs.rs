//! Checks of a metric's inputs, and the matching of true and predicted classes by name.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;

use aula_base::{Class, Error, Labels, Predictions, Result, Target, TargetView, Truth, check};
use ndarray::{Array1, Array2, ArrayView1};

/// Refuses a bad truth, and another number of `what` than it has rows.
pub(super) fn check_rows<T: Target>(truth: Truth<T>, what: &str, found: usize) -> Result<()> {
    check::length(&format!("the number of {what}"), truth.n_rows(), found)?;
    truth.check()
}

/// Refuses values outside 0 to 1.
pub(super) fn check_probabilities(probabilities: ArrayView1<f64>) -> Result<()> {
    match probabilities
        .iter()
        .position(|probability| !(0.0..=1.0).contains(probability))
    {
        Some(row) => Err(Error::InvalidData(format!(
            "the probability in row {row}, counting from 0, is {}; give probabilities from 0 to 1, or use a metric of \
             scores, such as ROC AUC",
            probabilities[row]
        ))),
        None => Ok(()),
    }
}

/// The sum of the weights.
pub(super) fn total_weight<T: Target>(truth: Truth<T>) -> f64 {
    truth.weights().map_or(truth.n_rows() as f64, Array1::sum)
}

/// The weighted mean of one value a row. A row of weight 0 counts for nothing, whatever its value.
pub(super) fn weighted_mean<T: Target>(truth: Truth<T>, values: impl Iterator<Item = f64>) -> f64 {
    let total = total_weight(truth);
    match truth.weights() {
        None => values.sum::<f64>() / total,
        Some(weights) => values
            .zip(weights)
            .filter(|(_, w)| **w > 0.0)
            .map(|(value, w)| value * (w / total))
            .sum(),
    }
}

/// The same rows, with the classes of `other` added to their list.
pub(super) fn with_classes_of<'a>(labels: &'a Labels, other: &[String]) -> Result<Cow<'a, Labels>> {
    if labels.classes() == other {
        return Ok(Cow::Borrowed(labels));
    }
    let classes = Labels::sort_names([labels.classes(), other].concat());
    let positions: HashMap<&String, u32> = classes.iter().zip(0..).collect();
    let new_codes: Vec<u32> = labels
        .classes()
        .iter()
        .map(|class| positions[class])
        .collect();
    let codes = labels
        .codes()
        .iter()
        .map(|&code| new_codes[code as usize])
        .collect();
    Ok(Cow::Owned(Labels::from_codes(&classes, codes)?))
}

/// The truth and the predictions of either kind of target.
pub(super) enum Paired<'a> {
    Quantities(Truth<'a, f64>, &'a Array1<f64>),
    Classes(PairedClasses<'a>),
}

impl<'a> Paired<'a> {
    pub fn new<T: Target>(truth: Truth<'a, T>, predictions: &'a Predictions<T>) -> Result<Self> {
        check_rows(truth, "predictions", predictions.n_rows())?;
        let weights = truth.weights();
        if let TargetView::Quantities(actual) = T::view(truth.values())
            && let TargetView::Quantities(predicted) = T::view(predictions.values())
        {
            return Ok(Self::Quantities(Truth::new(actual, weights), predicted));
        }
        let of_classes = (predictions as &dyn Any).downcast_ref::<Predictions<Class>>();
        let (TargetView::Classes(actual), Some(predictions)) =
            (T::view(truth.values()), of_classes)
        else {
            unreachable!("the truth and the predictions have one type of target")
        };
        PairedClasses::new(Truth::new(actual, weights), predictions).map(Self::Classes)
    }
}

/// True and predicted classes on one list of classes: those that either side knows.
pub(super) struct PairedClasses<'a> {
    actual: Cow<'a, Labels>,
    predicted: Cow<'a, Labels>,
    weights: Option<&'a Array1<f64>>,
    predictions: &'a Predictions<Class>,
}

impl<'a> PairedClasses<'a> {
    pub fn new(truth: Truth<'a, Class>, predictions: &'a Predictions<Class>) -> Result<Self> {
        check::length(
            "the number of predictions",
            truth.n_rows(),
            predictions.n_rows(),
        )?;
        let actual = with_classes_of(truth.values(), predictions.classes())?;
        let predicted = with_classes_of(predictions.values(), actual.classes())?;
        Ok(Self {
            actual,
            predicted,
            weights: truth.weights(),
            predictions,
        })
    }

    pub fn truth(&self) -> Truth<'_, Class> {
        Truth::new(self.actual.as_ref(), self.weights)
    }

    pub fn predicted(&self) -> &Labels {
        &self.predicted
    }

    pub fn predictions(&self) -> &'a Predictions<Class> {
        self.predictions
    }

    /// A column of scores for each class. A class that the model never met scores minus infinity.
    pub fn scores(&self) -> Result<Cow<'a, Array2<f64>>> {
        Ok(self.widened(self.predictions.scores()?, f64::NEG_INFINITY))
    }

    /// A column of probabilities for each class. A class that the model never met has probability 0.
    pub fn probabilities(&self) -> Result<Cow<'a, Array2<f64>>> {
        Ok(self.widened(self.predictions.probabilities()?, 0.0))
    }

    fn widened(&self, matrix: &'a Array2<f64>, absent: f64) -> Cow<'a, Array2<f64>> {
        let known = self.predictions.classes();
        let all = self.actual.classes();
        if known == all {
            return Cow::Borrowed(matrix);
        }
        let columns: HashMap<&String, usize> = known.iter().zip(0..).collect();
        let sources: Vec<Option<usize>> = all
            .iter()
            .map(|class| columns.get(class).copied())
            .collect();
        let cell = |(row, class): (usize, usize)| {
            sources[class].map_or(absent, |column| matrix[[row, column]])
        };
        Cow::Owned(Array2::from_shape_fn((matrix.nrows(), all.len()), cell))
    }
}
