//! One model at a time: calibrating it, choosing its kind at run time, fitting it to a user's table, and saving it.

pub(crate) mod any;
mod coefficients;
mod fitting;
#[cfg(feature = "files")]
mod predicting;
mod preprocessing;
mod saved;
#[cfg(feature = "files")]
mod scoring;
mod weights;

pub use any::{AnyLearner, AnyModel, AnyTransform, Savable, SavableTransform};
pub use aula_eval::{Calibrated, CalibratedModel};
pub use coefficients::{ClassTerms, Coefficients, Term};
pub use fitting::{Fitting, FittingResult};
pub use preprocessing::Preprocessing;
pub use saved::SavedModel;
pub(crate) use weights::large_weights;
#[cfg(feature = "files")]
pub use {
    predicting::{Predicted, PredictionResult},
    scoring::{Scoring, ScoringResult},
};
