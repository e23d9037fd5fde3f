//! Gradient-boosted trees. They stand apart from aula's other learners so that they can be fully optimised even in a
//! debug build.
//!
//! Boosting starts from a constant and adds small trees, each of which steps down the gradient of the loss. To follow a
//! fit, read the files in this order:
//!
//! | file | step |
//! |---|---|
//! | `binning.rs` | each cell becomes one byte, once for all the trees |
//! | `boosting.rs` | the loop over rounds |
//! | `loss.rs` | each row's gradient and Hessian |
//! | `growing/histogram.rs` | their sums in each bin of a leaf |
//! | `growing/splitting.rs` | the cut of a histogram that gains most |
//! | `growing/grower.rs` | the leaf to split next |
//! | `leaves.rs` | the step that each leaf takes |
//! | `stopping.rs` | the number of rounds |
//! | `tree.rs`, `predictor.rs` | predictions |
//! | `shap.rs` | each column's part in a prediction |

mod binning;
mod blocks;
mod boosting;
mod coding;
mod fitting;
mod growing;
mod learners;
mod leaves;
mod loss;
mod models;
mod monotone;
mod predictor;
mod settings;
mod simd;
mod stopping;
mod tree;

// Forests use these too.
#[doc(hidden)]
pub mod draws;
#[doc(hidden)]
pub mod packed;
#[doc(hidden)]
pub mod shap;

pub use learners::{GradientBoostingClassifier, GradientBoostingRegressor};
pub use loss::BoostingLoss;
pub use models::{GradientBoostingClassifierModel, GradientBoostingRegressorModel};
pub use monotone::Monotone;
pub use shap::{ContributionScale, Contributions};
#[doc(hidden)]
pub use simd::power_of_two_below;
