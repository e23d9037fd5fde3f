//! One model on all rows, as `aula fit` gives it.

use std::time::{Duration, Instant};

use aula_base::{
    Class, Dataset, Error, Finding, FindingCode, Learner, Model, PipelineModel, Result, Target,
    TargetView, Transformer,
};
use aula_data::{Task, positive_class};
use aula_eval::{ClassWeighted, Scorecard};
use aula_models::{Inference, MajorityBaseline};

use super::any::{Estimator, retype};
use super::large_weights;
use crate::{AnyLearner, Coefficients, Preprocessing, SavedModel};

/// Fits one learner to all the rows, after the usual [`Preprocessing`], and gathers what there is to say about it.
///
/// Unpenalised linear and logistic fits get standard errors, intervals and p-values. Those would be invalid after a
/// penalty or class weights, which get none.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
/// use aula::models::LinearRegression;
/// use aula::workflow::Fitting;
///
/// let result = Fitting::new(LinearRegression::new()).run(&aula::data::diabetes())?;
/// let equation = &result.coefficients.expect("the model is linear").equations[0];
/// assert!(equation.term("bmi").and_then(|bmi| bmi.p_value).is_some_and(|p_value| p_value < 0.001));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Fitting<T: Target> {
    learner: AnyLearner<T>,
    degree: usize,
    scale: bool,
    balanced: bool,
    positive: Option<String>,
    threshold: Option<f64>,
}

/// What a [`Fitting`] gives.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FittingResult {
    /// What kind of thing was predicted.
    pub task: Task,
    /// The rows that were fitted.
    pub rows: usize,
    /// The model with its preprocessing and, for two classes, its positive class and threshold.
    pub model: SavedModel,
    /// A linear model's coefficients, in the data's units. With two classes, they favour the positive one.
    pub coefficients: Option<Coefficients>,
    /// Whether this is a kind of fit that has standard errors. A finding says why, if it has none after all.
    pub has_inference: bool,
    /// For least squares with no penalty, the errors' estimated standard deviation, and its degrees of freedom.
    pub residual_deviation: Option<(f64, f64)>,
    /// For an SVM, the number of support vectors.
    pub support_vectors: Option<usize>,
    /// Whether the solver reached its tolerance.
    pub converged: bool,
    /// The metrics on the rows that were fitted. They flatter the model, so they have no intervals.
    pub training: Scorecard,
    /// What the user should know.
    pub findings: Vec<Finding>,
    /// How long the solver took, with its preprocessing.
    pub duration: Duration,
}

impl Fitting<Class> {
    /// Whether to weight the rows so that each class counts the same.
    pub fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// The positive one of two classes. By default it is chosen by [`positive_class`].
    pub fn positive(self, class: impl Into<String>) -> Self {
        Self {
            positive: Some(class.into()),
            ..self
        }
    }

    /// The lowest score that counts as positive: by default a probability of 0.5, or else a decision value of 0.
    pub fn threshold(self, threshold: f64) -> Self {
        Self {
            threshold: Some(threshold),
            ..self
        }
    }
}

impl<T: Target> Fitting<T> {
    /// A fit of this learner.
    pub fn new(learner: impl Into<AnyLearner<T>>) -> Self {
        Self {
            learner: learner.into(),
            degree: 1,
            scale: true,
            balanced: false,
            positive: None,
            threshold: None,
        }
    }

    /// Adds polynomial terms up to this degree.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// Whether to standardise the terms for a learner that depends on their units, as by default.
    pub fn scale(self, scale: bool) -> Self {
        Self { scale, ..self }
    }

    /// Fits the rows of `data`.
    pub fn run(&self, data: &Dataset<T>) -> Result<FittingResult> {
        let (task, positive) = self.task_and_positive(data)?;
        let started = Instant::now();
        let (transform, terms) = self.preprocessing().fit_transform(data)?;
        let terms = data.with_features(terms)?;
        let model = self.learner.fit(&self.reweighed(&terms)?)?;
        let duration = started.elapsed();

        let saved = SavedModel::new(&PipelineModel::new(transform, model.clone()));
        let saved = self.with_threshold(saved, positive.as_deref())?;
        let predictions = saved.chain().decide(model.predictions(terms.features())?)?;
        let training = Scorecard::without_intervals(data, &predictions, positive.as_deref())?;

        let estimator = &*saved.chain().model;
        let mut findings = [model.report().findings(), &training.findings].concat();
        findings.extend(large_weights(data.weights()));
        let has_inference = self.learner.has_inference() && !self.balanced;
        let converged = model.report().converged();
        let inference = if has_inference && converged {
            infer(estimator, &terms, &mut findings)
        } else {
            None
        };
        let mut coefficients = saved.chain().coefficients();
        if let Some(inference) = &inference {
            coefficients = coefficients.map(|plain| plain.with_inference(inference));
        }
        Ok(FittingResult {
            task,
            rows: data.n_rows(),
            coefficients: coefficients.map(|found| found.favouring(positive.as_deref())),
            has_inference,
            residual_deviation: inference
                .and_then(|found| Some((found.residual_deviation?, found.degrees_of_freedom))),
            support_vectors: estimator.support_vectors(),
            converged,
            training,
            findings,
            duration,
            model: saved,
        })
    }

    /// The preprocessing that the learner wants, as far as the settings allow.
    fn preprocessing(&self) -> Preprocessing {
        let mut preprocessing = self.learner.preprocessing();
        if self.degree != 1 {
            preprocessing = preprocessing.degree(self.degree);
        }
        if !self.scale {
            preprocessing = preprocessing.scale(false);
        }
        preprocessing
    }

    /// The model with its positive class and threshold, if there are two classes.
    fn with_threshold(&self, saved: SavedModel, positive: Option<&str>) -> Result<SavedModel> {
        let Some(positive) = positive else {
            return Ok(saved);
        };
        let usual = if saved.gives_probabilities() {
            0.5
        } else {
            0.0
        };
        saved.with_threshold(positive, self.threshold.unwrap_or(usual))
    }

    fn task_and_positive(&self, data: &Dataset<T>) -> Result<(Task, Option<String>)> {
        let TargetView::Classes(labels) = T::view(data.target()) else {
            return Ok((Task::Regression, None));
        };
        let not_binary = |setting: &str| Error::NotBinary {
            what: setting.into(),
            found: labels.n_classes(),
            remedy: "leave it out".into(),
        };
        match labels.classes() {
            [only] => Err(Error::OneClass {
                class: only.clone(),
            }),
            [_, _] => {
                let positive = positive_class(labels, self.positive.as_deref())?;
                Ok((Task::Binary, Some(positive)))
            }
            _ if self.positive.is_some() => Err(not_binary("`Fitting::positive`")),
            _ if self.threshold.is_some() => Err(not_binary("`Fitting::threshold`")),
            _ => Ok((Task::Multiclass, None)),
        }
    }

    /// The rows with the weights that the learner should see.
    fn reweighed(&self, data: &Dataset<T>) -> Result<Dataset<T>> {
        match retype::<_, Dataset<Class>>(data.clone()) {
            Some(classes) if self.balanced => {
                // Only the weights are wanted, so any learner will do.
                let balanced =
                    ClassWeighted::balanced(MajorityBaseline::new()).reweigh(&classes)?;
                balanced.with_target(data.target().clone())
            }
            Some(_) | None => Ok(data.clone()),
        }
    }
}

/// The inference of a linear or logistic model. If there is none to be had, the fit stands, with a finding.
fn infer<T: Target>(
    model: &Estimator,
    terms: &Dataset<T>,
    findings: &mut Vec<Finding>,
) -> Option<Inference> {
    match model.inference(terms)? {
        Ok(inference) => Some(inference),
        Err(cause) => {
            let message = format!("There are no standard errors: {cause}.");
            findings.push(Finding::new(FindingCode::UndefinedMetric, message));
            None
        }
    }
}
