//! A fitted logistic or softmax model.

use aula_base::{
    Class, Dataset, Error, Features, FitReport, Model, Predictions, Result, Schema, Validate,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::class_equations::{ClassEquations, class_equation_accessors};
use super::fitting::Fitting;
use super::inference::{self, Errors};
use crate::design::RowWeights;
use crate::solvers::softmax_in_place;
use crate::{Equation, Inference, hypotheses, losses};

/// The model of [`LogisticRegression`](crate::LogisticRegression) and [`LogisticLasso`](crate::LogisticLasso).
///
/// With two classes the score b + w·x is the log-odds of the second. With more, each class has an equation, and
/// the probabilities are the softmax of their scores. The equations sum to 0, but for the lasso's weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogisticModel {
    #[serde(flatten)]
    linear: ClassEquations,
    fitting: Option<Fitting>,
    report: FitReport,
    #[serde(skip)]
    path: Vec<Equation>,
}

impl LogisticModel {
    /// A model with these weights, which favour the second of the two sorted `classes`. It matches columns by position.
    pub fn from_weights(
        intercept: f64,
        weights: impl IntoIterator<Item = f64>,
        classes: [&str; 2],
    ) -> Result<Self> {
        let linear = ClassEquations::given(Equation::given(intercept, weights)?, classes)?;
        Ok(Self::new(linear, None, FitReport::new(), Vec::new()))
    }

    pub(crate) fn new(
        linear: ClassEquations,
        fitting: Option<Fitting>,
        report: FitReport,
        path: Vec<Equation>,
    ) -> Self {
        Self {
            linear,
            fitting,
            report,
            path,
        }
    }

    class_equation_accessors!();

    /// With two classes and one feature, the value of it at which the second class has this probability.
    pub fn boundary(&self, probability: f64) -> Result<f64> {
        if !(probability > 0.0 && probability < 1.0) {
            return Err(Error::setting(
                "probability",
                probability,
                "a number between 0 and 1",
            ));
        }
        self.linear
            .only()?
            .crossing(hypotheses::log_odds(probability))
    }

    /// The mean cross-entropy on these rows: the cost without its penalty.
    pub fn mean_loss(&self, data: &Dataset<Class>) -> Result<f64> {
        let row_losses = if self.linear.equations.len() == 1 {
            let margins = self.linear.margins(data)?.swap_remove(0);
            margins.into_iter().map(losses::logistic).collect()
        } else {
            self.softmax_losses(data)?
        };
        let weights = RowWeights::new(data.weights(), data.n_rows());
        Ok(weights.mean_of(row_losses.into_iter()))
    }

    /// Each row's ln Σ exp(score) − the score of its own class.
    fn softmax_losses(&self, data: &Dataset<Class>) -> Result<Vec<f64>> {
        let scores =
            ClassEquations::scores_each(&[&self.linear], data.features()).swap_remove(0)?;
        let codes = self.linear.codes_of(data)?;
        let mut losses = Vec::with_capacity(codes.len());
        for (scores, code) in scores.rows().into_iter().zip(codes) {
            let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let total: f64 = scores.iter().map(|score| (score - highest).exp()).sum();
            let own = scores[self.linear.trained_classes[code as usize]];
            losses.push(highest - own + total.ln());
        }
        Ok(losses)
    }

    /// Standard errors, Wald tests and 95% intervals, as R's `glm` gives them. `data` is the data of the fit.
    ///
    /// A weight counts repeats of a row. Survey weights that add up to a population would make the errors far too small:
    /// divide them by their mean.
    ///
    /// A fit that is penalised, separated or unconverged is refused, since these would be invalid for it.
    pub fn inference(&self, data: &Dataset<Class>) -> Result<Inference> {
        self.infer(data, Errors::Classical)
    }

    /// The same as [`inference`](Self::inference), with sandwich standard errors (HC0), which hold even if the
    /// model has the wrong form.
    pub fn robust_inference(&self, data: &Dataset<Class>) -> Result<Inference> {
        self.infer(data, Errors::Robust)
    }

    fn infer(&self, data: &Dataset<Class>, errors: Errors) -> Result<Inference> {
        let has_intercept = Fitting::check_for_inference(self.fitting, &self.report)?;
        let features = self.schema().align(data.features())?;
        features.require_finite()?;
        inference::of_likelihood(&self.linear, has_intercept, &features, data, errors)
    }

    fn predictions_from(&self, scores: Array2<f64>) -> Result<Predictions<Class>> {
        let mut probabilities = scores.clone();
        let cells = probabilities
            .as_slice_mut()
            .expect("scores are stored by rows");
        if self.linear.equations.len() == 1 {
            for cell in cells {
                *cell = hypotheses::logistic(*cell);
            }
        } else {
            cells
                .chunks_exact_mut(scores.ncols())
                .for_each(softmax_in_place);
        }
        Predictions::from_scores(self.classes(), scores)?.with_probabilities(probabilities)
    }
}

impl Model for LogisticModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        Self::predictions_each(&[self], features).swap_remove(0)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<Class>>> {
        let equations: Vec<&ClassEquations> = models.iter().map(|model| &model.linear).collect();
        let scores = ClassEquations::scores_each(&equations, features);
        models
            .iter()
            .zip(scores)
            .map(|(model, scores)| model.predictions_from(scores?))
            .collect()
    }
}

impl Validate for LogisticModel {
    fn validate(&self) -> Result<()> {
        self.fitting.validate()?;
        self.linear.validate()
    }
}
