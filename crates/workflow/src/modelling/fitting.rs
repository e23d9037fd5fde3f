//! One model on all rows, as `aula fit` gives it.

use std::time::{Duration, Instant};

use aula_base::wording::number;
use aula_base::{
    Class, Dataset, Error, Finding, FindingCode, Learner, Model, PipelineModel, Predictions,
    Result, Schema, Target, TargetView, Transformer,
};
use aula_data::{Task, positive_class};
use aula_eval::{ClassWeighted, Estimate, Scorecard};
use aula_models::{Inference, LogTarget, MajorityBaseline};

use super::any::{Estimator, retype};
use super::large_weights;
use crate::{AnyLearner, Coefficients, Preprocessing, SavedModel};

/// Fits one learner to all the rows, after the usual [`Preprocessing`], and gathers what there is to say about it.
///
/// Unpenalised linear, logistic, Poisson and gamma fits get standard errors, intervals and p-values. Those would be
/// invalid after a penalty or class weights, which get none.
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
    /// Pairs of a column's name and its reference level's.
    reference_levels: Vec<(String, String)>,
    interactions: Vec<String>,
    robust: bool,
    log_target: bool,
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
    /// Whether those are sandwich standard errors.
    pub is_robust: bool,
    /// Whether the learner was fitted to the log of the target. Predictions and scores are in the target's own units.
    pub log_target: bool,
    /// For Poisson and gamma regression with no penalty, Pearson's χ² over its degrees of freedom.
    pub dispersion: Option<f64>,
    /// For least squares with no penalty, the errors' estimated standard deviation, and its degrees of freedom.
    pub residual_deviation: Option<(f64, f64)>,
    /// For an SVM, the number of support vectors.
    pub support_vectors: Option<usize>,
    /// For boosting, the number of rounds.
    pub rounds: Option<usize>,
    /// For a tree of at most 32 leaves, its rules.
    pub rules: Option<String>,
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

impl Fitting<f64> {
    /// Whether to fit the log of the target, as [`LogTarget`] does. The coefficients are then those of the log.
    pub fn log_target(self, log_target: bool) -> Self {
        Self { log_target, ..self }
    }
}

impl<T: Target> Fitting<T> {
    /// A fit of this learner.
    pub fn new(learner: impl Into<AnyLearner<T>>) -> Self {
        Self {
            learner: learner.into(),
            degree: 1,
            scale: true,
            reference_levels: Vec::new(),
            interactions: Vec::new(),
            robust: false,
            log_target: false,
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

    /// Measures this category's other levels from this one, in place of its first.
    pub fn reference_level(mut self, column: impl Into<String>, level: impl Into<String>) -> Self {
        self.reference_levels.push((column.into(), level.into()));
        self
    }

    /// Adds these products of columns, each written as `gre*gpa`.
    pub fn interactions(mut self, products: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.interactions
            .extend(products.into_iter().map(Into::into));
        self
    }

    /// Whether to give sandwich standard errors: HC1 for least squares, and otherwise HC0. They hold even if some rows
    /// are noisier than the model assumes. It is an error for a fit that has no standard errors.
    pub fn robust(self, robust: bool) -> Self {
        Self { robust, ..self }
    }

    /// Fits the rows of `data`.
    pub fn run(&self, data: &Dataset<T>) -> Result<FittingResult> {
        let (task, positive) = self.task_and_positive(data)?;
        let has_inference = self.learner.has_inference() && !self.balanced;
        if self.robust && !has_inference {
            return Err(Error::Unsupported(
                "only a linear, logistic, Poisson or gamma regression with no penalty and no class weights has \
                 standard errors; leave out `Fitting::robust(true)`"
                    .into(),
            ));
        }
        let started = Instant::now();
        let (transform, terms) = self.preprocessing().fit_transform(&self.as_learnt(data)?)?;
        let terms = data.with_features(terms)?;
        let model = self.whole_learner().fit(&self.reweighed(&terms)?)?;
        let duration = started.elapsed();

        let saved = SavedModel::new(&PipelineModel::new(transform, model.clone()));
        let saved = self.with_threshold(saved, positive.as_deref())?;
        let estimator = &*saved.chain().model;
        let predictions = saved.chain().decide(model.predictions(terms.features())?)?;
        let training = training_scores(estimator, data, predictions, positive.as_deref())?;

        let mut findings = [model.report().findings(), &training.findings].concat();
        findings.extend(large_weights(data.weights()));
        let converged = model.report().converged();
        let inference = if has_inference && converged {
            self.infer(estimator, &terms, &mut findings)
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
            is_robust: self.robust,
            log_target: self.log_target,
            dispersion: inference.as_ref().and_then(|found| found.dispersion),
            residual_deviation: inference
                .and_then(|found| Some((found.residual_deviation?, found.degrees_of_freedom))),
            support_vectors: estimator.support_vectors(),
            rounds: estimator.rounds(),
            rules: estimator
                .rules()
                .map(|rules| with_levels_in_words(rules, data.schema(), terms.schema())),
            converged,
            training,
            findings,
            duration,
            model: saved,
        })
    }

    /// The learner, inside a log target if that was asked for.
    fn whole_learner(&self) -> AnyLearner<T> {
        let of_quantity: Option<AnyLearner<f64>> = retype(self.learner.clone());
        let of_log = of_quantity
            .filter(|_| self.log_target)
            .map(|learner| AnyLearner::from(LogTarget::new(learner)));
        of_log.and_then(retype).unwrap_or(self.learner.clone())
    }

    /// The rows with the target that the learner will see, since some preprocessing learns from it too.
    fn as_learnt(&self, data: &Dataset<T>) -> Result<Dataset<T>> {
        match T::view(data.target()) {
            // `LogTarget` will refuse a target that has no log.
            TargetView::Quantities(values)
                if self.log_target && values.iter().all(|&value| value > 0.0) =>
            {
                let logs = data.with_target::<f64>(values.ln())?;
                Ok(retype(logs).unwrap_or(data.clone()))
            }
            TargetView::Quantities(_) | TargetView::Classes(_) => Ok(data.clone()),
        }
    }

    /// The model's standard errors. If there are none to be had, the fit stands, with a finding.
    fn infer(
        &self,
        model: &Estimator,
        terms: &Dataset<T>,
        findings: &mut Vec<Finding>,
    ) -> Option<Inference> {
        match model.inference(terms, self.robust)? {
            Ok(inference) => {
                let is_poisson = model
                    .deviance()
                    .is_some_and(|metric| metric.name() == "poisson_deviance");
                if is_poisson && !self.robust {
                    findings.extend(overdispersion(&inference));
                }
                Some(inference)
            }
            Err(cause) => {
                let message = format!("There are no standard errors: {cause}.");
                findings.push(Finding::new(FindingCode::UndefinedMetric, message));
                None
            }
        }
    }

    /// The preprocessing that the learner wants, as far as the settings allow.
    fn preprocessing(&self) -> Preprocessing {
        let mut preprocessing = self
            .learner
            .preprocessing()
            .interactions(&self.interactions);
        for (column, level) in &self.reference_levels {
            preprocessing = preprocessing.reference_level(column, level);
        }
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

/// The usual metrics, and the model's own deviance if it has one.
fn training_scores<T: Target>(
    model: &Estimator,
    data: &Dataset<T>,
    predictions: Predictions<T>,
    positive: Option<&str>,
) -> Result<Scorecard> {
    let mut scores = Scorecard::without_intervals(data, &predictions, positive)?;
    let quantities = retype::<_, (Dataset<f64>, Predictions<f64>)>((data.clone(), predictions));
    if let (Some(deviance), Some((data, predictions))) = (model.deviance(), quantities) {
        let value = deviance.score(&data, &predictions)?;
        scores.push(&deviance, Estimate::point(value));
    }
    Ok(scores)
}

/// A finding if counts vary clearly more than Poisson's standard errors assume.
fn overdispersion(inference: &Inference) -> Option<Finding> {
    const HARMLESS: f64 = 1.25;
    // For true Poisson counts the dispersion has a mean of 1, and about this standard deviation.
    let by_chance = (2.0 / inference.degrees_of_freedom).sqrt();
    let dispersion = inference.dispersion?;
    (dispersion > HARMLESS.max(1.0 + 3.0 * by_chance)).then(|| {
        let message = format!(
            "The counts vary {} times as much as Poisson regression assumes, so the intervals are about {} times too \
             narrow; use `Fitting::robust(true)`",
            number(dispersion),
            number(dispersion.sqrt())
        );
        Finding::new(FindingCode::NarrowInterval, message)
    })
}

/// A tree sees a level as a term of 0 or 1. This turns `town=Reus > 0.5` into `town is Reus`.
fn with_levels_in_words(mut rules: String, columns: &Schema, terms: &Schema) -> String {
    for term in terms.names() {
        let mut categories = columns
            .columns()
            .iter()
            .filter(|column| column.levels().is_some());
        let level_of = |column: &aula_base::Column| {
            let level = term.strip_prefix(column.name())?.strip_prefix('=')?;
            Some((column.name().to_string(), level))
        };
        if let Some((column, level)) = categories.find_map(level_of) {
            rules = rules
                .replace(
                    &format!("if {term} <= 0.5:"),
                    &format!("if {column} is not {level}:"),
                )
                .replace(
                    &format!("if {term} > 0.5:"),
                    &format!("if {column} is {level}:"),
                );
        }
    }
    rules
}
