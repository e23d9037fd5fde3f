//! The summary of a model that was fitted to all its rows, which takes more fits to see held-out errors.

use aula_base::{Dataset, Model, Predictions, Result, Target};
use aula_eval::{AutoFolds, Intervals, Splitter};

use crate::modelling::any::retype;
use crate::{Fitting, SavedModel};

/// Folds are fitted until this many rows have been predicted, or all have.
const ENOUGH_ROWS: usize = 2_000;
/// Up to this many rows, a fifth fewer would make a clearly worse model, so each fold leaves out a tenth.
const FEW_ROWS: usize = 1_000;
const MOST_TRAINING_ROWS: usize = 50_000;

impl<T: Target> Fitting<T> {
    /// `model`, which [`run`](Self::run) gave for `data`, with all that its intervals, reasons and checks need.
    ///
    /// Held-out errors and scores take further fits: ten up to 1,000 rows, five up to 2,500, and one from 10,000, on
    /// 50,000 rows at most. If the rows are too few for those, only [their summary](SavedModel::with_training) is added.
    pub fn summarised(
        &self,
        model: SavedModel,
        data: &Dataset<T>,
        seed: u32,
    ) -> Result<SavedModel> {
        let model = model.with_training(data)?;
        let Ok((held_out, predictions)) = self.held_out(data, seed) else {
            return Ok(model);
        };
        let intervals = Intervals::new().seed(seed).groups(held_out.groups());
        let scores = intervals.scorecard(&held_out, &predictions, model.positive())?;
        let model = model.with_scores(&scores);
        match retype::<_, (Dataset<f64>, Predictions<f64>)>((held_out, predictions)) {
            Some((held_out, predictions)) => model.with_residuals(&held_out, predictions.values()),
            None => Ok(model),
        }
    }

    /// Some rows, with predictions from fits that did not see them.
    fn held_out(&self, data: &Dataset<T>, seed: u32) -> Result<(Dataset<T>, Predictions<T>)> {
        let n_folds = if data.n_rows() <= FEW_ROWS { 10 } else { 5 };
        let folds = AutoFolds::new(n_folds).seed(seed).split(data);
        // There may be fewer groups or times than that.
        let folds = folds.or_else(|_| AutoFolds::new(3).seed(seed).split(data))?;
        let folds: Vec<_> = folds.iter().collect();
        let mut rows = Vec::new();
        let mut parts = Vec::new();
        // The last folds come first, since in order of time they are the most like the future.
        for fold in folds.into_iter().rev() {
            let train = data.select_rows(&fold.sample(data, MOST_TRAINING_ROWS, seed)?)?;
            let model = self.run(&train)?.model.model::<T>()?;
            parts.push(model.predictions(&data.features().select_rows(fold.test())?)?);
            rows.extend_from_slice(fold.test());
            if rows.len() >= ENOUGH_ROWS {
                break;
            }
        }
        Ok((data.select_rows(&rows)?, Predictions::concatenate(&parts)?))
    }
}
