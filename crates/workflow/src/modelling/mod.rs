//! One model at a time: calibrating it, choosing its kind at run time, fitting it to a user's table, and saving it.

mod any;
mod calibration;
mod coefficients;
mod preprocessing;
mod saved;

pub use any::{AnyLearner, AnyModel, AnyTransform, Savable, SavableTransform};
pub use calibration::{Calibrated, CalibratedModel};
pub use coefficients::{ClassTerms, Coefficients, Term};
pub use preprocessing::Preprocessing;
pub use saved::SavedModel;
