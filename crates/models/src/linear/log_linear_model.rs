//! A fitted Poisson or gamma regression.

use aula_base::wording::{brief, counted, quoted};
use aula_base::{
    Dataset, Error, Features, FitReport, Model, Predictions, Result, Schema, Validate, check,
};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::fitting::Fitting;
use super::inference::{self, Errors, Inference};
use super::scores::scores;
use crate::Equation;
use crate::solvers::Noise;

/// The model of [`PoissonRegression`](crate::PoissonRegression) and [`GammaRegression`](crate::GammaRegression): it
/// predicts exp(b + w·x), times the exposure if there is one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogLinearModel {
    pub(super) schema: Schema,
    pub(super) noise: Noise,
    /// The position of the column of exposures.
    pub(super) exposure: Option<usize>,
    pub(super) equation: Equation,
    pub(super) fitting: Fitting,
    pub(super) report: FitReport,
}

impl LogLinearModel {
    /// The log of the mean where every feature is 0, for one unit of exposure.
    pub fn intercept(&self) -> f64 {
        self.equation.intercept()
    }

    /// One weight for each column but the exposure. One unit of a column multiplies the mean by exp(weight).
    pub fn weights(&self) -> &[f64] {
        self.equation.weights()
    }

    /// The intercept and weights together.
    pub fn equation(&self) -> &Equation {
        &self.equation
    }

    /// The columns that the model takes, with any exposure.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The name of the column of exposures, if there is one.
    pub fn exposure(&self) -> Option<&str> {
        Some(self.schema.columns()[self.exposure?].name())
    }

    /// Whether it comes from Poisson regression, and not gamma.
    #[doc(hidden)]
    pub fn is_poisson(&self) -> bool {
        self.noise == Noise::Poisson
    }

    /// Standard errors, Wald tests and 95% intervals, as statsmodels' `GLM` gives them. `data` is the data of the fit.
    ///
    /// Poisson's take the variance to equal the mean. If [`Inference::dispersion`] is well above 1 they are too small,
    /// so use [`robust_inference`](Self::robust_inference). Gamma's are scaled by the dispersion. A weight counts
    /// repeats of a row. A fit that is penalised, separated or unconverged is refused.
    pub fn inference(&self, data: &Dataset<f64>) -> Result<Inference> {
        self.infer(data, Errors::Classical)
    }

    /// The same as [`inference`](Self::inference), with sandwich standard errors (HC0), which hold however the
    /// variance depends on the mean.
    pub fn robust_inference(&self, data: &Dataset<f64>) -> Result<Inference> {
        self.infer(data, Errors::Robust)
    }

    fn infer(&self, data: &Dataset<f64>, errors: Errors) -> Result<Inference> {
        let has_intercept = Fitting::check_for_inference(Some(self.fitting), &self.report)?;
        check_target(self.noise, data)?;
        let features = self.schema.align(data.features())?;
        features.require_finite()?;
        let (terms, offsets) = split_exposure(&features, self.exposure)?;
        let fit = inference::LogLinkFit {
            noise: self.noise,
            equation: &self.equation,
            has_intercept,
        };
        inference::of_log_link(&fit, &data.with_features(terms)?, &offsets, errors)
    }
}

impl Model for LogLinearModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let features = self.schema.align(features)?;
        let (terms, offsets) = split_exposure(&features, self.exposure)?;
        let logs = scores(&[&self.equation], terms.schema(), &terms)?.swap_remove(0);
        let means: Array1<f64> = logs
            .iter()
            .zip(offsets)
            .map(|(log, offset)| (log + offset).exp())
            .collect();
        check::finite("the prediction", &means)?;
        Ok(Predictions::new(means))
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl Validate for LogLinearModel {
    fn validate(&self) -> Result<()> {
        let n_columns = self.schema.n_columns();
        check::consistent(
            self.exposure.is_none_or(|position| position < n_columns),
            "the exposure",
        )?;
        self.fitting.validate()?;
        let n_terms = n_columns - usize::from(self.exposure.is_some());
        self.equation.validate(&Schema::unnamed(n_terms))
    }
}

/// The features without the column of exposures, and the log of each row's exposure.
pub(super) fn split_exposure(
    features: &Features,
    exposure: Option<usize>,
) -> Result<(Features, Vec<f64>)> {
    let Some(position) = exposure else {
        return Ok((features.clone(), vec![0.0; features.n_rows()]));
    };
    let column = features.select_columns(&[position])?;
    column.require_finite()?;
    let exposures = column.cells_of(0);
    if let Some(rows) = rows_where(exposures.iter().copied(), |value| value <= 0.0) {
        return Err(Error::InvalidData(format!(
            "the exposure {} is 0 or less in {rows}, and must be above 0; correct or remove such rows",
            quoted(features.schema().columns()[position].name())
        )));
    }
    let others: Vec<usize> = (0..features.n_columns())
        .filter(|&other| other != position)
        .collect();
    let offsets = exposures.iter().map(|exposure| exposure.ln()).collect();
    Ok((features.select_columns(&others)?, offsets))
}

/// Refuses a target that this noise cannot give. Rows with no weight do not count.
pub(super) fn check_target(noise: Noise, data: &Dataset<f64>) -> Result<()> {
    let rows = (0..data.n_rows()).filter(|&row| data.weight(row) > 0.0);
    let mut targets = rows.map(|row| data.target()[row]);
    let complaint = match noise {
        Noise::Poisson if targets.clone().all(|value| value == 0.0) => Some(
            "the target is 0 in every row, so there is no rate to fit; give rows in which something was counted".into(),
        ),
        Noise::Poisson => rows_where(&mut targets, |value| value < 0.0).map(|rows| {
            format!(
                "the target is negative in {rows}, and Poisson regression is for counts; correct such rows, or use \
                 linear regression"
            )
        }),
        Noise::Gamma => rows_where(&mut targets, |value| value <= 0.0).map(|rows| {
            format!(
                "the target is 0 or less in {rows}, and gamma regression takes its log; remove such rows, or use \
                 Poisson regression, which allows 0"
            )
        }),
    };
    complaint.map_or(Ok(()), |message| Err(Error::InvalidData(message)))
}

/// `3 rows (the first holds -1)`, if any value is bad.
fn rows_where(values: impl Iterator<Item = f64>, is_bad: fn(f64) -> bool) -> Option<String> {
    let mut bad = values.filter(|&value| is_bad(value));
    let first = brief(bad.next()?);
    let rows = counted(1 + bad.count(), "row");
    Some(format!("{rows} (the first holds {first})"))
}
