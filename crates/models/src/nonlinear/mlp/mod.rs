//! The multilayer perceptron, for classes and for quantities.

mod adam;
mod learners;
mod models;
mod network;
mod training;

pub use learners::{MlpClassifier, MlpRegressor};
pub use models::{MlpClassifierModel, MlpRegressorModel};
