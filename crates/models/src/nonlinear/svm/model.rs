//! A fitted kernel SVM.

use std::collections::BTreeSet;

use aula_base::{Class, Features, FitReport, Model, Predictions, Result, Schema, Validate, check};
use aula_numeric::distance::{Points, rows_of};
use ndarray::{Array1, Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use crate::limits::check_scores;
use crate::nonlinear::guard;
use crate::nonlinear::kernel::{FittedKernel, Kernel};

/// The machine that tells two classes apart: f(x) = Σ coefficient × K(support vector, x) + intercept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PairwiseSvm {
    pub(super) classes: [usize; 2],
    pub(super) support: Vec<usize>,
    pub(super) dual_coefficients: Vec<f64>,
    pub(super) intercept: f64,
    pub(super) dual_objective: f64,
}

impl PairwiseSvm {
    /// The positions of the class that a negative f favours, and of the class that a positive one does.
    pub fn classes(&self) -> [usize; 2] {
        self.classes
    }

    /// Which of the model's [support vectors](KernelSvmModel::support_vectors) it uses.
    pub fn support(&self) -> &[usize] {
        &self.support
    }

    /// αᵢyᵢ for each vector in [`support`](Self::support).
    pub fn dual_coefficients(&self) -> &[f64] {
        &self.dual_coefficients
    }

    /// The intercept b. A linear kernel measures rows from the model's [origin](KernelSvmModel::origin).
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// Σαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ). At the optimum it equals ½‖w‖² + C × the total hinge loss.
    pub fn dual_objective(&self) -> f64 {
        self.dual_objective
    }

    /// f = Σ αᵢyᵢK(xᵢ, x) + b, from a row's kernel value with each of the model's support vectors.
    fn decision(&self, kernel_row: &[f64]) -> f64 {
        let (support_fours, other_support) = self.support.as_chunks::<4>();
        let (coefficient_fours, other_coefficients) = self.dual_coefficients.as_chunks::<4>();
        // Four running sums, so that no addition waits for the one before it.
        let mut sums = [0.0; 4];
        for (support, coefficients) in support_fours.iter().zip(coefficient_fours) {
            for at in 0..4 {
                sums[at] += coefficients[at] * kernel_row[support[at]];
            }
        }
        for (&vector, coefficient) in other_support.iter().zip(other_coefficients) {
            sums[0] += coefficient * kernel_row[vector];
        }
        sums.iter().sum::<f64>() + self.intercept
    }

    fn validate(&self, n_classes: usize, n_vectors: usize) -> Result<()> {
        check::consistent(
            self.classes[0] < self.classes[1] && self.classes[1] < n_classes,
            "a machine's classes",
        )?;
        check::consistent(
            self.support.iter().all(|&vector| vector < n_vectors),
            "a machine's support",
        )?;
        guard::stored_numbers(
            &self.dual_coefficients,
            self.support.len(),
            "the dual coefficients",
        )?;
        // A kernel's values stay below `LARGEST_VALUE`, so with these no score can overflow.
        let size: f64 = self.dual_coefficients.iter().map(|each| each.abs()).sum();
        check::consistent(
            size <= guard::LARGEST_VALUE.powi(2),
            "the dual coefficients",
        )?;
        check::consistent(self.intercept.is_finite(), "an intercept")
    }
}

/// What [`KernelSvm`](crate::KernelSvm) gives. It has scores, and no probabilities.
///
/// With two classes the scores are −f and f. With more, a class's score is its votes plus a term below ⅓ from its
/// summed decision values, which breaks ties, as in scikit-learn's `decision_function`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KernelSvmModel {
    pub(super) schema: Schema,
    pub(super) classes: Vec<String>,
    pub(super) kernel: FittedKernel,
    pub(super) support_vectors: Array2<f64>,
    pub(super) support_rows: Vec<usize>,
    pub(super) machines: Vec<PairwiseSvm>,
    /// Whether a class's score is its least decision value, and not its votes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) margin_scores: bool,
    pub(super) report: FitReport,
}

impl KernelSvmModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.kernel.kind
    }

    /// The γ that was given or worked out.
    pub fn gamma(&self) -> f64 {
        self.kernel.gamma
    }

    /// For a linear kernel, the training mean m. That kernel is computed as (x − m)·(z − m), which gives the same
    /// decision values as x·z without losing digits to a column's offset.
    pub fn origin(&self) -> Option<&Array1<f64>> {
        self.kernel.origin()
    }

    /// The training rows with a coefficient other than 0, sorted by value. Equal rows of a class appear once.
    pub fn support_vectors(&self) -> ArrayView2<'_, f64> {
        self.support_vectors.view()
    }

    /// The number of [support vectors](Self::support_vectors).
    pub fn n_support_vectors(&self) -> usize {
        self.support_vectors.nrows()
    }

    /// The training row of each [support vector](Self::support_vectors) in turn, and then any copies of those rows.
    pub fn support_rows(&self) -> &[usize] {
        &self.support_rows
    }

    /// One machine for each pair of the classes that had rows, with its dual coefficients and intercept.
    pub fn machines(&self) -> &[PairwiseSvm] {
        &self.machines
    }

    /// The sum of the machines' [dual objectives](PairwiseSvm::dual_objective).
    pub fn dual_objective(&self) -> f64 {
        self.machines.iter().map(PairwiseSvm::dual_objective).sum()
    }

    /// Whether each pair of the classes that have a machine has exactly one.
    fn has_one_machine_a_pair(&self) -> bool {
        let pairs: BTreeSet<[usize; 2]> = self.machines.iter().map(PairwiseSvm::classes).collect();
        let n_classes = pairs.iter().flatten().collect::<BTreeSet<_>>().len();
        n_classes >= 2
            && pairs.len() == self.machines.len()
            && pairs.len() == n_classes * (n_classes - 1) / 2
    }

    /// One row's scores, from its kernel value with each support vector.
    fn scores_of(&self, kernel_row: &[f64]) -> Vec<f64> {
        let mut votes = vec![f64::NEG_INFINITY; self.classes.len()];
        let mut margins = vec![0.0; self.classes.len()];
        let mut least_margins = vec![f64::INFINITY; self.classes.len()];
        for machine in &self.machines {
            let decision = machine.decision(kernel_row);
            let [negative, positive] = machine.classes;
            for (class, margin, wins) in [
                (negative, -decision, decision < 0.0),
                (positive, decision, decision >= 0.0),
            ] {
                votes[class] = votes[class].max(0.0) + f64::from(wins);
                margins[class] += margin;
                least_margins[class] = margin.min(least_margins[class]);
            }
        }
        let score = |class: usize| {
            let has_machine = votes[class] >= 0.0;
            if has_machine && (self.margin_scores || self.machines.len() == 1) {
                least_margins[class]
            } else {
                votes[class] + margins[class] / (3.0 * (margins[class].abs() + 1.0))
            }
        };
        (0..self.classes.len()).map(score).collect()
    }
}

impl Model for KernelSvmModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let values = guard::queries(&self.schema, features)?;
        let inputs = self.kernel.inputs(&values);
        let queries = rows_of(&inputs);
        self.kernel.check_range(&queries)?;
        let vectors = Points::new(self.kernel.inputs(&self.support_vectors).view());
        let rows = self
            .kernel
            .function()
            .map_rows(&queries, &vectors, |kernel_row| self.scores_of(kernel_row));
        let scores = Array2::from_shape_fn((rows.len(), self.classes.len()), |(row, class)| {
            rows[row][class]
        });
        Predictions::from_scores(&self.classes, scores)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl Validate for KernelSvmModel {
    fn validate(&self) -> Result<()> {
        guard::stored_classes(&self.classes)?;
        guard::stored_rows(
            self.support_vectors.view(),
            &self.schema,
            "the support vectors",
        )?;
        self.kernel.validate(self.schema.n_columns())?;
        check::consistent(self.has_one_machine_a_pair(), "the machines")?;
        check::consistent(
            self.support_rows.len() >= self.n_support_vectors(),
            "the support rows",
        )?;
        self.machines
            .iter()
            .try_for_each(|machine| machine.validate(self.classes.len(), self.n_support_vectors()))
    }
}
