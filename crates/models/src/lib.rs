//! The learners and transformers of aula.

mod baseline;
mod design;
mod equation;
mod gradient_descent;
mod limits;
mod linear;
mod naive_bayes;
mod nonlinear;
mod one_vs_rest;
mod preprocessing;
mod solvers;
mod tube;
mod units;

pub mod hypotheses;
pub mod losses;

pub use aula_boosting::{
    BoostingLoss, ContributionScale, Contributions, GradientBoostingClassifier,
    GradientBoostingClassifierModel, GradientBoostingRegressor, GradientBoostingRegressorModel,
    Monotone,
};
pub use baseline::*;
pub use equation::Equation;
pub use gradient_descent::GradientDescent;
pub use linear::*;
pub use naive_bayes::*;
pub use nonlinear::*;
pub use one_vs_rest::*;
pub use preprocessing::*;
