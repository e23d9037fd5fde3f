//! Which columns a fitted model relies on.

use aula_base::{Dataset, Error, Features, Model, Random, Result, Target, check};
use rayon::prelude::*;
use serde::Serialize;

use super::cross_validation::copies_at_once;
use super::split::DEFAULT_SEED;
use crate::Metric;

const MOST_REPEATS: usize = 10_000;

/// How much a model's score suffers when one column is shuffled, as scikit-learn's `permutation_importance`.
///
/// Measure it on held-out rows. Given a pipeline, it shuffles the columns that go in, so a category or a text counts as
/// one column however it is coded. Columns that carry the same information can each seem unimportant.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct PermutationImportance<T: Target> {
    metric: Metric<T>,
    repeats: usize,
    seed: u32,
    columns: Option<Vec<usize>>,
}

/// What the score loses when one column is shuffled. A loss is above 0 if the score got worse, whatever the metric.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColumnImportance {
    /// The column's name.
    pub column: String,
    /// The mean of the losses; `None` if there are none.
    pub loss: Option<f64>,
    /// The loss in each repeat that left the metric defined.
    pub losses: Vec<f64>,
}

impl<T: Target> PermutationImportance<T> {
    /// Shuffles every column five times, and scores by `metric`.
    pub fn new(metric: Metric<T>) -> Self {
        Self {
            metric,
            repeats: 5,
            seed: DEFAULT_SEED,
            columns: None,
        }
    }

    /// How many times each column is shuffled, from 1 to 10,000. Each costs one prediction of all the rows.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// The seed of the shuffles: 42 by default.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Shuffles only the columns at these positions.
    pub fn columns(self, positions: impl IntoIterator<Item = usize>) -> Self {
        Self {
            columns: Some(positions.into_iter().collect()),
            ..self
        }
    }

    /// Each column's importance to `model` on `data`, the largest first. It is an error if the metric is undefined there.
    pub fn run(
        &self,
        model: &dyn Model<Target = T>,
        data: &Dataset<T>,
    ) -> Result<Vec<ColumnImportance>> {
        check::at_least("repeats", self.repeats, 1)?;
        check::limit(
            "the number of repeats",
            self.repeats,
            MOST_REPEATS,
            "a few dozen are enough",
        )?;
        let Some(intact) = self.score(model, data, data.features())? else {
            return Err(Error::InvalidData(format!(
                "the {} is undefined on these rows, so it cannot show what a column adds; use another metric",
                self.metric
            )));
        };
        let columns = self
            .columns
            .clone()
            .unwrap_or_else(|| (0..data.n_columns()).collect());
        let mut importances = Vec::with_capacity(columns.len());
        for batch in columns.chunks(copies_at_once(data)) {
            let of_column = |&column: &usize| self.of_column(model, data, column, intact);
            let results: Vec<Result<ColumnImportance>> = batch.par_iter().map(of_column).collect();
            for result in results {
                importances.push(result?);
            }
        }
        let size = |importance: &ColumnImportance| importance.loss.unwrap_or(f64::NEG_INFINITY);
        importances.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Ok(importances)
    }

    fn of_column(
        &self,
        model: &dyn Model<Target = T>,
        data: &Dataset<T>,
        column: usize,
        intact: f64,
    ) -> Result<ColumnImportance> {
        // Each column has its own random stream, so its result does not depend on the other columns or on the threads.
        let mut random = Random::stream(self.seed, column);
        let sign = self.metric.direction().sign();
        let mut losses = Vec::new();
        for _ in 0..self.repeats {
            let order = random.permutation(data.n_rows());
            let shuffled = data.features().with_columns_from_rows(&[column], &order)?;
            if let Some(score) = self.score(model, data, &shuffled)? {
                losses.push(sign * intact - sign * score);
            }
        }
        Ok(ColumnImportance {
            column: data.schema().columns()[column].name().into(),
            loss: (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64),
            losses,
        })
    }

    fn score(
        &self,
        model: &dyn Model<Target = T>,
        data: &Dataset<T>,
        features: &Features,
    ) -> Result<Option<f64>> {
        self.metric.score(data, &model.predictions(features)?)
    }
}
