//! A fitted straight line, plane or hyperplane.

use aula_base::{
    Dataset, Features, FitReport, Model, Predictions, Result, Schema, Validate, for_each_group,
};
use serde::{Deserialize, Serialize};

use super::fitting::Fitting;
use super::inference::{self, Errors};
use super::scores::scores;
use crate::solvers::Solution;
use crate::{Equation, Inference};

/// The model of [`LinearRegression`](crate::LinearRegression), [`Ridge`](crate::Ridge) and [`Lasso`](crate::Lasso): it
/// predicts b + w·x.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    schema: Schema,
    equation: Equation,
    fitting: Option<Fitting>,
    report: FitReport,
    #[serde(skip)]
    path: Vec<Equation>,
}

impl LinearModel {
    /// A model with these weights. It matches columns by position.
    pub fn from_weights(intercept: f64, weights: impl IntoIterator<Item = f64>) -> Result<Self> {
        let equation = Equation::given(intercept, weights)?;
        let schema = Schema::unnamed(equation.weights().len());
        Ok(Self {
            schema,
            equation,
            fitting: None,
            report: FitReport::new(),
            path: Vec::new(),
        })
    }

    pub(crate) fn fitted(
        schema: &Schema,
        mut solution: Solution,
        path: Vec<Equation>,
        fitting: Fitting,
    ) -> Result<Self> {
        Ok(Self {
            schema: schema.clone(),
            equation: solution.equations.swap_remove(0).fitted()?,
            fitting: Some(fitting),
            report: solution.report,
            path,
        })
    }

    /// The prediction where every feature is 0.
    pub fn intercept(&self) -> f64 {
        self.equation.intercept()
    }

    /// One weight for each column.
    pub fn weights(&self) -> &[f64] {
        self.equation.weights()
    }

    /// The intercept and weights together.
    pub fn equation(&self) -> &Equation {
        &self.equation
    }

    /// The columns that the model takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Each point that gradient descent visited. It is empty for other solvers, and is not saved.
    pub fn path(&self) -> &[Equation] {
        &self.path
    }

    /// Standard errors, t tests and 95% intervals, as R's `lm` gives them for rows without weights. `data` is the data
    /// of the fit.
    ///
    /// A weight counts repeats of a row, so the degrees of freedom come from the weights' sum. R's `lm` counts the rows
    /// instead. Survey weights that add up to a population would make the errors far too small: divide them by their mean.
    ///
    /// A penalised fit is refused, since these would be invalid for it.
    pub fn inference(&self, data: &Dataset<f64>) -> Result<Inference> {
        self.infer(data, Errors::Classical)
    }

    /// The same as [`inference`](Self::inference), with sandwich standard errors (HC1), which hold even if some rows are
    /// noisier than others.
    pub fn robust_inference(&self, data: &Dataset<f64>) -> Result<Inference> {
        self.infer(data, Errors::Robust)
    }

    fn infer(&self, data: &Dataset<f64>, errors: Errors) -> Result<Inference> {
        let has_intercept = Fitting::check_for_inference(self.fitting, &self.report)?;
        let features = self.schema.align(data.features())?;
        features.require_finite()?;
        inference::of_least_squares(&self.equation, has_intercept, &features, data, errors)
    }
}

impl Model for LinearModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        Self::predictions_each(&[self], features).swap_remove(0)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }

    fn predictions_each(models: &[&Self], features: &Features) -> Vec<Result<Predictions<f64>>> {
        for_each_group(
            models,
            |a, b| a.schema == b.schema,
            |group| {
                let equations: Vec<&Equation> = group.iter().map(|model| &model.equation).collect();
                let scores = scores(&equations, &group[0].schema, features)?;
                Ok(scores
                    .into_iter()
                    .map(|values| Ok(Predictions::new(values.into())))
                    .collect())
            },
        )
    }
}

impl Validate for LinearModel {
    fn validate(&self) -> Result<()> {
        self.fitting.validate()?;
        self.equation.validate(&self.schema)
    }
}
