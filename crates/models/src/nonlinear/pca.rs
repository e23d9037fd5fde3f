//! Principal component analysis.

use aula_base::{
    Error, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check,
};
use aula_numeric::algebra::{gram, product, symmetric_eigen, thin_svd};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};
use serde::{Deserialize, Serialize};

use super::guard;
use super::rows::means;

/// The most that the shorter side of the matrix may be.
const MOST_SHORTER_SIDE: usize = 20_000;

/// The covariance matrix gives a variance that is this share of the largest to about nine digits.
const LEAST_TRUSTED_SHARE: f64 = 1e-7;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Keep {
    All,
    Count(usize),
    Share(f64),
}

/// Projects rows onto the directions in which they vary most: the leading eigenvectors of their covariance.
///
/// The columns are centred but not scaled, so put `StandardScaler` first unless they share a unit. The new columns are
/// `pc1`, `pc2` and so on. As in scikit-learn, each direction's largest loading is positive. Either the rows or the
/// columns must number at most 20,000.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, ndarray::array};
/// use aula::models::Pca;
///
/// let (pca, projected) = Pca::new(1).fit_transform(array![[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]])?;
/// assert!((pca.explained_variance_ratio()[0] - 1.0).abs() < 1e-12);
/// assert!((projected.column("pc1")?[2] - 5.0).abs() < 1e-12);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Pca {
    keep: Keep,
    whiten: bool,
}

/// Keeps every component.
impl Default for Pca {
    fn default() -> Self {
        Self {
            keep: Keep::All,
            whiten: false,
        }
    }
}

impl Pca {
    /// Keeps this many components.
    pub fn new(n_components: usize) -> Self {
        Self {
            keep: Keep::Count(n_components),
            whiten: false,
        }
    }

    /// Keeps the fewest components that explain at least this share of the variance, such as 0.95.
    pub fn explaining(share: f64) -> Self {
        Self {
            keep: Keep::Share(share),
            whiten: false,
        }
    }

    /// Sets whether each new column is divided by its standard deviation. One that does not vary is left as it is.
    pub fn whiten(self, whiten: bool) -> Self {
        Self { whiten, ..self }
    }

    fn check(&self, available: usize) -> Result<()> {
        check::limit(
            "the lesser of the rows and the columns",
            available,
            MOST_SHORTER_SIDE,
            "fit a sample of rows",
        )?;
        match self.keep {
            Keep::Count(count) if !(1..=available).contains(&count) => Err(Error::setting(
                "n_components",
                count,
                format!("a number from 1 to {available}, the lesser of the rows and the columns"),
            )),
            Keep::Share(share) if !(share > 0.0 && share <= 1.0) => Err(Error::setting(
                "share",
                share,
                "a number above 0 and at most 1",
            )),
            _ => Ok(()),
        }
    }

    fn count(&self, variances: &Array1<f64>) -> usize {
        match self.keep {
            Keep::All => variances.len(),
            Keep::Count(count) => count,
            Keep::Share(share) => {
                let wanted = share * variances.iter().sum::<f64>();
                let mut explained = 0.0;
                for (count, variance) in (1..).zip(variances) {
                    explained += variance;
                    if explained >= wanted {
                        return count;
                    }
                }
                variances.len()
            }
        }
    }

    /// All the variances, largest first, and their directions, one a column.
    ///
    /// The covariance matrix is much the quicker way, but it squares the spread of the scales. The SVD takes over if
    /// a wanted component is too faint for it.
    fn decompose(&self, deviations: ArrayView2<'_, f64>) -> Option<(Array1<f64>, Array2<f64>)> {
        if deviations.nrows() >= deviations.ncols() {
            let eigen = symmetric_eigen(gram(deviations).view())?;
            let variances = eigen
                .values
                .slice(s![..;-1])
                .mapv(|variance| variance.max(0.0));
            if variances[self.count(&variances) - 1] >= LEAST_TRUSTED_SHARE * variances[0] {
                return Some((variances, eigen.vectors.slice(s![.., ..;-1]).to_owned()));
            }
        }
        thin_svd(deviations).map(|svd| (svd.values.mapv(|value| value * value), svd.right))
    }
}

impl Transformer for Pca {
    type Transform = PcaTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<PcaTransform> {
        let rows = rows.into();
        guard::measurable(rows.features())?;
        let values = rows.features().values();
        let weights: Vec<f64> = (0..values.nrows()).map(|row| rows.weight(row)).collect();
        let total: f64 = weights.iter().sum();
        if total <= 1.0 + 1e-9 {
            return Err(Error::InvalidData(format!(
                "a variance needs more than one row, and the rows' weights add up to {total}; give more rows, or weights that count repeats"
            )));
        }
        self.check(values.nrows().min(values.ncols()))?;

        let means = means(values, &weights);
        let mut deviations = &values - &means;
        for (mut row, weight) in deviations.rows_mut().into_iter().zip(weights) {
            row *= (weight / (total - 1.0)).sqrt();
        }
        let (variances, directions) = self.decompose(deviations.view()).ok_or_else(|| {
            Error::InvalidData(
                "the components could not be computed; put `StandardScaler` first in a pipeline"
                    .into(),
            )
        })?;
        let count = self.count(&variances);
        let mut components = directions
            .slice(s![.., ..count])
            .t()
            .as_standard_layout()
            .into_owned();
        for mut component in components.rows_mut() {
            let largest = component.fold(
                0.0,
                |best: f64, &cell| if cell.abs() > best.abs() { cell } else { best },
            );
            component *= largest.signum();
        }
        Ok(PcaTransform {
            schema: rows.features().schema().clone(),
            means,
            components,
            variances: variances.iter().take(count).copied().collect(),
            total_variance: variances.sum(),
            whiten: self.whiten,
        })
    }
}

/// What [`Pca`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PcaTransform {
    schema: Schema,
    means: Array1<f64>,
    components: Array2<f64>,
    variances: Array1<f64>,
    total_variance: f64,
    whiten: bool,
}

impl PcaTransform {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The training columns' means.
    pub fn means(&self) -> ArrayView1<'_, f64> {
        self.means.view()
    }

    /// The directions, one a row, each of length 1.
    pub fn components(&self) -> ArrayView2<'_, f64> {
        self.components.view()
    }

    /// The variance along each component, with n − 1 as its divisor.
    pub fn explained_variance(&self) -> ArrayView1<'_, f64> {
        self.variances.view()
    }

    /// Each component's share of the total variance; all 0 if no column varies.
    pub fn explained_variance_ratio(&self) -> Array1<f64> {
        self.variances.mapv(|variance| {
            if self.total_variance > 0.0 {
                variance / self.total_variance
            } else {
                0.0
            }
        })
    }

    /// The nearest that the kept components come to the original rows, from their projections.
    pub fn inverse_transform(&self, projected: impl Into<Features>) -> Result<Features> {
        let projected = self.output_schema()?.align_numbers(&projected.into())?;
        let rows = product(
            (&projected.values() * &self.divisors()).view(),
            self.components.view(),
        ) + &self.means;
        Features::new(rows).with_schema(self.schema.clone())
    }

    fn output_schema(&self) -> Result<Schema> {
        Schema::new(
            (1..=self.variances.len())
                .map(|number| aula_base::Column::number(format!("pc{number}"))),
        )
    }

    fn divisors(&self) -> Array1<f64> {
        // Below this a variance is only rounding.
        let noise = self.variances[0] * 1e-28;
        self.variances.mapv(|variance| {
            if self.whiten && variance > noise {
                variance.sqrt()
            } else {
                1.0
            }
        })
    }
}

impl Transform for PcaTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        let deviations = guard::queries(&self.schema, &features.into())? - &self.means;
        let projected = product(deviations.view(), self.components.t()) / &self.divisors();
        Features::new(projected).with_schema(self.output_schema()?)
    }
}

impl Validate for PcaTransform {
    fn validate(&self) -> Result<()> {
        guard::stored_rows(self.components.view(), &self.schema, "the components")?;
        guard::stored_numbers(&self.means, self.schema.n_columns(), "the means")?;
        guard::stored_numbers(
            &self.variances,
            self.components.len_of(Axis(0)),
            "the variances",
        )?;
        let mut components = self.components.rows().into_iter();
        let have_length_one = components.all(|row| (row.pow2().sum() - 1.0).abs() < 1e-6);
        check::consistent(have_length_one, "the components")?;
        let are_variances = self.variances.iter().all(|&variance| variance >= 0.0);
        let are_within_total = self.variances.sum() <= self.total_variance * (1.0 + 1e-9);
        check::consistent(are_variances && are_within_total, "the variances")
    }
}
