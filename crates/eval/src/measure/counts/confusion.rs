//! The table of true against predicted classes.

use std::fmt;

use aula_base::{Class, Error, Labels, Result, Truth, check, find_name};
use ndarray::Array2;
use serde::Serialize;

use super::report::{count_text, write_table};
use super::{Average, ClassCounts, ClassReport, CountMetric, Rate, Rates};
use crate::measure::inputs::{check_rows, with_classes_of};

const MOST_CLASSES: usize = 5_000;

/// How many rows of each true class were given each predicted class.
///
/// Rows are the true classes and columns the predicted ones, both in sorted order, as in scikit-learn. With weights, a
/// cell is a sum of weights. The truth and the predictions may know different classes: they are matched by name. There
/// can be 5,000 classes at most.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::Labels;
/// use aula::eval::ConfusionMatrix;
///
/// let truth = Labels::from(["yes", "yes", "no", "no"]);
/// let matrix = ConfusionMatrix::new(&truth, &Labels::from(["yes", "no", "no", "no"]))?;
/// assert_eq!(matrix.accuracy(), 0.75);
/// assert_eq!(matrix.rates("yes")?.recall(), Some(0.5));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ConfusionMatrix {
    classes: Vec<String>,
    counts: Array2<f64>,
}

impl ConfusionMatrix {
    /// Counts the rows.
    pub fn new<'a>(truth: impl Into<Truth<'a, Class>>, predicted: &Labels) -> Result<Self> {
        let truth = truth.into();
        check_rows(truth, "predictions", predicted.len())?;
        let actual = with_classes_of(truth.values(), predicted.classes())?;
        let predicted = with_classes_of(predicted, actual.classes())?;
        let remedy = "if the target is a quantity, use a regression metric";
        check::limit(
            "the number of classes",
            actual.n_classes(),
            MOST_CLASSES,
            remedy,
        )?;
        let mut counts = Array2::zeros((actual.n_classes(), actual.n_classes()));
        for (row, (&actual, &predicted)) in actual.codes().iter().zip(predicted.codes()).enumerate()
        {
            counts[[actual as usize, predicted as usize]] += truth.weight(row);
        }
        Ok(Self {
            classes: actual.classes().to_vec(),
            counts,
        })
    }

    /// From given counts: a row for each true class and a column for each predicted one, in the order of `classes`.
    /// The matrix then puts its classes in sorted order.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
    /// use aula::ndarray::array;
    ///
    /// let matrix = aula::eval::ConfusionMatrix::from_counts(&["ill", "healthy"], array![[8.0, 2.0], [5.0, 85.0]])?;
    /// assert_eq!(matrix.count("ill", "healthy")?, 2.0);
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn from_counts(classes: &[impl AsRef<str>], counts: Array2<f64>) -> Result<Self> {
        check::length(
            "the rows of counts, one for each class",
            classes.len(),
            counts.nrows(),
        )?;
        check::length(
            "the columns of counts, one for each class",
            classes.len(),
            counts.ncols(),
        )?;
        counts
            .iter()
            .chain([&counts.sum()])
            .try_for_each(|&count| check::non_negative("count", count))?;
        if counts.sum() == 0.0 {
            return Err(Error::NoRows);
        }
        let given = Labels::new(classes.iter().map(AsRef::as_ref));
        if given.n_classes() < classes.len() {
            return Err(Error::InvalidData(
                "two classes have the same name; name each class once".into(),
            ));
        }
        let mut sorted = Array2::zeros(counts.dim());
        for ((actual, predicted), &count) in counts.indexed_iter() {
            sorted[[
                given.codes()[actual] as usize,
                given.codes()[predicted] as usize,
            ]] = count;
        }
        Ok(Self {
            classes: given.classes().to_vec(),
            counts: sorted,
        })
    }

    /// The classes' names, in the order of the rows and of the columns.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The counts, indexed by `[true class, predicted class]`.
    pub fn counts(&self) -> &Array2<f64> {
        &self.counts
    }

    /// How many rows of class `actual` were given class `predicted`.
    pub fn count(&self, actual: &str, predicted: &str) -> Result<f64> {
        Ok(self.counts[[self.position(actual)?, self.position(predicted)?]])
    }

    /// The number of rows, or the sum of their weights.
    pub fn total(&self) -> f64 {
        self.counts.sum()
    }

    /// The counts and rates of one class against all the others.
    pub fn rates(&self, positive: &str) -> Result<Rates> {
        Ok(self.class_counts().rates(self.position(positive)?))
    }

    /// See [`metrics::accuracy`](crate::metrics::accuracy).
    pub fn accuracy(&self) -> f64 {
        self.class_counts().accuracy()
    }

    /// See [`metrics::balanced_accuracy`](crate::metrics::balanced_accuracy).
    pub fn balanced_accuracy(&self) -> Option<f64> {
        self.class_counts().value(CountMetric::BalancedAccuracy, 0)
    }

    /// See [`metrics::geometric_mean`](crate::metrics::geometric_mean).
    pub fn geometric_mean(&self) -> Option<f64> {
        self.class_counts().value(CountMetric::GeometricMean, 0)
    }

    /// See [`metrics::mcc`](crate::metrics::mcc).
    pub fn mcc(&self) -> Option<f64> {
        self.class_counts().value(CountMetric::Mcc, 0)
    }

    /// See [`metrics::kappa`](crate::metrics::kappa).
    pub fn kappa(&self) -> Option<f64> {
        self.class_counts().value(CountMetric::Kappa, 0)
    }

    /// The classes' [precision](Rates::precision), averaged.
    pub fn precision(&self, average: Average) -> Option<f64> {
        self.class_counts().average(Rate::Precision, average)
    }

    /// The classes' [recall](Rates::recall), averaged.
    pub fn recall(&self, average: Average) -> Option<f64> {
        self.class_counts().average(Rate::Recall, average)
    }

    /// The classes' [F1](Rates::f1), averaged.
    pub fn f1(&self, average: Average) -> Option<f64> {
        self.class_counts().average(Rate::F1, average)
    }

    /// Precision, recall and F1 for each class, and their averages.
    pub fn report(&self) -> ClassReport {
        ClassReport::new(&self.classes, &self.class_counts())
    }

    pub(crate) fn position(&self, class: &str) -> Result<usize> {
        find_name("class", class, &self.classes)
    }

    /// The cells that hold any weight, as (true class, predicted class, weight).
    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let filled = self
            .counts
            .indexed_iter()
            .filter(|(_, count)| **count > 0.0);
        filled.map(|((actual, predicted), &count)| (actual, predicted, count))
    }

    pub(crate) fn class_counts(&self) -> ClassCounts {
        ClassCounts::new(self.classes.len(), self.cells())
    }
}

impl fmt::Display for ConfusionMatrix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![[&["true \\ predicted".to_string()], &self.classes[..]].concat()];
        for (class, counts) in self.classes.iter().zip(self.counts.rows()) {
            lines.push(
                [class.clone()]
                    .into_iter()
                    .chain(counts.iter().map(|&count| count_text(count)))
                    .collect(),
            );
        }
        write_table(formatter, &lines)
    }
}
