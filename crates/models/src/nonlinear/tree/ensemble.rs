//! Grows trees side by side and averages them. A single decision tree is an ensemble of one.

use aula_base::{Error, Features, Random, Result, Schema, check};
use aula_boosting::draws::Draws;
use aula_boosting::{ContributionScale, Contributions};
use ndarray::Array2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::binned::{BinnedSplitter, ranks_by_row};
use super::criterion::Criterion;
use super::exact::ExactSplitter;
use super::flat::Tree;
use super::grow::{Bounds, Grower, GrownLeaf};
use super::leaf::{Leaf, are_shares};
use super::order::{RankedColumn, SortedColumn, each_column};
use super::quick::KeyedRows;
use super::random_cuts::{RandomSplitter, keys_of};
use crate::nonlinear::guard;
use crate::nonlinear::rows::{DistinctRows, WeightedDraws};

/// The fewest steps of a row through a tree that are worth a thread of their own.
const VISITS_PER_JOB: usize = 1 << 12;
const CELLS_PER_BLOCK: usize = 1 << 16;

/// Settings that have been checked against the data.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub n_trees: usize,
    pub bootstrap: bool,
    pub random_cuts: bool,
    pub seed: u32,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "L: Leaf")]
pub(super) struct Ensemble<L> {
    #[serde(with = "super::packing")]
    pub trees: Vec<Tree<L>>,
    pub importances: Vec<f64>,
}

type Grown<L> = (Tree<L>, Vec<f64>);

impl<L: GrownLeaf> Ensemble<L> {
    pub fn grow(rows: &DistinctRows, criterion: impl Criterion, plan: Plan) -> Self {
        let n_columns = rows.values.ncols();
        let bootstrap = plan.bootstrap.then(|| Bootstrap::new(rows));
        let weights = |number: usize| match &bootstrap {
            Some(bootstrap) => bootstrap.weights(&mut Random::stream(plan.seed, number)),
            None => rows.weights.clone(),
        };
        let draws = |number: usize| Draws::new(plan.seed).stream(number);
        if plan.random_cuts {
            let columns = each_column(rows.values.view(), keys_of);
            let by_row = rows
                .values
                .as_slice()
                .expect("the rows are in standard layout");
            Self::of_trees(rows, plan.n_trees, &|number| {
                let sample = KeyedRows::new(&rows.targets, &weights(number));
                let splitter = RandomSplitter::new(&columns, by_row, sample, draws(number));
                Grower::new(splitter, criterion.clone(), plan.bounds, n_columns).grow()
            })
        } else if plan.bootstrap {
            // A tree that is random anyway loses nothing by trying fewer cuts.
            let columns = each_column(rows.values.view(), RankedColumn::new);
            let by_row = ranks_by_row(&columns);
            Self::of_trees(rows, plan.n_trees, &|number| {
                let sample = KeyedRows::new(&rows.targets, &weights(number));
                let splitter = BinnedSplitter::new(&columns, &by_row, sample, draws(number));
                Grower::new(splitter, criterion.clone(), plan.bounds, n_columns).grow()
            })
        } else {
            let columns = each_column(rows.values.view(), SortedColumn::new);
            Self::of_trees(rows, plan.n_trees, &|number| {
                let random = Random::stream(plan.seed, number);
                let splitter =
                    ExactSplitter::new(rows, &columns, plan.bounds.columns_per_split, random);
                Grower::new(splitter, criterion.clone(), plan.bounds, n_columns).grow()
            })
        }
    }

    /// `grow_one` takes a tree's number, and gives that tree and each column's gain in it.
    fn of_trees(
        rows: &DistinctRows,
        n_trees: usize,
        grow_one: &(dyn Fn(usize) -> Grown<L> + Sync),
    ) -> Self {
        let (trees, gains): (Vec<Tree<L>>, Vec<Vec<f64>>) = (0..n_trees)
            .into_par_iter()
            .with_min_len(VISITS_PER_JOB.div_ceil(rows.len()))
            .map(grow_one)
            .unzip();
        let mut importances = vec![0.0; rows.values.ncols()];
        for shares in gains.into_iter().map(as_shares) {
            for (total, share) in importances.iter_mut().zip(shares) {
                *total += share;
            }
        }
        Self {
            trees,
            importances: as_shares(importances),
        }
    }
}

impl<L: Leaf> Ensemble<L> {
    /// The trees' mean outputs, one row for each row of `features`.
    pub fn predict(
        &self,
        schema: &Schema,
        features: &Features,
        n_outputs: usize,
    ) -> Result<Array2<f64>> {
        let aligned = schema.align_numbers(features)?;
        let n_columns = aligned.n_columns();
        // A block's rows stay in the processor's cache while each tree passes over them, and each block loads every tree.
        let rows_per_block = aligned
            .n_rows()
            .div_ceil(rayon::current_num_threads())
            .min(CELLS_PER_BLOCK / n_columns)
            .max(256);
        let values = aligned.values();
        let values = values.as_standard_layout();
        let mut outputs = Array2::zeros((aligned.n_rows(), n_outputs));
        let (Some(cells), Some(sums)) = (values.as_slice(), outputs.as_slice_mut()) else {
            unreachable!("both arrays are in standard layout")
        };
        let blocks = cells
            .par_chunks(rows_per_block * n_columns)
            .zip(sums.par_chunks_mut(rows_per_block * n_outputs));
        blocks
            .with_min_len(VISITS_PER_JOB.div_ceil(rows_per_block * self.trees.len()))
            .for_each(|(rows, sums)| {
                for tree in &self.trees {
                    tree.add_predictions(rows, n_columns, sums, n_outputs);
                }
            });
        Ok(outputs / self.trees.len() as f64)
    }

    /// Each column's SHAP value in one output.
    pub fn contributions(
        &self,
        schema: &Schema,
        features: &Features,
        output: usize,
        scale: ContributionScale,
    ) -> Result<Contributions> {
        let aligned = schema.align_numbers(features)?;
        let values = aligned.values();
        let mut contributions = Contributions::zeros(aligned.n_rows(), aligned.n_columns(), scale)?;
        for tree in &self.trees {
            let Some(weighted) = tree.weighted(output, 1.0 / self.trees.len() as f64) else {
                return Err(Error::Unsupported(
                    "these trees were saved without the weights of their leaves, which an explanation needs; fit and save the model again".into(),
                ));
            };
            contributions.add_tree(&weighted, &|row, split| {
                values[[row, tree.columns[split] as usize]] > tree.thresholds[split]
            });
        }
        Ok(contributions)
    }

    pub fn validate(&self, schema: &Schema, n_outputs: usize) -> Result<()> {
        check::consistent(
            !self.trees.is_empty() && schema.n_columns() > 0,
            "the trees",
        )?;
        guard::stored_numbers(&self.importances, schema.n_columns(), "the importances")?;
        let nothing_was_split = self.importances.iter().all(|&share| share == 0.0);
        check::consistent(
            nothing_was_split || are_shares(self.importances.iter().copied()),
            "the importances",
        )?;
        self.trees
            .iter()
            .try_for_each(|tree| tree.validate(schema.n_columns(), n_outputs))
    }
}

fn as_shares(mut values: Vec<f64>) -> Vec<f64> {
    let total: f64 = values.iter().sum();
    if total > 0.0 {
        values.iter_mut().for_each(|value| *value /= total);
    }
    values
}

/// Samples with replacement, with chances in proportion to the weights.
struct Bootstrap {
    /// `None` if all the rows are equally likely.
    chances: Option<WeightedDraws>,
    n_rows: usize,
    n_draws: usize,
    weight_of_a_draw: f64,
}

impl Bootstrap {
    /// Past this many draws a row, a sample hardly differs from the data.
    const MOST_DRAWS_PER_ROW: usize = 16;

    /// There is a draw for each unit of weight, as if the rows were repeated, but never fewer draws than rows.
    fn new(rows: &DistinctRows) -> Self {
        let total = rows.total_weight();
        let n_draws = (total.round() as usize).clamp(
            rows.n_sources(),
            Self::MOST_DRAWS_PER_ROW * rows.n_sources(),
        );
        let are_equal = rows.weights.iter().all(|&weight| weight == rows.weights[0]);
        let chances = (!are_equal).then(|| WeightedDraws::new(rows.weights.iter().copied()));
        Self {
            chances,
            n_rows: rows.len(),
            n_draws,
            weight_of_a_draw: total / n_draws as f64,
        }
    }

    fn weights(&self, random: &mut Random) -> Vec<f64> {
        let mut weights = vec![0.0; self.n_rows];
        for _ in 0..self.n_draws {
            let row = match &self.chances {
                Some(chances) => chances.draw(random),
                None => random.below(self.n_rows),
            };
            weights[row] += self.weight_of_a_draw;
        }
        weights
    }
}
