//! Everything that a model says about some rows.

use ndarray::{Array1, Array2, ArrayView1, Axis};

use crate::{Class, Error, Labels, Result, Target, check};

/// Everything that a model says about some rows: predicted values and, for classes, any scores and probabilities.
///
/// Scores and probabilities have one column a class, in sorted class order. A higher score favours that class. A class
/// that had no training rows has probability 0 and a score of minus infinity.
#[derive(Debug, Clone, PartialEq)]
pub struct Predictions<T: Target> {
    values: T::Values,
    scores: Option<Array2<f64>>,
    probabilities: Option<Array2<f64>>,
}

impl<T: Target> Predictions<T> {
    /// Predicted values alone.
    pub fn new(values: T::Values) -> Self {
        Self {
            values,
            scores: None,
            probabilities: None,
        }
    }

    /// The predicted values: an `Array1<f64>` or [`Labels`].
    pub fn values(&self) -> &T::Values {
        &self.values
    }

    /// The predicted values, by move.
    pub fn into_values(self) -> T::Values {
        self.values
    }

    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        T::view(&self.values).n_rows()
    }

    /// The probabilities or else the decision values, for code that serves both kinds of target.
    #[doc(hidden)]
    pub fn class_columns(&self) -> Option<&Array2<f64>> {
        self.probabilities.as_ref().or(self.scores.as_ref())
    }

    /// The rows of each part in turn. Scores and probabilities are kept if every part has them.
    pub fn concatenate(parts: &[Self]) -> Result<Self> {
        let (first, others) = parts.split_first().ok_or(Error::NoRows)?;
        let values = T::join(
            &first.values,
            &others.iter().map(|part| &part.values).collect::<Vec<_>>(),
        )?;
        let stack = |matrix_of: fn(&Self) -> &Option<Array2<f64>>| {
            let views: Option<Vec<_>> = parts
                .iter()
                .map(|part| Some(matrix_of(part).as_ref()?.view()))
                .collect();
            ndarray::concatenate(Axis(0), &views?).ok()
        };
        Ok(Self {
            values,
            scores: stack(|part| &part.scores),
            probabilities: stack(|part| &part.probabilities),
        })
    }

    /// These rows' predictions, in this order.
    pub fn select_rows(&self, rows: &[usize]) -> Result<Self> {
        check::positions("row", rows, self.n_rows())?;
        let select = |matrix: &Array2<f64>| {
            Array2::from_shape_fn((rows.len(), matrix.ncols()), |(row, class)| {
                matrix[[rows[row], class]]
            })
        };
        Ok(Self {
            values: T::select(&self.values, rows),
            scores: self.scores.as_ref().map(select),
            probabilities: self.probabilities.as_ref().map(select),
        })
    }
}

impl Predictions<Class> {
    /// Predicts the class with the highest score.
    ///
    /// With two classes a tie goes to the second, since a score equal to the threshold counts as positive. With more it
    /// goes to the first, as in scikit-learn. `classes` must be in sorted order, as a dataset gives them.
    pub fn from_scores(classes: &[String], scores: Array2<f64>) -> Result<Self> {
        Self::new(highest(classes, &scores)?).with_scores(scores)
    }

    /// Predicts the most probable class. Ties go as in [`from_scores`](Self::from_scores).
    pub fn from_probabilities(classes: &[String], probabilities: Array2<f64>) -> Result<Self> {
        Self::new(highest(classes, &probabilities)?).with_probabilities(probabilities)
    }

    /// Adds scores, and leaves the predicted classes as they are.
    pub fn with_scores(mut self, scores: Array2<f64>) -> Result<Self> {
        self.check_shape(&scores)?;
        self.scores = Some(scores);
        Ok(self)
    }

    /// Adds probabilities, and leaves the predicted classes as they are.
    pub fn with_probabilities(mut self, probabilities: Array2<f64>) -> Result<Self> {
        self.check_shape(&probabilities)?;
        self.probabilities = Some(probabilities);
        Ok(self)
    }

    /// Replaces the predicted classes, as another threshold does, and keeps the scores and probabilities.
    pub fn with_codes(mut self, codes: Vec<u32>) -> Result<Self> {
        check::length("the number of predictions", self.n_rows(), codes.len())?;
        self.values = Labels::from_codes(self.classes(), codes)?;
        Ok(self)
    }

    fn check_shape(&self, matrix: &Array2<f64>) -> Result<()> {
        check::length("the rows of scores", self.n_rows(), matrix.nrows())?;
        check::length(
            "the columns of scores, one for each class",
            self.classes().len(),
            matrix.ncols(),
        )
    }

    /// The classes' names, in the order of the columns.
    pub fn classes(&self) -> &[String] {
        self.values.classes()
    }

    /// The scores that rank the rows: decision values if the model has them, or else its probabilities.
    pub fn scores(&self) -> Result<&Array2<f64>> {
        self.scores.as_ref().or(self.probabilities.as_ref()).ok_or_else(|| {
            Error::Unsupported(
                "this model gives classes only, with no scores; use a metric of classes, such as accuracy".into(),
            )
        })
    }

    /// The probability of each class.
    pub fn probabilities(&self) -> Result<&Array2<f64>> {
        self.probabilities.as_ref().ok_or_else(|| {
            Error::Unsupported(
                "this model gives no probabilities; use its scores, or wrap its learner in `Calibrated`".into(),
            )
        })
    }

    /// Whether the model gave decision values, apart from any probabilities.
    pub fn has_decision_values(&self) -> bool {
        self.scores.is_some()
    }

    /// Whether the model gave probabilities.
    pub fn has_probabilities(&self) -> bool {
        self.probabilities.is_some()
    }

    /// One class's column of [`scores`](Self::scores).
    pub fn score_of(&self, class: &str) -> Result<Array1<f64>> {
        Ok(self
            .scores()?
            .column(self.values.position(class)?)
            .to_owned())
    }

    /// One class's column of [`probabilities`](Self::probabilities).
    pub fn probability_of(&self, class: &str) -> Result<Array1<f64>> {
        Ok(self
            .probabilities()?
            .column(self.values.position(class)?)
            .to_owned())
    }
}

fn highest(classes: &[String], scores: &Array2<f64>) -> Result<Labels> {
    check::length(
        "the columns of scores, one for each class",
        classes.len(),
        scores.ncols(),
    )?;
    if let Some(cell) = scores.iter().position(|score| score.is_nan()) {
        return Err(Error::NotFinite {
            what: "the model's scores".into(),
            row: cell / classes.len(),
            value: f64::NAN,
        });
    }
    let first_highest = |row: ArrayView1<f64>| {
        (0..row.len()).fold(0, |best, at| if row[at] > row[best] { at } else { best })
    };
    let codes = match classes.len() {
        2 => scores
            .column(0)
            .iter()
            .zip(scores.column(1))
            .map(|(first, second)| u32::from(second >= first))
            .collect(),
        _ => scores
            .axis_iter(Axis(0))
            .map(|row| first_highest(row) as u32)
            .collect(),
    };
    let labels = Labels::from_codes(classes, codes)?;
    if labels.classes() != classes {
        return Err(Error::InvalidData(
            "the classes are not in sorted order; pass them as `Dataset::classes` gives them"
                .into(),
        ));
    }
    Ok(labels)
}
