//! Turning a classifier's scores into probabilities that can be taken at their word.

mod example;
mod isotonic;
mod sigmoid;

use aula_base::{
    Class, Dataset, Error, Features, FitReport, Labels, Learner, Model, Predictions, Result,
    Validate, check, for_each_group,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::out_of_fold::out_of_fold_each;
use super::{AutoFolds, Folds, OutOfFold, Splitter};
use example::Example;
use isotonic::Isotonic;
use sigmoid::Sigmoid;

/// Fits a classifier, and a curve that turns its scores into probabilities. This is how an SVM gets probabilities.
///
/// The curve is fitted to out-of-fold scores, and the classifier then to all rows, as by scikit-learn's
/// `CalibratedClassifierCV(ensemble=False)`. With more than two classes, each has its own curve against the rest, and
/// a row's probabilities are scaled to sum to 1. The model predicts the most probable class.
#[derive(Debug, Clone, PartialEq)]
pub struct Calibrated<L, S = AutoFolds> {
    learner: L,
    method: Method,
    folds: S,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Method {
    Sigmoid,
    Isotonic,
}

impl<L: Learner<Target = Class>> Calibrated<L> {
    /// Platt scaling: the logistic curve with the least log loss. Its two numbers need few rows.
    ///
    /// Of n₊ positive and n₋ negative rows, the targets are (n₊ + 1)/(n₊ + 2) and 1/(n₋ + 2) instead of 1 and 0.
    pub fn sigmoid(learner: L) -> Self {
        Self {
            learner,
            method: Method::Sigmoid,
            folds: AutoFolds::default(),
        }
    }

    /// Isotonic regression: the rising curve with the least squared error. It can take any shape, and so overfits below
    /// about a thousand rows.
    pub fn isotonic(learner: L) -> Self {
        Self {
            learner,
            method: Method::Isotonic,
            folds: AutoFolds::default(),
        }
    }
}

impl<L, S> Calibrated<L, S> {
    /// The folds that give the scores: five [`AutoFolds`] by default.
    pub fn folds<Other: Splitter>(self, folds: Other) -> Calibrated<L, Other> {
        Calibrated {
            learner: self.learner,
            method: self.method,
            folds,
        }
    }

    /// The learner inside.
    pub fn learner(&self) -> &L {
        &self.learner
    }
}

impl Method {
    fn curves(self, held_out: &OutOfFold<Class>, present: &[usize]) -> Result<Vec<Curve>> {
        let mut curves = vec![Curve::Absent; held_out.data.classes().len()];
        for &class in present {
            let is_first_of_two = present.len() == 2 && class == present[0];
            curves[class] = if is_first_of_two {
                Curve::Remainder
            } else {
                self.curve_of(class, held_out)?
            };
        }
        Ok(curves)
    }

    fn curve_of(self, class: usize, held_out: &OutOfFold<Class>) -> Result<Curve> {
        let scores = held_out.predictions.scores()?.column(class);
        let codes = held_out.data.target().codes();
        let example = |row: usize| Example {
            score: scores[row],
            is_member: codes[row] as usize == class,
            weight: held_out.data.weight(row),
        };
        // A fold that trained without the class scores it minus infinity, which says nothing of the curve.
        let examples: Vec<Example> = (0..codes.len())
            .map(example)
            .filter(|row| row.weight > 0.0 && row.score.is_finite())
            .collect();
        if !examples.iter().any(|row| row.is_member) {
            let name = &held_out.data.classes()[class];
            return Err(Error::InvalidData(format!(
                "class `{name}` has too few rows to calibrate: no fold both learns it and tests it; give it more rows, \
                 or merge it with another class"
            )));
        }
        Ok(match self {
            Method::Sigmoid => Curve::Sigmoid(Sigmoid::fit(&examples)),
            Method::Isotonic => Curve::Isotonic(Isotonic::fit(examples)),
        })
    }
}

impl<L: Learner<Target = Class>, S: Splitter> Learner for Calibrated<L, S> {
    type Target = Class;
    type Model = CalibratedModel<L::Model>;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        Self::fit_each(&[self], data).remove(0)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<Self::Model>> {
        // Splitters cannot be compared, but the folds that they give can.
        let split: Vec<(&Self, Result<Folds>)> = candidates
            .iter()
            .map(|&candidate| (candidate, candidate.folds.split(data)))
            .collect();
        for_each_group(
            &Vec::from_iter(&split),
            |(_, first), (_, second)| matches!((first, second), (Ok(a), Ok(b)) if a == b),
            |group| {
                let present = data.present_classes()?;
                let folds = group[0].1.clone()?;
                let members: Vec<&Self> = group.iter().map(|(member, _)| *member).collect();
                Self::fit_on_folds(&members, data, &folds, &present)
            },
        )
    }
}

impl<L: Learner<Target = Class>, S> Calibrated<L, S> {
    /// Fits candidates that have the same folds, so that the learners inside can share their work.
    fn fit_on_folds(
        candidates: &[&Self],
        data: &Dataset<Class>,
        folds: &Folds,
        present: &[usize],
    ) -> Result<Vec<Result<CalibratedModel<L::Model>>>> {
        let learners: Vec<&L> = candidates.iter().map(|each| &each.learner).collect();
        let held_out = out_of_fold_each(&learners, data, folds)?;
        let models = L::fit_each(&learners, data);
        let fits = candidates.iter().zip(held_out).zip(models);
        let calibrated = fits.map(|((candidate, held_out), model)| {
            Ok(CalibratedModel {
                classes: data.classes().to_vec(),
                curves: candidate.method.curves(&held_out?, present)?,
                model: model?,
            })
        });
        Ok(calibrated.collect())
    }
}

/// How one class's probability is found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Curve {
    Sigmoid(Sigmoid),
    Isotonic(Isotonic),
    /// The first of two classes gets what the second leaves.
    Remainder,
    /// The class had no training rows.
    Absent,
}

/// What [`Calibrated`] gives. Its scores are its probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CalibratedModel<M> {
    classes: Vec<String>,
    curves: Vec<Curve>,
    model: M,
}

impl<M> CalibratedModel<M> {
    /// Puts a sigmoid on a fitted model, from out-of-fold scores that are already at hand.
    pub fn sigmoid(model: M, held_out: &OutOfFold<Class>) -> Result<Self> {
        let curves = Method::Sigmoid.curves(held_out, &held_out.data.present_classes()?)?;
        Ok(Self {
            classes: held_out.data.classes().to_vec(),
            curves,
            model,
        })
    }

    /// The model inside, which gives the raw scores.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The same curves on another form of the model inside.
    #[doc(hidden)]
    pub fn with_model<Other>(&self, model: Other) -> CalibratedModel<Other> {
        CalibratedModel {
            classes: self.classes.clone(),
            curves: self.curves.clone(),
            model,
        }
    }

    /// Turns the scores of the model inside into probabilities.
    #[doc(hidden)]
    pub fn calibrate(&self, raw: &Predictions<Class>) -> Result<Predictions<Class>> {
        check::consistent(raw.classes() == self.classes, "the calibrated classes")?;
        Predictions::from_probabilities(&self.classes, self.probabilities_from(raw.scores()?))
    }

    fn probabilities_from(&self, scores: &Array2<f64>) -> Array2<f64> {
        let mut probabilities =
            Array2::from_shape_fn(scores.dim(), |(row, class)| match &self.curves[class] {
                Curve::Sigmoid(curve) => curve.probability(scores[[row, class]]),
                Curve::Isotonic(curve) => curve.probability(scores[[row, class]]),
                Curve::Remainder | Curve::Absent => 0.0,
            });
        let remainder = self
            .curves
            .iter()
            .position(|curve| *curve == Curve::Remainder);
        for mut row in probabilities.rows_mut() {
            if row.sum() == 0.0 && remainder.is_none() {
                for (cell, curve) in row.iter_mut().zip(&self.curves) {
                    *cell = f64::from(*curve != Curve::Absent);
                }
            }
            let total = row.sum();
            match remainder {
                Some(class) => row[class] = 1.0 - total,
                None => row /= total,
            }
        }
        probabilities
    }
}

impl<M: Model<Target = Class>> Model for CalibratedModel<M> {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        self.calibrate(&self.model.predictions(features)?)
    }

    fn report(&self) -> &FitReport {
        self.model.report()
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<Class>>> {
        let inner: Vec<&M> = models.iter().map(|calibrated| &calibrated.model).collect();
        models
            .iter()
            .zip(M::predictions_each(&inner, features))
            .map(|(calibrated, raw)| calibrated.calibrate(&raw?))
            .collect()
    }
}

impl<M: Validate> Validate for CalibratedModel<M> {
    fn validate(&self) -> Result<()> {
        let count = |kind: Curve| self.curves.iter().filter(|curve| **curve == kind).count();
        let n_present = self.curves.len() - count(Curve::Absent);
        let remainders_fit =
            n_present >= 2 && count(Curve::Remainder) == usize::from(n_present == 2);
        check::consistent(
            self.curves.len() == self.classes.len() && remainders_fit,
            "the calibration curves",
        )?;
        check::consistent(
            Labels::sort_names(self.classes.clone()) == self.classes,
            "the calibrated classes",
        )?;
        for curve in &self.curves {
            if let Curve::Isotonic(curve) = curve {
                curve.validate()?;
            }
        }
        self.model.validate()
    }
}
