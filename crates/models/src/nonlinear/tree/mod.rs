//! Decision trees (CART), random forests and extremely randomised trees, for classes and for quantities.

mod binned;
mod criterion;
mod ensemble;
mod exact;
mod flat;
mod grow;
mod leaf;
mod learners;
mod models;
mod order;
mod packing;
mod quick;
mod random_cuts;
mod scale;
mod splitter;

pub use learners::{
    DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreesClassifier, ExtraTreesRegressor,
    Impurity, MaxFeatures, RandomForestClassifier, RandomForestRegressor,
};
pub use models::{
    DecisionTreeClassifierModel, DecisionTreeRegressorModel, ExtraTreesClassifierModel,
    ExtraTreesRegressorModel, RandomForestClassifierModel, RandomForestRegressorModel,
};
