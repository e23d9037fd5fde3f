//! How a fit went.

use serde::{Deserialize, Serialize};

use crate::{Finding, FindingCode};

/// How a fit went: its cost history, whether it converged, and its findings.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct FitReport {
    costs: Vec<f64>,
    stopping_measure: Option<f64>,
    findings: Vec<Finding>,
}

impl FitReport {
    /// The report of a fit with no iterations and nothing to remark on.
    pub const fn new() -> Self {
        Self {
            costs: Vec::new(),
            stopping_measure: None,
            findings: Vec::new(),
        }
    }

    /// Records the cost at each iteration.
    #[must_use]
    pub fn with_costs(mut self, costs: Vec<f64>) -> Self {
        self.costs = costs;
        self
    }

    /// Records the last value of the measure that the solver stops on. One that is not finite is left out.
    #[must_use]
    pub fn with_stopping_measure(mut self, measure: f64) -> Self {
        self.stopping_measure = measure.is_finite().then_some(measure);
        self
    }

    /// Adds findings, each once. One with the code [`FindingCode::NotConverged`] marks the fit as not converged.
    #[must_use]
    pub fn with_findings(mut self, findings: impl IntoIterator<Item = Finding>) -> Self {
        for finding in findings {
            if !self.findings.contains(&finding) {
                self.findings.push(finding);
            }
        }
        self
    }

    /// The cost at each iteration; empty for a closed-form fit.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The last value of the measure that the solver stops on. Each learner's page says which that is.
    pub fn stopping_measure(&self) -> Option<f64> {
        self.stopping_measure
    }

    /// Whether the solver reached a minimum, within its tolerance. Under separation there is none to reach.
    pub fn converged(&self) -> bool {
        !self.has(FindingCode::NotConverged) && !self.has(FindingCode::Separation)
    }

    /// What the user should know about this fit.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether there is a finding of this kind.
    pub fn has(&self, code: FindingCode) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }
}
