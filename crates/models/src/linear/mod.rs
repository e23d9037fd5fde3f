//! Models whose score is a weighted sum of the features.

mod class_equations;
mod fitting;
mod inference;
mod lasso;
mod linear_model;
mod log_linear;
mod log_linear_model;
mod logistic;
mod logistic_model;
mod penalty;
mod regression;
mod scores;
mod svm;
mod svm_model;
mod svr;

pub use inference::{Coefficient, EquationInference, Inference};
pub use lasso::{Lasso, LogisticLasso};
pub use linear_model::LinearModel;
pub use log_linear::{GammaRegression, PoissonRegression};
pub use log_linear_model::LogLinearModel;
pub use logistic::LogisticRegression;
pub use logistic_model::LogisticModel;
pub use regression::{LinearRegression, Ridge};
pub use svm::LinearSvm;
pub use svm_model::LinearSvmModel;
pub use svr::LinearSvr;
