//! Splits, cross-validation, searches, thresholds, calibration, remedies for imbalance, and diagnosis.

mod calibration;
mod cross_validation;
mod curves;
mod diagnosis;
mod effects;
mod fold_scores;
mod grid;
mod imbalance;
mod importance;
mod out_of_fold;
mod search;
mod split;
mod threshold;
mod threshold_rule;

pub use calibration::{Calibrated, CalibratedModel};
pub use cross_validation::{cross_validate, cross_validate_metrics, map_folds};
pub use curves::{
    LearningCurve, ValidationCurve, learning_curve, learning_curve_at, validation_curve,
};
pub use diagnosis::{Diagnosis, Reference, Verdict};
pub use effects::{EffectCurve, Trend};
pub use fold_scores::{FoldScores, Leaderboard};
pub use grid::{Setting, Simplest, log_space};
pub use imbalance::{ClassWeighted, Resampled};
pub use importance::{ColumnImportance, PermutationImportance};
pub use out_of_fold::{OutOfFold, out_of_fold};
pub use search::{GridSearch, GridSearchModel};
pub use split::*;
pub use threshold::{TunedThreshold, TunedThresholdModel};
pub use threshold_rule::ThresholdRule;
