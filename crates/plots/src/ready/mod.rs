//! Ready-made charts, one to a file.

mod calibration;
mod classes;
mod coefficient_path;
mod common;
mod confusion;
mod distribution;
mod fold_scores;
mod folds;
mod gains;
mod importances;
mod intervals;
mod precision_recall;
mod regions;
mod regression;
mod roc;
mod threshold;
mod training_curves;

pub use calibration::calibration;
pub use classes::classes;
pub use coefficient_path::coefficient_path;
pub use confusion::{MatrixLayout, confusion_matrix, confusion_matrix_with};
pub use distribution::{histograms, score_distribution};
pub use fold_scores::scores_by_fold;
pub use folds::{folds, split};
pub use gains::gains;
pub use importances::importances;
pub use intervals::intervals;
pub use precision_recall::{precision_recall, precision_recall_curves};
pub use regions::{decision_regions, margins, probability_surface};
pub use regression::{predicted_against_actual, residuals};
pub use roc::{roc, roc_curves};
pub use threshold::rates_by_threshold;
pub use training_curves::{learning_curve, validation_curve};
