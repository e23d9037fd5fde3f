//! Classification by the nearest k-means centre.

use aula_base::{
    Class, Dataset, Features, FitReport, Learner, Model, Predictions, Result, Schema, Validate,
    check,
};
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use super::{KMeans, KMeansModel};
use crate::limits::check_scores;
use crate::nonlinear::guard;
use crate::nonlinear::rows::DistinctRows;

/// Clusters the rows with [`KMeans`], blind to their classes, and gives a new row the classes' shares of the cluster
/// that it falls in.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
/// use aula::models::NearestCentre;
///
/// let data = Dataset::classification(array![[1.0], [3.0], [10.0], [12.0]], ["no", "no", "yes", "yes"])?;
/// let model = NearestCentre::new(2).fit(&data)?;
/// assert_eq!(model.predict(array![[8.0]])?.get(0), Some("yes"));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[must_use]
pub struct NearestCentre {
    clustering: KMeans,
}

impl NearestCentre {
    /// Uses `k` centres. For k-means' other settings, convert from a [`KMeans`].
    pub fn new(k: usize) -> Self {
        KMeans::new(k).into()
    }

    /// Sets the seed of the starts. The default is 42.
    pub fn seed(self, seed: u32) -> Self {
        self.clustering.seed(seed).into()
    }
}

impl From<KMeans> for NearestCentre {
    fn from(clustering: KMeans) -> Self {
        Self { clustering }
    }
}

impl Learner for NearestCentre {
    type Target = Class;
    type Model = NearestCentreModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<NearestCentreModel> {
        data.present_classes()?;
        let clusters = self.clustering.fit(data)?;
        check_scores(clusters.centres().nrows(), data.classes().len())?;
        let rows = DistinctRows::of(data)?;
        let mut shares = Array2::<f64>::zeros((clusters.centres().nrows(), data.classes().len()));
        for (row, cluster) in clusters.predict(&rows.values)?.into_iter().enumerate() {
            shares[[cluster, rows.class(row)]] += rows.weights[row];
        }
        let overall = shares.sum_axis(Axis(0));
        for mut cluster in shares.rows_mut() {
            // A fit that was cut short can leave a centre with no rows.
            if cluster.sum() == 0.0 {
                cluster.assign(&overall);
            }
            cluster /= cluster.sum();
        }
        Ok(NearestCentreModel {
            classes: data.classes().to_vec(),
            clusters,
            shares,
        })
    }
}

/// What [`NearestCentre`] gives.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NearestCentreModel {
    classes: Vec<String>,
    clusters: KMeansModel,
    shares: Array2<f64>,
}

impl NearestCentreModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        self.clusters.schema()
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The clustering, with its centres.
    pub fn clusters(&self) -> &KMeansModel {
        &self.clusters
    }

    /// Each class's share of each cluster: one row a centre, one column a class.
    pub fn shares(&self) -> ArrayView2<'_, f64> {
        self.shares.view()
    }
}

impl Model for NearestCentreModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let clusters = self.clusters.predict(features)?;
        let shape = (clusters.len(), self.classes.len());
        let shares =
            Array2::from_shape_fn(shape, |(row, class)| self.shares[[clusters[row], class]]);
        Predictions::from_probabilities(&self.classes, shares)
    }

    fn report(&self) -> &FitReport {
        self.clusters.report()
    }
}

impl Validate for NearestCentreModel {
    fn validate(&self) -> Result<()> {
        guard::stored_classes(&self.classes)?;
        self.clusters.validate()?;
        let has_shape = self.shares.dim() == (self.clusters.centres().nrows(), self.classes.len());
        let are_shares = self.shares.iter().all(|share| (0.0..=1.0).contains(share));
        let totals = self.shares.sum_axis(Axis(1));
        let add_up_to_one = totals.iter().all(|total| (total - 1.0).abs() < 1e-9);
        check::consistent(has_shape && are_shares && add_up_to_one, "the shares")
    }
}
