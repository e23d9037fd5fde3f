//! A fitted naive Bayes model, and Bayes' rule.

use aula_base::wording::{brief, quoted};
use aula_base::{
    Class, Error, Features, FitReport, Model, Predictions, Result, Schema, Validate, check,
};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::summary::read_nonzero;
use crate::limits::check_scores;
use crate::solvers::softmax_in_place;

/// The model of [`NaiveBayes`](crate::NaiveBayes).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NaiveBayesModel {
    pub(super) schema: Schema,
    pub(super) classes: Vec<String>,
    /// The positions of the classes that had training rows. The others have a probability of 0.
    pub(super) trained: Vec<usize>,
    pub(super) is_count: Vec<bool>,
    /// One for each of the trained classes.
    pub(super) distributions: Vec<Distribution>,
    pub(super) report: FitReport,
}

/// The distribution of one class's rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Distribution {
    /// The class's share of all the weight.
    pub prior: f64,
    /// The mean of each measurement.
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
    /// Each count's share of all the counts.
    pub shares: Vec<f64>,
}

impl Distribution {
    pub fn is_usable(&self) -> bool {
        let is_positive = |value: &f64| value.is_finite() && *value > 0.0;
        is_positive(&self.prior)
            && self.means.iter().all(|mean| mean.is_finite())
            && self.variances.iter().all(is_positive)
            && self.shares.iter().all(is_positive)
    }
}

impl NaiveBayesModel {
    /// The columns of the training rows.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The classes, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Whether each column was taken as a count. The others were taken as measurements.
    pub fn is_count(&self) -> &[bool] {
        &self.is_count
    }

    /// A column that was only guessed to be a count may go below 0 in new rows, which would reverse its evidence.
    fn check_counts(&self, row: usize, cells: &[(usize, f64)]) -> Result<()> {
        let is_negative_count =
            |&&(column, value): &&(usize, f64)| self.is_count[column] && value < 0.0;
        match cells.iter().find(is_negative_count) {
            None => Ok(()),
            Some(&(column, value)) => Err(Error::InvalidData(format!(
                "column {} holds {} in row {row}, counting from 0, and the model takes it as a count, which cannot be \
                 negative; correct it, or fit again with `NaiveBayes::gaussian()`",
                quoted(self.schema.columns()[column].name()),
                brief(value)
            ))),
        }
    }
}

impl Model for NaiveBayesModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let features = self.schema.align(features)?;
        features.require_finite()?;
        let likelihoods: Vec<LogLikelihood> = self
            .distributions
            .iter()
            .map(|distribution| LogLikelihood::new(distribution, &self.is_count))
            .collect();

        let mut probabilities = Array2::zeros((features.n_rows(), self.classes.len()));
        let mut cells = Vec::new();
        for row in 0..features.n_rows() {
            read_nonzero(&features, row, &mut cells);
            self.check_counts(row, &cells)?;
            let mut posterior: Vec<f64> = likelihoods.iter().map(|one| one.of(&cells)).collect();
            // Bayes' rule: each class's prior times its likelihood, as a share of them all.
            softmax_in_place(&mut posterior);
            if posterior.iter().any(|probability| probability.is_nan()) {
                return Err(Error::NotFinite {
                    what: "the distance from the classes' means".into(),
                    row,
                    value: f64::INFINITY,
                });
            }
            for (&class, probability) in self.trained.iter().zip(posterior) {
                probabilities[[row, class]] = probability;
            }
        }
        Predictions::from_probabilities(&self.classes, probabilities)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

/// The log of one class's prior times its likelihood, less a constant that all classes share.
///
/// It starts from the value for a row of zeros, and corrects that for each cell that is not 0.
struct LogLikelihood {
    columns: Vec<ColumnTerm>,
    of_zeros: f64,
    /// The measurements for which 0 is so unlikely that taking its term away again would lose digits.
    far_from_zero: Vec<usize>,
}

#[derive(Clone, Copy)]
enum ColumnTerm {
    Count { log_share: f64 },
    Measurement { mean: f64, variance: f64 },
}

impl ColumnTerm {
    fn at(self, value: f64) -> f64 {
        match self {
            Self::Count { log_share } => value * log_share,
            Self::Measurement { mean, variance } => -0.5 * (value - mean).powi(2) / variance,
        }
    }

    fn is_far_from_zero(self) -> bool {
        self.at(0.0) < -100.0
    }
}

impl LogLikelihood {
    fn new(distribution: &Distribution, is_count: &[bool]) -> Self {
        let shares = distribution.shares.iter();
        let mut counts = shares.map(|share| ColumnTerm::Count {
            log_share: share.ln(),
        });
        let moments = distribution.means.iter().zip(&distribution.variances);
        let mut measurements =
            moments.map(|(&mean, &variance)| ColumnTerm::Measurement { mean, variance });
        let next_term = |&is_count: &bool| {
            if is_count {
                counts.next()
            } else {
                measurements.next()
            }
        };
        let columns: Vec<ColumnTerm> = is_count.iter().filter_map(next_term).collect();

        let log_variances = distribution.variances.iter().map(|variance| variance.ln());
        let mut of_zeros = distribution.prior.ln() - 0.5 * log_variances.sum::<f64>();
        let mut far_from_zero = Vec::new();
        for (column, term) in columns.iter().enumerate() {
            if term.is_far_from_zero() {
                far_from_zero.push(column);
            } else {
                of_zeros += term.at(0.0);
            }
        }
        Self {
            columns,
            of_zeros,
            far_from_zero,
        }
    }

    fn of(&self, cells: &[(usize, f64)]) -> f64 {
        let mut sum = self.of_zeros;
        for &(column, value) in cells {
            let term = self.columns[column];
            sum += term.at(value);
            if !term.is_far_from_zero() {
                sum -= term.at(0.0);
            }
        }
        for column in &self.far_from_zero {
            if cells.binary_search_by_key(column, |&(at, _)| at).is_err() {
                sum += self.columns[*column].at(0.0);
            }
        }
        sum
    }
}

impl Validate for NaiveBayesModel {
    fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.trained)?;
        let n_counts = self.is_count.iter().filter(|&&is_count| is_count).count();
        let n_measurements = self.is_count.len() - n_counts;
        let fits = |distribution: &Distribution| {
            distribution.means.len() == n_measurements
                && distribution.variances.len() == n_measurements
                && distribution.shares.len() == n_counts
                && distribution.is_usable()
        };
        check::consistent(
            self.is_count.len() == self.schema.n_columns()
                && self.distributions.len() == self.trained.len()
                && self.distributions.iter().all(fits),
            "the classes' distributions",
        )
    }
}
