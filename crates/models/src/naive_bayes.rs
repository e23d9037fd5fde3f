//! Gaussian naive Bayes.

use aula_base::{
    Class, Dataset, Error, Features, Learner, Model, Predictions, Result, Schema, Validate, check,
};
use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};

/// Bayes' rule, on the naive assumption that within each class the columns are independent and normally distributed.
///
/// Fitting takes only each class's share, means and variances, so it is quick and needs few rows. Columns that are
/// related count as separate evidence, which makes the probabilities too sure of themselves. It gives the answers of
/// scikit-learn's `GaussianNB`.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct GaussianNaiveBayes {
    smoothing: f64,
}

impl Default for GaussianNaiveBayes {
    fn default() -> Self {
        Self::new()
    }
}

impl GaussianNaiveBayes {
    /// Naive Bayes with a smoothing of 1e-9.
    pub fn new() -> Self {
        Self { smoothing: 1e-9 }
    }

    /// The share of the largest column's variance that is added to every variance, so that none is 0.
    pub fn smoothing(self, smoothing: f64) -> Self {
        Self { smoothing }
    }
}

impl Learner for GaussianNaiveBayes {
    type Target = Class;
    type Model = GaussianNaiveBayesModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<GaussianNaiveBayesModel> {
        check::positive("smoothing", self.smoothing)?;
        data.features().require_numbers()?;
        let trained = data.present_classes()?;

        let all_rows: Vec<usize> = (0..data.n_rows()).collect();
        let overall = Normal::fit(data, &all_rows);
        let largest_variance = overall
            .variances
            .fold(0.0, |largest, &next| next.max(largest));
        // If every column is constant, any variance leaves the classes' shares to decide.
        let added = if largest_variance > 0.0 {
            self.smoothing * largest_variance
        } else {
            1.0
        };

        let mut rows_of_class = vec![Vec::new(); data.classes().len()];
        for (row, &class) in data.target().codes().iter().enumerate() {
            rows_of_class[class as usize].push(row);
        }
        let mut normals = Vec::new();
        for &class in &trained {
            let mut normal = Normal::fit(data, &rows_of_class[class]);
            normal.variances += added;
            normals.push(normal);
        }
        if !normals.iter().all(Normal::is_usable) {
            return Err(Error::InvalidData(
                "the columns' variances are too large or too small to compute; rescale the columns"
                    .into(),
            ));
        }
        Ok(GaussianNaiveBayesModel {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            trained,
            normals,
        })
    }
}

/// The distribution of some rows: a normal one for each column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Normal {
    /// The rows' share of all the weight.
    prior: f64,
    means: Array1<f64>,
    variances: Array1<f64>,
}

impl Normal {
    fn fit(data: &Dataset<Class>, rows: &[usize]) -> Self {
        let values = data.values();
        let total: f64 = rows.iter().map(|&row| data.weight(row)).sum();
        // Measured from one of the rows, a constant column has exactly its value as its mean.
        let origin = values.row(rows[0]);
        let mut offsets = Array1::zeros(data.n_columns());
        for &row in rows {
            offsets.scaled_add(data.weight(row) / total, &(&values.row(row) - &origin));
        }
        let means = offsets + origin;
        let mut variances = Array1::zeros(data.n_columns());
        for &row in rows {
            variances.scaled_add(
                data.weight(row) / total,
                &(&values.row(row) - &means).pow2(),
            );
        }
        Self {
            prior: total / data.total_weight(),
            means,
            variances,
        }
    }

    fn is_usable(&self) -> bool {
        let is_positive = |value: &f64| value.is_finite() && *value > 0.0;
        is_positive(&self.prior)
            && self.means.iter().all(|mean| mean.is_finite())
            && self.variances.iter().all(is_positive)
    }

    /// The log of the prior times the density at the means, less a constant that all classes share.
    fn log_peak(&self) -> f64 {
        self.prior.ln() - 0.5 * self.variances.ln().sum()
    }

    /// The squared distance of a row from the means, in standard deviations.
    fn squared_distance(&self, row: ArrayView1<'_, f64>) -> f64 {
        let cells = row.iter().zip(&self.means).zip(&self.variances);
        cells
            .map(|((value, mean), variance)| (value - mean).powi(2) / variance)
            .sum()
    }
}

/// The model of [`GaussianNaiveBayes`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GaussianNaiveBayesModel {
    schema: Schema,
    classes: Vec<String>,
    /// The positions of the classes that had training rows. The others have a probability of 0.
    trained: Vec<usize>,
    normals: Vec<Normal>,
}

impl GaussianNaiveBayesModel {
    /// The columns of the training rows.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The classes, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }
}

impl Model for GaussianNaiveBayesModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let features = self.schema.align_numbers(features)?;
        let values = features.values();
        let mut table = Array2::from_elem((values.nrows(), self.classes.len()), f64::NEG_INFINITY);
        for (&class, normal) in self.trained.iter().zip(&self.normals) {
            let peak = normal.log_peak();
            for (row, cells) in values.rows().into_iter().enumerate() {
                table[[row, class]] = peak - 0.5 * normal.squared_distance(cells);
            }
        }
        // Bayes' rule. Taking each row's largest log away first keeps the exponentials from all being 0.
        for (row, mut logs) in table.rows_mut().into_iter().enumerate() {
            let largest = logs.fold(f64::NEG_INFINITY, |largest, &next| largest.max(next));
            if !largest.is_finite() {
                let what = "the distance from the classes' means".into();
                return Err(Error::NotFinite {
                    what,
                    row,
                    value: f64::INFINITY,
                });
            }
            logs.mapv_inplace(|log| (log - largest).exp());
            logs /= logs.sum();
        }
        Predictions::from_probabilities(&self.classes, table)
    }
}

impl Validate for GaussianNaiveBayesModel {
    fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.trained)?;
        let width = self.schema.n_columns();
        let fits = |normal: &Normal| {
            normal.means.len() == width && normal.variances.len() == width && normal.is_usable()
        };
        check::consistent(
            self.normals.len() == self.trained.len() && self.normals.iter().all(fits),
            "the classes' means and variances",
        )
    }
}
