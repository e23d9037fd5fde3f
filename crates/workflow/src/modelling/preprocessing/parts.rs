//! What a recipe can do to some of a table's columns.

use aula_base::{Features, Result, TrainingRows, Transformer};
use aula_models::{Impute, MissingIndicator, OneHot, StandardScaler, TargetEncoder};

use super::text;
use crate::AnyTransform;
use crate::modelling::any::fit_savable;

/// One part of a `ByColumn`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Part {
    /// Numbers, with their gaps marked and filled.
    Numbers { scale: bool, centre: bool },
    /// A sparse column for every level. It stays 0 or 1, so that a penalty shrinks a rare level most.
    Levels,
    /// Each level's cross-fitted mean target.
    MeanTarget,
    /// The TF-IDF of one column.
    Terms,
    /// A linear model's cross-fitted score for the terms of one column.
    Score,
}

impl Part {
    fn fitted(&self, rows: TrainingRows<'_>) -> Result<(AnyTransform, Features)> {
        match *self {
            Self::Numbers { scale, centre } => {
                let scaler = scale.then(|| StandardScaler::new().centre(centre));
                fit_savable(&(MissingIndicator::new(), Impute::new(), scaler), rows)
            }
            Self::Levels => fit_savable(&OneHot::new().sparse(true), rows),
            Self::MeanTarget => fit_savable(&TargetEncoder::new().smoothing(PRIOR_ROWS), rows),
            Self::Terms => text::fit_terms(rows),
            Self::Score => text::fit_score(rows),
        }
    }
}

/// A level's mean is shrunk as if it had this many more rows. The empirical Bayes estimate would trust a lone row fully.
const PRIOR_ROWS: f64 = 5.0;

impl Transformer for Part {
    type Transform = AnyTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<AnyTransform> {
        Ok(self.fit_transform(rows)?.0)
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(AnyTransform, Features)> {
        self.fitted(rows.into())
    }
}
