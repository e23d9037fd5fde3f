//! k-means clustering.

use aula_base::{
    Error, Features, Finding, FindingCode, FitReport, Random, Result, Schema, TrainingRows,
    Validate, check,
};
use aula_numeric::distance::{Points, nearest, rows_of};
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::lloyd::Lloyd;
use crate::nonlinear::guard;
use crate::nonlinear::rows::DistinctRows;

const MOST_STARTS: usize = 10_000;

/// Finds k centres that minimise the inertia: Σ weight × ‖row − its nearest centre‖².
///
/// It runs Lloyd's algorithm from several k-means++ starts, and keeps the best. Distance mixes all the columns, so scale
/// them first. To classify with the centres, see [`NearestCentre`](crate::NearestCentre).
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::ndarray::array;
/// use aula::models::KMeans;
///
/// let model = KMeans::new(2).fit(array![[1.0], [3.0], [10.0], [12.0]])?;
/// assert_eq!(model.centres(), array![[2.0], [11.0]]);
/// assert_eq!(model.inertia(), 4.0);
/// assert_eq!(model.predict(array![[0.0], [9.0]])?, [0, 1]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct KMeans {
    k: usize,
    starts: Option<usize>,
    max_iterations: usize,
    tolerance: f64,
    seed: u32,
}

/// Eight centres.
impl Default for KMeans {
    fn default() -> Self {
        Self::new(8)
    }
}

impl KMeans {
    /// Looks for `k` centres.
    pub fn new(k: usize) -> Self {
        Self {
            k,
            starts: None,
            max_iterations: 300,
            tolerance: 1e-4,
            seed: 42,
        }
    }

    /// Sets the number of starts, at most 10,000. The default is 10 up to 2,000 distinct rows, and falls to 1 past
    /// 10,000.
    pub fn starts(self, starts: usize) -> Self {
        Self {
            starts: Some(starts),
            ..self
        }
    }

    /// Sets the most iterations of each start. The default is 300.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self {
            max_iterations,
            ..self
        }
    }

    /// Stops once the centres' total squared movement is at most this fraction of the columns' mean variance. That
    /// movement is the report's stopping measure. The default is 0.0001.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets the seed of the starts. The default is 42.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Clusters the rows of a `&Dataset`, whose weights count and whose target does not, of features or of an array.
    pub fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<KMeansModel> {
        let given = rows.into();
        guard::measurable(given.features())?;
        let rows = DistinctRows::without_target(given.features(), given.weights())?;
        let starts = self.starts.unwrap_or((20_000 / rows.len()).clamp(1, 10));
        self.check(rows.len(), starts)?;

        let lloyd = Lloyd::new(&rows);
        let tolerance = self.tolerance * rows.moments().1.mean().unwrap_or(0.0);
        let run = |start: usize| {
            let centres = lloyd.first_centres(self.k, &mut Random::stream(self.seed, start));
            lloyd.run(centres, self.max_iterations, tolerance)
        };
        let mut best = run(0);
        for other in (1..starts).map(run) {
            if other.inertia() < best.inertia() {
                best = other;
            }
        }
        let finding = (best.movement > tolerance).then(|| {
            let limit = self.max_iterations;
            let message = format!(
                "k-means was still moving after {limit} iterations; raise `max_iterations`"
            );
            Finding::new(FindingCode::NotConverged, message)
        });
        Ok(KMeansModel {
            schema: given.features().schema().clone(),
            centres: sorted(&best.centres),
            inertia: best.inertia(),
            report: FitReport::new()
                .with_stopping_measure(best.movement)
                .with_costs(best.inertias)
                .with_findings(finding),
        })
    }

    fn check(&self, n_distinct: usize, starts: usize) -> Result<()> {
        check::at_least("k", self.k, 1)?;
        if self.k > n_distinct {
            return Err(Error::setting(
                "k",
                self.k,
                format!("at most the number of distinct rows, {n_distinct}"),
            ));
        }
        check::at_least("starts", starts, 1)?;
        check::limit("the starts of k-means", starts, MOST_STARTS, "use fewer")?;
        check::at_least("max_iterations", self.max_iterations, 1)?;
        check::non_negative("tolerance", self.tolerance)
    }
}

/// Centres in order of their values, so that equal clusterings are numbered alike whatever the seed.
fn sorted(centres: &Array2<f64>) -> Array2<f64> {
    let mut rows = rows_of(centres);
    rows.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    Array2::from_shape_fn(centres.dim(), |(centre, column)| rows[centre][column])
}

/// What [`KMeans`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KMeansModel {
    schema: Schema,
    centres: Array2<f64>,
    inertia: f64,
    report: FitReport,
}

impl KMeansModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The centres, one a row, in rising order of the first column.
    pub fn centres(&self) -> ArrayView2<'_, f64> {
        self.centres.view()
    }

    /// The training rows' weighted sum of squared distances to their nearest centres.
    pub fn inertia(&self) -> f64 {
        self.inertia
    }

    /// How the best start went. Its costs are the inertia at each iteration.
    pub fn report(&self) -> &FitReport {
        &self.report
    }

    /// The position of each row's nearest centre.
    pub fn predict(&self, features: impl Into<Features>) -> Result<Vec<usize>> {
        let aligned = self.schema.align(&features.into())?;
        guard::squarable(&aligned)?;
        Ok(nearest(&rows_of(&self.centres), &Points::new(aligned.values())).centres)
    }
}

impl Validate for KMeansModel {
    fn validate(&self) -> Result<()> {
        check::consistent(self.inertia >= 0.0, "the inertia")?;
        guard::stored_rows(self.centres.view(), &self.schema, "the centres")
    }
}
