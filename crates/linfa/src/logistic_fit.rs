//! linfa-logistic's two regressions, with the check of convergence that it lacks.

use std::fmt::Debug;

use aula_base::{
    Class, Dataset, Features, Finding, FindingCode, FitReport, Learner, Model, Predictions, Result,
    Schema,
};
use linfa::traits::Fit;
use linfa_logistic::{LogisticRegression, MultiLogisticRegression};
use ndarray::{Array1, Array2, ArrayView2, Axis};

use crate::Linfa;
use crate::bridge::{failed, is_class, opposed, records, require_finite, spread, two_classes};

/// A fit counts as converged if no standardised weight has a steeper mean cost than this.
const FLAT_ENOUGH: f64 = 1e-4;

/// A two-class logistic regression by linfa. Its weights give the log-odds of the second class.
///
/// The report's stopping measure is the steepest slope of the mean cost along a standardised weight. Above 0.0001 the
/// fit is reported as not converged.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaLogisticModel {
    schema: Schema,
    classes: Vec<String>,
    present: [usize; 2],
    weights: Array1<f64>,
    intercept: f64,
    report: FitReport,
}

impl LinfaLogisticModel {
    /// One weight a column.
    pub fn weights(&self) -> &Array1<f64> {
        &self.weights
    }

    /// The intercept.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }
}

impl Learner for Linfa<LogisticRegression<f64>> {
    type Target = Class;
    type Model = LinfaLogisticModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<LinfaLogisticModel> {
        let present = two_classes(
            data,
            "linfa's LogisticRegression",
            "use its MultiLogisticRegression",
        )?;
        let rows = linfa::Dataset::new(records(data)?, is_class(data, present[1]));
        let fitted = self.0.fit(&rows).map_err(failed)?;
        // linfa's positive class is the commoner one.
        let sign = if fitted.labels().pos.class { 1.0 } else { -1.0 };
        let weights = fitted.params() * sign;
        let intercept = fitted.intercept() * sign;
        require_finite(weights.iter().chain([&intercept]))?;

        let errors =
            (rows.records.dot(&weights) + intercept).mapv(sigmoid) - rows.targets.mapv(f64::from);
        let errors = errors.insert_axis(Axis(1));
        let report = convergence(
            &self.0,
            data.values(),
            errors,
            weights.view().insert_axis(Axis(1)),
        )?;
        let schema = data.schema().clone();
        let classes = data.classes().to_vec();
        Ok(LinfaLogisticModel {
            schema,
            classes,
            present,
            weights,
            intercept,
            report,
        })
    }
}

impl Model for LinfaLogisticModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let scores = opposed(
            &(self
                .schema
                .align_numbers(features)?
                .values()
                .dot(&self.weights)
                + self.intercept),
        );
        with_probabilities(&self.classes, &self.present, &scores, &scores.mapv(sigmoid))
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

/// A softmax regression by linfa. Its report is as in [`LinfaLogisticModel`].
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaSoftmaxModel {
    schema: Schema,
    classes: Vec<String>,
    present: Vec<usize>,
    weights: Array2<f64>,
    intercepts: Array1<f64>,
    report: FitReport,
}

impl LinfaSoftmaxModel {
    /// One row of weights for each class that had training rows, in sorted order.
    pub fn weights(&self) -> ArrayView2<'_, f64> {
        self.weights.t()
    }

    /// One intercept for each of those classes.
    pub fn intercepts(&self) -> &Array1<f64> {
        &self.intercepts
    }
}

impl Learner for Linfa<MultiLogisticRegression<f64>> {
    type Target = Class;
    type Model = LinfaSoftmaxModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<LinfaSoftmaxModel> {
        let records = records(data)?;
        let present = data.present_classes()?;
        let codes: Array1<usize> = data
            .target()
            .codes()
            .iter()
            .map(|&code| code as usize)
            .collect();
        let rows = linfa::Dataset::new(records, codes);
        let fitted = self.0.fit(&rows).map_err(failed)?;
        let weights = fitted.params().clone();
        let intercepts = fitted.intercept().clone();
        require_finite(weights.iter().chain(&intercepts))?;

        let mut errors = softmax(rows.records.dot(&weights) + &intercepts);
        for (row, code) in rows.targets.iter().enumerate() {
            errors[[row, present.partition_point(|class| class < code)]] -= 1.0;
        }
        let report = convergence(&self.0, data.values(), errors, weights.view())?;
        let schema = data.schema().clone();
        let classes = data.classes().to_vec();
        Ok(LinfaSoftmaxModel {
            schema,
            classes,
            present,
            weights,
            intercepts,
            report,
        })
    }
}

impl Model for LinfaSoftmaxModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let scores = self
            .schema
            .align_numbers(features)?
            .values()
            .dot(&self.weights)
            + &self.intercepts;
        let probabilities = spread(
            softmax(scores).view(),
            &self.present,
            self.classes.len(),
            0.0,
        );
        Predictions::from_probabilities(&self.classes, probabilities)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

fn sigmoid(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}

fn softmax(mut scores: Array2<f64>) -> Array2<f64> {
    for mut row in scores.rows_mut() {
        row -= row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        row.mapv_inplace(f64::exp);
        row /= row.sum();
    }
    scores
}

fn with_probabilities(
    classes: &[String],
    present: &[usize],
    scores: &Array2<f64>,
    probabilities: &Array2<f64>,
) -> Result<Predictions<Class>> {
    Predictions::from_scores(
        classes,
        spread(scores.view(), present, classes.len(), f64::NEG_INFINITY),
    )?
    .with_probabilities(spread(probabilities.view(), present, classes.len(), 0.0))
}

/// Measures the slope of linfa's own cost, Σ loss + ½α‖w‖², at its answer. `errors` are probabilities minus truths.
fn convergence(
    params: &impl Debug,
    values: ArrayView2<'_, f64>,
    errors: Array2<f64>,
    weights: ArrayView2<'_, f64>,
) -> Result<FitReport> {
    let (alpha, has_intercept): (f64, bool) =
        (setting(params, "alpha")?, setting(params, "fit_intercept")?);
    let n_rows = values.nrows() as f64;
    let mut slopes: Vec<f64> = if has_intercept {
        (errors.sum_axis(Axis(0)) / n_rows).to_vec()
    } else {
        Vec::new()
    };
    for (column, weights) in values.columns().into_iter().zip(weights.rows()) {
        let centred = &column
            - if has_intercept {
                column.sum() / n_rows
            } else {
                0.0
            };
        let scale = ((centred.dot(&centred) + alpha) * n_rows)
            .sqrt()
            .max(f64::MIN_POSITIVE);
        slopes.extend((centred.dot(&errors) + &weights * alpha) / scale);
    }
    let steepest = slopes.into_iter().map(f64::abs).fold(0.0, f64::max);
    let finding = (steepest > FLAT_ENOUGH).then(|| {
        let message = format!(
            "linfa's logistic regression stopped where its cost still has a slope of {steepest:.1e}; put `StandardScaler` \
             first in a pipeline, or raise its `max_iterations`"
        );
        Finding::new(FindingCode::NotConverged, message)
    });
    Ok(FitReport::new()
        .with_stopping_measure(steepest)
        .with_findings(finding))
}

/// Reads a setting from the parameters' debug text, which is the only place where linfa shows it.
fn setting<Value: std::str::FromStr>(params: &impl Debug, name: &str) -> Result<Value> {
    let text = format!("{params:?}");
    let value = text
        .split_once(&format!("{name}: "))
        .and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
    value.ok_or_else(|| failed(format!("its `{name}` cannot be read")))
}
