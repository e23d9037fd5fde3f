//! The fitted trees, and their predictions for new rows.

use std::sync::Arc;

use aula_base::ndarray::Array2;
use aula_base::{Features, FitReport, Result, Schema, check};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::binning::{BinnedRows, Binning, checked_values};
use crate::loss::Loss;
use crate::shap::{ContributionScale, Contributions};
use crate::tree::{Round, Tree};

/// Makes one row's results from its scores.
pub(crate) type Finish<'a> = &'a (dyn Fn(&[f64], &mut [f64]) + Sync);

/// A row's scores are the initial ones, plus what every tree adds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Predictor {
    pub loss: Loss,
    /// What the target was divided by, so that its size cannot matter. It is 1 for classes.
    pub unit: f64,
    pub initial_scores: Vec<f64>,
    #[serde(with = "crate::packed")]
    pub binning: Arc<Binning>,
    #[serde(with = "crate::packed")]
    pub rounds: Vec<Round>,
    pub validation_losses: Vec<f64>,
    pub report: FitReport,
}

impl Predictor {
    /// Whether both were fitted to the same binned rows, and so can predict together.
    pub fn shares_bins_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.binning, &other.binning)
    }

    /// For each of some predictors that share their bins, a row of `width` results for each row of `features`.
    pub fn predict_each(
        predictors: &[&Self],
        schema: &Schema,
        features: &Features,
        width: usize,
        finish: Finish<'_>,
    ) -> Result<Vec<Array2<f64>>> {
        // A block's bins and scores stay in the processor's cache while each tree passes over them.
        const ROWS_PER_BLOCK: usize = 2048;
        let aligned = schema.align(features)?;
        let values = checked_values(&aligned)?;
        let mut results = Vec::from_iter(
            predictors
                .iter()
                .map(|_| Array2::zeros((aligned.n_rows(), width))),
        );

        // Those that were cut from one fit are taken together, shortest first, so that each goes on from the last.
        let mut stages: Vec<(&&Self, &mut Array2<f64>)> =
            predictors.iter().zip(&mut results).collect();
        stages.sort_by_key(|(predictor, _)| {
            (
                predictor.rounds.first().map(|round| round.as_ptr()),
                predictor.rounds.len(),
            )
        });
        let mut blocks: Vec<Vec<(&Self, &mut [f64])>> = Vec::new();
        blocks.resize_with(aligned.n_rows().div_ceil(ROWS_PER_BLOCK), Vec::new);
        for (&predictor, results) in stages {
            let cells = results.as_slice_mut().expect("a new array is contiguous");
            for (block, cells) in blocks
                .iter_mut()
                .zip(cells.chunks_mut(ROWS_PER_BLOCK * width))
            {
                block.push((predictor, cells));
            }
        }
        blocks
            .into_par_iter()
            .enumerate()
            .for_each(|(number, stages)| {
                let rows: Vec<usize> = (number * ROWS_PER_BLOCK..aligned.n_rows())
                    .take(ROWS_PER_BLOCK)
                    .collect();
                let bins = predictors[0].binning.apply(values, &rows);
                let mut scores = Scores::default();
                for (predictor, results) in stages {
                    scores.advance_to(predictor, &bins);
                    scores.write(results, width, finish);
                }
            });
        Ok(results)
    }

    /// Each column's contribution to one output's score, times `factor`.
    pub fn contributions(
        &self,
        schema: &Schema,
        features: &Features,
        output: usize,
        factor: f64,
        scale: ContributionScale,
    ) -> Result<Contributions> {
        let aligned = schema.align(features)?;
        let mut contributions = Contributions::zeros(aligned.n_rows(), schema.n_columns(), scale)?;
        contributions.base = factor * self.initial_scores[output];
        let rows: Vec<usize> = (0..aligned.n_rows()).collect();
        let bins = self.binning.apply(checked_values(&aligned)?, &rows);
        for tree in self.trees() {
            if let Some(weighted) = tree.weighted(&self.binning, output, factor) {
                contributions.add_tree(&weighted, &|row, split| {
                    let split = &tree.splits[split];
                    split.rule.goes_right(bins.feature(split.feature)[row])
                });
            }
        }
        Ok(contributions)
    }

    fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.rounds.iter().flat_map(|round| round.iter())
    }

    /// Keeps the first rounds only.
    pub fn truncate(&mut self, n_rounds: usize) {
        let costs = self.report.costs().iter().copied().take(n_rounds).collect();
        self.report = self.report.clone().with_costs(costs);
        self.rounds.truncate(n_rounds);
    }

    pub fn importances(&self, n_columns: usize) -> Vec<f64> {
        let mut gains = vec![0.0; n_columns];
        for split in self.trees().flat_map(|tree| &tree.splits) {
            gains[self.binning.features[split.feature].column] += f64::from(split.gain);
        }
        let total = gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        gains.into_iter().map(|gain| gain / total).collect()
    }

    pub fn validate(&self, schema: &Schema) -> Result<()> {
        let n_outputs = self.loss.n_outputs();
        let n_features = self.binning.features.len();
        self.binning.validate(schema)?;
        check::consistent(
            self.unit.is_finite() && self.unit > 0.0,
            "the target's unit",
        )?;
        check::consistent(
            self.initial_scores.len() == n_outputs
                && self.initial_scores.iter().all(|score| score.is_finite()),
            "the initial scores",
        )?;
        check::consistent(
            self.trees()
                .all(|tree| tree.is_valid(n_features, n_outputs)),
            "a tree",
        )
    }
}

/// The scores of a block of rows after some rounds.
#[derive(Default)]
struct Scores<'a> {
    rounds: &'a [Round],
    by_output: Vec<Vec<f64>>,
}

impl<'a> Scores<'a> {
    /// Makes them a predictor's scores. If its rounds begin with those that were added already, it adds only the rest.
    fn advance_to(&mut self, predictor: &'a Predictor, bins: &BinnedRows) {
        let is_added = |last: usize| {
            predictor
                .rounds
                .get(last)
                .is_some_and(|round| Arc::ptr_eq(round, &self.rounds[last]))
        };
        if !self.rounds.len().checked_sub(1).is_some_and(is_added) {
            self.rounds = &[];
            self.by_output = predictor
                .initial_scores
                .iter()
                .map(|&score| vec![score; bins.n_rows])
                .collect();
        }
        for tree in predictor.rounds[self.rounds.len()..]
            .iter()
            .flat_map(|round| round.iter())
        {
            tree.add_to(bins, self.by_output.iter_mut().map(Vec::as_mut_slice));
        }
        self.rounds = &predictor.rounds;
    }

    fn write(&self, results: &mut [f64], width: usize, finish: Finish<'_>) {
        let mut row_scores = Vec::new();
        for (row, results) in results.chunks_exact_mut(width).enumerate() {
            row_scores.clear();
            row_scores.extend(self.by_output.iter().map(|output| output[row]));
            finish(&row_scores, results);
        }
    }
}
