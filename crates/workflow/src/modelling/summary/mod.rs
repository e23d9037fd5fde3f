//! What a model file remembers of its training: counts, quantiles and scores, but never a row.

mod columns;
mod error_scale;
mod held_out;
mod residuals;

use aula_base::{Dataset, Result, Schema, Target, check};
use aula_eval::{Estimate, Scorecard};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::SavedModel;
pub(crate) use columns::{ColumnSummaries, Counts, MOST_COLUMNS};
pub use residuals::PredictionIntervals;
use residuals::Residuals;

/// Every part is optional, and a file from the first release has none. These fields are part of the model file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrainingSummary {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub features: Option<ColumnSummaries>,
    #[serde(skip_serializing_if = "Option::is_none")]
    residuals: Option<Residuals>,
    /// Each metric's name, and its estimate on held-out rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<(String, Estimate)>,
}

impl TrainingSummary {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses a summary that does not describe a model of these columns.
    pub fn validate(&self, schema: &Schema) -> Result<()> {
        let features_fit = self.features.iter().all(|features| features.fit(schema));
        check::consistent(features_fit, "the summary of the training columns")?;
        let residuals_fit = self.residuals.iter().all(|residuals| residuals.fit(schema));
        check::consistent(residuals_fit, "the summary of the held-out errors")
    }
}

impl SavedModel {
    /// Records a summary of the training rows, for [`check`](Self::check) and [`reasons`](Self::reasons).
    ///
    /// It also measures how much the model relies on each column, which takes about 20,000 predictions. Past 2,000
    /// columns, nothing is recorded.
    pub fn with_training<T: Target>(mut self, data: &Dataset<T>) -> Result<Self> {
        if self.schema().n_columns() <= MOST_COLUMNS {
            let features = self.schema().align(data.features())?;
            let data = data.with_features(features)?;
            self.summary.features = Some(ColumnSummaries::new(&self.model()?, &data)?);
        }
        Ok(self)
    }

    /// Records the errors of predictions for rows that were held out, for
    /// [`prediction_intervals`](Self::prediction_intervals). Out-of-fold predictions serve.
    pub fn with_residuals(
        mut self,
        held_out: &Dataset<f64>,
        predicted: &Array1<f64>,
    ) -> Result<Self> {
        let schema = self.model::<f64>()?.schema().clone();
        check::length(
            "the number of predictions",
            held_out.n_rows(),
            predicted.len(),
        )?;
        check::finite("the prediction", predicted)?;
        self.summary.residuals = Some(Residuals::new(&schema, held_out, predicted)?);
        Ok(self)
    }

    /// Records the scores on held-out rows, with which a later check compares its own.
    #[must_use]
    pub fn with_scores(mut self, held_out: &Scorecard) -> Self {
        let scores = held_out.scores.iter();
        self.summary.scores = scores
            .map(|score| (score.name.clone(), score.estimate))
            .collect();
        self
    }
}
