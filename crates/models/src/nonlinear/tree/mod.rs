//! Decision trees (CART) and random forests, for classes and for quantities.

mod criterion;
mod ensemble;
mod flat;
mod grow;
mod learners;
mod models;
mod order;
mod scale;

pub use learners::{
    DecisionTreeClassifier, DecisionTreeRegressor, Impurity, MaxFeatures, RandomForestClassifier,
    RandomForestRegressor,
};
pub use models::{
    DecisionTreeClassifierModel, DecisionTreeRegressorModel, RandomForestClassifierModel,
    RandomForestRegressorModel,
};
