//! What a linear model remembers of its fit, so that it can refuse inference that would be invalid.

use aula_base::{Error, FitReport, Result, Validate, check};
use serde::{Deserialize, Serialize};

/// The settings of a fit that inference depends on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fitting {
    pub lambda: f64,
    pub has_intercept: bool,
}

impl Fitting {
    /// Refuses a model for which inference would be invalid. Otherwise says whether it has an intercept.
    pub fn check_for_inference(fitting: Option<Self>, report: &FitReport) -> Result<bool> {
        let reason = match fitting {
            None => "this model's weights were given; fit one to the data",
            Some(fitting) if fitting.lambda > 0.0 => "a penalty biases the weights; fit with none",
            Some(_) if !report.converged() => "this fit did not reach one; see its findings",
            Some(fitting) => return Ok(fitting.has_intercept),
        };
        Err(Error::Unsupported(format!(
            "standard errors need an unpenalised best fit, and {reason}"
        )))
    }
}

impl Validate for Fitting {
    fn validate(&self) -> Result<()> {
        check::consistent(self.lambda >= 0.0, "the penalty")
    }
}
