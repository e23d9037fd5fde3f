//! A fitted linear support vector machine.

use aula_base::{
    Class, Dataset, Features, FitReport, Model, Predictions, Result, Schema, Validate,
};
use serde::{Deserialize, Serialize};

use super::class_equations::{ClassEquations, class_equation_accessors};
use crate::{Equation, losses};

/// A row whose margin is within this of 1 lies on the margin.
const ON_MARGIN: f64 = 1e-6;

/// The model of [`LinearSvm`](crate::LinearSvm). Its score b + w·x is 0 on the boundary, and ±1 on the margins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinearSvmModel {
    #[serde(flatten)]
    linear: ClassEquations,
    n_support_vectors: usize,
    report: FitReport,
    #[serde(skip)]
    path: Vec<Equation>,
}

impl LinearSvmModel {
    /// A model with these weights, which favour the second of the two sorted `classes`. It matches columns by position.
    pub fn from_weights(
        intercept: f64,
        weights: impl IntoIterator<Item = f64>,
        classes: [&str; 2],
    ) -> Result<Self> {
        let linear = ClassEquations::given(Equation::given(intercept, weights)?, classes)?;
        Ok(Self {
            linear,
            n_support_vectors: 0,
            report: FitReport::new(),
            path: Vec::new(),
        })
    }

    pub(crate) fn fitted(
        linear: ClassEquations,
        report: FitReport,
        path: Vec<Equation>,
        data: &Dataset<Class>,
    ) -> Result<Self> {
        let model = Self {
            linear,
            n_support_vectors: 0,
            report,
            path,
        };
        Ok(Self {
            n_support_vectors: model.support_rows(data)?.len(),
            ..model
        })
    }

    class_equation_accessors!();

    /// With two classes and one feature, the value of it that has this score: 0 for the boundary, ±1 for the margins.
    pub fn boundary(&self, score: f64) -> Result<f64> {
        self.linear.only()?.crossing(score)
    }

    /// With two classes, the distance 1/‖w‖ from the boundary to either margin.
    pub fn margin(&self) -> Result<f64> {
        Ok(1.0 / self.linear.only()?.weight_norm())
    }

    /// The positions of the support vectors: the rows that lie on a margin or on its wrong side.
    pub fn support_rows(&self, data: &Dataset<Class>) -> Result<Vec<usize>> {
        let margins = self.linear.margins(data)?;
        let supports = |&row: &usize| {
            data.weight(row) > 0.0
                && margins
                    .iter()
                    .any(|margins| margins[row] <= 1.0 + ON_MARGIN)
        };
        Ok((0..data.n_rows()).filter(supports).collect())
    }

    /// How many training rows are support vectors; 0 for a model from given weights.
    pub fn n_support_vectors(&self) -> usize {
        self.n_support_vectors
    }

    /// The mean hinge loss on these rows, summed over the equations: the cost without its penalty.
    pub fn mean_loss(&self, data: &Dataset<Class>) -> Result<f64> {
        let margins = self.linear.margins(data)?;
        let weighted_losses = margins
            .iter()
            .flat_map(|margins| margins.iter().enumerate())
            .map(|(row, &margin)| data.weight(row) * losses::hinge(margin));
        Ok(weighted_losses.sum::<f64>() / data.total_weight())
    }
}

impl Model for LinearSvmModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        Predictions::from_scores(
            self.classes(),
            ClassEquations::scores_each(&[&self.linear], features).swap_remove(0)?,
        )
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl Validate for LinearSvmModel {
    fn validate(&self) -> Result<()> {
        self.linear.validate()
    }
}
