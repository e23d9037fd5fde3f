//! One model at a time: calibrating it, choosing its kind at run time, fitting it to a user's table, and saving it.

pub(crate) mod any;
pub(crate) mod blend;
#[cfg(feature = "files")]
mod coefficient_csv;
mod coefficients;
mod drift;
mod fitting;
#[cfg(feature = "files")]
mod predicting;
mod preprocessing;
mod reasons;
mod saved;
#[cfg(feature = "files")]
mod scoring;
mod summary;
mod weights;

pub use any::{AnyLearner, AnyModel, AnyTransform, Savable, SavableTransform};
pub use aula_eval::{Calibrated, CalibratedModel};
pub use blend::Blend;
pub use coefficients::{ClassTerms, Coefficients, Term};
pub use drift::{ColumnDrift, DriftReport};
pub use fitting::{Fitting, FittingResult};
pub use preprocessing::Preprocessing;
pub use reasons::{Reason, ReasonScale, ReasonValue, Reasons, RowReasons};
pub use saved::SavedModel;
pub use summary::PredictionIntervals;
pub(crate) use weights::large_weights;
#[cfg(feature = "files")]
pub use {
    predicting::{Predicted, PredictionOptions, PredictionResult},
    scoring::{ModelComparison, Scoring, ScoringResult, levels_of},
};
