//! k-nearest neighbours, for classes and for quantities.

use std::sync::OnceLock;

use aula_base::{
    Class, Dataset, Error, Features, Learner, Model, Predictions, Result, Schema, Target, Validate,
    check,
};
use aula_numeric::distance::{Neighbour, NeighbourIndex, distance_rounding, rows_of};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::guard;
use super::rows::DistinctRows;
use crate::limits::check_scores;

macro_rules! neighbours_learner {
    ($(#[$doc:meta])* $Learner:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        #[doc(alias = "KNeighbors", alias = "knn")]
        #[must_use]
        pub struct $Learner {
            k: usize,
            by_distance: bool,
        }

        /// Five neighbours.
        impl Default for $Learner {
            fn default() -> Self {
                Self::new(5)
            }
        }

        impl $Learner {
            /// The `k` nearest rows count equally.
            pub fn new(k: usize) -> Self {
                Self { k, by_distance: false }
            }

            /// Makes a neighbour count in proportion to 1 / its distance. If any are at distance 0, they alone count.
            pub fn weight_by_distance(self, by_distance: bool) -> Self {
                Self { by_distance, ..self }
            }
        }
    };
}

neighbours_learner! {
    /// Gives each class its share of the k nearest training rows, by Euclidean distance.
    ///
    /// The search is exact. A row with a weight of 2 fills two of the k places, and rows that tie for the last place
    /// share it, so the order of the rows never matters. Distances that differ only by rounding count as a tie.
    /// Distance mixes all the columns, so scale them first.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_models as models; }
    /// use aula::{Classifier, Dataset, Learner, ndarray::array};
    /// use aula::models::KNeighboursClassifier;
    ///
    /// let data = Dataset::classification(array![[1.0], [2.0], [3.0], [9.0]], ["no", "no", "yes", "yes"])?;
    /// let model = KNeighboursClassifier::new(2).fit(&data)?;
    /// assert_eq!(model.probability_of(array![[0.0], [2.6], [8.0]], "yes")?, array![0.0, 0.5, 1.0]);
    /// # Ok::<(), aula::Error>(())
    /// ```
    KNeighboursClassifier
}

neighbours_learner! {
    /// Predicts the mean target of the k nearest training rows. Weights and ties count as in [`KNeighboursClassifier`].
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use aula_models as models; }
    /// use aula::{Dataset, Learner, Model, ndarray::array};
    /// use aula::models::KNeighboursRegressor;
    ///
    /// let data = Dataset::regression(array![[1.0], [2.0], [9.0]], array![10.0, 20.0, 90.0])?;
    /// assert_eq!(KNeighboursRegressor::new(2).fit(&data)?.predict(array![[0.0]])?, array![15.0]);
    /// # Ok::<(), aula::Error>(())
    /// ```
    KNeighboursRegressor
}

/// The search index, which is built at the first prediction and is no part of the model's value.
#[derive(Debug, Clone, Default)]
struct LazyIndex(OnceLock<NeighbourIndex>);

impl PartialEq for LazyIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The training rows, and the rule by which they vote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Voters {
    k: usize,
    by_distance: bool,
    rows: Array2<f64>,
    weights: Vec<f64>,
    #[serde(skip)]
    index: LazyIndex,
}

impl Voters {
    /// Also returns each row's target.
    fn new<T: Target>(data: &Dataset<T>, k: usize, by_distance: bool) -> Result<(Self, Vec<f64>)> {
        check::at_least("k", k, 1)?;
        guard::measurable(data.features())?;
        let rows = DistinctRows::of(data)?;
        let total = rows.total_weight();
        if !can_fill(k, total) {
            let counted = if data.weights().is_some() {
                "total weight of the"
            } else {
                "number of"
            };
            return Err(Error::setting(
                "k",
                k,
                format!("at most the {counted} training rows, which is {total}"),
            ));
        }
        let voters = Self {
            k,
            by_distance,
            rows: rows.values,
            weights: rows.weights,
            index: LazyIndex::default(),
        };
        Ok((voters, rows.targets))
    }

    /// Passes the (row, vote) pairs of each new row to `count`.
    fn map_votes<Outcome: Send>(
        &self,
        queries: &Array2<f64>,
        count: impl Fn(&[(usize, f64)]) -> Outcome + Sync,
    ) -> Vec<Outcome> {
        // Building stays outside the lock: a thread that waits in rayon may pick up a job that asks again.
        let index = self.index.0.get().unwrap_or_else(|| {
            let built = NeighbourIndex::new(self.rows.view(), &self.weights);
            self.index.0.get_or_init(|| built)
        });
        let rows = rows_of(&self.rows);
        index.search(&rows_of(queries), self.k as f64, |query, neighbours| {
            count(&self.votes(query, &rows, neighbours))
        })
    }

    /// Hands out the k places, nearest first. Rows that tie share what is left in proportion to their weights.
    fn votes(&self, query: &[f64], rows: &[&[f64]], neighbours: &[Neighbour]) -> Vec<(usize, f64)> {
        let mut votes = Vec::with_capacity(neighbours.len());
        let mut places = self.k as f64;
        let nearest = neighbours[0].squared_distance;
        let mut further = neighbours;
        while !further.is_empty() && places > 0.0 {
            let (tied, rest) = further.split_at(count_tied(query, rows, further));
            let weight: f64 = tied.iter().map(|each| self.weights[each.row]).sum();
            let distance = tied[0].squared_distance;
            let closeness = if self.by_distance && distance > nearest {
                (nearest / distance).sqrt()
            } else {
                1.0
            };
            let share = closeness * (places / weight).min(1.0);
            for neighbour in tied {
                votes.push((neighbour.row, share * self.weights[neighbour.row]));
            }
            places -= weight;
            further = rest;
        }
        votes
    }

    fn validate(&self, schema: &Schema) -> Result<()> {
        guard::stored_rows(self.rows.view(), schema, "the training rows")?;
        guard::stored_numbers(&self.weights, self.rows.nrows(), "the weights")?;
        let total: f64 = self.weights.iter().sum();
        let are_positive = self.weights.iter().all(|&weight| weight > 0.0);
        check::consistent(are_positive && total <= guard::LARGEST_VALUE, "the weights")?;
        check::consistent(self.k >= 1 && can_fill(self.k, total), "k")
    }
}

/// Whether rows of this total weight fill k places, but for rounding.
fn can_fill(k: usize, total_weight: f64) -> bool {
    k as f64 <= total_weight * (1.0 + 1e-9)
}

/// How many of these neighbours, which come nearest first, are as near as the first but for rounding.
fn count_tied(query: &[f64], rows: &[&[f64]], neighbours: &[Neighbour]) -> usize {
    let first = neighbours[0].squared_distance.sqrt();
    let first_rounding = distance_rounding(query, rows[neighbours[0].row], first);
    let is_tied = |other: &&Neighbour| {
        let rounding = distance_rounding(query, rows[other.row], first).max(first_rounding);
        other.squared_distance.sqrt() <= first + rounding
    };
    1 + neighbours[1..].iter().take_while(is_tied).count()
}

/// What [`KNeighboursClassifier`] gives. It holds a copy of the training rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KNeighboursClassifierModel {
    schema: Schema,
    classes: Vec<String>,
    voters: Voters,
    row_classes: Vec<usize>,
}

impl KNeighboursClassifierModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    fn class_shares(&self, votes: &[(usize, f64)]) -> Vec<f64> {
        let mut totals = vec![0.0; self.classes.len()];
        for &(row, vote) in votes {
            totals[self.row_classes[row]] += vote;
        }
        let all: f64 = totals.iter().sum();
        totals.into_iter().map(|total| total / all).collect()
    }
}

impl Learner for KNeighboursClassifier {
    type Target = Class;
    type Model = KNeighboursClassifierModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        data.present_classes()?;
        let (voters, codes) = Voters::new(data, self.k, self.by_distance)?;
        let row_classes = codes.into_iter().map(|code| code as usize).collect();
        Ok(Self::Model {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            voters,
            row_classes,
        })
    }
}

impl Model for KNeighboursClassifierModel {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        check_scores(features.n_rows(), self.classes.len())?;
        let queries = guard::queries(&self.schema, features)?;
        let shares = self
            .voters
            .map_votes(&queries, |votes| self.class_shares(votes));
        let shares = Array2::from_shape_fn((shares.len(), self.classes.len()), |(row, class)| {
            shares[row][class]
        });
        Predictions::from_probabilities(&self.classes, shares)
    }
}

impl Validate for KNeighboursClassifierModel {
    fn validate(&self) -> Result<()> {
        guard::stored_classes(&self.classes)?;
        self.voters.validate(&self.schema)?;
        let are_known = self
            .row_classes
            .iter()
            .all(|&class| class < self.classes.len());
        check::consistent(
            are_known && self.row_classes.len() == self.voters.rows.nrows(),
            "the rows' classes",
        )
    }
}

/// What [`KNeighboursRegressor`] gives. It holds a copy of the training rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KNeighboursRegressorModel {
    schema: Schema,
    voters: Voters,
    targets: Vec<f64>,
}

impl KNeighboursRegressorModel {
    /// The columns that it was fitted to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn mean_target(&self, votes: &[(usize, f64)]) -> f64 {
        let all: f64 = votes.iter().map(|(_, vote)| vote).sum();
        let terms = votes.iter().map(|&(row, vote)| vote * self.targets[row]);
        terms.sum::<f64>() / all
    }
}

impl Learner for KNeighboursRegressor {
    type Target = f64;
    type Model = KNeighboursRegressorModel;

    fn fit(&self, data: &Dataset<f64>) -> Result<Self::Model> {
        let (voters, targets) = Voters::new(data, self.k, self.by_distance)?;
        Ok(Self::Model {
            schema: data.schema().clone(),
            voters,
            targets,
        })
    }
}

impl Model for KNeighboursRegressorModel {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let queries = guard::queries(&self.schema, features)?;
        guard::quantities(
            self.voters
                .map_votes(&queries, |votes| self.mean_target(votes)),
        )
    }
}

impl Validate for KNeighboursRegressorModel {
    fn validate(&self) -> Result<()> {
        self.voters.validate(&self.schema)?;
        guard::stored_numbers(&self.targets, self.voters.rows.nrows(), "the targets")
    }
}
