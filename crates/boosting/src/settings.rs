//! The settings of boosting, and their checks against the data.

use aula_base::{Error, Result, Schema, check};

use crate::binning::{Binning, Feature, MOST_BINS};
use crate::loss::{BoostingLoss, Loss};
use crate::monotone::Monotone;
use crate::tree::MOST_LEAVES;

const MOST_ROUNDS: usize = 100_000;
/// The most leaf values in a model: 800 MB of them.
const MOST_VALUES: usize = 200_000_000;
/// The most bins in the histograms of one tree's leaves: 512 MB of them, or 1 GB in a shared tree.
const MOST_HISTOGRAM_BINS: usize = 1 << 25;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    pub loss: BoostingLoss,
    pub trees: Option<usize>,
    pub max_trees: usize,
    pub patience: Option<usize>,
    pub learning_rate: f64,
    pub leaves: usize,
    pub min_leaf: Option<usize>,
    pub l2: f64,
    pub row_fraction: f64,
    pub column_fraction: f64,
    pub bins: usize,
    pub random_splits: bool,
    pub split_noise: f64,
    pub symmetric: bool,
    pub shared_trees: bool,
    pub monotone: Vec<(String, Monotone)>,
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            loss: BoostingLoss::Squared,
            trees: None,
            max_trees: 2000,
            patience: None,
            learning_rate: 0.1,
            leaves: 31,
            min_leaf: None,
            l2: 1.0,
            row_fraction: 1.0,
            column_fraction: 1.0,
            bins: MOST_BINS,
            random_splits: false,
            split_noise: 0.0,
            symmetric: false,
            shared_trees: false,
            monotone: Vec::new(),
            seed: 42,
        }
    }
}

/// Settings that have been fitted to the data.
#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub loss: Loss,
    pub n_rounds: usize,
    pub patience: usize,
    pub learning_rate: f64,
    pub max_leaves: usize,
    pub min_leaf_weight: f64,
    pub l2: f64,
    pub row_fraction: f32,
    pub features_per_tree: usize,
    pub random_splits: bool,
    pub split_noise: f32,
    pub symmetric: bool,
    pub shared_trees: bool,
    /// One for each feature.
    pub directions: Vec<Option<Monotone>>,
    pub seed: u32,
    pub total_weight: f64,
}

impl Settings {
    /// Refuses the settings that no data could make right.
    pub fn check(&self) -> Result<()> {
        count_within("trees", self.trees.unwrap_or(1), 1, MOST_ROUNDS)?;
        count_within("max_trees", self.max_trees, 1, MOST_ROUNDS)?;
        count_within("leaves", self.leaves, 2, MOST_LEAVES)?;
        count_within("bins", self.bins, 2, MOST_BINS)?;
        check::at_least("patience", self.patience.unwrap_or(1), 1)?;
        check::at_least("min_leaf", self.min_leaf.unwrap_or(1), 1)?;
        check::non_negative("l2", self.l2)?;
        check::non_negative("split_noise", self.split_noise)?;
        share("learning_rate", self.learning_rate)?;
        share("row_fraction", self.row_fraction)?;
        share("column_fraction", self.column_fraction)?;
        match self.loss {
            BoostingLoss::Quantile(quantile) if !(quantile > 0.0 && quantile < 1.0) => Err(
                Error::setting("quantile", quantile, "a number above 0 and below 1"),
            ),
            BoostingLoss::Squared
            | BoostingLoss::Absolute
            | BoostingLoss::Quantile(_)
            | BoostingLoss::Poisson => Ok(()),
        }
    }

    /// Whether one's trees are the first of the other's.
    pub fn differs_only_in_trees(&self, other: &Self) -> bool {
        let with_other_trees = Self {
            trees: other.trees,
            ..self.clone()
        };
        with_other_trees == *other
    }

    /// The plan for `n_rounds` rounds on rows of this total weight.
    pub fn plan(
        &self,
        schema: &Schema,
        binning: &Binning,
        loss: Loss,
        total_weight: f64,
        n_rounds: usize,
    ) -> Result<Plan> {
        let n_features = binning.features.len();
        let n_bins: usize = binning.features.iter().map(Feature::n_bins).sum();
        check::limit(
            "the bins of all columns, times the leaves",
            ((n_bins as f64 * self.column_fraction) as usize).saturating_mul(self.leaves),
            MOST_HISTOGRAM_BINS,
            "use fewer columns, or lower `GradientBoosting::leaves`",
        )?;
        check::limit(
            "the rounds, times the leaves and the classes",
            (n_rounds * self.leaves).saturating_mul(loss.n_outputs()),
            MOST_VALUES,
            "lower `GradientBoosting::trees` or `GradientBoosting::leaves`",
        )?;
        Ok(Plan {
            loss,
            n_rounds,
            patience: self.rounds_of_patience(),
            learning_rate: self.learning_rate,
            max_leaves: self.leaves,
            min_leaf_weight: self
                .min_leaf
                .map_or((total_weight / 50.0).min(20.0), |rows| rows as f64),
            l2: self.l2,
            row_fraction: self.row_fraction as f32,
            features_per_tree: ((self.column_fraction * n_features as f64).ceil() as usize)
                .min(n_features),
            random_splits: self.random_splits,
            split_noise: self.split_noise as f32,
            symmetric: self.symmetric,
            shared_trees: self.shared_trees && loss.n_outputs() > 1,
            directions: self.directions(schema, binning, loss)?,
            seed: self.seed,
            total_weight,
        })
    }

    fn rounds_of_patience(&self) -> usize {
        match (self.trees, self.patience) {
            (Some(_), _) => usize::MAX,
            (None, Some(patience)) => patience,
            (None, None) => (4.0 / self.learning_rate).clamp(20.0, 400.0) as usize,
        }
    }

    fn directions(
        &self,
        schema: &Schema,
        binning: &Binning,
        loss: Loss,
    ) -> Result<Vec<Option<Monotone>>> {
        if loss.n_outputs() > 1 && !self.monotone.is_empty() {
            return Err(Error::NotBinary {
                what: "a monotone constraint".into(),
                found: loss.n_outputs(),
                remedy: "remove it".into(),
            });
        }
        let mut by_column = vec![None; schema.n_columns()];
        for (name, direction) in &self.monotone {
            let column = schema.position(name)?;
            if schema.columns()[column].levels().is_some() {
                return Err(Error::InvalidData(format!(
                    "column `{name}` holds categories, which have no order; remove its monotone constraint, or give it as numbers"
                )));
            }
            by_column[column] = Some(*direction);
        }
        Ok(binning
            .features
            .iter()
            .map(|feature| by_column[feature.column])
            .collect())
    }
}

fn count_within(name: &str, count: usize, least: usize, most: usize) -> Result<()> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(Error::setting(
        name,
        count,
        format!("a whole number from {least} to {most}"),
    ))
}

fn share(name: &str, value: f64) -> Result<()> {
    if value > 0.0 && value <= 1.0 {
        return Ok(());
    }
    Err(Error::setting(
        name,
        value,
        "a number above 0 and at most 1",
    ))
}
